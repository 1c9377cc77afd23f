// The integer ops.
// RUN: weft-opt --split-input-file --verify-roundtrip %s | FileCheck %s
// RUN: weft-opt --split-input-file --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: @plain(
// CHECK:      %0 = arith.addi %arg0, %arg1 : i32
// CHECK-NEXT: %1 = arith.subi %arg0, %arg1 : i32
// CHECK-NEXT: %2 = arith.muli %arg0, %arg1 : i32
// CHECK-NEXT: %3 = arith.divui %arg0, %arg1 : i32
// CHECK-NEXT: %4 = arith.divsi %arg0, %arg1 : i32
// CHECK-NEXT: %5 = arith.ceildivui %arg0, %arg1 : i32
// CHECK-NEXT: %6 = arith.ceildivsi %arg0, %arg1 : i32
// CHECK-NEXT: %7 = arith.floordivsi %arg0, %arg1 : i32
// CHECK-NEXT: %8 = arith.remui %arg0, %arg1 : i32
// CHECK-NEXT: %9 = arith.remsi %arg0, %arg1 : i32
// CHECK-NEXT: %10 = arith.andi %arg0, %arg1 : i32
// CHECK-NEXT: %11 = arith.ori %arg0, %arg1 : i32
// CHECK-NEXT: %12 = arith.xori %arg0, %arg1 : i32
// CHECK-NEXT: %13 = arith.shli %arg0, %arg1 : i32
// CHECK-NEXT: %14 = arith.shrui %arg0, %arg1 : i32
// CHECK-NEXT: %15 = arith.shrsi %arg0, %arg1 : i32
// CHECK-NEXT: %16 = arith.maxsi %arg0, %arg1 : i32
// CHECK-NEXT: %17 = arith.maxui %arg0, %arg1 : i32
// CHECK-NEXT: %18 = arith.minsi %arg0, %arg1 : i32
// CHECK-NEXT: %19 = arith.minui %arg0, %arg1 : i32
// GENERIC-LABEL: sym_name = "plain"
// GENERIC:      %0 = "arith.addi"(%arg0, %arg1) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
// GENERIC-NEXT: %1 = "arith.subi"(%arg0, %arg1) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
// GENERIC-NEXT: %2 = "arith.muli"(%arg0, %arg1) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
// GENERIC-NEXT: %3 = "arith.divui"(%arg0, %arg1) : (i32, i32) -> i32
// GENERIC-NEXT: %4 = "arith.divsi"(%arg0, %arg1) : (i32, i32) -> i32
// GENERIC-NEXT: %5 = "arith.ceildivui"(%arg0, %arg1) : (i32, i32) -> i32
// GENERIC-NEXT: %6 = "arith.ceildivsi"(%arg0, %arg1) : (i32, i32) -> i32
// GENERIC-NEXT: %7 = "arith.floordivsi"(%arg0, %arg1) : (i32, i32) -> i32
// GENERIC-NEXT: %8 = "arith.remui"(%arg0, %arg1) : (i32, i32) -> i32
// GENERIC-NEXT: %9 = "arith.remsi"(%arg0, %arg1) : (i32, i32) -> i32
// GENERIC-NEXT: %10 = "arith.andi"(%arg0, %arg1) : (i32, i32) -> i32
// GENERIC-NEXT: %11 = "arith.ori"(%arg0, %arg1) : (i32, i32) -> i32
// GENERIC-NEXT: %12 = "arith.xori"(%arg0, %arg1) : (i32, i32) -> i32
// GENERIC-NEXT: %13 = "arith.shli"(%arg0, %arg1) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
// GENERIC-NEXT: %14 = "arith.shrui"(%arg0, %arg1) : (i32, i32) -> i32
// GENERIC-NEXT: %15 = "arith.shrsi"(%arg0, %arg1) : (i32, i32) -> i32
// GENERIC-NEXT: %16 = "arith.maxsi"(%arg0, %arg1) : (i32, i32) -> i32
// GENERIC-NEXT: %17 = "arith.maxui"(%arg0, %arg1) : (i32, i32) -> i32
// GENERIC-NEXT: %18 = "arith.minsi"(%arg0, %arg1) : (i32, i32) -> i32
// GENERIC-NEXT: %19 = "arith.minui"(%arg0, %arg1) : (i32, i32) -> i32
func.func @plain(%a: i32, %b: i32) {
  %addi = arith.addi %a, %b : i32
  %subi = arith.subi %a, %b : i32
  %muli = arith.muli %a, %b : i32
  %divui = arith.divui %a, %b : i32
  %divsi = arith.divsi %a, %b : i32
  %ceildivui = arith.ceildivui %a, %b : i32
  %ceildivsi = arith.ceildivsi %a, %b : i32
  %floordivsi = arith.floordivsi %a, %b : i32
  %remui = arith.remui %a, %b : i32
  %remsi = arith.remsi %a, %b : i32
  %andi = arith.andi %a, %b : i32
  %ori = arith.ori %a, %b : i32
  %xori = arith.xori %a, %b : i32
  %shli = arith.shli %a, %b : i32
  %shrui = arith.shrui %a, %b : i32
  %shrsi = arith.shrsi %a, %b : i32
  %maxsi = arith.maxsi %a, %b : i32
  %maxui = arith.maxui %a, %b : i32
  %minsi = arith.minsi %a, %b : i32
  %minui = arith.minui %a, %b : i32
  return
}

// -----

// CHECK-LABEL: @flags(
// CHECK:      %0 = arith.addi %arg0, %arg0 overflow<nsw, nuw> {app.tag} : index
// CHECK-NEXT: %1 = arith.muli %arg1, %arg1 : vector<[4]xi8>
// CHECK-NEXT: %2 = arith.shrsi %arg2, %arg2 exact : tensor<*xi1>
// CHECK-NEXT: %3 = arith.divui %arg0, %arg0 exact : index
// GENERIC-LABEL: sym_name = "flags"
// GENERIC:      %0 = "arith.addi"(%arg0, %arg0) <{overflowFlags = #arith.overflow<nsw, nuw>}> {app.tag} : (index, index) -> index
// GENERIC-NEXT: %1 = "arith.muli"(%arg1, %arg1) <{overflowFlags = #arith.overflow<none>}> : (vector<[4]xi8>, vector<[4]xi8>) -> vector<[4]xi8>
// GENERIC-NEXT: %2 = "arith.shrsi"(%arg2, %arg2) <{isExact}> : (tensor<*xi1>, tensor<*xi1>) -> tensor<*xi1>
// GENERIC-NEXT: %3 = "arith.divui"(%arg0, %arg0) <{isExact}> : (index, index) -> index
func.func @flags(%a: index, %v: vector<[4]xi8>, %t: tensor<*xi1>) {
  %0 = arith.addi %a, %a overflow<nuw, nsw> {app.tag} : index
  %1 = arith.muli %v, %v overflow<none> : vector<[4]xi8>
  %2 = arith.shrsi %t, %t exact : tensor<*xi1>
  %3 = arith.divui %a, %a {isExact} : index
  return
}

// -----

// CHECK-LABEL: @extended(
// CHECK:      %sum, %overflow = arith.addui_extended %arg1, %arg1 : vector<2xi8>, vector<2xi1>
// CHECK-NEXT: %low, %high = arith.mulsi_extended %arg0, %arg0 : i64
// CHECK-NEXT: %low_0, %high_1 = arith.mului_extended %low, %high : i64
// GENERIC-LABEL: sym_name = "extended"
// GENERIC:      %0:2 = "arith.addui_extended"(%arg1, %arg1) : (vector<2xi8>, vector<2xi8>) -> (vector<2xi8>, vector<2xi1>)
// GENERIC-NEXT: %1:2 = "arith.mulsi_extended"(%arg0, %arg0) : (i64, i64) -> (i64, i64)
// GENERIC-NEXT: %2:2 = "arith.mului_extended"(%1#0, %1#1) : (i64, i64) -> (i64, i64)
func.func @extended(%a: i64, %v: vector<2xi8>) {
  %0:2 = arith.addui_extended %v, %v : vector<2xi8>, vector<2xi1>
  %1:2 = arith.mulsi_extended %a, %a : i64
  %2:2 = arith.mului_extended %1#0, %1#1 : i64
  return
}
