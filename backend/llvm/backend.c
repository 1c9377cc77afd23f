// backend.c: what the LLVM back end adds to a compiler. Its output lowers whatever is not yet in the llvm dialect.
#include "builtin.def.h"
#include "convert/reconcile.h"
#include "passes/buffers/lower.h"
#include "passes/scf_to_cf.h"
#include "to_llvm.def.h"
#include "weft/driver.h"
#include "weft/pass.h"
#include "weft/verify.h"
#include "llvm/convert/convert.h"
#include "llvm/write/writer.h"

// The conversion has no lowerings for `scf`, which becomes branches first. But a user's lowering may make more of it,
// or open up a region that could not hold branches, so the two steps take turns for as long as that gets anywhere.
static bool convert(weft_context *context, weft_op *module) {
  bool has_left_scf = false;
  weft_llvm_options options = {.demand = WEFT_CONVERSION_FULL,
                               .flushes_messages = true,
                               .index_width = weft_llvm_layout_index_width(module),
                               .has_left_scf = &has_left_scf};
  weft_pass pass = {.context = context, .op = module};
  if (!weft_scf_to_branches(&pass, true) || !weft_llvm_convert(&pass, &options))
    return false;
  while (has_left_scf) {
    if (!weft_verify(context, module) || !weft_scf_to_branches(&pass, true))
      return false;
    options.has_left_scf = pass.changed_nothing ? NULL : &has_left_scf; // the last turn reports what is stuck
    has_left_scf = false;
    if (!weft_llvm_convert(&pass, &options))
      return false;
  }
  return true;
}

static bool lower(weft_context *context, weft_op *module) {
  return weft_buffers_lower(context, module) && convert(context, module) && weft_reconcile_casts(context, module) &&
         weft_verify(context, module);
}

static bool write_llvm(weft_context *context, weft_op *module, weft_sink sink) {
  if (!weft_op_is(module, &weft_builtin_module_info))
    return weft_op_error(context, module, "cannot be written as LLVM IR: it is not in a module");
  const weft_attr *layout = weft_op_attr(module, WEFT_STR("llvm.data_layout"));
  return weft_context_finish(context,
                             (!layout || weft_llvm_layout_check(context, module, layout)) && lower(context, module)) &&
         weft_llvm_write(context, module, sink);
}

static const weft_output outputs[] = {{"llvm", "LLVM IR, as text that clang reads", .write = write_llvm}};

const weft_backend weft_llvm_backend = {{outputs, WEFT_COUNT(outputs)}, &weft_to_llvm_dialect};
