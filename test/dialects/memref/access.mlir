// Reading, writing and copying.
// RUN: weft-opt --split-input-file --verify-roundtrip %s | FileCheck %s
// RUN: weft-opt --split-input-file --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: @access(
// CHECK:      %0 = memref.load %arg0[%arg3, %arg3] {alignment = 16 : i64, nontemporal = true} : memref<?x4xf32>
// CHECK-NEXT: memref.store %0, %arg1[] : memref<f32>
// CHECK-NEXT: memref.copy %arg0, %arg2 : memref<?x4xf32> to memref<*xf32>
// CHECK-NEXT: %dim = memref.dim {app.tag} %arg2, %arg3 : memref<*xf32>
// GENERIC-LABEL: sym_name = "access"
// GENERIC:      %0 = "memref.load"(%arg0, %arg3, %arg3) <{alignment = 16 : i64, nontemporal = true}> : (memref<?x4xf32>, index, index) -> f32
// GENERIC-NEXT: "memref.store"(%0, %arg1) : (f32, memref<f32>) -> ()
// GENERIC-NEXT: "memref.copy"(%arg0, %arg2) : (memref<?x4xf32>, memref<*xf32>) -> ()
// GENERIC-NEXT: %1 = "memref.dim"(%arg2, %arg3) {app.tag} : (memref<*xf32>, index) -> index
func.func @access(%m: memref<?x4xf32>, %cell: memref<f32>, %any: memref<*xf32>, %i: index) {
  %0 = memref.load %m[%i, %i] {alignment = 16, nontemporal = true} : memref<?x4xf32>
  memref.store %0, %cell[] : memref<f32>
  memref.copy %m, %any : memref<?x4xf32> to memref<*xf32>
  %1 = memref.dim {app.tag} %any, %i : memref<*xf32>
  return
}
