// module.c: the module, and the globals and functions in it, in their own order.
#include "llvm/write/writer.h"

#include "dlti.def.h"
#include "support/text.h"
#include "weft/symbol.h"
#include "weft/verify.h"

void weft_llvm_fail(weft_llvm_writer *self, const char *format, ...) {
  if (self->has_failed)
    return;
  self->has_failed = true;
  va_list arguments;
  va_start(arguments, format);
  const char *reason = weft_arena_vformat(&self->arena, format, arguments);
  va_end(arguments);
  if (reason)
    (void)weft_op_error(self->context, self->op, "cannot be written as LLVM IR: %s", reason);
}

// Writes nothing for the first case, which is LLVM's default too.
static void put_case(weft_llvm_writer *self, const weft_enum_info *enumeration, int64_t value) {
  if (value)
    weft_buffer_format(&self->out, " %s", weft_enum_name(enumeration, value));
}

static void put_linkage(weft_llvm_writer *self, int64_t linkage, bool is_dso_local, int64_t exposure) {
  put_case(self, &weft_llvm_linkage_info, linkage);
  weft_llvm_put(self, is_dso_local ? " dso_local" : "");
  if (linkage != WEFT_LLVM_LINKAGE_PRIVATE && linkage != WEFT_LLVM_LINKAGE_INTERNAL)
    put_case(self, &weft_llvm_exposure_info, exposure);
}

static void put_quoted(weft_llvm_writer *self, const char *before, const weft_attr *string, const char *after) {
  if (!weft_attr_is(string, WEFT_ATTR_STRING))
    return;
  weft_llvm_put(self, before);
  weft_llvm_put_string(self, weft_attr_bytes(string));
  weft_llvm_put(self, after);
}

// ---- Globals

static void put_global(weft_llvm_writer *self, const weft_op *op) {
  int64_t linkage = weft_llvm_linkage_attr_value(weft_llvm_mlir_global_linkage(op));
  const weft_attr *value = weft_llvm_mlir_global_value(op);
  const weft_type *type = weft_llvm_mlir_global_global_type(op);
  const weft_region *initializer = weft_op_region_group(op, 0).items;
  bool is_external = linkage == WEFT_LLVM_LINKAGE_EXTERNAL && !value && !initializer->first;
  weft_llvm_put_symbol(self, weft_symbol_name(op));
  weft_llvm_put(self, is_external ? " = external" : " =");
  put_linkage(self, linkage, weft_llvm_mlir_global_dso_local(op), weft_llvm_mlir_global_visibility_(op));
  weft_llvm_put(self, weft_llvm_mlir_global_thread_local_(op) ? " thread_local" : "");
  put_case(self, &weft_llvm_unnamed_address_info, weft_llvm_mlir_global_unnamed_addr(op));
  if (weft_llvm_mlir_global_addr_space(op))
    weft_buffer_format(&self->out, " addrspace(%u)", (unsigned)weft_llvm_mlir_global_addr_space(op));
  weft_llvm_put(self, weft_llvm_mlir_global_constant(op) ? " constant " : " global ");
  weft_llvm_put_type(self, type);
  if (!is_external && linkage != WEFT_LLVM_LINKAGE_EXTERN_WEAK) {
    weft_llvm_put(self, " ");
    if (value)
      weft_llvm_put_constant(self, type, value);
    else if (initializer->first)
      weft_llvm_put_initializer(self, initializer);
    else
      weft_llvm_put(self, linkage == WEFT_LLVM_LINKAGE_COMMON ? "zeroinitializer" : "undef");
  }
  put_quoted(self, ", section ", weft_llvm_mlir_global_section(op), "");
  weft_llvm_put_alignment(self, ", align ", weft_llvm_mlir_global_alignment(op));
  weft_llvm_put(self, "\n");
}

// ---- Functions

void weft_llvm_put_parameters(weft_llvm_writer *self, const weft_type *function, const weft_attr *attributes,
                              bool are_named) {
  weft_type_list inputs = weft_type_inputs(weft_llvm_func_type_signature(function));
  weft_llvm_put(self, "(");
  for (uint32_t i = 0; i < inputs.count; i++) {
    weft_llvm_put(self, i ? ", " : "");
    weft_llvm_put_type(self, inputs.items[i]);
    weft_llvm_put_parameter_attributes(self, attributes, i, inputs.items[i]);
    if (are_named)
      weft_llvm_put_number(self, " %v", i);
  }
  if (weft_llvm_func_type_is_variadic(function))
    weft_llvm_put(self, inputs.count ? ", ..." : "...");
  weft_llvm_put(self, ")");
}

static bool is_intrinsic(const weft_op *op) {
  return weft_op_is(op, &weft_llvm_func_info) &&
         weft_str_starts_with(weft_attr_bytes(weft_symbol_name(op)), weft_str_of("llvm."));
}

static void put_function(weft_llvm_writer *self, const weft_op *op) {
  const weft_region *body = weft_llvm_func_body(op);
  const weft_type *type = weft_llvm_func_function_type(op);
  weft_type_list results = weft_type_results(weft_llvm_func_type_signature(type));
  if (body->first && is_intrinsic(op))
    weft_llvm_fail(self, "a name that starts with 'llvm.' is kept for intrinsics");
  weft_llvm_put(self, body->first ? "\ndefine" : "\ndeclare");
  put_linkage(self, weft_llvm_linkage_attr_value(weft_llvm_func_linkage(op)), weft_llvm_func_dso_local(op),
              weft_llvm_func_visibility_(op));
  weft_llvm_put_result(self, op, results.count ? results.items[0] : NULL);
  weft_llvm_put(self, " ");
  weft_llvm_put_symbol(self, weft_symbol_name(op));
  weft_llvm_put_parameters(self, type, weft_llvm_func_arg_attrs(op), body->first != NULL);
  put_case(self, &weft_llvm_unnamed_address_info, weft_llvm_func_unnamed_addr(op));
  weft_llvm_put_function_attributes(self, op);
  put_quoted(self, " section ", weft_llvm_func_section(op), "");
  weft_llvm_put_alignment(self, " align ", weft_llvm_func_alignment(op));
  if (body->first) {
    weft_llvm_put(self, " {\n");
    weft_llvm_put_body(self, body);
    weft_llvm_put(self, "}");
  }
  weft_llvm_put(self, "\n");
}

// ---- The module

static void put_target(weft_llvm_writer *self, const weft_op *module) {
  const weft_attr *layout = weft_op_attr(module, weft_str_of("llvm.data_layout"));
  const weft_attr *spec = weft_op_attr(module, weft_str_of("dlti.dl_spec"));
  if (!layout && weft_attr_is_a(spec, &weft_dlti_dl_spec_attr_info)) {
    weft_str text = weft_llvm_layout_of_spec(spec, &self->name);
    layout = text.size ? weft_attr_string(self->context, text) : NULL;
  }
  put_quoted(self, "target datalayout = ", layout, "\n");
  put_quoted(self, "target triple = ", weft_op_attr(module, weft_str_of("llvm.target_triple")), "\n");
  const weft_attr *lines = weft_op_attr(module, weft_str_of("llvm.module_asm"));
  for (uint32_t i = 0; weft_attr_is(lines, WEFT_ATTR_ARRAY) && i < lines->count; i++)
    put_quoted(self, "module asm ", lines->children[i], "\n");
}

static void put_symbols(weft_llvm_writer *self, const weft_block *body) {
  for (const weft_op *op = body->first; op; op = op->next)
    if (is_intrinsic(op) &&
        !weft_map_set_text(&self->declared, &self->arena, weft_attr_bytes(weft_symbol_name(op)), op))
      return;
  for (const weft_op *op = body->first; op && weft_llvm_is_writing(self); op = op->next) {
    weft_arena_mark mark = weft_arena_save(&self->context->scratch);
    self->op = op;
    if (weft_op_is(op, &weft_llvm_func_info))
      put_function(self, op);
    else if (weft_op_is(op, &weft_llvm_mlir_global_info))
      put_global(self, op);
    else
      weft_llvm_fail(self, "a module can hold only functions and globals");
    weft_arena_rewind(&self->context->scratch, mark);
  }
}

bool weft_llvm_write(weft_context *context, const weft_op *module, weft_sink sink) {
  weft_heap *heap = &context->heap;
  weft_llvm_writer self = {context, module, .out = {.heap = heap, .sink = sink}, .name.heap = heap, .arena.heap = heap};
  put_target(&self, module);
  put_symbols(&self, weft_op_region_group(module, 0).items->first);
  weft_llvm_declare_intrinsics(&self);
  bool ok = weft_llvm_is_writing(&self) && weft_buffer_flush(&self.out);
  weft_buffer_free(&self.out);
  weft_buffer_free(&self.name);
  weft_arena_free(&self.arena);
  return weft_context_finish(context, ok);
}
