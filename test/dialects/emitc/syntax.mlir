// RUN: weft-opt %s | FileCheck %s
// RUN: weft-opt %s --mlir-print-op-generic | tee %t | weft-opt | FileCheck %s
// RUN: FileCheck %s --check-prefix=GENERIC < %t

// CHECK: emitc.include <"stdio.h">
// CHECK: emitc.include "own.h"
emitc.include <"stdio.h">
emitc.include "own.h"

// CHECK: emitc.global @sizes : !emitc.array<2x!emitc.size_t> = dense<[1, 2]>
// CHECK: emitc.global @none : !emitc.array<0xf32>
// CHECK: emitc.global @file : !emitc.opaque<"FILE *"> = #emitc.opaque<"NULL">
emitc.global @sizes : !emitc.array<2x!emitc.size_t> = dense<[1, 2]>
emitc.global @none : !emitc.array<0xf32>
emitc.global @file : !emitc.opaque<"FILE *"> = #emitc.opaque<"NULL">

// GENERIC: }) {sym_visibility = "private"} : () -> ()
emitc.func private @hidden()

// A place's type is read in full too, and gives that of a pointer to it.
// CHECK-LABEL: @places
// CHECK-NEXT:    %0 = dereference %arg0 : !emitc.ptr<i32>
// CHECK-NEXT:    %1 = load %0 : <i32>
// GENERIC:       "emitc.address_of"(%{{.*}}) : (!emitc.lvalue<i32>) -> !emitc.ptr<i32>
emitc.func @places(%p: !emitc.ptr<i32>) {
  %v = dereference %p : !emitc.ptr<i32>
  %x = load %v : !emitc.lvalue<i32>
  %q = address_of %v : !emitc.lvalue<i32>
  return
}

// Inside an expression, an operand's name is that of an argument.
// CHECK-LABEL: @captures
// CHECK:         %1 = expression %0#1, %arg0 noinline : (i32, i32) -> i32 {
// CHECK-NEXT:      %2 = sub %arg0, %0#1
// GENERIC:       ^bb0(%[[FIRST:.*]]: i32, %[[SECOND:.*]]: i32):
// GENERIC-NEXT:    "emitc.sub"(%[[SECOND]], %[[FIRST]])
emitc.func @captures(%a: i32) -> i32 {
  %two:2 = call_opaque "two"() : () -> (i32, i32)
  %r = expression %two#1, %a noinline : (i32, i32) -> i32 {
    %difference = sub %a, %two#1 : (i32, i32) -> i32
    yield %difference : i32
  }
  return %r : i32
}
