// assert.c: lowers cf.assert to a branch round a block that prints the message and aborts.
//
// Splitting a block moves the ops after the split. So that each moves once, the first assertion splits its block after
// all of them, from the back. Until the walk gets there, each later one ends its block, and has its continuation noted.
#include "llvm/convert/convert.h"

#include "cf.def.h"
#include "ir/fields.h"
#include "to_llvm.def.h"

// NULL if the op cannot have one.
static weft_block *take_continuation(weft_conversion *conversion, weft_op *op) {
  weft_llvm_state *state = weft_llvm_state_of(conversion);
  for (weft_op *other = op->next ? op->block->last->previous : NULL; other; other = other->previous) {
    weft_block *rest = weft_op_is(other, &weft_cf_assert_info) && other->next
                           ? weft_block_split(conversion->context, op->block, other->next)
                           : NULL;
    if (rest && !weft_map_set(&state->continuations, &state->arena, other, rest))
      return NULL;
    if (other == op)
      break;
  }
  weft_block *rest = weft_map_get(&state->continuations, op);
  return weft_map_set(&state->continuations, &state->arena, op, NULL) ? rest : NULL;
}

static weft_op *add_message(weft_conversion *conversion, const weft_op *op) {
  weft_context *context = conversion->context;
  weft_str text = weft_attr_bytes(weft_cf_assert_msg(op));
  int64_t size = (int64_t)++text.size; // the bytes of an attribute are followed by a NUL
  const weft_type *byte = weft_type_integer(context, 8, WEFT_SIGNLESS);
  const weft_type *tensor = weft_type_tensor(context, (weft_shape){&size, 1}, byte, NULL);
  return weft_llvm_add_constant(conversion, op, "assert_msg", weft_llvm_array(context, size, byte),
                                tensor ? weft_attr_dense(context, tensor, text) : NULL);
}

static const weft_type *c_int(const weft_conversion *conversion) {
  return weft_type_integer(conversion->context, 32, WEFT_SIGNLESS);
}

// A name that is taken is thus reported at the assertion, before its block is touched.
static bool declare_callees(weft_conversion *conversion, const weft_op *op) {
  const weft_llvm_state *state = weft_llvm_state_of(conversion);
  weft_type_list address = {&state->pointer, 1};
  return weft_llvm_declare_library(conversion, op, "puts", address, NULL) &&
         (!state->options.flushes_messages ||
          weft_llvm_declare_library(conversion, op, "fflush", address, c_int(conversion))) &&
         weft_llvm_declare_library(conversion, op, "abort", (weft_type_list){0}, NULL);
}

static bool flush_all_streams(weft_conversion *conversion, const weft_builder *builder) {
  weft_value *null = weft_op_result(weft_llvm_mlir_zero_build(builder, weft_llvm_state_of(conversion)->pointer));
  return weft_llvm_call_library(conversion, builder, "fflush", (weft_value_list){&null, 1}, c_int(conversion));
}

static weft_block *make_failure(weft_conversion *conversion, const weft_op *op, const weft_op *message) {
  weft_context *context = conversion->context;
  weft_builder builder = {context, weft_block_create(context, op->block->region), NULL, op->loc};
  const weft_attr *name = weft_attr_symbol(context, weft_llvm_mlir_global_sym_name(message));
  if (!builder.block || !name)
    return NULL;
  weft_value *text =
      weft_op_result(weft_llvm_mlir_addressof_build(&builder, name, weft_llvm_state_of(conversion)->pointer));
  text = weft_llvm_make_offset(&builder, text, weft_llvm_mlir_global_global_type(message), NULL, 0,
                               WEFT_LLVM_NO_WRAP_NONE);
  bool ok = weft_llvm_call_library(conversion, &builder, "puts", (weft_value_list){&text, 1}, NULL) &&
            (!weft_llvm_state_of(conversion)->options.flushes_messages || flush_all_streams(conversion, &builder)) &&
            weft_llvm_call_library(conversion, &builder, "abort", (weft_value_list){0}, NULL) &&
            weft_llvm_unreachable_build(&builder);
  return ok ? builder.block : NULL;
}

bool weft_to_llvm_assertion_lower(weft_conversion *conversion, weft_op *op) {
  if (weft_region_declares(op->block->region, WEFT_REGION_ONE_BLOCK) ||
      (!op->next && !weft_map_get(&weft_llvm_state_of(conversion)->continuations, op)))
    return weft_conversion_refuse(conversion, "the region of '%s' cannot hold its branch",
                                  weft_op_name(weft_op_parent(op)));
  weft_op *message = add_message(conversion, op);
  weft_block *rest = message && declare_callees(conversion, op) ? take_continuation(conversion, op) : NULL;
  weft_block *failure = rest ? make_failure(conversion, op, message) : NULL;
  weft_builder builder = weft_conversion_before(conversion, op);
  return failure &&
         weft_conversion_replace_op(conversion, op,
                                    weft_llvm_cond_br_build(&builder, weft_cf_assert_condition(op), NULL, rest,
                                                            (weft_value_list){0}, failure, (weft_value_list){0}));
}
