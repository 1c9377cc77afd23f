// names.c: gives symbols, variables and structs names that C takes, and that differ.
//
// External names are settled first, so that they stay as they are. Any other name that is taken gets a number.
#include "c/write/writer.h"

#include "builtin.def.h"
#include "emitc.def.h"
#include "support/text.h"
#include "weft/symbol.h"

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_word_character(char c) { return is_digit(c) || c == '_' || ((c | 32) >= 'a' && (c | 32) <= 'z'); }

bool weft_c_is_identifier(weft_str name) {
  for (size_t i = 0; i < name.size; i++)
    if (!is_word_character(name.data[i]))
      return false;
  return name.size && !is_digit(name.data[0]);
}

// A scope maps each name in it to the last number that was put after that name.
static uint32_t *claim(weft_map *scope, weft_arena *arena, weft_str name) {
  uint32_t *number = weft_map_get_text(scope, name);
  if (!number && (number = WEFT_NEW(arena, uint32_t, 1)))
    weft_map_set_text(scope, arena, name, number);
  return number;
}

static const char *mangle(const weft_c_writer *self, weft_arena *arena, weft_str wish) {
  char *text = weft_arena_copy(arena, wish);
  if (!text)
    return "_";
  for (size_t i = 0; i < wish.size; i++)
    if (!is_word_character(text[i]))
      text[i] = '_';
  weft_str name = {text, wish.size};
  if (!name.size || is_digit(*text) || weft_str_is(name, "_") || weft_c_has_reserved_prefix(name))
    return weft_c_text(arena, "x%s", text);
  return weft_c_is_reserved(self, name) ? weft_c_text(arena, "%s_", text) : text;
}

// A variable cannot be `base` and `*number`, as the file has that name. It goes on from where any variable has been
// turned away, or each function would try all of `@v2`, `@v3` and so on.
static void skip_file_names(weft_c_writer *self, const char *base, uint32_t *number) {
  uint32_t *furthest = weft_map_get_text(&self->skipped, weft_str_of(base));
  if (!furthest)
    furthest = claim(&self->skipped, &self->arena, weft_str_of(weft_c_text(&self->arena, "%s", base)));
  if (furthest)
    *furthest = *number = *number > *furthest ? *number : *furthest;
}

static const char *fresh_name(weft_c_writer *self, weft_map *scope, weft_arena *arena, weft_str wish) {
  const char *base = mangle(self, arena, wish), *name = base;
  const char *separator = is_digit(base[strlen(base) - 1]) ? "_" : "";
  bool is_taken = weft_map_get_text(scope, weft_str_of(base));
  uint32_t *number = claim(scope, arena, weft_str_of(base));
  while (number && !self->context->heap.exhausted) {
    bool would_hide = scope != &self->file_names && weft_map_get_text(&self->file_names, weft_str_of(name));
    if (!is_taken && !would_hide && !weft_map_get_text(&self->reserved, weft_str_of(name)))
      break;
    if (would_hide)
      skip_file_names(self, base, number);
    name = weft_c_text(arena, "%s%s%u", base, separator, (unsigned)++*number + 1);
    is_taken = weft_map_get_text(scope, weft_str_of(name));
  }
  claim(scope, arena, weft_str_of(name));
  return name;
}

const char *weft_c_local_name(weft_c_writer *self, weft_str wish) {
  return fresh_name(self, &self->local_names, &self->locals, wish);
}

const char *weft_c_tag(weft_c_writer *self, weft_str wish) { return fresh_name(self, &self->tags, &self->arena, wish); }

weft_str weft_c_given_name(const weft_c_writer *self, const weft_value *value) {
  const weft_attr *name = weft_value_name(self->context, value);
  if (!name)
    return (weft_str){0};
  const char *text = weft_attr_bytes(name).data;
  return is_digit(text[*text == 'v']) && !text[1 + strspn(text + 1, "0123456789")] ? (weft_str){0}
                                                                                   : weft_attr_bytes(name);
}

// ---- Opaque text, which may mention any name

static void claim_words(weft_c_writer *self, weft_str text) {
  for (const char *start = text.data, *end = start, *last = start + text.size; start < last; start = ++end) {
    while (end < last && is_word_character(*end))
      end++;
    weft_str word = weft_str_between(start, end);
    weft_c_symbol *symbol = word.size ? weft_map_get_text(&self->symbols, word) : NULL;
    if (symbol)
      symbol->is_needed = true;
    else if (word.size)
      claim(&self->file_names, &self->arena, word);
  }
}

static void claim_strings(weft_c_writer *self, weft_map *seen, const weft_attr *term) {
  if (!term || !(term->kinds & WEFT_KIND_BIT(WEFT_ATTR_STRING)) || term->kind == WEFT_ATTR_SYMBOL ||
      weft_map_get(seen, term) || !weft_map_set(seen, &self->arena, term, term))
    return;
  if (term->kind == WEFT_ATTR_STRING)
    claim_words(self, weft_attr_bytes(term));
  claim_strings(self, seen, term->type);
  for (uint32_t i = 0; i < term->count; i++)
    claim_strings(self, seen, term->children[i]);
}

static void claim_opaque_text(weft_c_writer *self, const weft_op *module) {
  weft_map seen = {0};
  for (const weft_op *op = module; op; op = weft_walk_next(module, op)) {
    bool is_emitc = op->kind->dialect == &weft_emitc_dialect;
    for (uint32_t i = 0; i < op->kind->slot_count; i++) {
      const weft_attr *attr = weft_op_slots(op)[i];
      if (attr && (weft_attr_is_type(attr) || (is_emitc && attr != weft_symbol_name(op))))
        claim_strings(self, &seen, attr);
    }
    for (uint32_t i = 0; i < op->result_count; i++)
      claim_strings(self, &seen, op->results[i].type);
  }
}

// ---- Symbols

// C11 5.1.2.2.1.
static bool is_proper_main(const weft_c_writer *self, const weft_op *op) {
  const weft_type *type = weft_op_attr(op, WEFT_STR("function_type"));
  return weft_str_is(weft_attr_bytes(weft_symbol_name(op)), "main") && weft_c_is_external(self, op) && type &&
         (op->kind->dialect == &weft_emitc_dialect ||
          (type->count == 1 && !weft_type_inputs(type).count && weft_type_is_signless(type->children[0], 32)));
}

static bool add_symbol(weft_c_writer *self, const weft_op *op, weft_str name) {
  weft_c_symbol *symbol = WEFT_NEW(&self->arena, weft_c_symbol, 1);
  if (!symbol)
    return false;
  symbol->op = op;
  bool is_valid = weft_c_is_identifier(name) && !weft_c_is_keyword(self, name);
  if (weft_op_is(op, &weft_emitc_class_info)) {
    symbol->name = is_valid && claim(&self->tags, &self->arena, name) ? name.data : weft_c_tag(self, name);
  } else if (is_valid && (!weft_c_is_reserved(self, name) || is_proper_main(self, op))) {
    symbol->name = name.data;
    claim(&self->file_names, &self->arena, name);
  } else {
    symbol->has_link_name = is_valid && weft_c_is_external(self, op);
  }
  return weft_map_set_text(&self->symbols, &self->arena, name, symbol);
}

bool weft_c_name_symbols(weft_c_writer *self, const weft_op *module) {
  const weft_block *body = weft_builtin_module_body(module)->first;
  for (const weft_op *op = body->first; op; op = op->next)
    if (weft_symbol_name(op) && !add_symbol(self, op, weft_attr_bytes(weft_symbol_name(op))))
      return false;
  claim_opaque_text(self, module);
  for (const weft_op *op = body->first; op; op = op->next) {
    weft_c_symbol *symbol = weft_c_symbol_named(self, weft_symbol_name(op));
    if (symbol && !symbol->name)
      symbol->name = fresh_name(self, &self->file_names, &self->arena, weft_attr_bytes(weft_symbol_name(op)));
  }
  return true;
}
