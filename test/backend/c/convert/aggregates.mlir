// A tensor or a tuple stays if C has all that is in it. Otherwise its function is left.
// RUN: weft-opt --convert-to-emitc %s | FileCheck %s

// CHECK: emitc.func private @supported(tensor<2xi32>, tuple<i8, f32>)
func.func private @supported(tensor<2xi32>, tuple<i8, f32>)
// CHECK: func.func private @odd_member(
func.func private @odd_member(tuple<i8, i7>)
// CHECK: func.func private @unknown_size(
func.func private @unknown_size(tensor<?xi32>)
