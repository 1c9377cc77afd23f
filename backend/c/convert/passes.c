// passes.c: the conversions to emitc, which differ in the dialects that they lower and in what they do with types.
#include "c/convert/convert.h"

#include "ir/context.h"
#include "to_emitc.def.h"
#include "weft/internal/rules.h"
#include "weft/pass.h"
#include "weft/verify.h"

bool weft_emitc_convert(weft_conversion *conversion, weft_op *root) {
  weft_emitc_state *state = weft_emitc_state_of(conversion);
  conversion->target = &weft_emitc_dialect;
  if (!conversion->convert_type)
    conversion->convert_type = weft_emitc_convert_type;
  state->arena = (weft_arena){.heap = &conversion->context->heap};
  state->structures = (weft_map){0};
  bool ok = weft_conversion_run(conversion, root);
  weft_arena_free(&state->arena);
  return ok;
}

// ---- One dialect

static bool convert_dialect(weft_pass *pass, const weft_dialect_info *dialect, weft_emitc_state state,
                            bool (*may_stay)(const weft_op *)) {
  const weft_attr *name = weft_attr_string(pass->context, weft_str_of(dialect->name));
  weft_conversion conversion = {.context = pass->context,
                                .sources = {&name, 1},
                                .demand = WEFT_CONVERSION_SOURCES,
                                .folds = true,
                                .may_stay = may_stay,
                                .state = &state};
  return name && weft_emitc_convert(&conversion, pass->op);
}

static bool is_indirect(const weft_op *op) {
  return weft_op_is(op, &weft_func_constant_info) || weft_op_is(op, &weft_func_call_indirect_info);
}

static bool is_no_statement(const weft_op *op) {
  return !weft_op_is(op, &weft_scf_for_info) && !weft_op_is(op, &weft_scf_if_info) &&
         !weft_op_is(op, &weft_scf_index_switch_info) && !weft_op_is(op, &weft_scf_while_info);
}

bool weft_to_emitc_convert_func_to_emitc_run(weft_pass *pass) {
  weft_emitc_state state = {weft_to_emitc_convert_func_to_emitc_lower_to_cpp(pass->options), .keeps_index = true};
  return convert_dialect(pass, &weft_func_dialect, state, is_indirect);
}

bool weft_to_emitc_convert_arith_to_emitc_run(weft_pass *pass) {
  return convert_dialect(pass, &weft_arith_dialect, (weft_emitc_state){0}, NULL);
}

bool weft_to_emitc_convert_scf_to_emitc_run(weft_pass *pass) {
  return convert_dialect(pass, &weft_scf_dialect, (weft_emitc_state){0}, is_no_statement);
}

bool weft_to_emitc_convert_memref_to_emitc_run(weft_pass *pass) {
  bool is_cpp = weft_to_emitc_convert_memref_to_emitc_lower_to_cpp(pass->options);
  return convert_dialect(pass, &weft_memref_dialect, (weft_emitc_state){is_cpp, .keeps_index = true}, NULL) &&
         weft_emitc_include_headers(pass->context, pass->op, is_cpp);
}

// ---- Every dialect

static bool has_lowerings(const weft_context *context, weft_str name) {
  const weft_context *root = context->root ? context->root : context;
  for (uint32_t i = 0; i < root->dialects.count; i++) {
    const weft_dialect_info *dialect = root->dialects.items[i];
    for (uint32_t k = 0; k < dialect->lowerings.count; k++) {
      const weft_lowering *lowering = dialect->lowerings.items[k];
      const char *lowered = lowering->op ? lowering->op->definition.name : "";
      if (lowering->target == &weft_emitc_dialect && strcspn(lowered, ".") == name.size &&
          !memcmp(lowered, name.data, name.size))
        return true;
    }
  }
  return false;
}

bool weft_to_emitc_convert_to_emitc_run(weft_pass *pass) {
  const weft_attr *filter = weft_to_emitc_convert_to_emitc_filter_dialects(pass->options);
  weft_attr_list sources = filter ? weft_attr_children(filter) : (weft_attr_list){0};
  weft_emitc_state state = {weft_to_emitc_convert_to_emitc_lower_to_cpp(pass->options), .keeps_index = sources.count};
  for (uint32_t i = 0; i < sources.count; i++) {
    weft_str name = weft_attr_bytes(sources.items[i]);
    if (!name.size || !has_lowerings(pass->context, name))
      return weft_op_error(pass->context, pass->op, "cannot be converted: no dialect '%.*s' has lowerings to emitc",
                           WEFT_STR_ARG(name));
    state.keeps_index &= weft_str_is(name, "func") || weft_str_is(name, "memref"); // as their own passes do
  }
  return weft_emitc_convert(&(weft_conversion){pass->context, .sources = sources, .folds = true, .state = &state},
                            pass->op);
}
