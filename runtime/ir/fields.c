#include "ir/fields.h"

#include "ir/context.h"

static bool is_i32_array(const weft_attr *attr) {
  return weft_attr_is(attr, WEFT_ATTR_DENSE_ARRAY) && weft_type_is_signless(attr->type, 32);
}

weft_span weft_sized_span(const weft_attr *sizes, uint32_t total, uint32_t field) {
  if (!is_i32_array(sizes) || field >= sizes->number)
    return (weft_span){0, 0};
  const uint32_t *size = weft_attr_data(sizes);
  uint64_t start = 0;
  for (uint32_t i = 0; i < field; i++)
    start += size[i];
  return start + size[field] <= total ? (weft_span){(uint32_t)start, size[field]} : (weft_span){0, 0};
}

bool weft_sizes_fit(const weft_attr *sizes, uint32_t count, uint32_t total) {
  if (!is_i32_array(sizes) || sizes->number != count)
    return false;
  uint64_t sum = 0;
  for (uint32_t i = 0; i < count; i++)
    sum += ((const uint32_t *)weft_attr_data(sizes))[i];
  return sum == total;
}

weft_operands weft_op_operand_group(const weft_op *op, uint32_t field) {
  weft_span span = weft_fields_span(&op->kind->info->operands, op->operand_count, weft_op_slots(op), field);
  return (weft_operands){op->operands + span.start, span.count};
}

weft_results weft_op_result_group(const weft_op *op, uint32_t field) {
  weft_span span = weft_fields_span(&op->kind->info->results, op->result_count, weft_op_slots(op), field);
  return (weft_results){(weft_value *)op->results + span.start, span.count};
}

weft_regions weft_op_region_group(const weft_op *op, uint32_t field) {
  weft_regions all = weft_op_regions(op);
  weft_span span = weft_fields_span(&op->kind->info->regions, all.count, weft_op_slots(op), field);
  return (weft_regions){span.count ? all.items + span.start : NULL, span.count};
}

weft_edges weft_op_successor_group(const weft_op *op, uint32_t field) {
  weft_edges all = weft_op_edges(op);
  weft_span span = weft_fields_span(&op->kind->info->successors, all.count, weft_op_slots(op), field);
  return (weft_edges){span.count ? all.items + span.start : NULL, span.count};
}

weft_value_list weft_op_argument_group(const weft_op *op, uint32_t region, uint32_t field) {
  weft_regions regions = weft_op_region_group(op, region);
  const weft_block *entry = regions.items ? regions.items->first : NULL;
  if (!entry)
    return (weft_value_list){NULL, 0};
  const weft_fields *arguments = &op->kind->info->regions.items[region].region->arguments;
  weft_span span = weft_fields_span(arguments, entry->argument_count, weft_op_slots(op), field);
  return (weft_value_list){span.count ? entry->arguments + span.start : NULL, span.count};
}

const weft_region_info *weft_op_region_info(const weft_op *op, uint32_t region) {
  const weft_fields *fields = &op->kind->info->regions;
  for (uint32_t i = 0; weft_op_is_registered(op) && i < fields->count; i++) {
    weft_regions group = weft_op_region_group(op, i);
    if (region < group.count)
      return fields->items[i].region;
    region -= group.count;
  }
  return NULL;
}

bool weft_branch_next(weft_branch *branch) {
  const weft_op *op = branch->op;
  const weft_fields *fields = &op->kind->info->successors;
  for (; branch->field < fields->count; branch->field++, branch->item = 0) {
    const weft_field *field = &fields->items[branch->field];
    weft_edges edges = weft_op_successor_group(op, branch->field);
    if (branch->item == edges.count)
      continue;
    weft_operands passed = {op->operands, 0};
    if (field->passes_operands)
      passed = weft_op_operand_group(op, field->operands);
    if (field->passes_operands && field->cardinality == WEFT_VARIADIC) {
      passed.items = branch->item ? branch->operands.items + branch->operands.count : passed.items;
      passed.count = (uint32_t)weft_attr_int_item(weft_op_slots(op)[field->sizes], branch->item);
    }
    branch->edge = &edges.items[branch->item++];
    branch->operands = passed;
    branch->passes_operands = field->passes_operands;
    return true;
  }
  return false;
}

// ---- Traits, interfaces and effects

weft_conditions weft_condition_set(const weft_definition *definition, uint32_t index) {
  if (index < definition->all_traits.count)
    return definition->all_traits.items[index]->conditions;
  index -= definition->all_traits.count;
  if (index < definition->implementations.count)
    return definition->implementations.items[index].interface->conditions;
  return definition->conditions;
}

bool weft_definition_has_trait(const weft_definition *definition, const weft_trait_info *trait) {
  for (uint32_t i = 0; definition && i < definition->all_traits.count; i++)
    if (definition->all_traits.items[i] == trait)
      return true;
  return false;
}

const weft_implementation *weft_definition_implementation(const weft_definition *definition,
                                                          const weft_interface_info *interface) {
  for (uint32_t i = 0; definition && i < definition->implementations.count; i++)
    if (definition->implementations.items[i].interface == interface)
      return &definition->implementations.items[i];
  return NULL;
}

bool weft_op_has_trait(const weft_op *op, const weft_trait_info *trait) {
  return op && weft_definition_has_trait(&op->kind->info->definition, trait);
}

bool weft_op_implements(const weft_op *op, const weft_interface_info *interface) {
  return op && weft_definition_implementation(&op->kind->info->definition, interface);
}

bool weft_attr_implements(const weft_attr *attr, const weft_interface_info *interface) {
  return weft_definition_implementation(weft_attr_definition(attr), interface) != NULL;
}

weft_op *weft_op_ancestor(const weft_op *op, const weft_trait_info *trait) {
  weft_op *ancestor = weft_op_parent(op);
  while (ancestor && !weft_op_has_trait(ancestor, trait))
    ancestor = weft_op_parent(ancestor);
  return ancestor;
}

uint32_t weft_op_effects(const weft_op *op) {
  uint32_t effects = 0;
  for (const weft_op *inner = op; inner && effects != WEFT_ANY_EFFECT;) {
    uint32_t own = weft_own_effects(inner->kind->info);
    effects |= (own & WEFT_ANY_EFFECT) | (own & WEFT_EFFECT_OWN_RESULTS ? 1U << WEFT_EFFECT_ALLOCATE : 0);
    inner = own & 1U << WEFT_EFFECT_RECURSIVE ? weft_walk_next(op, inner) : weft_walk_skip(op, inner);
  }
  return effects;
}

int64_t weft_enum_value(const weft_enum_info *enumeration, const weft_attr *attr) {
  bool is_integer = weft_attr_is(attr, WEFT_ATTR_INTEGER), is_string = weft_attr_is(attr, WEFT_ATTR_STRING);
  int64_t number = is_integer ? (int64_t)weft_attr_words(attr)[0] : -1, known_flags = 0;
  for (uint32_t i = 0; i < enumeration->cases.count; i++) {
    const weft_enum_case *option = &enumeration->cases.items[i];
    if (is_string ? weft_str_is(weft_attr_bytes(attr), option->name) : number == option->value)
      return option->value;
    known_flags |= option->value;
  }
  return enumeration->separator && number > 0 && (number & ~known_flags) == 0 ? number : -1;
}
