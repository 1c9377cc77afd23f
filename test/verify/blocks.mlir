// RUN: weft-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

func.func @f() {
  // expected-error @+1 {{'ub.poison' op ends a block, but is not a terminator}}
  %a = ub.poison : i1
}
// -----
func.func @f() {
  // expected-error @+1 {{'func.return' op must be the last op of its block}}
  return
  return
}
// -----
// expected-error @+1 {{'func.func' op has an empty block, which needs at least a terminator}}
func.func @f() {
  return
^empty:
}
// -----
func.func @f() {
  // expected-error @+1 {{'t.jump' op has successors, so it must be the last op of its block}}
  "t.jump"()[^next] : () -> ()
  return
^next:
  return
}
// -----
// expected-error @+1 {{'func.func' op has a region whose entry block is the target of a branch}}
func.func @f() {
^entry:
  cf.br ^entry
}
// -----
// An unknown op may be a terminator, and its one block may need none.
func.func @accepted() {
  "t.region"() ({ %a = ub.poison : i1 }) : () -> ()
}
