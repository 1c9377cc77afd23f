// RUN: weft-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

func.func @later_in_block() {
  // expected-error @+1 {{'t.use' op uses operand #0 where its definition does not dominate}}
  "t.use"(%a) : (i1) -> ()
  %a = ub.poison : i1 // expected-note {{it is defined here}}
  return
}
// -----
func.func @one_arm(%c: i1) -> (i1, i1) {
  cf.cond_br %c, ^arm, ^join
^arm:
  %a = ub.poison : i1 // expected-note {{it is defined here}}
  cf.br ^join
^join:
  // expected-error @+1 {{uses operand #1 where its definition does not dominate}}
  return %c, %a : i1, i1
}
// -----
func.func @own_result() {
  %a = "t.region"() ({ // expected-note {{it is defined here}}
    // expected-error @+1 {{does not dominate}}
    "t.use"(%a) : (i1) -> ()
  }) : () -> i1
  return
}
// -----
// expected-error @+1 {{does not dominate}}
"t.use"(%a) : (i1) -> ()
"t.region"() ({
  %a = ub.poison : i1 // expected-note {{it is defined here}}
}) : () -> ()
// -----
func.func @defined_where_unreachable() -> i1 {
  cf.br ^exit
^dead:
  %a = ub.poison : i1 // expected-note {{it is defined here}}
  cf.br ^exit
^exit:
  // expected-error @+1 {{does not dominate}}
  return %a : i1
}
// -----
// Any order will do in a block that cannot be reached, and in a region that is or may be a graph.
%cycle = "t.op"(%cycle) : (i1) -> i1
func.func @accepted() {
  "t.region"() ({ %b = "t.op"(%b) : (i1) -> i1 }) : () -> ()
  return
^dead:
  %a = arith.addi %a, %a : i1
  return
}
