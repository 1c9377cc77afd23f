// deallocate.c: the pass `buffer-deallocation-pipeline`, which carries out what ownership.c decides.
//
// A value that owns its buffer on some paths only has a *token* beside it, which goes wherever the value goes. That is
// an `i1`; or, if the buffer may have several owners, a cell on the heap that holds twice their number, plus one if the
// buffer is this function's to free.
#include "passes/buffers/deallocate.h"

#include "arith.def.h"
#include "buffers.def.h"
#include "ir/context.h"
#include "ir/fields.h"
#include "memref.def.h"
#include "passes/arithmetic.h"
#include "passes/buffers/echoes.h"
#include "passes/buffers/edit.h"
#include "passes/buffers/ownership.h"
#include "rewrite/analysis.h"
#include "rewrite/dead_code.h"
#include "scf.def.h"
#include "weft/verify.h"

typedef enum ownership { NEVER, ALWAYS, FLAGGED, COUNTED } ownership;
enum { OURS = 1, REFERENCE = 2 }; // in a cell

typedef struct deallocator {
  weft_context *context;
  weft_flow flow;
  weft_block *entry;
  weft_value **tokens;                                   // by node
  weft_value *truths[2], *numbers[REFERENCE + OURS + 1]; // constants, once they are needed
} deallocator;

static ownership ownership_of(const weft_flow_node *node) {
  if (!node || !(node->facts & WEFT_MAY_OWN))
    return NEVER;
  return node->facts & WEFT_COUNTED ? COUNTED : node->facts & WEFT_MAY_BORROW ? FLAGGED : ALWAYS;
}

static bool has_token(const weft_flow_node *node) { return ownership_of(node) >= FLAGGED; }

// ---- Small pieces of IR

static weft_builder at_start(weft_context *context, weft_block *block, weft_loc loc) {
  return (weft_builder){context, block, block->first, loc};
}

static weft_value *truth(deallocator *self, bool value) {
  weft_builder builder = at_start(self->context, self->entry, weft_block_owner(self->entry)->loc);
  const weft_attr *attr = weft_attr_bool(self->context, value);
  if (!self->truths[value] && attr)
    self->truths[value] = weft_op_result(weft_arith_constant_build(&builder, attr));
  return self->truths[value];
}

static weft_value *number(deallocator *self, uint32_t value) {
  weft_builder builder = at_start(self->context, self->entry, weft_block_owner(self->entry)->loc);
  return self->numbers[value] = self->numbers[value] ? self->numbers[value] : weft_make_index(&builder, value);
}

static const weft_type *token_type(weft_context *context, ownership kind) {
  return kind == FLAGGED ? weft_type_integer(context, 1, WEFT_SIGNLESS)
                         : weft_type_memref(context, (weft_shape){0}, weft_type_index(context), NULL, NULL);
}

static weft_value *choose(const weft_builder *builder, weft_value *condition, weft_value *yes, weft_value *no) {
  return yes == no ? yes : weft_op_result(weft_arith_select_build(builder, condition, yes, no));
}

static weft_value *compare(deallocator *self, const weft_builder *builder, weft_arith_int_predicate predicate,
                           weft_value *count, uint32_t other) {
  return weft_make_comparison(builder, predicate, count, number(self, other));
}

// Gives a region of an `scf.if` its block, and a builder for that. It yields `value` if the op has a result.
static bool enter(weft_op *choice, uint32_t region, weft_value *value, const weft_builder *outside,
                  weft_builder *inside) {
  *inside = (weft_builder){outside->context, .loc = outside->loc};
  inside->block = choice ? weft_block_create(outside->context, &weft_op_regions(choice).items[region]) : NULL;
  return inside->block &&
         (inside->next = weft_scf_yield_build(inside, (weft_value_list){&value, choice->result_count}));
}

static bool enter_if(const weft_builder *outside, weft_value *condition, weft_builder *inside) {
  weft_op *choice = condition ? weft_scf_if_build(outside, condition, (weft_type_list){&condition->type, 0}) : NULL;
  return enter(choice, 0, NULL, outside, inside);
}

// ---- Cells

static weft_value *load(const weft_builder *builder, weft_value *cell) {
  return weft_op_result(weft_memref_load_build(builder, cell, (weft_value_list){0}, NULL, NULL));
}

static bool store(const weft_builder *builder, weft_value *count, weft_value *cell) {
  return weft_memref_store_build(builder, count, cell, (weft_value_list){0}, NULL, NULL);
}

// `flag` says at run time whether the buffer is ours; if it is NULL, `is_ours` does.
static weft_value *new_cell(deallocator *self, const weft_builder *builder, weft_value *flag, bool is_ours) {
  weft_value *count = number(self, REFERENCE + (flag || is_ours ? OURS : 0));
  if (flag)
    count = choose(builder, flag, count, number(self, REFERENCE));
  weft_value *cell = weft_buffers_allocate(builder, token_type(self->context, COUNTED), NULL, NULL);
  return store(builder, count, cell) ? cell : NULL;
}

static weft_value *retain(deallocator *self, const weft_builder *builder, weft_value *cell) {
  weft_value *step = number(self, REFERENCE);
  weft_value *count = weft_op_result(weft_arith_addi_build(builder, load(builder, cell), step, NULL));
  return store(builder, count, cell) ? cell : NULL;
}

// Gives up one value's claim to a buffer.
static bool release(deallocator *self, const weft_builder *builder, ownership kind, weft_value *buffer,
                    weft_value *token) {
  weft_builder if_last, if_ours;
  if (kind <= ALWAYS)
    return kind == NEVER || weft_memref_dealloc_build(builder, buffer);
  if (kind == FLAGGED)
    return enter_if(builder, token, &if_ours) && weft_memref_dealloc_build(&if_ours, buffer);
  weft_value *step = number(self, REFERENCE);
  weft_value *count = weft_op_result(weft_arith_subi_build(builder, load(builder, token), step, NULL));
  return store(builder, count, token) &&
         enter_if(builder, compare(self, builder, WEFT_ARITH_INT_PREDICATE_ULT, count, REFERENCE), &if_last) &&
         weft_memref_dealloc_build(&if_last, token) &&
         release(self, &if_last, FLAGGED, buffer, compare(self, &if_last, WEFT_ARITH_INT_PREDICATE_EQ, count, OURS));
}

// ---- Receiving tokens

static bool add_arguments(deallocator *self) {
  for (uint32_t i = 0; i < self->flow.nodes.count; i++) {
    const weft_flow_node *node = self->flow.nodes.items[i];
    if (!node->site && has_token(node) &&
        !(self->tokens[i] =
              weft_block_add_argument(self->context, node->block->block, token_type(self->context, ownership_of(node)),
                                      weft_value_loc(node->value))))
      return false;
  }
  return true;
}

// Replaces a region op with one that also gives the tokens of its results.
static bool add_results(deallocator *self, weft_flow_site *site) {
  weft_flow *flow = &self->flow;
  weft_op *old = site->op;
  const weft_type **types = WEFT_NEW(&flow->arena, const weft_type *, 2 * (size_t)old->result_count);
  uint32_t count = old->result_count;
  for (uint32_t i = 0; types && i < old->result_count; i++) {
    const weft_flow_node *node = weft_flow_node_of(flow, &old->results[i]);
    types[i] = old->results[i].type;
    if (has_token(node))
      types[count++] = token_type(self->context, ownership_of(node));
  }
  if (count == old->result_count)
    return !self->context->heap.exhausted;
  weft_arena_mark mark = weft_arena_save(&self->context->scratch);
  weft_op_parts parts = weft_op_parts_of(self->context, old);
  parts.result_types = (weft_type_list){types, count};
  weft_op *op = weft_op_remake(self->context, old, &parts);
  weft_arena_rewind(&self->context->scratch, mark);
  if (!op)
    return false;
  for (uint32_t i = 0, next = old->result_count; i < old->result_count; i++) {
    weft_flow_node *node = weft_flow_node_of(flow, &old->results[i]);
    weft_value_replace_uses(&old->results[i], &op->results[i]);
    if (node)
      node->value = &op->results[i];
    if (has_token(node))
      self->tokens[node->index] = &op->results[next++];
  }
  weft_op_erase(self->context, old);
  site->op = op;
  return true;
}

// ---- Handing them on

// The token that goes with a use, for a receiver of some kind that has one.
static weft_value *give(deallocator *self, const weft_builder *builder, const weft_flow_use *use, ownership to) {
  ownership from = use->kind == WEFT_FLOW_LEND ? NEVER : ownership_of(use->from);
  weft_value *token = from >= FLAGGED ? self->tokens[use->from->index] : NULL;
  if (from == COUNTED)
    return use->kind == WEFT_FLOW_SHARE ? retain(self, builder, token) : token;
  if (to == COUNTED)
    return new_cell(self, builder, token, from == ALWAYS);
  return token ? token : truth(self, from == ALWAYS);
}

static bool hand_on(deallocator *self, const weft_flow_use *use) {
  ownership to = ownership_of(use->to);
  bool builds = to == COUNTED && !(use->kind == WEFT_FLOW_MOVE && ownership_of(use->from) == COUNTED);
  weft_builder builder = {0};
  if (builds && !weft_passage_builder(&self->flow, use->passage, &builder))
    return false;
  weft_value *token = give(self, &builder, use, to);
  return token && WEFT_PUSH(&self->flow.arena, use->passage->added, token);
}

// Both operands are handed on, and the one that is not chosen is released.
static bool select_token(deallocator *self, const weft_flow_site *site) {
  weft_op *op = site->op;
  const weft_flow_node *result = site->uses.items[0]->to;
  ownership kind = ownership_of(result);
  weft_builder builder = weft_builder_before(self->context, op);
  weft_value *condition = weft_builtin_select_like_condition(self->context, op), *buffers[2], *tokens[2] = {0};
  bool is_swapped =
      weft_flow_operand(site->uses.items[0])->value != weft_builtin_select_like_true_value(self->context, op);
  for (uint32_t i = 0; i < 2; i++) {
    const weft_flow_use *use = site->uses.items[i ^ is_swapped];
    buffers[i] = weft_flow_operand(use)->value;
    if (kind >= FLAGGED && !(tokens[i] = give(self, &builder, use, kind)))
      return false;
  }
  if (kind >= FLAGGED && !(self->tokens[result->index] = choose(&builder, condition, tokens[0], tokens[1])))
    return false;
  builder.next = op->next;
  weft_value *other = choose(&builder, condition, buffers[1], buffers[0]);
  weft_value *token = choose(&builder, condition, tokens[1], tokens[0]);
  return release(self, &builder, kind, other, token);
}

// Makes a result the caller's: the buffer itself if this is its only owner, and else a copy.
static weft_value *give_to_caller(deallocator *self, const weft_builder *builder, const weft_flow_use *use) {
  weft_value *buffer = weft_flow_operand(use)->value, *token = self->tokens[use->from->index];
  ownership kind = use->kind == WEFT_FLOW_MOVE ? ownership_of(use->from) : NEVER;
  if (kind == ALWAYS || use->from->facts & WEFT_MANUAL || weft_map_get(self->flow.echoes, weft_flow_operand(use)))
    return buffer;
  if (kind == NEVER)
    return weft_buffers_clone(builder, buffer, true, NULL);
  weft_value *is_alone =
      kind == FLAGGED ? token
                      : compare(self, builder, WEFT_ARITH_INT_PREDICATE_EQ, load(builder, token), REFERENCE + OURS);
  weft_op *choice = weft_scf_if_build(builder, is_alone, (weft_type_list){&buffer->type, 1});
  weft_builder kept, copied;
  if (!enter(choice, 0, buffer, builder, &kept) || !enter(choice, 1, buffer, builder, &copied))
    return NULL;
  weft_value *copy = weft_buffers_clone(&copied, buffer, true, NULL);
  if (!copy ||
      (kind == COUNTED && !(weft_memref_dealloc_build(&kept, token) && release(self, &copied, kind, buffer, token))))
    return NULL;
  weft_use_set(copied.next->operands, copy);
  return choice->results;
}

static bool pass_tokens(deallocator *self, const weft_flow_site *site) {
  weft_builder builder = weft_builder_before(self->context, site->op);
  for (uint32_t i = 0; i < site->uses.count; i++) {
    const weft_flow_use *use = site->uses.items[i];
    weft_value *result = site->is_return ? give_to_caller(self, &builder, use) : NULL;
    if (site->is_return ? !result : use->passage && has_token(use->to) && !hand_on(self, use))
      return false;
    if (result)
      weft_use_set(weft_flow_operand(use), result);
  }
  return site->uses.count != 2 || site->passages || ownership_of(site->uses.items[0]->to) == NEVER ||
         select_token(self, site);
}

// ---- Functions

static bool bury(deallocator *self, weft_death death) {
  const weft_flow_node *node = death.node;
  const weft_flow_passage *passage = death.passage;
  weft_builder builder;
  if (passage && !passage->detour && passage->target->predecessors.count == 1)
    builder = at_start(self->context, passage->target->block, passage->site->op->loc);
  else if (death.block)
    builder = at_start(self->context, death.block, weft_value_loc(node->value));
  else if (death.site)
    builder = (weft_builder){self->context, death.site->op->block,
                             death.site->is_return ? death.site->op : death.site->op->next, death.site->op->loc};
  else if (!weft_passage_builder(&self->flow, death.passage, &builder))
    return false;
  if (death.site && !builder.next && !weft_region_declares(builder.block->region, WEFT_REGION_UNTERMINATED))
    return weft_op_error(self->context, death.site->op, "ends its block, so a buffer cannot be freed after it");
  return release(self, &builder, ownership_of(node), node->value, self->tokens[node->index]);
}

static bool deallocate(deallocator *self, weft_op *function, const weft_map *manual) {
  weft_flow *flow = &self->flow;
  weft_death_vector deaths = {0};
  bool ok = weft_flow_add_function(flow, function) && weft_find_ownership(flow, manual, &deaths) &&
            (self->tokens = WEFT_NEW(&flow->arena, weft_value *, flow->nodes.count)) && add_arguments(self);
  for (uint32_t i = 0; ok && i < flow->sites.count; i++)
    ok = !weft_op_regions(flow->sites.items[i]->op).count || add_results(self, flow->sites.items[i]);
  for (uint32_t i = 0; ok && i < flow->nodes.count; i++) {
    const weft_flow_node *node = flow->nodes.items[i];
    if (ownership_of(node) == COUNTED && !node->sources.count) {
      weft_builder builder = weft_builder_before(self->context, node->site->op);
      ok = (self->tokens[i] = new_cell(self, &builder, NULL, true)) != NULL;
    }
  }
  for (uint32_t i = 0; ok && i < flow->sites.count; i++)
    ok = pass_tokens(self, flow->sites.items[i]);
  for (uint32_t i = 0; ok && i < deaths.count; i++)
    ok = bury(self, deaths.items[i]);
  for (uint32_t i = 0; ok && i < flow->sites.count; i++)
    ok = weft_site_finish(flow, flow->sites.items[i]);
  return ok;
}

bool weft_deallocate(weft_pass *pass, const weft_map *manual, bool finds_echoes) {
  weft_context *context = pass->context;
  weft_arena arena = {.heap = &context->heap};
  weft_map echoes = {0};
  pass->changed_nothing = !finds_echoes || !weft_erase_unreachable_blocks(context, pass->op);
  if (!pass->changed_nothing)
    weft_analyses_keep(pass->analyses, 0);
  bool ok = !context->heap.exhausted && (!finds_echoes || weft_find_echoes(pass, &arena, &echoes));
  for (weft_op *op = pass->op; ok && op; op = weft_walk_next(pass->op, op)) {
    const weft_region *body = weft_flow_body(context, op);
    if (!body)
      continue;
    deallocator self = {context, .flow = {context, .arena.heap = &context->heap, .echoes = &echoes},
                        .entry = body->first};
    ok = deallocate(&self, op, manual) && !context->heap.exhausted;
    pass->changed_nothing &= !self.flow.sites.count;
    weft_arena_free(&self.flow.arena);
  }
  weft_arena_free(&arena);
  return ok;
}

bool weft_buffers_buffer_deallocation_pipeline_run(weft_pass *pass) {
  return weft_deallocate(pass, &(weft_map){0},
                         weft_buffers_buffer_deallocation_pipeline_private_function_dynamic_ownership(pass->options));
}
