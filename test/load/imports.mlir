// The types, ops and traits that a loaded dialect imports are the compiled ones.
// RUN: weft-opt --load=%S/Inputs/neighbour.def %s --split-input-file --verify-diagnostics --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @f(
// CHECK-DAG:     %[[SIX:.*]] = arith.constant 6 : i8
// CHECK-DAG:     %[[MASK:.*]] = arith.constant -2 : i8
// CHECK:         neighbour.here @f
// CHECK-NEXT:    %[[EVEN:.*]] = arith.andi %arg0, %[[MASK]]
// CHECK-NEXT:    %[[TWICE:.*]] = neighbour.double %arg0 overflow<nsw> : i8
// CHECK-NEXT:    return %[[SIX]], %[[EVEN]], %[[TWICE]]
func.func @f(%x: i8) -> (i8, i8, i8) {
  neighbour.here @f
  %one = arith.constant 1 : i8
  %three = arith.constant 3 : i8
  %six = neighbour.double %three : i8
  %half = arith.shrui %x, %one : i8
  %even = neighbour.double %half : i8
  %twice = "neighbour.double"(%x) <{flags = #arith.overflow<nsw>}> : (i8) -> i8
  return %six, %even, %twice : i8, i8, i8
}

// -----

func.func private @other(i1)
func.func @f() {
  // expected-error @+1 {{is in a function of another type}}
  neighbour.here @other
  return
}

// -----

// The terminator is ub's own, so it is accepted, and left out.
// CHECK: neighbour.scope {
// CHECK-NEXT: }
neighbour.scope {
  ub.unreachable
}
