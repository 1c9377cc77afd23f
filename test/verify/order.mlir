// Which errors are reported when there are several.
// RUN: weft-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// The first of each isolated op.
func.func @f() -> i1 {
  return // expected-error {{returns ()}}
^next:
  return
}
func.func @g() -> i1 {
  return // expected-error {{returns ()}}
}
// -----
// A block comes before the isolated ops in it.
func.func @declaration()
"arith.constant"() : () -> i1 // expected-error {{needs the attribute 'value'}}
// -----
// Dominance and the uses of symbols come last.
func.func @f() {
  "t.use"(%a) : (i1) -> ()
  call @missing() : () -> ()
  %a = ub.poison : i1 // expected-error {{is not a terminator}}
}
