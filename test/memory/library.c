// library.c: what a program that embeds Weft does.
#include "arith.def.h"
#include "builtin.def.h"
#include "cf.def.h"
#include "func.def.h"
#include "ir/context.h"
#include "jobs.h"
#include "ub.def.h"
#include "weft/amdgpu.h"
#include "weft/symbol.h"
#include "weft/text.h"
#include "weft/verify.h"

#include <stdlib.h>

static weft_op *read_module(weft_context *context, const char *path) {
  weft_context_allow_unregistered(context, true);
  if (!weft_context_add_dialect(context, &weft_func_dialect) || !weft_context_add_dialect(context, &weft_cf_dialect) ||
      !weft_context_add_dialect(context, &weft_ub_dialect) || !weft_context_add_dialect(context, &weft_arith_dialect))
    return NULL;
  const weft_source *source = weft_source_read(context, path);
  weft_op *module = source ? weft_builtin_module_build(&(weft_builder){.context = context}, NULL, NULL) : NULL;
  weft_block *body = module ? weft_block_create(context, weft_builtin_module_body(module)) : NULL;
  return body && weft_parse_source(context, source, body) && weft_verify(context, module) ? module : NULL;
}

static weft_op *first_op(weft_op *module, const char *name) {
  weft_op *op = module;
  while (strcmp(weft_op_name(op), name) != 0)
    op = weft_walk_next(module, op);
  return op;
}

// A renaming that fails must leave every name and reference as it was.
static bool rename_callee(weft_context *context, weft_op *module) {
  weft_op *callee = first_op(module, "func.func"), *user = first_op(module, "func.constant");
  const weft_attr *name = weft_symbol_name(callee), *reference = weft_func_constant_value(user);
  weft_symbols *symbols = weft_symbols_create(context);
  bool renamed = symbols && weft_symbols_rename(symbols, callee, WEFT_STR("finished"));
  if (!renamed && (weft_symbol_name(callee) != name || weft_func_constant_value(user) != reference))
    abort();
  weft_symbols_destroy(symbols);
  return renamed;
}

bool edit_module(weft_context *context, const char *path, weft_sink out) {
  weft_buffer text = {.heap = &context->heap};
  weft_op *module = read_module(context, path), *copy = module ? weft_op_clone(context, module) : NULL;
  bool succeeded = copy && rename_callee(context, copy) && weft_verify(context, copy) &&
                   weft_op_write(context, module, &(weft_print_options){.locations = true}, weft_buffer_sink(&text)) &&
                   weft_op_write(context, copy, &(weft_print_options){.generic = true}, weft_buffer_sink(&text));
  return hand_over(context, succeeded, &text, out);
}

bool compile_kernels(weft_context *context, const char *path, weft_sink out) {
  const weft_source *source = weft_source_read(context, path);
  return source && weft_amdgpu_compile_text(context, "jit", source->text, out);
}
