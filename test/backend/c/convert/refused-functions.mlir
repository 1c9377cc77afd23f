// RUN: weft-opt --convert-func-to-emitc=lower-to-cpp=false --split-input-file --verify-diagnostics %s

func.func private @return_i8_i8()
// expected-error @+1 {{symbol 'return_i8_i8' exists but is not an emitc.class}}
func.func private @f() -> (i8, i8)

// -----

emitc.class @return_i8_i8 {}
// expected-error @+1 {{existing class 'return_i8_i8' is not a struct}}
func.func private @f() -> (i8, i8)

// -----

emitc.class struct @return_i8_i8 { emitc.func private @m() }
// expected-error @+1 {{existing class 'return_i8_i8' has methods; expected a plain struct}}
func.func private @f() -> (i8, i8)

// -----

emitc.class struct @return_i8_i8 { emitc.field @field0 : i8 }
// expected-error @+1 {{existing class 'return_i8_i8' has wrong number of fields}}
func.func private @f() -> (i8, i8)

// -----

emitc.class struct @return_i8_i8 {
  emitc.field @field0 : i8
  emitc.field @other : i8
}
// expected-error @+1 {{existing class 'return_i8_i8': unexpected field name at index 1}}
func.func private @f() -> (i8, i8)

// -----

emitc.class struct @return_i8_i8 {
  emitc.field @field0 : i16
  emitc.field @field1 : i8
}
// expected-error @+1 {{existing class 'return_i8_i8': wrong type for field 0}}
func.func private @f() -> (i8, i8)

// -----

// expected-error @+1 {{cannot be lowered to emitc: it has no type for i4}}
func.func private @f(i4)

// -----

// expected-error @+1 {{cannot be lowered to emitc: it has no type for memref<?xi8>}}
func.func private @f(memref<?xi8>)

// -----

// expected-error @+1 {{cannot be lowered to emitc: C cannot return an array}}
func.func private @f() -> memref<2xi8>

// -----

// expected-error @+1 {{cannot be lowered to emitc: C cannot return an array}}
func.func private @f() -> (i8, memref<2xi8>)
