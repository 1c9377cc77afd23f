// RUN: weft-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics
// Numbers that are not values of their type.

// expected-error @+1 {{256 is not a value of type 'i8': it is out of range}}
"t.op"() {a = 256 : i8} : () -> ()

// -----
// expected-error @+1 {{-129 is not a value of type 'i8': it is out of range}}
"t.op"() {a = -129 : i8} : () -> ()

// -----
// expected-error @+1 {{128 is not a value of type 'si8': it is out of range}}
"t.op"() {a = 128 : si8} : () -> ()

// -----
// expected-error @+1 {{-1 is not a value of type 'ui8': it is out of range}}
"t.op"() {a = -1 : ui8} : () -> ()

// -----
// expected-error @+1 {{1 is not a value of type 'i0': it is out of range}}
"t.op"() {a = 1 : i0} : () -> ()

// -----
// expected-error @+1 {{is not a value of type 'index': it is out of range}}
"t.op"() {a = 9223372036854775808 : index} : () -> ()

// -----
// expected-error @+1 {{1234567890123456789012345678901234567890... is not}}
"t.op"() {a = 12345678901234567890123456789012345678901234567890} : () -> ()

// -----
// expected-error @+1 {{-0 is not a value of type 'i64': an integer zero has no sign}}
"t.op"() {a = -0} : () -> ()

// -----
// expected-error @+1 {{1.5 is not a value of type 'i32'}}
"t.op"() {a = 1.5 : i32} : () -> ()

// -----
// expected-error @+1 {{1 is not a value of type 'none'}}
"t.op"() {a = 1 : none} : () -> ()

// -----
// expected-error @+1 {{1 is not a value of type 'f32': a float needs a decimal point}}
"t.op"() {a = 1 : f32} : () -> ()

// -----
// expected-error @+1 {{-0x3C00 is not a value of type 'f16': a bit pattern has no sign}}
"t.op"() {a = -0x3C00 : f16} : () -> ()

// -----
// expected-error @+1 {{0x10000 is not a value of type 'f16': it is out of range}}
"t.op"() {a = 0x10000 : f16} : () -> ()

// -----
// expected-error @+1 {{expected a number after '-'}}
"t.op"() {a = -true} : () -> ()
