// RUN: weft-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// expected-error @+1 {{'func.call' op refers to @missing, but the symbol table has no func.func of that name}}
func.call @missing() : () -> ()
// -----
module @table {}
// expected-error @+1 {{'func.call' op refers to @table, but the symbol table has no func.func of that name}}
func.call @table() : () -> ()
// -----
func.func private @outside()
module {
  // expected-error @+1 {{'func.call' op refers to @outside, but the symbol table has no func.func of that name}}
  func.call @outside() : () -> ()
}
// -----
// An unknown op with one region might be a symbol table.
func.func private @hidden()
// expected-error @+1 {{'func.call' op refers to @hidden, but the symbol table has no func.func of that name}}
"t.region"() ({ func.call @hidden() : () -> () }) : () -> ()
// -----
module @m { func.func nested @f() }
// expected-error @+1 {{attribute 'callee' must be a symbol reference with one name, but is @m::@f}}
func.call @m::@f() : () -> ()
// -----
func.func private @f(i1)
// expected-error @+1 {{'func.call' op passes (), but @f takes (i1)}}
func.call @f() : () -> ()
// -----
func.func private @f() -> i1
// expected-error @+1 {{'func.call' op expects (i8), but @f returns (i1)}}
func.call @f() : () -> i8
// -----
func.func private @f()
// expected-error @+1 {{'func.constant' op has the type (i1) -> (), but that of @f is () -> ()}}
func.constant @f : (i1) -> ()
// -----
%f = ub.poison : () -> i1
// expected-error @+1 {{result 'results' must be F.results, which is (i1), but is (i8)}}
"func.call_indirect"(%f) : (() -> i1) -> i8
// -----
%f = ub.poison : i1
// expected-error @+1 {{operand 'function' must be a function type, but is i1}}
"func.call_indirect"(%f) : (i1) -> ()
