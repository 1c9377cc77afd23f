// Every op of the dialect.
// RUN: weft-opt --split-input-file --verify-roundtrip %s | FileCheck %s
// RUN: weft-opt --split-input-file --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: @make(
// CHECK:      %0 = tensor.empty(%arg0) : tensor<?x4xf32, "sparse">
// CHECK-NEXT: %from_elements = tensor.from_elements %arg1, %arg1 : tensor<1x2xf32>
// CHECK-NEXT: %from_elements_0 = tensor.from_elements  : tensor<0xf32>
// GENERIC-LABEL: sym_name = "make"
// GENERIC:      %0 = "tensor.empty"(%arg0) : (index) -> tensor<?x4xf32, "sparse">
// GENERIC-NEXT: %1 = "tensor.from_elements"(%arg1, %arg1) : (f32, f32) -> tensor<1x2xf32>
// GENERIC-NEXT: %2 = "tensor.from_elements"() : () -> tensor<0xf32>
func.func @make(%n: index, %x: f32) {
  %0 = tensor.empty(%n) : tensor<?x4xf32, "sparse">
  %1 = tensor.from_elements %x, %x : tensor<1x2xf32>
  %2 = tensor.from_elements : tensor<0xf32>
  return
}

// -----

// CHECK-LABEL: @use(
// CHECK:      %extracted = tensor.extract %arg0[%arg1] : tensor<4xf32>
// CHECK-NEXT: %inserted = tensor.insert %extracted into %arg0[%arg1] {app.tag} : tensor<4xf32>
// CHECK-NEXT: %cast = tensor.cast %inserted : tensor<4xf32> to tensor<*xf32>
// CHECK-NEXT: %dim = tensor.dim %cast, %arg1 : tensor<*xf32>
// GENERIC-LABEL: sym_name = "use"
// GENERIC:      %0 = "tensor.extract"(%arg0, %arg1) : (tensor<4xf32>, index) -> f32
// GENERIC-NEXT: %1 = "tensor.insert"(%0, %arg0, %arg1) {app.tag} : (f32, tensor<4xf32>, index) -> tensor<4xf32>
// GENERIC-NEXT: %2 = "tensor.cast"(%1) : (tensor<4xf32>) -> tensor<*xf32>
// GENERIC-NEXT: %3 = "tensor.dim"(%2, %arg1) : (tensor<*xf32>, index) -> index
func.func @use(%t: tensor<4xf32>, %i: index) {
  %0 = tensor.extract %t[%i] : tensor<4xf32>
  %1 = tensor.insert %0 into %t[%i] {app.tag} : tensor<4xf32>
  %2 = tensor.cast %1 : tensor<4xf32> to tensor<*xf32>
  %3 = tensor.dim %2, %i : tensor<*xf32>
  return
}
