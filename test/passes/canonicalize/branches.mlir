// RUN: weft-opt %s --allow-unregistered-dialect --canonicalize=test-convergence | FileCheck %s
// RUN: weft-opt %s --allow-unregistered-dialect --canonicalize=top-down=false | FileCheck %s

// CHECK-LABEL: func.func @joined(
// CHECK-NEXT:    "tst.a"(%arg0)
// CHECK-NEXT:    "tst.b"(%arg0)
// CHECK-NEXT:    return %arg0
func.func @joined(%x: i32) -> i32 {
  %true = arith.constant true
  cf.assert %true, "holds"
  cf.cond_br %true, ^first(%x : i32), ^never
^first(%y: i32):
  "tst.a"(%y) : (i32) -> ()
  cf.br ^second(%y : i32)
^second(%z: i32):
  "tst.b"(%z) : (i32) -> ()
  return %z : i32
^never:
  cf.assert %true, "holds"
  return %x : i32
}

// CHECK-LABEL: func.func @failing_assert(
// CHECK:         cf.assert %false
func.func @failing_assert() {
  %false = arith.constant false
  cf.assert %false, "fails"
  return
}

// CHECK-LABEL: func.func @selected(
// CHECK-NEXT:    %[[R:.*]] = arith.select %arg0, %arg2, %arg1
// CHECK-NEXT:    return %[[R]]
func.func @selected(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^swap(%a, %b : i32, i32), ^exit(%a : i32)
^swap(%p: i32, %q: i32):
  cf.br ^exit(%q : i32)
^exit(%r: i32):
  return %r : i32
}

// CHECK-LABEL: func.func @known_condition(
// CHECK:         "tst.then"(%true)
// CHECK:         "tst.both"(%arg0)
func.func @known_condition(%c: i1) {
  cf.cond_br %c, ^then, ^both
^then:
  "tst.then"(%c) : (i1) -> ()
  cf.br ^both
^both:
  "tst.both"(%c) : (i1) -> ()
  return
}

// CHECK-LABEL: func.func @unreachable_side(
// CHECK-NEXT:    cf.cond_br %arg1
// CHECK:         "tst.abort"
func.func @unreachable_side(%c: i1, %d: i1) {
  cf.cond_br %c, ^fine, ^never
^fine:
  cf.cond_br %d, ^exit, ^abort
^never:
  ub.unreachable
^abort:
  "tst.abort"() : () -> ()
  ub.unreachable
^exit:
  return
}

// CHECK-LABEL: func.func @endless_ring(
// CHECK:       ^[[RING:bb[0-9]+]]:
// CHECK-NEXT:    cf.br ^[[RING]]
func.func @endless_ring(%c: i1) {
  cf.cond_br %c, ^one, ^exit
^one:
  cf.br ^two
^two:
  cf.br ^one
^exit:
  return
}

// Once the loop is cut off, joining its blocks could make the sum its own operand.
// CHECK-LABEL: func.func @loop_cut_off(
// CHECK-NEXT:    return
func.func @loop_cut_off(%n: i32) {
  %false = arith.constant false
  %one = arith.constant 1 : i32
  cf.cond_br %false, ^head(%n : i32), ^exit
^latch:
  cf.br ^head(%next : i32)
^head(%i: i32):
  %next = arith.addi %i, %one : i32
  "tst.use"(%next) : (i32) -> ()
  cf.br ^latch
^exit:
  return
}

// A branch goes to the end of a chain of empty blocks, with the values that would arrive there.
// CHECK-LABEL: func.func @chain(
// CHECK-NEXT:    cf.cond_br %arg0, ^[[END:bb[0-9]+]](%arg2 : i32),
// CHECK:       ^[[END]](%[[R:.*]]: i32):
// CHECK-NEXT:    "tst.use"(%[[R]])
func.func @chain(%c: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^first(%x, %y : i32, i32), ^other
^other:
  "tst.branch"()[^first, ^second, ^end] : () -> ()
^first(%a: i32, %b: i32):
  cf.br ^second(%b, %a : i32, i32)
^second(%p: i32, %q: i32):
  cf.br ^end(%p : i32)
^end(%r: i32):
  "tst.use"(%r) : (i32) -> ()
  return
}
