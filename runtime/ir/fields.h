// fields.h: divides the operands, results, regions or successors of an op among the fields that its .def declares.
#ifndef WEFT_IR_FIELDS_H
#define WEFT_IR_FIELDS_H

#include "weft/internal/tables.h"
#include "weft/op.h"

typedef struct weft_span {
  uint32_t start, count;
} weft_span;

weft_span weft_sized_span(const weft_attr *sizes, uint32_t total, uint32_t field);

// The items that belong to a field, out of `total`. On an op that is not valid it is wrong, but within bounds.
static inline weft_span weft_fields_span(const weft_fields *fields, uint32_t total, const weft_attr *const *slots,
                                         uint32_t field) {
  if (fields->flexible_count > 1)
    return weft_sized_span(slots[fields->flexible], total, field);
  if (total + fields->flexible_count < fields->count)
    return (weft_span){0, 0};
  if (!fields->flexible_count || field < fields->flexible)
    return (weft_span){field, 1};
  uint32_t flexible_size = total + 1 - fields->count;
  return field == fields->flexible ? (weft_span){field, flexible_size} : (weft_span){field + flexible_size - 1, 1};
}

// Whether an attribute is an `array<i32: ...>` of `count` sizes that add up to `total`.
bool weft_sizes_fit(const weft_attr *sizes, uint32_t count, uint32_t total);

static inline const weft_field *weft_op_info_field(const weft_op_info *info, weft_field_ref ref) {
  switch (ref.kind) {
  case WEFT_OPERAND: return &info->operands.items[ref.index];
  case WEFT_RESULT: return &info->results.items[ref.index];
  case WEFT_SLOT: return &info->definition.slots.items[ref.index];
  case WEFT_REGION: return &info->regions.items[ref.index];
  case WEFT_SUCCESSOR: return &info->successors.items[ref.index];
  default: return &info->regions.items[ref.region].region->arguments.items[ref.index];
  }
}

// The values of an operand, result or argument field, as one kind of list.
typedef struct weft_group {
  weft_field_kind kind;
  uint32_t count;
  union {
    const weft_use *operands;
    weft_value *results;
    weft_value *const *arguments;
  };
} weft_group;

static inline weft_value *weft_group_item(weft_group group, uint32_t index) {
  if (group.kind == WEFT_OPERAND)
    return group.operands[index].value;
  return group.kind == WEFT_RESULT ? &group.results[index] : group.arguments[index];
}

static inline weft_group weft_op_group(const weft_op *op, weft_field_ref ref) {
  const weft_op_info *info = op->kind->info;
  if (ref.kind == WEFT_OPERAND && !info->operands.flexible_count && ref.index < op->operand_count)
    return (weft_group){WEFT_OPERAND, 1, .operands = op->operands + ref.index};
  if (ref.kind == WEFT_OPERAND) {
    weft_span span = weft_fields_span(&info->operands, op->operand_count, weft_op_slots(op), ref.index);
    return (weft_group){WEFT_OPERAND, span.count, .operands = op->operands + span.start};
  }
  if (ref.kind == WEFT_RESULT) {
    weft_span span = weft_fields_span(&info->results, op->result_count, weft_op_slots(op), ref.index);
    return (weft_group){WEFT_RESULT, span.count, .results = (weft_value *)op->results + span.start};
  }
  weft_value_list arguments = weft_op_argument_group(op, ref.region, ref.index);
  return (weft_group){WEFT_ARGUMENT, arguments.count, .arguments = arguments.items};
}

// What the .def says of a region of an op; NULL if the op is unknown.
const weft_region_info *weft_op_region_info(const weft_op *op, uint32_t region);

// Whether a value may be used before its definition in a region of an op, as it may in any of an unknown op.
static inline bool weft_op_region_is_graph(const weft_op *op, uint32_t region) {
  const weft_region_info *info = weft_op_region_info(op, region);
  return !info || weft_region_is(info, WEFT_REGION_GRAPH);
}

// Whether the blocks of a region, which has some, must end with a terminator. `info` is NULL in an unknown op.
static inline bool weft_region_needs_terminator(const weft_region *region, const weft_region_info *info) {
  return region->first->next || (info && !weft_region_is(info, WEFT_REGION_UNTERMINATED));
}

static inline const weft_region_info *weft_region_info_of(const weft_region *region) {
  return weft_op_region_info(region->owner, (uint32_t)(region - weft_op_regions(region->owner).items));
}

// Whether the .def of its op gives a region the flag.
static inline bool weft_region_declares(const weft_region *region, weft_region_flag flag) {
  const weft_region_info *info = weft_region_info_of(region);
  return info && weft_region_is(info, flag);
}

static inline bool weft_op_is_unused(const weft_op *op) {
  for (uint32_t i = 0; i < op->result_count; i++)
    if (op->results[i].uses)
      return false;
  return true;
}

enum { WEFT_ANY_EFFECT = (1 << WEFT_EFFECT_RECURSIVE) - 1 };
// The effects that go unnoticed if the op's results are unused.
enum {
  WEFT_HARMLESS_EFFECTS =
      1 << WEFT_EFFECT_READ | 1 << WEFT_EFFECT_RECURSIVE | WEFT_EFFECT_OWN_RESULTS | WEFT_EFFECT_STATE_READ
};

// The effects that an op declares, apart from those of the ops in its regions.
static inline uint32_t weft_own_effects(const weft_op_info *info) {
  uint32_t effects = info->declares_effects ? 0 : WEFT_ANY_EFFECT;
  for (uint32_t i = 0; i < info->effects.count; i++) {
    weft_effect effect = info->effects.items[i];
    bool is_on_result = effect.has_field && effect.field.kind == WEFT_RESULT;
    effects |= effect.kind == WEFT_EFFECT_ALLOCATE && is_on_result ? WEFT_EFFECT_OWN_RESULTS : 1U << effect.kind;
  }
  return effects;
}

// The same for one op, whose hook may know better. `symbols` may be NULL.
static inline uint32_t weft_effects_of(weft_context *context, weft_symbols *symbols, const weft_op *op) {
  const weft_op_info *info = op->kind->info;
  if (info->find_effects)
    return info->find_effects(context, symbols, op);
  return weft_own_effects(info) | (info->declares_effects ? 0 : WEFT_EFFECT_STATE_WRITE);
}

// A definition's conditions come in sets: one of each trait, one of each interface, and its own.
static inline uint32_t weft_condition_sets(const weft_definition *definition) {
  return definition->all_traits.count + definition->implementations.count + 1;
}
weft_conditions weft_condition_set(const weft_definition *definition, uint32_t index);

bool weft_definition_has_trait(const weft_definition *definition, const weft_trait_info *trait);
// NULL if it has none.
const weft_implementation *weft_definition_implementation(const weft_definition *definition,
                                                          const weft_interface_info *interface);
// NULL if `attr` is not of a declared type or attribute.
static inline const weft_definition *weft_attr_definition(const weft_attr *attr) {
  return weft_attr_is(attr, WEFT_TYPE_DIALECT) || weft_attr_is(attr, WEFT_ATTR_DIALECT) ? &attr->info->definition
                                                                                        : NULL;
}

#endif
