// functions.c: what the functions of weft/internal/functions.h compute. weft-gen has checked the sorts of their
// arguments.
#include "ir/eval.h"
#include "ir/layout.h"
#include "support/bigint.h"
#include "support/text.h"
#include "weft/symbol.h"

#include <stdlib.h>

// A splat can claim more items than any file could spell out.
enum { LONGEST_SPLAT = 1 << 20 };

static bool equal(weft_datum a, weft_datum b) {
  if (a.kind != b.kind || a.count != b.count)
    return false;
  if (a.kind != WEFT_DATUM_LIST)
    return a.kind == WEFT_DATUM_INT ? a.number == b.number : a.pointer == b.pointer;
  for (uint32_t i = 0; i < a.count; i++)
    if (!equal(a.items[i], b.items[i]))
      return false;
  return true;
}

static weft_datum total_function(weft_function function, weft_datum a, weft_datum b) {
  switch (function) {
  case WEFT_FUNCTION_EQUAL: return weft_datum_int(equal(a, b));
  case WEFT_FUNCTION_UNEQUAL: return weft_datum_int(!equal(a, b));
  case WEFT_FUNCTION_PRESENT: return weft_datum_int(a.kind && (a.kind != WEFT_DATUM_REGION || a.region->first));
  case WEFT_FUNCTION_TRUTH:
    return weft_datum_int(a.kind && (a.attr->kind != WEFT_ATTR_INTEGER || weft_attr_int(a.attr)));
  case WEFT_FUNCTION_DYNAMIC: return weft_datum_int(WEFT_DYNAMIC);
  default: return WEFT_ABSENT;
  }
}

// A result that does not fit in 64 bits is absent.
static weft_datum number_function(weft_function function, int64_t a, int64_t b) {
  int64_t result;
  bool divides = b != 0 && (a != INT64_MIN || b != -1);
  switch (function) {
  case WEFT_FUNCTION_NOT: return weft_datum_int(!a);
  case WEFT_FUNCTION_NEGATE: return a == INT64_MIN ? WEFT_ABSENT : weft_datum_int(-a);
  case WEFT_FUNCTION_LESS: return weft_datum_int(a < b);
  case WEFT_FUNCTION_AT_MOST: return weft_datum_int(a <= b);
  case WEFT_FUNCTION_GREATER: return weft_datum_int(a > b);
  case WEFT_FUNCTION_AT_LEAST: return weft_datum_int(a >= b);
  case WEFT_FUNCTION_ADD: return __builtin_add_overflow(a, b, &result) ? WEFT_ABSENT : weft_datum_int(result);
  case WEFT_FUNCTION_SUBTRACT: return __builtin_sub_overflow(a, b, &result) ? WEFT_ABSENT : weft_datum_int(result);
  case WEFT_FUNCTION_MULTIPLY: return __builtin_mul_overflow(a, b, &result) ? WEFT_ABSENT : weft_datum_int(result);
  case WEFT_FUNCTION_DIVIDE: return divides ? weft_datum_int(a / b) : WEFT_ABSENT;
  case WEFT_FUNCTION_REMAINDER: return divides ? weft_datum_int(a % b) : WEFT_ABSENT;
  case WEFT_FUNCTION_BIT_AND: return weft_datum_int(a & b);
  case WEFT_FUNCTION_BIT_OR: return weft_datum_int(a | b);
  default: return weft_datum_int(a ^ b);
  }
}

// ---- Attributes

static weft_datum int_of(const weft_attr *attr) {
  if (attr->kind != WEFT_ATTR_INTEGER)
    return WEFT_ABSENT;
  uint32_t width = weft_type_width(attr->type);
  bool fits = width <= 64 || weft_bigint_active_bits(weft_attr_words(attr), width) < 64;
  return fits ? weft_datum_int(weft_attr_int(attr)) : WEFT_ABSENT;
}

static bool is_splat(const weft_attr *attr) {
  if (attr->kind == WEFT_ATTR_DENSE_STRINGS)
    return attr->count == 1;
  return attr->kind == WEFT_ATTR_DENSE && attr->size == weft_type_storage_size(attr->type->type);
}

static weft_datum items_of(weft_context *context, const weft_attr *attr) {
  if (!weft_attr_is_sequence(attr) || (is_splat(attr) && weft_attr_length(attr) > LONGEST_SPLAT))
    return WEFT_ABSENT;
  weft_datum list = weft_datum_list(context, weft_attr_length(attr));
  for (uint32_t i = 0; i < list.count; i++)
    list.items[i] = weft_datum_attr(weft_attr_item(context, attr, i));
  return list;
}

static weft_datum keys_of(weft_context *context, const weft_attr *dict) {
  weft_datum list = weft_datum_list(context, weft_dict_count(dict));
  for (uint32_t i = 0; i < list.count; i++)
    list.items[i] = weft_datum_attr(weft_dict_entry(dict, i).name);
  return list;
}

// How many symbols a memref's layout takes: those of a map, or the `?`s of strides.
static weft_datum symbol_count(const weft_attr *layout) {
  if (layout->kind == WEFT_ATTR_AFFINE_MAP)
    return weft_datum_int(layout->number >> 32);
  if (layout->kind != WEFT_ATTR_STRIDED)
    return WEFT_ABSENT;
  const int64_t *strides = weft_attr_data(layout);
  int64_t count = layout->number == WEFT_DYNAMIC;
  for (size_t i = 0; i < layout->size / sizeof *strides; i++)
    count += strides[i] == WEFT_DYNAMIC;
  return weft_datum_int(count);
}

static weft_datum attr_function(const weft_scope *scope, weft_function function, const weft_attr *a,
                                const weft_attr *b) {
  bool is_dict = a->kind == WEFT_ATTR_DICT;
  switch (function) {
  case WEFT_FUNCTION_LENGTH:
    if (a->kind == WEFT_ATTR_STRING || is_dict)
      return weft_datum_int(is_dict ? weft_dict_count(a) : a->size);
    return weft_attr_is_sequence(a) ? weft_datum_int((int64_t)weft_attr_length(a)) : WEFT_ABSENT;
  case WEFT_FUNCTION_INT: return int_of(a);
  case WEFT_FUNCTION_ITEMS: return items_of(scope->context, a);
  case WEFT_FUNCTION_KEYS: return is_dict ? keys_of(scope->context, a) : WEFT_ABSENT;
  case WEFT_FUNCTION_ENTRY: return weft_datum_attr(is_dict ? weft_dict_get(a, weft_attr_bytes(b)) : NULL);
  case WEFT_FUNCTION_HAS_TEXT:
    return weft_datum_int(a->kind == WEFT_ATTR_STRING && weft_str_find(weft_attr_bytes(a), weft_attr_bytes(b)));
  case WEFT_FUNCTION_IS_SPLAT: return weft_datum_int(is_splat(a));
  case WEFT_FUNCTION_ATTR_TYPE: return weft_datum_attr(weft_attr_value_type(a));
  case WEFT_FUNCTION_SYMBOL_COUNT: return symbol_count(a);
  default:
    return weft_datum_of(WEFT_DATUM_OP,
                         scope->symbols && scope->op ? weft_symbols_resolve(scope->symbols, scope->op, a) : NULL);
  }
}

// ---- Lists

// Any total order will do, since only whether neighbours are equal shows.
static int compare(const void *left, const void *right) {
  const weft_datum *a = left, *b = right;
  if (a->kind != b->kind || a->count != b->count)
    return (a->kind != b->kind ? a->kind < b->kind : a->count < b->count) ? -1 : 1;
  if (a->kind == WEFT_DATUM_INT)
    return (a->number > b->number) - (a->number < b->number);
  if (a->kind != WEFT_DATUM_LIST)
    return ((uintptr_t)a->pointer > (uintptr_t)b->pointer) - ((uintptr_t)a->pointer < (uintptr_t)b->pointer);
  int order = 0;
  for (uint32_t i = 0; i < a->count && !order; i++)
    order = compare(&a->items[i], &b->items[i]);
  return order;
}

static weft_datum join(weft_context *context, weft_datum a, weft_datum b) {
  weft_datum list = weft_datum_list(context, (size_t)a.count + b.count);
  for (uint32_t i = 0; i < list.count; i++)
    list.items[i] = i < a.count ? a.items[i] : b.items[i - a.count];
  return list;
}

static weft_datum is_unique(weft_context *context, weft_datum list) {
  weft_datum sorted = join(context, list, WEFT_ABSENT);
  if (!sorted.kind)
    return WEFT_ABSENT;
  qsort(sorted.items, sorted.count, sizeof *sorted.items, compare);
  for (uint32_t i = 1; i < sorted.count; i++)
    if (equal(sorted.items[i - 1], sorted.items[i]))
      return weft_datum_int(false);
  return weft_datum_int(true);
}

static weft_datum list_function(weft_context *context, weft_function function, weft_datum list, weft_datum b) {
  weft_datum result = weft_datum_int(0);
  switch (function) {
  case WEFT_FUNCTION_SIZE: return weft_datum_int(list.count);
  case WEFT_FUNCTION_ITEM: return b.number >= 0 && b.number < list.count ? list.items[b.number] : WEFT_ABSENT;
  case WEFT_FUNCTION_JOIN: return join(context, list, b);
  case WEFT_FUNCTION_UNIQUE: return is_unique(context, list);
  case WEFT_FUNCTION_INDEX_OF:
    for (uint32_t i = 0; i < list.count; i++)
      if (equal(list.items[i], b))
        return weft_datum_int(i);
    return weft_datum_int(-1);
  case WEFT_FUNCTION_SUM:
    for (uint32_t i = 0; i < list.count && result.kind; i++)
      result =
          list.items[i].kind ? number_function(WEFT_FUNCTION_ADD, result.number, list.items[i].number) : WEFT_ABSENT;
    return result;
  case WEFT_FUNCTION_TYPES:
    result = weft_datum_list(context, list.count);
    for (uint32_t i = 0; i < result.count; i++)
      result.items[i] = weft_datum_attr(list.items[i].kind ? list.items[i].value->type : NULL);
    return result;
  default:
    for (uint32_t i = 0; i < list.count; i++)
      result.number += weft_datum_holds(list.items[i]);
    return weft_datum_int(function == WEFT_FUNCTION_ALL ? result.number == list.count : result.number > 0);
  }
}

// ---- Types

static weft_datum shape_function(weft_context *context, weft_function function, const weft_type *type) {
  weft_shape shape = weft_type_shape(type);
  if (function == WEFT_FUNCTION_RANK)
    return weft_datum_int(shape.rank);
  if (function == WEFT_FUNCTION_ELEMENT_COUNT)
    return weft_type_element_count(type) < 0 ? WEFT_ABSENT : weft_datum_int(weft_type_element_count(type));
  weft_datum list = weft_datum_list(context, shape.rank);
  for (uint32_t i = 0; i < list.count; i++) {
    bool is_scalable = type->kind == WEFT_TYPE_VECTOR && weft_type_scalable(type)[i];
    list.items[i] = weft_datum_int(function == WEFT_FUNCTION_SHAPE ? shape.sizes[i] : is_scalable);
  }
  return list;
}

static weft_datum layout_function(weft_context *context, weft_function function, const weft_type *memref) {
  uint32_t rank = weft_type_shape(memref).rank;
  weft_layout layout = weft_layout_of(context, memref);
  if (!layout.strides)
    return WEFT_ABSENT;
  if (function == WEFT_FUNCTION_OFFSET)
    return weft_datum_int(layout.offset);
  weft_datum list = weft_datum_list(context, rank);
  for (uint32_t i = 0; i < list.count; i++)
    list.items[i] = weft_datum_int(layout.strides[i]);
  return list;
}

static weft_datum type_function(weft_context *context, weft_function function, const weft_type *a, const weft_type *b) {
  bool is_function = a->kind == WEFT_TYPE_FUNCTION, is_memref = a->kind == WEFT_TYPE_MEMREF;
  switch (function) {
  case WEFT_FUNCTION_WIDTH: return a->kind <= WEFT_TYPE_FLOAT ? weft_datum_int(weft_type_width(a)) : WEFT_ABSENT;
  case WEFT_FUNCTION_SIGNLESS: return weft_datum_int(weft_type_signedness(a) == WEFT_SIGNLESS);
  case WEFT_FUNCTION_ELEMENT: return weft_datum_attr(weft_type_element(a));
  case WEFT_FUNCTION_WITH_ELEMENT: return weft_datum_attr(weft_type_with_element(context, a, b));
  case WEFT_FUNCTION_TENSOR_ENCODING:
    return weft_datum_attr(a->kind == WEFT_TYPE_TENSOR ? weft_type_encoding(a) : NULL);
  case WEFT_FUNCTION_MEMORY_SPACE:
    return weft_datum_attr(is_memref || a->kind == WEFT_TYPE_UNRANKED_MEMREF ? weft_type_memory_space(a) : NULL);
  case WEFT_FUNCTION_LAYOUT: return weft_datum_attr(is_memref ? weft_type_layout(a) : NULL);
  case WEFT_FUNCTION_STRIDES:
  case WEFT_FUNCTION_OFFSET: return is_memref ? layout_function(context, function, a) : WEFT_ABSENT;
  case WEFT_FUNCTION_INPUTS: return is_function ? weft_datum_attrs(context, weft_type_inputs(a)) : WEFT_ABSENT;
  case WEFT_FUNCTION_RESULT_TYPES: return is_function ? weft_datum_attrs(context, weft_type_results(a)) : WEFT_ABSENT;
  default: return weft_type_is_ranked(a) ? shape_function(context, function, a) : WEFT_ABSENT;
  }
}

// ---- IR

// Item `index` of the list that a function gives, where `previous` is the item before it; absent past the end.
static weft_datum ir_item(weft_function function, weft_datum of, uint32_t index, weft_datum previous) {
  switch (function) {
  case WEFT_FUNCTION_ANCESTORS: return weft_datum_of(WEFT_DATUM_OP, weft_op_parent(index ? previous.op : of.op));
  case WEFT_FUNCTION_OPERANDS:
    return weft_datum_of(WEFT_DATUM_VALUE, index < of.op->operand_count ? of.op->operands[index].value : NULL);
  case WEFT_FUNCTION_RESULTS:
    return weft_datum_of(WEFT_DATUM_VALUE, index < of.op->result_count ? &of.op->results[index] : NULL);
  case WEFT_FUNCTION_REGIONS: {
    weft_regions regions = weft_op_regions(of.op);
    return weft_datum_of(WEFT_DATUM_REGION, index < regions.count ? &regions.items[index] : NULL);
  }
  case WEFT_FUNCTION_SUCCESSORS: {
    weft_edges edges = weft_op_edges(of.op);
    return weft_datum_of(WEFT_DATUM_BLOCK, index < edges.count ? edges.items[index].block : NULL);
  }
  case WEFT_FUNCTION_BLOCKS: return weft_datum_of(WEFT_DATUM_BLOCK, index ? previous.block->next : of.region->first);
  case WEFT_FUNCTION_ARGUMENTS:
    return weft_datum_of(WEFT_DATUM_VALUE, index < of.block->argument_count ? of.block->arguments[index] : NULL);
  default: return weft_datum_of(WEFT_DATUM_OP, index ? previous.op->next : of.block->first);
  }
}

static weft_datum ir_list(weft_context *context, weft_function function, weft_datum of) {
  uint32_t count = 0;
  for (weft_datum item = of; (item = ir_item(function, of, count, item)).kind;)
    count++;
  weft_datum list = weft_datum_list(context, count);
  for (uint32_t i = 0; i < list.count; i++)
    list.items[i] = ir_item(function, of, i, i ? list.items[i - 1] : of);
  return list;
}

static weft_datum ir_function(weft_context *context, weft_function function, weft_datum a) {
  switch (function) {
  case WEFT_FUNCTION_VALUE_TYPE: return weft_datum_attr(a.value->type);
  case WEFT_FUNCTION_CONSTANT: return weft_datum_attr(weft_value_constant(a.value));
  case WEFT_FUNCTION_OP_NAME: return weft_datum_attr(a.op->kind->name);
  case WEFT_FUNCTION_ATTRS: return weft_datum_attr(a.op->extra ? a.op->extra : weft_attr_dict(context, NULL, 0));
  case WEFT_FUNCTION_PARENT: return weft_datum_of(WEFT_DATUM_OP, weft_op_parent(a.op));
  case WEFT_FUNCTION_TERMINATOR: return weft_datum_of(WEFT_DATUM_OP, a.block->last);
  default: return ir_list(context, function, a);
  }
}

#define CASE(constant, name, parameters, result) case WEFT_FUNCTION_##constant:

weft_datum weft_eval_call(const weft_scope *scope, weft_function function, const weft_datum *arguments,
                          uint32_t count) {
  weft_datum a = arguments[0], b = arguments[1];
  bool is_given = a.kind && (count < 2 || b.kind);
  // clang-format off
  switch (function) {
  WEFT_TOTAL_FUNCTIONS(CASE)  return total_function(function, a, b);
  WEFT_NUMBER_FUNCTIONS(CASE) return is_given ? number_function(function, a.number, b.number) : WEFT_ABSENT;
  WEFT_ATTR_FUNCTIONS(CASE)   return is_given ? attr_function(scope, function, a.attr, b.attr) : WEFT_ABSENT;
  WEFT_LIST_FUNCTIONS(CASE)   return is_given ? list_function(scope->context, function, a, b) : WEFT_ABSENT;
  WEFT_TYPE_FUNCTIONS(CASE)   return is_given ? type_function(scope->context, function, a.attr, b.attr) : WEFT_ABSENT;
  WEFT_IR_FUNCTIONS(CASE)     return is_given ? ir_function(scope->context, function, a) : WEFT_ABSENT;
  }
  // clang-format on
  return WEFT_ABSENT;
}
