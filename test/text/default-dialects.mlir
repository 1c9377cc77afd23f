// The ops of a default dialect lose their prefix directly inside the op that sets it, and nowhere deeper.
// RUN: weft-opt --allow-unregistered-dialect %s | FileCheck %s --match-full-lines

// CHECK:      module {
// CHECK-NEXT:   module @inner {
builtin.module @inner {}
func.func @f() {
  // CHECK: call @f() : () -> ()
  func.call @f() : () -> ()
  // CHECK-NEXT: builtin.module {
  builtin.module {}
  // CHECK: func.call @f() : () -> ()
  "t.regions"() ({ call @f() : () -> () }, {}) : () -> ()
  // CHECK: return
  func.return
}
