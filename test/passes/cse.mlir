// RUN: weft-opt %s --allow-unregistered-dialect --cse --verify-roundtrip | FileCheck %s
// RUN: weft-opt %s --allow-unregistered-dialect --pass-pipeline='builtin.module(func.func(cse))' | FileCheck %s

// CHECK-LABEL: func.func @commutative(
// CHECK-NEXT:    %[[SUM:.*]] = arith.addi
// CHECK-NEXT:    %[[A:.*]] = arith.subi
// CHECK-NEXT:    %[[B:.*]] = arith.subi
// CHECK-NEXT:    %[[FLAGGED:.*]] = arith.addi {{.*}} overflow<nsw>
// CHECK-NEXT:    "t.use"(%[[SUM]], %[[SUM]], %[[A]], %[[B]], %[[FLAGGED]])
func.func @commutative(%x: i32, %y: i32) {
  %a = arith.addi %x, %y : i32
  %b = arith.addi %y, %x : i32
  %c = arith.subi %x, %y : i32
  %d = arith.subi %y, %x : i32
  %e = arith.addi %x, %y overflow<nsw> : i32
  "t.use"(%a, %b, %c, %d, %e) : (i32, i32, i32, i32, i32) -> ()
  return
}

// CHECK-LABEL: func.func @loads(
// CHECK-NEXT:    %[[BEFORE:.*]] = memref.load
// CHECK:         memref.store %[[BEFORE]]
// CHECK:         %[[AFTER:.*]] = memref.load
// CHECK-NEXT:    "t.use"(%[[BEFORE]], %[[AFTER]], %[[AFTER]])
// CHECK-NEXT:    %[[LAST:.*]] = memref.load
// CHECK:         %[[ELSEWHERE:.*]] = memref.load
// CHECK-NEXT:    return %[[LAST]], %[[ELSEWHERE]]
func.func @loads(%m: memref<i32>, %c: i1) -> (i32, i32) {
  %a = memref.load %m[] : memref<i32>
  %b = memref.load %m[] : memref<i32>
  scf.if %c {
    memref.store %b, %m[] : memref<i32>
  }
  %d = memref.load %m[] : memref<i32>
  %e = memref.load %m[] : memref<i32>
  "t.use"(%a, %d, %e) : (i32, i32, i32) -> ()
  %f = memref.load %m[] : memref<i32>
  cf.br ^next
^next:
  %g = memref.load %m[] : memref<i32>
  return %f, %g : i32, i32
}

// CHECK-LABEL: func.func @dead(
// CHECK-NEXT:    %[[A:.*]] = memref.alloc
// CHECK-NEXT:    %[[B:.*]] = memref.alloc
// CHECK-NEXT:    "t.unknown"
// CHECK-NEXT:    return %[[A]], %[[B]]
func.func @dead(%m: memref<i32>, %c: i1) -> (memref<i32>, memref<i32>) {
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  %unused = memref.alloc() : memref<i32>
  scf.if %c {
    %read = memref.load %m[] : memref<i32>
  }
  %kept = "t.unknown"() : () -> i32
  return %a, %b : memref<i32>, memref<i32>
}

// CHECK-LABEL: func.func @dominance(
// CHECK-NEXT:    %[[ONE:.*]] = arith.constant 1
// CHECK:       ^bb1:
// CHECK-NEXT:    %[[JOINED:.*]] = arith.constant 2
// CHECK-NEXT:    return %[[ONE]], %[[JOINED]]
// CHECK:       ^bb2:
// CHECK-NEXT:    %[[TWO:.*]] = arith.constant 2
// CHECK-NEXT:    "t.use"(%[[ONE]], %[[TWO]])
func.func @dominance(%c: i1) -> (i32, i32) {
  %one = arith.constant 1 : i32
  "t.use"(%one) : (i32) -> ()
  cf.cond_br %c, ^side, ^join
^join:
  %a = arith.constant 1 : i32
  %b = arith.constant 2 : i32
  return %a, %b : i32, i32
^side:
  %d = arith.constant 1 : i32
  %e = arith.constant 2 : i32
  "t.use"(%d, %e) : (i32, i32) -> ()
  cf.br ^join
}

// CHECK-LABEL: func.func @regions(
// CHECK:         %[[A:.*]] = scf.for
// CHECK:         %[[OTHER:.*]] = scf.for
// CHECK-NOT:     scf.for
// CHECK:         return %[[A]], %[[A]], %[[OTHER]]
func.func @regions(%n: index) -> (index, index, index) {
  %a = scf.for %i = %n to %n step %n iter_args(%s = %n) -> index {
    %t = arith.subi %s, %i : index
    scf.yield %t : index
  }
  %b = scf.for %i = %n to %n step %n iter_args(%s = %n) -> index {
    %t = arith.subi %s, %i : index
    scf.yield %t : index
  }
  %other = scf.for %i = %n to %n step %n iter_args(%s = %n) -> index {
    %t = arith.subi %i, %s : index
    scf.yield %t : index
  }
  return %a, %b, %other : index, index, index
}

// CHECK-LABEL: func.func @scopes(
// CHECK-NEXT:    %[[OUTER:.*]] = arith.constant 1
// CHECK-NEXT:    scf.if
// CHECK-NEXT:      %[[INNER:.*]] = arith.constant 2
// CHECK-NEXT:      "t.use"(%[[OUTER]], %[[INNER]])
// CHECK:         "t.maybe_isolated"
// CHECK-NEXT:      arith.constant 1
// CHECK:         arith.constant 2
func.func @scopes(%c: i1) -> (i32, i32) {
  %outer = arith.constant 1 : i32
  scf.if %c {
    %a = arith.constant 1 : i32
    %b = arith.constant 2 : i32
    "t.use"(%a, %b) : (i32, i32) -> ()
  }
  "t.maybe_isolated"() ({
    %a = arith.constant 1 : i32
    "t.use"(%a) : (i32) -> ()
  }) : () -> ()
  %after = arith.constant 2 : i32
  return %outer, %after : i32, i32
}

// CHECK-LABEL: func.func @graph(
// CHECK:         "t.use"(%[[ONE:.*]], %[[ONE]])
// CHECK-NEXT:    %[[ONE]] = arith.constant 1
// CHECK-NEXT:    })
func.func @graph() {
  "t.graph"() ({
    "t.use"(%a, %b) : (i32, i32) -> ()
    %a = arith.constant 1 : i32
    %b = arith.constant 1 : i32
  }) : () -> ()
  return
}
