// Comparing and choosing.
// RUN: weft-opt --split-input-file --verify-roundtrip %s | FileCheck %s
// RUN: weft-opt --split-input-file --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: @compare(
// CHECK:      %0 = arith.cmpi eq, %arg0, %arg0 : index
// CHECK-NEXT: %1 = arith.cmpi uge, %arg0, %arg0 : index
// CHECK-NEXT: %2 = arith.cmpf false, %arg1, %arg1 : vector<4xf32>
// CHECK-NEXT: %3 = arith.cmpf uno, %arg1, %arg1 fastmath<nsz> : vector<4xf32>
// GENERIC-LABEL: sym_name = "compare"
// GENERIC:      %0 = "arith.cmpi"(%arg0, %arg0) <{predicate = 0 : i64}> : (index, index) -> i1
// GENERIC-NEXT: %1 = "arith.cmpi"(%arg0, %arg0) <{predicate = 9 : i64}> : (index, index) -> i1
// GENERIC-NEXT: %2 = "arith.cmpf"(%arg1, %arg1) <{fastmath = #arith.fastmath<none>, predicate = 0 : i64}> : (vector<4xf32>, vector<4xf32>) -> vector<4xi1>
// GENERIC-NEXT: %3 = "arith.cmpf"(%arg1, %arg1) <{fastmath = #arith.fastmath<nsz>, predicate = 14 : i64}> : (vector<4xf32>, vector<4xf32>) -> vector<4xi1>
func.func @compare(%a: index, %x: vector<4xf32>) {
  %0 = arith.cmpi eq, %a, %a : index
  %1 = arith.cmpi "uge", %a, %a : index
  %2 = arith.cmpf false, %x, %x : vector<4xf32>
  %3 = arith.cmpf uno, %x, %x fastmath<nsz> : vector<4xf32>
  return
}

// -----

// CHECK-LABEL: @select(
// CHECK:      %0 = arith.select %arg0, %arg2, %arg2 : vector<4xf32>
// CHECK-NEXT: %1 = arith.select %arg1, %arg2, %arg2 : vector<4xi1>, vector<4xf32>
// GENERIC-LABEL: sym_name = "select"
// GENERIC:      %0 = "arith.select"(%arg0, %arg2, %arg2) : (i1, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
// GENERIC-NEXT: %1 = "arith.select"(%arg1, %arg2, %arg2) : (vector<4xi1>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
func.func @select(%c: i1, %mask: vector<4xi1>, %x: vector<4xf32>) {
  %0 = arith.select %c, %x, %x : i1, vector<4xf32>
  %1 = arith.select %mask, %x, %x : vector<4xi1>, vector<4xf32>
  return
}
