// RUN: weft-opt --convert-scf-to-emitc %s | FileCheck %s

// Both values are read before either is assigned.
// CHECK-LABEL: @swap(
// CHECK:         emitc.assign %arg1 : i32 to %0
// CHECK-NEXT:    emitc.assign %arg2 : i32 to %1
// CHECK-NEXT:    emitc.for %arg3 = %arg1 to %arg0 step %arg2 : i32 {
// CHECK-NEXT:      %4 = load %0
// CHECK-NEXT:      %5 = load %1
// CHECK-NEXT:      assign %5 : i32 to %0
// CHECK-NEXT:      assign %4 : i32 to %1
// CHECK-NEXT:    }
// CHECK-NEXT:    %2 = emitc.load %0
func.func @swap(%n: i32, %a: i32, %b: i32) -> i32 {
  %r:2 = scf.for %i = %a to %n step %b iter_args(%x = %a, %y = %b) -> (i32, i32) : i32 {
    scf.yield %y, %x : i32, i32
  }
  return %r#0 : i32
}

// CHECK-LABEL: @choose(
// CHECK:         emitc.switch %0 : !emitc.size_t
// CHECK-NEXT:    case 2 {
// CHECK-NEXT:      assign %0 : !emitc.size_t to %1
// CHECK:         default {
// CHECK-NEXT:      if %arg1 {
// CHECK-NEXT:        scf.execute_region
func.func @choose(%i: index, %c: i1) -> index {
  %r = scf.index_switch %i -> index
  case 2 {
    scf.yield %i : index
  }
  default {
    scf.if %c {
      scf.execute_region {
        scf.yield
      }
    }
    scf.yield %i : index
  }
  return %r : index
}

// A second region that only yields still has something to assign.
// CHECK-LABEL: @repeat(
// CHECK:         emitc.do {
// CHECK-NEXT:      %4 = load %1
// CHECK-NEXT:      %5 = arith.addi %4, %4
// CHECK-NEXT:      assign %5 : i32 to %0
// CHECK-NEXT:      assign %arg1 : i1 to %2
// CHECK-NEXT:      if %arg1 {
// CHECK-NEXT:        assign %5 : i32 to %1
// CHECK-NEXT:      }
// CHECK-NEXT:    } while {
// CHECK-NEXT:      expression %2
func.func @repeat(%a: i32, %c: i1) -> i32 {
  %r = scf.while (%x = %a) : (i32) -> i32 {
    %twice = arith.addi %x, %x : i32
    scf.condition(%c) %twice : i32
  } do {
  ^bb0(%y: i32):
    scf.yield %y : i32
  }
  return %r : i32
}
