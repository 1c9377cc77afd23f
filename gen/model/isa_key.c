// isa_key.c: checks the keys by which `low.op` and `low.const` name an instruction.
//
// `key "{}.lit"(dst, src1, imm32 = src0)` lists the op's results and operands in its order, and the attributes that
// stand for sources. "{}" is the mnemonic, and each alias too. Unless some key is named just "{}", that one is implied,
// with the operands in the order declared, less any implicit result that comes after another.
#include "model/isa_check.h"

#include <stdlib.h>

typedef struct key_builder {
  weft_isa_checker *checker;
  const weft_isa_row *row;
  WEFT_VECTOR(uint8_t) results, sources;
  WEFT_VECTOR(weft_isa_setting) settings;
  uint32_t given;     // a bit for each operand
  bool is_impossible; // it asks for a kind of constant that this instruction's data does not have
} key_builder;

static const weft_isa_operand *operand_at(const key_builder *builder, uint32_t index) {
  return &builder->row->instruction->operands.items[index];
}

// ---- Signatures

static bool add_setting(key_builder *builder, weft_loc loc, weft_isa_setting setting) {
  for (uint32_t i = 0; i < builder->settings.count; i++)
    if (strcmp(builder->settings.items[i].name, setting.name) == 0)
      return weft_isa_error(builder->checker, loc, "this key has two attributes called '%s'", setting.name);
  return WEFT_MODEL_PUSH(builder->checker->model, builder->settings, setting);
}

static bool add_as_declared(key_builder *builder, weft_loc loc, uint32_t index) {
  weft_model *model = builder->checker->model;
  const weft_isa_operand *operand = operand_at(builder, index);
  if (operand->role == WEFT_ISA_IMMEDIATE)
    return add_setting(builder, loc, (weft_isa_setting){operand->name, (uint8_t)index, false});
  return operand->role == WEFT_ISA_RESULT ? WEFT_MODEL_PUSH(model, builder->results, (uint8_t)index)
                                          : WEFT_MODEL_PUSH(model, builder->sources, (uint8_t)index);
}

// `argument` is `operand`, `attribute = operand` or `attribute = inline(operand)`.
static bool add_argument(key_builder *builder, const weft_term *argument) {
  bool is_inline = argument->label && weft_isa_is_call(argument, "inline") && weft_term_count(argument->second) == 1;
  const weft_term *name = is_inline ? argument->second : argument;
  int index = weft_isa_require_operand(builder->checker, builder->row->instruction, name);
  if (index < 0)
    return false;
  if (builder->given >> index & 1)
    return weft_isa_error(builder->checker, name->loc, "this key gives '%s' twice", name->text.data);
  builder->given |= UINT32_C(1) << index;
  if (!argument->label)
    return add_as_declared(builder, name->loc, (uint32_t)index);

  const weft_isa_operand *operand = operand_at(builder, (uint32_t)index);
  if (!(operand->traits & (WEFT_ISA_TAKES_INLINE | WEFT_ISA_TAKES_LITERAL)))
    return weft_isa_error(builder->checker, name->loc, "'%s' cannot be a constant", operand->name);
  builder->is_impossible |=
      is_inline ? !operand->data->inlines.count : operand->data->literal < 0 || operand->data->bits > 32;
  return add_setting(builder, argument->label->loc,
                     (weft_isa_setting){argument->label->text.data, (uint8_t)index, is_inline});
}

// Deals with the operands that were not given: immediates become attributes, and implicit results are thrown away.
static bool finish(key_builder *builder, weft_loc loc, weft_isa_key *key) {
  const weft_isa_instruction *instruction = builder->row->instruction;
  *key = (weft_isa_key){.instruction = instruction, .clobbers = instruction->writes};
  for (uint32_t i = 0; i < instruction->operands.count; i++) {
    const weft_isa_operand *operand = operand_at(builder, i);
    if (builder->given >> i & 1)
      continue;
    if (operand->role == WEFT_ISA_RESULT && operand->traits & WEFT_ISA_IS_IMPLICIT)
      key->clobbers |= operand->classes;
    else if (operand->role != WEFT_ISA_IMMEDIATE)
      return weft_isa_error(builder->checker, loc, "this key does not give the operand '%s' of '%s'", operand->name,
                            instruction->mnemonic);
    else if (!add_as_declared(builder, loc, i))
      return false;
  }
  WEFT_SET_TABLE(key->results, builder->results);
  WEFT_SET_TABLE(key->sources, builder->sources);
  WEFT_SET_TABLE(key->settings, builder->settings);
  return true;
}

// ---- Names

// `place` is where an error about the name goes.
static bool add_key(weft_isa_checker *checker, weft_isa_key key, const char *name, const weft_term *place) {
  if (!name)
    return false;
  const weft_term *first = weft_map_get_text(&checker->key_places, weft_str_of(name));
  if (first)
    return weft_isa_twice(checker, place, first, "key", name);
  key.name = name;
  return weft_map_set_text(&checker->key_places, &checker->model->arena, weft_str_of(name), place) &&
         WEFT_MODEL_PUSH(checker->model, checker->keys, key);
}

static bool add_key_for(weft_isa_checker *checker, weft_isa_key key, const weft_term *mnemonic, const char *suffix) {
  return add_key(checker, key, weft_arena_format(&checker->model->arena, "%s%s", mnemonic->text.data, suffix),
                 mnemonic);
}

// Adds the key under the mnemonic and under each alias, followed by `suffix`.
static bool add_keys(weft_isa_checker *checker, const weft_isa_row *row, weft_isa_key key, const char *suffix) {
  bool ok = add_key_for(checker, key, row->name->term, suffix);
  for (uint32_t i = 0; i < row->aliases.count; i++)
    ok &= add_key_for(checker, key, row->aliases.items[i], suffix);
  return ok;
}

// ---- Keys

static bool check_key(weft_isa_checker *checker, const weft_isa_row *row, const weft_decl *decl) {
  const weft_term *name = weft_term_head(decl->names);
  if (!weft_isa_check_spelling(checker, name, "_.{}"))
    return false;
  const char *suffix = strncmp(name->text.data, "{}", 2) == 0 ? name->text.data + 2 : NULL;
  if (strpbrk(suffix ? suffix : name->text.data, "{}"))
    return weft_isa_error(checker, name->loc, "in the name of a key, '{}' can only come first");

  key_builder builder = {.checker = checker, .row = row};
  for (const weft_term *argument = weft_term_arguments(decl->names); argument; argument = argument->next)
    if (!add_argument(&builder, argument))
      return false;
  weft_isa_key key;
  if (!finish(&builder, name->loc, &key))
    return false;
  key.is_const = weft_isa_property_is(decl, "const");
  if (key.is_const && (key.results.count != 1 || key.sources.count || key.clobbers || row->instruction->effects))
    return weft_isa_error(checker, decl->loc, "a 'const' key has one result, no register operand and no effect");
  if (builder.is_impossible)
    return true;
  return suffix ? add_keys(checker, row, key, suffix) : add_key(checker, key, name->text.data, name);
}

static bool add_implied_key(weft_isa_checker *checker, const weft_isa_row *row) {
  key_builder builder = {.checker = checker, .row = row};
  for (uint32_t i = 0; i < row->instruction->operands.count; i++) {
    const weft_isa_operand *operand = operand_at(&builder, i);
    if (operand->role == WEFT_ISA_RESULT && operand->traits & WEFT_ISA_IS_IMPLICIT && builder.results.count)
      continue;
    builder.given |= UINT32_C(1) << i;
    if (!add_as_declared(&builder, row->name->term->loc, i))
      return false;
  }
  weft_isa_key key;
  return finish(&builder, row->name->term->loc, &key) && add_keys(checker, row, key, "");
}

// `low` has no way to say that a value is tied to another, may be missing, or has a size that varies.
static bool suits_low(const weft_isa_instruction *instruction) {
  for (uint32_t i = 0; i < instruction->operands.count; i++) {
    const weft_isa_operand *operand = &instruction->operands.items[i];
    if (operand->data && (operand->counts || operand->data->kind == WEFT_ISA_MASK || !operand->classes ||
                          operand->traits & (WEFT_ISA_TAKES_OFF | WEFT_ISA_IS_UPDATED)))
      return false;
  }
  return !instruction->forms.count || !instruction->forms.items[0].slot;
}

bool weft_isa_check_keys(weft_isa_checker *checker, const weft_isa_row *row) {
  if (!suits_low(row->instruction))
    return true;
  bool ok = true, has_plain_key = false;
  for (uint32_t i = 0; i < row->properties.count; i++) {
    const weft_decl *decl = row->properties.items[i].decl;
    if (weft_isa_property_is(decl, "key") || weft_isa_property_is(decl, "const"))
      has_plain_key |= weft_str_is(weft_term_head(decl->names)->text, "{}");
  }
  if (!has_plain_key)
    ok = add_implied_key(checker, row);
  for (uint32_t i = 0; i < row->properties.count; i++) {
    const weft_decl *decl = row->properties.items[i].decl;
    if (weft_isa_property_is(decl, "key") || weft_isa_property_is(decl, "const"))
      ok &= check_key(checker, row, decl);
  }
  return ok;
}

static int compare_keys(const void *a, const void *b) {
  return strcmp(((const weft_isa_key *)a)->name, ((const weft_isa_key *)b)->name);
}

void weft_isa_sort_keys(weft_isa_checker *checker) {
  if (checker->keys.count)
    qsort(checker->keys.items, checker->keys.count, sizeof(weft_isa_key), compare_keys);
  WEFT_SET_TABLE(checker->machine->isa.keys, checker->keys);
}
