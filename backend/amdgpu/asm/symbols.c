// symbols.c: labels and variables. A name gets into the object only once it is defined, declared or relocated against,
// since the parser of instructions also looks up words that turn out to be something else.
#include "amdgpu/asm/assembler.h"

static weft_asm_symbol *add(weft_assembler *self, weft_map *map, weft_str key, weft_str name) {
  weft_asm_symbol *symbol = WEFT_NEW(self->arena, weft_asm_symbol, 1);
  if (!symbol || !weft_map_set_text(map, self->arena, key, symbol))
    return NULL;
  symbol->name = name;
  return symbol;
}

weft_asm_symbol *weft_asm_symbol_named(weft_assembler *self, weft_str name) {
  weft_asm_symbol *symbol = weft_map_get_text(&self->symbols, name);
  return symbol ? symbol : add(self, &self->symbols, name, name);
}

weft_asm_symbol *weft_asm_numeric_label(weft_assembler *self, weft_str digits, bool is_forward) {
  weft_asm_symbol *label = weft_map_get_text(&self->numeric_labels, digits);
  if (!label && !(label = add(self, &self->numeric_labels, digits, WEFT_STR(""))))
    return NULL;
  if (is_forward && !label->next)
    label->next = WEFT_NEW(self->arena, weft_asm_symbol, 1);
  return is_forward ? label->next : label;
}

weft_object_symbol *weft_asm_export(weft_assembler *self, const weft_asm_symbol *symbol) {
  if (symbol->name.size)
    return weft_object_symbol_named(self->object, symbol->name);
  // No name in the text can have a NUL, so this one is fresh; the object's string table ends it there.
  char name[sizeof WEFT_OBJECT_PRIVATE_PREFIX + sizeof(uint32_t)] = WEFT_OBJECT_PRIVATE_PREFIX;
  weft_object_store(name + sizeof WEFT_OBJECT_PRIVATE_PREFIX, self->object->symbols.count, sizeof(uint32_t));
  const char *copy = weft_arena_copy(self->arena, (weft_str){name, sizeof name});
  weft_object_symbol *exported = copy ? weft_object_symbol_named(self->object, (weft_str){copy, sizeof name}) : NULL;
  if (exported) {
    exported->section = symbol->section;
    exported->value = symbol->offset;
  }
  return exported;
}

// ---- Defining

static void place(weft_assembler *self, weft_asm_symbol *symbol, const char *position) {
  symbol->position = position;
  symbol->section = self->section;
  symbol->offset = weft_object_section_size(self->section);
  self->epoch++;
}

static bool refuse_second(weft_assembler *self, const weft_asm_symbol *symbol, const char *position) {
  weft_report(self->object->context, WEFT_ERROR, weft_asm_loc(self, position), "'%.*s' is already defined",
              WEFT_STR_ARG(symbol->name));
  return weft_note(self->object->context, weft_asm_loc(self, symbol->position), "it was defined here");
}

bool weft_asm_define_numeric_label(weft_assembler *self, weft_str digits) {
  weft_asm_symbol *label = weft_asm_numeric_label(self, digits, true);
  if (label)
    place(self, label, digits.data);
  return label && weft_map_set_text(&self->numeric_labels, self->arena, digits, label);
}

bool weft_asm_define_label(weft_assembler *self, weft_str name, const char *position) {
  weft_asm_symbol *symbol = weft_asm_symbol_named(self, name);
  weft_object_symbol *exported = symbol ? weft_asm_export(self, symbol) : NULL;
  if (!exported || symbol->position)
    return exported && refuse_second(self, symbol, position);
  place(self, symbol, position);
  weft_object_define(exported, self->section);
  return true;
}

bool weft_asm_assign(weft_assembler *self, weft_str name, const char *position) {
  weft_asm_deferred value;
  if (weft_str_is(name, "."))
    return weft_asm_error(self, position, "setting '.' is not supported; use .zero or .p2align");
  weft_asm_symbol *symbol = weft_asm_read_deferred(self, &value) ? weft_asm_symbol_named(self, name) : NULL;
  if (symbol && symbol->position && !symbol->expr)
    return refuse_second(self, symbol, position);
  if (!symbol || (symbol->position && !(symbol = add(self, &self->symbols, name, name))))
    return false;
  symbol->position = position;
  symbol->expr = value.expr;
  self->epoch++;
  // Knowing a number now keeps a long chain of variables from being followed later.
  if (weft_asm_evaluate(self, symbol->expr, &symbol->value) && !symbol->value.plus && !symbol->value.minus)
    symbol->epoch = UINT64_MAX;
  return weft_asm_export(self, symbol) && WEFT_PUSH(self->arena, self->variables, symbol);
}

// ---- Finishing

// One that stands for a place takes the type and size of what is there, unless it has its own.
static bool finish_variable(weft_assembler *self, const weft_asm_symbol *variable) {
  weft_asm_value value;
  if (!weft_asm_evaluate(self, variable->expr, &value))
    return weft_asm_report(self);
  if (value.minus || value.specifier || (value.plus && !value.plus->section))
    return weft_asm_error(self, variable->position, "'%.*s' is neither a number nor a place in this file",
                          WEFT_STR_ARG(variable->name));
  weft_object_symbol *symbol = weft_asm_export(self, variable),
                     *base = value.plus ? weft_asm_export(self, value.plus) : symbol;
  if (!symbol || !base)
    return false;
  symbol->is_absolute = !value.plus;
  symbol->section = value.plus ? value.plus->section : NULL;
  symbol->value = (uint64_t)value.number + (value.plus ? value.plus->offset : 0);
  symbol->type = symbol->type ? symbol->type : base->type;
  symbol->size = symbol->size ? symbol->size : base->size;
  return true;
}

bool weft_asm_finish_symbols(weft_assembler *self) {
  bool ok = true;
  for (uint32_t i = 0; i < self->sizes.count; i++) {
    int64_t size = 0;
    ok &= weft_asm_settle(self, self->sizes.items[i].size, "the size", 0, INT64_MAX, &size);
    self->sizes.items[i].symbol->size = (uint64_t)size;
  }
  for (uint32_t i = 0; i < self->variables.count; i++)
    ok &= finish_variable(self, self->variables.items[i]);
  return ok;
}
