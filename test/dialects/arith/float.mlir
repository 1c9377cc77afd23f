// The floating-point ops.
// RUN: weft-opt --split-input-file --verify-roundtrip %s | FileCheck %s
// RUN: weft-opt --split-input-file --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: @plain(
// CHECK:      %0 = arith.negf %arg0 : f32
// CHECK-NEXT: %1 = arith.addf %arg0, %arg1 : f32
// CHECK-NEXT: %2 = arith.subf %arg0, %arg1 : f32
// CHECK-NEXT: %3 = arith.mulf %arg0, %arg1 : f32
// CHECK-NEXT: %4 = arith.divf %arg0, %arg1 : f32
// CHECK-NEXT: %5 = arith.remf %arg0, %arg1 : f32
// CHECK-NEXT: %6 = arith.maximumf %arg0, %arg1 : f32
// CHECK-NEXT: %7 = arith.minimumf %arg0, %arg1 : f32
// CHECK-NEXT: %8 = arith.maxnumf %arg0, %arg1 : f32
// CHECK-NEXT: %9 = arith.minnumf %arg0, %arg1 : f32
// GENERIC-LABEL: sym_name = "plain"
// GENERIC:      %0 = "arith.negf"(%arg0) <{fastmath = #arith.fastmath<none>}> : (f32) -> f32
// GENERIC-NEXT: %1 = "arith.addf"(%arg0, %arg1) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
// GENERIC-NEXT: %2 = "arith.subf"(%arg0, %arg1) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
// GENERIC-NEXT: %3 = "arith.mulf"(%arg0, %arg1) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
// GENERIC-NEXT: %4 = "arith.divf"(%arg0, %arg1) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
// GENERIC-NEXT: %5 = "arith.remf"(%arg0, %arg1) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
// GENERIC-NEXT: %6 = "arith.maximumf"(%arg0, %arg1) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
// GENERIC-NEXT: %7 = "arith.minimumf"(%arg0, %arg1) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
// GENERIC-NEXT: %8 = "arith.maxnumf"(%arg0, %arg1) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
// GENERIC-NEXT: %9 = "arith.minnumf"(%arg0, %arg1) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32
func.func @plain(%a: f32, %b: f32) {
  %negf = arith.negf %a : f32
  %addf = arith.addf %a, %b : f32
  %subf = arith.subf %a, %b : f32
  %mulf = arith.mulf %a, %b : f32
  %divf = arith.divf %a, %b : f32
  %remf = arith.remf %a, %b : f32
  %maximumf = arith.maximumf %a, %b : f32
  %minimumf = arith.minimumf %a, %b : f32
  %maxnumf = arith.maxnumf %a, %b : f32
  %minnumf = arith.minnumf %a, %b : f32
  return
}

// -----

// CHECK-LABEL: @flags(
// CHECK:      %0 = arith.negf %arg0 fastmath<nnan,ninf> : tensor<?xf16>
// CHECK-NEXT: %1 = arith.addf %arg0, %arg0 fastmath<fast> : tensor<?xf16>
// CHECK-NEXT: %2 = arith.mulf %arg0, %arg0 : tensor<?xf16>
// GENERIC-LABEL: sym_name = "flags"
// GENERIC:      %0 = "arith.negf"(%arg0) <{fastmath = #arith.fastmath<nnan,ninf>}> : (tensor<?xf16>) -> tensor<?xf16>
// GENERIC-NEXT: %1 = "arith.addf"(%arg0, %arg0) <{fastmath = #arith.fastmath<fast>}> : (tensor<?xf16>, tensor<?xf16>) -> tensor<?xf16>
// GENERIC-NEXT: %2 = "arith.mulf"(%arg0, %arg0) <{fastmath = #arith.fastmath<none>}> : (tensor<?xf16>, tensor<?xf16>) -> tensor<?xf16>
func.func @flags(%a: tensor<?xf16>) {
  %0 = arith.negf %a fastmath<ninf, nnan> : tensor<?xf16>
  %1 = arith.addf %a, %a fastmath<reassoc,nnan,ninf,nsz,arcp,contract,afn> : tensor<?xf16>
  %2 = arith.mulf %a, %a fastmath<none> : tensor<?xf16>
  return
}
