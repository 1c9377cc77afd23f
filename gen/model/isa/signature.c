// signature.c: works out the results, operands and attributes of a key.
//
// The arguments of a key say only how it differs from the instruction: which operands come first, which come from
// attributes, and which are settled. The others follow by rule, in the order declared, so that one line in a family
// serves instructions of many shapes.
#include "model/isa/check.h"

typedef struct key_builder {
  weft_isa_checker *checker;
  const weft_isa_instruction *instruction;
  weft_isa_signature *signature;
  WEFT_VECTOR(weft_isa_setting) settings;
  WEFT_VECTOR(weft_isa_given) givens;
  uint32_t listed, settled; // a bit for each operand
  bool is_impossible;
} key_builder;

static const weft_isa_operand *operand_at(const key_builder *builder, uint32_t index) {
  return builder->instruction->operands.items[index];
}

// Finds an operand and adds it to a set. It is negative if this instruction lacks it, or after an error.
static int claim(key_builder *builder, weft_isa_ref name, uint32_t *set) {
  int index = weft_isa_name_operand(builder->checker, name, &(int64_t){0});
  if (index >= 0 && *set >> index & 1) {
    weft_model_error(builder->checker->model, name.term->loc, "this key gives '%s' twice",
                     operand_at(builder, (uint32_t)index)->name);
    return WEFT_ISA_UNKNOWN;
  }
  *set |= index >= 0 ? UINT32_C(1) << index : 0;
  return index;
}

// ---- Values and attributes

static bool add_position(key_builder *builder, weft_loc loc, weft_isa_positions *positions, uint32_t index) {
  if (positions->count == WEFT_COUNT(positions->items))
    return weft_isa_error(builder->checker, loc, "a key has at most %zu results, and as many operands",
                          WEFT_COUNT(positions->items));
  positions->items[positions->count++] = (uint8_t)index;
  return true;
}

static bool add_setting(key_builder *builder, weft_loc loc, weft_isa_setting setting) {
  for (uint32_t i = 0; setting.name && i < builder->settings.count; i++)
    if (strcmp(builder->settings.items[i].name, setting.name) == 0)
      return weft_isa_error(builder->checker, loc, "this key has two attributes called '%s'", setting.name);
  return setting.name && WEFT_MODEL_PUSH(builder->checker->model, builder->settings, setting);
}

// An immediate that is absent by default is needed by a key that names it.
static bool add_immediate(key_builder *builder, weft_loc loc, const char *name, uint32_t index) {
  const weft_isa_operand *operand = operand_at(builder, index);
  bool is_optional = operand->traits & WEFT_ISA_HAS_DEFAULT &&
                     (operand->fallback >= operand->least || !(builder->listed >> index & 1));
  return add_setting(builder, loc, (weft_isa_setting){name, (uint8_t)index, .is_optional = is_optional});
}

static bool add_as_declared(key_builder *builder, weft_loc loc, uint32_t index) {
  const weft_isa_operand *operand = operand_at(builder, index);
  if (operand->role == WEFT_ISA_IMMEDIATE)
    return add_immediate(builder, loc, operand->name, index);
  if (!operand->classes)
    return add_setting(builder, loc, (weft_isa_setting){.name = "imm32", .operand = (uint8_t)index});
  bool is_read = operand->role == WEFT_ISA_SOURCE ||
                 (operand->traits & WEFT_ISA_IS_UPDATED && !(builder->checker->row->fresh >> index & 1));
  return (operand->role != WEFT_ISA_RESULT || add_position(builder, loc, &builder->signature->results, index)) &&
         (!is_read || add_position(builder, loc, &builder->signature->sources, index));
}

// `attribute = operand` or `attribute = inline(operand)`.
static bool add_attribute(key_builder *builder, weft_isa_ref argument) {
  const weft_term *term = argument.term,
                  *label = weft_isa_resolve(builder->checker, weft_isa_beside(argument, term->label)).term;
  bool is_inline = weft_term_is_call(term, "inline") && weft_term_count(term->second) == 1;
  weft_isa_ref name = weft_isa_beside(argument, is_inline ? term->second : term);
  int index = label ? claim(builder, name, &builder->listed) : WEFT_ISA_UNKNOWN;
  builder->is_impossible |= index == WEFT_ISA_GHOST;
  if (index < 0)
    return index == WEFT_ISA_GHOST;
  const weft_isa_operand *operand = operand_at(builder, (uint32_t)index);
  if (operand->role == WEFT_ISA_IMMEDIATE && !is_inline)
    return add_immediate(builder, label->loc, label->text.data, (uint32_t)index);
  if (!(operand->traits & (WEFT_ISA_TAKES_INLINE | WEFT_ISA_TAKES_LITERAL)))
    return weft_isa_error(builder->checker, name.term->loc, "'%s' cannot be a constant", operand->name);
  builder->is_impossible |=
      is_inline ? !operand->data->inlines.count : operand->data->literal < 0 || operand->data->bits > 32;
  return add_setting(builder, label->loc, (weft_isa_setting){label->text.data, (uint8_t)index, .is_inline = is_inline});
}

// ---- What is settled

static bool read_given_value(key_builder *builder, weft_isa_ref ref, const weft_isa_operand *operand,
                             weft_isa_value *value) {
  weft_isa_checker *checker = builder->checker;
  if (!(ref = weft_isa_choose(checker, ref)).term)
    return false;
  if (!operand->data)
    return weft_isa_number(checker, ref, operand->least, operand->most, &value->number);
  if (weft_term_is_name(ref.term, "off"))
    return value->flags = WEFT_ISA_OFF, true;
  const weft_isa_name *registers = weft_isa_find(checker, WEFT_DECL_REGISTER, ref.term);
  if (registers)
    value->registers = &checker->classes[registers->index];
  if (!(registers ? operand->classes >> registers->index & 1 : operand->traits & WEFT_ISA_TAKES_INLINE))
    return weft_isa_error(checker, ref.term->loc, "'%s' cannot be this", operand->name);
  return registers || weft_isa_number(checker, ref, INT32_MIN, UINT32_MAX, &value->number);
}

// `operand = value` or `wave = size`.
static bool add_given(key_builder *builder, weft_isa_ref argument) {
  const weft_term *label = argument.term->label;
  if (!label)
    return weft_isa_error(builder->checker, argument.term->loc, "expected 'OPERAND = VALUE'");
  if (weft_term_is_name(label, "wave")) {
    int64_t size = 0;
    bool ok = weft_isa_number(builder->checker, argument, 1, 64, &size);
    builder->signature->wave_size = (uint8_t)size;
    return ok;
  }
  int index = claim(builder, weft_isa_beside(argument, label), &builder->settled);
  if (index < 0)
    return index == WEFT_ISA_GHOST;
  weft_isa_given given = {.operand = (uint8_t)index};
  return read_given_value(builder, argument, operand_at(builder, given.operand), &given.value) &&
         WEFT_MODEL_PUSH(builder->checker->model, builder->givens, given);
}

// `narrow("FROM", "TO")` names the instruction for a narrow wave by how its mnemonic differs.
static bool read_narrow(key_builder *builder, const weft_term *call) {
  weft_isa_checker *checker = builder->checker;
  if (!weft_check_arguments(checker->model, call, "narrow", 2) ||
      !weft_isa_check_spelling(checker, call->second, "_") ||
      !weft_isa_check_spelling(checker, call->second->next, "_"))
    return false;
  const char *mnemonic = builder->instruction->mnemonic;
  const char *name = weft_isa_respell(checker, mnemonic, call->second->text, call->second->next->text);
  weft_term term = {.kind = WEFT_TERM_NAME, .text = weft_str_of(name ? name : "")};
  const weft_isa_name *found = weft_isa_find(checker, WEFT_DECL_INST, &term);
  if (!found)
    return weft_isa_error(checker, call->loc, "this does not turn '%s' into the name of an instruction", mnemonic);
  builder->signature->narrow = &checker->instructions[found->index];
  return true;
}

// ---- Arguments

// `tied(source)`.
static bool add_tied(key_builder *builder, weft_isa_ref call) {
  if (!weft_check_arguments(builder->checker->model, call.term, "tied", 1))
    return false;
  int index = claim(builder, weft_isa_beside(call, call.term->second), &builder->listed);
  if (index < 0)
    return index == WEFT_ISA_GHOST;
  if (operand_at(builder, (uint32_t)index)->role != WEFT_ISA_SOURCE || builder->signature->tie)
    return weft_isa_error(builder->checker, call.term->loc, "a key can tie just one source to its result");
  builder->signature->tie = (uint8_t)(builder->signature->sources.count + 1);
  return add_position(builder, call.term->loc, &builder->signature->sources, (uint32_t)index);
}

static bool add_arguments(key_builder *builder, weft_isa_ref list, bool (*add)(key_builder *, weft_isa_ref)) {
  bool ok = true;
  for (; ok && list.term; list.term = list.term->next)
    ok = add(builder, list);
  return ok;
}

static bool add_argument(key_builder *builder, weft_isa_ref argument) {
  if (argument.term->label)
    return add_attribute(builder, argument);
  const weft_term *term = (argument = weft_isa_choose(builder->checker, argument)).term;
  if (!term)
    return false;
  if (weft_term_is_call(term, "given"))
    return add_arguments(builder, weft_isa_beside(argument, term->second), add_given);
  if (weft_term_is_call(term, "narrow"))
    return read_narrow(builder, term);
  if (weft_term_is_call(term, "tied"))
    return add_tied(builder, argument);
  int index = claim(builder, argument, &builder->listed);
  return index < 0 ? index == WEFT_ISA_GHOST : add_as_declared(builder, term->loc, (uint32_t)index);
}

// ---- The rest, by rule

// Notes that an operand is in one of `classes` with no value to show for it.
static void hide(weft_isa_signature *signature, const weft_isa_operand *operand, uint32_t classes) {
  signature->clobbers |= operand->role == WEFT_ISA_RESULT ? classes : 0;
  signature->reads |= operand->role == WEFT_ISA_SOURCE || operand->traits & WEFT_ISA_IS_UPDATED ? classes : 0;
}

static bool is_hidden(const key_builder *builder, const weft_isa_operand *operand) {
  if (!(operand->traits & WEFT_ISA_IS_IMPLICIT))
    return false;
  const weft_isa_class *registers = builder->checker->classes;
  for (uint32_t classes = operand->classes; classes > 1; classes >>= 1)
    registers++;
  return registers->is_hidden || (operand->role == WEFT_ISA_RESULT && builder->signature->results.count);
}

static bool add_others(key_builder *builder, weft_loc loc) {
  for (uint32_t i = 0; i < builder->instruction->operands.count; i++) {
    const weft_isa_operand *operand = operand_at(builder, i);
    if ((builder->listed | builder->settled) >> i & 1)
      continue;
    if (is_hidden(builder, operand))
      hide(builder->signature, operand, operand->classes);
    else if (!add_as_declared(builder, loc, i))
      return false;
  }
  for (uint32_t i = 0; i < builder->givens.count; i++) {
    const weft_isa_given *given = &builder->givens.items[i];
    if (given->value.registers && !(builder->listed >> given->operand & 1))
      hide(builder->signature, operand_at(builder, given->operand),
           UINT32_C(1) << (given->value.registers - builder->checker->classes));
  }
  return true;
}

static bool has_flag(const weft_isa_instruction *instruction, uint32_t operand, uint32_t flag) {
  for (uint32_t i = 0; i < instruction->forms.count; i++) {
    const weft_isa_form *form = &instruction->forms.items[i];
    for (uint32_t k = 0; k < form->bindings.count; k++) {
      const weft_isa_binding *binding = &form->bindings.items[k];
      if (binding->operand == operand && binding->part == WEFT_ISA_PART_FLAG && binding->detail == flag)
        return true;
    }
  }
  return false;
}

// A register that some form can negate, or take the absolute value of, has an attribute to ask for that.
static bool add_signs(key_builder *builder, weft_loc loc, const char *prefix, uint8_t flag) {
  for (uint32_t i = 0; i < builder->signature->sources.count; i++) {
    uint8_t index = builder->signature->sources.items[i];
    if (!has_flag(builder->instruction, index, flag))
      continue;
    const char *name =
        weft_arena_format(&builder->checker->model->arena, "%s_%s", prefix, operand_at(builder, index)->name);
    if (!add_setting(builder, loc, (weft_isa_setting){name, index, .flag = flag, .is_optional = true}))
      return false;
  }
  return true;
}

bool weft_isa_check_signature(weft_isa_checker *checker, weft_loc loc, weft_isa_ref arguments, bool is_const,
                              weft_isa_key *key) {
  const weft_isa_instruction *instruction = checker->row->instruction;
  weft_isa_signature *signature = WEFT_MODEL_NEW(checker->model, weft_isa_signature);
  if (!signature)
    return false;
  *signature = (weft_isa_signature){.clobbers = instruction->writes, .reads = instruction->reads, .is_const = is_const};
  key_builder builder = {.checker = checker, .instruction = instruction, .signature = signature};
  if (!add_arguments(&builder, arguments, add_argument) || !add_others(&builder, loc) ||
      !add_signs(&builder, loc, "neg", WEFT_ISA_NEGATED) || !add_signs(&builder, loc, "abs", WEFT_ISA_ABSOLUTE))
    return false;
  WEFT_SET_TABLE(signature->settings, builder.settings);
  WEFT_SET_TABLE(signature->givens, builder.givens);
  *key = (weft_isa_key){.instruction = builder.is_impossible ? NULL : instruction, .signature = signature};
  return true;
}
