// RUN: weft-opt --split-input-file --verify-diagnostics --convert-cf-to-llvm %s | FileCheck %s

// CHECK:       llvm.mlir.global private constant @assert_msg_1(dense<[98, 0]>
// CHECK-NEXT:  llvm.func @abort()
// CHECK-NEXT:  llvm.func @puts(!llvm.ptr)
// CHECK-NEXT:  llvm.mlir.global private constant @assert_msg(dense<[97, 0]>
// CHECK-NEXT:  func.func @assert_msg_0(
// CHECK-NEXT:    llvm.cond_br %arg0, ^bb1, ^bb3
// CHECK-NEXT:  ^bb1:
// CHECK-NEXT:    llvm.cond_br %arg1, ^bb2, ^bb4
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    return
// CHECK-NEXT:  ^bb3:
// CHECK-NEXT:    llvm.mlir.addressof @assert_msg :
// CHECK-NEXT:    %1 = llvm.getelementptr
// CHECK-NEXT:    llvm.call @puts(%1)
// CHECK-NEXT:    llvm.call @abort()
// CHECK-NEXT:    llvm.unreachable
// CHECK-NEXT:  ^bb4:
// CHECK-NEXT:    llvm.mlir.addressof @assert_msg_1 :
func.func @assert_msg_0(%a: i1, %b: i1) {
  cf.assert %a, "a"
  cf.assert %b, "b"
  return
}

// -----
// CHECK-LABEL: @own_puts(
// CHECK:         %[[PUTS:.*]] = llvm.mlir.addressof @puts
// CHECK-NEXT:    llvm.call %[[PUTS]](
func.func @own_puts(%a: i1) {
  cf.assert %a, "a"
  return
}
llvm.func @puts(!llvm.ptr) -> i32

// -----
memref.global @abort : memref<i32>
func.func @name_is_taken(%a: i1) {
  // expected-error @+1 {{it calls the function "abort", and that name is taken}}
  cf.assert %a, "a"
  return
}

// -----
func.func @in_one_block(%a: i1) {
  scf.if %a {
    // expected-error @+1 {{'cf.assert' op cannot be lowered to llvm: the region of 'scf.if' cannot hold its branch}}
    cf.assert %a, "a"
  }
  return
}
