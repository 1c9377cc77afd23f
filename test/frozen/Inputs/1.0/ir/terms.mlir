#map = affine_map<(d0, d1)[s0] -> (d0 mod s0, d1)>
#map1 = affine_map<() -> ()>
#map2 = affine_map<() -> (14, -4, -3, -3, 1)>
#map3 = affine_map<() -> (1 floordiv 0, 1 mod 0, 7 mod -2, 9223372036854775807 + 1)>
#map4 = affine_map<() -> (-9223372036854775807 - 1)>
#map5 = affine_map<(d0, d1)[s0] -> (d0 + 1, d0 + s0, d0 + d1, d0 + d1 + 3, d0 * (s0 * 2))>
#map6 = affine_map<(d0) -> (d0, d0, 0, d0, 0, d0, d0 * 2, 0)>
#map7 = affine_map<(d0, d1) -> (d0 * 2, d0 * 2, d0 + d1 floordiv 4)>
#map8 = affine_map<(d0, d1) -> ((d0 * 6) floordiv 4, (d0 * 4 + d1) ceildiv 4)>
#map9 = affine_map<(d0, d1) -> (0, d1 mod 4, d0 mod 4, (d0 mod 6) mod 4)>
#map10 = affine_map<(d0)[s0] -> (d0 mod 4, d0 mod s0, d0 - (d0 floordiv 4) * 3)>
#map11 = affine_map<(d0, d1) -> (d0 + d1 mod 4, d0 + d1 + d1)>
#map12 = affine_map<(d0, d1) -> (-d0, d0 - 3, d0 - d1 * 2, d0 - (d1 + 1), -(d0 + d1), d0 * -2)>
#set = affine_set<(d0)[s0] : (d0 - 1 >= 0, -d0 + s0 >= 0, d0 - s0 == 0)>
#set1 = affine_set<(d0) : (0 == 0)>
module {
  "t.op"() {a = #map} : () -> ()
  "t.op"() {a = #map1} : () -> ()
  "t.op"() {a = #map2} : () -> ()
  "t.op"() {a = #map3} : () -> ()
  "t.op"() {a = #map4} : () -> ()
  "t.op"() {a = #map5} : () -> ()
  "t.op"() {a = #map6} : () -> ()
  "t.op"() {a = #map7} : () -> ()
  "t.op"() {a = #map8} : () -> ()
  "t.op"() {a = #map9} : () -> ()
  "t.op"() {a = #map10} : () -> ()
  "t.op"() {a = #map11} : () -> ()
  "t.op"() {a = #map12} : () -> ()
  "t.op"() {a = #set} : () -> ()
  "t.op"() {a = #set1} : () -> ()
}

// -----
#distinct = distinct[0]<"x">
#distinct1 = distinct[1]<"x">
module {
  "t.op"() {a = "tab\09 nul\00 quote\22 slash\\ \C3\A9"} : () -> ()
  "t.op"() {a = ["s" : i32, "s"]} : () -> ()
  "t.op"() {a = [@a, @b, @"c d", @a::@"1"::@c.d]} : () -> ()
  "t.op"() {a = @""} : () -> ()
  "t.op"() {a = [[], [unit, [i32]], {}]} : () -> ()
  "t.op"() {a = {"a b", i32 = {}, m, z = 1 : i64}} : () -> ()
  "t.op"() {a = [#distinct, #distinct1, #distinct, distinct[2]<>]} : () -> ()
}

// -----
module {
  "t.op"() {a = dense<[[[1, 2]], [[3, -4]]]> : tensor<2x1x2xi8>} : () -> ()
  "t.op"() {a = dense<[1.500000e+00, 0x7FC00000]> : vector<2xf32>} : () -> ()
  "t.op"() {a = dense<[-1, -18446744073709551616]> : memref<2xi65>} : () -> ()
  "t.op"() {a = dense<[true, false]> : tensor<2xui1>} : () -> ()
  "t.op"() {a = dense<[(1,-2), (3,4)]> : tensor<2xcomplex<i16>>} : () -> ()
  "t.op"() {a = dense<[(true,false), (true,true)]> : tensor<2xcomplex<i1>>} : () -> ()
  "t.op"() {a = dense<["a", "b\0A"]> : tensor<2x!t.string>} : () -> ()
  "t.op"() {a = dense<7> : tensor<2xindex>} : () -> ()
  "t.op"() {a = dense<"a"> : tensor<2x!t.string>} : () -> ()
  "t.op"() {a = dense<1> : tensor<4000000000x4000000000x4000000000xi8>} : () -> ()
  "t.op"() {a = [dense<> : tensor<0xi8>, dense<> : tensor<2x0xi8>]} : () -> ()
  "t.op"() {a = dense<> : tensor<4000000000x4000000000x0xi8>} : () -> ()
  "t.op"() {a = dense<[1, -1]> : tensor<2xi16>} : () -> ()
  "t.op"() {a = dense<1.500000e+00> : tensor<3xf32>} : () -> ()
  "t.op"() {a = dense<1> : tensor<2xi4>} : () -> ()
  "t.op"() {a = dense<[true, false, true]> : tensor<3xi1>} : () -> ()
  "t.op"() {a = dense<true> : tensor<300xi1>} : () -> ()
  "t.op"() {a = dense<"0x0100000000000000000000001F"> : tensor<101xi1>} : () -> ()
  "t.op"() {a = [array<i8>, array<i1: true, false>, array<i16: -1, 2>]} : () -> ()
  "t.op"() {a = [array<ui8: 255>, array<f64: 1.500000e+00, 0.000000e+00>, array<i128: -1>]} : () -> ()
}

// -----
module {
  "t.op"() {a = 7 : i64} : () -> ()
  "t.op"() {a = 2.500000e+00 : f64} : () -> ()
  "t.op"() {a = [7, 2.500000e+00, 7 : si64, 2.500000e+00 : f32, 7 : index]} : () -> ()
  "t.op"() {a = [-1 : i8, -128 : i8, -1 : i8, 255 : ui8, -128 : si8]} : () -> ()
  "t.op"() {a = [-1, 0 : i0]} : () -> ()
  "t.op"() {a = -170141183460469231731687303715884105728 : i128} : () -> ()
  "t.op"() {a = [true, false, true, 1 : ui1, -1 : si1]} : () -> ()
  "t.op"() {a = [1.500000e+00 : f32, 0x7C00 : f16, 0x7FF0000000000000 : f64]} : () -> ()
  "t.op"() {a = [-0.000000e+00, 1.000000e+03 : bf16, 1.000000e-01 : f32]} : () -> ()
}

// -----
#map = affine_map<(d0, d1) -> (d1, d0)>
module {
  "t.op"() {a = [tensor<0xf32>, tensor<0x0x1xbf16>, tensor<2x?x3xi8>]} : () -> ()
  "t.op"() {a = tensor<9223372036854775807x9223372036854775807xi1>} : () -> ()
  "t.op"() {a = [vector<f32>, vector<2x[4]x[8]xindex>]} : () -> ()
  "t.op"() {a = [tensor<i1>, tensor<*xcomplex<f32>>, tensor<?xvector<2xi8>>]} : () -> ()
  "t.op"() {a = [tensor<2x!t.thing>, tensor<2xf32, "csr">, tensor<2xf32, 1 : i64>]} : () -> ()
  "t.op"() {a = [memref<2xf32>, memref<*xf32>, memref<2xf32>]} : () -> ()
  "t.op"() {a = [memref<2xf32, 3>, memref<*xf32, 3 : i32>, memref<f32, "lds">]} : () -> ()
  "t.op"() {a = memref<2xmemref<*xf32>, {bank = 1 : i64}>} : () -> ()
  "t.op"() {a = memref<2x3xf32, 1>} : () -> ()
  "t.op"() {a = memref<2x3xf32, #map, 1>} : () -> ()
  "t.op"() {a = memref<2x?xf32, strided<[?, -1], offset: 16>>} : () -> ()
  "t.op"() {a = [strided<[]>, strided<[1]>, strided<[0], offset: ?>]} : () -> ()
}

// -----
module {
  "t.op"() {a = sparse<[[0, 1], [1, 2]], [1.500000e+00, 2.500000e+00]> : tensor<2x3xf32>} : () -> ()
  "t.op"() {a = sparse<[0, 3], ["a", "b"]> : tensor<4x!t.string>} : () -> ()
  "t.op"() {a = sparse<> : tensor<4xi8>} : () -> ()
  "t.op"() {a = sparse<1, 5> : tensor<2x3xi8>} : () -> ()
  "t.op"() {a = sparse<[[0, 1], [1, 0]], 7> : tensor<2x3xi8>} : () -> ()
  "t.op"() {a = sparse<[[1], [1]], [1, 2]> : tensor<2xi8>} : () -> ()
  "t.op"() {a = sparse<[[]], 1> : tensor<i8>} : () -> ()
}

// -----
module {
  "t.op"() {a = [i0, i1, i32, si8, ui128, i16777215, i7]} : () -> ()
  "t.op"() {a = [f16, bf16, tf32, f32, f64, f80, f128]} : () -> ()
  "t.op"() {a = [f8E5M2, f8E4M3, f8E4M3FN, f8E5M2FNUZ, f8E4M3FNUZ, f8E4M3B11FNUZ]} : () -> ()
  "t.op"() {a = [f8E3M4, f8E8M0FNU, f6E2M3FN, f6E3M2FN, f4E2M1FN]} : () -> ()
  "t.op"() {a = [index, none, complex<f32>, complex<ui4>]} : () -> ()
  "t.op"() {a = [tuple<>, tuple<i1, tuple<none>>]} : () -> ()
  "t.op"() {a = [() -> (), (i1, i8) -> i32, () -> (i1, i1)]} : () -> ()
  "t.op"() {a = (() -> i1) -> (() -> i1)} : () -> ()
}

