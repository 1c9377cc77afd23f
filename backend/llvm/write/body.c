// body.c: the blocks of a function, with phis for their arguments.
//
// One search from the entry gathers what each edge passes. Blocks that it does not reach are left out.
#include "llvm/write/writer.h"

#include <assert.h>

typedef struct arrival {
  const weft_block *source;
  uint32_t edge;
  const weft_use *values;
} arrival;

typedef struct block_plan {
  bool is_reached;
  weft_llvm_route *routes;
  WEFT_VECTOR(arrival) arrivals; // if it has arguments
} block_plan;

// Returns how many blocks there are.
static uint32_t number_all(const weft_region *body) {
  uint32_t blocks = 0, values = 0;
  for (weft_block *block = body->first; block; block = block->next) {
    block->mark = blocks++;
    for (uint32_t i = 0; i < block->argument_count; i++)
      block->arguments[i]->mark = values++;
    for (weft_op *op = block->first; op; op = op->next)
      if (op->result_count && !weft_llvm_is_inline(op))
        op->results->mark = values++;
  }
  return blocks;
}

// LLVM does not allow a switch to have a case twice.
static bool drop_repeated_cases(weft_context *context, const weft_op *op, weft_llvm_route *routes) {
  weft_map seen = {0};
  for (uint32_t edge = 1; edge < weft_op_edges(op).count; edge++) {
    const weft_attr *value = weft_attr_item(context, weft_llvm_switch_case_values(op), edge - 1);
    if (value && weft_map_get(&seen, value))
      routes[edge] = WEFT_LLVM_NEVER_TAKEN;
    else if (!value || !weft_map_set(&seen, &context->scratch, value, value))
      return false;
  }
  return true;
}

static bool plan_edges(weft_context *context, const weft_block *block, block_plan *plans) {
  weft_llvm_route *routes = WEFT_NEW(&context->scratch, weft_llvm_route, weft_block_edges(block).count);
  plans[block->mark].routes = routes;
  if (!routes ||
      (weft_op_is(block->last, &weft_llvm_switch_info) && !drop_repeated_cases(context, block->last, routes)))
    return false;
  uint32_t edge = 0;
  for (weft_branch branch = {.op = block->last}; weft_branch_next(&branch); edge++) {
    block_plan *target = &plans[branch.edge->block->mark];
    if (!branch.operands.count || routes[edge] == WEFT_LLVM_NEVER_TAKEN)
      continue;
    if (target->arrivals.count && target->arrivals.items[target->arrivals.count - 1].source == block)
      routes[edge] = WEFT_LLVM_DETOUR;
    if (!WEFT_PUSH(&context->scratch, target->arrivals, (arrival){block, edge, branch.operands.items}))
      return false;
  }
  return true;
}

static block_plan *plan_blocks(weft_context *context, const weft_region *body) {
  uint32_t count = number_all(body), found = 1;
  block_plan *plans = WEFT_NEW(&context->scratch, block_plan, count);
  const weft_block **queue = WEFT_NEW(&context->scratch, const weft_block *, count);
  if (!plans || !queue)
    return NULL;
  queue[0] = body->first;
  plans[0].is_reached = true;
  for (uint32_t next = 0; next < found; next++) {
    const weft_block *block = queue[next];
    if (!plan_edges(context, block, plans))
      return NULL;
    weft_edges edges = weft_block_edges(block);
    for (uint32_t i = 0; i < edges.count; i++) {
      block_plan *target = &plans[edges.items[i].block->mark];
      if (target->is_reached || plans[block->mark].routes[i] == WEFT_LLVM_NEVER_TAKEN)
        continue;
      target->is_reached = true;
      queue[found++] = edges.items[i].block;
    }
  }
  return plans;
}

// ---- Writing. The detour of edge E of the block bN is called bN.E.

void weft_llvm_put_target(weft_llvm_writer *self, const weft_op *terminator, uint32_t edge) {
  bool is_detour = self->routes[edge] == WEFT_LLVM_DETOUR;
  weft_edges edges = weft_op_edges(terminator);
  assert(edge < edges.count && "the terminator has no such edge");
  const weft_block *block = is_detour ? terminator->block : edges.items[edge].block;
  weft_llvm_put_number(self, "label %b", block->mark);
  if (is_detour)
    weft_llvm_put_number(self, ".", edge);
}

static void put_phi(weft_llvm_writer *self, const weft_value *argument, const block_plan *plans) {
  const block_plan *plan = &plans[weft_value_block(argument)->mark];
  weft_llvm_put_number(self, "  %v", argument->mark);
  weft_llvm_put(self, " = phi ");
  weft_llvm_put_type(self, argument->type);
  for (uint32_t i = 0; i < plan->arrivals.count; i++) {
    const arrival *from = &plan->arrivals.items[i];
    weft_llvm_put(self, i ? ", [ " : " [ ");
    weft_llvm_put_value(self, from->values[argument->index].value);
    weft_llvm_put_number(self, ", %b", from->source->mark);
    if (plans[from->source->mark].routes[from->edge] == WEFT_LLVM_DETOUR)
      weft_llvm_put_number(self, ".", from->edge);
    weft_llvm_put(self, " ]");
  }
  weft_llvm_put(self, "\n");
}

static void put_block(weft_llvm_writer *self, const weft_block *block, const block_plan *plans) {
  self->routes = plans[block->mark].routes;
  weft_llvm_put_number(self, "b", block->mark);
  weft_llvm_put(self, ":\n");
  for (uint32_t i = 0; block->previous && i < block->argument_count; i++)
    put_phi(self, block->arguments[i], plans);
  for (const weft_op *op = block->first; op && weft_llvm_is_writing(self); op = op->next)
    weft_llvm_put_instruction(self, op);
  weft_edges edges = weft_block_edges(block);
  for (uint32_t i = 0; i < edges.count; i++)
    if (self->routes[i] == WEFT_LLVM_DETOUR)
      weft_buffer_format(&self->out, "b%u.%u:\n  br label %%b%u\n", block->mark, i, edges.items[i].block->mark);
}

void weft_llvm_put_body(weft_llvm_writer *self, const weft_region *body) {
  const block_plan *plans = plan_blocks(self->context, body);
  for (const weft_block *block = body->first; plans && block && weft_llvm_is_writing(self); block = block->next)
    if (plans[block->mark].is_reached)
      put_block(self, block, plans);
}
