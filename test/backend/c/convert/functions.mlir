// RUN: weft-opt --convert-func-to-emitc=lower-to-cpp=false %s | FileCheck %s
// RUN: weft-opt '--convert-to-emitc=filter-dialects=func lower-to-cpp=false' %s | FileCheck %s

// CHECK: emitc.func private @outside(!emitc.array<2x3xf32> {abi.x}, !emitc.ptr<i8>) -> index attributes {no_inline, specifiers = ["extern"], tag}
func.func private @outside(memref<2x3xf32> {abi.x}, memref<i8>) -> index attributes {no_inline, tag}

// CHECK-LABEL: emitc.func private @inside({{.*}}) attributes {specifiers = ["static"]} {
// CHECK-NEXT:    call @outside(%arg0, %arg1) {no_inline, tag} : (!emitc.array<2x3xf32>, !emitc.ptr<i8>) -> index
func.func private @inside(%m: memref<2x3xf32>, %p: memref<i8>) {
  %n = call @outside(%m, %p) {no_inline, tag} : (memref<2x3xf32>, memref<i8>) -> index
  return
}

// CHECK: emitc.func @own_words() attributes {specifiers = ["inline"]} {
func.func @own_words() attributes {specifiers = ["inline"]} {
  return
}

// The structure goes before the first op that needs it, which may be a caller. An unused result is not read.
// CHECK:      emitc.class struct @return_i32_f32 {
// CHECK-NEXT:   emitc.field @field0 : i32
// CHECK-NEXT:   emitc.field @field1 : f32
// CHECK-NEXT: }
// CHECK-NEXT: emitc.func @second(
// CHECK-NEXT:   %0 = call @both(%arg0, %arg1) : (i32, f32) -> !emitc.opaque<"struct return_i32_f32">
// CHECK-NEXT:   %1 = "emitc.variable"
// CHECK-NEXT:   assign %0 : {{.*}} to %1
// CHECK-NEXT:   %2 = "emitc.member"(%1) <{member = "field1"}>
// CHECK-NEXT:   %3 = load %2 : <f32>
// CHECK-NEXT:   return %3
func.func @second(%a: i32, %b: f32) -> f32 {
  %r:2 = call @both(%a, %b) : (i32, f32) -> (i32, f32)
  return %r#1 : f32
}

// CHECK-NOT:  emitc.class
// CHECK:      emitc.func @both(
// CHECK-NEXT:   %0 = "emitc.variable"
// CHECK-NEXT:   %1 = "emitc.member"(%0) <{member = "field0"}>
// CHECK-NEXT:   assign %arg0 : i32 to %1
// CHECK-NEXT:   %2 = "emitc.member"(%0) <{member = "field1"}>
// CHECK-NEXT:   assign %arg1 : f32 to %2
// CHECK-NEXT:   %3 = load %0
// CHECK-NEXT:   return %3
func.func @both(%a: i32, %b: f32) -> (i32, f32) {
  return %a, %b : i32, f32
}

// Each symbol table has its own, and one that is there is reused.
// CHECK:      module @inner {
// CHECK-NEXT:   emitc.class struct @return_i32_f32
// CHECK:        emitc.func private @both()
// CHECK-NEXT:   emitc.func private @sizes() -> !emitc.opaque<"struct return__emitc_size_t_i1">
// CHECK-NEXT:   emitc.class struct @return__emitc_size_t_i1
module @inner {
  func.func private @both() -> (i32, f32)
  func.func private @sizes() -> (!emitc.size_t, i1)
  emitc.class struct @return__emitc_size_t_i1 {
    emitc.field @field0 : !emitc.size_t
    emitc.field @field1 : i1
  }
}
