// calls.c: calls of functions, and of the intrinsics that `llvm.intr.*` ops stand for.
#include "llvm/write/writer.h"

#include "support/float.h"

void weft_llvm_put_call(weft_llvm_writer *self, const weft_op *op) {
  int64_t tail = weft_llvm_tailcallkind_attr_value(weft_llvm_call_tail_call_kind(op));
  if (tail != WEFT_LLVM_TAIL_CALL_NONE)
    weft_buffer_format(&self->out, "%s ", weft_enum_name(&weft_llvm_tail_call_info, tail));
  weft_llvm_put(self, "call");
  weft_llvm_put_flags(self, op);
  weft_llvm_put_result(self, op, op->result_count ? op->results->type : NULL);
  const weft_type *variadic = weft_llvm_call_var_callee_type(op);
  if (variadic) {
    weft_llvm_put(self, " ");
    weft_llvm_put_parameters(self, variadic, NULL, false);
  }
  weft_llvm_put(self, " ");
  const weft_attr *callee = weft_llvm_call_callee(op);
  if (callee)
    weft_llvm_put_symbol(self, callee);
  else
    weft_llvm_put_value(self, op->operands->value);
  weft_llvm_put(self, "(");
  for (uint32_t first = !callee, i = first; i < op->operand_count; i++) {
    const weft_value *argument = op->operands[i].value;
    weft_llvm_put(self, i > first ? ", " : "");
    weft_llvm_put_type(self, argument->type);
    weft_llvm_put_parameter_attributes(self, weft_llvm_call_arg_attrs(op), i - first, argument->type);
    weft_llvm_put(self, " ");
    weft_llvm_put_value(self, argument);
  }
  weft_llvm_put(self, ")");
  weft_llvm_put_function_attributes(self, op);
}

// ---- Intrinsics

// "Intrinsic Functions": the name of an overloaded one ends with the types that are free to vary.
static void put_suffix(weft_buffer *name, const weft_type *type) {
  weft_buffer_put_char(name, '.');
  if (type->kind == WEFT_TYPE_VECTOR)
    weft_buffer_format(name, "%sv%lld", *weft_type_scalable(type) ? "nx" : "",
                       (long long)weft_type_element_count(type));
  type = weft_type_element(type);
  if (type->kind == WEFT_TYPE_FLOAT)
    weft_buffer_put_text(name, weft_float_name((weft_float_format)type->number));
  else if (type->kind == WEFT_TYPE_INTEGER)
    weft_buffer_format(name, "i%u", weft_type_width(type));
  else
    weft_buffer_format(name, "p%u", (unsigned)weft_llvm_ptr_type_address_space(type));
}

static void put_intrinsic_name(weft_buffer *name, const weft_op *op) {
  weft_buffer_put_text(name, "llvm.");
  weft_buffer_put_text(name, weft_op_name(op) + strlen("llvm.intr."));
  if (weft_op_is(op, &weft_llvm_intr_experimental_constrained_fptrunc_info))
    put_suffix(name, op->results->type);
  for (uint32_t i = 0; i < (weft_op_is(op, &weft_llvm_intr_memcpy_info) ? op->operand_count : 1); i++)
    put_suffix(name, op->operands[i].value->type);
}

// What follows the operands: the attributes that LLVM takes as arguments.
static void put_immediates(weft_llvm_writer *self, const weft_op *op, bool has_values) {
  if (weft_op_is(op, &weft_llvm_intr_memcpy_info)) {
    weft_llvm_put(self, !has_values ? ", i1" : weft_llvm_intr_memcpy_is_volatile(op) ? ", i1 true" : ", i1 false");
  } else if (weft_op_is(op, &weft_llvm_intr_experimental_constrained_fptrunc_info)) {
    int64_t mode = weft_llvm_intr_experimental_constrained_fptrunc_roundingmode(op);
    int64_t behavior = weft_llvm_intr_experimental_constrained_fptrunc_fp_exception_behavior(op);
    if (has_values)
      weft_buffer_format(&self->out, ", metadata !\"round.%s\", metadata !\"fpexcept.%s\"",
                         weft_enum_name(&weft_llvm_rounding_mode_info, mode),
                         weft_enum_name(&weft_llvm_exception_behavior_info, behavior));
    else
      weft_llvm_put(self, ", metadata, metadata");
  }
}

static void put_intrinsic_use(weft_llvm_writer *self, const weft_op *op, weft_str name, bool has_values) {
  weft_llvm_put(self, " ");
  weft_llvm_put_type(self, op->result_count ? op->results->type : NULL);
  weft_llvm_put(self, " @");
  weft_buffer_put(&self->out, name);
  for (uint32_t i = 0; i < op->operand_count; i++) {
    weft_llvm_put(self, i ? ", " : "(");
    if (has_values)
      weft_llvm_put_operand(self, "", op->operands[i].value);
    else
      weft_llvm_put_type(self, op->operands[i].value->type);
  }
  put_immediates(self, op, has_values);
  weft_llvm_put(self, ")");
}

void weft_llvm_put_intrinsic(weft_llvm_writer *self, const weft_op *op) {
  self->name.size = 0;
  put_intrinsic_name(&self->name, op);
  weft_str name = weft_buffer_text(&self->name);
  weft_llvm_put(self, "call");
  weft_llvm_put_flags(self, op);
  put_intrinsic_use(self, op, name, true);
  if (weft_op_is(op, &weft_llvm_intr_experimental_constrained_fptrunc_info))
    weft_llvm_put(self, " strictfp");
  if (!weft_map_get_text(&self->declared, name) && (name.data = weft_arena_copy(&self->arena, name)) &&
      weft_map_set_text(&self->declared, &self->arena, name, op))
    WEFT_PUSH(&self->arena, self->intrinsics, (weft_llvm_intrinsic){name, op});
}

void weft_llvm_declare_intrinsics(weft_llvm_writer *self) {
  for (uint32_t i = 0; i < self->intrinsics.count; i++) {
    weft_llvm_put(self, i ? "declare" : "\ndeclare");
    put_intrinsic_use(self, self->intrinsics.items[i].use, self->intrinsics.items[i].name, false);
    weft_llvm_put(self, "\n");
  }
}
