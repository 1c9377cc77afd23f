// builtin.c: removes conversion casts that change no type, or that undo others.
#include "builtin.def.h"

#include "convert/reconcile.h"
#include "ir/lists.h"
#include "weft/pass.h"
#include "weft/rewriter.h"

bool weft_builtin_unrealized_conversion_cast_canonicalize(weft_rewriter *rewriter, weft_op *op) {
  const weft_op *origin = weft_cast_origin(op);
  if (!origin)
    return false;
  weft_value_list values =
      weft_operand_values(weft_rewriter_context(rewriter), weft_builtin_unrealized_conversion_cast_inputs(origin));
  if (values.items)
    weft_rewriter_replace(rewriter, op, values.items);
  return values.items != NULL;
}

bool weft_builtin_reconcile_unrealized_casts_run(weft_pass *pass) {
  return weft_reconcile_casts(pass->context, pass->op);
}
