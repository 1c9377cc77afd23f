// RUN: weft-opt --convert-scf-to-cf --split-input-file --verify-diagnostics %s

%c = arith.constant true
// expected-error @+1 {{cannot become branches, as the region of 'builtin.module' round it can have only one block}}
scf.if %c {
}

// -----

func.func @in_statement(%c: i1) {
  emitc.if %c {
    // expected-error @+1 {{the region of 'emitc.if' round it can have only one block}}
    scf.execute_region {
      scf.yield
    }
  }
  return
}
