// RUN: weft-opt %s --allow-unregistered-dialect --canonicalize=test-convergence | FileCheck %s

// CHECK-LABEL: func.func @decided(
// CHECK-NEXT:    "tst.kept"
// CHECK-NEXT:    return %arg0
func.func @decided(%x: i32, %y: i32) -> i32 {
  %false = arith.constant false
  %two = arith.constant 2 : index
  scf.if %false {
    "tst.never"() : () -> ()
  }
  %r = scf.index_switch %two -> i32
  case 2 {
    scf.execute_region {
      "tst.kept"() : () -> ()
      scf.yield
    }
    scf.yield %x : i32
  }
  default {
    scf.yield %y : i32
  }
  return %r : i32
}

// CHECK-LABEL: func.func @nested(
// CHECK-NEXT:    %[[BOTH:.*]] = arith.andi %arg0, %arg1
// CHECK-NEXT:    %[[R:.*]] = arith.select %arg0, %arg2, %arg3
// CHECK-NEXT:    scf.if %[[BOTH]] {
// CHECK-NEXT:      "tst.effect"
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[R]]
func.func @nested(%c: i1, %d: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.if %c -> i32 {
    scf.if %d {
      "tst.effect"() : () -> ()
    }
    scf.yield %x : i32
  } else {
    scf.yield %y : i32
  }
  return %r : i32
}

// CHECK-LABEL: func.func @opposite(
// CHECK:         scf.if %arg0 {
// CHECK-NEXT:      "tst.yes"(%true)
// CHECK-NEXT:    } else {
// CHECK-NEXT:      %[[NO:.*]] = "tst.no"
// CHECK-NEXT:      "tst.use"(%[[NO]])
func.func @opposite(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %r = scf.if %c -> i32 {
    %yes = "tst.yes"(%c) : (i1) -> i32
    scf.yield %yes : i32
  } else {
    %no = "tst.no"() : () -> i32
    scf.yield %no : i32
  }
  scf.if %not {
    "tst.use"(%r) : (i32) -> ()
  }
  return
}

// The shift is poison just when the outer condition fails.
// CHECK-LABEL: func.func @guarded_poison(
// CHECK-NOT:     arith.andi
// CHECK-COUNT-2: scf.if
func.func @guarded_poison(%x: i32, %n: i32) {
  %width = arith.constant 32 : i32
  %fits = arith.cmpi ult, %n, %width : i32
  %shifted = arith.shli %x, %n : i32
  %same = arith.cmpi eq, %shifted, %x : i32
  scf.if %fits {
    scf.if %same {
      "tst.both"() : () -> ()
    }
  }
  return
}

// CHECK-LABEL: func.func @negated(
// CHECK-NEXT:    scf.if %arg0 {
// CHECK-NEXT:      "tst.yes"
// CHECK-NEXT:    } else {
// CHECK-NEXT:      "tst.no"
func.func @negated(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not {
    "tst.no"() : () -> ()
  } else {
    "tst.yes"() : () -> ()
  }
  return
}

// CHECK-LABEL: func.func @no_such_case(
// CHECK-NEXT:    return %arg1
func.func @no_such_case(%x: i32, %y: i32) -> i32 {
  %three = arith.constant 3 : index
  %r = scf.index_switch %three -> i32
  case 2 {
    scf.yield %x : i32
  }
  default {
    scf.yield %y : i32
  }
  return %r : i32
}

// CHECK-LABEL: func.func @unused_of_switch(
// CHECK-NEXT:    scf.index_switch %arg0 -> f32
// CHECK:           scf.yield %arg2 : f32
// CHECK:           scf.yield %arg3 : f32
func.func @unused_of_switch(%n: index, %x: i32, %a: f32, %b: f32) -> f32 {
  %r:2 = scf.index_switch %n -> i32, f32
  case 2 {
    scf.yield %x, %a : i32, f32
  }
  default {
    scf.yield %x, %b : i32, f32
  }
  return %r#1 : f32
}
