// RUN: tiny-opt --convert-to-tiny %s | FileCheck %s

// Flags go by name: nsw is 1 in arith and 2 in tiny.
// CHECK-LABEL: @fields_carry_over(
// CHECK-NEXT:    tiny.plus %arg0, %arg1 with nsw {some.note} : i8
// CHECK-NEXT:    tiny.less slt %arg0, %arg1 : i8
func.func @fields_carry_over(%a: i8, %b: i8) {
  %sum = arith.addi %a, %b overflow<nsw> {some.note} : i8
  %less = arith.cmpi slt, %a, %b : i8
  return
}

// CHECK-LABEL: @what_does_not_fit_stays(
// CHECK-NEXT:    arith.cmpi eq
// CHECK-NEXT:    arith.cmpi sge
// CHECK-NEXT:    arith.subi %arg1, %arg1 : vector<2xi8>
// CHECK-NEXT:    return
func.func @what_does_not_fit_stays(%a: i8, %v: vector<2xi8>) {
  %fails_guard = arith.cmpi eq, %a, %a : i8
  %has_no_case = arith.cmpi sge, %a, %a : i8
  %has_no_type = arith.subi %v, %v : vector<2xi8>
  return
}

// CHECK-LABEL: @nested(
// CHECK-NEXT:    %[[MINUS:.*]] = tiny.negate %arg1
// CHECK-NEXT:    %[[SUM:.*]] = tiny.plus %arg0, %[[MINUS]]
// CHECK-NEXT:    return %[[SUM]]
func.func @nested(%a: i8, %b: i8) -> i8 {
  %difference = arith.subi %a, %b : i8
  return %difference : i8
}

// The first rule that applies wins, and a hook that gives up leaves nothing behind.
// CHECK-LABEL: @in_order(
// CHECK-NEXT:    unrealized_conversion_cast %arg0 : index to i32
// CHECK-NEXT:    tiny.run "arith.muli"(%0, %0)
// CHECK-NEXT:    %[[SQUARE:.*]] = tiny.run "square"(%arg1)
// CHECK-NEXT:    arith.muli %arg1, %[[SQUARE]]
// CHECK-NEXT:    return
func.func @in_order(%i: index, %a: i8) {
  %0 = arith.muli %i, %i : index
  %1 = arith.muli %a, %a : i8
  %2 = arith.muli %a, %1 : i8
  return
}

// CHECK-LABEL: @through_another_dialect(
// CHECK-NEXT:    %[[SUM:.*]] = tiny.plus %arg0, %arg0
// CHECK-NEXT:    return %[[SUM]]
func.func @through_another_dialect(%a: i8) -> i8 {
  %0 = to_tiny.double %a : i8
  %1 = to_tiny.same %0 : i8
  to_tiny.forget %1 : i8
  return %1 : i8
}

// A type whose lowering gives it back has no equivalent.
// CHECK-LABEL: @types(
// CHECK:         ^bb1(%{{.*}}: !tiny.box<i32, "cell">):
// CHECK-NEXT:    to_tiny.same %arg2 : !to_tiny.loop
func.func @types(%c: i1, %cell: !to_tiny.cell<index>, %loop: !to_tiny.loop) {
  cf.cond_br %c, ^next(%cell : !to_tiny.cell<index>), ^next(%cell : !to_tiny.cell<index>)
^next(%0: !to_tiny.cell<index>):
  %1 = to_tiny.same %loop : !to_tiny.loop
  return
}

// CHECK-LABEL: @regions(
// CHECK:         "tiny.loop"(%0, %0, %0) ({
// CHECK-NEXT:    ^bb0(%[[I:.*]]: i32):
// CHECK-NEXT:      tiny.plus %[[I]], %0
// CHECK-NEXT:      tiny.end
func.func @regions(%n: index) {
  scf.for %i = %n to %n step %n {
    %0 = arith.addi %i, %n : index
  }
  return
}

// CHECK-LABEL: @numbers_and_names(
// CHECK-NEXT:    %[[THREE:.*]] = arith.constant 3 : i8
// CHECK-NEXT:    arith.muli %arg0, %[[THREE]]
// CHECK-NEXT:    %[[THREES:.*]] = arith.constant dense<3.000000e+00> : vector<2xf32>
// CHECK-NEXT:    arith.mulf %arg1, %[[THREES]]
// CHECK-NEXT:    to_tiny.triple %arg2
// CHECK-NEXT:    call @sqrt(%arg0) : (i8) -> i8
func.func @numbers_and_names(%a: i8, %v: vector<2xf32>, %no_number: none) {
  %0 = to_tiny.triple %a : i8
  %1 = to_tiny.triple %v : vector<2xf32>
  %2 = to_tiny.triple %no_number : none
  %3 = to_tiny.root %a : i8
  return
}
func.func private @sqrt(i8) -> i8

// A value cannot outlive the region that defines it.
// CHECK-LABEL: @inner_values_stay_inside(
// CHECK-NEXT:    %[[INNER:.*]] = to_tiny.peek
// CHECK:         return %arg0, %[[INNER]]
func.func @inner_values_stay_inside(%a: i8) -> (i8, i8) {
  %outer = to_tiny.peek {
    to_tiny.give %a : i8
  }
  %inner = to_tiny.peek {
    %one = arith.constant 1 : i8
    to_tiny.give %one : i8
  }
  return %outer, %inner : i8, i8
}
