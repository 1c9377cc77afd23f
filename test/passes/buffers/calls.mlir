// Signatures and calls change together, and the caller makes any copy.
// RUN: weft-opt --one-shot-bufferize=bufferize-function-boundaries %s | FileCheck %s --implicit-check-not=memref.copy --implicit-check-not=tensor
!T = tensor<4xi8>

// CHECK: @shapes(memref<f32>, memref<?x4xi1>, memref<*xi8>, i8, (memref<4xi8>) -> ()) -> memref<4xi8>
func.func private @shapes(tensor<f32>, tensor<?x4xi1>, tensor<*xi8>, i8, (!T) -> ()) -> !T
func.func private @unknown(!T)
func.func private @promises(!T {bufferization.access = "read"})

// CHECK-LABEL: @writes(%arg0: memref<4xi8>, %arg1: index, %arg2: i8) -> memref<4xi8>
func.func @writes(%t: !T, %i: index, %x: i8) -> !T {
  %u = tensor.insert %x into %t[%i] : !T
  return %u : !T
}

func.func @same(%t: !T) -> !T {
  return %t : !T
}

// CHECK-LABEL: @needed_after_call(
// CHECK:         memref.copy %arg0, %[[COPY:.*]] :
// CHECK-NEXT:    %[[NEW:.*]] = call @writes(%[[COPY]],
// CHECK-NEXT:    call @writes(%arg0,
func.func @needed_after_call(%t: !T, %i: index, %x: i8) -> (!T, !T) {
  %u = call @writes(%t, %i, %x) : (!T, index, i8) -> !T
  %v = call @writes(%t, %i, %x) : (!T, index, i8) -> !T
  return %u, %v : !T, !T
}

// CHECK-LABEL: @callees_only_read(
// CHECK-NEXT:    call @same(%arg0)
// CHECK-NEXT:    call @promises(%arg0)
func.func @callees_only_read(%t: !T) -> !T {
  %u = call @same(%t) : (!T) -> !T
  call @promises(%t) : (!T) -> ()
  return %t : !T
}

// CHECK-LABEL: @result_is_argument(
// CHECK:         memref.copy
func.func @result_is_argument(%t: !T, %i: index, %x: i8) -> (!T, i8) {
  %same = call @same(%t) : (!T) -> !T
  %u = tensor.insert %x into %t[%i] : !T
  %old = tensor.extract %same[%i] : !T
  return %u, %old : !T, i8
}

// CHECK-LABEL: @unknown_callees_may_write(
// CHECK:         memref.copy %arg0, %[[FIRST:.*]] :
// CHECK-NEXT:    call @unknown(%[[FIRST]])
// CHECK:         memref.copy %arg0, %[[SECOND:.*]] :
// CHECK-NEXT:    call_indirect %arg1(%[[SECOND]]) : (memref<4xi8>) -> ()
func.func @unknown_callees_may_write(%t: !T, %f: (!T) -> ()) -> !T {
  call @unknown(%t) : (!T) -> ()
  call_indirect %f(%t) : (!T) -> ()
  return %t : !T
}

// The caller may write to either result.
// CHECK-LABEL: @returned_twice(
// CHECK:         memref.copy
func.func @returned_twice(%x: i8) -> (tensor<1xi8>, tensor<1xi8>) {
  %t = tensor.from_elements %x : tensor<1xi8>
  return %t, %t : tensor<1xi8>, tensor<1xi8>
}
