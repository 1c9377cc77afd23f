// Types and attributes with parameters.
// The ops print as they are written here, and the generic form reads back to the same.
// RUN: grep -v '^ *\(//.*\)\{0,1\}$' %s > %t
// RUN: weft-test-opt %s | diff -B %t -
// RUN: weft-test-opt %s --mlir-print-op-generic | weft-test-opt | diff -B %t -
module {
  %0:4 = test.source : !kit.token, !kit.fixed<8>, !kit.fixed<signed 8, 4 in i16>, !kit.odd<3>
  %1:2 = test.source : !kit.record<{}>, !kit.record<{i1, !kit.record<{f32}>}>
  test.maybe {a = #kit.feather, b = #kit.parcel, c = #kit.parcel<#kit.stone<3 kg>, right>}
  test.maybe {a = #kit.parcel<#kit.feather, right>, b = #kit.chain<green>}
}
