// fields.c: checks that an op has the operands, results, attributes, regions and successors that its .def declares.
#include "verify/verifier.h"

static const char *const nouns[] = {
    [WEFT_OPERAND] = "operand", [WEFT_RESULT] = "result",       [WEFT_SLOT] = "attribute",
    [WEFT_REGION] = "region",   [WEFT_SUCCESSOR] = "successor", [WEFT_ARGUMENT] = "entry block argument"};

// ---- Counts

static bool check_sizes(const weft_scope *scope, const weft_fields *fields, uint32_t total, weft_field_kind kind) {
  const weft_attr *sizes = scope->slots[fields->flexible];
  const char *name = scope->kind->info->definition.slots.items[fields->flexible].name;
  if (!weft_sizes_fit(sizes, fields->count, total))
    return weft_op_error(scope->context, scope->op, "needs '%s', an array of %u i32 that add up to its %u %ss", name,
                         fields->count, total, nouns[kind]);
  for (uint32_t i = 0; i < fields->count; i++) {
    const weft_field *field = &fields->items[i];
    int64_t size = weft_attr_int_item(sizes, i);
    if (field->cardinality != WEFT_VARIADIC && size != 1 && (size || field->cardinality == WEFT_SINGLE))
      return weft_op_error(scope->context, scope->op, "has %lld of the %s '%s', which is not variadic", (long long)size,
                           nouns[kind], field->name);
  }
  return true;
}

static bool check_flexible_count(const weft_scope *scope, const weft_fields *fields, uint32_t total,
                                 weft_field_kind kind) {
  if (fields->flexible_count > 1)
    return check_sizes(scope, fields, total, kind);
  uint32_t least = fields->count - fields->flexible_count;
  bool is_variadic = fields->flexible_count && fields->items[fields->flexible].cardinality == WEFT_VARIADIC;
  if (total >= least && (is_variadic || total <= fields->count))
    return true;
  const char *bound = !fields->flexible_count ? "" : total < least ? "at least " : "at most ";
  uint32_t wanted = total < least ? least : fields->count;
  return weft_op_error(scope->context, scope->op, "must have %s%u %s%s, but has %u", bound, wanted, nouns[kind],
                       wanted == 1 ? "" : "s", total);
}

static inline bool check_count(const weft_scope *scope, const weft_fields *fields, uint32_t total,
                               weft_field_kind kind) {
  return (total == fields->count && fields->flexible_count < 2) || check_flexible_count(scope, fields, total, kind);
}

// ---- Attributes and types

static bool report_unsatisfied(const weft_scope *scope, const weft_field *field, weft_field_kind kind,
                               weft_datum actual) {
  const weft_constraint *constraint = field->constraint;
  weft_context *context = scope->context;
  if (constraint->kind == WEFT_IS_EQUAL)
    return weft_op_error(context, scope->op, "%s '%s' must be %s, which is %s, but is %s", nouns[kind], field->name,
                         constraint->summary, weft_datum_text(context, weft_eval(scope, constraint->expr)),
                         weft_datum_text(context, actual));
  return weft_op_error(context, scope->op, "%s '%s' must be %s, but is %s", nouns[kind], field->name,
                       constraint->summary, weft_datum_text(context, actual));
}

static bool check_slots(const weft_scope *scope) {
  const weft_fields *fields = &scope->kind->info->definition.slots;
  for (uint32_t i = 0; i < fields->count; i++) {
    const weft_field *field = &fields->items[i];
    const weft_attr *attr = scope->slots[i];
    if (!attr && field->cardinality == WEFT_SINGLE && !field->fallback)
      return weft_op_error(scope->context, scope->op, "needs the attribute '%s'", field->name);
    if (attr && !weft_satisfies(scope, field->constraint, attr))
      return report_unsatisfied(scope, field, WEFT_SLOT, weft_datum_attr(attr));
  }
  return true;
}

// A constraint that computes types is evaluated once for the group, and may give a list.
static bool check_equal_types(const weft_scope *scope, const weft_field *field, weft_field_ref ref, weft_group group) {
  weft_datum wanted = weft_eval(scope, field->constraint->expr);
  bool is_list = wanted.kind == WEFT_DATUM_LIST, matches = !is_list || wanted.count == group.count;
  for (uint32_t i = 0; matches && i < group.count; i++)
    matches = (is_list ? wanted.items[i] : wanted).attr == weft_group_item(group, i)->type;
  return matches ||
         report_unsatisfied(scope, field, ref.kind, weft_eval(scope, &(weft_expr){WEFT_EXPR_TYPES, .field = ref}));
}

static inline bool check_types(const weft_scope *scope, const weft_fields *fields, weft_field_ref ref) {
  for (; ref.index < fields->count; ref.index++) {
    const weft_field *field = &fields->items[ref.index];
    weft_group group = weft_op_group(scope->op, ref);
    if (field->constraint->kind == WEFT_IS_EQUAL) {
      if (!check_equal_types(scope, field, ref, group))
        return false;
      continue;
    }
    for (uint32_t i = 0; i < group.count; i++)
      if (!weft_satisfies(scope, field->constraint, weft_group_item(group, i)->type))
        return report_unsatisfied(scope, field, ref.kind, weft_datum_attr(weft_group_item(group, i)->type));
  }
  return true;
}

// ---- Regions and successors

static bool check_ends(const weft_scope *scope, const weft_field *field, const weft_region *region) {
  const weft_op_info *wanted = field->region->terminator;
  for (const weft_block *block = region->first; wanted && block; block = block->next) {
    if (!block->last || weft_op_is(block->last, wanted) || weft_block_edges(block).count)
      continue;
    weft_op_report(scope->context, scope->op, "region '%s' must end with '%s'", field->name, wanted->definition.name);
    return weft_note(scope->context, block->last->loc, "it ends with '%s'", weft_op_name(block->last));
  }
  return true;
}

static bool check_region(const weft_scope *scope, uint8_t index, const weft_region *region) {
  const weft_field *field = &scope->kind->info->regions.items[index];
  const weft_region_info *info = field->region;
  if (!region->first)
    return weft_region_is(info, WEFT_REGION_MAY_BE_EMPTY) ||
           weft_op_error(scope->context, scope->op, "region '%s' must have a block", field->name);
  if (region->first->next && weft_region_is(info, WEFT_REGION_ONE_BLOCK))
    return weft_op_error(scope->context, scope->op, "region '%s' must have only one block", field->name);
  return !weft_region_is(info, WEFT_REGION_HAS_ARGUMENTS) ||
         (check_count(scope, &info->arguments, region->first->argument_count, WEFT_ARGUMENT) &&
          check_types(scope, &info->arguments, (weft_field_ref){WEFT_ARGUMENT, 0, index}));
}

static bool check_branch(const weft_scope *scope, const weft_branch *branch, uint32_t number) {
  const weft_block *block = branch->edge->block;
  if (branch->operands.count != block->argument_count)
    return weft_op_error(scope->context, scope->op, "passes %u value%s to successor #%u, which takes %u",
                         branch->operands.count, branch->operands.count == 1 ? "" : "s", number, block->argument_count);
  for (uint32_t i = 0; i < block->argument_count; i++) {
    const weft_type *passed = branch->operands.items[i].value->type, *taken = block->arguments[i]->type;
    if (passed != taken)
      return weft_op_error(scope->context, scope->op, "passes %s as argument #%u of successor #%u, which takes %s",
                           weft_attr_text(scope->context, passed), i, number, weft_attr_text(scope->context, taken));
  }
  return true;
}

static bool check_successors(const weft_scope *scope) {
  const weft_op *op = scope->op;
  const weft_fields *fields = &op->kind->info->successors;
  const weft_field *several = fields->flexible_count ? &fields->items[fields->flexible] : NULL;
  if (several && several->passes_operands &&
      !weft_sizes_fit(scope->slots[several->sizes], weft_op_successor_group(op, fields->flexible).count,
                      weft_op_operand_group(op, several->operands).count))
    return weft_op_error(scope->context, op,
                         "needs '%s', an array of i32 that says how many operands each of '%s' passes",
                         op->kind->info->definition.slots.items[several->sizes].name, several->name);
  uint32_t number = 0;
  for (weft_branch branch = {.op = op}; weft_branch_next(&branch); number++)
    if (!check_branch(scope, &branch, number))
      return false;
  return true;
}

static bool check_control(const weft_scope *scope) {
  const weft_op_info *info = scope->kind->info;
  if (!check_count(scope, &info->regions, weft_op_regions(scope->op).count, WEFT_REGION) ||
      !check_count(scope, &info->successors, weft_op_edges(scope->op).count, WEFT_SUCCESSOR))
    return false;
  for (uint8_t i = 0; i < info->regions.count; i++) {
    weft_regions regions = weft_op_region_group(scope->op, i);
    for (uint32_t k = 0; k < regions.count; k++)
      if (!check_region(scope, i, &regions.items[k]) || !check_ends(scope, &info->regions.items[i], &regions.items[k]))
        return false;
  }
  return check_successors(scope);
}

bool weft_verify_fields(const weft_scope *scope) {
  const weft_op *op = scope->op;
  const weft_op_info *info = op->kind->info;
  return check_count(scope, &info->operands, op->operand_count, WEFT_OPERAND) &&
         check_count(scope, &info->results, op->result_count, WEFT_RESULT) && check_slots(scope) &&
         check_types(scope, &info->operands, (weft_field_ref){.kind = WEFT_OPERAND}) &&
         check_types(scope, &info->results, (weft_field_ref){.kind = WEFT_RESULT}) &&
         (!(op->has_control || info->regions.count || info->successors.count) || check_control(scope));
}
