// parts.c: the fields of ops, the parameters of types and attributes, and the members of interfaces.
//
// All parts are named and numbered here, before part_types.c checks the constraint of any.
#include "model/check.h"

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
  for (const weft_term *name = item.decl->names; name; name = name->next) {
    if (item.decl->cardinality != WEFT_SINGLE)
      weft_model_error(model, name->loc, "a type variable stands for one type; for a list, use 'types(field)'");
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

const weft_variable *weft_part_variable(const weft_entity *entity, const weft_part *part) {
  weft_env env = part->item.env;
  const weft_term *type = weft_env_substitute(part->type, &env);
  return type && type->kind == WEFT_TERM_NAME
             ? weft_entity_find_variable(env.subject == entity ? entity : NULL, type->text)
             : NULL;
}

// A variable stands for the field that the parser learns its type from: one whose type the syntax shows, or else an
// attribute, or else an operand, or else a result. Returns 0 for a field that cannot serve.
static int merit_as_source(const weft_variable *variable, const weft_part *part) {
  if (part->field->cardinality != WEFT_SINGLE || part->ref.kind == WEFT_ARGUMENT)
    return 0;
  if (part->shows_type)
    return 4;
  if (part->ref.kind == WEFT_SLOT)
    return variable->is_shown ? 0 : 3;
  return part->ref.kind == WEFT_OPERAND ? 2 : 1;
}

static void choose_sources(weft_entity *entity) {
  for (uint32_t i = 0; i < entity->variables.count; i++) {
    weft_variable *variable = &entity->variables.items[i];
    int best = 0;
    for (uint32_t k = 0; k < entity->parts.count; k++) {
      weft_part *part = entity->parts.items[k];
      const weft_variable *own = weft_part_variable(entity, part);
      if (own && own == variable && merit_as_source(variable, part) > best) {
        variable->source = part;
        best = merit_as_source(variable, part);
      }
    }
  }
}

void weft_report_sourceless(weft_model *model, const weft_entity *entity, const weft_variable *variable) {
  const char *name = variable->name->text.data;
  bool is_used = false, has_failed_part = false; // which may have been meant to have the variable
  for (uint32_t i = 0; i < entity->parts.count; i++) {
    const weft_part *part = entity->parts.items[i];
    is_used |= weft_part_variable(entity, part) == variable;
    has_failed_part |= part->progress == WEFT_FINISHED && part->sort.base == WEFT_SORT_ANY;
  }
  if (!entity->lacks_items && (is_used || !has_failed_part))
    weft_model_error(model, variable->name->loc,
                     is_used ? "no operand, result or attribute that is always there has the type '%s'"
                             : "the type variable '%s' is not the type of any field",
                     name);
}

void weft_declare_parts(weft_model *model, weft_entity *entity) {
  for (uint32_t i = 0; i < entity->items.count; i++) {
    weft_item item = entity->items.items[i];
    switch (item.decl->kind) {
    case WEFT_ITEM_OPERAND: declare_typed(model, entity, item, (weft_field_ref){.kind = WEFT_OPERAND}); break;
    case WEFT_ITEM_RESULT: declare_typed(model, entity, item, (weft_field_ref){.kind = WEFT_RESULT}); break;
    case WEFT_ITEM_ATTR:
    case WEFT_ITEM_PARAM:
    case WEFT_ITEM_OPTION:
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
  if (!entity->lacks_items) // its syntax will not be checked, and may have parameters that stand for nothing
    weft_survey_syntax(entity);
  choose_sources(entity);
}
