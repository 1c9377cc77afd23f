#include "instance/lab.h"

#include "ir/fields.h"
#include "weft/text.h"
#include "weft/verify.h"

static void keep_first_error(void *state, weft_context *context, const weft_diagnostic *diagnostic) {
  (void)context;
  weft_lab *lab = state;
  lab->ran_out |= diagnostic->message == weft_out_of_memory;
  if (diagnostic->severity != WEFT_ERROR || lab->error.size)
    return;
  weft_buffer_put(&lab->error, (weft_str){diagnostic->message, strlen(diagnostic->message) + 1});
  lab->error_loc = diagnostic->loc;
}

bool weft_lab_open(weft_lab *lab, weft_model *model, const weft_unit *unit) {
  weft_context *context = weft_context_create(&model->context->heap.allocator);
  *lab = (weft_lab){.model = model,
                    .unit = unit,
                    .context = context,
                    .earlier_errors = model->context->error_count,
                    .ran_out = !context};
  if (!context)
    return false;
  lab->arena = &context->arena;
  lab->error.heap = &context->heap;
  weft_context_set_handler(context, (weft_diagnostic_handler){keep_first_error, lab});
  if (!weft_context_add_dialect(context, &unit->dialect))
    return !lab->ran_out && weft_error(model->context, unit->decl->loc, "%s", weft_lab_error(lab));
  weft_lab_invite(lab, WEFT_STR("builtin"));
  return !weft_lab_ran_out(lab);
}

bool weft_lab_close(weft_lab *lab) {
  bool ran_out = weft_lab_ran_out(lab);
  lab->model->context->heap.exhausted |= ran_out;
  if (lab->context)
    weft_buffer_free(&lab->error);
  weft_context_destroy(lab->context);
  return !ran_out && lab->model->context->error_count == lab->earlier_errors;
}

bool weft_lab_invite(weft_lab *lab, weft_str dialect) {
  if (weft_context_find_dialect(lab->context, dialect))
    return false;
  const weft_unit *guest = weft_model_load_near(lab->model, lab->unit, dialect);
  return guest && weft_str_is(dialect, guest->dialect.name) && WEFT_PUSH(lab->arena, lab->guests, guest) &&
         weft_context_add_dialect(lab->context, &guest->dialect);
}

bool weft_lab_has_hook(const weft_lab *lab, const void *table, weft_hook_kind kind) {
  const weft_entity *entity = weft_model_entity(lab->model, table);
  return entity && weft_entity_hook(entity, kind);
}

// ---- Making IR

static weft_op *create(weft_lab *lab, weft_block *block, const char *name, weft_op_parts parts) {
  parts.kind = weft_op_kind_named(lab->context, weft_str_of(name));
  weft_op *op = parts.kind ? weft_op_create(lab->context, &parts) : NULL;
  if (op && block)
    weft_op_move(op, block, NULL);
  return op;
}

static weft_block *entry_of(weft_lab *lab, weft_op *op) {
  return op ? weft_block_create(lab->context, weft_op_regions(op).items) : NULL;
}

weft_block *weft_lab_module(weft_lab *lab) {
  return entry_of(lab, create(lab, NULL, "builtin.module", (weft_op_parts){.region_count = 1}));
}

weft_op *weft_lab_add(weft_lab *lab, weft_block *block, const char *name, weft_type_list results) {
  return block ? create(lab, block, name, (weft_op_parts){.result_types = results}) : NULL;
}

weft_block *weft_lab_host(weft_lab *lab, weft_block *block) {
  return block ? entry_of(lab, create(lab, block, WEFT_LAB_HOST, (weft_op_parts){.region_count = 2})) : NULL;
}

// What an edge passes is known only of an op whose successors and operands are as its .def says.
static bool can_branch(const weft_op *op) {
  const weft_fields *fields = &op->kind->info->successors;
  const weft_field *several = fields->flexible_count ? &fields->items[fields->flexible] : NULL;
  return weft_op_is_registered(op) &&
         (!several || !several->passes_operands ||
          weft_sizes_fit(weft_op_slots(op)[several->sizes], weft_op_successor_group(op, fields->flexible).count,
                         weft_op_operand_group(op, several->operands).count));
}

bool weft_lab_furnish(weft_lab *lab, weft_block *block) {
  const weft_edge *edge = block->incoming;
  for (weft_branch branch = {.op = edge->owner}; can_branch(branch.op) && weft_branch_next(&branch);)
    for (uint32_t i = 0; branch.edge == edge && i < branch.operands.count; i++)
      if (!weft_block_add_argument(lab->context, block, branch.operands.items[i].value->type, edge->owner->loc))
        return false;
  return weft_lab_add(lab, block, WEFT_LAB_END, (weft_type_list){0}) != NULL;
}

// ---- Reading

const weft_attr *weft_lab_read_attr(weft_lab *lab, weft_str text) {
  weft_lab_forget(lab);
  const weft_source *source = weft_source_add(lab->context, "attribute", text);
  return source ? weft_parse_source_attr(lab->context, source) : NULL;
}

weft_op *weft_lab_read_module(weft_lab *lab, weft_str text) {
  weft_lab_forget(lab);
  const weft_source *source = weft_source_add(lab->context, "module", text);
  weft_block *body = source ? weft_lab_module(lab) : NULL;
  weft_context_allow_unregistered(lab->context, true);
  bool is_read = body && weft_parse_source(lab->context, source, body);
  weft_context_allow_unregistered(lab->context, false);
  if (!is_read)
    return NULL;
  weft_op *module = weft_block_owner(body), *only = body->first == body->last ? body->first : NULL;
  if (only && only->kind == module->kind) {
    weft_op_detach(only);
    module = only;
  }
  return weft_verify(lab->context, module) ? module : NULL;
}

// ---- Finding declared terms

void weft_visit_declared(const weft_attr *term, weft_term_visitor *visit, void *state) {
  if (!term || !(term->kinds & (WEFT_KIND_BIT(WEFT_TYPE_DIALECT) | WEFT_KIND_BIT(WEFT_ATTR_DIALECT))))
    return;
  if (weft_attr_definition(term))
    visit(state, term);
  weft_visit_declared(term->type, visit, state);
  for (uint32_t i = 0; i < term->count; i++)
    weft_visit_declared(term->children[i], visit, state);
}

void weft_visit_declared_in(const weft_op *root, weft_term_visitor *visit, void *state) {
  for (const weft_op *op = root; op; op = weft_walk_next(root, op)) {
    weft_visit_declared(op->extra, visit, state);
    for (uint32_t i = 0; i < op->kind->slot_count; i++)
      weft_visit_declared(weft_op_slots(op)[i], visit, state);
    for (uint32_t i = 0; i < op->result_count; i++)
      weft_visit_declared(op->results[i].type, visit, state);
    weft_regions regions = weft_op_regions(op);
    for (uint32_t i = 0; i < regions.count; i++)
      for (const weft_block *block = regions.items[i].first; block; block = block->next)
        for (uint32_t k = 0; k < block->argument_count; k++)
          weft_visit_declared(block->arguments[k]->type, visit, state);
  }
}
