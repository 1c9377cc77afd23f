// function.c: verifies functions, kernels and declarations: their headers, and what no one op of a body can tell.
#include "dialects/low/low.h"

#include "ir/context.h"
#include "support/map.h"
#include "weft/symbol.h"
#include "weft/text.h"

typedef struct function_checker {
  weft_context *context;
  weft_symbols *symbols;
  const weft_op *function;
  const weft_isa *isa;
  weft_map known_types; // to be of that machine
  bool has_places, has_spills;
} function_checker;

// ---- Values

static bool check_type(function_checker *self, const weft_op *op, const weft_type *type) {
  if (!weft_attr_is_a(type, &weft_low_reg_type_info) || weft_map_get(&self->known_types, type))
    return true;
  weft_low_run run = weft_low_run_of(self->context, type);
  if (run.isa != self->isa)
    return weft_op_error(self->context, op, "has the type %s, which is not a register of its descriptor set",
                         weft_attr_text(self->context, type));
  self->has_places |= run.place != WEFT_LOW_UNPLACED;
  self->has_spills |= run.is_spilled;
  return weft_map_set(&self->known_types, &self->context->scratch, type, type);
}

static bool check_value(void *state, weft_value *value) {
  function_checker *self = state;
  if (value->is_argument && !weft_attr_is_a(value->type, &weft_low_reg_type_info))
    return weft_error(self->context, weft_value_loc(value), "this argument is %s, but a block takes only registers",
                      weft_attr_text(self->context, value->type));
  return check_type(self, value->is_argument ? self->function : weft_value_op(value), value->type);
}

// ---- Ops

static bool check_in_registers(const function_checker *self, const weft_op *op) {
  for (uint32_t i = 0; i < op->operand_count + op->result_count; i++) {
    const weft_type *type =
        i < op->operand_count ? op->operands[i].value->type : op->results[i - op->operand_count].type;
    if (weft_low_run_of(self->context, type).is_spilled)
      return weft_op_error(self->context, op, "has the type %s, but only the ops that move values can use a slot",
                           weft_attr_text(self->context, type));
  }
  return true;
}

static bool needs_registers(const weft_op *op) {
  return weft_op_is(op, &weft_low_op_info) || weft_op_is(op, &weft_low_const_info) ||
         weft_op_is(op, &weft_low_cond_br_info);
}

// The author's ties must agree with the instruction's, and both sides of either be in one place.
static bool check_ties(const function_checker *self, const weft_op *op) {
  const weft_attr *ties = weft_low_op_ties(op);
  const weft_isa_key *key = ties || self->has_places ? weft_low_key_of(self->context, op) : NULL;
  for (uint32_t i = 0; key && i < op->result_count; i++) {
    int tied = weft_low_tied_operand(op, key, i), written = ties ? (int)weft_attr_int_item(ties, i) : -1;
    const weft_value *source = tied < 0 ? NULL : op->operands[tied].value, *result = &op->results[i];
    if (written >= 0 && op->operands[written].value != source)
      return weft_op_error(self->context, op,
                           "ties result #%u to operand #%d, but the instruction overwrites operand #%d", i, written,
                           tied);
    if (source && weft_low_has_place(source) && weft_low_has_place(result) &&
        weft_low_reg_type_place(source->type) != weft_low_reg_type_place(result->type))
      return weft_op_error(self->context, op, "overwrites operand #%d with result #%u, so they must have one place",
                           tied, i);
  }
  return true;
}

// What an op does that a pure function must not, or NULL.
static const char *impurity_of(const function_checker *self, const weft_op *op) {
  if (weft_op_is(op, &weft_low_func_call_info))
    return weft_low_is_pure(weft_symbols_resolve(self->symbols, op, weft_low_func_call_callee(op)))
               ? NULL
               : "calls a function that is not 'pure'";
  const weft_isa_key *key = weft_low_key_of(self->context, op);
  bool touches_memory = key ? key->instruction->effects & (WEFT_ISA_LOAD | WEFT_ISA_STORE)
                            : weft_op_is(op, &weft_low_spill_info) || weft_op_is(op, &weft_low_reload_info);
  return touches_memory ? "touches memory" : NULL;
}

static bool check_pure(const function_checker *self, const weft_op *op) {
  const char *impurity = impurity_of(self, op);
  return !impurity || weft_op_error(self->context, op, "%s, but is in a 'pure' function", impurity);
}

static bool check_ops(const function_checker *self, const weft_region *body) {
  bool is_pure = weft_low_is_pure(self->function);
  for (const weft_block *block = body->first; block; block = block->next)
    for (const weft_op *op = block->first; op; op = op->next)
      if ((self->has_spills && needs_registers(op) && !check_in_registers(self, op)) ||
          (weft_op_is(op, &weft_low_op_info) && !check_ties(self, op)) || (is_pure && !check_pure(self, op)))
        return false;
  return true;
}

bool weft_low_cond_br_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  (void)symbols;
  const weft_type *type = weft_low_cond_br_condition(op)->type;
  const weft_isa_class *registers = weft_low_run_of(context, type).registers;
  return (registers && registers->bits == 1) ||
         weft_op_error(context, op, "branches on %s, which is not the condition code", weft_attr_text(context, type));
}

// ---- Functions

static bool check_header(function_checker *self) {
  const weft_op *op = self->function;
  weft_type_list signature = weft_attr_children(weft_op_attr(op, WEFT_STR("function_type")));
  for (uint32_t i = 0; i < signature.count; i++)
    if (!check_type(self, op, signature.items[i]))
      return false;
  return weft_low_verify_predicates(self->context, op, weft_op_attr(op, WEFT_STR("predicates")), signature);
}

bool weft_low_function_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  weft_low_target target;
  if (!weft_low_target_of(context, symbols, op, &target))
    return false;
  function_checker self = {.context = context, .symbols = symbols, .function = op, .isa = target.isa};
  const weft_region *body = weft_op_regions(op).items;
  if (!check_header(&self))
    return false;
  return !body || !body->first ||
         (weft_low_each_value(body, check_value, &self) && check_ops(&self, body) &&
          weft_low_verify_entry(context, op, body->first) && weft_low_verify_scopes(context, op) &&
          weft_low_verify_consumption(context, body) &&
          (!self.has_places || weft_low_verify_places(context, body, target.isa)));
}
