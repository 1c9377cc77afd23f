module {
  "weft.values"() {term = #spirv.vce<v1.3, [Shader, Int8], [SPV_KHR_8bit_storage]>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #spirv.resource_limits<max_compute_workgroup_size = [256, 256, 64], subgroup_size = 64>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #spirv.target_env<#spirv.vce<v1.6, [Shader], []>, api=Vulkan, AMD:DiscreteGPU:9, #spirv.resource_limits<>>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #spirv.interface_var_abi<(0, 1), StorageBuffer>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #spirv.storage_class<StorageBuffer>} : () -> ()
}

// -----
module {
  "weft.values"() {term = !spirv.ptr<f32, Function>} : () -> ()
}

// -----
module {
  "weft.values"() {term = !spirv.array<4 x f32, stride=4>} : () -> ()
}

// -----
module {
  "weft.values"() {term = !spirv.rtarray<f32, stride=4>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #spirv.member<f32 [4]>} : () -> ()
}

// -----
module {
  "weft.values"() {term = !spirv.struct<(i32 [0], !spirv.rtarray<f32, stride=4> [4])>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #spirv.addressing_model<Logical>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #spirv.memory_model<GLSL450>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #spirv.function_control<Inline|Pure>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #spirv.linkage_type<Export>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Import>>} : () -> ()
}

// -----
module {
  spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  }
}

// -----
module {
  spirv.func @text() "None"
}

// -----
module {
  spirv.func @name() "None"
  spirv.FunctionCall @name() : () -> ()
}

// -----
module {
  spirv.func @nothing() "None" {
    spirv.Return
  }
}

// -----
module {
  spirv.Unreachable
}

// -----
module {
  "weft.host"() ({
    spirv.Branch ^bb1
  ^bb1:  // pred: ^bb0
    "weft.end"() : () -> ()
  }, {
  }) : () -> ()
}

// -----
module {
  "weft.host"() ({
    %0 = "weft.values"() : () -> i1
    spirv.BranchConditional %0, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    "weft.end"() : () -> ()
  ^bb2:  // pred: ^bb0
    "weft.end"() : () -> ()
  }, {
  }) : () -> ()
}

// -----
module {
  "weft.host"() ({
    %0 = "weft.values"() : () -> i32
    spirv.Switch %0 : i32, [
      default: ^bb1]
  ^bb1:  // pred: ^bb0
    "weft.end"() : () -> ()
  }, {
  }) : () -> ()
}

// -----
module {
  "weft.values"() {term = #spirv.selection_control<Flatten>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #spirv.loop_control<Unroll>} : () -> ()
}

// -----
module {
  %0 = "weft.values"() : () -> i1
  %1 = "weft.values"() : () -> i32
  %2 = "weft.values"() : () -> i32
  %3 = spirv.mlir.selection -> i32 {
    spirv.BranchConditional %0, ^bb1, ^bb2(%1 : i32)
  ^bb1:  // pred: ^bb0
    spirv.Branch ^bb2(%2 : i32)
  ^bb2(%4: i32):  // 2 preds: ^bb0, ^bb1
    spirv.mlir.merge %4 : i32
  }
}

// -----
module {
  %0 = "weft.values"() : () -> i1
  spirv.mlir.loop {
    spirv.Branch ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb2
    spirv.BranchConditional %0, ^bb2, ^bb3
  ^bb2:  // pred: ^bb1
    spirv.Branch ^bb1
  ^bb3:  // pred: ^bb1
    spirv.mlir.merge
  }
}

// -----
module {
  spirv.mlir.selection {
    spirv.Branch ^bb1
  ^bb1:  // pred: ^bb0
    spirv.mlir.merge
  }
}

// -----
module {
  %cst1_i32 = spirv.Constant 1 : i32
}

// -----
module {
  %0 = spirv.Undef : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.CompositeConstruct %0, %1 : (f32, f32) -> vector<2xf32>
}

// -----
module {
  %0 = "weft.values"() : () -> !spirv.struct<(i32, f32)>
  %1 = spirv.CompositeExtract %0[1 : i32] : !spirv.struct<(i32, f32)>
}

// -----
module {
  %0 = spirv.Variable : !spirv.ptr<f32, Function>
}

// -----
module {
  %0 = "weft.values"() : () -> !spirv.ptr<!spirv.array<4 x f32>, Private>
  %1 = "weft.values"() : () -> i32
  %2 = spirv.AccessChain %0[%1] : !spirv.ptr<!spirv.array<4 x f32>, Private>, i32 -> !spirv.ptr<f32, Private>
}

// -----
module {
  %0 = "weft.values"() : () -> !spirv.ptr<f32, Generic>
  %1 = "weft.values"() : () -> i32
  %2 = spirv.PtrAccessChain %0[%1] : !spirv.ptr<f32, Generic>, i32 -> !spirv.ptr<f32, Generic>
}

// -----
module {
  %0 = "weft.values"() : () -> !spirv.ptr<f32, Function>
  %1 = spirv.Load "Function" %0 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> !spirv.ptr<f32, Function>
  %1 = "weft.values"() : () -> f32
  spirv.Store "Function" %0, %1 : f32
}

// -----
module {
  "weft.values"() {term = #spirv.fp_rounding_mode<RTZ>} : () -> ()
}

// -----
module {
  %0 = "weft.values"() : () -> i1
  %1 = "weft.values"() : () -> f32
  %2 = "weft.values"() : () -> f32
  %3 = spirv.Select %0, %1, %2 : i1, f32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = spirv.SNegate %0 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = spirv.Not %0 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.IAdd %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.ISub %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.IMul %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.BitwiseOr %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.BitwiseXor %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.BitwiseAnd %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.UDiv %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.SDiv %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.UMod %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.SRem %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.SMod %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.ShiftRightLogical %0, %1 : i32, i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.ShiftRightArithmetic %0, %1 : i32, i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.ShiftLeftLogical %0, %1 : i32, i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.IAddCarry %0, %1 : !spirv.struct<(i32, i32)>
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.UMulExtended %0, %1 : !spirv.struct<(i32, i32)>
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.SMulExtended %0, %1 : !spirv.struct<(i32, i32)>
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = spirv.FNegate %0 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.FAdd %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.FSub %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.FMul %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.FDiv %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.FRem %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.FMod %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = spirv.IsNan %0 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = spirv.IsInf %0 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> i1
  %1 = spirv.LogicalNot %0 : i1
}

// -----
module {
  %0 = "weft.values"() : () -> i1
  %1 = "weft.values"() : () -> i1
  %2 = spirv.LogicalEqual %0, %1 : i1
}

// -----
module {
  %0 = "weft.values"() : () -> i1
  %1 = "weft.values"() : () -> i1
  %2 = spirv.LogicalNotEqual %0, %1 : i1
}

// -----
module {
  %0 = "weft.values"() : () -> i1
  %1 = "weft.values"() : () -> i1
  %2 = spirv.LogicalOr %0, %1 : i1
}

// -----
module {
  %0 = "weft.values"() : () -> i1
  %1 = "weft.values"() : () -> i1
  %2 = spirv.LogicalAnd %0, %1 : i1
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.IEqual %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.INotEqual %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.UGreaterThan %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.SGreaterThan %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.UGreaterThanEqual %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.SGreaterThanEqual %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.ULessThan %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.SLessThan %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.ULessThanEqual %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.SLessThanEqual %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.FOrdEqual %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.FUnordEqual %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.FOrdNotEqual %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.FUnordNotEqual %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.FOrdLessThan %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.FUnordLessThan %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.FOrdGreaterThan %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.FUnordGreaterThan %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.FOrdLessThanEqual %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.FUnordLessThanEqual %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.FOrdGreaterThanEqual %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.FUnordGreaterThanEqual %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.Ordered %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.Unordered %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = spirv.ConvertFToU %0 : f32 to i32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = spirv.ConvertFToS %0 : f32 to i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = spirv.ConvertSToF %0 : i32 to f32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = spirv.ConvertUToF %0 : i32 to f32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = spirv.UConvert %0 : i32 to i64
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = spirv.SConvert %0 : i32 to i64
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = spirv.FConvert %0 : f32 to f64
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = spirv.Bitcast %0 : f32 to i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = spirv.GL.SAbs %0 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.GL.UMin %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.GL.SMin %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.GL.UMax %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.GL.SMax %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.GL.FMin %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.GL.FMax %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = spirv.CL.s_abs %0 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.CL.s_max %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.CL.u_max %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.CL.s_min %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = spirv.CL.u_min %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.CL.fmax %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = spirv.CL.fmin %0, %1 : f32
}

