// A shader gets merge instructions, even after the passes have converted it, and a kernel keeps its branches.
// REQUIRES: spirv-tools
// RUN: weft-opt --emit=spirv %s -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=SHADER --implicit-check-not=Int64
// RUN: weft-opt --convert-func-to-spirv --convert-cf-to-spirv --convert-ub-to-spirv --emit=spirv %s -o %t.again.spv
// RUN: spirv-val %t.again.spv
// RUN: spirv-dis %t.again.spv | FileCheck %s --check-prefix=SHADER
// RUN: sed 's/\[Shader,/[Kernel, Addresses,/' %s | weft-opt --emit=spirv -o %t.kernel.spv
// RUN: spirv-val %t.kernel.spv
// RUN: spirv-dis %t.kernel.spv | FileCheck %s --check-prefix=KERNEL

// KERNEL: OpMemoryModel Physical64 OpenCL
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader, Int64], []>, #spirv.resource_limits<>>} {
  // SHADER: %irreducible = OpFunction
  // SHADER: OpLoopMerge
  // KERNEL: %irreducible = OpFunction
  // KERNEL-NOT: Merge
  // KERNEL: OpFunctionEnd
  func.func @irreducible(%a: i1, %b: i1, %x: i32) -> i32 {
    cf.cond_br %a, ^left(%x : i32), ^right(%x : i32)
  ^exit:
    return %sum : i32
  ^dead:
    cf.br ^left(%x : i32)
  ^left(%l: i32):
    cf.cond_br %b, ^right(%l : i32), ^never
  ^right(%r: i32):
    %sum = arith.addi %r, %x : i32
    cf.cond_br %a, ^left(%sum : i32), ^exit
  ^never:
    ub.unreachable
  }

  // A phi tells its values apart by the blocks that they come from.
  // SHADER: %twice = OpFunction
  // SHADER: OpSelectionMerge
  // KERNEL: %twice = OpFunction
  // KERNEL-NEXT: %[[C:.+]] = OpFunctionParameter
  // KERNEL-NEXT: %[[A:.+]] = OpFunctionParameter
  // KERNEL-NEXT: %[[B:.+]] = OpFunctionParameter
  // KERNEL-NEXT: %[[ENTRY:.+]] = OpLabel
  // KERNEL-NEXT: OpBranchConditional %[[C]] %[[EXIT:[0-9]+]] %[[DETOUR:[0-9]+]]
  // KERNEL-NEXT: %[[DETOUR]] = OpLabel
  // KERNEL-NEXT: OpBranch %[[EXIT]]
  // KERNEL-NEXT: %[[EXIT]] = OpLabel
  // KERNEL-NEXT: OpPhi %uint %[[A]] %[[ENTRY]] %[[B]] %[[DETOUR]]
  func.func @twice(%c: i1, %a: i32, %b: i32) -> i32 {
    cf.cond_br %c, ^exit(%a : i32), ^exit(%b : i32)
  ^exit(%r: i32):
    return %r : i32
  }

  // SHADER: %choose = OpFunction
  // SHADER: OpSelectionMerge
  // SHADER-NEXT: OpSwitch
  // KERNEL: OpSwitch %{{[0-9]+}} %{{[0-9]+}} 7 %{{[0-9]+}} 4294967295 %{{[0-9]+$}}
  func.func @choose(%n: i32, %a: i32) -> i32 {
    cf.switch %n : i32, [default: ^exit(%n : i32), 7: ^exit(%a : i32), -1: ^square, 7: ^exit(%n : i32)]
  ^square:
    %square = arith.muli %a, %a : i32
    cf.br ^exit(%square : i32)
  ^exit(%r: i32):
    return %r : i32
  }

  func.func @endless(%c: i1) -> i32 {
    %never = scf.execute_region -> i32 {
      cf.br ^again
    ^again:
      cf.br ^again
    }
    scf.if %c {
    }
    return %never : i32
  }
}
