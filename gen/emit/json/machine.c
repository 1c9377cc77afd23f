// machine.c: the outline of a machine: its register classes, processors, encodings, instructions and keys.
#include "emit/json/json.h"

#include "model/isa/isa.h"

// The names of a kind whose bits are in `set`.
static void put_names(weft_json *json, const char *key, const weft_machine *machine, weft_decl_kind kind,
                      uint64_t set) {
  weft_json_open(json, key, '[');
  for (uint32_t i = 0; set; i++, set >>= 1)
    if (set & 1)
      weft_json_string(json, NULL, weft_machine_names(machine, kind)->in_order.items[i]->term->text);
  weft_json_close(json, ']');
}

static void put_class(weft_json *json, const weft_machine *machine, uint32_t index) {
  weft_json_number(json, "bits", machine->isa.classes.items[index].bits);
  weft_json_number(json, "count", machine->isa.classes.items[index].count);
}

static void put_processor(weft_json *json, const weft_machine *machine, uint32_t index) {
  put_names(json, "features", machine, WEFT_DECL_FEATURE, machine->isa.processors.items[index].features);
}

static void put_encoding(weft_json *json, const weft_machine *machine, uint32_t index) {
  const weft_encoding *encoding = &machine->encodings[index];
  weft_json_number(json, "bits", encoding->width);
  weft_json_open(json, "fields", '[');
  for (uint32_t i = 0; i < encoding->parts.count; i++) {
    const weft_encoding_part *part = &encoding->parts.items[i];
    weft_json_open(json, NULL, '{');
    weft_json_term(json, "name", part->decl->names, (weft_env){0});
    weft_json_number(json, "low", part->field.position);
    weft_json_number(json, "bits", part->field.width);
    if (part->decl->value)
      weft_json_number(json, "value", part->decl->value->number);
    else
      weft_json_null(json, "value");
    weft_json_close(json, '}');
  }
  weft_json_close(json, ']');
}

static void put_operand(weft_json *json, const weft_machine *machine, const weft_isa_operand *operand) {
  const char *immediate = operand->traits & WEFT_ISA_IS_MODIFIER ? "modifier" : "immediate";
  const char *result = operand->traits & WEFT_ISA_IS_UPDATED ? "update" : "result";
  weft_json_open(json, NULL, '{');
  weft_json_text(json, "name", operand->name);
  weft_json_text(json, "kind", !operand->data ? immediate : operand->role == WEFT_ISA_RESULT ? result : "operand");
  if (operand->data) {
    weft_json_text(json, "data", operand->data->name);
    weft_json_number(json, "bits", operand->counts ? 0 : operand->data->bits * operand->count);
    weft_json_bool(json, "implicit", operand->traits & WEFT_ISA_IS_IMPLICIT);
    put_names(json, "registers", machine, WEFT_DECL_REGISTER, operand->classes);
  } else {
    weft_json_number(json, "least", operand->least);
    weft_json_number(json, "most", operand->most);
    weft_json_bool(json, "optional", operand->traits & WEFT_ISA_HAS_DEFAULT);
  }
  weft_json_close(json, '}');
}

static void put_instruction(weft_json *json, const weft_machine *machine, uint32_t index) {
  const weft_isa_instruction *instruction = &machine->isa.instructions.items[index];
  weft_json_open(json, "operands", '[');
  for (uint32_t i = 0; i < instruction->operands.count; i++)
    put_operand(json, machine, instruction->operands.items[i]);
  weft_json_close(json, ']');
  put_names(json, "categories", machine, WEFT_DECL_CATEGORY, instruction->categories);
  weft_json_open(json, "effects", '[');
#define PUT_EFFECT(constant, name)                                                                                     \
  if (instruction->effects & WEFT_ISA_##constant)                                                                      \
    weft_json_text(json, NULL, #name);
  WEFT_ISA_EFFECTS(PUT_EFFECT)
#undef PUT_EFFECT
  weft_json_close(json, ']');
  weft_json_number(json, "scalar_limit", instruction->scalar_limit);
  weft_json_bool(json, "commutative", instruction->is_commutative);
  weft_json_text(json, "mirror", instruction->mirror ? instruction->mirror->mnemonic : "");
  weft_json_bool(json, "has_eval", instruction->has_eval);
  weft_json_bool(json, "pseudo", !instruction->forms.count);
}

static void put_positions(weft_json *json, const char *title, const weft_isa_key *key, const uint8_t *positions,
                          uint32_t count) {
  weft_json_open(json, title, '[');
  for (uint32_t i = 0; i < count; i++)
    weft_json_text(json, NULL, key->instruction->operands.items[positions[i]]->name);
  weft_json_close(json, ']');
}

static void put_givens(weft_json *json, const weft_isa_key *key) {
  weft_json_open(json, "given", '[');
  for (uint32_t i = 0; i < key->signature->givens.count; i++) {
    const weft_isa_given *given = &key->signature->givens.items[i];
    weft_json_open(json, NULL, '{');
    weft_json_text(json, "operand", key->instruction->operands.items[given->operand]->name);
    if (given->value.registers || given->value.flags & WEFT_ISA_OFF)
      weft_json_text(json, "value", given->value.registers ? given->value.registers->name : "off");
    else
      weft_json_number(json, "value", given->value.number);
    weft_json_close(json, '}');
  }
  weft_json_close(json, ']');
}

static void put_key(weft_json *json, const weft_isa_key *key) {
  weft_json_open(json, NULL, '{');
  weft_json_text(json, "name", key->name);
  weft_json_text(json, "instruction", key->instruction->mnemonic);
  weft_json_bool(json, "const", key->signature->is_const);
  put_positions(json, "results", key, key->signature->results.items, key->signature->results.count);
  put_positions(json, "operands", key, key->signature->sources.items, key->signature->sources.count);
  weft_json_open(json, "attributes", '[');
  for (uint32_t i = 0; i < key->signature->settings.count; i++) {
    const weft_isa_setting *setting = &key->signature->settings.items[i];
    weft_json_open(json, NULL, '{');
    weft_json_text(json, "name", setting->name);
    weft_json_text(json, "operand", key->instruction->operands.items[setting->operand]->name);
    weft_json_bool(json, "inline", setting->is_inline);
    weft_json_bool(json, "optional", setting->is_optional);
    weft_json_text(json, "sign", setting->flag == WEFT_ISA_NEGATED ? "neg" : setting->flag ? "abs" : "");
    weft_json_close(json, '}');
  }
  weft_json_close(json, ']');
  put_givens(json, key);
  weft_json_text(json, "narrow", (key->signature->narrow ? key->signature->narrow : key->instruction)->mnemonic);
  weft_json_number(json, "wave", key->signature->wave_size);
  weft_json_number(json, "tie", key->signature->tie - 1);
  weft_json_close(json, '}');
}

void weft_json_machine(weft_json *json, const char *key, const weft_machine *machine) {
  static const struct {
    const char *key;
    weft_decl_kind kind;
    void (*put_rest)(weft_json *json, const weft_machine *machine, uint32_t index);
  } lists[] = {{"registers", WEFT_DECL_REGISTER, put_class},
               {"processors", WEFT_DECL_PROCESSOR, put_processor},
               {"encodings", WEFT_DECL_ENCODING, put_encoding},
               {"instructions", WEFT_DECL_INST, put_instruction}};
  weft_json_open(json, key, '{');
  for (size_t k = 0; k < WEFT_COUNT(lists); k++) {
    const weft_isa_names *names = weft_machine_names(machine, lists[k].kind);
    weft_json_open(json, lists[k].key, '[');
    for (uint32_t i = 0; i < names->in_order.count; i++) {
      weft_json_open_named(json, names->in_order.items[i]->term->text, names->in_order.items[i]->decl->doc);
      lists[k].put_rest(json, machine, i);
      weft_json_close(json, '}');
    }
    weft_json_close(json, ']');
  }
  weft_json_open(json, "keys", '[');
  for (uint32_t i = 0; i < machine->isa.keys.count; i++)
    put_key(json, &machine->isa.keys.items[i]);
  weft_json_close(json, ']');
  weft_json_close(json, '}');
}
