// A write is made in place unless something could see it.
// RUN: weft-opt --one-shot-bufferize=bufferize-function-boundaries %s | FileCheck %s --implicit-check-not=memref.copy --implicit-check-not=tensor
// RUN: weft-opt --one-shot-bufferize='bufferize-function-boundaries copy-before-write' %s | FileCheck %s --check-prefix=ALWAYS
!T = tensor<4xi8>

// CHECK-LABEL: @read_after_write(
// CHECK-NEXT:    %[[COPY:.*]] = memref.alloc()
// CHECK-NEXT:    memref.copy %arg0, %[[COPY]]
// CHECK-NEXT:    memref.store %arg2, %[[COPY]][%arg1]
// CHECK-NEXT:    memref.load %arg0[%arg1]
// CHECK-NEXT:    return %[[COPY]],
func.func @read_after_write(%t: !T, %i: index, %x: i8) -> (!T, i8) {
  %u = tensor.insert %x into %t[%i] : !T
  %old = tensor.extract %t[%i] : !T
  return %u, %old : !T, i8
}

// CHECK-LABEL: @read_before_write(
// CHECK-NEXT:    memref.load %arg0[%arg1]
// CHECK-NEXT:    memref.store %arg2, %arg0[%arg1]
// CHECK-NEXT:    return %arg0,
// ALWAYS-LABEL: @read_before_write(
// ALWAYS:         memref.copy %arg0
// ALWAYS-LABEL: @size_after_write(
func.func @read_before_write(%t: !T, %i: index, %x: i8) -> (!T, i8) {
  %old = tensor.extract %t[%i] : !T
  %u = tensor.insert %x into %t[%i] : !T
  return %u, %old : !T, i8
}

// CHECK-LABEL: @size_after_write(
// CHECK-NEXT:    memref.store %arg2, %arg0[%arg1]
// CHECK-NEXT:    memref.dim %arg0, %arg1
func.func @size_after_write(%t: tensor<?xi8>, %i: index, %x: i8) -> (tensor<?xi8>, index) {
  %u = tensor.insert %x into %t[%i] : tensor<?xi8>
  %size = tensor.dim %t, %i : tensor<?xi8>
  return %u, %size : tensor<?xi8>, index
}

// CHECK-LABEL: @read_through_cast(
// CHECK:         memref.copy %arg0
func.func @read_through_cast(%t: !T, %i: index, %x: i8) -> (!T, i8) {
  %view = tensor.cast %t : !T to tensor<?xi8>
  %u = tensor.insert %x into %t[%i] : !T
  %old = tensor.extract %view[%i] : tensor<?xi8>
  return %u, %old : !T, i8
}

// CHECK-LABEL: @read_through_select(
// CHECK-NEXT:    arith.select %arg0, %arg1, %arg2 : memref<4xi8>
// CHECK:         memref.copy %arg1
func.func @read_through_select(%c: i1, %a: !T, %b: !T, %i: index, %x: i8) -> (!T, i8) {
  %either = arith.select %c, %a, %b : !T
  %u = tensor.insert %x into %a[%i] : !T
  %old = tensor.extract %either[%i] : !T
  return %u, %old : !T, i8
}

// CHECK-LABEL: @constant(
// CHECK-NEXT:    %[[GLOBAL:.*]] = memref.get_global @__constant_0
// CHECK:         memref.copy %[[GLOBAL]]
func.func @constant(%i: index, %x: i8) -> !T {
  %t = arith.constant dense<[1, 2, 3, 4]> : !T
  %u = tensor.insert %x into %t[%i] : !T
  return %u : !T
}

// CHECK-LABEL: @not_writable(
// CHECK:         memref.copy %arg0
func.func @not_writable(%t: !T {bufferization.writable = false}, %i: index, %x: i8) -> !T {
  %u = tensor.insert %x into %t[%i] : !T
  return %u : !T
}

// Each write has its own buffer, but there are no elements to copy.
// CHECK-LABEL: @undefined(
// CHECK-COUNT-2: memref.alloc()
func.func @undefined(%i: index, %x: i8, %y: i8) -> (!T, !T) {
  %t = tensor.empty() : !T
  %u = tensor.insert %x into %t[%i] : !T
  %v = tensor.insert %y into %t[%i] : !T
  return %u, %v : !T, !T
}
