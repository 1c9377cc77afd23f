// RUN: weft-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics
// Mistakes in symbols, arrays, dictionaries and distinct attributes.

// expected-error @+1 {{expected an attribute}}
"t.op"() {a = nothing} : () -> ()

// -----
// expected-error @+1 {{expected an attribute}}
"t.op"() {a = [1, ]} : () -> ()

// -----
// expected-error @+1 {{expected ',' or ']' in the array}}
"t.op"() {a = [1 2]} : () -> ()

// -----
// expected-error @+1 {{expected '@name' after '::'}}
"t.op"() {a = @a::b} : () -> ()

// -----
// expected-error @+1 {{expected the name of an attribute}}
"t.op"() {a = {1 = 2}} : () -> ()

// -----
// expected-error @+1 {{the name of an attribute cannot be empty}}
"t.op"() {a = {"" = 2}} : () -> ()

// -----
// expected-error @+1 {{'x' is already in this dictionary}}
"t.op"() {a = {x, "x"}} : () -> ()

// -----
// expected-error @+1 {{'i' is already in this dictionary}}
"t.op"() {a = {a, b, c, d, e, f, g, h, i, j, i}} : () -> ()

// -----
// expected-error @+1 {{expected ',' or '}' in the dictionary}}
"t.op"() {a = {x y}} : () -> ()

// -----
// expected-error @+1 {{expected '[' after 'distinct'}}
"t.op"() {a = distinct<1>} : () -> ()

// -----
// expected-error @+1 {{expected the number of a distinct attribute}}
"t.op"() {a = distinct[x]<1>} : () -> ()

// -----
// expected-error @+1 {{this is too large for the number of a distinct attribute}}
"t.op"() {a = distinct[18446744073709551616]<>} : () -> ()

// -----
// expected-error @+1 {{expected ']' after the number of the distinct attribute}}
"t.op"() {a = distinct[0<1>} : () -> ()

// -----
// expected-error @+1 {{expected '<' before the attribute that is made distinct}}
"t.op"() {a = distinct[0]} : () -> ()

// -----
// expected-error @+1 {{expected '>' to end the distinct attribute}}
"t.op"() {a = distinct[0]<1, 2>} : () -> ()

// -----
// expected-error @+1 {{the distinct attribute with this number already refers to '"x"'}}
"t.op"() {a = [distinct[0]<"x">, distinct[0]<"y">]} : () -> ()
