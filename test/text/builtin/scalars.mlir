// RUN: weft-opt %s --allow-unregistered-dialect --mlir-print-local-scope > %t
// RUN: FileCheck %s < %t
// RUN: weft-opt %t --allow-unregistered-dialect --mlir-print-local-scope | diff - %t
// Integer and float attributes.

// i64 and f64 are the defaults, and only an array leaves them out.
// CHECK: {a = 7 : i64}
"t.op"() {a = 7} : () -> ()
// CHECK: {a = 2.500000e+00 : f64}
"t.op"() {a = 2.5} : () -> ()
// CHECK: {a = [7, 2.500000e+00, 7 : si64, 2.500000e+00 : f32, 7 : index]}
"t.op"() {a = [7, 2.5, 7 : si64, 2.5 : f32, 7 : index]} : () -> ()

// A signless integer may be written signed or unsigned, and is printed signed.
// CHECK: {a = [-1 : i8, -128 : i8, -1 : i8, 255 : ui8, -128 : si8]}
"t.op"() {a = [255 : i8, -128 : i8, 0xFF : i8, 255 : ui8, -0x80 : si8]} : () -> ()
// CHECK: {a = [-1, 0 : i0]}
"t.op"() {a = [18446744073709551615, 0 : i0]} : () -> ()
// CHECK: {a = -170141183460469231731687303715884105728 : i128}
"t.op"() {a = -170141183460469231731687303715884105728 : i128} : () -> ()

// Only the signless i1 is a boolean.
// CHECK: {a = [true, false, true, 1 : ui1, -1 : si1]}
"t.op"() {a = [true, 0 : i1, -1 : i1, 1 : ui1, -1 : si1]} : () -> ()

// A hexadecimal float is a bit pattern. When one is printed it keeps its type, even f64.
// CHECK: {a = [1.500000e+00 : f32, 0x7C00 : f16, 0x7FF0000000000000 : f64]}
"t.op"() {a = [0x3FC00000 : f32, 0x7C00 : f16, 0x7FF0000000000000 : f64]} : () -> ()
// CHECK: {a = [-0.000000e+00, 1.000000e+03 : bf16, 1.000000e-01 : f32]}
"t.op"() {a = [-0.0, 1.e3 : bf16, 0.1 : f32]} : () -> ()
