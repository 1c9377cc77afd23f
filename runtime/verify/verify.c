// verify.c: one walk over the IR, which checks its structure and dominance and calls the checks of each op.
//
// An error that is likely to be a cause is reported before one that is likely to be its effect: an op is checked before
// what is inside it, a block before the isolated ops in it, dominance only once the enclosing isolated op is otherwise
// sound, and the uses of symbols only once their whole table is.
#include "verify/verifier.h"

#include "ir/dominance.h"
#include "ir/fields.h"
#include "ir/symbol.h"

// A region that the walk is in. Its `mark` is its depth, which is its place among the frames.
typedef struct frame {
  const weft_region *region;
  const weft_op *op;        // that the walk is at or inside
  weft_dominance dominance; // if it has several blocks
  bool is_graph;
} frame;

enum { PRECEDENT_COUNT = 512 };

typedef struct verifier {
  weft_context *context;
  weft_symbols symbols;
  const weft_op *root;
  WEFT_VECTOR(frame) frames;
  uint32_t first_visible;         // the frames before it are outside the innermost isolated op
  const weft_use *undominated;    // the first such use in that op
  WEFT_VECTOR(weft_op *) waiting; // for the end of their symbol table
  const weft_op *precedents[PRECEDENT_COUNT];
} verifier;

static inline bool verify_op(verifier *self, weft_op *op);

// ---- Uses

static bool is_round_root(const verifier *self, const weft_region *region) {
  for (const weft_op *op = self->root; op && op->block; op = weft_op_parent(op))
    if (op->block->region == region)
      return true;
  return false;
}

static bool dominates_current(const frame *at, const weft_value *value, const weft_block *block) {
  if (block != at->op->block)
    return weft_dominates(at->dominance, block, at->op->block);
  return value->is_argument || at->is_graph || weft_op_is_before(weft_value_op(value), at->op);
}

// Most values are used soon after the op that defines them.
static bool follows_definition(const weft_value *value, const weft_op *user) {
  const weft_op *source = value ? weft_value_op(value) : NULL;
  return source && user->block && source->block == user->block && source->order < user->order &&
         !user->block->is_reordered;
}

static bool check_use(verifier *self, const weft_use *use) {
  const weft_block *block = use->value ? weft_value_block(use->value) : NULL;
  const weft_region *region = block ? block->region : NULL;
  if (!region)
    return weft_op_error(self->context, use->owner, "has an operand that nothing in the IR defines");
  bool is_in_frame = region->mark < self->frames.count && self->frames.items[region->mark].region == region;
  if (is_in_frame ? region->mark < self->first_visible : is_round_root(self, region)) {
    const weft_op *boundary = self->frames.count ? self->frames.items[self->first_visible].region->owner : NULL;
    if (!boundary || !weft_op_has(boundary, WEFT_TRAIT_ISOLATED_FROM_ABOVE))
      return true;
    weft_op_report(self->context, use->owner, "uses a value from outside '%s', which is isolated from above",
                   weft_op_name(boundary));
    return weft_note(self->context, weft_value_loc(use->value), "it is defined here");
  }
  // In a block that cannot be reached, any order will do.
  const frame *innermost = self->frames.count ? &self->frames.items[self->frames.count - 1] : NULL;
  if (!self->undominated &&
      (!is_in_frame || (!dominates_current(&self->frames.items[region->mark], use->value, block) &&
                        (!innermost->dominance.nodes || weft_is_reachable(innermost->dominance, use->owner->block)))))
    self->undominated = use;
  return true;
}

static bool report_undominated(verifier *self) {
  const weft_use *use = self->undominated;
  weft_op_report(self->context, use->owner, "uses operand #%u where its definition does not dominate",
                 (unsigned)(use - use->owner->operands));
  return weft_note(self->context, weft_value_loc(use->value), "it is defined here");
}

// ---- Blocks and regions

static bool check_edges(verifier *self, const weft_op *op) {
  weft_edges edges = weft_op_edges(op);
  if (edges.count && op->next)
    return weft_op_error(self->context, op, "has successors, so it must be the last op of its block");
  for (uint32_t i = 0; i < edges.count; i++)
    if (!edges.items[i].block || (op->block && edges.items[i].block->region != op->block->region))
      return weft_op_error(self->context, op, "has a successor that is not a block of its region");
  return true;
}

static inline bool visit(verifier *self, weft_op *op) {
  self->frames.items[self->frames.count - 1].op = op;
  return verify_op(self, op);
}

// Checks the isolated ops from `op` on. What is wrong in one has no bearing on the others, so all are checked.
static bool verify_isolated(verifier *self, weft_op *op) {
  bool is_valid = true;
  for (; op && !self->context->heap.exhausted; op = op->next)
    if (weft_op_has(op, WEFT_TRAIT_ISOLATED_FROM_ABOVE))
      is_valid &= visit(self, op);
  return is_valid && !op;
}

static bool verify_block(verifier *self, const weft_block *block, bool needs_terminator) {
  const weft_op *owner = block->region->owner;
  if (!block->first && needs_terminator)
    return weft_op_error(self->context, owner, "has an empty block, which needs at least a terminator");
  weft_op *first_isolated = NULL;
  for (weft_op *op = block->first; op; op = op->next) {
    if (weft_op_has(op, WEFT_TRAIT_ISOLATED_FROM_ABOVE))
      first_isolated = first_isolated ? first_isolated : op;
    else if (!visit(self, op))
      return false;
  }
  const weft_op *last = block->last;
  if (needs_terminator && weft_op_is_registered(last) && !weft_op_has(last, WEFT_TRAIT_TERMINATOR))
    return weft_op_error(self->context, last, "ends a block, but is not a terminator");
  return verify_isolated(self, first_isolated);
}

// `info` is NULL for the region of an unregistered op, which gets the benefit of the doubt if it has one block.
static bool verify_region(verifier *self, weft_region *region, const weft_region_info *info) {
  if (!region->first)
    return true;
  if (region->first->incoming && weft_op_has(region->owner, WEFT_TRAIT_KEEPS_BLOCKS))
    return weft_op_error(self->context, region->first->incoming->owner, "cannot branch to the entry block");
  if (region->first->incoming)
    return weft_op_error(self->context, region->owner, "has a region whose entry block is the target of a branch");
  if (self->frames.count == WEFT_NESTING_LIMIT)
    return weft_error(self->context, region->owner->loc, "regions are nested past the limit of %d levels",
                      WEFT_NESTING_LIMIT);
  bool has_one_block = !region->first->next;
  frame entered = {.region = region, .is_graph = has_one_block && (!info || weft_region_is(info, WEFT_REGION_GRAPH))};
  if (!has_one_block && !(entered.dominance = weft_dominance_compute(region, &self->context->scratch)).nodes)
    return false;
  region->mark = self->frames.count;
  if (!WEFT_PUSH(&self->symbols.arena, self->frames, entered))
    return false;
  bool needs_terminator = weft_region_needs_terminator(region, info), is_valid = true;
  for (const weft_block *block = region->first; block && is_valid; block = block->next)
    is_valid = verify_block(self, block, needs_terminator);
  self->frames.count--;
  return is_valid;
}

static bool verify_regions(verifier *self, const weft_op *op) {
  const weft_fields *fields = &op->kind->info->regions;
  for (uint32_t i = 0; i < fields->count; i++) {
    weft_regions regions = weft_op_region_group(op, i);
    for (uint32_t k = 0; k < regions.count; k++)
      if (!verify_region(self, &regions.items[k], fields->items[i].region))
        return false;
  }
  return true;
}

// ---- Symbols

static bool check_names_differ(verifier *self, const weft_op *table) {
  for (const weft_op *op = weft_walk_next(table, table); op; op = weft_walk_skip(table, op)) {
    const weft_attr *name = weft_symbol_name(op);
    const weft_op *first = name ? weft_symbols_find(&self->symbols, table, name) : op;
    if (first == op)
      continue;
    weft_report(self->context, WEFT_ERROR, op->loc, "the symbol %s is already defined",
                weft_attr_text(self->context, weft_attr_symbol(self->context, name)));
    return first && weft_note(self->context, first->loc, "it is defined here");
  }
  return true;
}

static bool check_waiting(verifier *self, uint32_t first) {
  bool is_valid = true;
  for (uint32_t i = first; is_valid && i < self->waiting.count; i++) {
    weft_op *op = self->waiting.items[i];
    weft_arena_mark mark = weft_arena_save(&self->context->scratch);
    weft_scope scope = weft_op_scope(self->context, op, &self->symbols);
    is_valid = weft_verify_conditions(&scope, WEFT_AFTER_SYMBOLS) &&
               (!op->kind->info->verify || op->kind->info->verify(self->context, &self->symbols, op));
    weft_arena_rewind(&self->context->scratch, mark);
  }
  return is_valid;
}

// ---- Ops

static bool has_phase(const weft_op *op, weft_phase phase) { return op->kind->phases >> phase & 1; }

static bool has_same_types(const weft_op *a, const weft_op *b) {
  if (a->kind != b->kind || a->operand_count != b->operand_count || a->result_count != b->result_count)
    return false;
  bool is_same = true;
  for (uint32_t i = 0; i < a->operand_count; i++)
    is_same &= a->operands[i].value->type == b->operands[i].value->type;
  for (uint32_t i = 0; i < a->result_count; i++)
    is_same &= a->results[i].type == b->results[i].type;
  for (uint32_t i = 0; i < a->kind->slot_count; i++)
    is_same &= weft_op_slots(a)[i] == weft_op_slots(b)[i];
  return is_same;
}

// Where to remember an op whose checks depend only on its types and slots, or NULL if it is not one.
static const weft_op **precedent_of(verifier *self, const weft_op *op) {
  if (!op->kind->info->checks_only_types || op->has_control)
    return NULL;
  uint64_t key = (uintptr_t)op->kind + (op->kind->slot_count ? 3 * (uintptr_t)weft_op_slots(op)[0] : 0) +
                 (op->operand_count ? 5 * (uintptr_t)op->operands[0].value->type : 0) +
                 (op->result_count ? 7 * (uintptr_t)op->results[0].type : 0);
  return &self->precedents[weft_hash_word(0, key) % PRECEDENT_COUNT];
}

static bool check_relations(const weft_scope *scope) {
  const weft_op *op = scope->op;
  return (!weft_op_has(op, WEFT_TRAIT_ELEMENTWISE) || weft_verify_elementwise(scope->context, op)) &&
         (!has_phase(op, WEFT_BEFORE_REGIONS) || weft_verify_conditions(scope, WEFT_BEFORE_REGIONS));
}

static bool looks_around(const weft_op *op, weft_symbols *symbols, const weft_condition *condition) {
  (void)op, (void)symbols;
  return weft_expr_calls(condition->holds, WEFT_FUNCTION_PARENT) ||
         weft_expr_calls(condition->holds, WEFT_FUNCTION_ANCESTORS) ||
         weft_expr_calls(condition->holds, WEFT_FUNCTION_CONSTANT);
}

bool weft_verify_alone(const weft_scope *scope) {
  scope->context->excuses = looks_around;
  bool is_valid = weft_verify_fields(scope) && check_relations(scope) &&
                  (!has_phase(scope->op, WEFT_AFTER_REGIONS) || weft_verify_conditions(scope, WEFT_AFTER_REGIONS));
  scope->context->excuses = NULL;
  return is_valid;
}

static bool check_registered(const weft_scope *scope, bool has_precedent) {
  return (has_precedent || weft_verify_fields(scope)) && weft_verify_place(scope) &&
         (has_precedent || check_relations(scope));
}

// Whether an op has nothing to check but its fields and their relations.
static bool is_plain(const weft_op *op) {
  const weft_op_info *info = op->kind->info;
  return !op->extra && !(op->kind->phases & ~(1U << WEFT_BEFORE_REGIONS)) && !info->parents.count && !info->symbol &&
         !weft_op_has(op, WEFT_TRAIT_TERMINATOR);
}

static bool verify_contents(verifier *self, const weft_scope *scope) {
  const weft_op *op = scope->op;
  bool is_isolated = weft_op_has(op, WEFT_TRAIT_ISOLATED_FROM_ABOVE),
       is_table = weft_op_has(op, WEFT_TRAIT_SYMBOL_TABLE);
  uint32_t first_visible = self->first_visible, first_waiting = self->waiting.count;
  const weft_use *undominated = self->undominated;
  if (is_isolated) {
    self->first_visible = self->frames.count;
    self->undominated = NULL;
  }
  bool is_valid = verify_regions(self, op) &&
                  (!has_phase(op, WEFT_AFTER_REGIONS) || weft_verify_conditions(scope, WEFT_AFTER_REGIONS)) &&
                  (!is_table || (check_names_differ(self, op) && check_waiting(self, first_waiting))) &&
                  (!is_isolated || !self->undominated || report_undominated(self));
  if (is_table)
    self->waiting.count = first_waiting;
  if (is_isolated) {
    self->first_visible = first_visible;
    self->undominated = undominated;
  }
  return is_valid;
}

static bool check_op(verifier *self, weft_op *op, bool has_precedent) {
  weft_arena_mark mark = weft_arena_save(&self->context->scratch);
  weft_scope scope = weft_op_scope(self->context, op, &self->symbols);
  bool is_valid = (!op->has_control || check_edges(self, op)) && (!op->extra || weft_verify_annotations(&scope)) &&
                  (!weft_op_is_registered(op) || check_registered(&scope, has_precedent)) &&
                  ((!op->has_control && !has_phase(op, WEFT_AFTER_REGIONS)) || verify_contents(self, &scope)) &&
                  (!has_phase(op, WEFT_AFTER_SYMBOLS) || WEFT_PUSH(&self->symbols.arena, self->waiting, op));
  weft_arena_rewind(&self->context->scratch, mark);
  return is_valid;
}

// A program repeats a few combinations of op and types, so most ops are like one that has already passed.
static inline bool verify_op(verifier *self, weft_op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!follows_definition(op->operands[i].value, op) && !check_use(self, &op->operands[i]))
      return false;
  const weft_op **precedent = precedent_of(self, op);
  bool has_precedent = precedent && *precedent && has_same_types(op, *precedent);
  if (!(has_precedent && is_plain(op)) && !check_op(self, op, has_precedent))
    return false;
  if (precedent)
    *precedent = op; // the newer one is likelier to be in the processor's cache
  return true;
}

static bool check_inside(verifier *self, weft_op *op) {
  return verify_op(self, op) && (!self->undominated || report_undominated(self));
}

static bool check_all(verifier *self, weft_op *op) { return check_inside(self, op) && check_waiting(self, 0); }

static bool check_symbol_uses(verifier *self, weft_op *root) {
  for (weft_op *op = root; op; op = weft_walk_next(root, op))
    if ((weft_op_has(op, WEFT_TRAIT_SYMBOL_TABLE) && !check_names_differ(self, op)) ||
        (has_phase(op, WEFT_AFTER_SYMBOLS) && !WEFT_PUSH(&self->symbols.arena, self->waiting, op)))
      return false;
  return check_waiting(self, 0);
}

static bool run(weft_context *context, weft_op *op, bool (*check)(verifier *self, weft_op *op)) {
  verifier self = {.context = context, .symbols = {context, .arena.heap = &context->heap}, .root = op};
  bool is_valid = check(&self, op);
  weft_arena_free(&self.symbols.arena);
  return weft_context_finish(context, is_valid);
}

bool weft_verify(weft_context *context, weft_op *op) { return run(context, op, check_all); }
bool weft_verify_inside(weft_context *context, weft_op *op) { return run(context, op, check_inside); }
bool weft_verify_symbol_uses(weft_context *context, weft_op *op) { return run(context, op, check_symbol_uses); }
