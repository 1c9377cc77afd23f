// copies.c: a write needs a copy if its tensor is needed afterwards, is read-only, or may be in the same buffer as
// another that is live. What a write gives is then in a buffer of its own either way, so no decision depends on
// another.
//
// 1. A tensor is *written* if it moves to a write. A parameter or a loop-carried tensor that is written must arrive in
//    a buffer of its own, so handing a tensor to it counts as the write. That keeps copies out of loops, and leaves
//    them to the callers that need them. Any other parameter is read-only, as constants are.
// 2. A tensor that is handed on while it is still needed *lends* its buffer. Whatever that reaches is a *borrower*, in
//    one group with it. Two lenders of a group are in different buffers; a borrower may be in that of any member.
// 3. One sweep over the live ranges of the groups' members finds the writes that another member would see.
#include "passes/buffers/copies.h"

#include "builtin.def.h"
#include "ir/context.h"
#include "rewrite/analysis.h"
#include "weft/symbol.h"
#include "weft/verify.h"

#include <stdlib.h>

enum { WRITTEN = 1, READ_ONLY = 2, IN_GROUP = 4, BORROWER = 8 }; // facts
enum {
  HANDED_ON = WEFT_FLOW_MOVE | WEFT_FLOW_SHARE | WEFT_FLOW_TWIN,
  RESULT = WEFT_FLOW_COPY << 1, // from what a function returns, through a node for that result, to each call's
};

// What the callers of a function with a body see. Both lists have NULL where there is no tensor.
typedef struct signature {
  weft_flow_node **parameters, **results;
  bool is_value; // it can be called indirectly, so it must return what a declaration would: buffers of their own
} signature;

typedef struct write {
  weft_flow_use *use;
  bool only_separates; // it is returned, and may be read-only as long as no other result can be written through it
} write;

typedef struct finder {
  weft_context *context;
  weft_flow *flow;
  weft_symbols *symbols;
  weft_map signatures; // by function
  weft_map is_write;   // by use
  WEFT_VECTOR(write) writes;
  uint32_t *leaders; // of the groups, as a union-find forest of the nodes
} finder;

weft_use *weft_destination_of(weft_context *context, const weft_op *op) {
  enum { DESTINATION = 1 }; // the member's accessor gives the value, which may also be another operand
  const weft_interface_info *interface = &weft_builtin_bufferizable_info;
  weft_member member =
      weft_op_implements(op, interface) ? weft_op_member(context, op, interface, DESTINATION) : (weft_member){0};
  return member.operands.count ? member.operands.items : NULL;
}

const weft_attr *weft_elements_of(const weft_value *value) {
  const weft_attr *constant = weft_value_constant(value);
  return constant && weft_attr_value_type(constant) ? constant : NULL;
}

static bool add_write(finder *self, weft_flow_use *use, bool only_separates) {
  weft_arena *arena = &self->flow->arena;
  return WEFT_PUSH(arena, self->writes, (write){use, only_separates}) && weft_map_set(&self->is_write, arena, use, use);
}

// ---- Functions and calls

// An attribute of one parameter of a function, or NULL.
static const weft_attr *parameter_attr(const finder *self, const weft_op *function, uint32_t index, const char *name) {
  const weft_attr *dicts = weft_op_implements(function, &weft_builtin_func_like_info)
                               ? weft_builtin_func_like_arg_attrs(self->context, function)
                               : NULL;
  return dicts && index < dicts->count ? weft_dict_get(dicts->children[index], weft_str_of(name)) : NULL;
}

static bool add_signature(finder *self, weft_op *function, const weft_symbol_uses *uses) {
  weft_flow *flow = self->flow;
  const weft_block *entry = weft_flow_body(self->context, function)->first;
  weft_type_list results = weft_type_results(weft_builtin_callable_function_type(self->context, function));
  signature *made = WEFT_NEW(&flow->arena, signature, 1);
  if (!made || !(made->parameters = WEFT_NEW(&flow->arena, weft_flow_node *, entry->argument_count)) ||
      !(made->results = WEFT_NEW(&flow->arena, weft_flow_node *, results.count)))
    return false;
  for (uint32_t i = 0; i < entry->argument_count; i++)
    made->parameters[i] = weft_flow_node_of(flow, entry->arguments[i]);
  for (uint32_t i = 0; i < results.count; i++)
    if (weft_type_is_tensor(results.items[i]) && !(made->results[i] = weft_flow_add_node(flow, NULL, NULL, NULL)))
      return false;
  for (const weft_symbol_use *use = weft_symbol_uses_of(uses, function); use; use = use->next_of_symbol)
    made->is_value |= !weft_op_implements(use->user, &weft_builtin_call_like_info);
  return weft_map_set(&self->signatures, &flow->arena, function, made);
}

static bool is_call(const weft_flow_site *site) { return weft_op_implements(site->op, &weft_builtin_call_like_info); }

// NULL if the call is indirect.
static const weft_op *callee_of(const finder *self, const weft_op *call) {
  const weft_attr *name = weft_builtin_call_like_callee(self->context, call);
  return name ? weft_symbols_resolve(self->symbols, call, name) : NULL;
}

// Whether a function whose body is unknown says that it leaves a parameter alone.
static bool only_reads(const finder *self, const weft_op *callee, uint32_t index) {
  const weft_attr *access = parameter_attr(self, callee, index, "bufferization.access");
  return weft_attr_is(access, WEFT_ATTR_STRING) &&
         (weft_str_is(weft_attr_bytes(access), "read") || weft_str_is(weft_attr_bytes(access), "none"));
}

static bool connect_call(finder *self, const weft_flow_site *site) {
  const weft_op *callee = callee_of(self, site->op);
  const signature *known = callee ? weft_map_get(&self->signatures, callee) : NULL;
  weft_operands arguments = weft_builtin_call_like_arguments(self->context, site->op);
  const weft_type *type = known ? weft_builtin_callable_function_type(self->context, callee) : NULL;
  if (known && (weft_flow_body(self->context, callee)->first->argument_count != arguments.count ||
                weft_type_results(type).count != site->op->result_count))
    return weft_op_error(self->context, site->op, "does not have the parameters and results of its callee");
  for (uint32_t i = 0; i < site->uses.count; i++) {
    weft_flow_use *use = site->uses.items[i];
    uint32_t index = (uint32_t)(weft_flow_operand(use) - arguments.items);
    weft_flow_node *parameter = known && index < arguments.count ? known->parameters[index] : NULL;
    if (parameter ? !weft_flow_connect(self->flow, use, parameter)
                  : !only_reads(self, callee, index) && !add_write(self, use, false))
      return false;
  }
  for (uint32_t i = 0; known && !known->is_value && i < site->op->result_count; i++) {
    weft_flow_use edge = {known->results[i], weft_flow_node_of(self->flow, &site->op->results[i]), .kind = RESULT};
    if (edge.from && !weft_flow_add_use(self->flow, edge))
      return false;
  }
  return true;
}

static bool connect_return(finder *self, const weft_flow_site *site) {
  const weft_op *function = weft_op_parent(site->op);
  const signature *own = weft_map_get(&self->signatures, function);
  uint32_t count = weft_type_results(weft_builtin_callable_function_type(self->context, function)).count;
  for (uint32_t i = 0; i < site->uses.count; i++) {
    weft_flow_use *use = site->uses.items[i];
    weft_flow_use edge = {use->from, use->operand < count ? own->results[use->operand] : NULL, .kind = RESULT};
    if (!add_write(self, use, !own->is_value) || !weft_flow_add_use(self->flow, edge))
      return false;
  }
  return true;
}

// ---- Step 1: what is written, and what may not be

static bool find_writes(finder *self, const weft_flow_site *site) {
  if (site->is_return || is_call(site))
    return (site->is_return ? connect_return : connect_call)(self, site);
  const weft_use *destination = site->uses.count ? weft_destination_of(self->context, site->op) : NULL;
  for (uint32_t i = 0; destination && i < site->uses.count; i++)
    if (weft_flow_operand(site->uses.items[i]) == destination && !add_write(self, site->uses.items[i], false))
      return false;
  return true;
}

static bool may_be_written(const finder *self, const weft_flow_node *node) {
  if (node->site)
    return !weft_elements_of(node->value);
  if (node->value->type->kind == WEFT_TYPE_UNRANKED_TENSOR) // it could not be copied on the way in
    return !weft_flow_is_parameter(node) && !node->is_carried;
  const weft_op *function = weft_block_owner(node->block->block);
  return !weft_flow_is_parameter(node) ||
         parameter_attr(self, function, node->value->index, "bufferization.writable") !=
             weft_attr_bool(self->context, false);
}

// Makes writes of the edges to a node, which then starts afresh.
static bool cut_sources(finder *self, weft_flow_node *node, bool are_writes) {
  for (uint32_t i = 0; i < node->sources.count; i++) {
    node->sources.items[i]->to = NULL;
    if (are_writes && !add_write(self, node->sources.items[i], false))
      return false;
  }
  node->sources.count = 0;
  return true;
}

static bool settle_writes(finder *self) {
  weft_flow *flow = self->flow;
  for (uint32_t i = 0; i < flow->nodes.count; i++) {
    weft_flow_node *node = flow->nodes.items[i];
    if (weft_flow_is_parameter(node) && !may_be_written(self, node) && !cut_sources(self, node, false))
      return false;
  }
  for (const write *at = self->writes.items; at < self->writes.items + self->writes.count; at++)
    if (at->use->kind == WEFT_FLOW_MOVE && !at->use->site->is_return)
      at->use->from->facts |= WRITTEN;
  weft_flow_spread(flow, WRITTEN, 0, WEFT_FLOW_MOVE | WEFT_FLOW_TWIN);
  for (uint32_t i = 0; i < flow->nodes.count; i++) {
    weft_flow_node *node = flow->nodes.items[i];
    if (!node->value)
      continue;
    bool is_writable = may_be_written(self, node), is_written = is_writable && node->facts & WRITTEN;
    if (weft_flow_is_parameter(node) ? !is_written : node->site && !is_writable)
      node->facts |= READ_ONLY;
    if ((weft_flow_is_parameter(node) || (node->is_carried && is_written)) && !cut_sources(self, node, is_written))
      return false;
  }
  weft_flow_spread(flow, READ_ONLY, HANDED_ON | RESULT, 0);
  return true;
}

// ---- Step 2: groups

static uint32_t leader_of(const finder *self, uint32_t index) {
  while (self->leaders[index] != index)
    index = self->leaders[index] = self->leaders[self->leaders[index]];
  return index;
}

// The read-only results of a call may be any argument that it only reads.
static bool lend_to_results(finder *self, const weft_flow_site *site) {
  weft_flow_node *first = NULL;
  for (uint32_t i = 0; i < site->op->result_count; i++) {
    weft_flow_node *result = weft_flow_node_of(self->flow, &site->op->results[i]);
    if (!result || !(result->facts & READ_ONLY))
      continue;
    if (first && !weft_flow_add_use(self->flow, (weft_flow_use){first, result, .kind = WEFT_FLOW_SHARE}))
      return false;
    first = first ? first : result;
  }
  for (uint32_t i = 0; first && i < site->uses.count; i++)
    if (!weft_map_get(&self->is_write, site->uses.items[i]) &&
        !weft_flow_connect(self->flow, site->uses.items[i], first))
      return false;
  return true;
}

static bool find_groups(finder *self) {
  weft_flow *flow = self->flow;
  for (uint32_t i = 0; i < flow->sites.count; i++)
    if (is_call(flow->sites.items[i]) && !lend_to_results(self, flow->sites.items[i]))
      return false;
  if (!(self->leaders = WEFT_NEW(&flow->arena, uint32_t, flow->nodes.count)))
    return false;
  for (uint32_t i = 0; i < flow->nodes.count; i++) {
    weft_flow_node *node = flow->nodes.items[i];
    self->leaders[i] = i;
    for (uint32_t k = 0; k < node->uses.count; k++)
      if (node->uses.items[k]->to && node->uses.items[k]->kind == WEFT_FLOW_SHARE)
        node->facts |= IN_GROUP;
  }
  weft_flow_spread(flow, IN_GROUP, HANDED_ON, 0);
  for (uint32_t i = 0; i < flow->nodes.count; i++) {
    const weft_flow_node *node = flow->nodes.items[i];
    for (uint32_t k = 0; node->facts & IN_GROUP && k < node->uses.count; k++) {
      const weft_flow_use *use = node->uses.items[k];
      if (use->to && use->kind & HANDED_ON) {
        use->to->facts |= BORROWER;
        uint32_t leader = leader_of(self, i);
        self->leaders[leader_of(self, use->to->index)] = leader;
      }
    }
  }
  return true;
}

// ---- Step 3: the sweep

// At one time, a range that ends is seen by a write, and one that starts is not.
typedef enum event_kind { WRITE, START, END } event_kind;

typedef struct event {
  uint32_t time;
  event_kind kind;
  const weft_flow_node *node;
  weft_flow_use *use; // of a write
} event;
typedef WEFT_VECTOR(event) event_vector;

static int compare_events(const void *left, const void *right) {
  const event *a = left, *b = right;
  return a->time != b->time ? (a->time < b->time ? -1 : 1) : (int)a->kind - (int)b->kind;
}

// The ranges do not overlap: one that covers a whole op leaves out the blocks inside.
static bool add_ranges(finder *self, const weft_flow_node *node, event_vector *events) {
  weft_flow *flow = self->flow;
  if (!weft_flow_trace(flow, node))
    return false;
  for (uint32_t i = 0; i < flow->touched.count; i++) {
    const weft_flow_block *block = flow->touched.items[i];
    const weft_flow_life *life = &block->life;
    uint32_t start = block == node->block && node->site ? node->site->end : block->start, end = block->end;
    if (life->passes_to)
      end = life->passes_to->start;
    else if (!life->is_live_out)
      end = !life->last ? start : life->need == WEFT_NEEDED_THROUGHOUT ? life->last->end : life->last->start;
    if (life->can_end && start < end &&
        !(WEFT_PUSH(&flow->arena, *events, (event){start, START, node, NULL}) &&
          WEFT_PUSH(&flow->arena, *events, (event){end, END, node, NULL})))
      return false;
  }
  return true;
}

static bool sweep(finder *self, event_vector events) {
  struct group {
    uint32_t lenders, borrowers; // that are live
  } *groups = WEFT_NEW(&self->flow->arena, struct group, self->flow->nodes.count);
  if (!groups)
    return false;
  if (events.count)
    qsort(events.items, events.count, sizeof(event), compare_events);
  for (uint32_t i = 0; i < events.count; i++) {
    const event *at = &events.items[i];
    struct group *group = &groups[leader_of(self, at->node->index)];
    bool is_borrower = at->node->facts & BORROWER;
    uint32_t *count = is_borrower ? &group->borrowers : &group->lenders;
    if (at->kind != WRITE)
      *count = at->kind == START ? *count + 1 : *count - 1;
    else if (is_borrower ? group->borrowers + group->lenders > 1 : group->borrowers > 0)
      at->use->kind = WEFT_FLOW_COPY;
  }
  return true;
}

// Finds the moves whose op or edge also reads the node, or hands it on as it is. They may not write in place.
static void refuse_repeats(const finder *self, const weft_flow_node *node) {
  const weft_flow_use *read = NULL;
  for (uint32_t i = 0; i < node->uses.count; i++) {
    weft_flow_use *use = node->uses.items[i];
    if (!use->site)
      continue;
    if (!weft_map_get(&self->is_write, use))
      read = use;
    else if (read && read->site == use->site && (read->passage == use->passage || !read->passage))
      use->kind = WEFT_FLOW_COPY;
  }
}

static bool decide(finder *self, bool copies_always) {
  weft_flow *flow = self->flow;
  event_vector events = {0};
  for (uint32_t i = 0; i < flow->nodes.count; i++) {
    refuse_repeats(self, flow->nodes.items[i]);
    if (flow->nodes.items[i]->facts & IN_GROUP && !add_ranges(self, flow->nodes.items[i], &events))
      return false;
  }
  for (uint32_t i = 0; i < self->writes.count; i++) {
    weft_flow_use *use = self->writes.items[i].use;
    const weft_flow_node *node = use->from;
    if (node->facts & READ_ONLY && self->writes.items[i].only_separates)
      continue;
    if (use->kind != WEFT_FLOW_MOVE || node->facts & READ_ONLY ||
        (copies_always && !use->passage && !use->site->is_return))
      use->kind = WEFT_FLOW_COPY;
    else if (node->facts & IN_GROUP && !WEFT_PUSH(&flow->arena, events, (event){use->site->start, WRITE, node, use}))
      return false;
  }
  return sweep(self, events);
}

static bool find(finder *self, weft_pass *pass, bool copies_always) {
  weft_flow *flow = self->flow;
  weft_op *root = pass->op;
  for (weft_op *op = root; op; op = weft_walk_next(root, op))
    if (weft_flow_body(self->context, op) && !weft_flow_add_function(flow, op))
      return false;
  weft_analyses_keep(pass->analyses, 0); // unreachable users of symbols may have gone
  const weft_symbol_uses *uses = weft_pass_symbol_uses(pass);
  if (!uses)
    return false;
  for (weft_op *op = root; op; op = weft_walk_next(root, op))
    if (weft_flow_body(self->context, op) && !add_signature(self, op, uses))
      return false;
  for (uint32_t i = 0; i < flow->nodes.count; i++)
    if (flow->nodes.items[i]->value && !weft_flow_trace(flow, flow->nodes.items[i]))
      return false;
  for (uint32_t i = 0; i < flow->sites.count; i++)
    if (!find_writes(self, flow->sites.items[i]))
      return false;
  return settle_writes(self) && find_groups(self) && decide(self, copies_always);
}

bool weft_find_copies(weft_pass *pass, weft_flow *flow, bool copies_always) {
  finder self = {pass->context, flow, .symbols = weft_symbols_create(pass->context)};
  if (!self.symbols)
    return false;
  bool ok = find(&self, pass, copies_always);
  weft_symbols_destroy(self.symbols);
  return ok && !pass->context->heap.exhausted;
}
