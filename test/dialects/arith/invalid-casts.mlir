// RUN: weft-opt --split-input-file --verify-diagnostics %s

func.func @f(%a: tensor<4xi8>) {
  // expected-error @below {{'arith.sitofp' op cannot cast tensor<4xi8> to tensor<?xf32>, which differs in more than its elements}}
  %0 = arith.sitofp %a : tensor<4xi8> to tensor<?xf32>
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @below {{'arith.extsi' op must widen, but i8 is no wider than i8}}
  %0 = arith.extsi %a : i8 to i8
  return
}

// -----

func.func @f(%a: f16) {
  // expected-error @below {{'arith.truncf' op must narrow, but bf16 is no narrower than f16}}
  %0 = arith.truncf %a : f16 to bf16
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @below {{'arith.index_cast' op must cast either from index or to index}}
  %0 = arith.index_cast %a : i8 to i32
  return
}

// -----

func.func @f(%a: memref<2xindex>) {
  // expected-error @below {{'arith.index_cast' op cannot cast memref<2xindex> to memref<3xi32>, which differs in more than its elements}}
  %0 = arith.index_cast %a : memref<2xindex> to memref<3xi32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{'arith.bitcast' op cannot change the width, as from f32 to i64}}
  %0 = arith.bitcast %a : f32 to i64
  return
}

// -----

func.func @f(%a: memref<*xf32>) {
  // expected-error @below {{'arith.bitcast' op operand 'source' must be a signless integer or a float, or a vector or tensor of that or a ranked memref of a signless integer or a float, but is memref<*xf32>}}
  %0 = arith.bitcast %a : memref<*xf32> to memref<*xi32>
  return
}

// -----

func.func @f(%a: index) {
  // expected-error @below {{'arith.extui' op operand 'source' must be a signless integer, or a vector or tensor of that, but is index}}
  %0 = arith.extui %a : index to i128
  return
}
