// graph.c: tidies a region's blocks, and reads them as a graph.
//
// Structured code has one end, so terminators that leave the region in the same way become jumps to one block that
// does. `ub.unreachable` needs no such block: as control never gets past it, it may fall into whatever comes next.
#include "passes/lift/graph.h"

#include "cf.def.h"
#include "ir/dominance.h"
#include "support/map.h"
#include "ub.def.h"

static bool erase_unreachable_blocks(weft_lift_graph *graph) {
  weft_dominance tree = weft_dominance_compute(graph->region, graph->arena);
  if (!tree.nodes)
    return false;
  for (weft_block *block = graph->region->first; block; block = block->next)
    for (weft_op *op = block->first; op && !weft_is_reachable(tree, block); op = op->next)
      weft_op_drop_references(op);
  for (weft_block *block = graph->region->first, *next; block; block = next) {
    next = block->next;
    if (!weft_is_reachable(tree, block))
      weft_block_erase(graph->context, block);
  }
  return true;
}

static bool check_branch(weft_context *context, const weft_op *op) {
  if (weft_op_is(op, &weft_cf_switch_info))
    return weft_type_signedness(weft_cf_switch_flag(op)->type) == WEFT_SIGNLESS ||
           weft_error(context, op->loc, "cannot lift a 'cf.switch' whose flag is not signless");
  return weft_op_is(op, &weft_cf_br_info) || weft_op_is(op, &weft_cf_cond_br_info) ||
         weft_error(context, op->loc, "cannot lift '%s': only 'cf.br', 'cf.cond_br' and 'cf.switch' can be lifted",
                    weft_op_name(op));
}

// ---- Exits

// A key that two terminators share if they differ only in their operands; NULL if memory runs out.
static const void *exit_key(weft_lift_graph *graph, const weft_op *op) {
  if (op->result_count || weft_op_regions(op).count)
    return op;
  const weft_attr *absent = weft_type_none(graph->context);
  const weft_attr **parts = WEFT_NEW(graph->arena, const weft_attr *, 2 + op->kind->slot_count + op->operand_count);
  if (!absent || !parts)
    return NULL;
  uint32_t count = 0;
  parts[count++] = op->kind->name;
  parts[count++] = op->extra ? op->extra : absent;
  for (uint32_t i = 0; i < op->kind->slot_count; i++)
    parts[count++] = weft_op_slots(op)[i] ? weft_op_slots(op)[i] : absent;
  for (uint32_t i = 0; i < op->operand_count; i++)
    parts[count++] = op->operands[i].value->type;
  return weft_attr_array(graph->context, (weft_attr_list){parts, count});
}

// Adds a branch to `exit` after `op`, with the same operands.
static bool branch_to_exit(weft_lift_graph *graph, const weft_op *op, weft_block *exit) {
  weft_value **values = WEFT_NEW(graph->arena, weft_value *, op->operand_count);
  for (uint32_t i = 0; values && i < op->operand_count; i++)
    values[i] = op->operands[i].value;
  weft_builder builder = {graph->context, op->block, NULL, op->loc};
  return values && weft_cf_br_build(&builder, exit, (weft_value_list){values, op->operand_count});
}

// Moves a terminator to the empty block `exit`, whose arguments become its operands.
static bool fill_exit(weft_lift_graph *graph, weft_op *op, weft_block *exit) {
  for (uint32_t i = 0; i < op->operand_count; i++) {
    weft_value *argument = weft_block_add_argument(graph->context, exit, op->operands[i].value->type, op->loc);
    if (!argument)
      return false;
    weft_use_set(&op->operands[i], argument);
  }
  weft_op_move(op, exit, NULL);
  graph->exit_count++;
  return true;
}

// Replaces a terminator with a branch to the block for its kind, which `exits` holds by exit_key.
static bool merge_exit(weft_lift_graph *graph, weft_map *exits, weft_op *op) {
  const void *key = exit_key(graph, op);
  if (!key)
    return false;
  weft_block *exit = weft_map_get(exits, key);
  if (!exit) {
    exit = weft_block_create(graph->context, graph->region);
    return exit && weft_map_set(exits, graph->arena, key, exit) && branch_to_exit(graph, op, exit) &&
           fill_exit(graph, op, exit);
  }
  if (!branch_to_exit(graph, op, exit))
    return false;
  weft_op_erase(graph->context, op);
  return true;
}

static bool prepare_terminators(weft_lift_graph *graph) {
  weft_map exits = {0};
  const weft_block *last = graph->region->last;
  for (weft_block *block = graph->region->first; block != last->next; block = block->next) {
    weft_op *op = block->last;
    if (weft_op_edges(op).count ? !check_branch(graph->context, op)
                                : !weft_op_is(op, &weft_ub_unreachable_info) && !merge_exit(graph, &exits, op))
      return false;
  }
  return true;
}

// ---- Nodes

static bool read_jumps(weft_lift_graph *graph, weft_lift_node *node) {
  node->jumps = WEFT_NEW(graph->arena, weft_lift_jump, weft_block_edges(node->block).count);
  for (weft_branch branch = {.op = node->block->last}; node->jumps && weft_branch_next(&branch);) {
    weft_lift_node *destination = &graph->nodes[branch.edge->block->mark];
    node->jumps[node->jump_count++] = (weft_lift_jump){destination, destination, branch.operands, NULL};
  }
  return node->jumps != NULL;
}

bool weft_lift_read_graph(weft_lift_graph *graph) {
  if (!erase_unreachable_blocks(graph) || !prepare_terminators(graph))
    return false;
  for (weft_block *block = graph->region->first; block; block = block->next)
    block->mark = graph->node_count++;
  graph->nodes = WEFT_NEW(graph->arena, weft_lift_node, graph->node_count);
  if (!graph->nodes)
    return false;
  for (weft_block *block = graph->region->first; block; block = block->next) {
    weft_lift_node *node = &graph->nodes[block->mark];
    node->block = block;
    node->is_exit = block->mark >= graph->node_count - graph->exit_count;
    if (!node->is_exit && !read_jumps(graph, node))
      return false;
  }
  return true;
}
