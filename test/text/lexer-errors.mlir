// RUN: weft-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// expected-error @+1 {{this string is not closed on its line}}
"t.op
// -----
// expected-error @+1 {{this string has an unknown escape; there are \", \\, \n, \t and \ with two hex digits}}
"t.\q"() : () -> ()
// -----
// expected-error @+1 {{this string ends with a curly quote; use a straight one (")}}
"t.op”() : () -> ()
// -----
// expected-error @+1 {{unexpected curly quote; use a straight one (")}}
“t.op”() : () -> ()
// -----
// expected-error @+1 {{unexpected typographic dash; use '-'}}
"t.op"() : () –> ()
// -----
// expected-error @+1 {{unexpected non-ASCII character; only strings and comments may have one}}
%é = "t.op"() : () -> i1
// -----
// expected-error @+1 {{unexpected character}}
"t.op"() : () -> ();
// -----
// expected-error @+1 {{unexpected '.'}}
.op
// -----
// expected-error @+1 {{expected the name of a value after '%'}}
% = "t.op"() : () -> i1
// -----
// expected-error @+1 {{expected the name of a block after '^'}}
"t.op"()[^] : () -> ()
// -----
// expected-error @+1 {{expected the name of an attribute after '#'}}
"t.op"() {a = # } : () -> ()
// -----
// expected-error @+1 {{expected the name of a type after '!'}}
"t.op"() : () -> !
// -----
// expected-error @+1 {{expected a letter, '_' or a string after '@'}}
func.func private @1()
