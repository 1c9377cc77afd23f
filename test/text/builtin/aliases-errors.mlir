// RUN: weft-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics
// Mistakes in defining and using aliases.

// expected-error @+1 {{the alias '#missing' is not defined above}}
"t.op"() {a = #missing} : () -> ()

// -----
// expected-error @+2 {{the alias '!same' is not defined above}}
#same = 1
"t.op"() : () -> !same

// -----
// expected-error @+2 {{the alias '!a' is already defined}}
!a = i1
!a = i1

// -----
// expected-error @+1 {{an alias cannot have a '.' in its name; that is for dialects}}
#a.b = 1

// -----
// expected-error @+1 {{expected '=' after the name of the alias}}
#a 1

// -----
// expected-error @+1 {{expected a type}}
!a = 1

// -----
// expected-error @+1 {{the alias '#never' is never defined}}
"t.op"() : () -> () loc(#never)

// -----
// expected-error @+1 {{the alias '#late' stands for '1 : i64', which is not a location}}
"t.op"() : () -> () loc(#late) #late = 1

// -----
// expected-error @+1 {{the alias '#late' is not defined above}}
"t.op"() : () -> () loc("name"(#late)) #late = loc("x")

// -----
// Each alias is sixteen times the one before.
#a = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]
#b = [#a, #a, #a, #a, #a, #a, #a, #a, #a, #a, #a, #a, #a, #a, #a, #a]
#c = [#b, #b, #b, #b, #b, #b, #b, #b, #b, #b, #b, #b, #b, #b, #b, #b]
#d = [#c, #c, #c, #c, #c, #c, #c, #c, #c, #c, #c, #c, #c, #c, #c, #c]
#e = [#d, #d, #d, #d, #d, #d, #d, #d, #d, #d, #d, #d, #d, #d, #d, #d]
// expected-error @+1 {{written out in full, this is past the limit of 16777216 parts}}
#f = [#e, #e, #e, #e, #e, #e, #e, #e, #e, #e, #e, #e, #e, #e, #e, #e]
