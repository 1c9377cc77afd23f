// RUN: weft-opt --convert-arith-to-spirv --convert-func-to-spirv --reconcile-unrealized-casts %s | FileCheck %s --implicit-check-not=cast

// CHECK-LABEL: @vectors
// CHECK-NEXT:    %[[C:.*]] = spirv.Constant dense<[-1, 2]> : vector<2xi32>
// CHECK-NEXT:    %[[SUM:.*]] = spirv.IAdd %arg0, %[[C]] : vector<2xi32>
// CHECK-NEXT:    %[[MASK:.*]] = spirv.Constant dense<255> : vector<2xi32>
// CHECK-NEXT:    %[[LOW:.*]] = spirv.BitwiseAnd %[[SUM]], %[[MASK]]
// CHECK:         spirv.ULessThan %[[LOW]], {{.*}} : vector<2xi32>
func.func @vectors(%a: vector<2xi8>) -> vector<2xi1> {
  %c = arith.constant dense<[-1, 2]> : vector<2xi8>
  %sum = arith.addi %a, %c : vector<2xi8>
  %less = arith.cmpi ult, %sum, %a : vector<2xi8>
  return %less : vector<2xi1>
}

// CHECK-LABEL: @one_lane
// CHECK:         spirv.SDiv {{.*}} : i32
func.func @one_lane(%a: vector<1xi8>) -> vector<1xi8> {
  %q = arith.floordivsi %a, %a : vector<1xi8>
  return %q : vector<1xi8>
}

// CHECK-LABEL: @no_nan
// CHECK-NEXT:    spirv.GL.FMax %arg0, %arg1
// CHECK-NEXT:    spirv.ReturnValue
func.func @no_nan(%a: f32, %b: f32) -> f32 {
  %m = arith.maximumf %a, %b fastmath<nnan,nsz> : f32
  return %m : f32
}

// CHECK-LABEL: @table
// CHECK-NEXT:    %[[X:.*]] = spirv.Constant 1.500000e+00 : f32
// CHECK-NEXT:    spirv.CompositeConstruct %[[X]], %[[X]] : (f32, f32) -> !spirv.array<2 x f32>
func.func @table() -> tensor<2xf16> {
  %t = arith.constant dense<1.5> : tensor<2xf16>
  return %t : tensor<2xf16>
}
