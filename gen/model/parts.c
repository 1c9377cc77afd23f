// parts.c: the fields of ops, the parameters of types and attributes, and the members of interfaces.
//
// All parts are named and numbered first. The constraint of each is checked when it is first needed, because one op's
// condition may read another's field.
#include "model/check.h"

#include "weft/functions.h"

// ---- Declaring

static weft_part *add_part(weft_model *model, weft_entity *entity, weft_item item, const char *name, weft_loc loc,
                           weft_field_ref ref, weft_cardinality cardinality) {
  const weft_part *other = weft_entity_find_part(entity, weft_str_of(name));
  if (other) {
    if (weft_model_error(model, loc, "'%s' already has something called '%s'", entity->name, name))
      weft_report(model->context, WEFT_NOTE, other->loc, "it is declared here");
    return NULL;
  }
  if (entity->parts.count == WEFT_FIELD_LIMIT) {
    weft_model_error(model, entity->decl->names->loc, "'%s' is past the limit of %d fields", entity->name,
                     WEFT_FIELD_LIMIT);
    return NULL;
  }
  while (weft_entity_part(entity, ref))
    ref.index++;
  weft_part *part = WEFT_MODEL_NEW(model, weft_part);
  weft_field *field = WEFT_MODEL_NEW(model, weft_field);
  if (!part || !field || !WEFT_MODEL_PUSH(model, entity->parts, part))
    return NULL;
  *field = (weft_field){.name = name, .cardinality = cardinality};
  *part = (weft_part){.name = name, .loc = loc, .item = item, .ref = ref, .field = field};
  weft_model_claim(model, loc, "%s_%s", entity->c_name, name);
  return part;
}

static weft_part *add_named(weft_model *model, weft_entity *entity, weft_item item, const weft_term *name,
                            weft_field_ref ref, weft_cardinality cardinality) {
  if (name->kind == WEFT_TERM_NAME && !name->label)
    return add_part(model, entity, item, name->text.data, name->loc, ref, cardinality);
  weft_model_error(model, name->loc, "expected a name");
  return NULL;
}

static void declare_typed(weft_model *model, weft_entity *entity, weft_item item, weft_field_ref ref) {
  weft_env env = item.env;
  const weft_term *type = weft_env_substitute(item.decl->types, &env);
  weft_cardinality cardinality = item.decl->cardinality;
  if (ref.kind == WEFT_SLOT && !entity->interface && cardinality == WEFT_VARIADIC)
    weft_model_error(model, item.decl->names->loc,
                     "an attribute cannot be variadic; make it a 'list(...)' or an 'array(...)'");
  if (ref.kind == WEFT_SLOT && type && weft_term_is_name(type, "flag"))
    cardinality = WEFT_OPTIONAL;
  for (const weft_term *name = item.decl->names; name; name = name->next) {
    weft_part *part = add_named(model, entity, item, name, ref, cardinality);
    if (part)
      part->type = item.decl->types;
  }
}

static void declare_region(weft_model *model, weft_entity *entity, weft_item item) {
  // An op always has its regions; an optional one is one that may be empty.
  weft_cardinality cardinality = item.decl->cardinality == WEFT_VARIADIC ? WEFT_VARIADIC : WEFT_SINGLE;
  weft_part *part =
      add_named(model, entity, item, item.decl->names, (weft_field_ref){.kind = WEFT_REGION}, cardinality);
  if (!part || !(part->field->region = WEFT_MODEL_NEW(model, weft_region_info)))
    return;
  if (item.decl->body && cardinality == WEFT_VARIADIC)
    weft_model_error(model, item.decl->body->loc, "the arguments of variadic regions have no names; use 'verify'");
  for (const weft_decl *argument = item.decl->body; argument; argument = argument->next)
    declare_typed(model, entity, (weft_item){argument, item.env}, (weft_field_ref){WEFT_ARGUMENT, 0, part->ref.index});
}

// `dest`, `dest(operands)`, or for a variadic successor `dests(operands, sizes)`.
static void declare_successor(weft_model *model, weft_entity *entity, weft_item item, const weft_term *term) {
  weft_cardinality cardinality = item.decl->cardinality;
  const weft_term *names = weft_term_arguments(term);
  weft_part *part =
      add_named(model, entity, item, weft_term_head(term), (weft_field_ref){.kind = WEFT_SUCCESSOR}, cardinality);
  if (!part || !names)
    return;
  if (weft_term_count(names) != (cardinality == WEFT_VARIADIC ? 2 : 1)) {
    weft_model_error(model, names->loc,
                     cardinality == WEFT_VARIADIC
                         ? "variadic successors name their operands, and an attribute for how many each one passes"
                         : "a successor names one group of operands");
    return;
  }
  weft_part *operands = add_named(model, entity, item, names, (weft_field_ref){.kind = WEFT_OPERAND}, WEFT_VARIADIC);
  weft_part *sizes = names->next
                         ? add_named(model, entity, item, names->next, (weft_field_ref){.kind = WEFT_SLOT}, WEFT_SINGLE)
                         : NULL;
  part->field->passes_operands = operands != NULL;
  part->field->operands = operands ? operands->ref.index : 0;
  if (sizes) {
    sizes->is_sizes = true;
    part->field->sizes = sizes->ref.index;
  }
}

static void declare_variables(weft_model *model, weft_entity *entity, weft_item item) {
  if (item.decl->cardinality != WEFT_SINGLE)
    weft_model_error(model, item.decl->names->loc,
                     "a type variable stands for one type; for a list, use 'types(field)'");
  for (const weft_term *name = item.decl->names; name; name = name->next) {
    if (weft_entity_find_variable(entity, name->text) || weft_entity_find_part(entity, name->text))
      weft_model_error(model, name->loc, "'%s' already has something called '%s'", entity->name, name->text.data);
    else
      WEFT_MODEL_PUSH(model, entity->variables, (weft_variable){.name = name, .item = item});
  }
}

static bool is_in(const weft_part *part, weft_field_ref group) {
  return part->ref.kind == group.kind && (group.kind != WEFT_ARGUMENT || part->ref.region == group.region);
}

// Moves the fields of one kind into an array. If several have no fixed size, the slot `sizes_name` tells them apart.
static weft_fields collect(weft_model *model, weft_entity *entity, weft_field_ref group, const char *sizes_name) {
  weft_fields fields = {0};
  uint32_t count = 0;
  for (uint32_t i = 0; i < entity->parts.count; i++)
    count += is_in(entity->parts.items[i], group);
  weft_field *items = WEFT_NEW(&model->arena, weft_field, count);
  const weft_part *last_flexible = NULL;
  for (uint32_t i = 0; items && i < entity->parts.count; i++) {
    weft_part *part = entity->parts.items[i];
    if (!is_in(part, group))
      continue;
    items[fields.count] = *part->field;
    part->field = &items[fields.count++];
    if (part->field->cardinality != WEFT_SINGLE && group.kind != WEFT_SLOT) {
      fields.flexible_count++;
      fields.flexible = part->ref.index;
      last_flexible = part;
    }
  }
  fields.items = items;
  if (fields.flexible_count > 1 && !sizes_name) {
    weft_model_error(model, last_flexible->loc,
                     "'%s' cannot be told apart from the other one of no fixed size before it", last_flexible->name);
  } else if (fields.flexible_count > 1) {
    weft_part *sizes = add_part(model, entity, last_flexible->item, sizes_name, last_flexible->loc,
                                (weft_field_ref){.kind = WEFT_SLOT}, WEFT_SINGLE);
    fields.flexible = sizes ? sizes->ref.index : 0;
    if (sizes)
      sizes->is_sizes = true;
  }
  return fields;
}

static void collect_op_fields(weft_model *model, weft_entity *entity) {
  weft_op_info *op = entity->op;
  op->operands = collect(model, entity, (weft_field_ref){.kind = WEFT_OPERAND}, "operandSegmentSizes");
  op->results = collect(model, entity, (weft_field_ref){.kind = WEFT_RESULT}, "resultSegmentSizes");
  op->successors = collect(model, entity, (weft_field_ref){.kind = WEFT_SUCCESSOR}, NULL);
  op->regions = collect(model, entity, (weft_field_ref){.kind = WEFT_REGION}, NULL);
  for (uint8_t i = 0; i < op->regions.count && op->regions.items[i].region; i++)
    ((weft_region_info *)op->regions.items[i].region)->arguments =
        collect(model, entity, (weft_field_ref){WEFT_ARGUMENT, 0, i}, NULL);
}

static const weft_variable *variable_of(const weft_entity *entity, const weft_part *part) {
  weft_env env = part->item.env;
  const weft_term *type = weft_env_substitute(part->type, &env);
  return type && type->kind == WEFT_TERM_NAME
             ? weft_entity_find_variable(env.subject == entity ? entity : NULL, type->text)
             : NULL;
}

// A variable stands for the field that the parser learns its type from: one whose type the syntax shows, or else an
// attribute, or else the first.
static void choose_sources(weft_model *model, weft_entity *entity) {
  for (uint32_t i = 0; i < entity->variables.count; i++) {
    weft_variable *variable = &entity->variables.items[i];
    int best = 0;
    for (uint32_t k = 0; k < entity->parts.count; k++) {
      weft_part *part = entity->parts.items[k];
      int merit = part->shows_type                 ? 4
                  : part->ref.kind == WEFT_SLOT    ? (variable->is_shown ? 0 : 3)
                  : part->ref.kind == WEFT_OPERAND ? 2
                                                   : 1;
      if (variable_of(entity, part) == variable && part->field->cardinality == WEFT_SINGLE &&
          part->ref.kind != WEFT_ARGUMENT && merit > best) {
        variable->source = part;
        best = merit;
      }
    }
    if (!variable->source)
      weft_model_error(model, variable->name->loc,
                       "no operand, result or attribute that is always there has the type '%s'",
                       variable->name->text.data);
  }
}

void weft_declare_parts(weft_model *model, weft_entity *entity) {
  for (uint32_t i = 0; i < entity->items.count; i++) {
    weft_item item = entity->items.items[i];
    switch (item.decl->kind) {
    case WEFT_ITEM_OPERAND: declare_typed(model, entity, item, (weft_field_ref){.kind = WEFT_OPERAND}); break;
    case WEFT_ITEM_RESULT: declare_typed(model, entity, item, (weft_field_ref){.kind = WEFT_RESULT}); break;
    case WEFT_ITEM_ATTR:
    case WEFT_ITEM_PARAM:
    case WEFT_ITEM_MEMBER: declare_typed(model, entity, item, (weft_field_ref){.kind = WEFT_SLOT}); break;
    case WEFT_ITEM_REGION: declare_region(model, entity, item); break;
    case WEFT_ITEM_SUCCESSOR:
      for (const weft_term *term = item.decl->names; term; term = term->next)
        declare_successor(model, entity, item, term);
      break;
    default: break;
    }
  }
  for (uint32_t i = 0; i < entity->items.count; i++)
    if (entity->items.items[i].decl->kind == WEFT_ITEM_WHERE)
      declare_variables(model, entity, entity->items.items[i]);
  if (entity->op)
    collect_op_fields(model, entity);
  if (entity->definition)
    entity->definition->slots = collect(model, entity, (weft_field_ref){.kind = WEFT_SLOT}, NULL);
  weft_survey_syntax(entity);
  choose_sources(model, entity);
}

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
  region->flags = (decl->cardinality == WEFT_OPTIONAL) << WEFT_REGION_MAY_BE_EMPTY | decl->has_parameters
                                                                                         << WEFT_REGION_HAS_ARGUMENTS;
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
  return true;
}

static bool check_typed(weft_model *model, weft_entity *entity, weft_part *part) {
  const weft_variable *variable = variable_of(entity, part);
  bool is_source = variable && variable->source == part, is_slot = part->ref.kind == WEFT_SLOT;
  weft_item item = is_source ? variable->item : part->item;
  weft_checked_constraint checked = weft_check_constraint(model, item.decl->types, item.env);
  if (!checked.constraint)
    return false;
  if (!checked.on_types && (!is_slot || is_source)) {
    weft_model_error(model, item.decl->types->loc, "this describes an attribute, where a type is needed");
    return false;
  }
  if (checked.is_list && (is_slot || part->field->cardinality != WEFT_VARIADIC)) {
    weft_model_error(model, item.decl->types->loc, "this is a list of types, but '%s' is not variadic", part->name);
    return false;
  }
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
  else if (is_source && is_slot && (fallback || item.decl->value))
    weft_model_error(model, part->loc, "'%s' gives a type variable its type, so neither can have a default",
                     part->name);
  else if (item.decl->value)
    part->field->fallback = weft_check_literal(model, item.decl->value, item.env, part->field->constraint,
                                               !is_slot || part->sort.base == WEFT_SORT_TYPE);
  return true;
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
    part->progress = WEFT_STARTED;
    if (!(entity->interface ? check_member(model, part) : check_field(model, entity, part)))
      part->sort.base = WEFT_SORT_ANY;
    part->progress = WEFT_FINISHED;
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
  return node->kind == WEFT_EXPR_SELF || (node->kind == WEFT_EXPR_FIELD && node->field.kind != WEFT_SLOT) ||
         (node->kind == WEFT_EXPR_CALL && node->number == WEFT_FUNCTION_RESOLVE);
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
