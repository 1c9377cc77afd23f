// inline.c: inlines the calls that ask for it, and erases the internal functions that this leaves with no calls.
#include "amdgpu/codegen/code.h"

#include "ir/context.h"

typedef struct inliner {
  weft_context *context;
  weft_symbols *symbols;
  weft_arena arena;
  weft_map callees;
} inliner;

// Gives each function that is called, or has its address taken, a value in the map.
static bool mark_callees(inliner *self, const weft_op *module, const void *value) {
  for (const weft_op *op = module; op; op = weft_walk_next(module, op)) {
    const weft_attr *name =
        weft_op_is(op, &weft_low_func_call_info) ? weft_low_func_call_callee(op) : weft_low_symbol_of(op);
    const weft_op *callee = name ? weft_symbols_resolve(self->symbols, op, name) : NULL;
    if (callee && !weft_map_set(&self->callees, &self->arena, callee, value))
      return false;
  }
  return true;
}

static bool is_internal(weft_context *context, const weft_op *op) {
  return weft_op_is(op, &weft_low_func_def_info) && weft_symbol_visibility(op) != WEFT_PUBLIC &&
         !weft_low_func_def_export_symbol(op) && !weft_symbol_is_retained(context, op);
}

// Stops at the first failure, which each caller of that function would only meet again.
static bool inline_and_erase(inliner *self, weft_op *module) {
  bool ok = true;
  for (weft_op *op = weft_walk_next(module, module); ok && op; op = weft_walk_skip(module, op))
    if (weft_op_is(op, &weft_low_func_def_info) || weft_op_is(op, &weft_low_kernel_def_info))
      ok = weft_low_inline_calls(self->context, self->symbols, op);
  if (!ok || !mark_callees(self, module, NULL))
    return false;
  for (weft_op *op = weft_walk_next(module, module), *next; op; op = next) {
    next = weft_walk_skip(module, op);
    if (weft_map_get(&self->callees, op) && is_internal(self->context, op))
      weft_op_erase(self->context, op);
  }
  return true;
}

bool weft_amdgpu_inline_calls(weft_context *context, weft_op *module) {
  inliner self = {context, weft_symbols_create(context), .arena.heap = &context->heap};
  bool ok =
      self.symbols && mark_callees(&self, module, module) && (!self.callees.count || inline_and_erase(&self, module));
  weft_arena_free(&self.arena);
  weft_symbols_destroy(self.symbols);
  return ok;
}
