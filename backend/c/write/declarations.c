// declarations.c: what is at the top of a file: functions, globals, structs and includes.
//
// They keep the order of the module. A prototype is written only for a function that is named before it is defined,
// and what is private to `func` or `memref` only if something needs it.
#include "c/write/writer.h"

#include "builtin.def.h"
#include "c11.def.h"
#include "dialects/func.h"
#include "weft/symbol.h"

static const weft_region *body_of(const weft_op *op) { return weft_op_entry(op) ? weft_op_regions(op).items : NULL; }

static bool has_c_interface(const weft_op *op) {
  return weft_op_is(op, &weft_func_func_info) && weft_func_wants_c_interface(op->extra);
}

bool weft_c_is_external(const weft_c_writer *self, const weft_op *op) {
  if (weft_op_is(op, &weft_emitc_global_info))
    return !weft_emitc_global_static_specifier(op);
  if (weft_op_is(op, &weft_emitc_func_info)) {
    const weft_attr *specifiers = weft_emitc_func_specifiers(op);
    for (uint32_t i = 0; specifiers && i < specifiers->count; i++)
      if (weft_str_is(weft_attr_bytes(specifiers->children[i]), "static"))
        return false;
    return true;
  }
  if (weft_symbol_is_external(self->context, op))
    return !has_c_interface(op);
  return weft_symbol_visibility(op) == WEFT_PUBLIC;
}

static void put_link_name(weft_c_writer *self, const weft_c_symbol *symbol) {
  if (symbol->has_link_name)
    weft_c_print(self, " __asm__(\"%s\")", weft_attr_bytes(weft_symbol_name(symbol->op)).data);
}

// ---- Functions

static const weft_type *type_of_function(const weft_op *op) { return weft_op_attr(op, WEFT_STR("function_type")); }

// The parameters are named after the arguments of `entry`, unless that is NULL.
static void put_signature(weft_c_writer *self, const weft_c_symbol *symbol, const weft_block *entry) {
  const weft_op *op = symbol->op;
  const weft_attr *specifiers = weft_op_is(op, &weft_emitc_func_info) ? weft_emitc_func_specifiers(op) : NULL;
  for (uint32_t i = 0; specifiers && i < specifiers->count; i++)
    weft_c_print(self, "%s ", weft_attr_bytes(specifiers->children[i]).data);
  weft_c_put(self, specifiers || weft_c_is_external(self, op) ? "" : "static ");
  weft_type_list inputs = weft_type_inputs(type_of_function(op)), results = weft_type_results(type_of_function(op));
  if (results.count == 1 && weft_attr_is_a(results.items[0], &weft_emitc_array_of_type_info))
    weft_c_fail(self, "C cannot return an array");
  weft_c_put_named(self, weft_c_result_type(self, results), symbol->name);
  weft_c_put(self, inputs.count ? "(" : "(void");
  for (uint32_t i = 0; i < inputs.count; i++) {
    weft_c_put(self, i ? ", " : "");
    weft_c_put_declarator(self, inputs.items[i], entry ? weft_c_name_value(self, entry->arguments[i], "arg") : "");
  }
  if (weft_func_is_variadic(op->extra) && !inputs.count)
    weft_c_fail(self, "C11 needs a parameter before '...'");
  weft_c_put(self, weft_func_is_variadic(op->extra) ? ", ...)" : ")");
}

static void write_prototype(weft_c_writer *self, const weft_c_symbol *symbol) {
  put_signature(self, symbol, NULL);
  put_link_name(self, symbol);
  weft_c_put(self, ";\n");
}

// ---- Globals and structs

static void put_object(weft_c_writer *self, const weft_type *type, const char *name, bool is_constant) {
  bool is_array = weft_attr_is_a(type, &weft_emitc_array_of_type_info);
  bool has_pointers = weft_attr_is_a(is_array ? weft_emitc_array_of_type_item(type) : type, &weft_emitc_ptr_type_info);
  weft_c_put(self, is_constant && !has_pointers ? "const " : "");
  weft_c_put_declarator(self, type, is_constant && has_pointers ? weft_c_text(&self->arena, "const %s", name) : name);
}

static void end_object(weft_c_writer *self, const weft_attr *value, const weft_type *type) {
  if (value && !(weft_attr_is_a(value, &weft_emitc_text_attr_info) && !weft_emitc_text_attr_value(value)->size)) {
    weft_c_put(self, " = ");
    weft_c_put_attr(self, value, type, true);
  }
  weft_c_put(self, ";\n");
}

static void write_global(weft_c_writer *self, const weft_c_symbol *symbol) {
  const weft_op *op = symbol->op;
  const weft_attr *value = weft_emitc_global_initial_value(op);
  weft_c_put(self, weft_emitc_global_static_specifier(op)             ? "static "
                   : weft_emitc_global_extern_specifier(op) && !value ? "extern "
                                                                      : "");
  put_object(self, weft_emitc_global_type(op), symbol->name, weft_emitc_global_const_specifier(op));
  put_link_name(self, symbol);
  end_object(self, value, weft_emitc_global_type(op));
}

// The elements of a buffer, in a row; NULL if it has none to state.
static const weft_attr *flat_value(weft_c_writer *self, const weft_attr *value, int64_t count) {
  if (!value || value->kind == WEFT_ATTR_UNIT || count <= 0)
    return NULL;
  const weft_type *element = value->type->type;
  const weft_resource *blob = value->kind == WEFT_ATTR_RESOURCE ? weft_resources_find_blob(self->context, value) : NULL;
  size_t size = weft_type_storage_size(element);
  bool is_whole = blob && size && blob->data.size % size == 0 && blob->data.size / size == (uint64_t)count;
  if (value->kind != WEFT_ATTR_DENSE && !is_whole)
    return value;
  return weft_attr_dense(self->context, weft_type_tensor(self->context, (weft_shape){&count, 1}, element, NULL),
                         is_whole ? blob->data : weft_attr_bytes(value));
}

// It is one row of elements, so that an index may run through all of them.
static void write_buffer(weft_c_writer *self, const weft_c_symbol *symbol) {
  const weft_op *op = symbol->op;
  const weft_type *type = weft_memref_global_type(op);
  const weft_attr *value = weft_memref_global_initial_value(op), *alignment = weft_memref_global_alignment(op);
  int64_t count = weft_type_element_count(type);
  if (count < 0 || weft_type_layout(type))
    weft_c_fail(self, count < 0 ? "it is too large" : "it has a layout");
  weft_c_put(self, !value ? "extern " : weft_c_is_external(self, op) ? "" : "static ");
  if (alignment)
    weft_c_print(self, "_Alignas(%lld) _Alignas(%s) ", (long long)weft_attr_int(alignment),
                 weft_c_type(self, type->type));
  put_object(self, type->type, symbol->name, weft_memref_global_constant(op));
  weft_c_print(self, "[%lld]", (long long)(count ? count : 1));
  put_link_name(self, symbol);
  end_object(self, flat_value(self, value, count), type->type);
}

static void write_struct(weft_c_writer *self, const weft_c_symbol *symbol) {
  const weft_op *first = weft_emitc_class_body(symbol->op)->first->first;
  if (!first)
    weft_c_fail(self, "only C++ has empty classes");
  weft_c_print(self, "struct %s {\n", symbol->name);
  for (const weft_op *field = first; field && !self->has_failed; field = field->next) {
    self->op = field;
    if (!weft_op_is(field, &weft_emitc_field_info) || weft_emitc_field_initial_value(field)) {
      weft_c_fail(self, "a struct of C has only fields, which have no values");
      return;
    }
    weft_str name = weft_attr_bytes(weft_symbol_name(field));
    if (!weft_c_is_identifier(name) || weft_c_is_keyword(self, name))
      weft_c_fail(self, "opaque text must name it, so its name must be an identifier");
    weft_c_put(self, "  ");
    weft_c_put_declarator(self, weft_emitc_field_type(field), name.data);
    weft_c_put(self, ";\n");
  }
  weft_c_put(self, "};\n");
}

// ---- The file

// Writes as much of a symbol as its users need, unless that has been done.
static void declare(weft_c_writer *self, weft_c_symbol *symbol) {
  const weft_op *op = symbol->op, *user = self->op;
  if (symbol->is_declared)
    return;
  symbol->is_declared = true;
  self->op = op;
  weft_buffer outer = weft_c_begin_declaration(self);
  if (weft_op_is(op, &weft_memref_global_info))
    write_buffer(self, symbol);
  else if (weft_op_is(op, &weft_emitc_global_info))
    write_global(self, symbol);
  else if (weft_op_is(op, &weft_emitc_class_info))
    write_struct(self, symbol);
  else if (!weft_op_is(op, &weft_func_func_info) && !weft_op_is(op, &weft_emitc_func_info))
    weft_c_fail(self, "it has no place at the top of a file");
  else
    (has_c_interface(op) && !body_of(op) ? weft_c_define_by_interface : write_prototype)(self, symbol);
  weft_c_end_declaration(self, outer);
  self->op = user;
}

void weft_c_put_symbol(weft_c_writer *self, const weft_attr *reference) {
  weft_c_symbol *symbol = weft_c_symbol_named(self, reference->children[0]);
  if (symbol)
    declare(self, symbol);
  weft_c_put(self, symbol ? symbol->name : weft_attr_bytes(reference->children[0]).data);
}

static void define_function(weft_c_writer *self, weft_c_symbol *symbol, weft_op *op) {
  const weft_block *entry = body_of(op)->first;
  if (symbol->has_link_name) // only a prototype can give it
    declare(self, symbol);
  symbol->is_declared = true;
  weft_arena_mark mark = weft_arena_save(&self->locals);
  if (weft_c_plan_function(self, op)) {
    put_signature(self, symbol, entry);
    weft_c_put(self, " ");
    weft_c_open(self);
    for (uint32_t i = 0; i < entry->argument_count; i++)
      weft_c_excuse(self, entry->arguments[i]);
    weft_c_write_region(self, body_of(op));
    weft_c_close(self, "\n");
    self->op = op;
    if (has_c_interface(op))
      weft_c_define_interface(self, symbol);
  }
  weft_arena_rewind(&self->locals, mark);
  memset(&self->plans, 0, sizeof self->plans);
  self->local_names = (weft_map){0};
  self->label_count = 0;
  self->label_end = 0;
}

// Marks the symbols that the file must have, and those that they name.
static void find_needed(weft_c_writer *self, const weft_block *body) {
  WEFT_VECTOR(const weft_op *) pending = {0};
  for (const weft_op *op = body->first; op; op = op->next) {
    weft_c_symbol *symbol = weft_c_symbol_named(self, weft_symbol_name(op));
    bool is_optional = weft_op_is(op, &weft_func_func_info) || weft_op_is(op, &weft_memref_global_info);
    if (symbol && (symbol->is_needed |= !is_optional || (!weft_symbol_is_external(self->context, op) &&
                                                         (weft_c_is_external(self, op) || has_c_interface(op)))))
      WEFT_PUSH(&self->arena, pending, op);
  }
  while (pending.count) {
    const weft_op *root = pending.items[--pending.count];
    for (const weft_op *op = root; op; op = weft_walk_next(root, op)) {
      for (uint32_t i = 0; i < op->kind->slot_count; i++) {
        const weft_attr *attr = weft_op_slots(op)[i];
        weft_c_symbol *named =
            weft_attr_is(attr, WEFT_ATTR_SYMBOL) ? weft_c_symbol_named(self, attr->children[0]) : NULL;
        if (named && weft_op_is(op, &weft_func_constant_info) && weft_func_is_variadic(named->op->extra)) {
          self->op = op;
          weft_c_fail(self, "its type does not say that the function is variadic");
        }
        if (named && !named->is_needed && WEFT_PUSH(&self->arena, pending, named->op))
          named->is_needed = true;
      }
    }
  }
}

static void write_declaration(weft_c_writer *self, weft_op *op) {
  weft_c_symbol *symbol = weft_c_symbol_named(self, weft_symbol_name(op));
  bool is_function = weft_op_is(op, &weft_func_func_info) || weft_op_is(op, &weft_emitc_func_info);
  if (symbol && !symbol->is_needed)
    return;
  if (symbol && is_function && body_of(op))
    define_function(self, symbol, op);
  else if (symbol)
    declare(self, symbol);
  else if (weft_op_is(op, &weft_emitc_include_info))
    weft_c_print(self, weft_emitc_include_is_standard_include(op) ? "#include <%s>\n" : "#include \"%s\"\n",
                 weft_attr_bytes(weft_emitc_include_include(op)).data);
  else if (weft_op_is(op, &weft_emitc_verbatim_info) && !op->operand_count)
    weft_c_write_verbatim(self, op);
  else
    weft_c_fail(self, "it has no place at the top of a file");
}

void weft_c_write_declarations(weft_c_writer *self, weft_op *module) {
  const weft_block *body = weft_builtin_module_body(module)->first;
  find_needed(self, body);
  for (weft_op *op = body->first; op && !self->has_failed; op = op->next) {
    weft_buffer outer = weft_c_begin_declaration(self);
    self->op = op;
    write_declaration(self, op);
    weft_c_end_declaration(self, outer);
  }
}
