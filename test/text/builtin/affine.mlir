// RUN: weft-opt %s --allow-unregistered-dialect --mlir-print-local-scope > %t
// RUN: FileCheck %s < %t
// RUN: weft-opt %t --allow-unregistered-dialect --mlir-print-local-scope | diff - %t
// Affine maps and sets, and how their expressions are simplified.

// Names are not kept, and any word will do.
// CHECK: {a = affine_map<(d0, d1)[s0] -> (d0 mod s0, d1)>}
"t.op"() {a = affine_map<(mod, i32)[floordiv] -> (mod mod floordiv, i32)>} : () -> ()
// CHECK: {a = affine_map<() -> ()>}
"t.op"() {a = affine_map<()[] -> ()>} : () -> ()

// Constants fold. Division rounds as it says, and a remainder is not negative.
// CHECK: {a = affine_map<() -> (14, -4, -3, -3, 1)>}
"t.op"() {a = affine_map<() -> (2 + 3 * 4, -7 floordiv 2, -7 ceildiv 2, 7 ceildiv -2, -7 mod 2)>} : () -> ()

// What is undefined or would overflow does not fold.
// CHECK: {a = affine_map<() -> (1 floordiv 0, 1 mod 0, 7 mod -2, 9223372036854775807 + 1)>}
"t.op"() {a = affine_map<() -> (1 floordiv 0, 1 mod 0, 7 mod -2, 9223372036854775807 + 1)>} : () -> ()
// CHECK: {a = affine_map<() -> (-9223372036854775807 - 1)>}
"t.op"() {a = affine_map<() -> (-9223372036854775807 - 1)>} : () -> ()

// Dimensions come first and constants last.
// CHECK: {a = affine_map<(d0, d1)[s0] -> (d0 + 1, d0 + s0, d0 + d1, d0 + d1 + 3, d0 * (s0 * 2))>}
"t.op"() {a = affine_map<(i, j)[n] -> (1 + i, n + i, j + i, i + 1 + j + 2, 2 * n * i)>} : () -> ()

// Identities, and like terms.
// CHECK: {a = affine_map<(d0) -> (d0, d0, 0, d0, 0, d0, d0 * 2, 0)>}
"t.op"() {a = affine_map<(i) -> (i + 0, i * 1, i * 0, i floordiv 1, i mod 1, --i, i * 3 - i, i - i)>} : () -> ()

// Exact division.
// CHECK: {a = affine_map<(d0, d1) -> (d0 * 2, d0 * 2, d0 + d1 floordiv 4)>}
"t.op"() {a = affine_map<(i, j) -> (i * 8 floordiv 4, i * 8 ceildiv 4, (i * 4 + j) floordiv 4)>} : () -> ()
// CHECK: {a = affine_map<(d0, d1) -> ((d0 * 6) floordiv 4, (d0 * 4 + d1) ceildiv 4)>}
"t.op"() {a = affine_map<(i, j) -> (i * 6 floordiv 4, (i * 4 + j) ceildiv 4)>} : () -> ()

// Remainders.
// CHECK: {a = affine_map<(d0, d1) -> (0, d1 mod 4, d0 mod 4, (d0 mod 6) mod 4)>}
"t.op"() {a = affine_map<(i, j) -> (i * 8 mod 4, (i * 4 + j) mod 4, i mod 8 mod 4, i mod 6 mod 4)>} : () -> ()
// CHECK: {a = affine_map<(d0)[s0] -> (d0 mod 4, d0 mod s0, d0 - (d0 floordiv 4) * 3)>}
"t.op"() {a = affine_map<(i)[n] -> (i - i floordiv 4 * 4, i - i floordiv n * n, i - i floordiv 4 * 3)>} : () -> ()
// CHECK: {a = affine_map<(d0, d1) -> (d0 + d1 mod 4, d0 + d1 + d1)>}
"t.op"() {a = affine_map<(i, j) -> (i + j - j floordiv 4 * 4, i + j + j)>} : () -> ()

// Negative constants print as subtraction.
// CHECK: {a = affine_map<(d0, d1) -> (-d0, d0 - 3, d0 - d1 * 2, d0 - (d1 + 1), -(d0 + d1), d0 * -2)>}
"t.op"() {a = affine_map<(i, j) -> (-i, i + -3, i + j * -2, i - (j + 1), -(i + j), i * -2)>} : () -> ()

// A constraint compares with zero.
// CHECK: {a = affine_set<(d0)[s0] : (d0 - 1 >= 0, -d0 + s0 >= 0, d0 - s0 == 0)>}
"t.op"() {a = affine_set<(i)[n] : (i >= 1, i <= n, i == n)>} : () -> ()
// CHECK: {a = affine_set<(d0) : (0 == 0)>}
"t.op"() {a = affine_set<(i) : ()>} : () -> ()
