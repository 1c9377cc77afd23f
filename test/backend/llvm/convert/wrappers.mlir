// RUN: weft-opt --convert-func-to-llvm %s | FileCheck %s

// CHECK-LABEL: llvm.func @_mlir_ciface_defined(%arg0: !llvm.ptr, %arg1: !llvm.ptr {llvm.noalias}, %arg2: i32) attributes
// CHECK-NEXT:    llvm.load %arg1 : !llvm.ptr -> !llvm.struct<(ptr, ptr, i64)>
// CHECK:         %4 = llvm.call @defined(%1, %2, %3, %arg2)
// CHECK-NEXT:    llvm.store %4, %arg0
// CHECK-NEXT:    llvm.return{{$}}
func.func @defined(%m: memref<f32> {llvm.noalias}, %n: i32) -> (i32, i32) attributes {llvm.emit_c_interface} {
  return %n, %n : i32, i32
}

// CHECK-LABEL: llvm.func private @declared(%arg0: !llvm.ptr, %arg1: !llvm.ptr, %arg2: i64) -> f32
// CHECK:         %[[ROOM:.*]] = llvm.alloca
// CHECK-NEXT:    llvm.store %3, %[[ROOM]]
// CHECK-NEXT:    %[[RESULT:.*]] = llvm.call @_mlir_ciface_declared(%[[ROOM]])
// CHECK-NEXT:    llvm.return %[[RESULT]]
// CHECK:       llvm.func @_mlir_ciface_declared(!llvm.ptr) -> f32
func.func private @declared(memref<f32>) -> f32 attributes {llvm.emit_c_interface}

// CHECK-NEXT: func.func private @variadic(
// CHECK-NOT:  _mlir_ciface
func.func private @variadic(i32) attributes {llvm.emit_c_interface, func.varargs = true}
func.func private @plain(memref<f32>)
