module attributes {transform.with_named_sequence} {
  transform.named_sequence private @ext(!transform.any_op {transform.consumed}) -> !transform.any_op
  transform.named_sequence @id(%arg0: !transform.any_op {transform.readonly}) -> !transform.any_op attributes {foo} {
    transform.yield %arg0 : !transform.any_op
  }
  transform.named_sequence @empty(%arg0: !transform.any_op {transform.readonly}) {
    transform.yield 
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["func.func", "a.b"]} attributes {sym_name = "f"} filter_result_type = i32 filter_operand_types = [i32, f32] in %arg0 {x} : (!transform.any_op) -> !transform.op<"func.func">
    %1 = transform.structured.match in %arg0 : (!transform.any_op) -> !transform.any_op
    %2 = transform.structured.match attributes {a} in %arg0 : (!transform.any_op) -> !transform.any_op
    %3 = transform.get_parent_op %1 {allow_empty_results, deduplicate, isolated_from_above, nth_parent = 2 : i64, op_name = "a"} : (!transform.any_op) -> !transform.any_op
    %4 = transform.get_parent_op %1 : (!transform.any_op) -> !transform.any_op
    %5 = transform.get_result %1[0, -1] {x} : (!transform.any_op) -> !transform.any_value
    %6 = transform.get_result %1[all] : (!transform.any_op) -> !transform.any_value
    %7 = transform.get_operand %1[except(0, 1)] : (!transform.any_op) -> !transform.any_value
    %8 = transform.get_defining_op %5 : (!transform.any_value) -> !transform.any_op
    %9 = transform.get_producer_of_operand %1[1] : (!transform.any_op) -> !transform.any_op
    %10:2 = transform.split_handle %1 {fail_on_payload_too_small = false, overflow_result = 1 : i64, pass_through_empty_handle = false} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %11 = transform.split_handle %1 : (!transform.any_op) -> !transform.any_op
    %12 = transform.merge_handles deduplicate %1, %8 : !transform.any_op
    %13 = transform.merge_handles %1 {x} : !transform.any_op
    %14 = transform.cast %1 : !transform.any_op to !transform.op<"a.b">
    transform.debug.emit_remark_at %1, "hi" : !transform.any_op
    transform.apply_dce to %1 : !transform.any_op
    %15 = transform.func.cast_and_call @f(%5) -> %6 before %1 {
      transform.type_conversion.tensor.cast_shape_dynamic_dims ignore_dynamic_info
      transform.type_conversion.tensor.cast_shape_dynamic_dims
    } {x} : (!transform.any_op, !transform.any_value, !transform.any_value) -> !transform.any_op
    %16 = transform.func.cast_and_call %1 -> %6 after %1 : (!transform.any_op, !transform.any_value, !transform.any_op) -> !transform.any_op
    %transformed_module, %transformed_function = transform.func.replace_func_signature @f args_interchange = [0, 2, 1] results_interchange = [] at %2 {adjust_func_calls} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %transformed_module_0, %transformed_function_1 = transform.func.deduplicate_func_args @f at %4 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.apply_conversion_patterns to %1 {
      transform.apply_conversion_patterns.func.func_to_llvm
      transform.apply_conversion_patterns.dialect_to_llvm "arith"
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter {data_layout = "e", index_bitwidth = 32 : i64, use_aligned_alloc = true, use_bare_ptr = true, use_bare_ptr_call_conv = true, use_generic_functions = true}
    } {illegal_dialects = ["a"], illegal_ops = ["a.c"], legal_dialects = ["llvm"], legal_ops = ["a.b"], partial_conversion, preserve_handles} : !transform.any_op
    transform.apply_conversion_patterns to %1 {
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm"]} : !transform.any_op
    transform.apply_conversion_patterns to %1 {
    } {legal_dialects = ["llvm"]} : !transform.any_op
    transform.yield 
  }
}

