module {
  %0 = "weft.values"() : () -> !transform.any_op
  %1 = transform.structured.match ops{["func.call"]} in %0 : (!transform.any_op) -> !transform.any_op
}

// -----
module {
  %0 = "weft.values"() : () -> !transform.any_op
  %1 = transform.get_parent_op %0 {isolated_from_above} : (!transform.any_op) -> !transform.any_op
}

// -----
module {
  %0 = "weft.values"() : () -> !transform.any_op
  %1 = transform.get_result %0[0] : (!transform.any_op) -> !transform.any_value
}

// -----
module {
  %0 = "weft.values"() : () -> !transform.any_op
  %1 = transform.get_operand %0[except(0)] : (!transform.any_op) -> !transform.any_value
}

// -----
module {
  %0 = "weft.values"() : () -> !transform.any_value
  %1 = transform.get_defining_op %0 : (!transform.any_value) -> !transform.any_op
}

// -----
module {
  %0 = "weft.values"() : () -> !transform.any_op
  %1 = transform.get_producer_of_operand %0[0] : (!transform.any_op) -> !transform.any_op
}

// -----
module {
  %0 = "weft.values"() : () -> !transform.any_op
  %1:2 = transform.split_handle %0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
}

// -----
module {
  %0 = "weft.values"() : () -> !transform.any_op
  %1 = "weft.values"() : () -> !transform.any_op
  %2 = transform.merge_handles %0, %1 : !transform.any_op
}

// -----
module {
  %0 = "weft.values"() : () -> !transform.any_op
  %1 = transform.cast %0 : !transform.any_op to !transform.op<"func.func">
}

// -----
module {
  %0 = "weft.values"() : () -> !transform.any_op
  %1 = "weft.values"() : () -> !transform.any_value
  %2 = "weft.values"() : () -> !transform.any_value
  %3 = transform.func.cast_and_call @fast(%1) -> %2 before %0 : (!transform.any_op, !transform.any_value, !transform.any_value) -> !transform.any_op
}

// -----
module {
  transform.type_conversion.tensor.cast_shape_dynamic_dims ignore_dynamic_info
}

// -----
module {
  %0 = "weft.values"() : () -> !transform.any_op
  %transformed_module, %transformed_function = transform.func.replace_func_signature @f args_interchange = [1, 0] results_interchange = [] at %0 {adjust_func_calls} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
}

// -----
module {
  %0 = "weft.values"() : () -> !transform.any_op
  %transformed_module, %transformed_function = transform.func.deduplicate_func_args @f at %0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
}

// -----
module {
  %0 = "weft.values"() : () -> !transform.any_op
  transform.apply_conversion_patterns to %0 {
    transform.apply_conversion_patterns.func.func_to_llvm
  } with type_converter {
    transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
  } {legal_dialects = ["llvm"], partial_conversion} : !transform.any_op
}

// -----
module {
  transform.apply_conversion_patterns.func.func_to_llvm
}

// -----
module {
  transform.apply_conversion_patterns.dialect_to_llvm "arith"
}

// -----
module {
  transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter {index_bitwidth = 32 : i64}
}

// -----
module {
  "weft.values"() {term = !transform.any_op} : () -> ()
}

// -----
module {
  "weft.values"() {term = !transform.op<"func.func">} : () -> ()
}

// -----
module {
  "weft.values"() {term = !transform.any_value} : () -> ()
}

// -----
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    transform.yield 
  }
}

// -----
module attributes {transform.with_named_sequence} {
  transform.named_sequence @same(%arg0: !transform.any_op) -> !transform.any_op {
    transform.yield %arg0 : !transform.any_op
  }
}

// -----
module {
  %0 = "weft.values"() : () -> !transform.any_op
  transform.apply_dce to %0 : !transform.any_op
}

// -----
module {
  %0 = "weft.values"() : () -> !transform.any_op
  transform.debug.emit_remark_at %0, "found" : !transform.any_op
}

