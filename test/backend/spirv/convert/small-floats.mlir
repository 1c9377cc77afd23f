// A small float becomes an i8, and an i8 an i32. A block is converted once, however many branches lead to it.
// RUN: weft-opt --convert-cf-to-spirv --convert-tensor-to-spirv %s | FileCheck %s

// CHECK: spirv.BranchConditional %{{.*}}, ^bb1(%{{.*}} : i8), ^bb1(%{{.*}} : i8)
// CHECK: ^bb1(%{{.*}}: i8):
func.func @choose(%c: i1, %a: f8E5M2, %b: f8E5M2) -> f8E5M2 {
  cf.cond_br %c, ^join(%a : f8E5M2), ^join(%b : f8E5M2)
^join(%x: f8E5M2):
  return %x : f8E5M2
}

// In an array it is an i32, so none can be made of single ones.
// CHECK: tensor.from_elements
func.func @pair(%a: f8E5M2) -> tensor<2xf8E5M2> {
  %t = tensor.from_elements %a, %a : tensor<2xf8E5M2>
  return %t : tensor<2xf8E5M2>
}
