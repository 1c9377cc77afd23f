// op.h: an op as its .def sees it: named fields, traits, interfaces and effects.
//
// The generated accessors and builders are thin wrappers round these functions. Those that read fields want an op that
// has been verified or made by a builder.
#ifndef WEFT_OP_H
#define WEFT_OP_H

#include "weft/dialect.h"

// ---- Fields

weft_operands weft_op_operand_group(const weft_op *op, uint32_t field);
weft_results weft_op_result_group(const weft_op *op, uint32_t field);
weft_regions weft_op_region_group(const weft_op *op, uint32_t field);
weft_edges weft_op_successor_group(const weft_op *op, uint32_t field);
weft_value_list weft_op_argument_group(const weft_op *op, uint32_t region, uint32_t field);

static inline weft_value *weft_operands_first(weft_operands group) { return group.count ? group.items->value : NULL; }
static inline weft_value *weft_results_first(weft_results group) { return group.count ? group.items : NULL; }
static inline weft_value *weft_values_first(weft_value_list group) { return group.count ? *group.items : NULL; }
static inline weft_region *weft_regions_first(weft_regions group) { return group.count ? group.items : NULL; }
static inline weft_block *weft_edges_first(weft_edges group) { return group.count ? group.items->block : NULL; }

// The attribute in a slot, or its default if it is absent.
static inline const weft_attr *weft_op_slot(const weft_op *op, uint32_t slot) {
  const weft_attr *attr = weft_op_slots(op)[slot];
  return attr ? attr : op->kind->slot_defaults[slot];
}

// The value of an enum, whether it is stored as an integer or as a string; -1 if `attr` is NULL or is not a case.
int64_t weft_enum_value(const weft_enum_info *enumeration, const weft_attr *attr);

// Steps through the successors of an op, with the operands that each passes to its block:
//   for (weft_branch branch = {.op = op}; weft_branch_next(&branch);) ...
typedef struct weft_branch {
  const weft_op *op;
  weft_edge *edge;
  weft_operands operands;
  bool passes_operands; // false if the op does not say what its block receives
  uint32_t field, item; // where the iteration is
} weft_branch;

bool weft_branch_next(weft_branch *branch);

// ---- Traits, interfaces and effects

bool weft_op_has_trait(const weft_op *op, const weft_trait_info *trait);
bool weft_op_implements(const weft_op *op, const weft_interface_info *interface);
bool weft_attr_implements(const weft_attr *attr, const weft_interface_info *interface);
// The nearest op round `op` that has the trait, or NULL.
weft_op *weft_op_ancestor(const weft_op *op, const weft_trait_info *trait);

// What a member of an interface comes to; the interface says which part is meant. It is all zero if the member has no
// value, except that `number` is then -1 for an integer member.
typedef struct weft_member {
  int64_t number;
  const weft_attr *attr;
  weft_type_list types;
  weft_value *value;
  weft_operands operands;
  weft_block *block;
  weft_region *region;
  weft_op *op;
} weft_member;

weft_member weft_op_member(weft_context *context, const weft_op *op, const weft_interface_info *interface,
                           uint32_t member);
weft_member weft_attr_member(weft_context *context, const weft_attr *attr, const weft_interface_info *interface,
                             uint32_t member);

// The effects that `op` may have, as bits 1 << weft_effect_kind. An op that does not say may have them all.
uint32_t weft_op_effects(const weft_op *op);

// ---- Building

// Where new ops go: before `next`, or last in `block` if that is NULL, or nowhere if that is NULL too.
typedef struct weft_builder {
  weft_context *context;
  weft_block *block;
  weft_op *next;
  weft_loc loc;
} weft_builder;

// A builder of ops just before `op`, at its location.
static inline weft_builder weft_builder_before(weft_context *context, weft_op *op) {
  return (weft_builder){context, op->block, op, op->loc};
}

// The arguments of a builder, one entry of each array for each field.
typedef struct weft_op_fields {
  const weft_value_list *operands;
  const weft_type_list *result_types; // one with NULL `items` gets the types that the .def implies
  const weft_attr *const *slots;
  const weft_block_list *successors;
  uint32_t variadic_regions;
} weft_op_fields;

// Returns NULL if memory runs out, if the dialect is not registered, or if a value, type or block is NULL.
weft_op *weft_op_build(const weft_builder *builder, const weft_op_info *info, const weft_op_fields *fields);

#endif
