// The casts.
// RUN: weft-opt --split-input-file --verify-roundtrip %s | FileCheck %s
// RUN: weft-opt --split-input-file --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// CHECK-LABEL: @scalars(
// CHECK:      %0 = arith.extui %arg0 : i16 to i32
// CHECK-NEXT: %1 = arith.extsi %arg0 : i16 to i32
// CHECK-NEXT: %2 = arith.trunci %arg0 overflow<nuw> : i16 to i1
// CHECK-NEXT: %3 = arith.extf %arg1 fastmath<none> : f32 to f64
// CHECK-NEXT: %4 = arith.truncf %arg1 upward fastmath<afn> : f32 to f16
// CHECK-NEXT: %5 = arith.uitofp %arg0 : i16 to f32
// CHECK-NEXT: %6 = arith.sitofp %arg0 : i16 to f32
// CHECK-NEXT: %7 = arith.fptoui %arg1 : f32 to i8
// CHECK-NEXT: %8 = arith.fptosi %arg1 : f32 to i8
// CHECK-NEXT: %9 = arith.index_cast %arg2 : index to i8
// CHECK-NEXT: %10 = arith.index_castui %arg0 : i16 to index
// CHECK-NEXT: %11 = arith.bitcast %arg1 : f32 to i32
// GENERIC-LABEL: sym_name = "scalars"
// GENERIC:      %0 = "arith.extui"(%arg0) : (i16) -> i32
// GENERIC-NEXT: %1 = "arith.extsi"(%arg0) : (i16) -> i32
// GENERIC-NEXT: %2 = "arith.trunci"(%arg0) <{overflowFlags = #arith.overflow<nuw>}> : (i16) -> i1
// GENERIC-NEXT: %3 = "arith.extf"(%arg1) <{fastmath = #arith.fastmath<none>}> : (f32) -> f64
// GENERIC-NEXT: %4 = "arith.truncf"(%arg1) <{fastmath = #arith.fastmath<afn>, roundingmode = 2 : i32}> : (f32) -> f16
// GENERIC-NEXT: %5 = "arith.uitofp"(%arg0) : (i16) -> f32
// GENERIC-NEXT: %6 = "arith.sitofp"(%arg0) : (i16) -> f32
// GENERIC-NEXT: %7 = "arith.fptoui"(%arg1) : (f32) -> i8
// GENERIC-NEXT: %8 = "arith.fptosi"(%arg1) : (f32) -> i8
// GENERIC-NEXT: %9 = "arith.index_cast"(%arg2) : (index) -> i8
// GENERIC-NEXT: %10 = "arith.index_castui"(%arg0) : (i16) -> index
// GENERIC-NEXT: %11 = "arith.bitcast"(%arg1) : (f32) -> i32
func.func @scalars(%i: i16, %x: f32, %n: index) {
  %extui = arith.extui %i : i16 to i32
  %extsi = arith.extsi %i : i16 to i32
  %trunci = arith.trunci %i overflow<nuw> : i16 to i1
  %extf = arith.extf %x fastmath<none> : f32 to f64
  %truncf = arith.truncf %x upward fastmath<afn> : f32 to f16
  %uitofp = arith.uitofp %i : i16 to f32
  %sitofp = arith.sitofp %i : i16 to f32
  %fptoui = arith.fptoui %x : f32 to i8
  %fptosi = arith.fptosi %x : f32 to i8
  %index_cast = arith.index_cast %n : index to i8
  %index_castui = arith.index_castui %i : i16 to index
  %bitcast = arith.bitcast %x : f32 to i32
  return
}

// -----

// CHECK-LABEL: @scaling(
// CHECK:      %0 = arith.scaling_extf %arg0, %arg1 : vector<4xf4E2M1FN>, vector<4xf8E8M0FNU> to vector<4xf32>
// CHECK-NEXT: %1 = arith.scaling_truncf %0, %arg1 toward_zero : vector<4xf32>, vector<4xf8E8M0FNU> to vector<4xf16>
// GENERIC-LABEL: sym_name = "scaling"
// GENERIC:      %0 = "arith.scaling_extf"(%arg0, %arg1) : (vector<4xf4E2M1FN>, vector<4xf8E8M0FNU>) -> vector<4xf32>
// GENERIC-NEXT: %1 = "arith.scaling_truncf"(%0, %arg1) <{roundingmode = 3 : i32}> : (vector<4xf32>, vector<4xf8E8M0FNU>) -> vector<4xf16>
func.func @scaling(%x: vector<4xf4E2M1FN>, %scale: vector<4xf8E8M0FNU>) {
  %0 = arith.scaling_extf %x, %scale : vector<4xf4E2M1FN>, vector<4xf8E8M0FNU> to vector<4xf32>
  %1 = arith.scaling_truncf %0, %scale toward_zero : vector<4xf32>, vector<4xf8E8M0FNU> to vector<4xf16>
  return
}

// -----

// CHECK-LABEL: @memrefs(
// CHECK:      %0 = arith.index_cast %arg0 : memref<4xindex, 1> to memref<4xi32>
// CHECK-NEXT: %1 = arith.bitcast %0 : memref<4xi32> to memref<4xf32>
// GENERIC-LABEL: sym_name = "memrefs"
// GENERIC:      %0 = "arith.index_cast"(%arg0) : (memref<4xindex, 1>) -> memref<4xi32>
// GENERIC-NEXT: %1 = "arith.bitcast"(%0) : (memref<4xi32>) -> memref<4xf32>
func.func @memrefs(%m: memref<4xindex, 1>) {
  %0 = arith.index_cast %m : memref<4xindex, 1> to memref<4xi32>
  %1 = arith.bitcast %0 : memref<4xi32> to memref<4xf32>
  return
}
