// RUN: weft-opt --convert-arith-to-emitc --convert-scf-to-emitc --convert-memref-to-emitc --convert-func-to-emitc \
// RUN:   --split-input-file --verify-diagnostics %s

func.func @f(%a: i1, %b: i1) {
  // expected-error @+1 {{none of its lowerings takes these types and attributes}}
  %r = arith.muli %a, %b : i1
  return
}

// -----

func.func @f(%a: i1) {
  // expected-error @+1 {{none of its lowerings takes these types and attributes}}
  %r = arith.sitofp %a : i1 to f32
  return
}

// -----

func.func @f(%a: f64) {
  // expected-error @+1 {{none of its lowerings takes these types and attributes}}
  %r = arith.truncf %a downward : f64 to f32
  return
}

// -----

func.func @f(%a: f80, %b: f80) {
  // expected-error @+1 {{it has no type for f80}}
  %r = arith.addf %a, %b : f80
  return
}

// -----

func.func @f(%a: i8, %b: i8) {
  // expected-error @+1 {{it has no lowering}}
  %r = arith.maxsi %a, %b : i8
  return
}

// -----

func.func @f(%a: i8, %b: i8) {
  // expected-error @+1 {{none of its lowerings takes these types and attributes}}
  scf.for unsigned %i = %a to %b step %a : i8 {}
  return
}

// -----

func.func @f(%c: i1, %m: memref<2xi8>) {
  // expected-error @+1 {{it yields memref<2xi8>, but C cannot assign an array}}
  %r = scf.if %c -> memref<2xi8> { scf.yield %m : memref<2xi8> } else { scf.yield %m : memref<2xi8> }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{none of its lowerings takes these types and attributes}}
  %m = memref.alloca() {alignment = 8} : memref<2xi8>
  return
}

// -----

// expected-error @+1 {{C has no nested visibility}}
memref.global "nested" @g : memref<2xi8>

// -----

// expected-error @+1 {{its value is not dense}}
memref.global @g : memref<i8> = dense_resource<blob>

// -----

// expected-error @+1 {{several results need 'lower-to-cpp=false'}}
func.func private @f() -> (i8, i8)
