// convert.c: sets up a conversion to the llvm dialect.
#include "llvm/convert/convert.h"

#include "scf.def.h"

// A memref parameter was replaced by the parts of its descriptor, or by a bare pointer.
static weft_value *join(weft_conversion *conversion, const weft_builder *builder, weft_value_list parts,
                        const weft_type *original) {
  const weft_type *descriptor = weft_conversion_type(conversion, original);
  if (!descriptor || !weft_type_is_memref(original))
    return NULL;
  if (parts.count > 1)
    return weft_llvm_descriptor_pack(builder, descriptor, parts);
  return weft_attr_is_a(parts.items[0]->type, &weft_llvm_ptr_type_info)
             ? weft_llvm_descriptor_of_static(conversion, builder, original, parts.items[0], parts.items[0])
             : NULL;
}

static bool is_in_scf(const weft_op *op) {
  while (op && op->kind->dialect != &weft_scf_dialect)
    op = weft_op_parent(op);
  return op != NULL;
}

bool weft_llvm_convert(weft_pass *pass, const weft_llvm_options *options) {
  weft_context *context = pass->context;
  uint32_t index_width = options->index_width ? options->index_width : WEFT_INDEX_WIDTH;
  weft_llvm_state state = {*options, pass->op, weft_type_integer(context, index_width, WEFT_SIGNLESS),
                           weft_llvm_pointer(context, 0), .arena.heap = &context->heap};
  weft_conversion conversion = {.context = context,
                                .target = &weft_llvm_dialect,
                                .sources = options->sources,
                                .demand = options->demand,
                                .keeps_attributes = true,
                                .folds = true,
                                .convert_type = weft_llvm_convert_type,
                                .join = join,
                                .fallback = weft_llvm_unroll,
                                .may_stay = options->has_left_scf ? is_in_scf : NULL,
                                .state = &state};
  bool ok = state.index && state.pointer && weft_conversion_run(&conversion, pass->op);
  pass->changed_nothing = !conversion.changed;
  if (options->has_left_scf)
    *options->has_left_scf = conversion.has_let_stay;
  weft_arena_free(&state.arena);
  return ok;
}
