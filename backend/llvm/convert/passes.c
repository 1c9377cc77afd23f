// passes.c: the passes of to_llvm.def. Each is one conversion, and they differ in which dialects it lowers.
#include "llvm/convert/convert.h"

#include "to_llvm.def.h"
#include "weft/pass.h"
#include "weft/verify.h"

#define DATA_LAYOUT WEFT_STR("llvm.data_layout")

static bool lower_dialect(weft_pass *pass, const char *dialect, weft_llvm_options options) {
  const weft_attr *name = weft_attr_string(pass->context, weft_str_of(dialect));
  options.sources = (weft_attr_list){&name, 1};
  return name && weft_llvm_convert(pass, &options);
}

bool weft_to_llvm_convert_arith_to_llvm_run(weft_pass *pass) {
  int64_t width = weft_to_llvm_convert_arith_to_llvm_index_bitwidth(pass->options);
  return lower_dialect(pass, "arith", (weft_llvm_options){.index_width = (uint32_t)width});
}

bool weft_to_llvm_convert_ub_to_llvm_run(weft_pass *pass) {
  int64_t width = weft_to_llvm_convert_ub_to_llvm_index_bitwidth(pass->options);
  return lower_dialect(pass, "ub", (weft_llvm_options){.index_width = (uint32_t)width});
}

bool weft_to_llvm_convert_cf_to_llvm_run(weft_pass *pass) {
  int64_t width = weft_to_llvm_convert_cf_to_llvm_index_bitwidth(pass->options);
  return lower_dialect(pass, "cf",
                       (weft_llvm_options){.demand = WEFT_CONVERSION_SOURCES, .index_width = (uint32_t)width});
}

// As in mlir-opt, only the next two passes look at the data layout.
static uint32_t width_or_layout(const weft_pass *pass, int64_t width) {
  return width ? (uint32_t)width : weft_llvm_layout_index_width(pass->op);
}

bool weft_to_llvm_finalize_memref_to_llvm_run(weft_pass *pass) {
  int64_t width = weft_to_llvm_finalize_memref_to_llvm_index_bitwidth(pass->options);
  return lower_dialect(pass, "memref", (weft_llvm_options){.index_width = width_or_layout(pass, width)});
}

bool weft_to_llvm_convert_func_to_llvm_run(weft_pass *pass) {
  int64_t width = weft_to_llvm_convert_func_to_llvm_index_bitwidth(pass->options);
  weft_llvm_options options = {.index_width = width_or_layout(pass, width),
                               .uses_bare_pointers =
                                   weft_to_llvm_convert_func_to_llvm_use_bare_ptr_memref_call_conv(pass->options)};
  const weft_attr *layout = weft_dict_get(pass->op->extra, DATA_LAYOUT);
  return (!layout || weft_llvm_layout_check(pass->context, pass->op, layout)) && lower_dialect(pass, "func", options);
}

static bool has_dialect(const weft_context *context, const weft_attr *name) {
  for (uint32_t i = 0; i < context->dialects.count; i++)
    if (weft_str_is(weft_attr_bytes(name), context->dialects.items[i]->name))
      return true;
  return false;
}

bool weft_to_llvm_convert_to_llvm_run(weft_pass *pass) {
  const weft_attr *filter = weft_to_llvm_convert_to_llvm_filter_dialects(pass->options);
  weft_llvm_options options = {.sources = filter ? weft_attr_children(filter) : (weft_attr_list){0},
                               .index_width = (uint32_t)weft_to_llvm_convert_to_llvm_index_bitwidth(pass->options),
                               .uses_bare_pointers =
                                   weft_to_llvm_convert_to_llvm_use_bare_ptr_memref_call_conv(pass->options)};
  for (uint32_t i = 0; i < options.sources.count; i++)
    if (!has_dialect(pass->context->root ? pass->context->root : pass->context, options.sources.items[i]))
      return weft_error(pass->context, pass->op->loc, "'filter-dialects' names '%s', which is not a dialect",
                        weft_attr_bytes(options.sources.items[i]).data);
  return weft_llvm_convert(pass, &options);
}

bool weft_to_llvm_set_llvm_module_datalayout_run(weft_pass *pass) {
  const weft_attr *layout = weft_to_llvm_set_llvm_module_datalayout_data_layout(pass->options);
  return weft_llvm_layout_check(pass->context, pass->op, layout) &&
         weft_op_set_attr(pass->context, pass->op, DATA_LAYOUT, layout);
}
