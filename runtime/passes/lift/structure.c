// structure.c: writes a graph as structured code, in one pass and without copying a block.
//
// A jump does not go anywhere. It assigns the number of its target to the label, and control falls out of the regions
// round it until it meets that target. A node is written once all the jumps to it have been, in the innermost scope
// that holds them all; so a block with one predecessor lands in the arm of its branch, and a join just after the `if`
// that it joins. If other jumps must get past a node, it is guarded by a test of the label:
//
//   if (a) { A; label = c ? 1 : 2 } else { label = 1 }
//   if (label == 1) { ONE; label = 2 }
//   TWO
//
// Code that was structured to begin with needs no guard. A loop is a `while` that repeats as long as the label is that
// of its latch; an irreducible one starts each trip with a switch between its entries.
//
// Any node may be written further out than it has to be, at the price of a guard. That keeps a run of early returns
// from nesting as deep as it is long: past a certain depth, only the bodies of loops take in nodes.
#include "cf.def.h"
#include "passes/arithmetic.h"
#include "passes/lift/switch.h"
#include "ub.def.h"
#include "weft/text.h"

enum { FLATTENING_DEPTH = 32 };

// A block that is being written.
typedef struct scope {
  struct scope *parent;
  weft_block *block;
  const weft_lift_loop *loop; // the innermost that it is in
  uint32_t depth;
  uint32_t start_time, outer_jump_count; // the clock, and how many jumps were pending, when it was opened
  weft_lift_node *ready;                 // a list of the nodes that can be written in it now
} scope;

typedef struct writer {
  weft_lift_graph *graph;
  weft_lift_values values;
  scope *scope;
  uint32_t clock; // counts jumps
  uint32_t label_count;
} writer;

static bool write_node(writer *self, const weft_lift_node *node);
static bool write_ready_nodes(writer *self);

static weft_builder builder_at(const writer *self, weft_loc loc) {
  return (weft_builder){self->graph->context, self->scope->block, NULL, loc};
}

static weft_loc loc_of(const weft_lift_node *node) { return weft_lift_first_block(node)->last->loc; }

// The node of the block that an entry of a loop starts with.
static weft_lift_node *block_of_entry(const weft_lift_loop *loop, uint32_t index) {
  weft_lift_node *entry = loop->entries.items[index];
  return entry->heads ? entry->heads->entries.items[0] : entry;
}

// ---- Scopes

static bool open_scope(writer *self, weft_lift_arm *arm, const weft_lift_loop *loop) {
  scope *inner = WEFT_NEW(self->graph->arena, scope, 1);
  if (!inner || !weft_lift_open_arm(&self->values, arm))
    return false;
  *inner = (scope){self->scope, arm->block, loop, self->scope->depth + 1, self->clock, self->values.label.pending_count,
                   NULL};
  self->scope = inner;
  return true;
}

// Undoes open_scope, and passes on whether writing the scope `succeeded`.
static bool close_scope(writer *self, weft_lift_arm *arm, bool succeeded) {
  self->scope = self->scope->parent;
  return succeeded && weft_lift_close_arm(&self->values, arm);
}

static bool can_hold(const scope *candidate, const weft_lift_node *node) {
  if (candidate->loop != node->loop || candidate->start_time > node->first_arrival_time)
    return false;
  return candidate->depth <= FLATTENING_DEPTH || candidate->loop != candidate->parent->loop;
}

// Whether every jump that is pending in the current scope goes to `node`.
static bool is_certain(const writer *self, const weft_lift_node *node) {
  return node && node->arrival_count == self->values.label.pending_count - self->scope->outer_jump_count;
}

// ---- Jumps

// The irreducible loop whose head or latch a jump goes to, or NULL.
static const weft_lift_loop *irreducible_target(const weft_lift_jump *jump) {
  const weft_lift_node *target = jump->target;
  const weft_lift_loop *loop = target->block || target->heads ? target->heads : target->loop;
  return loop && loop->entries.count > 1 ? loop : NULL;
}

static bool number_entries(writer *self, const weft_lift_loop *loop) {
  for (uint32_t i = 0; i < loop->entries.count; i++) {
    weft_lift_node *entry = block_of_entry(loop, i);
    entry->selector =
        weft_lift_constant(&self->values, weft_attr_integer(self->graph->context, self->values.selector.type, i));
    if (!entry->selector)
      return false;
  }
  return true;
}

static bool send(writer *self, weft_lift_variable *variable, weft_value *value) {
  bool assigned = weft_lift_assign(&self->values, variable, value);
  variable->pending_count++;
  return assigned;
}

// Notes a jump at its target. After the last one, the target is ready to be written.
static void arrive(writer *self, weft_lift_jump *jump) {
  weft_lift_node *node = jump->target;
  if (!node->arrival_count++)
    node->first_arrival_time = self->clock;
  self->clock++;
  jump->earlier_arrival = node->last_arrival;
  node->last_arrival = jump;
  bool is_latch = !node->block && !node->heads;
  if (node->arrival_count < node->predecessor_count || node->is_exit || is_latch)
    return;
  scope *home = self->scope;
  while (!can_hold(home, node))
    home = home->parent;
  node->next_ready = home->ready;
  home->ready = node;
}

static bool write_jump(writer *self, weft_lift_jump *jump) {
  weft_lift_values *values = &self->values;
  weft_lift_node *target = jump->target;
  if (!target->label)
    target->label =
        weft_lift_constant(values, weft_attr_integer(self->graph->context, values->label.type, self->label_count++));
  for (uint32_t i = 0; i < jump->operands.count; i++)
    if (!send(self, jump->destination->parameters[i], jump->operands.items[i].value))
      return false;
  arrive(self, jump);
  const weft_lift_loop *loop = irreducible_target(jump);
  if (loop && !jump->destination->selector && !number_entries(self, loop))
    return false;
  return send(self, &values->label, target->label) &&
         (!loop || send(self, &values->selector, jump->destination->selector));
}

// Ends the jumps to a node, so that they are pending no more.
static void receive_jumps(writer *self, const weft_lift_node *node) {
  for (const weft_lift_jump *jump = node->last_arrival; jump; jump = jump->earlier_arrival) {
    self->values.label.pending_count--;
    self->values.selector.pending_count -= irreducible_target(jump) != NULL;
    for (uint32_t i = 0; i < jump->operands.count; i++)
      jump->destination->parameters[i]->pending_count--;
  }
}

// An `i1` that says whether control is bound for `node`.
static weft_value *test_label(writer *self, const weft_lift_node *node, weft_loc loc) {
  weft_builder builder = builder_at(self, loc);
  return weft_make_comparison(&builder, WEFT_ARITH_INT_PREDICATE_EQ, weft_lift_read(&self->values, &self->values.label),
                              node->label);
}

// ---- Blocks

static bool finish_choice(writer *self, weft_lift_choice *choice, weft_loc loc) {
  weft_builder builder = builder_at(self, loc);
  choice->drops_label = is_certain(self, self->scope->ready);
  return weft_lift_build_choice(&self->values, &builder, choice);
}

// Writes a branch that has several successors.
static bool write_branch(writer *self, const weft_lift_node *node, const weft_op *op) {
  weft_lift_choice choice = {.arms = {WEFT_NEW(self->graph->arena, weft_lift_arm, node->jump_count), node->jump_count}};
  weft_builder builder = builder_at(self, op->loc);
  if (weft_op_is(op, &weft_cf_cond_br_info))
    choice.condition = weft_cf_cond_br_condition(op);
  else if (!weft_lift_read_switch(&self->values, &builder, op, &choice))
    return false;
  for (uint32_t i = 0; i < node->jump_count; i++) {
    if (!choice.arms.items || !open_scope(self, &choice.arms.items[i], self->scope->loop) ||
        !close_scope(self, &choice.arms.items[i], write_jump(self, &node->jumps[i]) && write_ready_nodes(self)))
      return false;
  }
  return finish_choice(self, &choice, op->loc);
}

// Replaces a block's arguments with the values of its parameters.
static bool bind_arguments(writer *self, const weft_lift_node *node) {
  for (uint32_t i = 0; node->parameters && i < node->block->argument_count; i++) {
    weft_value *value = weft_lift_read(&self->values, node->parameters[i]);
    if (!value)
      return false;
    weft_value_replace_uses(node->block->arguments[i], value);
  }
  return true;
}

// Moves a block's ops to the current scope, and writes its jumps.
static bool write_block(writer *self, const weft_lift_node *node) {
  weft_op *terminator = node->block->last;
  if (!bind_arguments(self, node))
    return false;
  while (node->block != self->scope->block && node->block->first != terminator)
    weft_op_move(node->block->first, self->scope->block, NULL);
  if (node->jump_count > 1 ? !write_branch(self, node, terminator) : node->jump_count && !write_jump(self, node->jumps))
    return false;
  weft_op_erase(self->graph->context, terminator);
  return true;
}

// ---- Loops

static bool carry(writer *self, weft_lift_variables *carried, weft_lift_variable *variable) {
  if (variable->mark < carried->count && carried->items[variable->mark] == variable)
    return true;
  variable->mark = carried->count;
  return WEFT_PUSH(self->graph->arena, *carried, variable);
}

// Lists the variables that a trip of a loop starts by reading.
static bool find_carried(writer *self, const weft_lift_loop *loop, weft_lift_variables *carried) {
  for (uint32_t i = 0; i < loop->entries.count; i++) {
    const weft_lift_node *entry = block_of_entry(loop, i);
    for (uint32_t k = 0; k < entry->block->argument_count; k++)
      if (!carry(self, carried, entry->parameters[k]))
        return false;
  }
  return loop->entries.count == 1 || carry(self, carried, &self->values.selector);
}

static bool read_all(writer *self, weft_lift_variables variables, weft_value_list *list) {
  weft_value **items = WEFT_NEW(self->graph->arena, weft_value *, variables.count);
  for (uint32_t i = 0; items && i < variables.count; i++) {
    items[i] = weft_lift_read(&self->values, variables.items[i]);
    if (!items[i])
      return false;
  }
  *list = (weft_value_list){items, variables.count};
  return items != NULL;
}

// Writes the switch that a trip of an irreducible loop starts with.
static bool write_entries(writer *self, const weft_lift_loop *loop, weft_loc loc) {
  uint32_t count = loop->entries.count;
  weft_lift_choice choice = {.condition = self->values.selector.value,
                             .cases = weft_lift_number_cases(self->graph, count),
                             .arms = {WEFT_NEW(self->graph->arena, weft_lift_arm, count), count}};
  if (!choice.cases || !choice.arms.items)
    return false;
  for (uint32_t i = 0; i < count; i++) {
    if (!open_scope(self, &choice.arms.items[i], loop) ||
        !close_scope(self, &choice.arms.items[i], write_node(self, loop->entries.items[i]) && write_ready_nodes(self)))
      return false;
  }
  return finish_choice(self, &choice, loc);
}

// Writes one trip of a loop in the current scope, and says how the next starts.
static bool write_trip(writer *self, const weft_lift_loop *loop, weft_lift_variables carried,
                       weft_lift_repetition *repetition) {
  weft_context *context = self->graph->context;
  weft_loc loc = loc_of(&loop->head);
  for (uint32_t i = 0; i < carried.count; i++)
    if (!weft_lift_assign(&self->values, carried.items[i],
                          weft_block_add_argument(context, self->scope->block, carried.items[i]->type, loc)))
      return false;
  if (!(loop->entries.count > 1 ? write_entries(self, loop, loc) : write_block(self, loop->entries.items[0])) ||
      !write_ready_nodes(self))
    return false;
  repetition->condition = is_certain(self, &loop->latch)
                              ? weft_lift_constant(&self->values, weft_attr_bool(context, true))
                              : test_label(self, &loop->latch, loc);
  receive_jumps(self, &loop->latch);
  return repetition->condition && read_all(self, carried, &repetition->next);
}

static bool write_loop(writer *self, const weft_lift_loop *loop) {
  weft_builder builder = builder_at(self, loc_of(&loop->head));
  if (self->scope->depth >= WEFT_NESTING_LIMIT)
    return weft_lift_report_depth(builder.context, builder.loc);
  weft_lift_variables carried = {0};
  weft_lift_repetition repetition = {0};
  if (!find_carried(self, loop, &carried) || !read_all(self, carried, &repetition.first) ||
      !open_scope(self, &repetition.body, loop) ||
      !close_scope(self, &repetition.body, write_trip(self, loop, carried, &repetition)))
    return false;
  repetition.drops_label = is_certain(self, self->scope->ready);
  return weft_lift_build_repetition(&self->values, &builder, &repetition);
}

// ---- Sequences

static bool write_node(writer *self, const weft_lift_node *node) {
  return node->heads ? write_loop(self, node->heads) : write_block(self, node);
}

static bool write_guarded(writer *self, const weft_lift_node *node) {
  weft_loc loc = loc_of(node);
  weft_lift_arm arms[2];
  weft_lift_choice choice = {.condition = test_label(self, node, loc), .arms = {arms, 2}, .is_guard = true};
  return choice.condition && open_scope(self, &arms[0], self->scope->loop) &&
         close_scope(self, &arms[0], write_node(self, node) && write_ready_nodes(self)) &&
         weft_lift_open_arm(&self->values, &arms[1]) && finish_choice(self, &choice, loc);
}

// Writes nodes in the current scope until no more can go there.
static bool write_ready_nodes(writer *self) {
  while (self->scope->ready) {
    const weft_lift_node *node = self->scope->ready;
    self->scope->ready = node->next_ready;
    bool needs_guard = !is_certain(self, node);
    receive_jumps(self, node);
    if (!(needs_guard ? write_guarded(self, node) : write_node(self, node)))
      return false;
  }
  return true;
}

// ---- The whole region

// Replaces the block of an exit with one that has no arguments, or with the current one if there is no other exit.
static bool write_exit(writer *self, weft_lift_node *exit) {
  weft_lift_graph *graph = self->graph;
  weft_block *block = graph->exit_count == 1 ? self->scope->block : weft_block_create(graph->context, graph->region);
  if (!block || !bind_arguments(self, exit))
    return false;
  weft_op_move(exit->block->last, block, NULL);
  weft_block_erase(graph->context, exit->block);
  exit->block = block;
  return true;
}

// Ends the entry block, and erases the blocks that have been emptied.
static bool write_end(writer *self) {
  weft_lift_graph *graph = self->graph;
  for (uint32_t i = 1; i < graph->node_count; i++) {
    if (!graph->nodes[i].is_exit)
      weft_block_erase(graph->context, graph->nodes[i].block);
    else if (!write_exit(self, &graph->nodes[i]))
      return false;
  }
  weft_builder builder = builder_at(self, graph->region->owner->loc);
  if (graph->exit_count == 0)
    return weft_ub_unreachable_build(&builder) != NULL;
  return graph->exit_count == 1 || weft_lift_switch_to_exits(&self->values, &builder);
}

bool weft_lift_structure(weft_lift_graph *graph) {
  scope outermost = {.block = graph->region->first};
  writer self = {.graph = graph, .scope = &outermost};
  if (!weft_lift_values_start(&self.values, graph))
    return false;
  if (!write_block(&self, graph->nodes) || !write_ready_nodes(&self) || !write_end(&self))
    return false;
  weft_lift_values_finish(&self.values);
  return true;
}
