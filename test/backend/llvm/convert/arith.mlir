// RUN: weft-opt --convert-to-llvm %s | FileCheck %s

// CHECK-LABEL: @flags(
// CHECK-NEXT:    llvm.add %arg0, %arg1 overflow<nsw> : i32
// CHECK-NEXT:    llvm.udiv exact %arg0, %arg1 : i32
// CHECK-NEXT:    llvm.fmul %arg2, %arg2 {fastmathFlags = #llvm.fastmath<nnan, reassoc>} : f32
// CHECK-NEXT:    llvm.fcmp "_true" %arg2, %arg2
// CHECK-NEXT:    llvm.fptrunc %arg2
// CHECK-NEXT:    llvm.intr.experimental.constrained.fptrunc %arg2 towardzero ignore
func.func @flags(%a: i32, %b: i32, %x: f32) {
  %0 = arith.addi %a, %b overflow<nsw> : i32
  %1 = arith.divui %a, %b exact : i32
  %2 = arith.mulf %x, %x fastmath<reassoc, nnan> : f32
  %3 = arith.cmpf true, %x, %x : f32
  %4 = arith.truncf %x : f32 to f16
  %5 = arith.truncf %x toward_zero : f32 to f16
  return
}

// CHECK-LABEL: @casts(
// CHECK:         llvm.trunc %arg0 : i64 to i8
// CHECK-NEXT:    llvm.zext %arg1 : i8 to i64
// CHECK-NEXT:    llvm.sext %arg1 : i8 to i64
// CHECK-NEXT:    arith.index_cast {{.*}} : memref<i8> to memref<index>
// CHECK-NEXT:    llvm.return %arg0 : i64
func.func @casts(%i: index, %b: i8, %m: memref<i8>) -> i64 {
  %0 = arith.index_cast %i : index to i8
  %1 = arith.index_castui %b : i8 to index
  %2 = arith.index_cast %b : i8 to index
  %3 = arith.index_cast %m : memref<i8> to memref<index>
  %4 = arith.index_cast %i : index to i64
  return %4 : i64
}

// CHECK-LABEL: @small_floats(
// CHECK:         llvm.mlir.constant(1.000000e+00 : f8E5M2) : i8
// CHECK:         arith.addf {{.*}} : f8E5M2
// CHECK-NEXT:    arith.negf {{.*}} : vector<2x2xf8E5M2>
func.func @small_floats(%x: f8E5M2, %v: vector<2x2xf8E5M2>) {
  %one = arith.constant 1.0 : f8E5M2
  %0 = arith.addf %x, %one : f8E5M2
  %1 = arith.negf %v : vector<2x2xf8E5M2>
  return
}

// CHECK-LABEL: @rows(
// CHECK-NEXT:    %0 = llvm.mlir.poison : !llvm.array<2 x array<1 x vector<4xi8>>>
// CHECK-NEXT:    %1 = llvm.extractvalue %arg0[0, 0]
// CHECK-NEXT:    %2 = llvm.trunc %1 : vector<4xi64> to vector<4xi8>
// CHECK-NEXT:    %3 = llvm.insertvalue %2, %0[0, 0]
// CHECK-NEXT:    %4 = llvm.extractvalue %arg0[1, 0]
// CHECK-NEXT:    %5 = llvm.trunc %4
// CHECK-NEXT:    %6 = llvm.insertvalue %5, %3[1, 0]
// CHECK-NEXT:    llvm.return %6
func.func @rows(%v: vector<2x1x4xindex>) -> vector<2x1x4xi8> {
  %0 = arith.index_cast %v : vector<2x1x4xindex> to vector<2x1x4xi8>
  return %0 : vector<2x1x4xi8>
}

// CHECK-LABEL:   @rows_of_two_results(
// CHECK-COUNT-2:   "llvm.intr.uadd.with.overflow"
// CHECK-NOT:       {{arith|unrealized}}
func.func @rows_of_two_results(%v: vector<2x4xi8>) {
  %0:2 = arith.addui_extended %v, %v : vector<2x4xi8>, vector<2x4xi1>
  return
}

// CHECK-LABEL: @too_many_rows(
// CHECK:         arith.addi
func.func @too_many_rows(%v: vector<65537x4xi8>) {
  %0 = arith.addi %v, %v : vector<65537x4xi8>
  return
}

// An op is lowered as an earlier one was only if their types and attributes are the same.
// CHECK-LABEL: @alike(
// CHECK-NEXT:    %0 = llvm.add %arg0, %arg0 overflow<nsw> : i8
// CHECK-NEXT:    %1 = llvm.add %0, %arg0 overflow<nsw> {t.own} : i8
// CHECK-NEXT:    %2 = llvm.add %1, %arg0 overflow<nsw> : i8
// CHECK-NEXT:    %3 = llvm.add %2, %arg0 : i8
// CHECK-NEXT:    %4 = llvm.sext %3 : i8 to i32
// CHECK-NEXT:    %5 = llvm.sext %3 : i8 to i64
// CHECK-NEXT:    %6 = llvm.sext %arg1 : i16 to i64
func.func @alike(%x: i8, %y: i16) {
  %0 = arith.addi %x, %x overflow<nsw> : i8
  %1 = arith.addi %0, %x overflow<nsw> {t.own} : i8
  %2 = arith.addi %1, %x overflow<nsw> : i8
  %3 = arith.addi %2, %x : i8
  %4 = arith.extsi %3 : i8 to i32
  %5 = arith.extsi %3 : i8 to i64
  %6 = arith.extsi %y : i16 to i64
  return
}
