// instruction.c: verifies `low.op` and `low.const` against the row that their key names.
#include "dialects/low/low.h"

#include "ir/context.h"
#include "support/buffer.h"
#include "weft/symbol.h"
#include "weft/text.h"

#include <assert.h>
#include <inttypes.h>

// An op whose key has been found.
typedef struct keyed_op {
  weft_context *context;
  const weft_op *op;
  const char *name; // of the key, as written
  const weft_isa *isa;
  const weft_isa_key *key;
  weft_symbols *symbols;
} keyed_op;

static bool is_const(const weft_op *op) { return weft_op_is(op, &weft_low_const_info); }
static const weft_attr *key_name(const weft_op *op) {
  return is_const(op) ? weft_low_const_key(op) : weft_low_op_key(op);
}
static const weft_attr *immediates_of(const weft_op *op) {
  return is_const(op) ? weft_low_const_immediates(op) : weft_low_op_immediates(op);
}

const weft_isa_key *weft_low_key_of(const weft_context *context, const weft_op *op) {
  if (!is_const(op) && !weft_op_is(op, &weft_low_op_info))
    return NULL;
  weft_low_name name = weft_low_split(context, key_name(op));
  return name.isa ? weft_isa_find_key(name.isa, name.name) : NULL;
}

const weft_attr *weft_low_symbol_of(const weft_op *op) {
  return weft_op_is(op, &weft_low_op_info) ? weft_dict_get(immediates_of(op), WEFT_STR(WEFT_LOW_SYMBOL_SETTING)) : NULL;
}

int64_t weft_low_setting_of(const weft_op *op, const weft_isa_key *key, const weft_isa_setting *setting) {
  const weft_attr *value = weft_dict_get(immediates_of(op), weft_str_of(setting->name));
  return weft_attr_is(value, WEFT_ATTR_INTEGER) ? weft_attr_int(value)
         : setting->flag                        ? 0
                                                : key->instruction->operands.items[setting->operand]->fallback;
}

// The operand whose registers the key itself gives to a result, or -1.
static int key_tie(const weft_isa_key *key, uint32_t result) {
  for (uint32_t i = 0; i < key->signature->sources.count; i++)
    if (key->signature->sources.items[i] == key->signature->results.items[result])
      return (int)i;
  return result == 0 ? key->signature->tie - 1 : -1;
}

int weft_low_tied_operand(const weft_op *op, const weft_isa_key *key, uint32_t result) {
  int tied = key_tie(key, result);
  if (tied >= 0)
    return tied;
  const weft_attr *ties = is_const(op) ? NULL : weft_low_op_ties(op);
  return ties && result < ties->number ? (int)weft_attr_int_item(ties, result) : -1;
}

void weft_low_start_step(const weft_isa *isa, const weft_op *op, const weft_isa_key *key, weft_isa_step *step) {
  weft_isa_step_start(step, isa, key->instruction);
  for (uint32_t i = 0; i < key->signature->results.count; i++)
    step->values[key->signature->results.items[i]].flags = 0;
  for (uint32_t i = 0; i < key->signature->sources.count; i++)
    step->values[key->signature->sources.items[i]].flags = 0;
  for (uint32_t i = 0; i < key->signature->givens.count; i++)
    step->values[key->signature->givens.items[i].operand] = key->signature->givens.items[i].value;
  for (uint32_t i = 0; immediates_of(op) && i < key->signature->settings.count; i++) {
    const weft_isa_setting *setting = &key->signature->settings.items[i];
    int64_t number = weft_low_setting_of(op, key, setting);
    if (!setting->flag)
      step->values[setting->operand] = (weft_isa_value){.number = number};
    else if (number)
      step->values[setting->operand].flags |= setting->flag;
  }
}

// ---- Registers

// How many registers of a class the value at a position among the instruction's operands has; 0 if it cannot be there.
// A mask has room for the widest wave, whatever the function's is.
static uint32_t units_in(const keyed_op *keyed, uint8_t position, const weft_isa_class *registers) {
  const weft_isa_key *key = keyed->key;
  const weft_isa_operand *operand = key->instruction->operands.items[position];
  if (!(operand->classes & weft_isa_class_bit(keyed->isa, registers)) || registers->is_hidden)
    return 0;
  for (uint32_t i = 0; i < key->signature->givens.count; i++)
    if (key->signature->givens.items[i].operand == position &&
        key->signature->givens.items[i].value.registers != registers)
      return 0;
  weft_isa_operand sized = *operand;
  if (operand->counts) {
    weft_isa_step step;
    weft_low_start_step(keyed->isa, keyed->op, key, &step);
    weft_isa_target target = {keyed->isa, .wave_size = key->signature->wave_size ? key->signature->wave_size : 32};
    sized.count = weft_isa_operand_bits(&target, &step, position) / operand->data->bits;
  }
  uint32_t units = weft_isa_units(&sized, registers);
  return units <= registers->count ? units : 0;
}

uint32_t weft_low_result_units(weft_context *context, const weft_op *op, uint32_t result,
                               const weft_isa_class *registers) {
  keyed_op keyed = {context, op, .isa = weft_low_split(context, key_name(op)).isa, .key = weft_low_key_of(context, op)};
  assert(keyed.key && result < keyed.key->signature->results.count);
  return units_in(&keyed, keyed.key->signature->results.items[result], registers);
}

static bool report_register(const keyed_op *keyed, const char *noun, uint32_t index, const weft_type *type,
                            uint8_t position) {
  weft_buffer wanted = {.heap = &keyed->context->heap};
  for (uint32_t i = 0; i < keyed->isa->classes.count; i++) {
    const weft_isa_class *registers = &keyed->isa->classes.items[i];
    uint32_t units = units_in(keyed, position, registers);
    if (units)
      weft_buffer_format(&wanted, "%s%s x%u", wanted.size ? " or " : "", registers->name, units);
  }
  weft_buffer_put_text(&wanted, wanted.size ? "" : "no register, given these immediates,");
  weft_op_report(keyed->context, keyed->op, "has %s as %s #%u, but '%s' needs %.*s there",
                 weft_attr_text(keyed->context, type), noun, index, keyed->name,
                 WEFT_STR_ARG(weft_buffer_text(&wanted)));
  weft_buffer_free(&wanted);
  return false;
}

static bool verify_register(const keyed_op *keyed, const char *noun, uint32_t index, const weft_value *value,
                            uint8_t position) {
  weft_low_run run = weft_low_run_of(keyed->context, value->type);
  return (run.isa == keyed->isa && run.units == units_in(keyed, position, run.registers)) ||
         report_register(keyed, noun, index, value->type, position);
}

static bool verify_count(const keyed_op *keyed, const char *noun, uint32_t given, uint32_t wanted) {
  return given == wanted || weft_op_error(keyed->context, keyed->op, "has %u %s%s, but '%s' has %u", given, noun,
                                          given == 1 ? "" : "s", keyed->name, wanted);
}

// A result can take the registers of an operand only if they are of one class and size.
static bool verify_tie(const keyed_op *keyed, uint32_t result) {
  const weft_op *op = keyed->op;
  int tied = key_tie(keyed->key, result);
  if (tied < 0)
    return true;
  weft_low_run written = weft_low_run_of(keyed->context, op->results[result].type);
  weft_low_run read = weft_low_run_of(keyed->context, op->operands[tied].value->type);
  return (written.registers == read.registers && written.units == read.units) ||
         weft_op_error(keyed->context, op, "has %s as result #%u, but '%s' puts that in operand #%d, which is %s",
                       weft_attr_text(keyed->context, op->results[result].type), result, keyed->name, tied,
                       weft_attr_text(keyed->context, op->operands[tied].value->type));
}

static bool verify_registers(const keyed_op *keyed) {
  const weft_op *op = keyed->op;
  const weft_isa_key *key = keyed->key;
  bool ok = verify_count(keyed, "operand", op->operand_count, key->signature->sources.count) &&
            verify_count(keyed, "result", op->result_count, key->signature->results.count);
  for (uint32_t i = 0; ok && i < op->operand_count; i++)
    ok = verify_register(keyed, "operand", i, op->operands[i].value, key->signature->sources.items[i]);
  for (uint32_t i = 0; ok && i < op->result_count; i++)
    ok = verify_register(keyed, "result", i, &op->results[i], key->signature->results.items[i]) && verify_tie(keyed, i);
  return ok;
}

// ---- Immediates

static bool verify_known(const keyed_op *keyed, weft_str name) {
  for (uint32_t i = 0; i < keyed->key->signature->settings.count; i++)
    if (weft_str_is(name, keyed->key->signature->settings.items[i].name))
      return true;
  weft_suggestion suggestion = {.typed = name};
  for (uint32_t i = 0; i < keyed->key->signature->settings.count; i++)
    weft_suggest_consider(&suggestion, weft_str_of(keyed->key->signature->settings.items[i].name));
  return weft_op_error(keyed->context, keyed->op, "has the immediate '%s', which '%s' does not take%s", name.data,
                       keyed->name, weft_suggest_text(&suggestion));
}

// A constant that stands for a source may be written as signed or as unsigned.
static bool verify_value(const keyed_op *keyed, const weft_isa_setting *setting, int64_t value) {
  const weft_isa_operand *operand = keyed->key->instruction->operands.items[setting->operand];
  int64_t least = operand->least, most = operand->most;
  if (setting->flag) {
    least = 0;
    most = 1;
  } else if (operand->data) {
    least = operand->data->bits < 63 ? -(INT64_C(1) << (operand->data->bits - 1)) : INT64_MIN;
    most = operand->data->bits < 63 ? (INT64_C(1) << operand->data->bits) - 1 : INT64_MAX;
  }
  if (value < least || value > most)
    return weft_op_error(keyed->context, keyed->op,
                         "has '%s' = %" PRId64 ", but it must be from %" PRId64 " to %" PRId64, setting->name, value,
                         least, most);
  uint32_t code;
  return !operand->data || !setting->is_inline || weft_isa_find_inline(operand->data, value, &code) ||
         weft_op_error(keyed->context, keyed->op, "has '%s' = %" PRId64 ", which is not an inline constant of '%s'",
                       setting->name, value, operand->data->name);
}

static bool verify_symbol(const keyed_op *keyed, const weft_attr *value) {
  const weft_op *found =
      weft_attr_is(value, WEFT_ATTR_SYMBOL) ? weft_symbols_resolve(keyed->symbols, keyed->op, value) : NULL;
  return weft_op_is(found, &weft_low_func_def_info) || weft_op_is(found, &weft_low_func_decl_info) ||
         weft_op_error(keyed->context, keyed->op,
                       "has '" WEFT_LOW_SYMBOL_SETTING "' = %s, which is not a 'low.func.def' or a 'low.func.decl'",
                       weft_attr_text(keyed->context, value));
}

static bool verify_setting(const keyed_op *keyed, const weft_isa_setting *setting) {
  const weft_attr *value = weft_dict_get(immediates_of(keyed->op), weft_str_of(setting->name));
  if (!value)
    return setting->is_optional ||
           weft_op_error(keyed->context, keyed->op, "lacks the immediate '%s', which '%s' needs", setting->name,
                         keyed->name);
  if (!strcmp(setting->name, WEFT_LOW_SYMBOL_SETTING))
    return verify_symbol(keyed, value);
  if (!weft_attr_is(value, WEFT_ATTR_INTEGER) || !weft_type_is_signless(value->type, 64))
    return weft_op_error(keyed->context, keyed->op, "has '%s' = %s, but it must be a plain integer%s", setting->name,
                         weft_attr_text(keyed->context, value),
                         weft_attr_is(value, WEFT_ATTR_FLOAT) ? "; write a float as its bits" : "");
  return verify_value(keyed, setting, weft_attr_int(value));
}

static bool verify_immediates(const keyed_op *keyed) {
  const weft_attr *immediates = immediates_of(keyed->op);
  bool ok = true;
  for (uint32_t i = 0; ok && i < weft_dict_count(immediates); i++)
    ok = verify_known(keyed, weft_attr_bytes(weft_dict_entry(immediates, i).name));
  for (uint32_t i = 0; ok && i < keyed->key->signature->settings.count; i++)
    ok = verify_setting(keyed, &keyed->key->signature->settings.items[i]);
  return ok;
}

// ---- Keys

// A set that is unknown is the function's to report.
static bool verify_available(const keyed_op *keyed) {
  const weft_op *function = weft_op_parent(keyed->op);
  weft_low_set has = weft_low_set_of(keyed->context, function);
  return !has.set || (has.isa == keyed->isa && !(keyed->key->instruction->features & ~has.set->features)) ||
         weft_op_error(keyed->context, keyed->op, "names '%s', which is not in the descriptor set '%s'", keyed->name,
                       weft_attr_bytes(weft_low_set_key(function)).data);
}

static const char *name_of_key(const weft_isa *isa, uint32_t index) {
  return index < isa->keys.count ? isa->keys.items[index].name : NULL;
}

bool weft_low_instruction_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  weft_low_name name = weft_low_split(context, key_name(op));
  keyed_op keyed = {context,
                    op,
                    weft_attr_bytes(key_name(op)).data,
                    name.isa,
                    name.isa ? weft_isa_find_key(name.isa, name.name) : NULL,
                    symbols};
  if (!keyed.key) {
    if (name.isa && weft_low_is_jump(name.isa, name.name))
      return weft_op_error(context, op, "names '%s', which jumps; " WEFT_LOW_JUMP_ADVICE, keyed.name);
    weft_suggestion suggestion = weft_low_suggest(context, key_name(op), name_of_key);
    return weft_op_error(context, op, "names the unknown instruction '%s'%s", keyed.name,
                         weft_suggest_text(&suggestion));
  }
  if (keyed.key->signature->is_const != is_const(op))
    return weft_op_error(context, op, "names '%s', which is a key of 'low.%s'", keyed.name,
                         keyed.key->signature->is_const ? "const" : "op");
  return verify_available(&keyed) && verify_immediates(&keyed) && verify_registers(&keyed);
}
