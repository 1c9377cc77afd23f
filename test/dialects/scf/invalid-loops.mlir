// RUN: weft-opt --split-input-file --verify-diagnostics %s

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{'scf.for' op carries (), but yields (index)}}
  scf.for %i = %n to %n step %n {
    scf.yield %n : index
  }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{'scf.while' op has the results (), but its condition passes (index)}}
  scf.while : () -> () {
    scf.condition(%c) %n : index
  } do {
    scf.yield
  }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{'scf.while' op carries (), but yields (index)}}
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield %n : index
  }
  return
}

// -----

func.func @f(%c: i1, %n: index) {
  // expected-error @below {{'scf.while' op region 'before' must end with 'scf.condition'}}
  scf.while : () -> () {
    // expected-note @below {{it ends with 'scf.yield'}}
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{'scf.for' op operand 'lower_bound' must be a signless integer or index, but is f32}}
  scf.for %i = %x to %x step %x : f32 {
  }
  return
}
