// RUN: weft-opt --inline='default-pipeline=' --allow-unregistered-dialect %s | FileCheck %s

func.func private @declared()
func.func @empty() {
  return
}
func.func @cold() attributes {no_inline} {
  return
}
func.func @opaque() {
  "unknown.op"() : () -> ()
  return
}
func.func @never_returns() {
  ub.unreachable
}
func.func @itself() {
  call @itself() : () -> ()
  return
}

// What is off the cycle is still inlined into it.
// CHECK-LABEL: func.func @ping(
// CHECK-NEXT:    call @pong()
// CHECK-NEXT:    return
func.func @ping() {
  call @empty() : () -> ()
  call @pong() : () -> ()
  return
}
func.func @pong() {
  call @pang() : () -> ()
  return
}
func.func @pang() {
  call @ping() : () -> ()
  return
}

// CHECK-LABEL: func.func @caller(
// CHECK-NEXT:    call @declared()
// CHECK-NEXT:    call @empty() {no_inline}
// CHECK-NEXT:    call @cold()
// CHECK-NEXT:    call @opaque()
// CHECK-NEXT:    call @never_returns()
// CHECK-NEXT:    call @itself()
// CHECK-NEXT:    call @pong()
// CHECK-NEXT:    "unknown.regions"
// CHECK-NEXT:      call @empty()
func.func @caller() {
  call @empty() : () -> ()
  call @declared() : () -> ()
  call @empty() {no_inline} : () -> ()
  call @cold() : () -> ()
  call @opaque() : () -> ()
  call @never_returns() : () -> ()
  call @itself() : () -> ()
  call @pong() : () -> ()
  "unknown.regions"() ({
    func.call @empty() : () -> ()
    "unknown.end"() : () -> ()
  }, {}) : () -> ()
  return
}
