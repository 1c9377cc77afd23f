// types.c: says what a type becomes: what the first of its lowerings that applies says, or else what the target does.
#include "convert/converter.h"

#include "ir/lists.h"
#include "weft/text.h"

static const weft_type no_type;

static const weft_type *by_lowering(weft_converter *self, const weft_lowering *lowering, const weft_type *type) {
  if (!lowering->type || !weft_attr_is_a(type, lowering->type) ||
      !weft_lowering_passes(self->context, lowering, NULL, type))
    return NULL;
  if (lowering->recipe)
    return weft_recipe_lower_type(self->conversion, lowering->recipe, type);
  return lowering->lower_type ? lowering->lower_type(self->conversion, type) : NULL;
}

static const weft_type *work_out(weft_converter *self, const weft_type *type) {
  const weft_type *lowered = NULL;
  if (type->kind != WEFT_TYPE_DIALECT)
    return self->conversion->convert_type(self->conversion, type);
  if (self->type_depth == WEFT_NESTING_LIMIT) // the lowerings go round in a circle
    return NULL;
  self->type_depth++;
  for (uint32_t i = 0; !lowered && i < self->lowerings.count; i++)
    lowered = by_lowering(self, self->lowerings.items[i], type);
  const weft_type *converted = lowered && lowered != type ? weft_conversion_type(self->conversion, lowered)
                                                          : self->conversion->convert_type(self->conversion, type);
  self->type_depth--;
  return converted;
}

const weft_type *weft_conversion_type(weft_conversion *conversion, const weft_type *type) {
  weft_converter *self = conversion->converter;
  if (type == self->last_type)
    return self->last_converted;
  const weft_type *converted = type ? weft_map_get(&self->types, type) : NULL;
  if (type && !converted) {
    converted = work_out(self, type);
    weft_map_set(&self->types, &self->arena, type, converted ? converted : &no_type);
  }
  if (!converted || converted == &no_type) {
    self->stuck_type = type ? type : self->stuck_type;
    return NULL;
  }
  self->last_type = type;
  return self->last_converted = converted;
}

weft_type_list weft_conversion_types(weft_conversion *conversion, weft_type_list types) {
  const weft_type **converted = WEFT_NEW(&conversion->context->scratch, const weft_type *, types.count);
  for (uint32_t i = 0; converted && i < types.count; i++)
    if (!(converted[i] = weft_conversion_type(conversion, types.items[i])))
      return (weft_type_list){0};
  return (weft_type_list){converted, converted ? types.count : 0};
}

weft_type_list weft_conversion_result_types(weft_conversion *conversion, const weft_op *op) {
  weft_type_list types = weft_result_types(conversion->context, op);
  return types.items ? weft_conversion_types(conversion, types) : types;
}
