// ir.h: operations, values, blocks and regions.
//
// The structs are open for reading; change them only through the functions here, which keep the use lists right. An op
// is one allocation from its context, reused when the op is erased:
//
//   weft_op | results | attribute slots | weft_op_control, edges, regions (if it has any) | operands
//
// A slot holds an attribute that the op's .def declares, so reading one is a load. Other attributes are in `extra`.
#ifndef WEFT_IR_H
#define WEFT_IR_H

#include "weft/attr.h"

typedef struct weft_op weft_op;
typedef struct weft_op_info weft_op_info;
typedef struct weft_block weft_block;
typedef struct weft_region weft_region;
typedef struct weft_use weft_use;
typedef struct weft_edge weft_edge;

// A result of an op, or an argument of a block.
typedef struct weft_value {
  const weft_type *type;
  weft_use *uses;
  uint32_t index : 30; // among the results or arguments
  uint32_t is_argument : 1;
  uint32_t is_named : 1;
  uint32_t mark; // free for whichever algorithm is running; printing overwrites it
} weft_value;

// An operand, and a link in the list of its value's uses.
struct weft_use {
  weft_value *value;
  weft_use *next, **link; // `link` is the pointer that points here
  weft_op *owner;
};

// A successor, and a link in the list of its block's incoming edges.
struct weft_edge {
  weft_block *block;
  weft_edge *next, **link;
  weft_op *owner;
};

struct weft_region {
  weft_block *first, *last;
  weft_op *owner;
  uint32_t mark; // as a value's
};

struct weft_block {
  weft_block *previous, *next;
  weft_region *region;
  weft_op *first, *last;
  weft_edge *incoming;
  weft_value **arguments;
  uint32_t argument_count, argument_capacity;
  uint32_t mark;     // as a value's; verifying overwrites it too
  bool is_reordered; // the `order` of its ops is out of date
};

typedef struct weft_block_argument {
  weft_value value;
  weft_block *block;
  weft_loc loc;
} weft_block_argument;

// What a context knows of one op name.
typedef struct weft_op_kind {
  const weft_op_info *info; // for an unregistered op, one that allows anything and has one slot: the properties
  const weft_attr *name;
  const weft_dialect_info *dialect; // NULL for an unregistered op
  uint32_t traits;                  // weft_trait bits
  uint32_t phases;                  // bit p: the verifier has something to check in the weft_phase p
  uint32_t slot_count;
  const weft_attr **slot_names;
  uint8_t *slot_order;             // the slots, sorted by name
  const weft_attr **slot_defaults; // NULL where there is none
} weft_op_kind;

struct weft_op {
  weft_op *previous, *next;
  weft_block *block;
  const weft_op_kind *kind;
  const weft_attr *extra; // a non-empty dictionary, or NULL
  weft_use *operands;
  weft_loc loc;
  uint32_t order; // see weft_op_is_before
  uint32_t operand_count;
  uint32_t result_count : 30;
  uint32_t has_control : 1;
  uint32_t is_queued : 1; // on the worklist of a running weft_canonicalize
  weft_value results[];
};

typedef struct weft_op_control {
  uint32_t successor_count, region_count;
  weft_edge edges[];
} weft_op_control;

typedef struct weft_value_list {
  weft_value *const *items;
  uint32_t count;
} weft_value_list;
typedef struct weft_block_list {
  weft_block *const *items;
  uint32_t count;
} weft_block_list;

// Runs of the parts of one op.
typedef struct weft_operands {
  weft_use *items;
  uint32_t count;
} weft_operands;
typedef struct weft_results {
  weft_value *items;
  uint32_t count;
} weft_results;
typedef struct weft_edges {
  weft_edge *items;
  uint32_t count;
} weft_edges;
typedef struct weft_regions {
  weft_region *items;
  uint32_t count;
} weft_regions;

// ---- Reading

static inline const char *weft_op_name(const weft_op *op) { return weft_attr_bytes(op->kind->name).data; }
static inline bool weft_op_is(const weft_op *op, const weft_op_info *info) { return op && op->kind->info == info; }
// Whether the op has any of the weft_trait bits.
static inline bool weft_op_has(const weft_op *op, uint32_t traits) { return (op->kind->traits & traits) != 0; }
static inline weft_op *weft_block_owner(const weft_block *block) {
  return block && block->region ? block->region->owner : NULL;
}
static inline weft_op *weft_op_parent(const weft_op *op) { return weft_block_owner(op->block); }

static inline weft_operands weft_op_operands(const weft_op *op) {
  return (weft_operands){op->operands, op->operand_count};
}
// The first result of an op that has one. NULL gives NULL, so the calls of builders can be nested and checked once.
static inline weft_value *weft_op_result(weft_op *op) { return op ? op->results : NULL; }
// The slots may be assigned to. NULL is an absent attribute.
static inline const weft_attr **weft_op_slots(const weft_op *op) {
  return (const weft_attr **)(op->results + op->result_count);
}
static inline weft_edges weft_op_edges(const weft_op *op) {
  weft_op_control *control = (weft_op_control *)(weft_op_slots(op) + op->kind->slot_count);
  return op->has_control ? (weft_edges){control->edges, control->successor_count} : (weft_edges){NULL, 0};
}
static inline weft_regions weft_op_regions(const weft_op *op) {
  weft_op_control *control = (weft_op_control *)(weft_op_slots(op) + op->kind->slot_count);
  if (!op->has_control)
    return (weft_regions){NULL, 0};
  return (weft_regions){(weft_region *)(control->edges + control->successor_count), control->region_count};
}
// The first block of the op's first region; NULL if there is none.
static inline weft_block *weft_op_entry(const weft_op *op) {
  weft_regions regions = weft_op_regions(op);
  return regions.count ? regions.items->first : NULL;
}
static inline weft_edges weft_block_edges(const weft_block *block) {
  return block->last ? weft_op_edges(block->last) : (weft_edges){NULL, 0};
}

// The op that defines a value; NULL for a block argument.
static inline weft_op *weft_value_op(const weft_value *value) {
  return value->is_argument ? NULL : (weft_op *)((const char *)(value - value->index) - offsetof(weft_op, results));
}
static inline weft_block *weft_value_block(const weft_value *value) {
  return value->is_argument ? ((const weft_block_argument *)value)->block : weft_value_op(value)->block;
}
static inline weft_loc weft_value_loc(const weft_value *value) {
  return value->is_argument ? ((const weft_block_argument *)value)->loc : weft_value_op(value)->loc;
}

// An attribute by name, whether it is in a slot, a property of an unregistered op, or neither; NULL if absent.
const weft_attr *weft_op_attr(const weft_op *op, weft_str name);
// For two ops of one block. Constant time, except that the first call after an insertion renumbers the block.
bool weft_op_is_before(const weft_op *a, const weft_op *b);
// The value of the constant that defines `value`, or NULL if it is not defined by a ConstantLike op.
const weft_attr *weft_value_constant(const weft_value *value);
// The name that a value is printed with inside a KeepsNames op, without its `%`; NULL if it has none.
const weft_attr *weft_value_name(weft_context *context, const weft_value *value);

// ---- Walking. Neither walk recurses; `root` is part of both.

// for (weft_op *op = root; op; op = weft_walk_next(root, op)) visits each op before those inside it.
weft_op *weft_walk_next(const weft_op *root, const weft_op *op);
// The same, but passes over the ops inside `op`.
weft_op *weft_walk_skip(const weft_op *root, const weft_op *op);
// These visit each op after those inside it. An op may be erased once the next one is known.
weft_op *weft_walk_up_first(weft_op *root);
weft_op *weft_walk_up_next(const weft_op *root, const weft_op *op);

// ---- Creating, moving and erasing

// The kind of a registered op, or NULL.
const weft_op_kind *weft_op_kind_of(weft_context *context, const weft_op_info *info);
// The kind of that name, registered or not.
const weft_op_kind *weft_op_kind_named(weft_context *context, weft_str name);

// The slot that holds the attribute of that name, or -1.
int weft_op_kind_find_slot(const weft_op_kind *kind, weft_str name);

typedef struct weft_op_parts {
  const weft_op_kind *kind;
  weft_loc loc;
  weft_value_list operands;
  weft_type_list result_types;
  const weft_attr *const *slots; // NULL if all are absent. An absent attribute that needs its default gets it.
  const weft_attr *extra;
  weft_block_list successors;
  uint32_t region_count;
} weft_op_parts;

// Makes an op that is in no block, with empty regions. The generated builders are the easier way.
weft_op *weft_op_create(weft_context *context, const weft_op_parts *parts);
// A deep copy that is in no block. Values and blocks from outside `op` are shared.
weft_op *weft_op_clone(weft_context *context, const weft_op *op);
// Puts `op` before `next`, or last in `block` if that is NULL, taking it from where it was.
void weft_op_move(weft_op *op, weft_block *block, weft_op *next);
void weft_op_detach(weft_op *op);
// Makes every operand and successor in `root` NULL, so that ops that use each other can be erased in any order.
void weft_op_drop_references(weft_op *root);
// Frees an op and everything in it. Its results must have no uses outside it.
void weft_op_erase(weft_context *context, weft_op *op);

// Sets an attribute by name, or removes it if `value` is NULL.
bool weft_op_set_attr(weft_context *context, weft_op *op, weft_str name, const weft_attr *value);
// Replaces all operands. Attributes that give the sizes of operand groups are the caller's to update.
bool weft_op_set_operands(weft_context *context, weft_op *op, weft_value_list operands);
void weft_use_set(weft_use *use, weft_value *value);
void weft_edge_set(weft_edge *edge, weft_block *block);
void weft_value_replace_uses(weft_value *value, weft_value *replacement);
// `name` is a string, or NULL to remove the name.
bool weft_value_set_name(weft_context *context, weft_value *value, const weft_attr *name);

// Makes an empty block at the end of `region`, or in no region if that is NULL.
weft_block *weft_block_create(weft_context *context, weft_region *region);
weft_value *weft_block_add_argument(weft_context *context, weft_block *block, const weft_type *type, weft_loc loc);
// Frees the arguments whose `mark` is 0, which must have no uses. Branches to the block are the caller's to update.
void weft_block_keep_marked_arguments(weft_context *context, weft_block *block);
// Puts `block` before `next`, or last in `region` if that is NULL, taking it from where it was.
void weft_block_move(weft_block *block, weft_region *region, weft_block *next);
// Makes a block after `block`, which is in a region, and moves the ops from `first` on to it. `first` may be NULL.
weft_block *weft_block_split(weft_context *context, weft_block *block, weft_op *first);
// Makes one block of `block` and the ops of `rest`, whose arguments and incoming edges are unused. It takes time in
// proportion to the smaller, and either may be the one that is freed; the other is returned.
weft_block *weft_block_join(weft_context *context, weft_block *block, weft_block *rest);
// Frees a block and everything in it. Nothing outside it may branch to it or use its values.
void weft_block_erase(weft_context *context, weft_block *block);
// Moves all blocks of `from` to the end of `region`.
void weft_region_take(weft_region *region, weft_region *from);

#endif
