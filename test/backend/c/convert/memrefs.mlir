// RUN: weft-opt --convert-memref-to-emitc %s | FileCheck %s --check-prefixes=CHECK,C --implicit-check-not=emitc.include
// RUN: weft-opt --convert-memref-to-emitc=lower-to-cpp %s | FileCheck %s --check-prefixes=CHECK,CPP

// C:     emitc.include <"stdlib.h">
// CPP:   emitc.include <"cstdlib">
// CPP:   emitc.include <"cstring">
// CHECK: emitc.include <"string.h">
emitc.include <"string.h">

// CHECK: emitc.global static const @table : !emitc.array<2xi32> = dense<[1, 2]>
// CHECK: emitc.global extern @count : i32 = 7
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>
memref.global @count : memref<i32> = dense<7>

// CHECK-LABEL: @access(
// CHECK-NEXT:    %0 = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.array<2x3xi32>
// CHECK-NEXT:    %1 = emitc.get_global @count : !emitc.lvalue<i32>
// CHECK-NEXT:    %2 = emitc.address_of %1
// CHECK-NEXT:    %3 = emitc.dereference %2
// CHECK-NEXT:    %4 = emitc.load %3
// CHECK-NEXT:    %5 = emitc.subscript %0[%arg0, %arg0]
// CHECK-NEXT:    emitc.assign %4 : i32 to %5
func.func @access(%i: index) {
  %m = memref.alloca() : memref<2x3xi32>
  %count = memref.get_global @count : memref<i32>
  %x = memref.load %count[] : memref<i32>
  memref.store %x, %m[%i, %i] : memref<2x3xi32>
  return
}

// CHECK-LABEL: @library(
// CHECK:         emitc.call_opaque "sizeof"() {args = [i32]}
// CHECK:         emitc.call_opaque "malloc"
// CHECK:         %[[ALIGNMENT:.*]] = "emitc.constant"() <{value = 8 : index}> : () -> !emitc.size_t
// CHECK-NEXT:    emitc.call_opaque "aligned_alloc"(%[[ALIGNMENT]],
// CHECK:         %[[FROM:.*]] = emitc.address_of
// CHECK:         %[[TO:.*]] = emitc.address_of
// CHECK:         emitc.call_opaque "memcpy"(%[[TO]], %[[FROM]],
func.func @library() {
  %from = memref.alloc() : memref<2xi32>
  %to = memref.alloc() {alignment = 8} : memref<2xi32>
  memref.copy %from, %to : memref<2xi32> to memref<2xi32>
  return
}
