// RUN: weft-opt --emit=llvm %s | FileCheck %s

// One function serves every copy that is not contiguous.
// CHECK:     define private void @weft.copy.p0.p1(
// CHECK-NOT: define private

// CHECK-LABEL: @copies(
// CHECK:         call void @llvm.memcpy.p1.p0.i64(
// CHECK-COUNT-2: call void @weft.copy.p0.p1(
func.func @copies(%rows: memref<2x3xf32, strided<[3, 1], offset: ?>>, %gaps: memref<2x3xf32, strided<[4, 1]>>,
                  %to: memref<2x3xf32, 1>) {
  memref.copy %rows, %to : memref<2x3xf32, strided<[3, 1], offset: ?>> to memref<2x3xf32, 1>
  memref.copy %gaps, %to : memref<2x3xf32, strided<[4, 1]>> to memref<2x3xf32, 1>
  memref.copy %gaps, %to : memref<2x3xf32, strided<[4, 1]>> to memref<2x3xf32, 1>
  return
}

// A stride that may be negative wraps round as an unsigned number.
// CHECK-LABEL: @either_way(
// CHECK:         mul nsw i64
// CHECK-NEXT:    getelementptr inbounds float
func.func @either_way(%m: memref<4xf32, strided<[?]>>, %i: index) -> f32 {
  %x = memref.load %m[%i] : memref<4xf32, strided<[?]>>
  return %x : f32
}

// The last element is at 5 + 2 * 10.
// CHECK-LABEL: @room(
// CHECK:         %[[FIRST:.*]] = add i64 5, 1
// CHECK-NEXT:    %[[LAST:.*]] = sub i64 3, 1
// CHECK-NEXT:    %[[STEPS:.*]] = mul i64 %[[LAST]], 10
// CHECK-NEXT:    %[[REACH:.*]] = call i64 @llvm.smax.i64(i64 %[[STEPS]], i64 0)
// CHECK-NEXT:    %[[COUNT:.*]] = add i64 %[[FIRST]], %[[REACH]]
// CHECK-NEXT:    alloca float, i64 %[[COUNT]]
func.func @room() {
  %m = memref.alloca() : memref<3xf32, strided<[10], offset: 5>>
  return
}

// CHECK: @defined_elsewhere = external global [2 x i8]
memref.global "private" @defined_elsewhere : memref<2xi8>
// CHECK: @complex = global { float, float } { float 0x3FF0000000000000, float 0x4000000000000000 }
memref.global @complex : memref<complex<f32>> = dense<(1.0, 2.0)>
// CHECK: @empty = global [0 x i8] zeroinitializer
memref.global @empty : memref<0xi8> = dense<>
// CHECK: @unsigned = global [1 x i8] [i8 -1]
memref.global @unsigned : memref<1xui8> = dense<255>
// CHECK: @small = global [1 x i8] [i8 62]
memref.global @small : memref<1xf8E5M2> = dense<1.5>
