// ops.c: the ops inside a block. Most are an opcode from their .def, a result and their operands, in that order.
#include "spirv/write/writer.h"

#include "weft/op.h"

// What the Instruction interface says of a kind of op.
typedef struct known_op {
  uint32_t opcode;
  uint32_t set; // the id of its extended instruction set, or 0
} known_op;

static known_op describe(weft_spirv_writer *self, const weft_op *op) {
  weft_context *context = self->context;
  if (!weft_op_implements(op, &weft_spirv_instruction_info))
    return (known_op){weft_spirv_fail(self, "it is not an instruction"), 0};
  known_op known = {(uint32_t)weft_spirv_instruction_opcode(context, op), 0};
  int64_t capability = weft_spirv_instruction_capability(context, op);
  if (capability >= 0)
    weft_spirv_need(self, (weft_spirv_capability)capability);
  const weft_attr *set = weft_spirv_instruction_set(context, op);
  if (set) {
    weft_spirv_draft draft = weft_spirv_begin(self, WEFT_SPIRV_SETS, WEFT_SPIRV_OP_EXT_INST_IMPORT);
    weft_spirv_word(draft, 0);
    weft_spirv_string(self, draft, weft_attr_bytes(set));
    known.set = weft_spirv_end_once(self, draft, 0);
  }
  return known;
}

static known_op find_op(weft_spirv_writer *self, const weft_op *op) {
  known_op *known = weft_map_get(&self->known, op->kind);
  if (!known && (known = WEFT_NEW(&self->arena, known_op, 1))) {
    *known = describe(self, op);
    self->failed |= !weft_map_set(&self->known, &self->arena, op->kind, known);
  }
  return known ? *known : (known_op){0};
}

uint32_t weft_spirv_opcode(weft_spirv_writer *self, const weft_op *op) { return find_op(self, op).opcode; }

uint32_t weft_spirv_function_id(weft_spirv_writer *self, const weft_op *function) {
  uint32_t *id = function ? weft_map_get(&self->known, function) : NULL;
  if (function && !id && (id = WEFT_NEW(&self->arena, uint32_t, 1))) {
    *id = weft_spirv_new_id(self);
    self->failed |= !weft_map_set(&self->known, &self->arena, function, id);
  }
  return id ? *id : 0;
}

static bool is_global(const weft_op *op) {
  return weft_op_is(op, &weft_spirv_constant_info) || weft_op_is(op, &weft_spirv_undef_info);
}

// Constants are written when they are first used. Any other value that has no id is from a block that is never reached.
uint32_t weft_spirv_value_id(weft_spirv_writer *self, weft_value *value) {
  if (!value->mark)
    value->mark = weft_spirv_constant_id(self, value->type, weft_value_constant(value));
  return value->mark;
}

// Begins an instruction, as far as its result if it has one.
static weft_spirv_draft begin_op(weft_spirv_writer *self, weft_op *op) {
  known_op known = find_op(self, op);
  weft_spirv_draft draft = weft_spirv_begin(self, WEFT_SPIRV_CODE, known.set ? WEFT_SPIRV_OP_EXT_INST : known.opcode);
  if (op->result_count || weft_op_is(op, &weft_spirv_function_call_info)) {
    weft_spirv_word(draft, weft_spirv_type_id(self, op->result_count ? op->results->type : NULL));
    uint32_t id = weft_spirv_new_id(self);
    weft_spirv_word(draft, id);
    if (op->result_count)
      op->results->mark = id;
  }
  if (known.set) {
    weft_spirv_word(draft, known.set);
    weft_spirv_word(draft, known.opcode);
  }
  return draft;
}

static void put_operands(weft_spirv_writer *self, weft_spirv_draft draft, const weft_op *op, uint32_t first) {
  for (uint32_t i = first; i < op->operand_count; i++)
    weft_spirv_word(draft, weft_spirv_value_id(self, op->operands[i].value));
}

// ---- The ops that are written otherwise

static void write_call(weft_spirv_writer *self, weft_op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++)
    weft_spirv_need_to_pass(self, op->operands[i].value->type, true);
  const weft_op *callee = weft_symbols_resolve(self->symbols, op, weft_spirv_function_call_callee(op));
  weft_spirv_draft draft = begin_op(self, op);
  weft_spirv_word(draft, weft_spirv_function_id(self, callee));
  put_operands(self, draft, op, 0);
  weft_spirv_end(self, draft);
}

static void write_extract(weft_spirv_writer *self, weft_op *op) {
  weft_spirv_draft draft = begin_op(self, op);
  put_operands(self, draft, op, 0);
  const weft_attr *indices = weft_spirv_composite_extract_indices(op);
  for (uint32_t i = 0; i < indices->count; i++)
    weft_spirv_literal(draft, indices->children[i]);
  weft_spirv_end(self, draft);
}

// Before version 1.4, a vector takes a condition for each element, and other composites cannot be selected.
static uint32_t fit_condition(weft_spirv_writer *self, weft_value *condition, const weft_type *type) {
  uint32_t id = weft_spirv_value_id(self, condition);
  if (weft_spirv_vce_attr_version(self->triple) >= WEFT_SPIRV_VERSION_V1_4 ||
      condition->type->kind == WEFT_TYPE_VECTOR || weft_type_width(type) ||
      weft_attr_is_a(type, &weft_spirv_ptr_type_info))
    return id;
  if (type->kind != WEFT_TYPE_VECTOR)
    return weft_spirv_fail(self, "selecting an array or a struct needs version 1.4");
  weft_spirv_draft draft = weft_spirv_begin(self, WEFT_SPIRV_CODE, WEFT_SPIRV_OP_COMPOSITE_CONSTRUCT);
  weft_spirv_word(draft, weft_spirv_type_id(self, weft_type_with_element(self->context, type, condition->type)));
  uint32_t splat = weft_spirv_new_id(self);
  weft_spirv_word(draft, splat);
  for (int64_t i = 0; !self->failed && i < weft_type_element_count(type); i++)
    weft_spirv_word(draft, id);
  weft_spirv_end(self, draft);
  return splat;
}

static void write_select(weft_spirv_writer *self, weft_op *op) {
  weft_spirv_need_to_pass(self, op->results->type, false);
  uint32_t condition = fit_condition(self, op->operands->value, op->results->type);
  weft_spirv_draft draft = begin_op(self, op);
  weft_spirv_word(draft, condition);
  put_operands(self, draft, op, 1);
  weft_spirv_end(self, draft);
}

// A shader may say how to round only what it stores at once.
static void write_float_conversion(weft_spirv_writer *self, weft_op *op) {
  weft_spirv_draft draft = begin_op(self, op);
  put_operands(self, draft, op, 0);
  weft_spirv_end(self, draft);
  const weft_attr *mode = weft_op_attr(op, WEFT_STR("fp_rounding_mode"));
  if (mode && (self->is_shader || !weft_attr_is_a(mode, &weft_spirv_fp_rounding_mode_attr_info)))
    weft_spirv_fail(self, self->is_shader ? "only a kernel can choose how to round" : "its rounding mode is unknown");
  else if (mode)
    WEFT_SPIRV_PUT(self, WEFT_SPIRV_DECORATIONS, WEFT_SPIRV_OP_DECORATE, op->results->mark, WEFT_SPIRV_FP_ROUNDING_MODE,
                   weft_spirv_fp_rounding_mode_attr_value(mode));
}

// It is written twice: at the start of its function, where SPIR-V wants it, and then in its place, to be initialised.
static void write_variable(weft_spirv_writer *self, weft_op *op) {
  if (!op->results->mark) {
    weft_spirv_draft draft = begin_op(self, op);
    weft_spirv_word(draft, WEFT_SPIRV_STORAGE_CLASS_FUNCTION);
    weft_spirv_end(self, draft);
  } else if (op->operand_count) {
    uint32_t initializer = weft_spirv_value_id(self, op->operands->value);
    WEFT_SPIRV_PUT(self, WEFT_SPIRV_CODE, WEFT_SPIRV_OP_STORE, op->results->mark, initializer);
  }
}

static const struct {
  const weft_op_info *info;
  void (*write)(weft_spirv_writer *self, weft_op *op);
} irregular_ops[] = {
    {&weft_spirv_function_call_info, write_call},         {&weft_spirv_composite_extract_info, write_extract},
    {&weft_spirv_f_convert_info, write_float_conversion}, {&weft_spirv_select_info, write_select},
    {&weft_spirv_variable_info, write_variable},
};

// Unless it is told not to, a driver may fuse and reorder these in a shader.
static bool can_contract(const weft_op *op) {
  return weft_op_is(op, &weft_spirv_f_add_info) || weft_op_is(op, &weft_spirv_f_sub_info) ||
         weft_op_is(op, &weft_spirv_f_mul_info) || weft_op_is(op, &weft_spirv_f_div_info);
}

void weft_spirv_write_op(weft_spirv_writer *self, weft_op *op) {
  self->op = op;
  if (is_global(op))
    return;
  for (size_t i = 0; i < WEFT_COUNT(irregular_ops); i++) {
    if (weft_op_is(op, irregular_ops[i].info)) {
      irregular_ops[i].write(self, op);
      return;
    }
  }
  weft_spirv_draft draft = begin_op(self, op);
  put_operands(self, draft, op, 0);
  weft_spirv_end(self, draft);
  if (self->is_shader && can_contract(op))
    WEFT_SPIRV_PUT(self, WEFT_SPIRV_DECORATIONS, WEFT_SPIRV_OP_DECORATE, op->results->mark, WEFT_SPIRV_NO_CONTRACTION);
}
