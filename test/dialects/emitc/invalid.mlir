// What the generated tests cannot reach: the hooks.
// RUN: weft-opt --split-input-file --verify-diagnostics %s

func.func @f(%a: i8) {
  // expected-error @+1 {{has 1 operands, but 2 '{}}
  emitc.verbatim "{} {{ {}" args %a : i8
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @+1 {{that is in neither}}
  emitc.verbatim "{} {" args %a : i8
  return
}

// -----

// expected-error @+1 {{expected '>' after the name of a standard header}}
emitc.include <"a.h" x

// -----

// expected-error @+1 {{expected a size}}
func.func private @f(!emitc.array<?xi8>)

// -----

// expected-error @+1 {{expected 'x' after a dimension}}
func.func private @f(!emitc.array<2>)

// -----

func.func @f(%p: !emitc.ptr<i4>) {
  // expected-error @+1 {{'emitc.dereference'}}
  %v = emitc.dereference %p : !emitc.ptr<i4>
  return
}
