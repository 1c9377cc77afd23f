// ownership.c: an allocation or a call's result owns its buffer, and a move takes ownership along.
//
// A value that is handed on while it is still needed *lends* its buffer, if there is a place by which every value that
// it may become is dead: the lender is then kept alive to there. If there is none, as when both go round a loop, both
// own the buffer, and their references are counted.
#include "passes/buffers/ownership.h"

#include "builtin.def.h"
#include "ir/context.h"
#include "ir/fields.h"
#include "weft/verify.h"

enum { RETURNED = WEFT_OWNERSHIP_FACTS_END, NEAR_MANUAL = RETURNED << 1 }; // facts
enum {
  MAY_VIEW = WEFT_FLOW_LEND << 1, // to a result of an op that does not say where that comes from, until it is lent
  WITH_OWNERSHIP = WEFT_FLOW_MOVE | WEFT_FLOW_SHARE | WEFT_FLOW_TWIN,
  ANY_EDGE = WITH_OWNERSHIP | WEFT_FLOW_LEND | MAY_VIEW,
};
// A loan may turn an earlier move of the lender into a share, which takes another round; and it may last until the
// function returns. These keep the work linear. Past them, references are counted.
enum { ROUND_LIMIT = 4, RETURN_LIMIT = 16 };

typedef struct finder {
  weft_flow *flow;
  weft_flow_site **reaches; // for each node, the last op that uses it or a value that it may become; or NULL
  WEFT_VECTOR(weft_flow_site *) returns;
  weft_death_vector *deaths;
} finder;

static bool is_fresh(const weft_flow_node *node) {
  return node->site && (weft_op_has_trait(node->site->op, &weft_builtin_heap_allocation_info) ||
                        weft_op_implements(node->site->op, &weft_builtin_call_like_info));
}

// ---- What ops do with buffers

static bool frees(const weft_flow_use *use) {
  const weft_op *op = use->site->op;
  for (uint32_t i = 0; i < op->kind->info->effects.count; i++) {
    weft_effect effect = op->kind->info->effects.items[i];
    if (effect.kind != WEFT_EFFECT_FREE || !effect.has_field || effect.field.kind != WEFT_OPERAND)
      continue;
    weft_operands freed = weft_op_operand_group(op, effect.field.index);
    if (weft_flow_operand(use) >= freed.items && weft_flow_operand(use) < freed.items + freed.count)
      return true;
  }
  return false;
}

static bool has_own_results(const weft_op *op) { return weft_own_effects(op->kind->info) & WEFT_EFFECT_OWN_RESULTS; }

static bool examine(finder *self, weft_flow_site *site) {
  weft_flow *flow = self->flow;
  const weft_type *stored = NULL; // the element of an operand that is a buffer of buffers
  for (uint32_t i = 0; !site->passages && !site->is_return && i < site->uses.count; i++)
    if (weft_type_is_memref(weft_flow_operand(site->uses.items[i])->value->type->type) && !site->op->result_count)
      stored = weft_flow_operand(site->uses.items[i])->value->type->type;
  for (uint32_t i = 0; i < site->uses.count; i++) {
    const weft_flow_use *use = site->uses.items[i];
    weft_flow_node *node = use->from;
    if (frees(use) && weft_flow_is_parameter(node) && !(node->facts & WEFT_MANUAL))
      return weft_op_error(flow->context, site->op, "frees an argument of its function, which belongs to the caller");
    if (frees(use) || weft_flow_operand(use)->value->type == stored)
      node->facts |= WEFT_MANUAL;
    node->facts |= site->is_return ? RETURNED : 0;
  }
  for (uint32_t i = 0; i < site->op->result_count; i++) {
    weft_flow_node *result = weft_flow_node_of(flow, &site->op->results[i]);
    if (!result || result->site != site || result->sources.count || is_fresh(result) || has_own_results(site->op))
      continue;
    for (uint32_t k = 0; k < site->uses.count; k++) {
      weft_flow_use view = *site->uses.items[k];
      view.to = result;
      view.kind = MAY_VIEW;
      if (weft_flow_operand(&view)->value->type->type != result->value->type && !weft_flow_add_use(flow, view))
        return false;
    }
  }
  return !site->is_return || WEFT_PUSH(&flow->arena, self->returns, site);
}

// What may be freed by hand is left alone. So is a result that may be such a buffer, as it would leak if it were
// copied.
static void find_manual(weft_flow *flow) {
  weft_flow_spread(flow, WEFT_MANUAL, 0, ANY_EDGE);
  for (uint32_t i = 0; i < flow->nodes.count; i++)
    if (flow->nodes.items[i]->facts & WEFT_MANUAL && is_fresh(flow->nodes.items[i]))
      flow->nodes.items[i]->facts |= NEAR_MANUAL;
  weft_flow_spread(flow, NEAR_MANUAL, ANY_EDGE, ANY_EDGE);
  for (uint32_t i = 0; i < flow->nodes.count; i++)
    if (flow->nodes.items[i]->facts & NEAR_MANUAL && flow->nodes.items[i]->facts & RETURNED)
      flow->nodes.items[i]->facts |= WEFT_MANUAL;
  weft_flow_spread(flow, WEFT_MANUAL, 0, ANY_EDGE);
}

// ---- Loans

// Going through the ops backwards, the first to reach a node is its last.
static bool find_reaches(finder *self) {
  weft_flow *flow = self->flow;
  const weft_flow_node **pending = WEFT_NEW(&flow->arena, const weft_flow_node *, flow->nodes.count);
  if (!pending || !(self->reaches = WEFT_NEW(&flow->arena, weft_flow_site *, flow->nodes.count)))
    return false;
  for (uint32_t i = flow->sites.count; i--;) {
    weft_flow_site *site = flow->sites.items[i];
    weft_flow_use *const *uses = site->uses.items;
    for (uint32_t use_count = site->uses.count, count = 0;;) {
      for (uint32_t k = 0; k < use_count; k++) {
        if (!self->reaches[uses[k]->from->index]) {
          self->reaches[uses[k]->from->index] = site;
          pending[count++] = uses[k]->from;
        }
      }
      if (!count)
        break;
      uses = pending[--count]->sources.items;
      use_count = pending[count]->sources.count;
    }
  }
  return true;
}

// The op after which a loan is over: one in the innermost block round the use that the borrowers do not leave. NULL if
// they leave the region of the lender.
static weft_flow_site *end_of_loan(const finder *self, const weft_flow_use *use) {
  weft_flow_site *reach = self->reaches[use->to->index];
  if (!reach || reach->start < use->site->start)
    reach = use->site;
  const weft_flow_block *block = use->site->block;
  for (; reach->start >= block->last->start; block = block->parent->block)
    if (block->block->region == use->from->block->block->region)
      return NULL;
  while (reach->block != block)
    reach = reach->block->parent;
  return reach;
}

static bool hold(const finder *self, weft_flow_node *node, weft_flow_site *site) {
  return weft_flow_add_use(self->flow, (weft_flow_use){node, .site = site, .kind = WEFT_FLOW_HOLD});
}

// What is defined once, at the start of the function, can be lent until that returns.
static bool can_lend_until_return(const finder *self, const weft_flow_use *use) {
  const weft_flow_block *block = use->from->block;
  return !block->parent && !block->block->previous && !(use->to->facts & RETURNED) && self->returns.count &&
         self->returns.count <= RETURN_LIMIT;
}

// Turns the shares of a node into loans where it can. Running out of memory counts as no change.
static bool lend(const finder *self, weft_flow_node *node) {
  bool changed = false, lasts = false;
  for (uint32_t i = 0, count = node->uses.count; i < count; i++) {
    weft_flow_use *use = node->uses.items[i];
    if (!use->to || !(use->kind & (WEFT_FLOW_SHARE | MAY_VIEW)))
      continue;
    weft_flow_site *end = end_of_loan(self, use);
    if (end ? !hold(self, node, end) : !can_lend_until_return(self, use))
      continue;
    use->kind = WEFT_FLOW_LEND;
    changed = true;
    lasts |= !end;
  }
  for (uint32_t i = 0; lasts && i < self->returns.count; i++)
    hold(self, node, self->returns.items[i]);
  return changed;
}

static bool settle_uses(const finder *self, weft_flow_node *node) {
  for (uint32_t round = 0; weft_flow_trace(self->flow, node); round++)
    if (round == ROUND_LIMIT || !lend(self, node))
      return true;
  return false;
}

// ---- Owners

static bool find_owners(weft_flow *flow) {
  for (uint32_t i = 0; i < flow->nodes.count; i++) {
    weft_flow_node *node = flow->nodes.items[i];
    if (!node->sources.count)
      node->facts |= is_fresh(node) && !(node->facts & WEFT_MANUAL) ? WEFT_MAY_OWN : WEFT_MAY_BORROW;
    for (uint32_t k = 0; k < node->sources.count; k++)
      node->facts |= node->sources.items[k]->kind & WITH_OWNERSHIP ? 0 : WEFT_MAY_BORROW;
  }
  weft_flow_spread(flow, WEFT_MAY_OWN, WITH_OWNERSHIP, 0);
  weft_flow_spread(flow, WEFT_MAY_BORROW, WITH_OWNERSHIP, 0);
  for (uint32_t i = 0; i < flow->nodes.count; i++) {
    weft_flow_node *node = flow->nodes.items[i];
    for (uint32_t k = 0; node->facts & WEFT_MAY_OWN && k < node->uses.count; k++) {
      const weft_flow_use *use = node->uses.items[k];
      if (use->kind == MAY_VIEW)
        return weft_op_error(flow->context, use->site->op,
                             "gives a buffer that may be its operand's and outlives it, but is not ViewLike");
      node->facts |= use->to && use->kind == WEFT_FLOW_SHARE ? WEFT_COUNTED : 0;
    }
  }
  weft_flow_spread(flow, WEFT_COUNTED, WITH_OWNERSHIP, WEFT_FLOW_TWIN);
  return true;
}

// ---- Deaths

static bool add_death(const finder *self, weft_death death) {
  return WEFT_PUSH(&self->flow->arena, *self->deaths, death);
}

// Marks the edges that the node moves along, and the blocks whose last use of it is or holds a move.
static void mark_moves(const weft_flow *flow, const weft_flow_node *node) {
  for (uint32_t i = 0; i < node->uses.count; i++) {
    const weft_flow_use *use = node->uses.items[i];
    if (use->kind != WEFT_FLOW_MOVE || !(use->to || use->site->is_return))
      continue;
    if (use->passage)
      use->passage->stamp = flow->stamp;
    for (weft_flow_block *block = use->site->block; !block->life.hands_on; block = block->parent->block) {
      block->life.hands_on = true;
      if (block->block->region == node->block->block->region)
        break;
    }
  }
}

static bool die_in_block(const finder *self, const weft_flow_node *node, const weft_flow_block *block) {
  const weft_flow *flow = self->flow;
  const weft_flow_life *life = &block->life;
  const weft_flow_site *last = life->is_live_out ? block->last : life->last;
  if (life->passes_to)
    return true;
  if (!last)
    return add_death(self, (weft_death){node, .block = block->block});
  bool ok = true;
  if (weft_op_edges(last->op).count) {
    for (weft_flow_passage *passage = last->passages; passage < last->passages + last->passage_count; passage++)
      if (passage->stamp != flow->stamp && !weft_flow_is_live_in(flow, passage->target))
        ok &= add_death(self, (weft_death){node, .passage = passage});
    return ok;
  }
  if (!life->hands_on && weft_op_has(last->op, WEFT_TRAIT_TERMINATOR) && !last->is_return)
    return weft_op_error(flow->context, last->op, "is the last to use a buffer, so there is no place to free that");
  if (!life->hands_on)
    return add_death(self, (weft_death){node, .site = last});
  weft_regions regions = life->need == WEFT_NEEDED_INSIDE ? weft_op_regions(last->op) : (weft_regions){0};
  for (uint32_t i = 0; i < regions.count; i++)
    if (!weft_flow_is_live_in(flow, weft_flow_block_of(flow, regions.items[i].first)))
      ok &= add_death(self, (weft_death){node, .block = regions.items[i].first});
  return ok;
}

// A node dies inside the regions of an op only if it moves in one of them; otherwise once, after the op.
static bool find_deaths(const finder *self, const weft_flow_node *node) {
  weft_flow *flow = self->flow;
  if (!weft_flow_trace(flow, node))
    return false;
  mark_moves(flow, node);
  for (uint32_t i = 0; i < flow->touched.count; i++) {
    const weft_flow_block *block = flow->touched.items[i];
    bool is_outermost = block->block->region == node->block->block->region;
    if ((is_outermost || (block->life.can_end && block->parent->block->life.hands_on)) &&
        !die_in_block(self, node, block))
      return false;
  }
  return true;
}

bool weft_find_ownership(weft_flow *flow, const weft_map *manual, weft_death_vector *deaths) {
  finder self = {flow, .deaths = deaths};
  bool ok = true;
  for (uint32_t i = 0; i < flow->nodes.count; i++)
    flow->nodes.items[i]->facts = weft_map_get(manual, flow->nodes.items[i]->value) ? WEFT_MANUAL : 0;
  for (uint32_t i = 0; ok && i < flow->sites.count; i++)
    ok = examine(&self, flow->sites.items[i]);
  if (!ok || !find_reaches(&self))
    return false;
  find_manual(flow);
  weft_flow_spread(flow, RETURNED, 0, ANY_EDGE);
  for (uint32_t i = 0; ok && i < flow->nodes.count; i++)
    ok = settle_uses(&self, flow->nodes.items[i]);
  ok = ok && find_owners(flow);
  for (uint32_t i = 0; ok && i < flow->nodes.count; i++)
    ok = !(flow->nodes.items[i]->facts & WEFT_MAY_OWN) || find_deaths(&self, flow->nodes.items[i]);
  return ok && !flow->context->heap.exhausted;
}
