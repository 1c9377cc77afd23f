// inline.c: decides which calls to inline, in what order, and erases the callables that are left unused.
//
// Callables are taken callees first, so what is copied has already been expanded and simplified. On a chain of calls
// that would copy the last link once for each link before it. So a callable that exists for the sake of one call is
// postponed: it is copied as it stands, and its calls are expanded in the copy. Only the other copies make the program
// grow, and they are paid for from a budget.
#include "builtin.def.h"

#include "passes/inline_call.h"
#include "rewrite/pipeline.h"
#include "rewrite/symbol_uses.h"

enum {
  FREE_SIZE = 32,       // a copy of up to this many ops costs nothing
  BASE_BUDGET = 100000, // ops
  BUDGET_PER_OP = 8,    // of the input
  ROUND_LIMIT = 64,     // in one callable, whatever `max-iterations` says
};

// What is known of a node of the call graph.
typedef struct plan {
  weft_callee callee;  // all zero, so not inlinable, until its turn has come
  uint32_t use_count;  // at the start, and again when erasing
  bool is_single_use;  // it is discardable, and one call is all that mentions it
  bool has_block_room; // that call is where there may be more blocks
  bool will_branch;    // it has several blocks, or will have once its calls are expanded
  bool is_postponed, was_copied;
} plan;

// Those that are not empty.
typedef struct pipelines {
  const weft_pipeline *usual; // or NULL
  weft_map by_op_name;
} pipelines;

typedef struct inliner {
  weft_pass *pass;
  weft_context *context;
  const weft_call_graph *graph;
  weft_call_nodes nodes; // callees first
  pipelines simplifiers;
  const weft_attr *threshold; // NULL if there is none
  weft_symbols *symbols;
  weft_arena arena;
  plan *plans; // by the position of the node
  uint64_t budget;
  weft_calls pending, branching; // stacks of calls to look at, and of those put off as they split their block
} inliner;

// The plan of an op, or NULL if it is not a node.
static plan *plan_of(const inliner *self, const weft_op *op) {
  const weft_call_node *node = weft_call_graph_node(self->graph, op);
  return node ? &self->plans[node->position] : NULL;
}

// The plan of what a call names, if it can be inlined there; else NULL.
static plan *target_of(const inliner *self, const weft_op *call) {
  const weft_attr *name = weft_builtin_call_like_callee(self->context, call);
  plan *target = plan_of(self, weft_symbols_resolve(self->symbols, call, name));
  return target && weft_call_can_inline(self->context, call, &target->callee) ? target : NULL;
}

// Whether a callable is a definition that only the ops inside the pass's op can need.
static bool is_discardable(const inliner *self, const weft_op *op) {
  if (!weft_op_defines_symbol(op) || op->result_count || weft_symbol_is_declaration(self->context, op) ||
      weft_symbol_is_retained(self->context, op))
    return false;
  weft_visibility visibility = weft_symbol_visibility(op);
  return visibility == WEFT_PRIVATE || (visibility == WEFT_NESTED && !weft_op_parent(self->pass->op));
}

static uint32_t count_uses(const weft_symbol_uses *uses, const weft_op *symbol) {
  uint32_t count = 0;
  for (const weft_symbol_use *use = weft_symbol_uses_of(uses, symbol); use; use = use->next_of_symbol)
    count++;
  return count;
}

// ---- Expanding the calls of one callable

// Takes the price of a copy from the budget, or returns false if there is not enough. Small copies are free
// only in the first round, since each might bring several calls for the next.
static bool pay_for(inliner *self, const plan *target, uint32_t round) {
  bool is_free = target->is_postponed ? !target->was_copied : !round && target->callee.size <= FREE_SIZE;
  uint32_t price = is_free ? 0 : target->callee.size;
  if (price > self->budget)
    return false;
  self->budget -= price;
  return true;
}

static uint64_t count_ops_inside(const weft_op *root) {
  uint64_t count = 0;
  for (const weft_op *op = weft_walk_next(root, root); op; op = weft_walk_next(root, op))
    count++;
  return count;
}

static bool is_small_enough(const inliner *self, const weft_op *call, const plan *target, uint64_t caller_size) {
  if (!self->threshold || weft_builtin_call_like_wants_inline(self->context, call) ||
      weft_builtin_callable_wants_inline(self->context, target->callee.op))
    return true;
  uint64_t percentage = (uint64_t)weft_attr_int(self->threshold);
  return percentage && caller_size && 100 * (uint64_t)target->callee.size / caller_size <= percentage;
}

// Callees of one block are inlined from the first call on, so that no use is handed from value to value. The others are
// inlined from the last call back, so that no op is moved by one split after another.
static bool inline_calls(inliner *self, const weft_op *callable, uint32_t round, bool *changed) {
  uint64_t size = self->threshold ? count_ops_inside(callable) : 0;
  if (!weft_calls_collect(&self->pending, &self->arena, callable))
    return false;
  while (self->pending.count || self->branching.count) {
    weft_calls *from = self->pending.count ? &self->pending : &self->branching;
    weft_op *call = from->items[--from->count];
    plan *target = target_of(self, call);
    if (target && target->callee.jump && from == &self->pending) {
      if (!WEFT_PUSH(&self->arena, self->branching, call))
        return false;
    } else if (target && is_small_enough(self, call, target, size) && pay_for(self, target, round)) {
      weft_calls *copied = target->is_postponed ? &self->pending : NULL;
      if (!weft_call_inline(self->context, call, &target->callee, copied, &self->arena))
        return false;
      *changed = target->was_copied = true;
      size = size + target->callee.size - (target->callee.jump ? 1 : 2); // less the call, and a return that is no jump
    }
  }
  return !self->context->heap.exhausted;
}

// NULL if there is nothing to run on a callable.
static const weft_pipeline *pipeline_for(const inliner *self, const weft_op *callable) {
  if (!weft_op_has(callable, WEFT_TRAIT_ISOLATED_FROM_ABOVE))
    return NULL;
  const weft_pipeline *own = weft_map_get(&self->simplifiers.by_op_name, callable->kind->name);
  return own ? own : self->simplifiers.usual;
}

// The verifier runs once, after the whole pass: here it would index the symbol table anew for each callable.
static bool simplify(const inliner *self, weft_op *callable) {
  const weft_pipeline *pipeline = pipeline_for(self, callable);
  return !pipeline ||
         weft_pipeline_run(self->context, pipeline, callable, &(weft_pipeline_options){.skips_verifier = true});
}

// For a callable that has just been simplified. That may make an indirect call direct, so there can be several rounds.
static bool expand(inliner *self, weft_op *callable) {
  int64_t limit = pipeline_for(self, callable) ? weft_builtin_inline_max_iterations(self->pass->options) : 1;
  for (uint32_t round = 0;; round++) {
    bool changed = false;
    if (!inline_calls(self, callable, round, &changed))
      return false;
    if (!changed || round + 1 >= limit || round + 1 == ROUND_LIMIT)
      return true;
    if (!simplify(self, callable))
      return false;
  }
}

// ---- The order of work

static bool will_branch(const inliner *self, const weft_op *callable) {
  const weft_region *body = weft_builtin_callable_body(self->context, callable);
  if (!body || !body->first)
    return false;
  for (const weft_op *op = body->first->first; op; op = op->next) {
    const plan *target = weft_op_implements(op, &weft_builtin_call_like_info) ? target_of(self, op) : NULL;
    if (target && target->will_branch)
      return true;
  }
  return body->first->next != NULL;
}

// Simplifies a callable, and expands it unless it is postponed. From then on it can be inlined.
static bool take_turn(inliner *self, const weft_call_node *node) {
  plan *own = &self->plans[node->position];
  weft_op *callable = node->callable;
  const weft_region *body = weft_builtin_callable_body(self->context, callable);
  if (!body || !body->first || (!own->use_count && is_discardable(self, callable)))
    return true;
  if (!simplify(self, callable))
    return false;
  // The threshold compares a callee as it is once expanded with the callable that the call was written in.
  own->is_postponed = own->is_single_use && !self->threshold && (own->has_block_room || !will_branch(self, callable));
  if (!own->is_postponed && !expand(self, callable))
    return false;
  own->will_branch = will_branch(self, callable);
  if (!node->is_recursive)
    own->callee = weft_callee_examine(self->context, callable);
  return true;
}

static bool expand_all(inliner *self) {
  uint32_t count = self->nodes.count;
  for (uint32_t i = 0; i < count; i++)
    if (!take_turn(self, self->nodes.items[i]))
      return false;
  // A postponed callable whose call has stayed must be expanded after all. Its callers come before it, and are done.
  for (uint32_t i = count; i-- > 0;) {
    plan *own = &self->plans[i];
    if (own->is_postponed && !own->was_copied) {
      own->callee.is_inlinable = false;
      if (!expand(self, own->callee.op))
        return false;
    }
  }
  return true;
}

// ---- Erasing

// Callers go first, so a callable that only dead ones mention is dead by the time it is reached.
static bool erase_unused(inliner *self) {
  const weft_symbol_uses *uses = weft_symbol_uses_compute(self->context, self->pass->op, &self->arena);
  if (!uses)
    return false;
  uint32_t count = self->nodes.count;
  for (uint32_t i = 0; i < count; i++)
    self->plans[i].use_count = count_uses(uses, self->nodes.items[i]->callable);
  for (uint32_t i = count; i-- > 0;) {
    weft_op *callable = self->nodes.items[i]->callable;
    if (self->plans[i].use_count || !is_discardable(self, callable))
      continue;
    for (const weft_op *op = callable; op; op = weft_walk_next(callable, op)) {
      for (const weft_symbol_use *use = weft_symbol_uses_by(uses, op); use; use = use->next_of_user) {
        plan *used = plan_of(self, use->symbol);
        if (used)
          used->use_count--;
      }
    }
    weft_op_erase(self->context, callable);
  }
  return true;
}

// ---- The pass

static bool read_pipelines(weft_context *context, const weft_attr *options, pipelines *found, weft_arena *arena) {
  weft_str steps = weft_attr_bytes(weft_builtin_inline_default_pipeline(options));
  const char *text = weft_arena_format(arena, "any(%.*s)", WEFT_STR_ARG(steps));
  const weft_pipeline *pipeline = text ? weft_pipeline_read(context, weft_str_of(text)) : NULL;
  if (!pipeline)
    return false;
  found->usual = pipeline->steps.count ? pipeline : NULL;
  const weft_attr *texts = weft_builtin_inline_op_pipelines(options);
  for (uint32_t i = texts ? texts->count : 0; i-- > 0;) { // so the first for each op wins
    pipeline = weft_pipeline_read(context, weft_attr_bytes(texts->children[i]));
    const weft_attr *name = pipeline ? weft_attr_string(context, weft_str_of(pipeline->anchor)) : NULL;
    if (!name || (pipeline->steps.count && !weft_map_set(&found->by_op_name, arena, name, pipeline)))
      return false;
  }
  return true;
}

bool weft_builtin_inline_verify(weft_context *context, const weft_attr *options, weft_loc loc) {
  weft_arena arena = {.heap = &context->heap};
  bool is_valid = read_pipelines(context, options, &(pipelines){0}, &arena);
  (void)loc;
  weft_arena_free(&arena);
  return is_valid;
}

// Notes how each callable is used, while the cached analyses are still true, and sets the budget.
static bool make_plans(inliner *self) {
  const weft_symbol_uses *uses = weft_pass_symbol_uses(self->pass);
  self->nodes = weft_call_graph_bottom_up(self->graph);
  self->plans = WEFT_NEW(&self->arena, plan, self->nodes.count);
  if (!uses || !self->plans)
    return false;
  for (uint32_t i = 0; i < self->nodes.count; i++) {
    const weft_call_node *node = self->nodes.items[i];
    plan *own = &self->plans[i];
    own->use_count = count_uses(uses, node->callable);
    if (own->use_count == 1 && !node->is_recursive && is_discardable(self, node->callable)) {
      const weft_op *user = weft_symbol_uses_of(uses, node->callable)->user;
      own->is_single_use = weft_op_implements(user, &weft_builtin_call_like_info);
      own->has_block_room = weft_call_has_room_for_blocks(user);
    }
  }
  self->budget = BASE_BUDGET + BUDGET_PER_OP * count_ops_inside(self->pass->op);
  return true;
}

bool weft_builtin_inline_run(weft_pass *pass) {
  inliner self = {.pass = pass,
                  .context = pass->context,
                  .graph = weft_pass_call_graph(pass, &weft_builtin_callable_info),
                  .threshold = weft_builtin_inline_inlining_threshold(pass->options),
                  .symbols = weft_symbols_create(pass->context),
                  .arena.heap = &pass->context->heap};
  bool succeeded = self.graph && self.symbols &&
                   read_pipelines(self.context, pass->options, &self.simplifiers, &self.arena) && make_plans(&self) &&
                   expand_all(&self) && erase_unused(&self);
  weft_symbols_destroy(self.symbols);
  weft_arena_free(&self.arena);
  return succeeded;
}
