// RUN: weft-opt --emit=c %s -o %t.c
// RUN: FileCheck %s --match-full-lines < %t.c
// RUN: %second-opinion %t.c
// RUN: %compile -c %t.c -o %t.o

// CHECK:      #include <math.h>
// CHECK-NEXT: #include <stddef.h>
// CHECK-NEXT: #include <stdint.h>
// CHECK-EMPTY:

// CHECK-NEXT: int32_t nested(int32_t a, int32_t b) {
// CHECK-NEXT:   int32_t sum = (int32_t)((uint32_t)a * (uint32_t)b + 7u);
// CHECK-NEXT:   return (sum & a) | b;
func.func @nested(%a: i32, %b: i32) -> i32 {
  %seven = arith.constant 7 : i32
  %0 = arith.muli %a, %b : i32
  %sum = arith.addi %0, %seven : i32
  %1 = arith.andi %sum, %a : i32
  %2 = arith.ori %1, %b : i32
  return %2 : i32
}

// A product that stood in the sum could be fused with it.
// CHECK:      float unfused(float a, float b) {
// CHECK-NEXT:   float v = a * b;
// CHECK-NEXT:   return v + -(-a);
func.func @unfused(%a: f32, %b: f32) -> f32 {
  %0 = arith.mulf %a, %b : f32
  %1 = arith.negf %a : f32
  %2 = arith.negf %1 : f32
  %3 = arith.addf %0, %2 : f32
  return %3 : f32
}

// CHECK:      int8_t before_the_store(struct memref_0d_i8 m, int8_t x) {
// CHECK-NEXT:   int8_t v = m.aligned[0];
// CHECK-NEXT:   m.aligned[0] = x;
// CHECK-NEXT:   return v ^ m.aligned[0];
func.func @before_the_store(%m: memref<i8>, %x: i8) -> i8 {
  %0 = memref.load %m[] : memref<i8>
  memref.store %x, %m[] : memref<i8>
  %1 = memref.load %m[] : memref<i8>
  %2 = arith.xori %0, %1 : i8
  return %2 : i8
}

// CHECK: {{.*}}{1.0e-01f, 0x1p24f, -0.0, (double)-INFINITY, NAN, weft_float_of_bits(0x7f800001u), INT64_MIN, (size_t)-2};
func.func @constants() -> (f32, f32, f64, f64, f32, f32, i64, index) {
  %0 = arith.constant 0.1 : f32
  %1 = arith.constant 16777216.0 : f32
  %2 = arith.constant -0.0 : f64
  %3 = arith.constant 0xFFF0000000000000 : f64
  %4 = arith.constant 0x7FC00000 : f32
  %5 = arith.constant 0x7F800001 : f32
  %6 = arith.constant 0x8000000000000000 : i64
  %7 = arith.constant -2 : index
  return %0, %1, %2, %3, %4, %5, %6, %7 : f32, f32, f64, f64, f32, f32, i64, index
}
