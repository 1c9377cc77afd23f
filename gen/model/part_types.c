// part_types.c: the constraint, default and sort of each part, and which types follow from which.
//
// A part is checked when it is first needed, because one op's condition may read another's field.
#include "model/check.h"

// ---- Checking

static bool check_member(weft_model *model, weft_part *part) {
#define SORT_NAME(constant, name) name,
  static const char *const sorts[] = {WEFT_BASE_SORTS(SORT_NAME) NULL};
  int base = 1 + weft_term_choice(model, part->type, sorts + 1, "sort");
  part->sort = (weft_sort){(weft_base_sort)base, .depth = part->field->cardinality == WEFT_VARIADIC};
  if (base && part->sort.depth && base != WEFT_SORT_VALUE && base != WEFT_SORT_TYPE)
    weft_model_error(model, part->type->loc, "only values and types can be variadic members");
  return base != 0;
}

static bool check_region(weft_model *model, weft_part *part) {
  static const char *const words[] = {"block", "graph", "unterminated", "ends", "implies", NULL};
  static const uint32_t flags[] = {1 << WEFT_REGION_ONE_BLOCK, 1 << WEFT_REGION_GRAPH | 1 << WEFT_REGION_ONE_BLOCK,
                                   1 << WEFT_REGION_UNTERMINATED | 1 << WEFT_REGION_ONE_BLOCK, 0,
                                   1 << WEFT_REGION_IMPLIES_END | 1 << WEFT_REGION_ONE_BLOCK};
  const weft_decl *decl = part->item.decl;
  weft_region_info *region = (weft_region_info *)part->field->region;
  region->flags |= decl->cardinality == WEFT_OPTIONAL ? 1 << WEFT_REGION_MAY_BE_EMPTY : 0;
  region->flags |= decl->has_parameters ? 1 << WEFT_REGION_HAS_ARGUMENTS : 0;
  size_t failures = model->failures;
  for (const weft_term *term = decl->types; term; term = term->next) {
    int word = weft_term_choice(model, weft_term_head(term), words, "kind of region");
    if (word < 0)
      continue;
    region->flags |= flags[word];
    bool names_op = word >= 3;
    if (weft_term_count(weft_term_arguments(term)) != names_op) {
      weft_model_error(model, term->loc, names_op ? "'%s' takes the name of an op" : "'%s' takes no argument",
                       words[word]);
    } else if (names_op) {
      const weft_entity *op = weft_unit_require(model, part->item.env, term->second, WEFT_AMONG_OPS, "op");
      region->terminator = op ? op->op : NULL;
    }
  }
  return model->failures == failures;
}

static bool check_typed(weft_model *model, weft_entity *entity, weft_part *part) {
  const weft_variable *variable = weft_part_variable(entity, part);
  bool is_source = variable && variable->source == part, is_slot = part->ref.kind == WEFT_SLOT;
  weft_item item = is_source ? variable->item : part->item;
  weft_checked_constraint checked = weft_check_constraint(model, item.decl->types, item.env);
  if (!checked.constraint)
    return false;
  if (!checked.on_types && (!is_slot || is_source)) {
    weft_model_error(model, item.decl->types->loc, "this describes an attribute, where a type is needed%s",
                     weft_term_is_name(item.decl->types, "bool") ? "; write 'i1'" : "");
    return false;
  }
  if (checked.is_list && (is_slot || part->field->cardinality != WEFT_VARIADIC)) {
    weft_model_error(model, item.decl->types->loc, "this is a list of types, but '%s' is not variadic", part->name);
    return false;
  }
  weft_check_satisfiable(model, item.decl->types, item.env, checked.constraint);
  part->has_type_list = checked.is_list;
  part->field->constraint = is_slot ? weft_constraint_on_attrs(model, checked).constraint : checked.constraint;
  if (!part->field->constraint)
    return false;
  part->sort.constraint = part->field->constraint;
  if (is_slot) {
    part->sort = weft_constraint_sort(part->field->constraint);
    part->sort.entity = checked.target;
  }

  const weft_term *fallback = part->item.decl->value;
  if (fallback && !is_slot)
    weft_model_error(model, fallback->loc, "a value has no default; give its type one with 'where T: ... = TYPE'");
  else if (is_source && is_slot && entity->lacks_items)
    return false; // another field might have been the source
  else if (is_source && is_slot && (fallback || item.decl->value))
    weft_model_error(model, part->loc, "'%s' gives a type variable its type, so neither can have a default",
                     part->name);
  else if (item.decl->value)
    part->field->fallback = weft_check_literal(model, item.decl->value, item.env, part->field->constraint,
                                               !is_slot || part->sort.base == WEFT_SORT_TYPE);
  return !item.decl->value || part->field->fallback;
}

static bool check_field(weft_model *model, weft_entity *entity, weft_part *part) {
  static const weft_base_sort bases[] = {
      [WEFT_OPERAND] = WEFT_SORT_VALUE, [WEFT_RESULT] = WEFT_SORT_VALUE,    [WEFT_SLOT] = WEFT_SORT_ATTR,
      [WEFT_REGION] = WEFT_SORT_REGION, [WEFT_SUCCESSOR] = WEFT_SORT_BLOCK, [WEFT_ARGUMENT] = WEFT_SORT_VALUE};
  part->sort = (weft_sort){bases[part->ref.kind], .depth = part->field->cardinality == WEFT_VARIADIC};
  if (part->type)
    return check_typed(model, entity, part);
  if (part->ref.kind == WEFT_REGION)
    return check_region(model, part);
  if (part->ref.kind != WEFT_SUCCESSOR) // the operands of a successor, or sizes: the verifier knows what they must be
    part->field->constraint = weft_primitive(model, part->is_sizes ? "attribute" : "any");
  return part->ref.kind == WEFT_SUCCESSOR || part->field->constraint;
}

bool weft_check_part(weft_model *model, weft_entity *entity, weft_part *part) {
  if (part->progress == WEFT_STARTED) {
    weft_model_error(model, part->loc, "the type of '%s' depends on itself", part->name);
    return false;
  }
  if (part->progress == WEFT_NOT_STARTED) {
    uint32_t spent = model->budget;
    part->progress = WEFT_STARTED;
    if (!(entity->interface ? check_member(model, part) : check_field(model, entity, part)))
      part->sort.base = WEFT_SORT_ANY;
    part->progress = WEFT_FINISHED;
    part->cost = model->budget - spent;
  }
  return part->sort.base != WEFT_SORT_ANY;
}

// ---- Types that follow from others

typedef struct knowledge {
  const weft_entity *entity;
  bool (*is_known)(const weft_part *);
} knowledge;

static bool is_unknown(const weft_expr *node, const void *state) {
  const knowledge *known = state;
  if (node->kind == WEFT_EXPR_TYPES) {
    const weft_part *part = weft_entity_part(known->entity, node->field);
    return !known->is_known(part) && !weft_part_types_follow(known->entity, part, false, known->is_known);
  }
  return weft_expr_reads_ir(node);
}

bool weft_types_follow(const weft_entity *entity, const weft_constraint *constraint,
                       bool (*is_known)(const weft_part *)) {
  if (constraint->kind == WEFT_IS_EQUAL)
    return !weft_expr_contains(constraint->expr, is_unknown, &(knowledge){entity, is_known});
  return constraint->kind == WEFT_IS_EXACT ||
         (constraint->kind == WEFT_IS_DECLARED && !constraint->declared->definition.slots.count);
}

bool weft_part_types_follow(const weft_entity *entity, const weft_part *part, bool counted,
                            bool (*is_known)(const weft_part *)) {
  return (counted || part->field->cardinality == WEFT_SINGLE || part->has_type_list) &&
         weft_types_follow(entity, part->field->constraint, is_known);
}
