// symbols.c: looks up and adds symbols while a conversion runs.
//
// A table is indexed when it is first needed. The index keeps what each symbol was declared as, and not its op, so it
// stays true while those are replaced.
#include "llvm/convert/convert.h"

#include "func.def.h"
#include "ir/attr.h"
#include "ir/lists.h"
#include "weft/symbol.h"
#include "weft/text.h"
#include "weft/verify.h"

typedef struct table {
  const weft_op *owner;
  weft_map symbols;     // by name
  uint32_t next_suffix; // those below it are taken, for some stem
} table;

static bool record(weft_llvm_state *state, table *self, const weft_op *op) {
  weft_llvm_symbol *symbol = WEFT_NEW(&state->arena, weft_llvm_symbol, 1);
  if (!symbol)
    return false;
  symbol->attrs = op->extra;
  symbol->convention = weft_op_attr(op, WEFT_STR("CConv"));
  symbol->function_type = weft_op_is(op, &weft_llvm_func_info)   ? weft_llvm_func_function_type(op)
                          : weft_op_is(op, &weft_func_func_info) ? weft_func_func_function_type(op)
                                                                 : NULL;
  return weft_map_set(&self->symbols, &state->arena, weft_symbol_name(op), symbol);
}

// A pass must not look outside its op, so there is none unless it is the root or inside that.
static table *table_round(weft_conversion *conversion, const weft_op *user) {
  weft_llvm_state *state = weft_llvm_state_of(conversion);
  do
    user = user == state->root ? NULL : weft_op_parent(user);
  while (user && !weft_op_has(user, WEFT_TRAIT_SYMBOL_TABLE));
  table *self = user ? weft_map_get(&state->tables, user) : NULL;
  if (!user || self || !(self = WEFT_NEW(&state->arena, table, 1)))
    return self;
  self->owner = user;
  for (const weft_op *op = weft_op_region_group(user, 0).items->first->first; op; op = op->next)
    if (weft_symbol_name(op) && !record(state, self, op))
      return NULL;
  return weft_map_set(&state->tables, &state->arena, user, self) ? self : NULL;
}

const weft_llvm_symbol *weft_llvm_find_symbol(weft_conversion *conversion, const weft_op *user, const weft_attr *name) {
  const table *self = name ? table_round(conversion, user) : NULL;
  return self ? weft_map_get(&self->symbols, name) : NULL;
}

bool weft_llvm_add_symbol(weft_conversion *conversion, const weft_op *symbol) {
  table *self = symbol ? table_round(conversion, symbol) : NULL;
  return symbol && (!self || record(weft_llvm_state_of(conversion), self, symbol));
}

// Refuses if there is no table to add to.
static table *open_table(weft_conversion *conversion, const weft_op *user, weft_builder *builder) {
  table *self = table_round(conversion, user);
  if (!self) {
    weft_conversion_refuse(conversion, "it needs a new symbol, and the pass does not run on a module");
    return NULL;
  }
  weft_block *block = weft_op_region_group(self->owner, 0).items->first;
  *builder = (weft_builder){conversion->context, block, block->first, self->owner->loc};
  return self;
}

// ---- The C library

static const weft_llvm_symbol *declare(weft_conversion *conversion, const weft_op *user, const weft_attr *name,
                                       const weft_type *type) {
  weft_builder builder;
  table *self = name && type ? open_table(conversion, user, &builder) : NULL;
  const weft_llvm_symbol *symbol = self ? weft_map_get(&self->symbols, name) : NULL;
  if (self && !symbol && weft_llvm_add_symbol(conversion, weft_llvm_make_function(&builder, name, type)))
    symbol = weft_map_get(&self->symbols, name);
  if (!symbol || symbol->function_type)
    return symbol;
  weft_op_report(conversion->context, user,
                 "cannot be lowered to llvm: it calls the function %s, and that name is taken",
                 weft_attr_text(conversion->context, name));
  return NULL;
}

bool weft_llvm_declare_library(weft_conversion *conversion, const weft_op *user, const char *name,
                               weft_type_list inputs, const weft_type *result) {
  weft_context *context = conversion->context;
  return declare(conversion, user, weft_attr_string(context, weft_str_of(name)),
                 weft_llvm_function(context, inputs, result, false));
}

// One that the user has declared in another way is called through its address.
weft_op *weft_llvm_call_library(weft_conversion *conversion, const weft_builder *builder, const char *name,
                                weft_value_list arguments, const weft_type *result) {
  weft_context *context = conversion->context;
  weft_type_list inputs = weft_value_types(context, arguments);
  if (!inputs.items)
    return NULL;
  const weft_attr *callee = weft_attr_string(context, weft_str_of(name));
  const weft_type *type = weft_llvm_function(context, inputs, result, false);
  const weft_op *user = builder->next ? builder->next : weft_block_owner(builder->block);
  const weft_llvm_symbol *symbol = declare(conversion, user, callee, type);
  if (!symbol)
    return NULL;
  if (symbol->function_type == type)
    return weft_llvm_make_call(builder, callee, arguments, result);
  weft_value **operands = WEFT_NEW(&context->scratch, weft_value *, arguments.count + 1);
  if (!operands)
    return NULL;
  for (uint32_t i = 0; i < arguments.count; i++)
    operands[i + 1] = arguments.items[i];
  *operands = weft_op_result(weft_llvm_mlir_addressof_build(builder, weft_attr_symbol(context, callee),
                                                            weft_llvm_state_of(conversion)->pointer));
  return weft_llvm_make_call(builder, NULL, (weft_value_list){operands, arguments.count + 1}, result);
}

// ---- Constants

weft_op *weft_llvm_add_constant(weft_conversion *conversion, const weft_op *user, const char *stem,
                                const weft_type *type, const weft_attr *value) {
  weft_context *context = conversion->context;
  weft_builder builder;
  table *self = value ? open_table(conversion, user, &builder) : NULL;
  const weft_attr *name = self ? weft_attr_string(context, weft_str_of(stem)) : NULL;
  while (name && weft_map_get(&self->symbols, name))
    name = weft_attr_format(context, "%s_%u", stem, self->next_suffix++);
  builder.loc = user->loc;
  weft_op *global = name ? weft_llvm_make_global(&builder, name, type, value, WEFT_LLVM_LINKAGE_PRIVATE, true) : NULL;
  return weft_llvm_add_symbol(conversion, global) ? global : NULL;
}
