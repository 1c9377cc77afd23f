// RUN: weft-opt --emit=llvm %s -o %t.ll && FileCheck %s < %t.ll
// RUN: %if llvm-22 %{ opt-22 -disable-output %t.ll %}

// CHECK-LABEL: define i32 @two_edges(i1 %v0, i32 %v1) {
// CHECK-NEXT:  b0:
// CHECK-NEXT:    br i1 %v0, label %b1, label %b0.1, !prof !{!"branch_weights", i32 9, i32 1}
// CHECK-NEXT:  b0.1:
// CHECK-NEXT:    br label %b1
// CHECK-NEXT:  b1:
// CHECK-NEXT:    %v2 = phi i32 [ %v1, %b0 ], [ -1, %b0.1 ]
llvm.func @two_edges(%c: i1, %a: i32) -> i32 {
  %b = llvm.mlir.constant(-1 : i32) : i32
  llvm.cond_br %c weights([9, 1]), ^exit(%a : i32), ^exit(%b : i32)
^exit(%r: i32):
  llvm.return %r : i32
}

// CHECK-LABEL: @no_arguments(
// CHECK:         br i1 %v0, label %b1, label %b1
llvm.func @no_arguments(%c: i1) {
  llvm.cond_br %c, ^exit, ^exit
^exit:
  llvm.return
}

// The first of two equal cases counts, and a block that nothing reaches is left out.
// CHECK-LABEL: @repeated_case(
// CHECK:         switch i8 %v0, label %b2 [
// CHECK-NEXT:      i8 -1, label %b0.1
// CHECK-NEXT:    ], !prof !{!"branch_weights", i32 1, i32 2}
// CHECK-NOT:   b1:
// CHECK:         phi i8 [ %v0, %b0 ], [ undef, %b0.1 ]{{$}}
llvm.func @repeated_case(%n: i8) -> i8 {
  %undef = llvm.mlir.undef : i8
  llvm.switch %n : i8, ^exit(%n : i8) [
    -1: ^exit(%undef : i8),
    -1: ^never(%n : i8)
  ] {branch_weights = array<i32: 1, 2, 3>}
^never(%x: i8):
  llvm.br ^exit(%x : i8)
^exit(%r: i8):
  llvm.return %r : i8
}

// A large constant is written once, and an intrinsic that the module declares is not declared again.
// CHECK-LABEL: @large(
// CHECK:         %v0 = select i1 false, <17 x i8> poison, <17 x i8> <i8 1,
// CHECK-NEXT:    call <17 x i8> @llvm.smax.v17i8(<17 x i8> %v0, <17 x i8> %v0)
// CHECK:       declare <17 x i8> @llvm.smax.v17i8
// CHECK-NOT:   declare
llvm.func @large() {
  %ones = llvm.mlir.constant(dense<1> : vector<17xi8>) : vector<17xi8>
  %max = llvm.intr.smax(%ones, %ones) : (vector<17xi8>, vector<17xi8>) -> vector<17xi8>
  llvm.return
}
llvm.func @llvm.smax.v17i8(vector<17xi8>, vector<17xi8>) -> vector<17xi8>
