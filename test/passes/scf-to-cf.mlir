// RUN: weft-opt --allow-unregistered-dialect --convert-scf-to-cf %s | FileCheck %s --implicit-check-not=scf.
// RUN: weft-opt --allow-unregistered-dialect --convert-scf-to-cf=allow-pattern-rollback=false %s | FileCheck %s

// CHECK-LABEL: func.func @choose(
// CHECK-SAME:    %[[C:.*]]: i1, %[[A:.*]]: i8, %[[B:.*]]: i8)
// CHECK-NEXT:    cf.cond_br %[[C]], ^[[THEN:.*]], ^[[ELSE:.*]]
// CHECK-NEXT:  ^[[THEN]]:
// CHECK-NEXT:    cf.br ^[[JOIN:.*]](%[[A]] : i8)
// CHECK-NEXT:  ^[[ELSE]]:
// CHECK-NEXT:    cf.br ^[[JOIN]](%[[B]] : i8)
// CHECK-NEXT:  ^[[JOIN]](%[[R:.*]]: i8):
// CHECK:         return %[[R]]
func.func @choose(%c: i1, %a: i8, %b: i8) -> i8 {
  %r = scf.if %c -> i8 {
    scf.yield %a : i8
  } else {
    scf.yield %b : i8
  }
  return %r : i8
}

// CHECK-LABEL: func.func @count(
// CHECK-SAME:    %[[FROM:.*]]: i8, %[[TO:.*]]: i8, %[[STEP:.*]]: i8)
// CHECK-NEXT:    cf.br ^[[TEST:.*]](%[[FROM]], %[[TO]] : i8, i8)
// CHECK-NEXT:  ^[[TEST]](%[[I:.*]]: i8, %[[LAST:.*]]: i8):
// CHECK-NEXT:    %[[MORE:.*]] = arith.cmpi ult, %[[I]], %[[TO]]
// CHECK-NEXT:    cf.cond_br %[[MORE]], ^[[BODY:.*]], ^[[DONE:.*]]
// CHECK-NEXT:  ^[[BODY]]:
// CHECK-NEXT:    %[[NEXT:.*]] = arith.addi %[[I]], %[[STEP]]
// CHECK-NEXT:    cf.br ^[[TEST]](%[[NEXT]], %[[I]] : i8, i8) {hint = #llvm.linkage<weak>}
// CHECK-NEXT:  ^[[DONE]]:
// CHECK-NEXT:    return %[[LAST]]
func.func @count(%from: i8, %to: i8, %step: i8) -> i8 {
  %r = scf.for unsigned %i = %from to %to step %step iter_args(%last = %to) -> i8 : i8 {
    scf.yield %i : i8
  } {hint = #llvm.linkage<weak>, other = 2}
  return %r : i8
}

// CHECK-LABEL: func.func @do_while(
// CHECK:       ^[[LOOP:.*]](%[[X:.*]]: i8, %[[Y:.*]]: i8):
// CHECK-NEXT:    cf.cond_br %{{.*}}, ^[[LOOP]](%[[Y]], %[[X]] : i8, i8), ^
// CHECK:         return %[[Y]]
func.func @do_while(%c: i1, %a: i8) -> i8 {
  %r:2 = scf.while (%x = %a, %y = %a) : (i8, i8) -> (i8, i8) {
    scf.condition(%c) %y, %x : i8, i8
  } do {
  ^bb0(%p: i8, %q: i8):
    scf.yield %p, %q : i8, i8
  }
  return %r#0 : i8
}

// CHECK-LABEL: func.func @while_that_swaps(
// CHECK:       ^[[LOOP:.*]](%[[X:.*]]: i8, %[[Y:.*]]: i8):
// CHECK-NEXT:    cf.cond_br %{{.*}}, ^[[AFTER:.*]](%[[X]], %[[Y]] : i8, i8), ^
// CHECK-NEXT:  ^[[AFTER]](%[[P:.*]]: i8, %[[Q:.*]]: i8):
// CHECK-NEXT:    cf.br ^[[LOOP]](%[[Q]], %[[P]] : i8, i8)
func.func @while_that_swaps(%c: i1, %a: i8) {
  %r:2 = scf.while (%x = %a, %y = %a) : (i8, i8) -> (i8, i8) {
    scf.condition(%c) %x, %y : i8, i8
  } do {
  ^bb0(%p: i8, %q: i8):
    scf.yield %q, %p : i8, i8
  }
  return
}

// CHECK-LABEL: func.func @switches(
// CHECK-NEXT:    %[[FLAG:.*]] = arith.index_cast %{{.*}} : index to i64
// CHECK-NEXT:    cf.switch %[[FLAG]] : i64, [
// CHECK-NEXT:      default: ^bb3,
// CHECK-NEXT:      1: ^bb1,
// CHECK-NEXT:      4294967297: ^bb2
// CHECK:         cf.switch
// CHECK-NEXT:      default: ^bb5]
func.func @switches(%i: index) {
  scf.index_switch %i
  case 1 { scf.yield }
  case 4294967297 { scf.yield }
  default { scf.yield }
  scf.index_switch %i
  default { scf.yield }
  return
}

// CHECK-LABEL: func.func @region_of_several_blocks(
// CHECK:         cf.cond_br
// CHECK:         ub.unreachable
// CHECK:         cf.br ^[[DONE:.*]](%{{.*}} : i1)
// CHECK-NEXT:  ^[[DONE]](%[[R:.*]]: i1):
// CHECK-NEXT:    return %[[R]]
func.func @region_of_several_blocks(%c: i1) -> i1 {
  %r = scf.execute_region -> i1 {
    cf.cond_br %c, ^bad, ^good
  ^bad:
    ub.unreachable
  ^good:
    scf.yield %c : i1
  }
  return %r : i1
}

// CHECK-LABEL: func.func @reduce_over_a_square(
// CHECK:       ^[[ROWS:.*]](%[[I:.*]]: index, %[[TOTAL:.*]]: index):
// CHECK:         cf.br ^[[COLUMNS:.*]](%{{.*}}, %[[TOTAL]] : index, index)
// CHECK-NEXT:  ^[[COLUMNS]](%[[J:.*]]: index, %[[SO_FAR:.*]]: index):
// CHECK:         %[[TERM:.*]] = arith.muli %[[I]], %[[J]]
// CHECK-NEXT:    %[[BOTH:.*]] = arith.xori %[[SO_FAR]], %[[TERM]]
// CHECK:         cf.br ^[[COLUMNS]](%{{.*}}, %[[BOTH]] : index, index)
// CHECK:         cf.br ^[[ROWS]](%{{.*}}, %[[SO_FAR]] : index, index)
// CHECK:         return %[[TOTAL]]
func.func @reduce_over_a_square(%from: index, %to: index, %step: index) -> index {
  %r = scf.parallel (%i, %j) = (%from, %from) to (%to, %to) step (%step, %step) init (%from) -> index {
    %term = arith.muli %i, %j : index
    scf.reduce(%term : index) {
    ^bb0(%a: index, %b: index):
      %both = arith.xori %a, %b : index
      scf.reduce.return %both : index
    }
  }
  return %r : index
}

// CHECK-LABEL: func.func @while_relays_an_earlier_result(
// CHECK-SAME:    %[[C:.*]]: i1, %[[X:.*]]: i32)
// CHECK:         cf.cond_br %[[C]], ^{{bb[0-9]+}}(%[[X]] : i32), ^{{bb[0-9]+$}}
// CHECK:         cf.cond_br %[[C]], ^{{bb[0-9]+}}(%[[X]] : i32), ^[[END:bb[0-9]+]](%[[X]] : i32)
// CHECK:       ^[[END]](%[[RESULT:.*]]: i32):
// CHECK-NEXT:    return %[[RESULT]]
func.func @while_relays_an_earlier_result(%c: i1, %x: i32) -> i32 {
  %first = scf.while : () -> i32 {
    scf.condition(%c) %x : i32
  } do {
  ^bb0(%y: i32):
    scf.yield
  }
  %second = scf.while : () -> i32 {
    scf.condition(%c) %first : i32
  } do {
  ^bb0(%y: i32):
    scf.yield
  }
  return %second : i32
}

// CHECK-LABEL: func.func @while_hands_on_an_inner_result(
// CHECK-SAME:    %[[X:[a-z0-9]+]]: i32)
// CHECK:         return %[[X]]
func.func @while_hands_on_an_inner_result(%c: i1, %x: i32) -> i32 {
  %outer = scf.while : () -> i32 {
    %inner = scf.while : () -> i32 {
      scf.condition(%c) %x : i32
    } do {
    ^bb0(%y: i32):
      scf.yield
    }
    scf.condition(%c) %inner : i32
  } do {
  ^bb0(%y: i32):
    scf.yield
  }
  return %outer : i32
}
