// types.c: spells types.
//
// Every type but an array has a spelling that a name can simply follow. What C would wind round the name, as it does a
// pointer to a function, gets a typedef. Structs are declared when they are first spelled, once for each list of
// fields.
#include "c/write/writer.h"

#include "c/types.h"
#include "emitc.def.h"
#include "weft/text.h"

uint32_t weft_c_integer_width(const weft_type *type) {
  bool is_size = weft_attr_is_a(type, &weft_emitc_size_t_type_info) ||
                 weft_attr_is_a(type, &weft_emitc_ssize_t_type_info) ||
                 weft_attr_is_a(type, &weft_emitc_ptrdiff_t_type_info);
  return is_size ? WEFT_INDEX_WIDTH : type->kind <= WEFT_TYPE_INDEX ? weft_type_width(type) : 0;
}

static bool is_pointer(const char *type) { return type[strlen(type) - 1] == '*'; }

void weft_c_put_named(weft_c_writer *self, const char *type, const char *name) {
  weft_c_print(self, "%s%s%s", type, is_pointer(type) || !*name ? "" : " ", name);
}

void weft_c_put_declarator(weft_c_writer *self, const weft_type *type, const char *name) {
  bool is_array = weft_attr_is_a(type, &weft_emitc_array_of_type_info);
  weft_c_put_named(self, weft_c_type(self, is_array ? weft_emitc_array_of_type_item(type) : type), name);
  const weft_attr *sizes = is_array ? weft_emitc_array_of_type_sizes(type) : NULL;
  for (size_t i = 0; sizes && i < weft_attr_length(sizes); i++) {
    if (!weft_attr_int_item(sizes, i))
      weft_c_fail(self, "C has no empty arrays, such as %s", weft_attr_text(self->context, type));
    weft_c_print(self, "[%lld]", (long long)weft_attr_int_item(sizes, i));
  }
}

// ---- Structs and typedefs

// Ends a declaration that holds the fields of a struct.
static const char *end_struct(weft_c_writer *self, weft_buffer outer, const char *wish) {
  const char *key = weft_c_text(&self->arena, "%s {\n%.*s};\n", wish, WEFT_STR_ARG(weft_buffer_text(&self->out)));
  const char *spelling = weft_map_get_text(&self->tags, weft_str_of(key));
  self->out.size = 0;
  if (!spelling) {
    spelling = weft_c_text(&self->arena, "struct %s", weft_c_tag(self, weft_str_of(wish)));
    weft_map_set_text(&self->tags, &self->arena, weft_str_of(key), spelling);
    weft_c_print(self, "%s%s", spelling, strchr(key, '{') ? key + strlen(wish) : "");
  }
  weft_c_end_declaration(self, outer);
  return spelling;
}

// What stands for a type in the tag of a struct.
static const char *short_name(weft_c_writer *self, const weft_type *type) {
  if (type->kind == WEFT_TYPE_MEMREF)
    return weft_c_text(&self->arena, "memref_%ud_%s", (unsigned)weft_type_shape(type).rank,
                       short_name(self, type->type));
  if (type->kind == WEFT_TYPE_FUNCTION)
    return weft_c_type(self, type);
  const char *text = weft_attr_text(self->context, type);
  return weft_c_text(&self->arena, "%s", text ? text : "");
}

// It is laid out as the descriptor of MLIR's conversion to LLVM is.
static const char *spell_memref(weft_c_writer *self, const weft_type *type) {
  weft_buffer outer = weft_c_begin_declaration(self);
  unsigned rank = weft_type_shape(type).rank;
  const char *element = weft_c_type(self, type->type);
  for (int i = 0; i < 2; i++) {
    weft_c_put(self, "  ");
    weft_c_put_named(self, element, i ? "*aligned;\n" : "*allocated;\n");
  }
  weft_c_include(self, WEFT_C_STDDEF);
  weft_c_put(self, "  size_t offset;\n");
  if (rank)
    weft_c_print(self, "  size_t sizes[%u];\n  size_t strides[%u];\n", rank, rank);
  return end_struct(self, outer, short_name(self, type));
}

const char *weft_c_result_type(weft_c_writer *self, weft_type_list results) {
  if (results.count < 2)
    return results.count ? weft_c_type(self, results.items[0]) : "void";
  const weft_type *tuple = weft_type_tuple(self->context, results);
  const char *spelling = tuple ? weft_map_get(&self->result_types, tuple) : "void";
  if (spelling)
    return spelling;
  weft_buffer outer = weft_c_begin_declaration(self), wish = {.heap = outer.heap};
  for (uint32_t i = 0; i < results.count; i++) {
    weft_buffer_format(&wish, "_%s", short_name(self, results.items[i]));
    weft_c_put(self, "  ");
    weft_c_put_named(self, weft_c_type(self, results.items[i]), "field");
    weft_c_print(self, "%u;\n", (unsigned)i);
  }
  spelling = end_struct(self, outer, weft_c_text(&self->arena, "return%.*s", WEFT_STR_ARG(weft_buffer_text(&wish))));
  weft_buffer_free(&wish);
  weft_map_set(&self->result_types, &self->arena, tuple, spelling);
  return spelling;
}

// Of a function, which stands for a pointer to it, or of an array.
static const char *spell_by_typedef(weft_c_writer *self, const weft_type *type) {
  weft_buffer outer = weft_c_begin_declaration(self);
  bool is_function = type->kind == WEFT_TYPE_FUNCTION;
  const char *name =
      weft_c_text(&self->arena, "weft_%s%u", is_function ? "function" : "array", (unsigned)++self->type_count);
  weft_c_put(self, "typedef ");
  if (is_function) {
    weft_type_list inputs = weft_type_inputs(type);
    weft_c_put_named(self, weft_c_result_type(self, weft_type_results(type)), "(*");
    weft_c_print(self, "%s)(%s", name, inputs.count ? "" : "void");
    for (uint32_t i = 0; i < inputs.count; i++)
      weft_c_print(self, "%s%s", i ? ", " : "", weft_c_type(self, inputs.items[i]));
    weft_c_put(self, ")");
  } else {
    weft_c_put_declarator(self, type, name);
  }
  weft_c_put(self, ";\n");
  weft_c_end_declaration(self, outer);
  return name;
}

// ---- Any type

static const char *from_header(weft_c_writer *self, weft_c_header header, const char *spelling) {
  weft_c_include(self, header);
  return spelling;
}

static const char *spell_integer(weft_c_writer *self, const weft_type *type) {
  unsigned width = weft_type_width(type);
  if (width == 1)
    return from_header(self, WEFT_C_STDBOOL, "bool");
  weft_c_include(self, WEFT_C_STDINT);
  return weft_c_text(&self->arena, "%sint%u_t", weft_type_signedness(type) == WEFT_UNSIGNED ? "u" : "", width);
}

static const char *spell(weft_c_writer *self, const weft_type *type) {
  static const char *const floats[] = {
      [WEFT_F16] = "_Float16", [WEFT_BF16] = "__bf16", [WEFT_F32] = "float", [WEFT_F64] = "double"};
  if (weft_c_has_integer(type))
    return spell_integer(self, type);
  if (type->kind == WEFT_TYPE_FLOAT)
    return type->number <= WEFT_F64 ? floats[type->number] : NULL;
  if (type->kind == WEFT_TYPE_MEMREF)
    return spell_memref(self, type);
  if (type->kind == WEFT_TYPE_FUNCTION || weft_attr_is_a(type, &weft_emitc_array_of_type_info))
    return spell_by_typedef(self, type);
  if (type->kind == WEFT_TYPE_INDEX || weft_attr_is_a(type, &weft_emitc_size_t_type_info))
    return from_header(self, WEFT_C_STDDEF, "size_t");
  if (weft_attr_is_a(type, &weft_emitc_ptrdiff_t_type_info))
    return from_header(self, WEFT_C_STDDEF, "ptrdiff_t");
  if (weft_attr_is_a(type, &weft_emitc_ssize_t_type_info))
    return from_header(self, WEFT_C_SYS_TYPES, "ssize_t");
  if (weft_attr_is_a(type, &weft_emitc_opaque_type_info))
    return weft_attr_bytes(weft_emitc_opaque_type_value(type)).data;
  if (!weft_attr_is_a(type, &weft_emitc_ptr_type_info))
    return NULL;
  const char *pointee = weft_c_type(self, weft_emitc_ptr_type_pointee(type));
  return weft_c_text(&self->arena, "%s%s*", pointee, is_pointer(pointee) ? "" : " ");
}

const char *weft_c_type(weft_c_writer *self, const weft_type *type) {
  const char *spelling = weft_map_get(&self->spellings, type);
  if (spelling)
    return spelling;
  if (!(spelling = spell(self, type)) || !*spelling) {
    weft_c_fail(self, "C has no type for %s", weft_attr_text(self->context, type));
    spelling = "void";
  }
  weft_map_set(&self->spellings, &self->arena, type, spelling);
  return spelling;
}
