// interface.c: MLIR's C interface of a function, `_mlir_ciface_NAME`.
//
// It takes the address of each memref, and before those that of a result that is a struct.
#include "c/write/writer.h"

#include "func.def.h"
#include "weft/symbol.h"

typedef struct interface {
  const char *name, *result_type;
  weft_type_list inputs;
  bool has_result, has_struct_result;
} interface;

static interface interface_of(weft_c_writer *self, const weft_c_symbol *symbol) {
  const weft_type *type = weft_func_func_function_type(symbol->op);
  weft_type_list results = weft_type_results(type);
  const char *name = weft_c_text(&self->arena, "_mlir_ciface_%s", weft_attr_bytes(weft_symbol_name(symbol->op)).data);
  if (!weft_c_is_identifier(weft_str_of(name)) || weft_map_get_text(&self->symbols, weft_str_of(name)))
    weft_c_fail(self, "its C interface cannot have the name '%s'", name);
  return (interface){name, weft_c_result_type(self, results), weft_type_inputs(type), results.count > 0,
                     results.count > 1 || (results.count && results.items[0]->kind == WEFT_TYPE_MEMREF)};
}

// Writes `(a, b)`, where `memref_prefix` goes before each memref. They are declared if `has_types`.
static void put_arguments(weft_c_writer *self, interface face, const char *first, const char *memref_prefix,
                          bool has_types) {
  weft_c_print(self, "(%s", *first || face.inputs.count || !has_types ? first : "void");
  for (uint32_t i = 0; i < face.inputs.count; i++) {
    const weft_type *type = face.inputs.items[i];
    const char *name =
        weft_c_text(&self->arena, "%sweft_arg%u", type->kind == WEFT_TYPE_MEMREF ? memref_prefix : "", (unsigned)i);
    weft_c_put(self, i || *first ? ", " : "");
    if (has_types)
      weft_c_put_declarator(self, type, name);
    else
      weft_c_put(self, name);
  }
  weft_c_put(self, ")");
}

static void put_interface(weft_c_writer *self, interface face) {
  weft_c_put_named(self, face.has_struct_result ? "void" : face.result_type, face.name);
  const char *result = face.has_struct_result ? weft_c_text(&self->arena, "%s *weft_result", face.result_type) : "";
  put_arguments(self, face, result, "*", true);
}

void weft_c_define_interface(weft_c_writer *self, const weft_c_symbol *symbol) {
  interface face = interface_of(self, symbol);
  weft_c_put(self, "\n");
  put_interface(self, face);
  weft_c_print(self, " {\n  %s%s",
               face.has_struct_result ? "*weft_result = "
               : face.has_result      ? "return "
                                      : "",
               symbol->name);
  put_arguments(self, face, "", "*", false);
  weft_c_put(self, ";\n}\n");
}

void weft_c_define_by_interface(weft_c_writer *self, const weft_c_symbol *symbol) {
  interface face = interface_of(self, symbol);
  put_interface(self, face);
  weft_c_put(self, ";\n\nstatic ");
  weft_c_put_named(self, face.result_type, symbol->name);
  put_arguments(self, face, "", "", true);
  weft_c_put(self, " {\n  ");
  if (face.has_struct_result)
    weft_c_print(self, "%s weft_result;\n  ", face.result_type);
  weft_c_print(self, "%s%s", face.has_result && !face.has_struct_result ? "return " : "", face.name);
  put_arguments(self, face, face.has_struct_result ? "&weft_result" : "", "&", false);
  weft_c_put(self, face.has_struct_result ? ";\n  return weft_result;\n}\n" : ";\n}\n");
}
