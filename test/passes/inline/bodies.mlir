// RUN: weft-opt --inline='default-pipeline=' --split-input-file %s | FileCheck %s

// Parameters become the arguments, and results the returned values. A public callee stays.
// CHECK-LABEL: func.func @difference(
// CHECK-LABEL: func.func @one_block(
// CHECK-NEXT:    %[[D:.*]] = arith.subi %arg1, %arg0
// CHECK-NEXT:    return %arg1, %[[D]]
func.func @difference(%a: i32, %b: i32) -> (i32, i32) {
  %d = arith.subi %a, %b : i32
  return %d, %a : i32, i32
}
func.func @one_block(%x: i32, %y: i32) -> (i32, i32) {
  %r:2 = call @difference(%y, %x) : (i32, i32) -> (i32, i32)
  return %r#1, %r#0 : i32, i32
}

// -----

func.func private @pick(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^first, ^second
^first:
  return %a : i32
^second:
  return %b : i32
}
// CHECK-LABEL: func.func @returns_become_jumps(
// CHECK-NEXT:    cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    cf.br ^bb3(%arg1 : i32)
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    cf.br ^bb3(%arg2 : i32)
// CHECK-NEXT:  ^bb3(%[[R:.*]]: i32):
// CHECK-NEXT:    arith.muli %[[R]], %[[R]]
func.func @returns_become_jumps(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = call @pick(%c, %x, %y) : (i1, i32, i32) -> i32
  %s = arith.muli %r, %r : i32
  return %s : i32
}
// CHECK-LABEL: func.func @room_for_blocks(
// CHECK-NEXT:    scf.if
// CHECK-NEXT:      func.call @pick
// CHECK:         scf.execute_region
// CHECK-NEXT:      cf.cond_br
func.func @room_for_blocks(%c: i1, %x: i32) {
  scf.if %c {
    %r = func.call @pick(%c, %x, %x) : (i1, i32, i32) -> i32
  }
  scf.execute_region {
    %r = func.call @pick(%c, %x, %x) : (i1, i32, i32) -> i32
    scf.yield
  }
  return
}

// -----

// A callee whose only call stays still has its own calls inlined.
// CHECK-NOT:   @inner
// CHECK-LABEL: func.func private @outer(
// CHECK-NEXT:    arith.muli
// CHECK-LABEL: func.func @keeps_its_call(
// CHECK-NEXT:    call @outer
func.func private @inner(%a: i32) -> i32 {
  %r = arith.muli %a, %a : i32
  return %r : i32
}
func.func private @outer(%a: i32) -> i32 {
  %r = call @inner(%a) : (i32) -> i32
  return %r : i32
}
func.func @keeps_its_call(%a: i32) -> i32 {
  %r = call @outer(%a) {no_inline} : (i32) -> i32
  return %r : i32
}
