// RUN: weft-opt %s | FileCheck %s --match-full-lines
// RUN: weft-opt --mlir-print-op-generic %s | FileCheck %s --match-full-lines --check-prefix=GENERIC
// RUN: weft-opt --mlir-print-op-generic %s | weft-opt | FileCheck %s --match-full-lines

// CHECK: module @outer attributes {t.level = 2 : i32} {
// GENERIC: "builtin.module"() <{sym_name = "outer"}> ({
module @outer attributes {t.level = 2 : i32} {
  // CHECK-NEXT: module @"a b" attributes {sym_visibility = "private"} {
  // GENERIC-NEXT: "builtin.module"() <{sym_name = "a b", sym_visibility = "private"}> ({
  // GENERIC-NEXT: ^bb0:
  module @"a b" attributes {sym_visibility = "private"} {}
  // CHECK: %0 = unrealized_conversion_cast to i32
  // GENERIC: %0 = "builtin.unrealized_conversion_cast"() : () -> i32
  %a = builtin.unrealized_conversion_cast to i32
  // CHECK-NEXT: %1:2 = unrealized_conversion_cast %0, %0 : i32, i32 to f32, index {note}
  // GENERIC-NEXT: %1:2 = "builtin.unrealized_conversion_cast"(%0, %0) {note} : (i32, i32) -> (f32, index)
  %b, %c = unrealized_conversion_cast %a, %a : i32, i32 to f32, index {note}
}
