// field.c: checks what a form puts in each field of an encoding. Whatever can come to stand in a field must fit it.
#include "model/isa/form.h"

#include <inttypes.h>

static int64_t largest_in(uint32_t width) { return (INT64_C(1) << width) - 1; }
static int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }

static bool bind_field(weft_form_builder *builder, weft_isa_ref ref, weft_isa_field field);

// `ref` is `opcode`, or `opcode + offset`.
static bool bind_opcode(weft_form_builder *builder, weft_isa_ref ref, weft_isa_field field) {
  weft_isa_checker *checker = builder->checker;
  const weft_term *opcode = builder->row->name->decl->value;
  int64_t offset = 0, largest = largest_in(field.width);
  if (ref.term->first && !weft_isa_number(checker, weft_isa_beside(ref, ref.term->first->next), 0, largest, &offset))
    return false;
  if (builder->form.opcode.width)
    return weft_isa_error(checker, ref.term->loc, "another field holds the opcode already");
  if (opcode->number > largest - offset)
    return weft_isa_error(checker, opcode->loc, "the opcode %s does not fit %s, which allows at most 0x%" PRIx64,
                          opcode->text.data, builder->form.encoding, (uint64_t)(largest - offset));
  builder->form.opcode = field;
  builder->form.opcode_offset = (uint32_t)offset;
  weft_isa_deposit(&builder->key_mask, field, UINT64_MAX);
  return true;
}

// ---- Operands

// The largest code that a result or source can have; -1 if it can be in a class that has none.
static int64_t largest_code(const weft_isa *isa, const weft_isa_operand *operand) {
  int64_t largest = operand->traits & WEFT_ISA_TAKES_LITERAL ? operand->data->literal : operand->fallback;
  for (uint32_t i = 0; operand->traits & WEFT_ISA_TAKES_INLINE && i < operand->data->inlines.count; i++) {
    const weft_isa_inline *run = &operand->data->inlines.items[i];
    largest = larger(largest, run->code + larger(run->last - run->first, run->first - run->last));
  }
  for (uint32_t i = 0; i < isa->classes.count; i++) {
    const weft_isa_class *registers = &isa->classes.items[i];
    if (!(operand->classes >> i & 1))
      continue;
    if (registers->code < 0)
      return -1;
    largest = larger(largest, registers->code + (int64_t)weft_isa_class_words(registers) - 1);
  }
  return largest;
}

static bool check_fit(weft_form_builder *builder, const weft_term *place, weft_isa_binding binding) {
  weft_isa_checker *checker = builder->checker;
  const weft_isa_operand *operand = &builder->row->operands[binding.operand];
  int64_t most = binding.part == WEFT_ISA_PART_NUMBER ? weft_isa_class_words(&checker->classes[binding.detail]) - 1
                                                      : largest_code(&checker->machine->isa, operand);
  if (most < 0)
    return weft_isa_error(checker, place->loc, "'%s' may be in a register class that has no code", operand->name);
  return most >> binding.shift <= largest_in(binding.field.width) ||
         weft_isa_error(checker, place->loc, "'%s' may be %" PRId64 ", which does not fit in %u bits", operand->name,
                        most, binding.field.width + binding.shift);
}

static bool fix(weft_form_builder *builder, weft_isa_field field, int64_t value) {
  weft_isa_deposit(&builder->form.fixed, field, (uint64_t)value);
  return true;
}

// Whether an operand has the part. If not, the field is 0, so that one family can serve floats and integers.
static bool has_part(const weft_isa_operand *operand, weft_isa_binding binding) {
  if (binding.part != WEFT_ISA_PART_FLAG)
    return true;
  return binding.detail == WEFT_ISA_HIGH ? operand->data->picks_half : operand->data->takes_modifiers;
}

// `binding` says all but which operand it is. WEFT_ISA_PART_CODE also stands for the value of an immediate.
static bool bind_operand(weft_form_builder *builder, weft_isa_ref name, weft_isa_binding binding) {
  weft_isa_checker *checker = builder->checker;
  int64_t ghost = 0;
  int index = weft_isa_name_operand(checker, name, &ghost);
  if (index < 0)
    return index == WEFT_ISA_GHOST && fix(builder, binding.field, ghost < 0 ? 0 : ghost >> binding.shift);
  const weft_isa_operand *operand = &builder->row->operands[index];
  binding.operand = (uint8_t)index;
  if (!operand->data && binding.part != WEFT_ISA_PART_CODE)
    return weft_isa_error(checker, name.term->loc, "'%s' is an immediate, so a field can only hold its value",
                          operand->name);
  if (!operand->data) {
    binding.part = WEFT_ISA_PART_VALUE;
    builder->covered[index] |= (uint32_t)((uint64_t)largest_in(binding.field.width) << binding.shift);
  } else if (!has_part(operand, binding)) {
    return true;
  } else if (binding.part == WEFT_ISA_PART_NUMBER && !(operand->classes >> binding.detail & 1)) {
    return weft_isa_error(checker, name.term->loc, "'%s' is never in '%s'", operand->name,
                          checker->classes[binding.detail].name);
  } else if (binding.part < WEFT_ISA_PART_FLAG && !check_fit(builder, name.term, binding)) {
    return false;
  }
  builder->places[index] = name.term;
  weft_isa_deposit(&builder->varying, binding.field, UINT64_MAX);
  return (binding.part >= WEFT_ISA_PART_FLAG || weft_form_hold(builder, (uint32_t)index)) &&
         WEFT_MODEL_PUSH(checker->model, builder->bindings, binding);
}

// `ref` is an operand, or a call that names a part of one.
static bool bind_part(weft_form_builder *builder, weft_isa_ref ref, weft_isa_binding binding) {
  static const struct {
    const char *name;
    uint8_t part, detail;
  } parts[] = {{"neg", WEFT_ISA_PART_FLAG, WEFT_ISA_NEGATED},
               {"abs", WEFT_ISA_PART_FLAG, WEFT_ISA_ABSOLUTE},
               {"high", WEFT_ISA_PART_FLAG, WEFT_ISA_HIGH},
               {"present", WEFT_ISA_PART_PRESENT, 0}};
  weft_isa_checker *checker = builder->checker;
  ref = weft_isa_choose(checker, ref);
  binding.part = WEFT_ISA_PART_CODE;
  if (!ref.term || ref.term->kind != WEFT_TERM_CALL)
    return bind_operand(builder, ref, binding);
  if (weft_term_count(ref.term->second) != 1)
    return weft_isa_error(checker, ref.term->loc, "expected one operand in these parentheses");
  for (size_t i = 0; i < WEFT_COUNT(parts); i++) {
    if (weft_term_is_call(ref.term, parts[i].name)) {
      binding.part = parts[i].part;
      binding.detail = parts[i].detail;
      return bind_operand(builder, weft_isa_beside(ref, ref.term->second), binding);
    }
  }
  const weft_isa_name *registers = weft_isa_require(checker, WEFT_DECL_REGISTER, weft_isa_beside(ref, ref.term->first));
  binding.part = WEFT_ISA_PART_NUMBER;
  binding.detail = registers ? (uint8_t)registers->index : 0;
  return registers && bind_operand(builder, weft_isa_beside(ref, ref.term->second), binding);
}

// `ref` is `part >> shift` or `immediate[bit]`.
static bool bind_shifted(weft_form_builder *builder, weft_isa_ref ref, weft_isa_field field) {
  int64_t shift;
  if (weft_str_is(ref.term->text, "[]") && field.width != 1)
    return weft_isa_error(builder->checker, ref.term->loc, "this is one bit, but the field has %u", field.width);
  return weft_isa_number(builder->checker, weft_isa_beside(ref, ref.term->first->next), 0, 32 - field.width, &shift) &&
         bind_part(builder, weft_isa_beside(ref, ref.term->first),
                   (weft_isa_binding){.field = field, .shift = (uint8_t)shift});
}

// ---- Fields

static bool bind_bits(weft_form_builder *builder, weft_isa_ref list, weft_isa_field field) {
  uint32_t count = weft_term_count(list.term->first);
  if (count != field.width)
    return weft_isa_error(builder->checker, list.term->loc, "this lists %u bits, but the field has %u", count,
                          field.width);
  bool ok = true;
  for (const weft_term *bit = list.term->first; bit; bit = bit->next)
    ok &= bind_field(builder, weft_isa_beside(list, bit), (weft_isa_field){field.position++, 1});
  return ok;
}

static bool bind_number(weft_form_builder *builder, weft_isa_ref ref, weft_isa_field field) {
  int64_t value;
  return weft_isa_number(builder->checker, ref, 0, largest_in(field.width), &value) && fix(builder, field, value);
}

static bool bind_call(weft_form_builder *builder, weft_isa_ref call, weft_isa_field field) {
  weft_isa_checker *checker = builder->checker;
  if (weft_term_is_call(call.term, "ignored")) {
    weft_isa_deposit(&builder->varying, field, UINT64_MAX);
    return weft_check_arguments(checker->model, call.term, "ignored", 1) &&
           bind_number(builder, weft_isa_beside(call, call.term->second), field);
  }
  const weft_term *head = weft_isa_resolve(checker, weft_isa_beside(call, call.term->first)).term;
  const weft_isa_name *name = head ? weft_isa_find(checker, WEFT_DECL_ENCODING, head) : NULL;
  if (!name)
    return bind_part(builder, call, (weft_isa_binding){.field = field});
  uint32_t width = checker->machine->encodings[name->index].width;
  if (!name->failed && width != field.width)
    return weft_isa_error(checker, call.term->loc, "'%s' has %u bits, but this field has %u", head->text.data, width,
                          field.width);
  return !name->failed && weft_form_bind_encoding(builder, call, name, field.position);
}

static bool bind_term(weft_form_builder *builder, weft_isa_ref ref, weft_isa_field field) {
  const weft_term *term = ref.term;
  if (weft_term_is_name(weft_term_is_binary(term, "+") ? term->first : term, "opcode"))
    return bind_opcode(builder, ref, field);
  if (weft_term_is_binary(term, "|"))
    return bind_field(builder, weft_isa_beside(ref, term->first), field) &&
           bind_field(builder, weft_isa_beside(ref, term->first->next), field);
  if (weft_term_is_binary(term, ">>") || weft_term_is_binary(term, "[]"))
    return bind_shifted(builder, ref, field);
  switch (term->kind) {
  case WEFT_TERM_NAME: return bind_part(builder, ref, (weft_isa_binding){.field = field});
  case WEFT_TERM_CALL: return bind_call(builder, ref, field);
  case WEFT_TERM_LIST: return bind_bits(builder, ref, field);
  default: return bind_number(builder, ref, field);
  }
}

static bool bind_field(weft_form_builder *builder, weft_isa_ref ref, weft_isa_field field) {
  ref = weft_isa_choose(builder->checker, ref);
  if (!ref.term || !weft_model_enter(builder->checker->model, ref.term->loc))
    return false;
  bool ok = bind_term(builder, ref, field);
  weft_model_leave(builder->checker->model);
  return ok;
}

// ---- Encodings

static bool report_unknown_field(weft_isa_checker *checker, const weft_isa_name *name, const weft_term *field) {
  const weft_encoding *encoding = &checker->machine->encodings[name->index];
  weft_suggestion suggestion = {.typed = field->span};
  for (uint32_t i = 0; i < encoding->parts.count; i++)
    if (encoding->parts.items[i].decl->names)
      weft_suggest_consider(&suggestion, encoding->parts.items[i].decl->names->text);
  return weft_isa_error(checker, field->loc, "'%s' has no field '%.*s'%s", name->term->text.data,
                        WEFT_STR_ARG(field->span), weft_suggest_text(&suggestion));
}

static weft_isa_field shifted(weft_isa_field field, uint32_t shift) {
  return (weft_isa_field){(uint8_t)(field.position + shift), field.width};
}

// An argument with no label is for the field of its own name. A half of a pair leaves the other half's fields alone.
bool weft_form_bind_encoding(weft_form_builder *builder, weft_isa_ref use, const weft_isa_name *name, uint32_t shift) {
  weft_isa_checker *checker = builder->checker;
  const weft_encoding *encoding = &checker->machine->encodings[name->index];
  bool ok = true, is_bound[32 * WEFT_ISA_WORD_LIMIT] = {false};
  for (const weft_term *argument = weft_term_arguments(use.term); argument; argument = argument->next) {
    const weft_term *label = argument->label ? argument->label : argument;
    const weft_encoding_part *part = weft_encoding_find_field(encoding, label->span);
    if (!part)
      return report_unknown_field(checker, name, label);
    if (is_bound[part - encoding->parts.items])
      return weft_isa_error(checker, label->loc, "the field '%s' is bound twice", label->text.data);
    is_bound[part - encoding->parts.items] = true;
    ok &= bind_field(builder, weft_isa_beside(use, argument), shifted(part->field, shift));
  }
  for (uint32_t i = 0; i < encoding->parts.count; i++) {
    const weft_decl *decl = encoding->parts.items[i].decl;
    weft_isa_field field = shifted(encoding->parts.items[i].field, shift);
    if (!decl->names)
      weft_isa_deposit(&builder->key_mask, field, UINT64_MAX);
    if (is_bound[i])
      continue;
    if (decl->names && builder->form.slot)
      weft_isa_deposit(&builder->varying, field, UINT64_MAX);
    else if (decl->value)
      fix(builder, field, decl->value->number);
    else if (decl->names)
      return weft_isa_error(checker, use.term->loc, "the field '%s' is not bound", decl->names->text.data);
  }
  return ok;
}
