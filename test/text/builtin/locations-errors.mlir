// RUN: weft-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics
// Mistakes in locations.

// expected-error @+1 {{expected '(' after 'loc'}}
"t.op"() {a = loc "f"} : () -> ()

// -----
// expected-error @+1 {{expected a location}}
"t.op"() {a = loc(1)} : () -> ()

// -----
// expected-error @+1 {{expected ')' after the location}}
"t.op"() {a = loc("a", "b")} : () -> ()

// -----
// expected-error @+1 {{expected a line number}}
"t.op"() {a = loc("f":x)} : () -> ()

// -----
// expected-error @+1 {{expected a column number}}
"t.op"() {a = loc("f":1:)} : () -> ()

// -----
// expected-error @+1 {{this is too large for a line number}}
"t.op"() {a = loc("f":4294967296:1)} : () -> ()

// -----
// expected-error @+1 {{expected ':' and the column where the range ends}}
"t.op"() {a = loc("f":1:2 to 3)} : () -> ()

// -----
// expected-error @+1 {{expected '(' after 'callsite'}}
"t.op"() {a = loc(callsite "a")} : () -> ()

// -----
// expected-error @+1 {{expected 'at' between the callee and the caller}}
"t.op"() {a = loc(callsite("a", "b"))} : () -> ()

// -----
// expected-error @+1 {{expected '>' after the metadata}}
"t.op"() {a = loc(fused<1["a"])} : () -> ()

// -----
// expected-error @+1 {{expected '[' to start the fused locations}}
"t.op"() {a = loc(fused("a"))} : () -> ()

// -----
// expected-error @+1 {{expected ',' or ']' in the fused locations}}
"t.op"() {a = loc(fused["a" "b"])} : () -> ()

// -----
// expected-error @+1 {{expected a location, not '#t.place'}}
"t.op"() {a = loc(#t.place)} : () -> ()
