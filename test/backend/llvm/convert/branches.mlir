// RUN: weft-opt --split-input-file --verify-diagnostics --convert-cf-to-llvm=index-bitwidth=16 --convert-ub-to-llvm=index-bitwidth=16 \
// RUN:   --reconcile-unrealized-casts %s | FileCheck %s

// CHECK-LABEL: @branches(
// CHECK-NEXT:    %0 = llvm.mlir.poison : i16
// CHECK-NEXT:    llvm.cond_br %arg0 weights([9, 1]), ^bb1(%0 : i16), ^bb2
// CHECK-NEXT:  ^bb1(%1: i16):
// CHECK-NEXT:    llvm.switch %arg0 : i1, ^bb2 [
// CHECK-NEXT:      -1: ^bb1(%1 : i16)
// CHECK:         llvm.unreachable
func.func @branches(%c: i1) {
  %p = ub.poison : index
  cf.cond_br %c weights([9, 1]), ^loop(%p : index), ^end
^loop(%i: index):
  cf.switch %c : i1, [default: ^end, 1: ^loop(%i : index)]
^end:
  ub.unreachable
}

// -----
func.func @tensor(%t: tensor<f32>) {
  // expected-error @+1 {{'cf.br' op cannot be lowered to llvm: it has no type for tensor<f32>}}
  cf.br ^exit(%t : tensor<f32>)
^exit(%u: tensor<f32>):
  return
}
