// RUN: weft-opt --cse --symbol-dce %s | FileCheck %s --implicit-check-not=@unused --implicit-check-not=llvm.load

llvm.func @unused() attributes {sym_visibility = "private"}

// CHECK-LABEL: @loads(
// CHECK-NEXT:    llvm.load volatile
// CHECK-NEXT:    llvm.return
llvm.func @loads(%p: !llvm.ptr) {
  %0 = llvm.load volatile %p : !llvm.ptr -> i32
  %1 = llvm.load %p : !llvm.ptr -> i32
  llvm.return
}
