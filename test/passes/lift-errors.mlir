// RUN: weft-opt --allow-unregistered-dialect --lift-cf-to-scf --split-input-file --verify-diagnostics %s

func.func @unknown_branch() {
  // expected-error @+1 {{cannot lift 'test.goto': only 'cf.br', 'cf.cond_br' and 'cf.switch' can be lifted}}
  "test.goto"()[^next] : () -> ()
^next:
  return
}

// -----

func.func @signed_flag(%flag: si8) {
  // expected-error @+1 {{cannot lift a 'cf.switch' whose flag is not signless}}
  cf.switch %flag : si8, [default: ^next, 1: ^next]
^next:
  return
}
