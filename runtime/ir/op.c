// op.c: makes, changes and frees ops, and keeps the lists of uses.
#include "weft/op.h"
#include "ir/context.h"

_Static_assert(sizeof(void *) != 8 || (sizeof(weft_op) == 64 && sizeof(weft_value) == 24 && sizeof(weft_use) == 32),
               "the memory budget of an op rests on these sizes");

// ---- Uses and edges

void weft_use_set(weft_use *use, weft_value *value) {
  if (use->value) {
    *use->link = use->next;
    if (use->next)
      use->next->link = use->link;
  }
  use->value = value;
  if (value) {
    use->next = value->uses;
    use->link = &value->uses;
    if (use->next)
      use->next->link = &use->next;
    value->uses = use;
  }
}

void weft_edge_set(weft_edge *edge, weft_block *block) {
  if (edge->block) {
    *edge->link = edge->next;
    if (edge->next)
      edge->next->link = edge->link;
  }
  edge->block = block;
  if (block) {
    edge->next = block->incoming;
    edge->link = &block->incoming;
    if (edge->next)
      edge->next->link = &edge->next;
    block->incoming = edge;
  }
}

void weft_value_replace_uses(weft_value *value, weft_value *replacement) {
  while (value->uses && value != replacement)
    weft_use_set(value->uses, replacement);
}

static void link_operands(weft_op *op, weft_value_list operands) {
  op->operand_count = operands.count;
  for (uint32_t i = 0; i < operands.count; i++) {
    op->operands[i] = (weft_use){.owner = op};
    weft_use_set(&op->operands[i], operands.items[i]);
  }
}

static void unlink_operands(weft_op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++)
    weft_use_set(&op->operands[i], NULL);
}

// ---- Creating and freeing

// The bytes of an op up to its operands.
static size_t head_size(const weft_op_kind *kind, size_t results, size_t successors, size_t regions) {
  size_t size = sizeof(weft_op) + results * sizeof(weft_value) + kind->slot_count * sizeof(weft_attr *);
  if (successors || regions)
    size += sizeof(weft_op_control) + successors * sizeof(weft_edge) + regions * sizeof(weft_region);
  return size;
}

static void create_control(weft_op *op, const weft_op_parts *parts) {
  weft_op_control *control = (weft_op_control *)(weft_op_slots(op) + op->kind->slot_count);
  *control = (weft_op_control){parts->successors.count, parts->region_count};
  op->has_control = true;
  for (uint32_t i = 0; i < parts->successors.count; i++) {
    control->edges[i] = (weft_edge){.owner = op};
    weft_edge_set(&control->edges[i], parts->successors.items[i]);
  }
  for (uint32_t i = 0; i < parts->region_count; i++)
    weft_op_regions(op).items[i] = (weft_region){.owner = op};
}

weft_op *weft_op_create(weft_context *context, const weft_op_parts *parts) {
  const weft_op_kind *kind = parts->kind;
  size_t head = head_size(kind, parts->result_types.count, parts->successors.count, parts->region_count);
  weft_op *op = weft_pool_allocate(&context->pool, head + parts->operands.count * sizeof(weft_use));
  if (!op)
    return NULL;
  *op = (weft_op){.kind = kind,
                  .extra = weft_dict_count(parts->extra) ? parts->extra : NULL,
                  .operands = (weft_use *)((char *)op + head),
                  .loc = parts->loc,
                  .result_count = parts->result_types.count};
  for (uint32_t i = 0; i < parts->result_types.count; i++)
    op->results[i] = (weft_value){.type = parts->result_types.items[i], .index = i};
  for (uint32_t i = 0; i < kind->slot_count; i++) {
    const weft_attr *attr = parts->slots ? parts->slots[i] : NULL;
    bool is_required = kind->info->definition.slots.items[i].cardinality == WEFT_SINGLE;
    weft_op_slots(op)[i] = !attr && is_required ? kind->slot_defaults[i] : attr;
  }
  if (parts->successors.count || parts->region_count)
    create_control(op, parts);
  link_operands(op, parts->operands);
  return op;
}

static size_t head_size_of(const weft_op *op) {
  return head_size(op->kind, op->result_count, weft_op_edges(op).count, weft_op_regions(op).count);
}

// The operands follow the op until they outgrow that place, and then have an array of their own.
static bool has_operands_inside(const weft_op *op) {
  return (const char *)op->operands == (const char *)op + head_size_of(op);
}

bool weft_op_set_operands(weft_context *context, weft_op *op, weft_value_list operands) {
  weft_use *uses = op->operands;
  if (operands.count > op->operand_count)
    uses = weft_pool_allocate(&context->pool, operands.count * sizeof *uses);
  if (!uses)
    return false;
  unlink_operands(op);
  if (uses != op->operands && !has_operands_inside(op))
    weft_pool_release(&context->pool, op->operands, op->operand_count * sizeof *uses);
  op->operands = uses;
  link_operands(op, operands);
  return true;
}

// Frees an op whose blocks hold no ops any more, and which uses nothing.
static void release(weft_context *context, weft_op *op) {
  weft_regions regions = weft_op_regions(op);
  for (uint32_t i = 0; i < regions.count; i++)
    while (regions.items[i].first)
      weft_block_erase(context, regions.items[i].first);
  weft_op_detach(op);
  size_t head = head_size_of(op), operands = op->operand_count * sizeof(weft_use);
  if (has_operands_inside(op))
    head += operands;
  else
    weft_pool_release(&context->pool, op->operands, operands);
  weft_pool_release(&context->pool, op, head);
}

void weft_op_drop_references(weft_op *root) {
  for (weft_op *op = root; op; op = weft_walk_next(root, op)) {
    unlink_operands(op);
    weft_edges edges = weft_op_edges(op);
    for (uint32_t i = 0; i < edges.count; i++)
      weft_edge_set(&edges.items[i], NULL);
  }
}

void weft_op_erase(weft_context *context, weft_op *op) {
  weft_op_drop_references(op);
  for (weft_op *inner = weft_walk_up_first(op), *next; inner; inner = next) {
    next = weft_walk_up_next(op, inner);
    release(context, inner);
  }
}

// ---- Attributes and names

int weft_op_kind_find_slot(const weft_op_kind *kind, weft_str name) {
  for (uint32_t i = 0; kind->dialect && i < kind->slot_count; i++)
    if (weft_str_equal(weft_attr_bytes(kind->slot_names[i]), name))
      return (int)i;
  return -1;
}

// An entry of the properties of an unregistered op, or NULL.
static const weft_attr *unregistered_property(const weft_op *op, weft_str name) {
  const weft_attr *properties = weft_op_is_registered(op) ? NULL : weft_op_slots(op)[0];
  return weft_attr_is(properties, WEFT_ATTR_DICT) ? weft_dict_get(properties, name) : NULL;
}

const weft_attr *weft_op_attr(const weft_op *op, weft_str name) {
  int slot = weft_op_kind_find_slot(op->kind, name);
  if (slot >= 0)
    return weft_op_slots(op)[slot];
  const weft_attr *property = unregistered_property(op, name);
  return property ? property : weft_dict_get(op->extra, name);
}

bool weft_op_set_attr(weft_context *context, weft_op *op, weft_str name, const weft_attr *value) {
  int slot = weft_op_kind_find_slot(op->kind, name);
  if (slot >= 0) {
    weft_op_slots(op)[slot] = value;
    return true;
  }
  const weft_attr **place = unregistered_property(op, name) ? &weft_op_slots(op)[0] : &op->extra;
  const weft_attr *dict = weft_dict_with(context, *place, weft_attr_string(context, name), value);
  if (dict)
    *place = dict->count ? dict : NULL;
  return dict != NULL;
}

const weft_attr *weft_value_constant(const weft_value *value) {
  const weft_op *op = weft_value_op(value);
  return op && weft_op_has(op, WEFT_TRAIT_CONSTANT_LIKE) ? weft_op_slot(op, 0) : NULL;
}

const weft_attr *weft_value_name(weft_context *context, const weft_value *value) {
  if (!value->is_named)
    return NULL;
  const weft_attr *name = weft_map_get(&weft_shared_enter(context)->value_names, value);
  weft_shared_leave(context);
  return name;
}

bool weft_value_set_name(weft_context *context, weft_value *value, const weft_attr *name) {
  if (name) {
    weft_context *root = weft_shared_enter(context);
    bool is_set = weft_map_set(&root->value_names, &root->arena, value, name);
    weft_shared_leave(context);
    if (!is_set)
      return false;
  }
  value->is_named = name != NULL;
  return true;
}
