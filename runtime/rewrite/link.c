// link.c: settles which symbol holds each name, renames the private ones that lost theirs, and then moves the ops.
//
// All modules are taken at once, and each is walked for references once however many of its symbols are renamed.
#include "weft/link.h"

#include "ir/symbol.h"
#include "rewrite/symbol_uses.h"

#include <assert.h>

typedef struct linker {
  weft_context *context;
  weft_op *const *modules;
  uint32_t module_count;
  weft_arena arena;
  WEFT_VECTOR(weft_op *) symbols;    // of all modules, in order
  WEFT_VECTOR(weft_op *) superseded; // declarations
  weft_map holders;                  // from a name to the symbol that has it in the result
  weft_map suffixes;                 // from each name that is taken to the last suffix tried on it
  weft_map new_names;                // from a symbol to a string
} linker;

// A symbol table has one region, of one block.
static weft_block *body_of(const weft_op *module) {
  weft_regions regions = weft_op_regions(module);
  assert(regions.count == 1 && "the module has not been verified");
  return regions.items->first;
}

static const char *text_of(const weft_attr *string) { return weft_attr_bytes(string).data; }

// ---- Attributes

static bool refuse_attribute(const linker *self, const weft_op *module, const weft_attr *name) {
  weft_op *const *first = self->modules;
  while (!weft_dict_get((*first)->extra, weft_attr_bytes(name)))
    first++;
  weft_report(self->context, WEFT_ERROR, module->loc, "cannot link modules that disagree on '%s'", text_of(name));
  return weft_note(self->context, (*first)->loc, "the other value is given here");
}

static bool merge_attributes(linker *self) {
  WEFT_VECTOR(weft_named_attr) entries = {0};
  weft_map values = {0};
  for (uint32_t i = 0; i < self->module_count; i++) {
    const weft_op *module = self->modules[i];
    for (uint32_t k = 0; k < weft_dict_count(module->extra); k++) {
      weft_named_attr entry = weft_dict_entry(module->extra, k);
      const weft_attr *known = weft_map_get(&values, entry.name);
      if (known && known != entry.value)
        return refuse_attribute(self, module, entry.name);
      if (!known &&
          !(weft_map_set(&values, &self->arena, entry.name, entry.value) && WEFT_PUSH(&self->arena, entries, entry)))
        return false;
    }
  }
  return !entries.count || (self->modules[0]->extra = weft_attr_dict(self->context, entries.items, entries.count));
}

// ---- Names

static bool take_name(linker *self, const weft_attr *name) {
  uint32_t *suffix = WEFT_NEW(&self->arena, uint32_t, 1);
  return suffix && weft_map_set(&self->suffixes, &self->arena, name, suffix);
}

static bool gather_symbols(linker *self) {
  for (uint32_t i = 0; i < self->module_count; i++)
    for (weft_op *op = body_of(self->modules[i])->first; op; op = op->next)
      if (weft_symbol_name(op) &&
          !(take_name(self, weft_symbol_name(op)) && WEFT_PUSH(&self->arena, self->symbols, op)))
        return false;
  return true;
}

static bool is_local(const linker *self, const weft_op *symbol) {
  return weft_symbol_visibility(symbol) == WEFT_PRIVATE && !weft_symbol_is_external(self->context, symbol);
}

// A symbol's signature is the kind of its op and those of its attributes that are types.
static bool have_one_signature(const weft_op *a, const weft_op *b) {
  for (uint32_t i = 0; a->kind == b->kind && i < a->kind->slot_count; i++) {
    const weft_attr *left = weft_op_slots(a)[i], *right = weft_op_slots(b)[i];
    if (left != right && ((left && weft_attr_is_type(left)) || (right && weft_attr_is_type(right))))
      return false;
  }
  return a->kind == b->kind;
}

static bool refuse_symbol(const linker *self, const weft_op *symbol, const weft_op *holder, const char *fault) {
  weft_report(self->context, WEFT_ERROR, symbol->loc, "cannot link @%s, which %s", text_of(weft_symbol_name(symbol)),
              fault);
  return weft_note(self->context, holder->loc, "the other is here");
}

// For a symbol that other modules can see.
static bool resolve(linker *self, weft_op *symbol) {
  const weft_attr *name = weft_symbol_name(symbol);
  weft_op *holder = weft_map_get(&self->holders, name);
  if (!holder)
    return weft_map_set(&self->holders, &self->arena, name, symbol);
  bool defines = !weft_symbol_is_external(self->context, symbol);
  if (defines && !weft_symbol_is_external(self->context, holder))
    return refuse_symbol(self, symbol, holder, "is defined twice");
  return WEFT_PUSH(&self->arena, self->superseded, defines ? holder : symbol) &&
         weft_map_set(&self->holders, &self->arena, name, defines ? symbol : holder);
}

// A name that no module has, or NULL if memory runs out.
static const weft_attr *fresh_name(linker *self, const weft_attr *name) {
  uint32_t *suffix = weft_map_get(&self->suffixes, name);
  const weft_attr *fresh;
  do {
    const char *text = weft_arena_format(&self->arena, "%s_%u", text_of(name), (unsigned)++*suffix);
    fresh = text ? weft_attr_string(self->context, weft_str_of(text)) : NULL;
  } while (fresh && weft_map_get(&self->suffixes, fresh));
  return fresh && take_name(self, fresh) ? fresh : NULL;
}

static bool name_local(linker *self, const weft_op *symbol) {
  const weft_attr *name = weft_symbol_name(symbol);
  if (!weft_map_get(&self->holders, name))
    return weft_map_set(&self->holders, &self->arena, name, symbol);
  name = fresh_name(self, name);
  return name && weft_map_set(&self->new_names, &self->arena, symbol, name);
}

static bool settle_names(linker *self) {
  for (uint32_t i = 0; i < self->symbols.count; i++)
    if (!is_local(self, self->symbols.items[i]) && !resolve(self, self->symbols.items[i]))
      return false;
  for (uint32_t i = 0; i < self->symbols.count; i++)
    if (is_local(self, self->symbols.items[i]) && !name_local(self, self->symbols.items[i]))
      return false;
  return true;
}

// ---- Changing the modules

static void rename_root(void *state, const weft_attr *reference, const weft_attr **names) {
  const weft_attr *name = weft_map_get(state, reference->children[0]);
  names[0] = name ? name : names[0];
}

// A module has nothing round it here, so the references in its own attributes can only mean its own symbols.
static bool redirect_attributes(linker *self, weft_op *module) {
  if (!weft_attr_mentions_symbols(module->extra))
    return true;
  weft_map renamed = {0};
  for (const weft_op *op = body_of(module)->first; op; op = op->next) {
    const weft_attr *name = weft_map_get(&self->new_names, op);
    if (name && !weft_map_set(&renamed, &self->arena, weft_symbol_name(op), name))
      return false;
  }
  weft_reference_rewriter rewriter = {self->context, &self->arena, rename_root, .state = &renamed};
  return (module->extra = weft_attr_rewrite_references(&rewriter, module->extra)) != NULL;
}

static bool redirect_references(linker *self, weft_op *module) {
  weft_arena_mark mark = weft_arena_save(&self->arena);
  const weft_symbol_uses *uses = weft_symbol_uses_compute(self->context, module, &self->arena);
  bool succeeded =
      uses && weft_symbol_uses_redirect(self->context, uses, &self->new_names) && redirect_attributes(self, module);
  weft_arena_rewind(&self->arena, mark);
  return succeeded;
}

static bool rename_symbols(linker *self) {
  for (uint32_t i = 0; self->new_names.count && i < self->module_count; i++)
    if (!redirect_references(self, self->modules[i]))
      return false;
  for (uint32_t i = 0; i < self->symbols.count; i++) {
    const weft_attr *name = weft_map_get(&self->new_names, self->symbols.items[i]);
    if (name && !weft_symbol_set_name(self->context, self->symbols.items[i], name))
      return false;
  }
  return true;
}

// This comes after renaming, since one type may mention a different private symbol in each module.
static bool check_signatures(const linker *self) {
  for (uint32_t i = 0; i < self->superseded.count; i++) {
    const weft_op *declaration = self->superseded.items[i];
    const weft_op *holder = weft_map_get(&self->holders, weft_symbol_name(declaration));
    if (!have_one_signature(declaration, holder))
      return refuse_symbol(self, holder, declaration, "has two different signatures");
  }
  return true;
}

static void join(const linker *self) {
  for (uint32_t i = 0; i < self->superseded.count; i++)
    weft_op_erase(self->context, self->superseded.items[i]);
  for (uint32_t i = 1; i < self->module_count; i++)
    for (const weft_block *body = body_of(self->modules[i]); body->first;)
      weft_op_move(body->first, body_of(self->modules[0]), NULL);
}

bool weft_link(weft_context *context, weft_op *const *modules, uint32_t count) {
  linker self = {.context = context, .modules = modules, .module_count = count, .arena.heap = &context->heap};
  for (uint32_t i = 0; i < count; i++)
    if (!weft_op_has(modules[i], WEFT_TRAIT_SYMBOL_TABLE))
      return weft_error(context, modules[i]->loc, "cannot link '%s', which is not a symbol table",
                        weft_op_name(modules[i]));
  bool linked = gather_symbols(&self) && settle_names(&self) && rename_symbols(&self) && merge_attributes(&self) &&
                check_signatures(&self);
  if (linked)
    join(&self);
  weft_arena_free(&self.arena);
  return weft_context_finish(context, linked);
}
