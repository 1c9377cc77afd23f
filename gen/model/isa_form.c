// isa_form.c: checks encodings, and the forms that fill their fields.
//
// Every bit of an encoding is fixed or in a field. A form gives each field a number, the opcode, an operand, or a
// narrower encoding with fields of its own; whatever can come to stand in a field must fit it.
#include "model/isa_check.h"

#include "support/text.h"

#include <inttypes.h>

enum { FIELD_WIDTH_LIMIT = 32, ENCODING_WIDTH_LIMIT = 32 * WEFT_ISA_WORD_LIMIT };

static int64_t largest_in(uint32_t width) { return (INT64_C(1) << width) - 1; }

// ---- Encodings

static const weft_encoding_part *find_field(const weft_encoding *encoding, weft_str name) {
  for (uint32_t i = 0; i < encoding->parts.count; i++) {
    const weft_term *field = encoding->parts.items[i].decl->names;
    if (field && weft_str_equal(field->text, name))
      return &encoding->parts.items[i];
  }
  return NULL;
}

static bool read_width(weft_isa_checker *checker, const weft_decl *bits, int64_t *width) {
  int64_t usual;
  if (bits->names)
    return weft_isa_number(checker, bits->types, NULL, 1, FIELD_WIDTH_LIMIT, width) &&
           (!bits->value || weft_isa_number(checker, bits->value, NULL, 0, largest_in((uint32_t)*width), &usual));
  *width = (int64_t)bits->value->text.size - 2;
  return (weft_str_starts_with(bits->value->text, WEFT_STR("0b")) && *width <= FIELD_WIDTH_LIMIT) ||
         weft_isa_error(checker, bits->loc, "fixed bits are written in binary, as in 0b0110, at most %d at a time",
                        FIELD_WIDTH_LIMIT);
}

bool weft_isa_check_encoding(weft_isa_checker *checker, const weft_isa_name *name) {
  weft_encoding *encoding = &checker->machine->encodings[name->index];
  int64_t left, width;
  if (!weft_isa_number(checker, name->decl->types, NULL, 1, ENCODING_WIDTH_LIMIT, &left))
    return false;
  encoding->width = (uint32_t)left;
  for (const weft_decl *bits = name->decl->body; bits; bits = bits->next) {
    const weft_encoding_part *first = bits->names ? find_field(encoding, bits->names->text) : NULL;
    if (first)
      return weft_isa_twice(checker, bits->names, first->decl->names, "field", bits->names->text.data);
    if (!read_width(checker, bits, &width))
      return false;
    left -= width;
    if (left < 0)
      return weft_isa_error(checker, bits->loc, "with this, '%s' has %" PRId64 " bits, not %u", name->term->text.data,
                            encoding->width - left, encoding->width);
    if (!WEFT_MODEL_PUSH(checker->model, encoding->parts, (weft_encoding_part){bits, {(uint8_t)left, (uint8_t)width}}))
      return false;
  }
  return left == 0 || weft_isa_error(checker, name->term->loc, "'%s' leaves %" PRId64 " of its %u bits unclaimed",
                                     name->term->text.data, left, encoding->width);
}

// ---- What a field can hold

typedef struct form_builder {
  weft_isa_checker *checker;
  const weft_isa_row *row;
  const weft_isa_scope *scope;
  weft_isa_form form;
  WEFT_VECTOR(weft_isa_binding) bindings;
  weft_isa_pattern pattern;
  uint32_t bound; // a bit for each operand
} form_builder;

static bool bind_encoding(form_builder *builder, const weft_term *use, const weft_encoding *encoding, uint32_t shift);

static void fix(form_builder *builder, weft_isa_field field, int64_t value) {
  weft_isa_deposit(&builder->form.fixed, field, (uint64_t)value);
  weft_isa_deposit(&builder->pattern.bits, field, (uint64_t)value);
  weft_isa_deposit(&builder->pattern.mask, field, UINT64_MAX);
}

// `term` is `opcode`, or `opcode + offset`.
static bool bind_opcode(form_builder *builder, const weft_term *term, weft_isa_field field) {
  weft_isa_checker *checker = builder->checker;
  const weft_term *opcode = builder->row->name->decl->value;
  int64_t offset = 0, largest = largest_in(field.width);
  if (term->first && !weft_isa_number(checker, term->first->next, builder->scope, 0, largest, &offset))
    return false;
  if (builder->form.opcode.width)
    return weft_isa_error(checker, term->loc, "another field holds the opcode already");
  if (opcode->number > largest - offset)
    return weft_isa_error(checker, opcode->loc, "the opcode %s does not fit %s, which allows at most 0x%" PRIx64,
                          opcode->text.data, builder->form.encoding, (uint64_t)(largest - offset));
  builder->form.opcode = field;
  builder->form.opcode_offset = (uint32_t)offset;
  weft_isa_deposit(&builder->pattern.bits, field, (uint64_t)(opcode->number + offset));
  weft_isa_deposit(&builder->pattern.mask, field, UINT64_MAX);
  return true;
}

static int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }

// The largest code that a result or source can have; -1 if it can be in a class that has none.
static int64_t largest_code(const weft_isa *isa, const weft_isa_operand *operand) {
  int64_t largest = operand->takes_constant ? operand->data->literal : 0;
  for (uint32_t i = 0; operand->takes_constant && i < operand->data->inlines.count; i++) {
    const weft_isa_inline *run = &operand->data->inlines.items[i];
    largest = larger(largest, run->code + larger(run->last - run->first, run->first - run->last));
  }
  for (uint32_t i = 0; i < isa->classes.count; i++) {
    const weft_isa_class *registers = &isa->classes.items[i];
    if (!(operand->classes >> i & 1))
      continue;
    if (registers->code < 0)
      return -1;
    largest = larger(largest, registers->code + (int64_t)registers->count - 1);
  }
  return largest;
}

static bool check_fit(weft_isa_checker *checker, const weft_term *name, const weft_isa_operand *operand,
                      weft_isa_binding binding) {
  int64_t least = 0, most, largest = largest_in(binding.field.width);
  if (operand->role == WEFT_ISA_IMMEDIATE) {
    least = operand->least;
    most = operand->most;
  } else if ((most = binding.only ? binding.only->count - 1 : largest_code(&checker->machine->isa, operand)) < 0) {
    return weft_isa_error(checker, name->loc, "'%s' may be in a register class that has no code", operand->name);
  }
  largest = least < 0 ? largest / 2 : largest;
  return (most <= largest && least >= -largest - 1) ||
         weft_isa_error(checker, name->loc, "'%s' may be %" PRId64 ", which does not fit in %u bits", operand->name,
                        most > largest ? most : least, binding.field.width);
}

// `only` is NULL, or the register class in `only(name)`.
static bool bind_operand(form_builder *builder, const weft_term *name, const weft_term *only, weft_isa_field field) {
  weft_isa_checker *checker = builder->checker;
  int index = weft_isa_require_operand(checker, builder->row->instruction, name);
  const weft_isa_name *registers = only ? weft_isa_require(checker, WEFT_DECL_REGISTER, only, builder->scope) : NULL;
  if (index < 0 || (only && !registers))
    return false;
  const weft_isa_operand *operand = &builder->row->instruction->operands.items[index];
  if (only && !(operand->classes >> registers->index & 1))
    return weft_isa_error(checker, only->loc, "'%s' is never in '%s'", operand->name, registers->term->text.data);
  weft_isa_binding binding = {field, (uint8_t)index, only ? &checker->classes[registers->index] : NULL};
  builder->bound |= UINT32_C(1) << index;
  return check_fit(checker, name, operand, binding) && WEFT_MODEL_PUSH(checker->model, builder->bindings, binding);
}

// `call` is `Encoding(...)` or `class(operand)`.
static bool bind_call(form_builder *builder, const weft_term *call, weft_isa_field field) {
  const weft_machine *machine = builder->checker->machine;
  const weft_term *head = weft_isa_substitute(call->first, builder->scope);
  bool is_encoding = weft_term_count(call->second) != 1 || call->second->label ||
                     (head->kind == WEFT_TERM_NAME &&
                      weft_map_get_text(&weft_machine_names(machine, WEFT_DECL_ENCODING)->by_text, head->text));
  if (!is_encoding)
    return bind_operand(builder, call->second, head, field);
  const weft_isa_name *name = weft_isa_require(builder->checker, WEFT_DECL_ENCODING, head, NULL);
  if (!name)
    return false;
  const weft_encoding *encoding = &machine->encodings[name->index];
  if (encoding->width != field.width)
    return weft_isa_error(builder->checker, call->loc, "'%s' has %u bits, but this field has %u", head->text.data,
                          encoding->width, field.width);
  return bind_encoding(builder, call, encoding, field.position);
}

static bool bind_field(form_builder *builder, const weft_term *term, weft_isa_field field) {
  if (term->kind == WEFT_TERM_CALL)
    return bind_call(builder, term, field);
  bool is_sum = term->kind == WEFT_TERM_OPERATOR && weft_str_is(term->text, "+");
  if (weft_term_is_name(is_sum ? term->first : term, "opcode"))
    return bind_opcode(builder, term, field);
  term = weft_isa_substitute(term, builder->scope);
  if (term->kind == WEFT_TERM_NAME)
    return bind_operand(builder, term, NULL, field);
  int64_t value;
  if (!weft_isa_number(builder->checker, term, NULL, 0, largest_in(field.width), &value))
    return false;
  fix(builder, field, value);
  return true;
}

// ---- Forms

static const weft_encoding_part *require_field(weft_isa_checker *checker, const weft_term *use,
                                               const weft_encoding *encoding, const weft_term *name) {
  const weft_encoding_part *part = find_field(encoding, name->span);
  if (part)
    return part;
  weft_suggestion suggestion = {.typed = name->span};
  for (uint32_t i = 0; i < encoding->parts.count; i++)
    if (encoding->parts.items[i].decl->names)
      weft_suggest_consider(&suggestion, encoding->parts.items[i].decl->names->text);
  weft_model_error(checker->model, name->loc, "'%s' has no field '%.*s'%s", weft_term_head(use)->text.data,
                   WEFT_STR_ARG(name->span), weft_suggest_text(&suggestion));
  return NULL;
}

static weft_isa_field shifted(weft_isa_field field, uint32_t shift) {
  return (weft_isa_field){(uint8_t)(field.position + shift), field.width};
}

// Fills an encoding whose lowest bit is at `shift`. An argument with no label is for the field of its own name.
static bool bind_encoding(form_builder *builder, const weft_term *use, const weft_encoding *encoding, uint32_t shift) {
  weft_isa_checker *checker = builder->checker;
  bool ok = true, is_bound[ENCODING_WIDTH_LIMIT] = {false};
  for (const weft_term *argument = weft_term_arguments(use); argument; argument = argument->next) {
    const weft_term *name = argument->label ? argument->label : argument;
    const weft_encoding_part *part = require_field(checker, use, encoding, name);
    if (!part)
      return false;
    if (is_bound[part - encoding->parts.items])
      return weft_isa_error(checker, name->loc, "the field '%s' is bound twice", name->text.data);
    is_bound[part - encoding->parts.items] = true;
    ok &= bind_field(builder, argument, shifted(part->field, shift));
  }
  for (uint32_t i = 0; i < encoding->parts.count; i++) {
    const weft_encoding_part *part = &encoding->parts.items[i];
    if (!is_bound[i] && !part->decl->value)
      return weft_isa_error(checker, use->loc, "the field '%s' is not bound", part->decl->names->text.data);
    if (!is_bound[i])
      fix(builder, shifted(part->field, shift), part->decl->value->number);
  }
  return ok;
}

static bool check_complete(const form_builder *builder, weft_loc loc) {
  const weft_isa_instruction *instruction = builder->row->instruction;
  if (!builder->form.opcode.width)
    return weft_isa_error(builder->checker, loc, "no field of this form holds 'opcode'");
  for (uint32_t i = 0; i < instruction->operands.count; i++)
    if (!(builder->bound >> i & 1) && !instruction->operands.items[i].is_implicit)
      return weft_isa_error(builder->checker, loc, "no field of this form holds the operand '%s' of '%s'",
                            instruction->operands.items[i].name, instruction->mnemonic);
  return true;
}

static bool check_form(weft_isa_checker *checker, const weft_isa_row *row, weft_isa_property property,
                       weft_isa_form *form) {
  const weft_term *use = property.decl->names, *suffix = property.decl->details;
  const weft_isa_name *name = weft_isa_require(checker, WEFT_DECL_ENCODING, weft_term_head(use), property.scope);
  if (!name || (suffix && !weft_isa_check_spelling(checker, suffix, "_")))
    return false;
  const weft_encoding *encoding = &checker->machine->encodings[name->index];
  if (encoding->width % 32)
    return weft_isa_error(checker, use->loc, "'%s' has %u bits, but an instruction is made of 32-bit words",
                          name->term->text.data, encoding->width);
  form_builder builder = {.checker = checker, .row = row, .scope = property.scope};
  builder.form = (weft_isa_form){
      .encoding = name->term->text.data, .suffix = suffix ? suffix->text.data : "", .size = encoding->width / 32};
  builder.pattern = (weft_isa_pattern){.instruction = row->name, .suffix = builder.form.suffix};
  if (!bind_encoding(&builder, use, encoding, 0) || !check_complete(&builder, use->loc))
    return false;
  *form = builder.form;
  WEFT_SET_TABLE(form->bindings, builder.bindings);
  return WEFT_MODEL_PUSH(checker->model, checker->patterns, builder.pattern);
}

bool weft_isa_check_forms(weft_isa_checker *checker, const weft_isa_row *row) {
  WEFT_VECTOR(weft_isa_form) forms = {0};
  bool ok = true;
  for (uint32_t i = 0; i < row->properties.count; i++) {
    weft_isa_property property = row->properties.items[i];
    weft_isa_form form;
    if (!weft_isa_property_is(property.decl, "form"))
      continue;
    if (!check_form(checker, row, property, &form))
      ok = false;
    else if (forms.count && form.size < forms.items[forms.count - 1].size)
      ok = weft_isa_error(checker, property.decl->loc, "this form is shorter than the one before; list it first");
    else
      ok &= WEFT_MODEL_PUSH(checker->model, forms, form);
  }
  WEFT_SET_TABLE(row->instruction->forms, forms);
  return ok &&
         (forms.count || weft_isa_error(checker, row->name->term->loc, "'%s' has no form", row->instruction->mnemonic));
}
