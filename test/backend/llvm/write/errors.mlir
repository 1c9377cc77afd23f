// RUN: weft-opt --emit=llvm --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// expected-error @below {{a global cannot have a layout}}
memref.global @g : memref<2xf32, strided<[2]>> = uninitialized

// -----

func.func @f(%n: index) {
  // expected-error @below {{a layout with symbols must be written as strided<...>}}
  %m = memref.alloc()[%n] : memref<2xf32, affine_map<(i)[s] -> (i + s)>>
  return
}

// -----

// expected-error @below {{'other.op' op cannot be lowered to llvm: it has no lowering}}
"other.op"() : () -> ()

// -----

// expected-error @below {{cannot be written as LLVM IR: a module can hold only functions and globals}}
%c = arith.constant 1 : i32

// -----

llvm.func @f(%a: i32) -> f32 {
  // expected-error @below {{it is no instruction that Weft knows}}
  %b = builtin.unrealized_conversion_cast %a : i32 to f32
  llvm.return %b : f32
}

// -----

// expected-error @below {{the name of a symbol cannot be empty or hold a NUL}}
func.func private @"a\00b"()

// -----

// expected-error @below {{a name that starts with 'llvm.' is kept for intrinsics}}
func.func @llvm.mine() { return }

// -----

// expected-error @below {{LLVM has no type i0}}
func.func private @f(i0)

// -----

// expected-error @below {{an alignment must be a power of two, up to 2^32}}
llvm.mlir.global external @g() {alignment = 8589934592} : i8

// -----

// expected-error @below {{a constant that is not zero can have at most 67108864 elements}}
memref.global @g : memref<100000000000xi8> = dense<1>

// -----

// expected-error @below {{its resource is missing, or is not of the size of its type}}
memref.global @g : memref<2xi8> = dense_resource<gone>

// -----

llvm.mlir.global external @g() : i8 {
  %a = llvm.mlir.constant(2 : i8) : i8
  // expected-error @below {{it is in an initializer, and LLVM has no such constant}}
  %b = llvm.udiv %a, %a : i8
  llvm.return %b : i8
}

// -----

// expected-error @below {{an initializer can only insert into poison, undef or zero}}
llvm.mlir.global external @g() : !llvm.array<2 x i8> {
  %a = llvm.mlir.constant("ab") : !llvm.array<2 x i8>
  %x = llvm.mlir.zero : i8
  %b = llvm.insertvalue %x, %a[0] : !llvm.array<2 x i8>
  llvm.return %b : !llvm.array<2 x i8>
}

// -----

// expected-error @below {{'llvm.noalias' does not apply to i32}}
llvm.func @f(i32 {llvm.noalias})

// -----

// expected-error @below {{'llvm.byval' cannot be 4}}
llvm.func @f(!llvm.ptr {llvm.byval = 4})

// -----

// expected-warning @below {{the attribute "llvm.novel" is not written to LLVM IR}}
llvm.func @f(i32 {llvm.novel})

// -----

// expected-error @below {{each item of 'passthrough' must be a string, or a list of two}}
llvm.func @f() attributes {passthrough = [1]}

// -----

// expected-error @below {{is not supported in 'passthrough'}}
llvm.func @f() attributes {passthrough = [["memory", "1"]]}
