// The attributes of ops, in each of their forms.
// The ops print as they are written here, and the generic form reads back to the same.
// RUN: grep -v '^ *\(//.*\)\{0,1\}$' %s > %t
// RUN: weft-test-opt %s | diff -B %t -
// RUN: weft-test-opt %s --mlir-print-op-generic | weft-test-opt | diff -B %t -
// RUN: weft-test-opt %s --mlir-print-op-generic | FileCheck %s
module {
  // CHECK: <{checked = true, color = 6 : i8, count = -3 : i32, element = f32, label = "none", load = #kit.stone<2 kg>}>
  test.defaults blue
  // CHECK: color = -56 : i8, count = 4 : i32, element = i1, label = "x", load = #kit.stone<5 kg>, side = "left"}>
  test.defaults count 4 "x" checked(false) of i1 bright on left load 5 kg {kit.access = 1 : ui16}

  // CHECK: <{access = 0 : ui16, key = "two words", mask = 1 : i8, scale = 1.500000e+00 : f32, sizes = array<i16: 1, -2>}>
  test.forms none 1 1.500000e+00 [1, -2] "two words"
  // CHECK: <{access = 7 : ui16, fast, is_exact, key = "a.b-c", links = #kit.chain<red, <blue>>, mask = -1 : i8,
  // CHECK-SAME: options = {n = 1 : i64, on}
  test.forms fast exact both|run 255 0.000000e+00 [0, 0] a.b-c via<red, <blue>> {n = 1, on}

  // CHECK: <{keys = [], values = array<f64>}>
  test.table()
  // CHECK: <{colors = [0 : i8, 5 : i8], keys = ["a", "b"], values = array<f64: 1.000000e+00, 2.500000e+00>}>
  test.table(a = 1.000000e+00, b = 2.500000e+00) in red | green

  test.tagged end
  test.tagged 3 end

  test.glue 2*3
  test.glue 2(4)*3

  test.percent
  // CHECK: <{limit = 100 : i32, share = 40 : i32}>
  test.percent 40 percent
  test.percent limit 1000 400 permille

  test.paint red left
  test.paint green right for both
}
