// Constants, and the names that their values give them.
// RUN: weft-opt --split-input-file --verify-roundtrip %s | FileCheck %s
// RUN: weft-opt --split-input-file --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: @scalars(
// CHECK:      %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %c7 = arith.constant 7 : index
// CHECK-NEXT: %c7_0 = arith.constant 7 : index
// CHECK-NEXT: %c18446744073709551616_i128 = arith.constant {app.tag} 18446744073709551616 : i128
// CHECK-NEXT: %cst = arith.constant 5.000000e-01 : bf16
// GENERIC-LABEL: sym_name = "scalars"
// GENERIC:      %0 = "arith.constant"() <{value = true}> : () -> i1
// GENERIC-NEXT: %1 = "arith.constant"() <{value = false}> : () -> i1
// GENERIC-NEXT: %2 = "arith.constant"() <{value = -1 : i8}> : () -> i8
// GENERIC-NEXT: %3 = "arith.constant"() <{value = 7 : index}> : () -> index
// GENERIC-NEXT: %4 = "arith.constant"() <{value = 7 : index}> : () -> index
// GENERIC-NEXT: %5 = "arith.constant"() <{value = 18446744073709551616 : i128}> {app.tag} : () -> i128
// GENERIC-NEXT: %6 = "arith.constant"() <{value = 5.000000e-01 : bf16}> : () -> bf16
func.func @scalars() {
  %0 = arith.constant true
  %1 = arith.constant 0 : i1
  %2 = arith.constant 255 : i8
  %3 = arith.constant 7 : index
  %4 = arith.constant 7 : index
  %5 = arith.constant {app.tag} 18446744073709551616 : i128
  %6 = arith.constant 0.5 : bf16
  return
}

// -----

// CHECK-LABEL: @elements(
// CHECK:      %cst = arith.constant dense<[1, 2]> : tensor<2xui8>
// CHECK-NEXT: %cst_0 = arith.constant dense<1.000000e+00> : vector<[2]xf32>
// GENERIC-LABEL: sym_name = "elements"
// GENERIC:      %0 = "arith.constant"() <{value = dense<[1, 2]> : tensor<2xui8>}> : () -> tensor<2xui8>
// GENERIC-NEXT: %1 = "arith.constant"() <{value = dense<1.000000e+00> : vector<[2]xf32>}> : () -> vector<[2]xf32>
func.func @elements() {
  %0 = arith.constant dense<[1, 2]> : tensor<2xui8>
  %1 = arith.constant dense<[1.0, 1.0]> : vector<[2]xf32>
  return
}
