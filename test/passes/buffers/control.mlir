// Tensors go through block arguments and regions, and a copy is made only on the path that needs it.
// RUN: weft-opt --one-shot-bufferize=bufferize-function-boundaries %s | FileCheck %s --implicit-check-not=memref.copy --implicit-check-not=tensor
!T = tensor<4xi8>

// CHECK-LABEL: @read_on_the_other_path(
// CHECK:         cf.cond_br %arg0, ^bb1(%arg1 : memref<4xi8>), ^bb2
// CHECK-NEXT:  ^bb1(%[[ARGUMENT:.*]]: memref<4xi8>):
// CHECK-NEXT:    memref.store %arg3, %[[ARGUMENT]]
func.func @read_on_the_other_path(%c: i1, %t: !T, %i: index, %x: i8) -> !T {
  cf.cond_br %c, ^write(%t : !T), ^keep
^write(%a: !T):
  %u = tensor.insert %x into %a[%i] : !T
  return %u : !T
^keep:
  return %t : !T
}

// CHECK-LABEL: @read_on_the_same_path(
// CHECK:       ^bb1(%[[ARGUMENT:.*]]: memref<4xi8>):
// CHECK:         memref.copy %[[ARGUMENT]]
func.func @read_on_the_same_path(%t: !T, %i: index, %x: i8) -> (!T, !T) {
  cf.br ^write(%t : !T)
^write(%a: !T):
  %u = tensor.insert %x into %a[%i] : !T
  return %u, %t : !T, !T
}

// CHECK-LABEL: @choice(
// CHECK-NEXT:    scf.if %arg0 -> (memref<4xi8>) {
// CHECK-NEXT:      memref.store %arg3, %arg1
func.func @choice(%c: i1, %t: !T, %i: index, %x: i8) -> !T {
  %r = scf.if %c -> !T {
    %u = tensor.insert %x into %t[%i] : !T
    scf.yield %u : !T
  } else {
    scf.yield %t : !T
  }
  return %r : !T
}

// CHECK-LABEL: @carried(
// CHECK-NEXT:    iter_args(%[[CARRIED:.*]] = %arg0) -> (memref<4xi8>) {
// CHECK-NEXT:      memref.store %arg2, %[[CARRIED]]
func.func @carried(%t: !T, %n: index, %x: i8) -> !T {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %t) -> !T {
    %u = tensor.insert %x into %a[%i] : !T
    scf.yield %u : !T
  }
  return %r : !T
}

// CHECK-LABEL: @copied_before_the_loop(
// CHECK:         memref.copy %arg0, %[[COPY:.*]] :
// CHECK-NEXT:    scf.while (%{{.*}} = %[[COPY]])
func.func @copied_before_the_loop(%t: !T, %c: i1, %i: index, %x: i8) -> (!T, !T) {
  %r = scf.while (%a = %t) : (!T) -> !T {
    scf.condition(%c) %a : !T
  } do {
  ^bb0(%b: !T):
    %u = tensor.insert %x into %b[%i] : !T
    scf.yield %u : !T
  }
  return %r, %t : !T, !T
}

// CHECK-LABEL: @needed_by_the_next_trip(
// CHECK-NEXT:    scf.for
// CHECK:           memref.copy %arg0
func.func @needed_by_the_next_trip(%t: !T, %n: index, %x: i8) -> i8 {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i8 {
    %u = tensor.insert %a into %t[%i] : !T
    %y = tensor.extract %u[%n] : !T
    scf.yield %y : i8
  }
  return %r : i8
}
