// RUN: weft-opt --split-input-file --verify-diagnostics --convert-arith-to-spirv %s

func.func @f(%a: i64) {
  // expected-error @+1 {{cannot be lowered to spirv: it has no type for i64}}
  %r = arith.addi %a, %a : i64
  return
}

// -----

func.func @f(%a: tensor<2xi32>) {
  // expected-error @+1 {{cannot be lowered to spirv: none of its lowerings takes these types}}
  %r = arith.addi %a, %a : tensor<2xi32>
  return
}

// -----

func.func @f(%a: i1) {
  // expected-error @+1 {{cannot be lowered to spirv: its value does not fit in 32 bits}}
  %r = arith.constant 5000000000 : index
  return
}

// -----

func.func @f(%a: i1) {
  // expected-error @+1 {{cannot be lowered to spirv: it has more than 65532 elements}}
  %r = arith.constant dense<1> : tensor<70000xi32>
  return
}

// -----

func.func @f(%a: i1) {
  // expected-error @+1 {{cannot be lowered to spirv: its value is not a dense vector or tensor}}
  %r = arith.constant sparse<[[0]], [1]> : tensor<2xi32>
  return
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Float16], []>, #spirv.resource_limits<>>} {
  func.func @f(%a: f16) {
    // expected-error @+1 {{cannot be lowered to spirv: the bits of its float need the capability Int16}}
    %r = arith.bitcast %a : f16 to i16
    return
  }
}

// -----

func.func @f(%a: f8E5M2) {
  // expected-error @+1 {{cannot be lowered to spirv: a float of 8 bits can be held, but not computed with}}
  %r = arith.extf %a : f8E5M2 to f32
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @+1 {{cannot be lowered to spirv: it cannot round to its type in that mode}}
  %r = arith.truncf %a upward : f32 to f16
  return
}
