// RUN: weft-opt %s --allow-unregistered-dialect --canonicalize=test-convergence | FileCheck %s

// From -1 to 1 is one trip if signed, and none if unsigned.
// CHECK-LABEL: func.func @trips(
// CHECK-NEXT:    arith.constant -1
// CHECK-NEXT:    "tst.signed"(%c-1_i8)
// CHECK-NEXT:    return
func.func @trips(%n: index, %step: index) {
  %from = arith.constant -1 : i8
  %to = arith.constant 1 : i8
  %two = arith.constant 2 : i8
  scf.for %i = %from to %to step %two : i8 {
    "tst.signed"(%i) : (i8) -> ()
  }
  scf.for unsigned %i = %from to %to step %two : i8 {
    "tst.unsigned"(%i) : (i8) -> ()
  }
  scf.parallel (%i) = (%n) to (%n) step (%step) {
    "tst.parallel"(%i) : (index) -> ()
  }
  return
}

// CHECK-LABEL: func.func @carried(
// CHECK-NEXT:    %[[R:.*]] = scf.for {{.*}} iter_args(%[[A:[a-z0-9]+]] = %arg3) -> (i32)
// CHECK-NEXT:      "tst.next"(%arg3, %[[A]], %[[A]])
// CHECK:         return %arg3, %[[R]], %[[R]]
func.func @carried(%from: index, %to: index, %step: index, %x: i32) -> (i32, i32, i32) {
  %r:3 = scf.for %i = %from to %to step %step iter_args(%same = %x, %a = %x, %b = %x) -> (i32, i32, i32) {
    %next = "tst.next"(%same, %a, %b) : (i32, i32, i32) -> i32
    scf.yield %same, %next, %next : i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

// CHECK-LABEL: func.func @forwarded(
// CHECK:         scf.while : () -> i32
// CHECK:       ^bb0(%[[V:.*]]: i32):
// CHECK-NEXT:    "tst.use"(%arg0, %[[V]], %[[V]], %true)
// CHECK:         return %arg0
func.func @forwarded(%x: i32) -> i32 {
  %r:4 = scf.while (%same = %x) : (i32) -> (i32, i32, i32, i1) {
    %more, %v = "tst.poll"() : () -> (i1, i32)
    scf.condition(%more) %same, %v, %v, %more : i32, i32, i32, i1
  } do {
  ^bb0(%a: i32, %b: i32, %c: i32, %held: i1):
    "tst.use"(%a, %b, %c, %held) : (i32, i32, i32, i1) -> ()
    scf.yield %a : i32
  }
  return %r#0 : i32
}

// CHECK-LABEL: func.func @points(
// CHECK:         scf.parallel (%[[J:.*]]) = (%c1) to (%arg0) step (%c1)
// CHECK-NEXT:      "tst.point"(%c1, %[[J]])
// CHECK:         %[[R:.*]] = "tst.combine"(%arg0, %c1)
// CHECK-NEXT:    return %[[R]]
func.func @points(%n: index) -> index {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  scf.parallel (%i, %j) = (%one, %one) to (%two, %n) step (%one, %one) {
    "tst.point"(%i, %j) : (index, index) -> ()
  }
  %r = scf.parallel (%i) = (%one) to (%two) step (%one) init (%n) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %both = "tst.combine"(%a, %b) : (index, index) -> index
      scf.reduce.return %both : index
    }
  }
  return %r : index
}

// CHECK-LABEL: func.func @known_comparison(
// CHECK:         %[[OPEN:.*]] = arith.cmpi ult
// CHECK-NEXT:    "tst.use"(%true, %false, %[[OPEN]])
func.func @known_comparison(%limit: i32) {
  %r = scf.while : () -> i32 {
    %v = "tst.poll"() : () -> i32
    %more = arith.cmpi slt, %v, %limit : i32
    scf.condition(%more) %v : i32
  } do {
  ^bb0(%w: i32):
    %same = arith.cmpi slt, %w, %limit : i32
    %opposite = arith.cmpi sge, %w, %limit : i32
    %open = arith.cmpi ult, %w, %limit : i32
    "tst.use"(%same, %opposite, %open) : (i1, i1, i1) -> ()
    scf.yield
  }
  return
}

// CHECK-LABEL: func.func @one_trip_carries(
// CHECK:         %[[R:.*]] = "tst.next"(%c0, %arg0)
// CHECK-NEXT:    return %[[R]]
func.func @one_trip_carries(%x: i32) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %r = scf.for %i = %zero to %one step %one iter_args(%a = %x) -> i32 {
    %next = "tst.next"(%i, %a) : (index, i32) -> i32
    scf.yield %next : i32
  }
  return %r : i32
}

// The second loop may have no trip, and then gives %x.
// CHECK-LABEL: func.func @only_yields(
// CHECK:         %[[R:.*]] = scf.for %{{.*}} to %arg2
// CHECK-NOT:     scf.for
// CHECK:         return %arg1, %[[R]]
func.func @only_yields(%x: i32, %y: i32, %n: index) -> (i32, i32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %ten = arith.constant 10 : index
  %known = scf.for %i = %zero to %ten step %one iter_args(%a = %x) -> i32 {
    scf.yield %y : i32
  }
  %unknown = scf.for %i = %zero to %n step %one iter_args(%a = %x) -> i32 {
    scf.yield %y : i32
  }
  return %known, %unknown : i32, i32
}

// What an empty loop yields may change from trip to trip.
// CHECK-LABEL: func.func @yields_counter(
// CHECK:         %[[LAST:.*]] = scf.for
// CHECK:         return %[[LAST]]
func.func @yields_counter(%x: index) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %nine = arith.constant 9 : index
  %counter = scf.for %i = %zero to %nine step %one iter_args(%last = %x) -> index {
    scf.yield %i : index
  }
  return %counter : index
}
