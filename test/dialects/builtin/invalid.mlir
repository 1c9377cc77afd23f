// RUN: weft-opt --split-input-file --verify-diagnostics %s

// expected-error @+1 {{'builtin.module' op has the attribute "plain", which has no dialect prefix}}
module attributes {a.prefixed, plain} {}
// -----
// expected-error @+1 {{'builtin.module' op region 'body' must have a block}}
"builtin.module"() ({}) : () -> ()
// -----
// expected-error @+1 {{'builtin.module' op region 'body' must have only one block}}
module { ^a: ^b: }
// -----
// expected-error @+1 {{'builtin.module' op must have 0 entry block arguments, but has 1}}
module { ^a(%x: i1): }
// -----
// expected-error @+1 {{attribute 'sym_visibility' must be a value of Visibility, but is "secret"}}
module @m attributes {sym_visibility = "secret"} {}
// -----
// expected-error @+1 {{'builtin.unrealized_conversion_cast' op must have a result}}
"builtin.unrealized_conversion_cast"() : () -> ()
