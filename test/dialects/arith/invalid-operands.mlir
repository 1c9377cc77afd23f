// RUN: weft-opt --split-input-file --verify-diagnostics %s

func.func @f(%a: ui8) {
  // expected-error @below {{'arith.addi' op operand 'lhs' must be a signless integer or index, or a vector or tensor of that, but is ui8}}
  %0 = arith.addi %a, %a : ui8
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @below {{'arith.addf' op operand 'lhs' must be a float, or a vector or tensor of that, but is i8}}
  %0 = arith.addf %a, %a : i8
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @below {{expected one of eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge; did you mean 'slt'?}}
  %0 = arith.cmpi olt, %a, %a : i8
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{expected one of none, reassoc, nnan, ninf, nsz, arcp, contract, afn, fast; did you mean 'nnan'?}}
  %0 = arith.addf %a, %a fastmath<nan> : f32
  return
}

// -----

func.func @f(%a: vector<2xi8>) {
  // expected-error @below {{'arith.addui_extended' op result 'overflow' must be with_element(T, i1), which is vector<2xi1>, but is vector<3xi1>}}
  %0:2 = arith.addui_extended %a, %a : vector<2xi8>, vector<3xi1>
  return
}

// -----

func.func @f(%c: tensor<?xi1>, %a: tensor<2xi8>) {
  // expected-error @below {{'arith.select' op cannot choose between values of tensor<2xi8> by tensor<?xi1>}}
  %0 = arith.select %c, %a, %a : tensor<?xi1>, tensor<2xi8>
  return
}
