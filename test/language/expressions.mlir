// What each function and operator comes to. The ops are in Inputs/probes.def; a truth shows as 0 or 1.
// RUN: weft-test-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{(5, 9, -14, -3, 1, -7, 6, -1, -7, 22) (0, 0, 1, 1, 0, 1, 0, 0, 1)}}
"test.numbers"() <{a = 7, b = -2}> : () -> ()

// -----
// expected-error @+1 {{(1, 1, 0, nothing, nothing, -1, 0, 1, 1, 22)}}
"test.numbers"() <{a = 1, b = 0}> : () -> ()

// -----
// expected-error @+1 {{(nothing, 9223372036854775805, nothing, }}
"test.numbers"() <{a = 9223372036854775807, b = 2}> : () -> ()

// -----
// expected-error @+1 {{(3, 6, 1, 2, nothing) (1, 0, 1) (1, 2, 3, 9) (10, 90)}}
"test.lists"() <{of = array<i32: 1, 2, 3>}> : () -> ()

// -----
// expected-error @+1 {{(2, 10, -1, 5, nothing) (0, 1, 1) (5, 5, 9) nothing}}
"test.lists"() <{of = array<i32: 5, 5>}> : () -> ()

// -----
// expected-error @+1 {{(0, 0, -1, nothing, nothing) (1, 1, 0) (9) nothing}}
"test.lists"() <{of = array<i32>}> : () -> ()

// -----
// expected-error @+1 {{present 0 truth 0 size nothing int nothing type nothing keys nothing entry nothing text nothing splat nothing symbols nothing weight nothing}}
"test.attribute"() <{}> : () -> ()

// -----
// expected-error @+1 {{present 1 truth 0 size nothing int 0 type i8 keys nothing entry nothing text 0 splat 0 symbols nothing weight nothing}}
"test.attribute"() <{of = 0 : i8}> : () -> ()

// -----
// expected-error @+1 {{present 1 truth 1 size 4 int nothing type nothing keys nothing entry nothing text 1 splat 0 symbols nothing weight nothing}}
"test.attribute"() <{of = "weft"}> : () -> ()

// -----
// expected-error @+1 {{present 1 truth 1 size 2 int nothing type nothing keys ("a", "k") entry 2.000000e+00 : f64 text 0 splat 0 symbols nothing weight nothing}}
"test.attribute"() <{of = {a, k = 2.0}}> : () -> ()

// -----
// expected-error @+1 {{present 1 truth 1 size 3 int nothing type tensor<3xi8> keys nothing entry nothing text 0 splat 1 symbols nothing weight nothing}}
"test.attribute"() <{of = dense<1> : tensor<3xi8>}> : () -> ()

// -----
// expected-error @+1 {{present 1 truth 1 size nothing int nothing type nothing keys nothing entry nothing text 0 splat 0 symbols 2 weight nothing}}
"test.attribute"() <{of = strided<[?, 1], offset: ?>}> : () -> ()

// -----
// expected-error @+1 {{present 1 truth 1 size nothing int nothing type nothing keys nothing entry nothing text 0 splat 0 symbols nothing weight 4}}
"test.attribute"() <{of = #kit.stone<4 kg>}> : () -> ()

// -----
// expected-error @+1 {{width 16 element f16 i1 rank nothing shape nothing count nothing scalable nothing parts (nothing, nothing, nothing) strides nothing nothing function nothing nothing bits (nothing, nothing)}}
"test.type"() <{of = f16}> : () -> ()

// -----
// expected-error @+1 {{width nothing element f32 vector<2x[4]xi1> rank 2 shape (2, 4) count 8 scalable (0, 1) parts (nothing, nothing, nothing) strides nothing nothing function nothing nothing bits (nothing, nothing)}}
"test.type"() <{of = vector<2x[4]xf32>}> : () -> ()

// -----
// expected-error @+1 {{width nothing element i8 tensor<?xi1, "e"> rank 1 shape (?) count nothing scalable (0) parts ("e", nothing, nothing) strides nothing nothing function nothing nothing bits (nothing, nothing)}}
"test.type"() <{of = tensor<?xi8, "e">}> : () -> ()

// -----
// expected-error @+1 {{parts (nothing, 1 : i64, strided<[3], offset: 5>) strides (3) 5}}
"test.type"() <{of = memref<2xi8, strided<[3], offset: 5>, 1>}> : () -> ()

// -----
// expected-error @+1 {{function (i1, i8) (f32)}}
"test.type"() <{of = (i1, i8) -> f32}> : () -> ()

// -----
// expected-error @+1 {{bits (7, 3)}}
"test.type"() <{of = !kit.fixed<3, 4>}> : () -> ()

// -----
// expected-error @+1 {{"test.context" in 'builtin.module' ("builtin.module"); () {a} nothing; (1, 0, 0) nothing}}
"test.context"() ({}) {a} : () -> ()

// -----
%n = arith.constant 4 : index
test.loop %i<%n : index {
  // expected-error @+1 {{("test.loop", "builtin.module"); (4 : index, nothing) {} (0, 1); (0, 1, 1) a value of type index}}
  "test.context"(%n, %i) ({
    test.maybe
    test.yield
  }) : (index, index) -> ()
}
