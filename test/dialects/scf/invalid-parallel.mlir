// RUN: weft-opt --split-input-file --verify-diagnostics %s

func.func @f(%n: index, %x: f32) {
  // expected-error @below {{'scf.parallel' op needs at least one dimension}}
  scf.parallel () = () to () step () {
  }
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  // expected-error @below {{'scf.parallel' op needs a variable, two bounds and a step for each dimension}}
  scf.parallel (%i) = (%n, %n) to (%n) step (%n) {
  }
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  %zero = arith.constant 0 : index
  // expected-error @below {{'scf.parallel' op has a step that is not positive}}
  scf.parallel (%i) = (%n) to (%n) step (%zero) {
  }
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  // expected-error @below {{'scf.parallel' op has 1 results, but reduces 0 values}}
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
  }
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    // expected-error @below {{'scf.reduce' op reduces (index), but the results are (f32)}}
    scf.reduce(%n : index) {
    ^bb0(%a: index, %b: index):
      scf.reduce.return %a : index
    }
  }
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    // expected-error @below {{'scf.reduce' op has 1 values, but 0 regions}}
    scf.reduce(%x : f32)
  }
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    // expected-error @below {{'scf.reduce' op must give each region two arguments of the type of its value}}
    scf.reduce(%x : f32) {
    ^bb0(%a: index, %b: index):
      scf.reduce.return %x : f32
    }
  }
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      // expected-error @below {{'scf.reduce.return' op must give back the type that its region combines}}
      scf.reduce.return %n : index
    }
  }
  return
}
