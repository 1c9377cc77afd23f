// func.c: makes an indirect call of a known function direct.
#include "func.def.h"

#include "ir/lists.h"
#include "weft/rewriter.h"

bool weft_func_call_indirect_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  const weft_value *function = weft_func_call_indirect_function(op);
  const weft_op *constant = weft_value_op(function);
  if (!weft_op_is(constant, &weft_func_constant_info))
    return false;
  weft_builder builder = weft_rewriter_before(rewriter, op);
  weft_value_list arguments = weft_operand_values(builder.context, weft_func_call_indirect_operands(op));
  if (!arguments.items)
    return false;
  weft_op *call =
      weft_func_call_build(&builder, weft_func_call_indirect_arg_attrs(op), weft_func_call_indirect_res_attrs(op),
                           weft_func_constant_value(constant), NULL, arguments, weft_type_results(function->type));
  return weft_rewriter_replace_op(rewriter, op, call);
}
