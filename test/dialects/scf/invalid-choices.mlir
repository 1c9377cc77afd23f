// RUN: weft-opt --split-input-file --verify-diagnostics %s

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{'scf.if' op has results, so it needs an 'else'}}
  %0 = scf.if %c -> index {
    scf.yield %n : index
  }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{'scf.if' op has the results (), but yields (index)}}
  scf.if %c {
    scf.yield %n : index
  }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{'scf.if' op has the results (), but its 'else' yields (index)}}
  scf.if %c {
  } else {
    scf.yield %n : index
  }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{'scf.index_switch' op has 1 case values for 0 regions}}
  "scf.index_switch"(%n) <{cases = array<i64: 1>}> ({
    scf.yield
  }) : (index) -> ()
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{'scf.index_switch' op has the same case twice}}
  scf.index_switch %n
  case 1 {
    scf.yield
  }
  case 1 {
    scf.yield
  }
  default {
  }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{'scf.index_switch' op has the results (), but a region yields (index)}}
  scf.index_switch %n
  default {
    scf.yield %n : index
  }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{'scf.execute_region' op must yield (i1) wherever it yields}}
  %0 = scf.execute_region -> i1 {
    scf.yield %n : index
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{'scf.yield' op must be directly inside 'scf.execute_region', 'scf.for', 'scf.if', 'scf.index_switch' or 'scf.while'}}
  scf.yield
}
