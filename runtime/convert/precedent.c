// precedent.c: lowers an op as an earlier one with the same kind, types and slots was, without reading the rules again.
//
// A program repeats a few such combinations. That short cut is sound for a *plain* rule: one that hands the operands,
// in order, to one op of the target, and looks at nothing but types and slots.
#include "convert/converter.h"

// ---- Plain rules

static bool reads_only_terms(const weft_expr *expr) {
  if (!expr)
    return true;
  if (expr->kind == WEFT_EXPR_SELF || (expr->kind == WEFT_EXPR_FIELD && expr->field.kind != WEFT_SLOT) ||
      (expr->kind == WEFT_EXPR_IS && expr->constraint->reads_fields))
    return false;
  for (uint32_t i = 0; i < expr->arguments.count; i++)
    if (!reads_only_terms(expr->arguments.items[i]))
      return false;
  return true;
}

static bool makes_only_terms(const weft_recipe *recipe) {
  for (uint32_t i = 0; recipe && i < recipe->parts.count; i++)
    if (!makes_only_terms(recipe->parts.items[i]))
      return false;
  return !recipe || (!recipe->op && reads_only_terms(recipe->expr));
}

static bool is_operand_field(const weft_recipe *recipe, uint32_t index) {
  const weft_expr *expr = recipe ? recipe->expr : NULL;
  return expr && expr->kind == WEFT_EXPR_FIELD && !expr->arguments.count && expr->field.kind == WEFT_OPERAND &&
         expr->field.index == index;
}

static bool is_flat(const weft_op_info *info) { return !info->regions.count && !info->successors.count; }

bool weft_lowering_is_plain(const weft_converter *self, const weft_lowering *lowering) {
  const weft_recipe *recipe = lowering->recipe;
  const weft_op_info *made = recipe ? recipe->op : NULL;
  const weft_op_kind *kind = made ? weft_op_kind_of(self->context, made) : NULL;
  if (!kind || kind->dialect != self->conversion->target || !made->checks_only_types || !is_flat(made) ||
      !is_flat(lowering->op) || made->operands.count != lowering->op->operands.count)
    return false;
  for (uint32_t i = 0; i < recipe->parts.count; i++)
    if (i < made->operands.count ? !is_operand_field(recipe->parts.items[i], i)
                                 : !makes_only_terms(recipe->parts.items[i]))
      return false;
  return reads_only_terms(lowering->guard);
}

// ---- Precedents

struct weft_precedent {
  weft_outline from, to;
};

bool weft_outline_of(const weft_op *op, weft_outline *outline) {
  if (op->result_count != 1 || op->kind->slot_count + op->operand_count >= WEFT_COUNT(outline->terms))
    return false;
  *outline = (weft_outline){op->kind, {op->results->type}};
  const weft_attr **term = outline->terms + 1;
  for (uint32_t i = 0; i < op->kind->slot_count; i++)
    *term++ = weft_op_slots(op)[i];
  for (uint32_t i = 0; i < op->operand_count; i++)
    *term++ = op->operands[i].value->type;
  return true;
}

static weft_precedent **place_of(weft_converter *self, const weft_outline *outline) {
  uint64_t key = (uintptr_t)outline->kind + 3 * (uintptr_t)outline->terms[0] + 5 * (uintptr_t)outline->terms[1] +
                 7 * (uintptr_t)outline->terms[2];
  return &self->precedents[weft_hash_word(0, key) % WEFT_COUNT(self->precedents)];
}

void weft_precedent_set(weft_converter *self, const weft_outline *from, const weft_op *made) {
  weft_precedent **place = place_of(self, from);
  weft_outline to;
  if (weft_outline_of(made, &to) && (*place || (*place = WEFT_NEW(&self->arena, weft_precedent, 1))))
    **place = (weft_precedent){*from, to};
}

bool weft_precedent_follow(weft_converter *self, const weft_outline *from, weft_op *op) {
  const weft_precedent *precedent = *place_of(self, from);
  if (!precedent || memcmp(&precedent->from, from, sizeof *from) != 0)
    return false;
  weft_value *operands[WEFT_COUNT(from->terms)];
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!(operands[i] = weft_conversion_value(self->conversion, op->operands[i].value)))
      return false;
  const weft_outline *to = &precedent->to;
  weft_op *made = weft_op_create(self->context, &(weft_op_parts){.kind = to->kind,
                                                                 .loc = op->loc,
                                                                 .operands = {operands, op->operand_count},
                                                                 .result_types = {to->terms, 1},
                                                                 .slots = to->terms + 1});
  if (!made)
    return false;
  weft_op_move(made, op->block, op);
  made->extra = self->conversion->keeps_attributes ? op->extra : NULL;
  return weft_conversion_replace(self->conversion, op, (weft_value *[]){made->results});
}
