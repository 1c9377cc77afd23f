// RUN: weft-opt %s --allow-unregistered-dialect --duplicate-function-elimination --verify-roundtrip \
// RUN:   | FileCheck %s --implicit-check-not=@copy

// CHECK: func.func @first(
func.func @first(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^a, ^b
^a:
  return %x : i32
^b:
  %r = arith.muli %x, %x : i32
  return %r : i32
}
func.func @copy(%condition: i1, %y: i32) -> i32 {
  cf.cond_br %condition, ^then, ^else
^then:
  return %y : i32
^else:
  %square = arith.muli %y, %y : i32
  return %square : i32
}
// CHECK: func.func @other_edges(
func.func @other_edges(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^b, ^a
^a:
  return %x : i32
^b:
  %r = arith.muli %x, %x : i32
  return %r : i32
}

// CHECK: func.func private @sin(
// CHECK: func.func private @cos(
func.func private @sin(f32) -> f32
func.func private @cos(f32) -> f32

// CHECK: func.func @empty(
// CHECK: func.func private @other_visibility(
// CHECK: func.func @other_attributes(
// CHECK: func.func @named_in_a_type(
func.func @empty() { return }
func.func private @other_visibility() { return }
func.func @other_attributes() attributes {t.hot} { return }
func.func @named_in_a_type() { return }
"t.user"() {type = tensor<1xi1, @named_in_a_type>} : () -> ()

// CHECK:      module @inner
// CHECK-NEXT:   func.func @own(
module @inner {
  func.func @own() { return }
  func.func @copy() { return }
}

// CHECK:      func.func @user(
// CHECK-NEXT:   call @first(
// CHECK-NEXT:   constant @first
// CHECK-NEXT:   uses = [@first, @inner::@own]
func.func @user(%c: i1, %x: i32) {
  %r = call @copy(%c, %x) : (i1, i32) -> i32
  %f = constant @copy : (i1, i32) -> i32
  "t.user"() {uses = [@copy, @inner::@copy]} : () -> ()
  return
}
