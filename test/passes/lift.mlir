// RUN: weft-opt --allow-unregistered-dialect --lift-cf-to-scf %s | FileCheck %s

// CHECK-LABEL: func.func @diamond(
// CHECK-SAME:    %[[C:.*]]: i1, %[[A:.*]]: f32, %[[B:.*]]: f32)
// CHECK-NEXT:    %[[R:.*]] = scf.if %[[C]] -> (f32) {
// CHECK-NEXT:      scf.yield %[[A]]
// CHECK-NEXT:    } else {
// CHECK-NEXT:      scf.yield %[[B]]
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[R]]
func.func @diamond(%c: i1, %a: f32, %b: f32) -> f32 {
  cf.cond_br %c, ^early, ^late
^early:
  return %a : f32
^late:
  return %b : f32
}

// CHECK-LABEL: func.func @value_leaves_loop(
// CHECK:         %[[R:.*]] = scf.while : () -> f32 {
// CHECK-NEXT:      %[[V:.*]] = "test.value"
// CHECK:           scf.condition(%{{.*}}) %[[V]] : f32
// CHECK:         return %[[R]]
func.func @value_leaves_loop(%c: i1) -> f32 {
  cf.br ^loop
^loop:
  %v = "test.value"() : () -> f32
  cf.cond_br %c, ^loop, ^done
^done:
  return %v : f32
}

// CHECK-LABEL: func.func @irreducible(
// CHECK:         scf.while (%[[ENTRY:.*]] = %{{.*}}) : (index) -> index {
// CHECK-NEXT:      scf.index_switch %[[ENTRY]]
// CHECK-DAG:       "test.ping"
// CHECK-DAG:       "test.pong"
// CHECK-NOT:     "test.
// CHECK:         return
func.func @irreducible(%c: i1) {
  cf.cond_br %c, ^ping, ^pong
^ping:
  %again = "test.ping"() : () -> i1
  cf.cond_br %again, ^pong, ^done
^pong:
  "test.pong"() : () -> ()
  cf.br ^ping
^done:
  return
}

// CHECK-LABEL: func.func @unreachable_exit(
// CHECK-SAME:    %[[C:.*]]: i1, %[[X:.*]]: i8)
// CHECK-NEXT:    scf.if %[[C]] {
// CHECK-NEXT:      "test.abort"
// CHECK-NEXT:    }
// CHECK-NEXT:    return %[[X]]
func.func @unreachable_exit(%c: i1, %x: i8) -> i8 {
  cf.cond_br %c, ^bad, ^good
^bad:
  "test.abort"() : () -> ()
  ub.unreachable
^good:
  return %x : i8
}

// CHECK-LABEL: func.func @never_returns(
// CHECK:         scf.condition(%true)
// CHECK-NOT:     "test.dead"
// CHECK:         ub.unreachable
// CHECK-NEXT:  }
func.func @never_returns() -> i8 {
  cf.br ^loop
^loop:
  cf.br ^loop
^dead:
  %x = "test.dead"() : () -> i8
  return %x : i8
}

// CHECK-LABEL: func.func @two_kinds_of_exit(
// CHECK:         %[[WAY:.*]] = scf.if
// CHECK:         cf.switch %[[WAY]]
// CHECK:         return
// CHECK:         "test.throw"
func.func @two_kinds_of_exit(%c: i1) {
  cf.cond_br %c, ^return, ^throw
^return:
  return
^throw:
  "test.throw"() : () -> ()
}

// CHECK-LABEL: func.func @narrow_switch(
// CHECK:         %[[I:.*]] = arith.index_castui %{{.*}} : i8 to index
// CHECK-NEXT:    scf.index_switch %[[I]]
// CHECK-NEXT:    case 255 {
func.func @narrow_switch(%flag: i8) {
  cf.switch %flag : i8, [default: ^done, -1: ^done]
^done:
  return
}

// CHECK-LABEL: func.func @wide_switch(
// CHECK:         %[[CASE:.*]] = arith.constant 18446744073709551616 : i128
// CHECK:         %[[IS:.*]] = arith.cmpi eq, %{{.*}}, %[[CASE]]
// CHECK-NEXT:    %[[I:.*]] = arith.select %[[IS]], %c1, %c0
// CHECK-NEXT:    scf.index_switch %[[I]]
// CHECK-NEXT:    case 1 {
func.func @wide_switch(%flag: i128) {
  cf.switch %flag : i128, [default: ^done, 18446744073709551616: ^done]
^done:
  return
}

// CHECK-LABEL: func.func @inner_region(
// CHECK-NEXT:    scf.execute_region {
// CHECK-NEXT:      "test.work"
// CHECK-NEXT:      scf.yield
func.func @inner_region() {
  scf.execute_region {
    cf.br ^next
  ^next:
    "test.work"() : () -> ()
    scf.yield
  }
  return
}

// CHECK-LABEL: "test.no_function"
// CHECK-NEXT:    cf.br
"test.no_function"() ({
  cf.br ^next
^next:
  "test.end"() : () -> ()
}) : () -> ()

// CHECK-LABEL: func.func @entry_that_is_a_loop(
// CHECK:         scf.while
// CHECK:           scf.index_switch
// CHECK:           case 1 {
// CHECK-NEXT:        scf.while
// CHECK-NEXT:          "test.spin"
// CHECK:           default {
// CHECK-NEXT:        "test.other"
func.func @entry_that_is_a_loop(%c: i1) {
  cf.cond_br %c, ^spin, ^other
^spin:
  %again = "test.spin"() : () -> i1
  cf.cond_br %again, ^spin, ^other
^other:
  %back = "test.other"() : () -> i1
  cf.cond_br %back, ^spin, ^end
^end:
  return
}
