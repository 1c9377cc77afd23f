// RUN: weft-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

// expected-error @+1 {{expected the name of an argument, such as %name}}
"t.op"() ({ ^a(i1): }) : () -> ()
// -----
// expected-error @+1 {{expected ':' and the argument's type}}
"t.op"() ({ ^a(%x): }) : () -> ()
// -----
// expected-error @+1 {{expected ',' or ')' after a block's argument}}
"t.op"() ({ ^a(%x: i1 %y: i1): }) : () -> ()
// -----
// expected-error @+1 {{expected ':' after a block's label}}
"t.op"() ({ ^a }) : () -> ()
// -----
// expected-error @+1 {{this region already has a block '^a'}}
"t.op"() ({ ^a: ^a: }) : () -> ()
// -----
"t.op"() ({
^outer:
  // expected-error @+1 {{this region has no block '^outer'}}
  "t.op"() ({ "t.jump"()[^outer] : () -> () }) : () -> ()
}) : () -> ()
// -----
// expected-error @+1 {{this region has no block '^a'}}
"t.jump"()[^a] : () -> ()
// -----
func.func @f(%a: i1) {
// expected-error @+1 {{the entry block cannot have a label, as its arguments are already named}}
^entry:
  return
}
