// RUN: weft-opt --split-input-file --verify-diagnostics %s

// expected-error @below {{'tensor.empty' op has 0 sizes, but tensor<?xf32> needs 1}}
%0 = tensor.empty() : tensor<?xf32>

// -----

func.func @f(%x: f32) {
  // expected-error @below {{'tensor.from_elements' op has 1 elements, but tensor<2xf32> needs 2}}
  %0 = tensor.from_elements %x : tensor<2xf32>
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  // expected-error @below {{'tensor.extract' op has 0 indices, but tensor<4xf32> has the rank 1}}
  %0 = tensor.extract %t[] : tensor<4xf32>
  return
}

// -----

func.func @f(%a: tensor<4xf32>) {
  // expected-error @below {{'tensor.cast' op cannot cast tensor<4xf32> to tensor<5xf32>}}
  %0 = tensor.cast %a : tensor<4xf32> to tensor<5xf32>
  return
}

// -----

func.func @f(%t: tensor<f32>, %i: index) {
  // expected-error @below {{'tensor.dim' op operand 'source' must be a tensor of any type with at least one dimension, but is tensor<f32>}}
  %0 = tensor.dim %t, %i : tensor<f32>
  return
}
