// `truncf` in each direction, at ties and at both ends of the range of a float.
// RUN: weft-opt --emit=c %s -o %t.c
// RUN: %second-opinion %t.c
// RUN: %compile %t.c %S/Inputs/rounding.c -lm -o %t
// RUN: %t | FileCheck %s --match-full-lines

// CHECK:      0x1.8p+0: 0x1.8p+0 0x1.8p+0 0x1.8p+0 0x1.8p+0 0x1.8p+0
// CHECK-NEXT: -0x0p+0: -0x0p+0 -0x0p+0 -0x0p+0 -0x0p+0 -0x0p+0
// CHECK-NEXT: 0x1.0000008p+0: 0x1p+0 0x1p+0 0x1.000002p+0 0x1p+0 0x1p+0
// CHECK-NEXT: 0x1.000001p+0: 0x1p+0 0x1p+0 0x1.000002p+0 0x1p+0 0x1.000002p+0
// CHECK-NEXT: -0x1.000001p+0: -0x1p+0 -0x1.000002p+0 -0x1p+0 -0x1p+0 -0x1.000002p+0
// CHECK-NEXT: -0x1p-150: -0x0p+0 -0x1p-149 -0x0p+0 -0x0p+0 -0x1p-149
// CHECK-NEXT: 0x1p+200: inf 0x1.fffffep+127 inf 0x1.fffffep+127 inf
// CHECK-NEXT: -inf: -inf -inf -inf -inf -inf
func.func @narrow(%x: f64) -> (f32, f32, f32, f32, f32) {
  %even = arith.truncf %x to_nearest_even : f64 to f32
  %down = arith.truncf %x downward : f64 to f32
  %up = arith.truncf %x upward : f64 to f32
  %in = arith.truncf %x toward_zero : f64 to f32
  %away = arith.truncf %x to_nearest_away : f64 to f32
  return %even, %down, %up, %in, %away : f32, f32, f32, f32, f32
}
