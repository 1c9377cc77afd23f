// flow.c: builds the graph, in one walk that meets each definition before its uses.
#include "passes/buffers/flow.h"

#include "builtin.def.h"
#include "ir/context.h"
#include "ir/defined.h"
#include "rewrite/dead_code.h"
#include "weft/verify.h"

static bool is_followed(const weft_flow *flow, const weft_value *value) {
  return (flow->is_of_tensors ? weft_type_is_tensor : weft_type_is_memref)(value->type);
}

static const char *subject(const weft_flow *flow) { return flow->is_of_tensors ? "tensor" : "buffer"; }

weft_region *weft_flow_body(weft_context *context, const weft_op *op) {
  bool is_callable = op->has_control && weft_op_implements(op, &weft_builtin_callable_info);
  weft_region *body = is_callable ? weft_builtin_callable_body(context, op) : NULL;
  return body && body->first ? body : NULL;
}

bool weft_flow_is_select(weft_context *context, const weft_op *op) {
  return weft_op_implements(op, &weft_builtin_select_like_info) && op->result_count == 1 &&
         weft_type_is_signless(weft_builtin_select_like_condition(context, op)->type, 1);
}

// ---- Nodes and uses

weft_flow_node *weft_flow_add_node(weft_flow *flow, weft_value *value, weft_flow_block *block, weft_flow_site *site) {
  weft_flow_node *node = WEFT_NEW(&flow->arena, weft_flow_node, 1);
  if (!node || (value && !weft_map_set(&flow->records, &flow->arena, value, node)))
    return NULL;
  *node = (weft_flow_node){.value = value, .block = block, .site = site, .index = flow->nodes.count};
  return WEFT_PUSH(&flow->arena, flow->nodes, node) ? node : NULL;
}

bool weft_flow_connect(weft_flow *flow, weft_flow_use *use, weft_flow_node *to) {
  use->to = to;
  return WEFT_PUSH(&flow->arena, to->sources, use);
}

weft_flow_use *weft_flow_add_use(weft_flow *flow, weft_flow_use use) {
  weft_flow_use *added = WEFT_NEW(&flow->arena, weft_flow_use, 1);
  if (!added)
    return NULL;
  *added = use;
  bool ok = WEFT_PUSH(&flow->arena, use.from->uses, added) && (!use.to || weft_flow_connect(flow, added, use.to));
  return ok ? added : NULL;
}

void weft_flow_spread(weft_flow *flow, uint32_t fact, uint32_t forward, uint32_t backward) {
  weft_arena *scratch = &flow->context->scratch;
  weft_arena_mark mark = weft_arena_save(scratch);
  weft_flow_node **pending = WEFT_NEW(scratch, weft_flow_node *, flow->nodes.count);
  uint32_t count = 0;
  for (uint32_t i = 0; pending && i < flow->nodes.count; i++)
    if (flow->nodes.items[i]->facts & fact)
      pending[count++] = flow->nodes.items[i];
  while (count) {
    const weft_flow_node *node = pending[--count];
    for (uint32_t i = 0; i < node->uses.count + node->sources.count; i++) {
      bool is_forward = i < node->uses.count;
      const weft_flow_use *use = is_forward ? node->uses.items[i] : node->sources.items[i - node->uses.count];
      weft_flow_node *other = is_forward ? use->to : use->from;
      if (other && use->kind & (is_forward ? forward : backward) && !(other->facts & fact)) {
        other->facts |= fact;
        pending[count++] = other;
      }
    }
  }
  weft_arena_rewind(scratch, mark);
}

// ---- Passages

// The values that a passage hands its operands to: the last `count` arguments of a block, or else results.
typedef struct receivers {
  const weft_block *block;
  weft_value *results;
  uint32_t count;
} receivers;

static weft_value *receiver(receivers list, uint32_t index) {
  return list.block ? list.block->arguments[list.block->argument_count - list.count + index] : &list.results[index];
}

static bool receives_node(const weft_flow *flow, receivers list) {
  for (uint32_t i = 0; i < list.count; i++)
    if (is_followed(flow, receiver(list, i)))
      return true;
  return false;
}

static bool is_loop(const weft_op *op) { return weft_op_implements(op, &weft_builtin_loop_like_info); }
static receivers results_of(weft_op *op) { return (receivers){NULL, op->results, op->result_count}; }
static receivers arguments_of(const weft_block *block) { return (receivers){block, NULL, block->argument_count}; }

static receivers carried_by(weft_context *context, const weft_op *loop) {
  return (receivers){weft_builtin_loop_like_body(context, loop)->first, NULL,
                     weft_builtin_loop_like_inits(context, loop).count};
}

// What gets the operands that leave the body of a loop. They are the twins of its results.
static receivers after_body(weft_context *context, const weft_op *loop) {
  const weft_region *latch = weft_builtin_loop_like_latch(context, loop);
  return (receivers){(latch ? latch : weft_builtin_loop_like_body(context, loop))->first, NULL, loop->result_count};
}

// What gets the operands that leave a region.
static receivers after_region(weft_context *context, const weft_region *region) {
  weft_op *op = region->owner;
  if (!is_loop(op))
    return results_of(op);
  return region == weft_builtin_loop_like_body(context, op) ? after_body(context, op) : carried_by(context, op);
}

// Makes edges of the uses in a passage.
static bool connect_passage(weft_flow *flow, weft_flow_passage *passage, receivers list, weft_flow_use **use_of) {
  const weft_op *op = passage->site->op;
  bool fits = passage->count == list.count;
  for (uint32_t i = 0; fits && i < list.count; i++)
    fits = op->operands[passage->first + i].value->type == receiver(list, i)->type;
  if (!fits)
    return !receives_node(flow, list) ||
           weft_op_error(flow->context, op, "does not say which operand a %s comes from", subject(flow));
  for (uint32_t i = 0; i < list.count; i++) {
    weft_flow_use *use = use_of[passage->first + i];
    if (!use)
      continue;
    use->passage = passage;
    if (!weft_flow_connect(flow, use, weft_flow_node_of(flow, receiver(list, i))))
      return false;
  }
  return true;
}

static bool connect_edges(weft_flow *flow, weft_flow_site *site, weft_flow_use **use_of) {
  weft_edges edges = weft_op_edges(site->op);
  for (uint32_t i = 0; i < edges.count; i++)
    site->passages[i] = (weft_flow_passage){
        .site = site, .edge = &edges.items[i], .target = weft_flow_block_of(flow, edges.items[i].block)};
  for (weft_branch branch = {.op = site->op}; weft_branch_next(&branch);) {
    weft_flow_passage *passage = &site->passages[branch.edge - edges.items];
    passage->first = (uint32_t)(branch.operands.items - site->op->operands);
    passage->count = branch.operands.count;
  }
  for (uint32_t i = 0; i < edges.count; i++)
    if (!connect_passage(flow, &site->passages[i], arguments_of(edges.items[i].block), use_of) ||
        !WEFT_PUSH(&flow->arena, site->passages[i].target->predecessors, site->block))
      return false;
  return true;
}

static bool connect_loop(weft_flow *flow, weft_flow_site *site, weft_flow_use **use_of) {
  weft_operands inits = weft_builtin_loop_like_inits(flow->context, site->op);
  receivers carried = carried_by(flow->context, site->op), twins = after_body(flow->context, site->op);
  bool fits = carried.block && twins.block && carried.count <= carried.block->argument_count &&
              twins.count <= twins.block->argument_count;
  for (uint32_t i = 0; fits && i < twins.count; i++)
    fits = receiver(twins, i)->type == site->op->results[i].type;
  if (!fits)
    return weft_op_error(flow->context, site->op, "is LoopLike, but its regions do not take what it carries");
  for (uint32_t i = 0; i < carried.count; i++)
    if (is_followed(flow, receiver(carried, i)))
      weft_flow_node_of(flow, receiver(carried, i))->is_carried = true;
  for (uint32_t i = 0; i < twins.count; i++) {
    weft_flow_use twin = {weft_flow_node_of(flow, receiver(twins, i)), weft_flow_node_of(flow, &site->op->results[i]),
                          .kind = WEFT_FLOW_TWIN};
    if (is_followed(flow, receiver(twins, i)) && !weft_flow_add_use(flow, twin))
      return false;
  }
  *site->passages = (weft_flow_passage){.site = site, (uint32_t)(inits.items - site->op->operands), inits.count};
  return connect_passage(flow, site->passages, carried, use_of);
}

static bool connect_exit(weft_flow *flow, weft_flow_site *site, weft_flow_use **use_of) {
  receivers list = after_region(flow->context, site->op->block->region);
  uint32_t total = site->op->operand_count, count = list.count < total ? list.count : total;
  *site->passages = (weft_flow_passage){.site = site, total - count, count};
  return connect_passage(flow, site->passages, list, use_of);
}

static bool connect_select(weft_flow *flow, const weft_flow_site *site) {
  weft_flow_node *result = weft_flow_node_of(flow, site->op->results);
  for (uint32_t i = 0; i < site->uses.count; i++)
    if (!weft_flow_connect(flow, site->uses.items[i], result))
      return false;
  return true;
}

// `use_of` has the use, if any, of each operand.
static bool connect_site(weft_flow *flow, weft_flow_site *site, weft_flow_use **use_of) {
  const weft_op *op = site->op;
  uint32_t edge_count = weft_op_edges(op).count;
  bool leaves = !edge_count && op->operand_count && weft_op_has(op, WEFT_TRAIT_TERMINATOR);
  site->is_return = !site->block->parent && !edge_count && weft_op_has(op, WEFT_TRAIT_RETURN_LIKE);
  site->passage_count = edge_count ? edge_count : (leaves && site->block->parent) || (op->has_control && is_loop(op));
  if (!site->passage_count)
    return !site->uses.count || !weft_flow_is_select(flow->context, op) || connect_select(flow, site);
  if (!(site->passages = WEFT_NEW(&flow->arena, weft_flow_passage, site->passage_count)))
    return false;
  return (edge_count ? connect_edges : leaves ? connect_exit : connect_loop)(flow, site, use_of);
}

// ---- Blocks

typedef WEFT_VECTOR(weft_flow_block *) block_vector;

static weft_flow_block *add_block(weft_flow *flow, weft_block *block, weft_flow_site *parent) {
  weft_flow_block *added = WEFT_NEW(&flow->arena, weft_flow_block, 1);
  if (!added || !weft_map_set(&flow->records, &flow->arena, block, added))
    return NULL;
  *added = (weft_flow_block){.block = block, .parent = parent};
  for (uint32_t i = 0; i < block->argument_count; i++)
    if (is_followed(flow, block->arguments[i]) && !weft_flow_add_node(flow, block->arguments[i], added, NULL))
      return NULL;
  return added;
}

// Adds the blocks of a region in postorder. Until they are numbered, `start` counts the edges that the search has
// followed, and `end` says that it has left the block. The last edge is followed first, which puts the body of a usual
// loop before what comes after it.
static bool add_blocks(weft_flow *flow, const weft_region *region, weft_flow_site *parent, block_vector *order) {
  weft_flow_block *entry = region->first ? add_block(flow, region->first, parent) : NULL;
  if (region->first && (!entry || !WEFT_PUSH(&flow->arena, flow->pending, entry)))
    return false;
  while (flow->pending.count) {
    weft_flow_block *top = flow->pending.items[flow->pending.count - 1];
    weft_edges edges = weft_block_edges(top->block);
    if (top->start >= edges.count) {
      top->end = true;
      flow->pending.count--;
      if (!WEFT_PUSH(&flow->arena, *order, top))
        return false;
      continue;
    }
    weft_block *successor = edges.items[edges.count - ++top->start].block;
    weft_flow_block *next = weft_flow_block_of(flow, successor);
    if (next)
      next->starts_cycle |= !next->end;
    else if (!(next = add_block(flow, successor, parent)) || !WEFT_PUSH(&flow->arena, flow->pending, next))
      return false;
  }
  return true;
}

static bool add_op(weft_flow *flow, weft_op *op, weft_flow_block *block);

static bool add_ops(weft_flow *flow, block_vector postorder) {
  weft_flow_block **blocks = WEFT_NEW(&flow->arena, weft_flow_block *, postorder.count);
  if (!blocks)
    return false;
  for (uint32_t i = 0; i < postorder.count; i++) {
    weft_flow_block *block = blocks[i] = postorder.items[postorder.count - 1 - i];
    block->position = i;
    for (uint32_t k = 0; block->starts_cycle && k < block->block->argument_count; k++)
      if (is_followed(flow, block->block->arguments[k]))
        weft_flow_node_of(flow, block->block->arguments[k])->is_carried = true;
    block->start = flow->clock++;
    for (weft_op *op = block->block->first; op; op = op->next)
      if (!add_op(flow, op, block))
        return false;
    block->end = flow->clock++;
  }
  return postorder.count < 2 || weft_flow_find_stretches(flow, blocks, postorder.count);
}

// ---- Ops

// The node that a result is a view of, or NULL.
static const weft_flow_node *viewed_by(const weft_flow *flow, const weft_op *op, const weft_value *result) {
  const weft_use *argument = flow->echoes ? weft_map_get(flow->echoes, result) : NULL;
  if (argument)
    return weft_flow_node_of(flow, argument->value);
  bool is_view = op->result_count == 1 && weft_op_implements(op, &weft_builtin_view_like_info);
  return is_view ? weft_flow_node_of(flow, weft_builtin_view_like_source(flow->context, op)) : NULL;
}

static bool add_results(weft_flow *flow, weft_flow_site *site) {
  weft_op *op = site->op;
  for (weft_value *result = op->results; result < op->results + op->result_count; result++) {
    if (!is_followed(flow, result))
      continue;
    const weft_flow_node *viewed = viewed_by(flow, op, result);
    if (viewed ? !weft_map_set(&flow->records, &flow->arena, result, viewed)
               : !weft_flow_add_node(flow, result, site->block, site))
      return false;
  }
  return true;
}

// A tensor's buffer keeps its shape when it is overwritten.
static bool needs_operands(const weft_flow *flow, const weft_op *op) {
  return !flow->is_of_tensors || !weft_op_implements(op, &weft_builtin_bufferizable_info) ||
         !(weft_builtin_bufferizable_reads_only_shape(flow->context, op) ||
           weft_op_implements(op, &weft_builtin_view_like_info));
}

static bool add_uses(weft_flow *flow, weft_flow_site *site, weft_flow_use **use_of) {
  const weft_op *op = site->op;
  for (uint32_t i = 0; i < op->operand_count; i++) {
    if (!is_followed(flow, op->operands[i].value))
      continue;
    weft_flow_node *node = weft_flow_node_of(flow, op->operands[i].value);
    if (!node)
      return weft_op_error(flow->context, op, "uses a %s that is not defined before it in its function", subject(flow));
    if (!needs_operands(flow, op))
      continue;
    use_of[i] = weft_flow_add_use(flow, (weft_flow_use){node, .site = site, .operand = i, .kind = WEFT_FLOW_SHARE});
    if (!use_of[i] || !WEFT_PUSH(&flow->arena, site->uses, use_of[i]))
      return false;
  }
  return true;
}

// An op that says nothing of its regions may run them any number of times, but can hand no node into or out of them.
static bool check_regions(weft_flow *flow, weft_flow_site *site, weft_regions regions) {
  bool is_choice = weft_op_has_trait(site->op, &weft_builtin_runs_one_region_info);
  bool is_lost = !is_loop(site->op) && !is_choice && receives_node(flow, results_of(site->op));
  site->lets_nodes_end = is_choice;
  for (uint32_t i = 0; i < regions.count; i++) {
    const weft_block *entry = regions.items[i].first;
    site->lets_nodes_end &= entry || flow->is_of_tensors;
    is_lost |= entry && !is_loop(site->op) && receives_node(flow, arguments_of(entry));
  }
  return !is_lost || weft_op_error(flow->context, site->op,
                                   "hands a %s into or out of a region in a way that neither RunsOneRegion nor "
                                   "LoopLike describes",
                                   subject(flow));
}

static bool mentions_node(const weft_flow *flow, weft_op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (is_followed(flow, op->operands[i].value))
      return true;
  return receives_node(flow, results_of(op));
}

static bool add_op(weft_flow *flow, weft_op *op, weft_flow_block *block) {
  if (op->next && !op->has_control && !mentions_node(flow, op))
    return true;
  weft_regions regions = weft_flow_body(flow->context, op) || weft_op_has(op, WEFT_TRAIT_SYMBOL_TABLE)
                             ? (weft_regions){0}
                             : weft_op_regions(op);
  weft_flow_site *site = block->last = WEFT_NEW(&flow->arena, weft_flow_site, 1);
  weft_flow_use **use_of = WEFT_NEW(&flow->arena, weft_flow_use *, op->operand_count);
  block_vector *orders = WEFT_NEW(&flow->arena, block_vector, regions.count);
  if (!site || !use_of || !orders || !WEFT_PUSH(&flow->arena, flow->sites, site))
    return false;
  *site = (weft_flow_site){.op = op, .block = block, .start = flow->clock++};
  bool ok =
      add_uses(flow, site, use_of) && add_results(flow, site) && (!regions.count || check_regions(flow, site, regions));
  for (uint32_t i = 0; ok && i < regions.count; i++)
    ok = add_blocks(flow, &regions.items[i], site, &orders[i]);
  ok = ok && connect_site(flow, site, use_of);
  for (uint32_t i = 0; ok && i < regions.count; i++)
    ok = add_ops(flow, orders[i]);
  site->end = flow->clock++;
  return ok;
}

static bool has_node(const weft_flow *flow, weft_op *function) {
  for (weft_op *op = function; op; op = weft_walk_next(function, op))
    for (weft_defined at = {.op = op}; weft_defined_next(&at);)
      if (is_followed(flow, at.value))
        return true;
  return false;
}

bool weft_flow_add_function(weft_flow *flow, weft_op *function) {
  if (!has_node(flow, function))
    return true;
  weft_erase_unreachable_blocks(flow->context, function);
  block_vector order = {0};
  return !flow->context->heap.exhausted && add_blocks(flow, weft_flow_body(flow->context, function), NULL, &order) &&
         add_ops(flow, order);
}
