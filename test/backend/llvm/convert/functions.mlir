// RUN: weft-opt --convert-func-to-llvm --reconcile-unrealized-casts %s | FileCheck %s

// CHECK: llvm.func @types(i8, i64, i8, !llvm.struct<(f32, f32)>, vector<1xf32>, !llvm.array<2 x vector<[4]xi64>>, !llvm.ptr)
func.func private @types(ui8, index, f8E4M3FN, complex<f32>, vector<f32>, vector<2x[4]xindex>, () -> ())

// CHECK: func.func private @tensor(
// CHECK: func.func private @scalable_rows(
// CHECK: func.func private @named_space(
func.func private @tensor(tensor<f32>)
func.func private @scalable_rows(vector<[2]x4xf32>)
func.func private @named_space(memref<f32, "near">)

// CHECK-LABEL: llvm.func @swap(%arg0: i64, %arg1: f32) -> !llvm.struct<(f32, i64)> {
// CHECK-NEXT:    %0 = llvm.call @swap(%arg0, %arg1) {no_inline} : (i64, f32) -> !llvm.struct<(f32, i64)>
// CHECK-NEXT:    %1 = llvm.extractvalue %0[0]
// CHECK-NEXT:    %2 = llvm.extractvalue %0[1]
// CHECK-NEXT:    %3 = llvm.mlir.poison
// CHECK-NEXT:    %4 = llvm.insertvalue %1, %3[0]
// CHECK-NEXT:    %5 = llvm.insertvalue %2, %4[1]
// CHECK-NEXT:    llvm.return %5
func.func @swap(%i: index, %x: f32) -> (f32, index) {
  %r:2 = call @swap(%i, %x) {no_inline} : (index, f32) -> (f32, index)
  return %r#0, %r#1 : f32, index
}

// CHECK: llvm.func extern_weak @attributes(!llvm.ptr {llvm.byval = i64}) attributes {memory_effects = #llvm.memory_effects<other = none, {{.*}}>, sym_visibility = "private", target_cpu = "znver4"}
func.func private @attributes(!llvm.ptr {llvm.byval = index})
  attributes {llvm.linkage = #llvm.linkage<extern_weak>, llvm.readnone, target_cpu = "znver4"}

// CHECK: func.func private @bad_linkage(
func.func private @bad_linkage() attributes {llvm.linkage = 3}

// A call agrees with its callee, whether that is lowered before it or after.
// CHECK:       llvm.func @before(i32, ...)
// CHECK-LABEL: llvm.func @calls(
// CHECK-NEXT:    llvm.call @before(%arg0) vararg(!llvm.func<void (i32, ...)>)
// CHECK-NEXT:    llvm.call fastcc @after(%arg0) vararg(!llvm.func<void (i32, ...)>)
// CHECK-NEXT:    %0 = llvm.mlir.addressof @calls : !llvm.ptr
// CHECK-NEXT:    llvm.call %0(%arg0) : !llvm.ptr, (i32) -> ()
// CHECK-NEXT:    func.constant @tensor
func.func private @before(i32) attributes {func.varargs = true}
func.func @calls(%x: i32) {
  call @before(%x) : (i32) -> ()
  call @after(%x) : (i32) -> ()
  %f = constant @calls : (i32) -> ()
  call_indirect %f(%x) : (i32) -> ()
  %g = constant @tensor : (tensor<f32>) -> ()
  return
}
func.func private @after(i32) attributes {func.varargs = true, CConv = #llvm.cconv<fastcc>}
