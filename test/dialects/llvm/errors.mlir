// What the hooks refuse. The conditions of the .def have generated tests.
// RUN: weft-opt --split-input-file --verify-diagnostics %s

// expected-error @+1 {{a function of LLVM has at most one result}}
llvm.func @f() -> (i32, i32)

// -----
// expected-error @+1 {{either all parameters have names, or none has}}
llvm.func @f(%a: i32, i32)

// -----
// expected-error @+1 {{expected ')' to end the list of types}}
llvm.func @f(..., i32)

// -----
// expected-error @+1 {{must have types of LLVM, and at most one result}}
llvm.func @f(index)

// -----
// expected-error @+1 {{this region has no block}}
llvm.func @f() {}

// -----
// expected-error @+1 {{which does not fit !llvm.array<3 x i8>}}
llvm.mlir.global @g("ab") : !llvm.array<3 x i8>

// -----
// expected-error @+1 {{expected ',' or ')'}}
llvm.func @f(!llvm.struct<(i32 i32)>)

// -----
llvm.func @f(%p: !llvm.ptr, %i: i32, %x: f32, %s: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{has no part at this position}}
  %0 = llvm.extractvalue %s[1, 2] : !llvm.struct<(i32, array<2 x f32>)>
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %i: i32, %x: f32, %s: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{needs i32 at its position in}}
  %0 = "llvm.extractvalue"(%s) <{position = array<i64: 1, 0>}> : (!llvm.struct<(i32, array<2 x f32>)>) -> i32
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %i: i32, %x: f32, %s: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{needs f32 at its position in}}
  %0 = "llvm.insertvalue"(%s, %x) <{position = array<i64: 0>}> : (!llvm.struct<(i32, array<2 x f32>)>, f32) -> !llvm.struct<(i32, array<2 x f32>)>
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %i: i32, %x: f32, %s: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{has an index, #1, that names no part of}}
  %0 = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, array<2 x f32>)>
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %i: i32, %x: f32, %s: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{this index is too low to be a constant}}
  %0 = llvm.getelementptr %p[-2147483648] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %i: i32, %x: f32, %s: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{expected the types of the base and the indices, and of one result}}
  %0 = llvm.getelementptr %p[1] : !llvm.ptr, i8
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %i: i32, %x: f32, %s: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{has the value 1.000000e+00 : f32, which does not fit f64}}
  %0 = llvm.mlir.constant(1.0 : f32) : f64
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %i: i32, %x: f32, %s: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{which does not fit !llvm.array<3 x i8>}}
  %0 = llvm.mlir.constant(dense<1> : tensor<2xi8>) : !llvm.array<3 x i8>
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %i: i32, %x: f32, %s: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{does not fit its callee's type}}
  llvm.call @f(%i) : (i32) -> ()
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %i: i32, %x: f32, %s: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{must state its callee's type with 'vararg' just if that is variadic}}
  llvm.call %p(%i) vararg(!llvm.func<void (i32)>) : !llvm.ptr, (i32) -> ()
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %i: i32, %x: f32, %s: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{has no callee, so its first operand must be a pointer}}
  llvm.call %i() : i32, () -> ()
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %i: i32, %x: f32, %s: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{a switch on f32 cannot have cases}}
  llvm.switch %x : f32, ^a [1: ^a]
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %i: i32, %x: f32, %s: !llvm.struct<(i32, array<2 x f32>)>) {
  // expected-error @+1 {{expected one of eq, ne}}
  %0 = llvm.icmp "less" %i, %i : i32
  llvm.return
}
