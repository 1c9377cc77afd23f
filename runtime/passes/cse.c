// cse.c: replaces an op by an equivalent one that dominates it, and drops ops that are dead when they are reached.
//
// Blocks are visited in the preorder of the dominator tree, with a set of the ops that are available. An op with no
// effect stays available in all that it dominates; one that only reads, until the end of its block or the next write.
// Memory and the rest of a machine's state are told apart in that.
// The regions of an op are visited before it, and tell it their effects. Erasing waits until the end of
// the function.
#include "builtin.def.h"

#include "ir/context.h"
#include "ir/fields.h"
#include "rewrite/analysis.h"
#include "rewrite/equivalence.h"
#include "weft/symbol.h"

enum {
  READS = 1 << WEFT_EFFECT_READ,
  WRITES = 1 << WEFT_EFFECT_WRITE,
  RECURSIVE = 1 << WEFT_EFFECT_RECURSIVE,
};

typedef struct eliminator {
  weft_pass *pass;
  weft_symbols *symbols; // NULL unless the pass's op has them
  weft_arena arena;
  weft_op_set *available;
  weft_map graph_members; // the ops of graph regions that have been made available
  WEFT_VECTOR(weft_op *) doomed;
} eliminator;

// The state of the walk through one block.
typedef struct block_walk {
  bool is_graph;
  const weft_op *last_write, *last_state_write;
} block_walk;

// ---- Single ops

// The effects of an op, given those of the ops in its regions.
static uint32_t effects_of(const eliminator *self, const weft_op *op, uint32_t inner_effects) {
  uint32_t effects = weft_effects_of(self->pass->context, self->symbols, op);
  return effects & RECURSIVE ? effects | inner_effects : effects;
}

// As in MLIR, an op that reads through its regions is not merged, nor is one with branches inside.
static bool is_mergeable(const weft_op *op, uint32_t effects) {
  weft_regions regions = weft_op_regions(op);
  for (uint32_t i = 0; i < regions.count; i++)
    if (regions.items[i].first != regions.items[i].last)
      return false;
  return effects == RECURSIVE || !(effects & ~(READS | WEFT_EFFECT_STATE_READ));
}

static bool is_unchanged(const weft_op *last_write, const weft_op *earlier, const weft_op *op) {
  return earlier->block == op->block && (!last_write || weft_op_is_before(last_write, earlier));
}

static bool reads_the_same(const block_walk *walk, const weft_op *earlier, const weft_op *op, uint32_t effects) {
  return (!(effects & READS) || is_unchanged(walk->last_write, earlier, op)) &&
         (!(effects & WEFT_EFFECT_STATE_READ) || is_unchanged(walk->last_state_write, earlier, op));
}

// In a graph a user may be available already. It keeps its operands, by which it is found.
static bool replace(eliminator *self, weft_op *op, weft_op *earlier) {
  for (uint32_t i = 0; i < op->result_count; i++) {
    for (weft_use *use = op->results[i].uses, *next; use; use = next) {
      next = use->next;
      if (!weft_map_get(&self->graph_members, use->owner))
        weft_use_set(use, &earlier->results[i]);
    }
  }
  if (earlier->loc == WEFT_LOC_UNKNOWN)
    earlier->loc = op->loc;
  return !weft_op_is_unused(op) || WEFT_PUSH(&self->arena, self->doomed, op);
}

static bool simplify_op(eliminator *self, const block_walk *walk, weft_op *op, uint32_t effects) {
  if (weft_op_has(op, WEFT_TRAIT_TERMINATOR | WEFT_TRAIT_SYMBOL_DEFINE))
    return true;
  if (!(effects & ~WEFT_HARMLESS_EFFECTS) && weft_op_is_unused(op))
    return WEFT_PUSH(&self->arena, self->doomed, op);
  if (!is_mergeable(op, effects))
    return true;
  weft_op_match match;
  if (!weft_op_set_find(self->available, op, &match))
    return false;
  if (match.op && reads_the_same(walk, match.op, op, effects))
    return replace(self, op, match.op);
  return weft_op_set_add(self->available, op, match) &&
         (!walk->is_graph || weft_map_set(&self->graph_members, &self->arena, op, op));
}

// ---- Blocks and regions. Each function adds the effects of the ops that it covers to `*effects`.

static bool simplify_regions(eliminator *self, const weft_op *op, uint32_t *effects);

// Does all the work inside an op that uses no value from outside, and keeps nothing.
static bool simplify_apart(weft_pass *pass, weft_symbols *symbols, const weft_op *op, uint32_t *effects) {
  eliminator self = {.pass = pass, .symbols = symbols, .arena.heap = &pass->context->heap};
  bool succeeded = simplify_regions(&self, op, effects);
  for (uint32_t i = 0; succeeded && i < self.doomed.count; i++)
    weft_op_erase(pass->context, self.doomed.items[i]);
  weft_arena_free(&self.arena);
  return succeeded;
}

static bool simplify_inside(eliminator *self, const weft_op *op, uint32_t *effects) {
  bool is_function = weft_op_has(op, WEFT_TRAIT_SYMBOL_DEFINE) && weft_op_has(op, WEFT_TRAIT_ISOLATED_FROM_ABOVE);
  return is_function ? simplify_apart(self->pass, self->symbols, op, effects) : simplify_regions(self, op, effects);
}

static bool simplify_block(eliminator *self, const weft_block *block, bool is_graph, uint32_t *effects) {
  block_walk walk = {.is_graph = is_graph};
  for (weft_op *op = block->first; op; op = op->next) {
    uint32_t inner_effects = 0;
    if (op->has_control && !simplify_inside(self, op, &inner_effects))
      return false;
    uint32_t op_effects = effects_of(self, op, inner_effects);
    if (!simplify_op(self, &walk, op, op_effects))
      return false;
    if (op_effects & WRITES)
      walk.last_write = op;
    if (op_effects & WEFT_EFFECT_STATE_WRITE)
      walk.last_state_write = op;
    *effects |= op_effects;
  }
  return true;
}

// A reachable block, at its place in the preorder of the dominator tree.
typedef struct subtree {
  const weft_block *block;
  uint32_t end;                       // the place after its last descendant
  const weft_op_set_entry *inherited; // the newest op that was available on entry
  struct subtree *parent;
} subtree;

// Returns the reachable blocks in preorder, or NULL. The others are left as they are, but their effects count.
static subtree *order_blocks(eliminator *self, const weft_region *region, uint32_t *effects) {
  weft_dominance tree = weft_pass_dominance(self->pass, region);
  subtree *order = tree.nodes ? WEFT_NEW(&self->arena, subtree, tree.nodes[0].size) : NULL;
  for (const weft_block *block = region->first; order && block; block = block->next) {
    weft_dominance_node node = tree.nodes[block->mark];
    if (node.size)
      order[node.start] = (subtree){.block = block, .end = node.start + node.size};
    for (const weft_op *op = block->first; op && !node.size; op = op->next)
      *effects |= weft_op_effects(op);
  }
  return order;
}

static bool simplify_tree(eliminator *self, const weft_region *region, uint32_t *effects) {
  subtree *order = order_blocks(self, region, effects), *open = NULL;
  for (uint32_t i = 0; order && i < order->end; i++) {
    for (; open && open->end <= i; open = open->parent)
      weft_op_set_rewind(self->available, open->inherited);
    order[i].inherited = self->available->newest;
    order[i].parent = open;
    open = &order[i];
    if (!simplify_block(self, open->block, false, effects))
      return false;
  }
  return order != NULL;
}

static bool simplify_region(eliminator *self, const weft_op *op, uint32_t index, uint32_t *effects) {
  const weft_region *region = &weft_op_regions(op).items[index];
  if (!region->first)
    return true;
  const weft_op_set_entry *inherited = self->available->newest;
  bool succeeded = region->first->next
                       ? simplify_tree(self, region, effects)
                       : simplify_block(self, region->first, weft_op_region_is_graph(op, index), effects);
  weft_op_set_rewind(self->available, inherited);
  return succeeded;
}

// An op that is isolated, or unknown and so might be, starts with nothing available.
static bool simplify_regions(eliminator *self, const weft_op *op, uint32_t *effects) {
  weft_op_set *outer = self->available, fresh = {.arena = &self->arena};
  if (!outer || weft_op_has(op, WEFT_TRAIT_ISOLATED_FROM_ABOVE) || !weft_op_is_registered(op))
    self->available = &fresh;
  bool succeeded = true;
  for (uint32_t i = 0; succeeded && i < weft_op_regions(op).count; i++)
    succeeded = simplify_region(self, op, i, effects);
  self->available = outer;
  return succeeded;
}

bool weft_builtin_cse_run(weft_pass *pass) {
  uint32_t effects = 0;
  bool is_table = weft_op_has(pass->op, WEFT_TRAIT_SYMBOL_TABLE);
  weft_symbols *symbols = is_table ? weft_symbols_create(pass->context) : NULL;
  bool succeeded = (symbols || !is_table) && simplify_apart(pass, symbols, pass->op, &effects);
  if (symbols)
    weft_symbols_destroy(symbols);
  return succeeded;
}
