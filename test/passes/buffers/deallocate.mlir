// Where buffers are freed. random.test runs such programs.
// RUN: weft-opt --buffer-deallocation-pipeline %s | FileCheck %s --implicit-check-not=memref.dealloc --implicit-check-not=memref.copy
!M = memref<4xi8>
func.func private @use(!M)
func.func private @make() -> !M

// CHECK-LABEL: @after_the_last_use(
// CHECK:         memref.load %cast
// CHECK-NEXT:    memref.dealloc %alloc
func.func @after_the_last_use(%i: index) -> i8 {
  %m = memref.alloc() : !M
  %view = memref.cast %m : !M to memref<?xi8>
  call @use(%m) : (!M) -> ()
  %x = memref.load %view[%i] : memref<?xi8>
  return %x : i8
}

// CHECK-LABEL: @not_ours(
func.func @not_ours(%argument: !M) {
  %stack = memref.alloca() : !M
  call @use(%argument) : (!M) -> ()
  call @use(%stack) : (!M) -> ()
  return
}

// CHECK-LABEL: @freed_by_hand(
// CHECK:         memref.dealloc
func.func @freed_by_hand() {
  %m = memref.alloc() : !M
  memref.dealloc %m : !M
  return
}

// CHECK-LABEL: @the_caller_owns_results(
// CHECK-NEXT:    %[[MADE:.*]] = call @make()
// CHECK:         memref.copy %arg0, %[[COPY:.*]] :
// CHECK-NEXT:    return %[[MADE]], %[[COPY]]
func.func @the_caller_owns_results(%argument: !M) -> (!M, !M) {
  %m = call @make() : () -> !M
  return %m, %argument : !M, !M
}

// CHECK-LABEL: @returned_on_one_path(
// CHECK:       ^bb1:
// CHECK-NEXT:    return %alloc
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    memref.dealloc %alloc
func.func @returned_on_one_path(%c: i1) -> !M {
  %m = memref.alloc() : !M
  cf.cond_br %c, ^keep, ^drop
^keep:
  return %m : !M
^drop:
  %other = call @make() : () -> !M
  return %other : !M
}

// CHECK-LABEL: @ours_on_one_path(
// CHECK:         %[[R:.*]]:2 = scf.if %arg0 -> (memref<4xi8>, i1)
// CHECK:           scf.yield %alloc, %true
// CHECK:           scf.yield %arg1, %false
// CHECK:         scf.if %[[R]]#1 {
// CHECK-NEXT:      memref.dealloc %[[R]]#0
func.func @ours_on_one_path(%c: i1, %argument: !M) {
  %r = scf.if %c -> !M {
    %m = memref.alloc() : !M
    scf.yield %m : !M
  } else {
    scf.yield %argument : !M
  }
  call @use(%r) : (!M) -> ()
  return
}

// CHECK-LABEL: @new_on_each_trip(
// CHECK:         %[[R:.*]] = scf.for {{.*}} iter_args(%[[OLD:.*]] = %alloc) -> (memref<4xi8>) {
// CHECK-NEXT:      memref.dealloc %[[OLD]]
// CHECK:         memref.dealloc %[[R]]
func.func @new_on_each_trip(%n: index) {
  %m = memref.alloc() : !M
  %r = scf.for %i = %n to %n step %n iter_args(%old = %m) -> !M {
    %new = memref.alloc() : !M
    scf.yield %new : !M
  }
  return
}

!rows = memref<2x?xf32, strided<[?, 1], offset: ?>>

// A parameter that is returned is copied, into a plain buffer that its layout can describe.
// CHECK-LABEL: func.func @returns_strided(
// CHECK:         %[[COPY:.*]] = memref.alloc({{.*}}) : memref<2x?xf32>
// CHECK-NEXT:    memref.copy %arg0, %[[COPY]]
// CHECK-NEXT:    %[[R:.*]] = memref.cast %[[COPY]]
// CHECK-NEXT:    return %[[R]]
func.func @returns_strided(%m: !rows) -> !rows {
  return %m : !rows
}
