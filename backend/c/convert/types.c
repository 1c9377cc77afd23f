// types.c: what the builtin types become in emitc.
#include "c/convert/convert.h"

#include "c/types.h"

// The dialect's constraint `c_type` is a judge of the outermost type only.
static bool is_supported(const weft_type *type) {
  switch (type->kind) {
  case WEFT_TYPE_INDEX: return true;
  case WEFT_TYPE_INTEGER: return weft_c_has_integer(type);
  case WEFT_TYPE_FLOAT: return weft_type_width(type) == 16 || type->number == WEFT_F32 || type->number == WEFT_F64;
  case WEFT_TYPE_TENSOR:
    return weft_type_element_count(type) >= 0 && !weft_emitc_is_array(type->type) && is_supported(type->type);
  case WEFT_TYPE_TUPLE:
    for (uint32_t i = 0; i < type->count; i++)
      if (weft_emitc_is_array(type->children[i]) || !is_supported(type->children[i]))
        return false;
    return true;
  case WEFT_TYPE_DIALECT: return weft_c_is_of_emitc(type);
  default: return false;
  }
}

static const weft_type *convert_memref(weft_conversion *conversion, const weft_type *type) {
  weft_context *context = conversion->context;
  weft_shape shape = weft_type_shape(type);
  bool is_plain = weft_type_element_count(type) > 0 && !weft_type_layout(type);
  const weft_type *item = is_plain ? weft_conversion_type(conversion, weft_type_element(type)) : NULL;
  if (!item || weft_emitc_is_array(item))
    return NULL;
  if (!shape.rank)
    return weft_emitc_ptr_type_get(context, item);
  weft_attr_parts sizes = {WEFT_ATTR_DENSE_ARRAY,
                           {shape.rank},
                           weft_type_integer(context, 64, WEFT_SIGNLESS),
                           .bytes = {(const char *)shape.sizes, shape.rank * sizeof *shape.sizes}};
  return sizes.type ? weft_emitc_array_of_type_get(context, weft_attr_intern(context, &sizes), item) : NULL;
}

const weft_type *weft_emitc_convert_type(weft_conversion *conversion, const weft_type *type) {
  if (type->kind == WEFT_TYPE_INDEX && !weft_emitc_state_of(conversion)->keeps_index)
    return weft_emitc_size_t_type_get(conversion->context);
  if (type->kind == WEFT_TYPE_MEMREF)
    return convert_memref(conversion, type);
  return is_supported(type) ? type : NULL;
}
