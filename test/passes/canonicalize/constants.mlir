// RUN: weft-opt %s --allow-unregistered-dialect --canonicalize=test-convergence | FileCheck %s

// CHECK-LABEL: func.func @shared(
// CHECK-NEXT:    %[[ONE:.*]] = arith.constant 1 : i32
// CHECK-NEXT:    scf.if
// CHECK-NEXT:      "tst.use"(%[[ONE]])
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[ONE]]
func.func @shared(%c: i1) -> i32 {
  scf.if %c {
    %inner = arith.constant 1 : i32
    "tst.use"(%inner) : (i32) -> ()
  }
  %outer = arith.constant 1 : i32
  return %outer : i32
}

// An unknown op may be isolated from above.
// CHECK-LABEL: func.func @unknown_region(
// CHECK-NEXT:    arith.constant 1 : i32
// CHECK-NEXT:    "tst.region"
// CHECK-NEXT:      arith.constant 1 : i32
func.func @unknown_region() -> i32 {
  %outer = arith.constant 1 : i32
  "tst.region"() ({
    %inner = arith.constant 1 : i32
    "tst.use"(%inner) : (i32) -> ()
  }) : () -> ()
  return %outer : i32
}

// CHECK-LABEL: func.func @types_differ(
// CHECK-NEXT:    ub.poison : i32
// CHECK-NEXT:    ub.poison : i64
func.func @types_differ() -> (i32, i64) {
  %a = ub.poison : i32
  %b = ub.poison : i64
  return %a, %b : i32, i64
}
