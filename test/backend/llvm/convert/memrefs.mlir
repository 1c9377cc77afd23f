// RUN: weft-opt --convert-func-to-llvm --reconcile-unrealized-casts %s | FileCheck %s
// RUN: weft-opt --convert-func-to-llvm=use-bare-ptr-memref-call-conv %s | FileCheck %s --check-prefix=BARE

// The sizes come before the strides. Both sides of the conversion use one descriptor.
// CHECK-LABEL: llvm.func @ranked(%arg0: !llvm.ptr<1>, %arg1: !llvm.ptr<1>, %arg2: i64, %arg3: i64, %arg4: i64, %arg5: i64, %arg6: i64)
// CHECK-NEXT:    llvm.mlir.poison : !llvm.struct<(ptr<1>, ptr<1>, i64, array<2 x i64>, array<2 x i64>)>
// CHECK:         llvm.insertvalue %arg3, %3[3, 0]
// CHECK-NEXT:    llvm.insertvalue %arg5, %4[4, 0]
// CHECK-NEXT:    llvm.insertvalue %arg4, %5[3, 1]
// CHECK-NEXT:    %7 = llvm.insertvalue %arg6, %6[4, 1]
// CHECK-NEXT:    %8 = builtin.unrealized_conversion_cast %7
// CHECK-NEXT:    memref.dealloc %8
// CHECK-NEXT:    llvm.return %7
// BARE-LABEL:  llvm.func @ranked(%arg0: !llvm.ptr<1> {llvm.noalias}) -> !llvm.ptr<1>
// BARE:          llvm.mlir.constant(7 : index)
// BARE:          llvm.mlir.constant(2 : index)
// BARE:          llvm.mlir.constant(5 : index)
// BARE:          llvm.mlir.constant(3 : index)
// BARE:          llvm.mlir.constant(1 : index)
!tile = memref<2x3xf32, strided<[5, 1], offset: 7>, 1>
func.func @ranked(%m: !tile {llvm.noalias}) -> !tile {
  memref.dealloc %m : !tile
  return %m : !tile
}

// CHECK-LABEL: llvm.func @unranked(%arg0: i64, %arg1: !llvm.ptr) -> !llvm.struct<(i64, ptr)>
// CHECK:         llvm.call @unranked(
// CHECK:         %[[STACK:.*]] = llvm.alloca %[[SIZE:.*]] x i8
// CHECK-NEXT:    %[[OLD:.*]] = llvm.extractvalue
// CHECK-NEXT:    "llvm.intr.memcpy"(%[[STACK]], %[[OLD]], %[[SIZE]])
// CHECK-NEXT:    llvm.call @free(%[[OLD]])
// CHECK:         %[[HEAP:.*]] = llvm.call @malloc(
// CHECK:         "llvm.intr.memcpy"(%[[HEAP]],
// CHECK:         %[[RESULT:.*]] = llvm.insertvalue %[[HEAP]],
// CHECK-NEXT:    llvm.return %[[RESULT]]
// BARE-LABEL:  func.func @unranked(
func.func @unranked(%m: memref<*xf32>) -> memref<*xf32> {
  %r = call @unranked(%m) : (memref<*xf32>) -> memref<*xf32>
  return %r : memref<*xf32>
}

// CHECK-LABEL: llvm.func @dynamic(%arg0: !llvm.ptr, %arg1: !llvm.ptr,
// CHECK:         llvm.call @by_attribute({{%[0-9]+}}) : (!llvm.ptr) -> ()
// BARE-LABEL:  func.func @dynamic(
func.func @dynamic(%m: memref<?xf32>, %n: memref<f32>) {
  call @by_attribute(%n) : (memref<f32>) -> ()
  return
}
func.func private @by_attribute(memref<f32>) attributes {llvm.bareptr}
