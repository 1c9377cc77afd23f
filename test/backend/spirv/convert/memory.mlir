// RUN: weft-opt --convert-memref-to-spirv --convert-tensor-to-spirv --convert-func-to-spirv --reconcile-unrealized-casts %s | FileCheck %s

!Strided = memref<2x4xf32, strided<[8, 1], offset: 3>, #spirv.storage_class<StorageBuffer>>
!Bytes = memref<8xi8, #spirv.storage_class<StorageBuffer>>
!Own = memref<8xi8, #spirv.storage_class<Function>>

// CHECK-LABEL: @strided
// CHECK:         %[[ROW:.*]] = spirv.IMul %arg1, %cst8_i32
// CHECK-NEXT:    %[[START:.*]] = spirv.IAdd %[[ROW]], %cst3_i32
// CHECK-NEXT:    %[[AT:.*]] = spirv.IAdd %arg2, %[[START]]
// CHECK:         %[[P:.*]] = spirv.AccessChain %arg0[%cst0_i32, %[[AT]]]
// CHECK-NEXT:    spirv.Store "StorageBuffer" %[[P]], %arg3 : f32
func.func @strided(%m: !Strided, %i: index, %j: index, %x: f32) {
  memref.store %x, %m[%i, %j] : !Strided
  return
}

// A byte of a shared word can be read, but not written.
// CHECK-LABEL: @packed
// CHECK:         %[[BYTE:.*]] = spirv.UMod %arg1, %cst4_i32
// CHECK:         %[[SHIFT:.*]] = spirv.IMul %[[BYTE]], %cst8_i32
// CHECK:         spirv.UDiv %arg1, %cst4_i32
// CHECK:         %[[WORD:.*]] = spirv.Load
// CHECK-NEXT:    spirv.ShiftRightLogical %[[WORD]], %[[SHIFT]]
// CHECK-NOT:     spirv.AccessChain
// CHECK:         memref.store
func.func @packed(%m: !Bytes, %i: index) {
  %x = memref.load %m[%i] : !Bytes
  memref.store %x, %m[%i] : !Bytes
  return
}

// CHECK-LABEL: @own
// CHECK:         %[[WORD:.*]] = spirv.Load "Function" %[[P:.*]] :
// CHECK-NEXT:    %[[OLD:.*]] = spirv.ShiftRightLogical %[[WORD]], %[[SHIFT:.*]] :
// CHECK-NEXT:    %[[DIFFERENCE:.*]] = spirv.BitwiseXor %[[OLD]], %arg2
// CHECK:         %[[LOW:.*]] = spirv.BitwiseAnd %[[DIFFERENCE]], %cst255_i32
// CHECK-NEXT:    %[[CHANGE:.*]] = spirv.ShiftLeftLogical %[[LOW]], %[[SHIFT]]
// CHECK-NEXT:    %[[NEW:.*]] = spirv.BitwiseXor %[[WORD]], %[[CHANGE]]
// CHECK-NEXT:    spirv.Store "Function" %[[P]], %[[NEW]]
func.func @own(%m: !Own, %i: index, %x: i8) {
  memref.store %x, %m[%i] : !Own
  return
}

// CHECK-LABEL: @indices
// CHECK-SAME:    !spirv.rtarray<vector<4xi32>, stride=16>
// CHECK:         spirv.Load "StorageBuffer" %{{.*}} : vector<4xi32>
func.func @indices(%m: memref<?xvector<4xindex>, #spirv.storage_class<StorageBuffer>>, %i: index) {
  %x = memref.load %m[%i] : memref<?xvector<4xindex>, #spirv.storage_class<StorageBuffer>>
  return
}

// CHECK-LABEL: @elements
// CHECK:         spirv.CompositeExtract %arg0[4 : i32]
// CHECK-NEXT:    %[[V:.*]] = spirv.Variable : !spirv.ptr<!spirv.array<6 x f32>, Function>
// CHECK:         spirv.Store "Function" %[[V]], %arg0
// CHECK:         spirv.IMul %arg1, %cst3_i32
// CHECK:         spirv.AccessChain %[[V]]
// CHECK:         spirv.CompositeConstruct {{.*}} -> !spirv.array<2 x f32>
func.func @elements(%t: tensor<2x3xf32>, %i: index) -> tensor<2xf32> {
  %one = arith.constant 1 : index
  %a = tensor.extract %t[%one, %one] : tensor<2x3xf32>
  %b = tensor.extract %t[%i, %one] : tensor<2x3xf32>
  %r = tensor.from_elements %a, %b : tensor<2xf32>
  return %r : tensor<2xf32>
}

// A boolean is stored as a byte, and any that is not zero is true.
// CHECK-LABEL: @booleans
// CHECK:         %[[BYTE:.*]] = spirv.BitwiseAnd %{{.*}}, %cst255_i32
// CHECK:         %[[FLAG:.*]] = spirv.INotEqual %[[BYTE]], %cst0_i32
// CHECK:         %[[NEW:.*]] = spirv.Select %[[FLAG]], %cst1_i32, %cst0_i32
// CHECK:         spirv.BitwiseXor %{{.*}}, %[[NEW]]
func.func @booleans(%m: memref<8xi1, #spirv.storage_class<Function>>, %i: index, %j: index) {
  %x = memref.load %m[%i] : memref<8xi1, #spirv.storage_class<Function>>
  memref.store %x, %m[%j] : memref<8xi1, #spirv.storage_class<Function>>
  return
}
