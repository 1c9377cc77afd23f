// passes.c: runs a conversion, for the passes of to_spirv.def and for the writer.
#include "spirv/convert/lowering.h"

#include "weft/pass.h"

static const weft_attr *least_triple(weft_context *context) {
  static const int64_t shader = WEFT_SPIRV_CAPABILITY_SHADER;
  return weft_spirv_triple(context, WEFT_SPIRV_VERSION_V1_0, (weft_spirv_cases){&shader, 1}, (weft_spirv_cases){0});
}

bool weft_spirv_convert(weft_context *context, weft_op *root, const weft_spirv_options *options) {
  const weft_attr *triple = options->triple ? options->triple : weft_spirv_triple_of(root);
  if (!triple && !(triple = least_triple(context)))
    return false;
  weft_spirv_target target = {*options, weft_spirv_has_capability(triple, WEFT_SPIRV_CAPABILITY_SHADER),
                              weft_spirv_has_capability(triple, WEFT_SPIRV_CAPABILITY_KERNEL)};
  target.options.triple = triple;
  weft_conversion conversion = {.context = context,
                                .target = &weft_spirv_dialect,
                                .sources = options->sources,
                                .demand = options->demand,
                                .convert_type = weft_spirv_convert_type,
                                .state = &target};
  return weft_conversion_run(&conversion, root);
}

static bool convert_dialect(const weft_pass *pass, const char *dialect, weft_spirv_options options) {
  const weft_attr *name = weft_attr_string(pass->context, weft_str_of(dialect));
  options.sources = (weft_attr_list){&name, 1};
  return name && weft_spirv_convert(pass->context, pass->op, &options);
}

// The members of weft_spirv_options that the two emulation options of a pass give.
#define EMULATION(dialect)                                                                                             \
  .emulates_narrow_types = weft_to_spirv_convert_##dialect##_to_spirv_emulate_lt_32_bit_scalar_types(pass->options),   \
  .emulates_small_floats = weft_to_spirv_convert_##dialect##_to_spirv_emulate_unsupported_float_types(pass->options)

bool weft_to_spirv_convert_func_to_spirv_run(weft_pass *pass) {
  return convert_dialect(pass, "func", (weft_spirv_options){EMULATION(func)});
}

bool weft_to_spirv_convert_cf_to_spirv_run(weft_pass *pass) {
  return convert_dialect(pass, "cf", (weft_spirv_options){EMULATION(cf)});
}

bool weft_to_spirv_convert_arith_to_spirv_run(weft_pass *pass) {
  return convert_dialect(pass, "arith", (weft_spirv_options){.demand = WEFT_CONVERSION_SOURCES, EMULATION(arith)});
}

bool weft_to_spirv_convert_tensor_to_spirv_run(weft_pass *pass) {
  return convert_dialect(pass, "tensor", (weft_spirv_options){EMULATION(tensor)});
}

bool weft_to_spirv_convert_ub_to_spirv_run(weft_pass *pass) {
  return convert_dialect(pass, "ub",
                         (weft_spirv_options){.emulates_narrow_types = true, .emulates_small_floats = true});
}

bool weft_to_spirv_convert_memref_to_spirv_run(weft_pass *pass) {
  bool is_wide = weft_to_spirv_convert_memref_to_spirv_use_64bit_index(pass->options);
  return convert_dialect(
      pass, "memref",
      (weft_spirv_options){.emulates_narrow_types = true, .emulates_small_floats = true, .has_wide_index = is_wide});
}
