// A private function returns its parameter without a copy, if all its callers can know that it does.
// RUN: weft-opt --buffer-deallocation-pipeline=private-function-dynamic-ownership %s \
// RUN:   | FileCheck %s --implicit-check-not=memref.copy --implicit-check-not=memref.dealloc
// RUN: weft-opt --buffer-deallocation-pipeline %s | FileCheck %s --check-prefix=PLAIN
!M = memref<4xi8>

// CHECK-LABEL: @caller(
// CHECK:         memref.load
// CHECK-NEXT:    memref.dealloc %alloc
func.func @caller(%n: index) -> i8 {
  %m = memref.alloc() : !M
  %same = call @through_a_loop(%n, %m) : (index, !M) -> !M
  %x = memref.load %same[%n] : !M
  return %x : i8
}

// CHECK-LABEL: private @through_a_loop(
func.func private @through_a_loop(%n: index, %m: !M) -> !M {
  %r = scf.for %i = %n to %n step %n iter_args(%old = %m) -> !M {
    %new = func.call @same(%old) : (!M) -> !M
    scf.yield %new : !M
  }
  return %r : !M
}

// PLAIN-LABEL: func.func private @same(
// PLAIN-NEXT:    memref.alloc
// PLAIN-NEXT:    memref.copy
func.func private @same(%m: !M) -> !M {
  return %m : !M
}

// CHECK-LABEL: @swaps(
// CHECK:         memref.copy
func.func private @swaps(%n: index, %a: !M, %b: !M) -> !M {
  %r:2 = scf.for %i = %n to %n step %n iter_args(%p = %a, %q = %b) -> (!M, !M) {
    scf.yield %q, %p : !M, !M
  }
  return %r#0 : !M
}

// CHECK-LABEL:   @two_returns(
// CHECK-COUNT-2:   memref.copy
func.func private @two_returns(%c: i1, %a: !M, %b: !M) -> !M {
  cf.cond_br %c, ^first, ^second
^first:
  return %a : !M
^second:
  return %b : !M
}

// CHECK-LABEL: @public(
// CHECK:         memref.copy
func.func @public(%m: !M) -> !M {
  return %m : !M
}

// CHECK-LABEL: @as_value(
// CHECK:         memref.copy
func.func private @as_value(%m: !M) -> !M {
  return %m : !M
}

// CHECK-LABEL:   @calls_the_others(
// CHECK-COUNT-4:   memref.dealloc
func.func @calls_the_others(%c: i1, %n: index, %m: !M) -> ((!M) -> !M) {
  call @swaps(%n, %m, %m) : (index, !M, !M) -> !M
  call @two_returns(%c, %m, %m) : (i1, !M, !M) -> !M
  call @public(%m) : (!M) -> !M
  call @as_value(%m) : (!M) -> !M
  %f = constant @as_value : (!M) -> !M
  return %f : (!M) -> !M
}
