// RUN: weft-opt --canonicalize %s | FileCheck %s

// CHECK-LABEL: func.func @wide_integers
// CHECK-DAG: %[[SUM:.*]] = arith.constant 18446744073709551616 : i72
// CHECK-DAG: %[[PRODUCT:.*]] = arith.constant -129127208515966861305 : i72
// CHECK-DAG: %[[FLOOR:.*]] = arith.constant -2635249153387078803 : i72
// CHECK: return %[[SUM]], %[[PRODUCT]], %[[FLOOR]]
func.func @wide_integers() -> (i72, i72, i72) {
  %word = arith.constant 0xFFFFFFFFFFFFFFFF : i72
  %one = arith.constant 1 : i72
  %minus_seven = arith.constant -7 : i72
  %sum = arith.addi %word, %one : i72
  %product = arith.muli %word, %minus_seven : i72
  %floor = arith.floordivsi %word, %minus_seven : i72
  return %sum, %product, %floor : i72, i72, i72
}

// CHECK-LABEL: func.func @broken_promise
// CHECK-NEXT: %[[SUM:.*]] = arith.constant -56 : i8
// CHECK-NEXT: return %[[SUM]]
func.func @broken_promise() -> i8 {
  %a = arith.constant 100 : i8
  %sum = arith.addi %a, %a overflow<nsw> : i8
  return %sum : i8
}

// CHECK-LABEL: func.func @no_value
// CHECK: arith.divui
// CHECK: arith.divsi
// CHECK: arith.shli
// CHECK: arith.fptosi
// CHECK: arith.truncf
func.func @no_value() -> (i8, i8, i8, i8, f16) {
  %zero = arith.constant 0 : i8
  %least = arith.constant -128 : i8
  %ones = arith.constant -1 : i8
  %big = arith.constant 128.1 : f32
  %0 = arith.divui %ones, %zero : i8
  %1 = arith.divsi %least, %ones : i8
  %2 = arith.shli %ones, %least : i8
  %3 = arith.fptosi %big : f32 to i8
  %4 = arith.truncf %big : f32 to f16
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, f16
}

// CHECK-LABEL: func.func @rounding
// CHECK-DAG: %[[SUM:.*]] = arith.constant 0.30000000000000004 : f64
// CHECK-DAG: %[[TIE:.*]] = arith.constant 2.048000e+03 : f16
// CHECK-DAG: %[[INFINITY:.*]] = arith.constant 0x7FF0000000000000 : f64
// CHECK-DAG: %[[NAN:.*]] = arith.constant 0x7FF8000000000000 : f64
// CHECK-DAG: %[[REST:.*]] = arith.constant 1.000000e-01 : f64
// CHECK: return %[[SUM]], %[[TIE]], %[[INFINITY]], %[[NAN]], %[[REST]]
func.func @rounding() -> (f64, f16, f64, f64, f64) {
  %a = arith.constant 0.1 : f64
  %b = arith.constant 0.2 : f64
  %zero = arith.constant 0.0 : f64
  %odd = arith.constant 2049 : i32
  %sum = arith.addf %a, %b : f64
  %tie = arith.sitofp %odd : i32 to f16
  %infinity = arith.divf %a, %zero : f64
  %nan = arith.mulf %infinity, %zero : f64
  %rest = arith.remf %a, %b : f64
  return %sum, %tie, %infinity, %nan, %rest : f64, f16, f64, f64, f64
}

// CHECK-LABEL: func.func @elements
// CHECK-NEXT: %[[LEAST:.*]] = arith.constant dense<[1, 2, 2]> : vector<3xi32>
// CHECK-NEXT: return %[[LEAST]]
func.func @elements() -> vector<3xi32> {
  %a = arith.constant dense<[1, 2, 3]> : vector<3xi32>
  %b = arith.constant dense<2> : vector<3xi32>
  %less = arith.cmpi slt, %a, %b : vector<3xi32>
  %least = arith.select %less, %a, %b : vector<3xi1>, vector<3xi32>
  return %least : vector<3xi32>
}

// CHECK-LABEL: func.func @poison
// CHECK-NEXT: %[[POISON:.*]] = ub.poison : i64
// CHECK-NEXT: return %[[POISON]], %arg0
func.func @poison(%x: i32, %c: i1) -> (i64, i32) {
  %poison = ub.poison : i32
  %sum = arith.addi %x, %poison : i32
  %wide = arith.extsi %sum : i32 to i64
  %chosen = arith.select %c, %poison, %x : i32
  return %wide, %chosen : i64, i32
}

// CHECK-LABEL: func.func @no_bits
// CHECK-NEXT: %[[ZERO:.*]] = arith.constant 0 : i8
// CHECK-NEXT: return %[[ZERO]], %arg0
func.func @no_bits(%x: i0) -> (i8, i0) {
  %ones = arith.constant -1 : i8
  %nothing = arith.trunci %ones : i8 to i0
  %zero = arith.extsi %nothing : i0 to i8
  %greater = arith.maxsi %x, %nothing : i0
  return %zero, %greater : i8, i0
}
