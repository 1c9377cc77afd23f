// form.c: checks the forms of an instruction. A form is one or more encodings, in the order of their words, and
// says where each operand is: in their fields, in the literal, or nowhere because it has only one value.
#include "model/isa/form.h"

#include <inttypes.h>

// ---- The items of a form

static bool add_encoding(weft_form_builder *builder, weft_isa_ref use) {
  weft_isa_checker *checker = builder->checker;
  const weft_isa_name *name =
      weft_isa_require(checker, WEFT_DECL_ENCODING, weft_isa_beside(use, weft_term_head(use.term)));
  if (!name)
    return false;
  weft_isa_form *form = &builder->form;
  const char *title = name->term->text.data;
  uint32_t width = checker->machine->encodings[name->index].width, shift = 32U * form->size;
  if (width % 32)
    return weft_isa_error(checker, use.term->loc, "'%s' has %u bits, but an instruction is made of 32-bit words", title,
                          width);
  if (form->size + width / 32 > WEFT_ISA_WORD_LIMIT)
    return weft_isa_error(checker, use.term->loc, "this form is past the limit of %d words", WEFT_ISA_WORD_LIMIT);
  form->encoding = form->size ? weft_arena_format(&checker->model->arena, "%s+%s", form->encoding, title) : title;
  form->size += width / 32;
  return form->encoding && weft_form_bind_encoding(builder, use, name, shift);
}

bool weft_form_hold(weft_form_builder *builder, uint32_t index) {
  bool is_new_modifier =
      !(builder->form.bound >> index & 1) && builder->row->operands[index].traits & WEFT_ISA_IS_MODIFIER;
  builder->form.bound |= UINT32_C(1) << index;
  return !is_new_modifier || WEFT_MODEL_PUSH(builder->checker->model, builder->modifiers, (uint8_t)index);
}

static bool give(weft_form_builder *builder, uint32_t index, weft_isa_value value) {
  return weft_form_hold(builder, index) &&
         WEFT_MODEL_PUSH(builder->checker->model, builder->givens, (weft_isa_given){(uint8_t)index, value});
}

// `argument` is `immediate = number`, `operand = class` or `operand = off`.
static bool add_given(weft_form_builder *builder, weft_isa_ref argument) {
  weft_isa_checker *checker = builder->checker;
  if (!argument.term->label)
    return weft_isa_error(checker, argument.term->loc, "expected 'OPERAND = VALUE'");
  weft_isa_value value = {0};
  int index = weft_isa_name_operand(checker, weft_isa_beside(argument, argument.term->label), &value.number);
  if (index < 0)
    return index == WEFT_ISA_GHOST;
  const weft_isa_operand *operand = &builder->row->operands[index];
  if (builder->form.bound >> index & 1)
    return weft_isa_error(checker, argument.term->label->loc, "this form has '%s' already", operand->name);
  if (!operand->data)
    return weft_isa_number(checker, argument, operand->least, operand->most, &value.number) &&
           give(builder, (uint32_t)index, value);
  if (weft_term_is_name(argument.term, "off"))
    return give(builder, (uint32_t)index, (weft_isa_value){.flags = WEFT_ISA_OFF});
  const weft_isa_name *registers = weft_isa_require(checker, WEFT_DECL_REGISTER, argument);
  if (registers && !(operand->classes >> registers->index & 1))
    return weft_isa_error(checker, argument.term->loc, "'%s' is never in '%s'", operand->name,
                          registers->term->text.data);
  return registers &&
         give(builder, (uint32_t)index, (weft_isa_value){.registers = &checker->classes[registers->index]});
}

static bool add_item(weft_form_builder *builder, weft_isa_ref item) {
  const weft_term *term = item.term;
  if (weft_term_is_call(term, "given")) {
    for (const weft_term *argument = term->second; argument; argument = argument->next)
      if (!add_given(builder, weft_isa_beside(item, argument)))
        return false;
    return true;
  }
  if (weft_term_is_name(term, "without_literal"))
    return builder->form.refuses_literal = true;
  if (!weft_term_is_name(term, "first_of_pair") && !weft_term_is_name(term, "second_of_pair"))
    return add_encoding(builder, item);
  builder->form.slot = weft_term_is_name(term, "first_of_pair") ? 1 : 2;
  return !builder->form.size || weft_isa_error(builder->checker, term->loc, "this comes before the encoding");
}

// `as "printed"` or `as ["printed", "also read"]`.
static bool read_suffixes(weft_form_builder *builder, weft_isa_ref list) {
  weft_isa_refs suffixes;
  if (!weft_isa_flatten(builder->checker, list, &suffixes))
    return false;
  for (uint32_t i = 0; i < suffixes.count; i++) {
    const weft_term *suffix = suffixes.items[i].term;
    if (i == 2)
      return weft_isa_error(builder->checker, suffix->loc, "a form has at most two suffixes");
    if ((suffix->kind != WEFT_TERM_STRING || suffix->text.size) &&
        !weft_isa_check_spelling(builder->checker, suffix, "_"))
      return false;
    *(i ? &builder->form.other_suffix : &builder->form.suffix) = suffix->text.data;
  }
  return true;
}

// ---- Finishing

// A decoder must be able to tell every value of an immediate from its fields.
static bool check_covered(const weft_form_builder *builder, uint32_t index) {
  const weft_isa_operand *operand = &builder->row->operands[index];
  int64_t covered = builder->covered[index];
  uint32_t width = 0;
  while (covered >> width & 1)
    width++;
  int64_t half = (INT64_C(1) << width) / 2;
  weft_loc loc = builder->places[index]->loc;
  if (operand->most >> width > 0 || operand->least < -half)
    return weft_isa_error(builder->checker, loc, "'%s' may be %" PRId64 ", which does not fit in %u bits",
                          operand->name, operand->least < -half ? operand->least : operand->most, width);
  return operand->least >= 0 || operand->least == -half ||
         weft_isa_error(builder->checker, loc, "'%s' has a sign and %u bits, so its range starts at %" PRId64,
                        operand->name, width, -half);
}

static bool account_for(weft_form_builder *builder, weft_loc loc, uint32_t index) {
  const weft_isa_operand *operand = &builder->row->operands[index];
  if (builder->form.bound >> index & 1)
    return !builder->covered[index] || check_covered(builder, index);
  if (operand->data && !operand->classes)
    return give(builder, index, (weft_isa_value){.flags = WEFT_ISA_LITERAL});
  return operand->traits & (WEFT_ISA_IS_IMPLICIT | WEFT_ISA_HAS_DEFAULT | WEFT_ISA_TAKES_OFF) ||
         weft_isa_error(builder->checker, loc, "no field of this form holds the operand '%s' of '%s'", operand->name,
                        builder->row->instruction->mnemonic);
}

// Where a form has no bit for it, the half that an operand is in goes in the top bit of its register's number.
static void fold_halves(weft_form_builder *builder) {
  uint32_t has_bit = 0;
  for (uint32_t i = 0; i < builder->bindings.count; i++) {
    weft_isa_binding binding = builder->bindings.items[i];
    has_bit |= (uint32_t)(binding.part == WEFT_ISA_PART_FLAG && binding.detail == WEFT_ISA_HIGH) << binding.operand;
  }
  for (uint32_t i = 0; i < builder->bindings.count; i++) {
    weft_isa_binding *binding = &builder->bindings.items[i];
    const weft_isa_data *data = builder->row->operands[binding->operand].data;
    binding->folds_half =
        data && data->picks_half && binding->part < WEFT_ISA_PART_FLAG && !(has_bit >> binding->operand & 1);
  }
}

static bool list_shown(weft_form_builder *builder) {
  uint32_t shown = builder->form.bound;
  for (uint32_t i = 0; i < builder->givens.count; i++)
    if (builder->givens.items[i].value.flags & WEFT_ISA_OFF)
      shown &= ~(UINT32_C(1) << builder->givens.items[i].operand);
  WEFT_VECTOR(uint8_t) listed = {0};
  for (uint8_t i = 0; i < (uint8_t)builder->row->instruction->operands.count; i++)
    if (shown >> i & 1 && !(builder->row->operands[i].traits & (WEFT_ISA_IS_IMPLICIT | WEFT_ISA_IS_MODIFIER)) &&
        !WEFT_MODEL_PUSH(builder->checker->model, listed, i))
      return false;
  WEFT_SET_TABLE(builder->form.listed, listed);
  WEFT_SET_TABLE(builder->form.modifiers, builder->modifiers);
  return true;
}

static bool add_pattern(weft_form_builder *builder) {
  weft_isa_form *form = &builder->form;
  for (uint32_t i = 0; i < form->size; i++)
    form->mask.words[i] = ~builder->varying.words[i];
  weft_isa_pattern pattern = {form->fixed, form->mask, builder->key_mask, form->slot, builder->row->name, form->suffix};
  weft_isa_deposit(&pattern.bits, form->opcode, builder->row->instruction->opcode + form->opcode_offset);
  return WEFT_MODEL_PUSH(builder->checker->model, builder->checker->patterns, pattern);
}

static bool check_form(weft_isa_checker *checker, weft_isa_property property, weft_isa_form *form) {
  weft_form_builder builder = {.checker = checker, .row = checker->row, .form.suffix = ""};
  weft_loc loc = property.decl->names->loc;
  weft_isa_refs items;
  bool ok = weft_isa_flatten(checker, WEFT_ISA_PART(property, names), &items) &&
            read_suffixes(&builder, WEFT_ISA_PART(property, details));
  for (uint32_t i = 0; ok && i < items.count; i++)
    ok = add_item(&builder, items.items[i]);
  // An encoding that only one instruction has needs no opcode.
  if (ok && (!builder.form.size || (!builder.form.opcode.width && checker->row->name->decl->value->number)))
    return weft_isa_error(checker, loc, "no field of this form holds 'opcode'");
  for (uint32_t i = 0; ok && i < checker->row->instruction->operands.count; i++)
    ok = account_for(&builder, loc, i);
  if (!ok || !list_shown(&builder) || !add_pattern(&builder))
    return false;
  fold_halves(&builder);
  *form = builder.form;
  WEFT_SET_TABLE(form->bindings, builder.bindings);
  WEFT_SET_TABLE(form->givens, builder.givens);
  return true;
}

bool weft_isa_check_forms(weft_isa_checker *checker) {
  const weft_isa_row *row = checker->row;
  WEFT_VECTOR(weft_isa_form) forms = {0};
  bool ok = true;
  bool is_pseudo = false;
  weft_isa_form form;
  for (uint32_t i = 0; i < row->properties.count; i++) {
    is_pseudo |= weft_isa_property_is(row->properties.items[i].decl, "pseudo");
    if (weft_isa_property_is(row->properties.items[i].decl, "form"))
      ok &= check_form(checker, row->properties.items[i], &form) && WEFT_MODEL_PUSH(checker->model, forms, form);
  }
  WEFT_SET_TABLE(row->instruction->forms, forms);
  return ok && (is_pseudo == !forms.count ||
                weft_isa_error(checker, row->name->term->loc, "'%s' %s", row->instruction->mnemonic,
                               is_pseudo ? "is 'pseudo', so it cannot have a form" : "has no form"));
}
