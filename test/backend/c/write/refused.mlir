// RUN: weft-opt --emit=c --split-input-file --verify-diagnostics --allow-unregistered-dialect %s

func.func @odd_width(%x: i32) -> i32 {
  // expected-error @+1 {{'arith.trunci' op cannot be lowered to emitc: it has no type for i7}}
  %0 = arith.trunci %x : i32 to i7
  %1 = arith.extui %0 : i7 to i32
  return %1 : i32
}

// -----

// expected-error @+1 {{'func.func' op cannot be written as C: C has no type for vector<4xf32>}}
func.func @vector(%x: vector<4xf32>) { return }

// -----

// expected-error @+1 {{C has no type for memref<*xf32>}}
func.func @unranked(%x: memref<*xf32>) { return }

// -----

func.func @unknown() {
  // expected-error @+1 {{'other.op' op cannot be lowered to emitc: it has no lowering}}
  "other.op"() : () -> ()
  return
}

// -----

func.func @scaling(%x: f64) -> f32 {
  // expected-error @+1 {{'arith.scaling_truncf' op cannot be lowered to emitc: it has no lowering}}
  %0 = arith.scaling_truncf %x, %x : f64, f64 to f32
  return %0 : f32
}

// -----

func.func @gaps() -> memref<4xf32, strided<[2]>> {
  // expected-error @+1 {{the elements of a new buffer must be in a row}}
  %0 = memref.alloc() : memref<4xf32, strided<[2]>>
  return %0 : memref<4xf32, strided<[2]>>
}

// -----

func.func @cast(%x: i32) -> f32 {
  // expected-error @+1 {{no lowering has taken its place}}
  %0 = builtin.unrealized_conversion_cast %x : i32 to f32
  return %0 : f32
}

// -----

module {
  // expected-error @+1 {{'builtin.module' op cannot be written as C: it has no place at the top of a file}}
  module {}
}

// -----

func.func @outer() {
  // expected-error @+1 {{it has no place in a function}}
  emitc.include "late.h"
  return
}

// -----

func.func @spaceship(%x: i32) -> i32 {
  // expected-error @+1 {{only C++ has a three-way comparison}}
  %order = emitc.cmp three_way, %x, %x : (i32, i32) -> i32
  return %order : i32
}

// -----

func.func @template() {
  // expected-error @+1 {{only C++ has templates and tuples}}
  emitc.call_opaque "f"() {template_args = [i32]} : () -> ()
  return
}

// -----

emitc.class @counter {
  // expected-error @+1 {{a struct of C has only fields, which have no values}}
  emitc.field @count : i32 = 0
}

// -----

emitc.class struct @s {
  // expected-error @+1 {{its name must be an identifier}}
  emitc.field @int : i32
}

// -----

// expected-error @+1 {{only C++ has empty classes}}
emitc.class struct @s {
^bb0:
}

// -----

// expected-error @+1 {{C cannot return an array}}
func.func @array(%a: !emitc.array<2xi32>) -> !emitc.array<2xi32> { return %a : !emitc.array<2xi32> }

// -----

func.func @array(%c: i1, %a: !emitc.array<2xi32>) {
  // expected-error @+1 {{C cannot copy an array}}
  %b = arith.select %c, %a, %a : !emitc.array<2xi32>
  emitc.call_opaque "f"(%b) : (!emitc.array<2xi32>) -> ()
  return
}

// -----

func.func @truth(%a: i1, %b: i1) {
  // expected-error @+1 {{C cannot count in a bool}}
  scf.for %i = %a to %b step %b : i1 {
    emitc.verbatim ";"
  }
  return
}

// -----

// expected-error @+1 {{C has no constant for the NaN 0x7F800001 : f32}}
memref.global @nan : memref<f32> = dense<0x7F800001>

// -----

// expected-error @+1 {{a constant that is not zero can have at most 67108864 elements}}
memref.global @huge : memref<2147483647x16xi32> = dense<7>

// -----

// expected-error @+1 {{C has no constant for sparse<}}
memref.global @sparse : memref<4xi32> = sparse<[[1]], [5]>

// -----

// expected-error @+1 {{it has a layout}}
memref.global @gaps : memref<4xi32, strided<[2]>> = uninitialized

// -----

// expected-error @+1 {{its C interface cannot have the name '_mlir_ciface_a.b'}}
func.func @a.b() attributes {llvm.emit_c_interface} { return }

// -----

// expected-error @+1 {{C11 needs a parameter before '...'}}
func.func @any() attributes {func.varargs = true} { return }

// -----

func.func private @log_all(i32) attributes {func.varargs = true}
func.func @logger() -> ((i32) -> ()) {
  // expected-error @+1 {{its type does not say that the function is variadic}}
  %f = constant @log_all : (i32) -> ()
  return %f : (i32) -> ()
}
