// The example's lowerings take part in the conversions to emitc, and in writing C.
// RUN: %build/test/examples/polyc --convert-to-emitc %s | FileCheck %s --check-prefix=IR --implicit-check-not=poly.
// RUN: %build/test/examples/polyc --emit=c %s -o %t.c
// RUN: cc -std=c11 -Wall -Wextra -Werror -include %root/docs/examples/poly/poly_runtime.h %t.c %S/Inputs/poly_main.c -o %t
// RUN: %t | FileCheck %s

// (1 + 2x^2)(a + x) - (1 + 2x^2), which for a = 4 and x = 3 is 19 * 7 - 19.
// IR-LABEL: emitc.func @product(
// IR:         call_opaque "POLY"() {args = [1, 0, 2]} : () -> !emitc.opaque<"poly">
// CHECK: product 114
func.func @product(%a: i32, %x: i32) -> i32 {
  %p = poly.constant #poly.coeffs<[1, 0, 2] : !poly.poly<i32>>
  %one = poly.constant 1 : i32
  %q = poly.from_coeffs(%a, %one) : !poly.poly<i32>
  %product = poly.mul %p, %q : !poly.poly<i32>
  %minus = poly.neg %p : !poly.poly<i32>
  %sum = poly.add %product, %minus : !poly.poly<i32>
  %y = poly.eval %sum at %x by horner : !poly.poly<i32>
  return %y : i32
}

// Each c becomes c - c^2, which gives 0 - 2x - 6x^2.
// IR-LABEL: emitc.func private @mapped(%arg0: !emitc.opaque<"poly">) -> !emitc.opaque<"poly">
// IR:         for
func.func private @mapped(%p: !poly.poly<i64>) -> !poly.poly<i64> {
  %q = poly.map %c in %p : !poly.poly<i64> {
    %square = poly.mul %c, %c : i64
    %minus = poly.neg %square : i64
    %sum = poly.add %c, %minus : i64
    poly.yield %sum : i64
  }
  return %q : !poly.poly<i64>
}

// CHECK-NEXT: map -620
func.func @map(%x: i64) -> i64 {
  %p = poly.constant #poly.coeffs<[1, 2, 3] : !poly.poly<i64>>
  %q = call @mapped(%p) : (!poly.poly<i64>) -> !poly.poly<i64>
  %y = poly.eval %q at %x : !poly.poly<i64>
  return %y : i64
}

// 100 + 100 * 5 is 600, which wraps round to 88. The polynomial with no coefficients adds nothing.
// CHECK-NEXT: wrap 88
func.func @wrap(%x: i8) -> i8 {
  %p = poly.constant #poly.coeffs<[100, 100] : !poly.poly<i8>>
  %zero = poly.from_coeffs() : !poly.poly<i8>
  %sum = poly.add %zero, %p : !poly.poly<i8>
  %same = poly.map %c in %sum : !poly.poly<i8> {
    poly.yield %c : i8
  }
  %y = poly.eval %same at %x : !poly.poly<i8>
  return %y : i8
}
