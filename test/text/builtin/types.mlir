// RUN: weft-opt %s --allow-unregistered-dialect --mlir-print-local-scope > %t
// RUN: FileCheck %s < %t
// RUN: weft-opt %t --allow-unregistered-dialect --mlir-print-local-scope | diff - %t
// Types that are not shaped.

// Integers have any width up to 2^24 - 1, and may be signed or unsigned.
// CHECK: {a = [i0, i1, i32, si8, ui128, i16777215, i7]}
"t.op"() {a = [i0, i1, i32, si8, ui128, i16777215, i007]} : () -> ()

// Floats.
// CHECK: {a = [f16, bf16, tf32, f32, f64, f80, f128]}
"t.op"() {a = [f16, bf16, tf32, f32, f64, f80, f128]} : () -> ()
// CHECK: {a = [f8E5M2, f8E4M3, f8E4M3FN, f8E5M2FNUZ, f8E4M3FNUZ, f8E4M3B11FNUZ]}
"t.op"() {a = [f8E5M2, f8E4M3, f8E4M3FN, f8E5M2FNUZ, f8E4M3FNUZ, f8E4M3B11FNUZ]} : () -> ()
// CHECK: {a = [f8E3M4, f8E8M0FNU, f6E2M3FN, f6E3M2FN, f4E2M1FN]}
"t.op"() {a = [f8E3M4, f8E8M0FNU, f6E2M3FN, f6E3M2FN, f4E2M1FN]} : () -> ()

// Other words, and containers.
// CHECK: {a = [index, none, complex<f32>, complex<ui4>]}
"t.op"() {a = [index, none, complex<f32>, complex<ui4>]} : () -> ()
// CHECK: {a = [tuple<>, tuple<i1, tuple<none>>]}
"t.op"() {a = [tuple<>, tuple< i1,tuple<none> >]} : () -> ()

// One result needs no parentheses, unless it is a function.
// CHECK: {a = [() -> (), (i1, i8) -> i32, () -> (i1, i1)]}
"t.op"() {a = [() -> (), (i1, i8) -> (i32), () -> (i1, i1)]} : () -> ()
// CHECK: {a = (() -> i1) -> (() -> i1)}
"t.op"() {a = (() -> i1) -> (() -> i1)} : () -> ()
