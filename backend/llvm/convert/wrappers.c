// wrappers.c: the function `_mlir_ciface_NAME`, which C can call or define.
//
// It takes each memref as the address of its descriptor, and writes a result that is a struct to an address that comes
// before the parameters. If the function has a body, the wrapper calls it. If not, the function is given one that calls
// the wrapper.
#include "llvm/convert/calling.h"

#include "func.def.h"
#include "ir/lists.h"
#include "support/buffer.h"

typedef struct wrapping {
  weft_conversion *conversion;
  weft_context *context;
  const weft_llvm_signature *signature;
  weft_type_list parameters; // as they were written
  uint32_t skip;             // 1 if the result goes through memory
  weft_op *function, *wrapper;
  weft_builder builder;
} wrapping;

// ---- Its signature

static const weft_type *wrapper_type(const wrapping *self) {
  uint32_t count = self->skip + self->parameters.count;
  const weft_type **types = WEFT_NEW(&self->context->scratch, const weft_type *, count);
  for (uint32_t i = 0; types && i < count; i++)
    types[i] = i < self->skip || weft_type_is_memref(self->parameters.items[i - self->skip])
                   ? weft_llvm_state_of(self->conversion)->pointer
                   : *self->signature->parts[i - self->skip].items;
  const weft_type *result = self->skip ? NULL : self->signature->result;
  return types ? weft_llvm_function(self->context, (weft_type_list){types, count}, result, false) : NULL;
}

// A memref keeps the attributes that its parts have lost.
static const weft_attr *wrapper_arg_attrs(const wrapping *self, const weft_attr *written) {
  const weft_attr **dicts = WEFT_NEW(&self->context->scratch, const weft_attr *, written->count + 1);
  if (!dicts || !(*dicts = weft_attr_dict(self->context, NULL, 0)))
    return NULL;
  const weft_attr *const *lowered = weft_llvm_func_arg_attrs(self->function)->children;
  for (uint32_t i = 0; i < written->count; lowered += self->signature->parts[i++].count)
    dicts[self->skip + i] = weft_type_is_memref(self->parameters.items[i]) ? written->children[i] : *lowered;
  return weft_attr_array(self->context, (weft_attr_list){dicts, self->skip + written->count});
}

static bool declare_wrapper(wrapping *self, const weft_op *original) {
  static const char *const dropped[] = {"llvm.linkage", "llvm.readnone", "func.varargs", "linkage", "CConv", NULL};
  weft_context *context = self->context;
  weft_buffer text = {.heap = &context->heap};
  weft_buffer_put_text(&text, "_mlir_ciface_");
  weft_buffer_put(&text, weft_attr_bytes(weft_func_func_sym_name(original)));
  const weft_attr *name = text.failed ? NULL : weft_attr_string(context, weft_buffer_text(&text));
  weft_buffer_free(&text);
  weft_builder builder = {context, self->function->block, self->function->next, original->loc};
  if (!(self->wrapper = weft_llvm_make_function(&builder, name, wrapper_type(self))))
    return false;
  const weft_attr **slots = weft_op_slots(self->wrapper), *arg_attrs = weft_func_func_arg_attrs(original);
  slots[WEFT_LLVM_FUNC_RES_ATTRS_SLOT] = self->skip ? NULL : weft_llvm_func_res_attrs(self->function);
  return weft_llvm_give_attrs(context, self->wrapper, original->extra, dropped) &&
         weft_op_set_attr(context, self->wrapper, WEFT_STR("sym_visibility"),
                          weft_func_func_sym_visibility(original)) &&
         (!arg_attrs || (slots[WEFT_LLVM_FUNC_ARG_ATTRS_SLOT] = wrapper_arg_attrs(self, arg_attrs))) &&
         weft_llvm_add_symbol(self->conversion, self->wrapper);
}

// ---- The body of one or the other

// Returns the parameters.
static weft_value *const *open_body(wrapping *self, weft_op *function) {
  static weft_value *const none[1];
  weft_type_list inputs = weft_type_inputs(weft_llvm_func_type_signature(weft_llvm_func_function_type(function)));
  weft_block *entry = weft_block_create(self->context, weft_llvm_func_body(function));
  if (!weft_block_add_arguments(self->context, entry, inputs, function->loc))
    return NULL;
  self->builder = (weft_builder){self->context, entry, NULL, function->loc};
  return inputs.count ? entry->arguments : none;
}

static weft_op *call(const wrapping *self, const weft_op *callee, weft_value_vector arguments,
                     const weft_type *result) {
  weft_op *made = self->context->heap.exhausted
                      ? NULL
                      : weft_llvm_make_call(&self->builder, weft_llvm_func_sym_name(callee),
                                            (weft_value_list){arguments.items, arguments.count}, result);
  if (made)
    weft_op_slots(made)[WEFT_LLVM_CALL_C_CONV_SLOT] = weft_op_slots(callee)[WEFT_LLVM_FUNC_C_CONV_SLOT];
  return made;
}

static bool define_wrapper(wrapping *self) {
  weft_value *const *given = open_body(self, self->wrapper);
  weft_value_vector arguments = {0};
  for (uint32_t i = 0; given && i < self->parameters.count; i++) {
    weft_value_list parts = {&given[self->skip + i], 1};
    if (weft_type_is_memref(self->parameters.items[i])) {
      const weft_type *descriptor = weft_conversion_type(self->conversion, self->parameters.items[i]);
      parts =
          weft_llvm_descriptor_unpack(&self->builder, weft_llvm_make_load(&self->builder, descriptor, *parts.items));
    }
    for (uint32_t k = 0; k < parts.count; k++)
      WEFT_PUSH(&self->context->scratch, arguments, parts.items[k]);
  }
  weft_op *made = given ? call(self, self->function, arguments, self->signature->result) : NULL;
  return made && (!self->skip || weft_llvm_make_store(&self->builder, made->results, *given)) &&
         weft_llvm_return_build(&self->builder, made->result_count > self->skip ? made->results : NULL);
}

static weft_value *make_room(const wrapping *self, const weft_type *type) {
  return weft_llvm_make_alloca(&self->builder, type, weft_llvm_make_index(self->conversion, &self->builder, 1));
}

static bool define_function(wrapping *self) {
  weft_value *const *given = open_body(self, self->function);
  const weft_type *result = self->signature->result;
  weft_value_vector arguments = {0};
  if (!given || (self->skip && !WEFT_PUSH(&self->context->scratch, arguments, make_room(self, result))))
    return false;
  for (uint32_t i = 0; i < self->parameters.count; given += self->signature->parts[i++].count) {
    weft_value *argument = *given;
    if (weft_type_is_memref(self->parameters.items[i])) {
      const weft_type *type = weft_conversion_type(self->conversion, self->parameters.items[i]);
      weft_value *descriptor =
          weft_llvm_descriptor_pack(&self->builder, type, (weft_value_list){given, self->signature->parts[i].count});
      argument = make_room(self, type);
      weft_llvm_make_store(&self->builder, descriptor, argument);
    }
    WEFT_PUSH(&self->context->scratch, arguments, argument);
  }
  weft_op *made = call(self, self->wrapper, arguments, self->skip ? NULL : result);
  if (!made)
    return false;
  weft_value *value = self->skip ? weft_llvm_make_load(&self->builder, result, *arguments.items)
                      : result   ? made->results
                                 : NULL;
  const weft_attr **linkage = &weft_op_slots(self->function)[WEFT_LLVM_FUNC_LINKAGE_SLOT];
  *linkage = weft_llvm_linkage_of(self->context, WEFT_LLVM_LINKAGE_PRIVATE);
  return weft_llvm_return_build(&self->builder, value) && !self->context->heap.exhausted;
}

bool weft_llvm_add_wrapper(weft_conversion *conversion, const weft_op *original, weft_op *function,
                           const weft_llvm_signature *signature) {
  wrapping self = {conversion,
                   conversion->context,
                   signature,
                   weft_type_inputs(signature->original),
                   weft_attr_is_a(signature->result, &weft_llvm_struct_type_info),
                   .function = function};
  return declare_wrapper(&self, original) &&
         (weft_llvm_func_body(function)->first ? define_wrapper(&self) : define_function(&self));
}
