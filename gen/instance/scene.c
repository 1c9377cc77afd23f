#include "instance/chooser.h"

enum { MOST_DEPTH = 5 };

// An op that is to be made.
typedef struct role {
  const weft_op_info *info;
  const weft_op *seed;
  uint32_t key;             // 0 if it has no forks
  uint32_t depth;           // in roles, from the subject's
  const struct role *child; // that goes in one of its regions
  const weft_attr *name;    // of its symbol, if another op refers to it
} role;

static bool make_op(weft_chooser *self, const role *actor, weft_block *block);

static role role_for(const role *from, const char *what, uint32_t number, const weft_op_info *info,
                     const weft_op *seed) {
  return (role){info, weft_op_is(seed, info) ? seed : NULL,
                weft_fork_key(weft_fork_key(from->key | 1, what, number), info->definition.name, 0),
                .depth = from->depth + 1};
}

// A field is chosen after those that its constraint is likely to read.
enum { TURN_COUNT = 3 };
static uint32_t turn_of(const weft_field *field) {
  return field->constraint->kind == WEFT_IS_EQUAL ? 2 : field->constraint->reads_fields;
}

// ---- Symbols

static const weft_op_info *symbol_op_for(const weft_chooser *self, const weft_entity *target) {
  for (uint32_t i = 0; !target->op && i < self->lab->unit->visible.count; i++) {
    const weft_dialect_info *dialect = &self->lab->unit->visible.items[i]->dialect;
    for (uint32_t k = 0; k < dialect->ops.count; k++)
      if (dialect->ops.items[k]->symbol &&
          weft_definition_implementation(&dialect->ops.items[k]->definition, target->interface))
        return dialect->ops.items[k];
  }
  return target->op && target->op->symbol ? target->op : NULL;
}

// Defines what a `symbol(X)` refers to, in the table round `block`.
static bool make_target(weft_chooser *self, const role *user, const weft_part *part, const weft_attr *reference,
                        weft_block *block) {
  const weft_op_info *info = symbol_op_for(self, part->sort.entity);
  if (!info || !weft_attr_is(reference, WEFT_ATTR_SYMBOL) ||
      weft_choose(self, weft_fork_key(user->key, part->name, 1), 2))
    return true;
  while (!weft_op_has(weft_block_owner(block), WEFT_TRAIT_SYMBOL_TABLE) && weft_block_owner(block)->block)
    block = weft_block_owner(block)->block;
  weft_symbols symbols = {self->context, .arena.heap = &self->context->heap};
  bool is_defined = weft_symbols_find(&symbols, weft_block_owner(block), reference->children[0]);
  role target =
      role_for(user, part->name, 0, info, user->seed ? weft_symbols_resolve(&symbols, user->seed, reference) : NULL);
  target.name = reference->children[0];
  weft_arena_free(&symbols.arena);
  return is_defined || make_op(self, &target, block);
}

// ---- Regions

static bool end_plainly(weft_chooser *self, weft_block *block) {
  return weft_lab_add(self->lab, block, WEFT_LAB_END, (weft_type_list){0}) != NULL;
}

// The first terminator of an op's dialect that names it as a parent, or NULL.
static const weft_op_info *own_terminator(const weft_op *op) {
  const weft_dialect_info *dialect = op->kind->dialect;
  for (uint32_t i = 0; i < dialect->ops.count; i++) {
    const weft_op_info *info = dialect->ops.items[i];
    for (uint32_t k = 0; info->definition.traits & WEFT_TRAIT_TERMINATOR && k < info->parents.count; k++)
      if (weft_op_is(op, info->parents.items[k]))
        return info;
  }
  return NULL;
}

static bool end_block(weft_chooser *self, const role *owner, uint32_t key, const weft_region_info *info,
                      weft_block *block, const weft_block *seed) {
  const weft_op_info *own = info->terminator ? NULL : own_terminator(weft_block_owner(block));
  bool is_other = weft_choose(self, weft_fork_key(key, "end", 0), info->terminator || own ? 2 : 1);
  const weft_op_info *terminator = is_other ? own : info->terminator;
  if (!terminator)
    return (!is_other && weft_region_is(info, WEFT_REGION_UNTERMINATED)) || end_plainly(self, block);
  role end = role_for(owner, "end", key, terminator, seed ? seed->last : NULL);
  return make_op(self, &end, block);
}

static bool add_arguments(weft_chooser *self, uint32_t key, const weft_region_info *info, weft_block *block,
                          const weft_block *seed) {
  static const weft_constraint any_type = {.kind = WEFT_IS_KIND, .kinds = WEFT_KIND_BIT(WEFT_TYPE_DIALECT + 1) - 1};
  static const weft_field any_arguments = {"arguments", WEFT_VARIADIC, .constraint = &any_type};
  weft_fields fields =
      weft_region_is(info, WEFT_REGION_HAS_ARGUMENTS) ? info->arguments : (weft_fields){&any_arguments, 1, 1, 0};
  weft_scope scope = weft_op_scope(self->context, weft_block_owner(block), NULL);
  for (uint32_t i = 0; i < fields.count; i++) {
    weft_span span = seed ? weft_fields_span(&fields, seed->argument_count, scope.slots, i) : (weft_span){0, 0};
    weft_group group = {WEFT_ARGUMENT, span.count, .arguments = span.count ? seed->arguments + span.start : NULL};
    weft_type_list types = weft_choose_types(self, &scope, weft_fork_key(key, "argument", i), &fields.items[i], group);
    for (uint32_t k = 0; k < types.count; k++)
      if (!weft_block_add_argument(self->context, block, types.items[k], WEFT_LOC_UNKNOWN))
        return false;
    if (!types.items)
      return false;
  }
  return true;
}

static bool fill_region(weft_chooser *self, const role *owner, uint32_t key, const weft_region_info *info,
                        weft_region *region, const weft_region *seed, const role *child) {
  const weft_block *first = seed ? seed->first : NULL;
  uint32_t count =
      child ? 1 : weft_choose_count(self, key, first || !weft_region_is(info, WEFT_REGION_MAY_BE_EMPTY), 2);
  if (!count)
    return true;
  weft_block *block = weft_block_create(self->context, region);
  return block && add_arguments(self, key, info, block, first) && (!child || make_op(self, child, block)) &&
         ((child && weft_op_has(block->last, WEFT_TRAIT_TERMINATOR)) ||
          end_block(self, owner, key, info, block, first)) &&
         (count == 1 || end_plainly(self, weft_block_create(self->context, region)));
}

// Which of an op's regions its child goes in: where the example has it, or else the first that it can end.
static const weft_region *region_for_child(weft_chooser *self, const role *actor, const weft_op *op) {
  weft_regions all = weft_op_regions(op);
  if (!actor->child || !all.count)
    return NULL;
  size_t usual = 0;
  for (uint32_t i = actor->info->regions.count; i-- > 0;)
    if (actor->info->regions.items[i].region->terminator == actor->child->info && weft_op_region_group(op, i).count)
      usual = (size_t)(weft_op_region_group(op, i).items - all.items);
  const weft_op *seed = actor->child->seed;
  if (seed && actor->seed && weft_op_parent(seed) == actor->seed)
    usual = (size_t)(seed->block->region - weft_op_regions(actor->seed).items);
  return &all.items[(usual + weft_choose(self, weft_fork_key(actor->key, "place of child", 0), all.count)) % all.count];
}

static bool fill_regions(weft_chooser *self, const role *actor, const weft_op *op) {
  const weft_region *home = region_for_child(self, actor, op);
  for (uint32_t i = 0; i < actor->info->regions.count; i++) {
    const weft_field *field = &actor->info->regions.items[i];
    weft_regions regions = weft_op_region_group(op, i);
    weft_regions seeds = actor->seed ? weft_op_region_group(actor->seed, i) : (weft_regions){0};
    for (uint32_t k = 0; k < regions.count; k++)
      if (!fill_region(self, actor, weft_fork_key(actor->key, field->name, k), field->region, &regions.items[k],
                       k < seeds.count ? &seeds.items[k] : NULL, &regions.items[k] == home ? actor->child : NULL))
        return false;
  }
  return home || !actor->child;
}

// ---- Ops

typedef struct draft {
  weft_type_list types[WEFT_RESULT + 1][WEFT_FIELD_LIMIT];
  const weft_attr *slots[WEFT_FIELD_LIMIT];
  weft_value_list operands[WEFT_FIELD_LIMIT];
  weft_block_list successors[WEFT_FIELD_LIMIT];
} draft;

static bool choose_field(weft_chooser *self, const role *actor, const weft_part *part, draft *parts,
                         weft_block *block) {
  weft_scope scope = {self->context, weft_op_kind_of(self->context, actor->info), parts->slots,
                      .types = {parts->types[WEFT_OPERAND], parts->types[WEFT_RESULT]}};
  uint32_t key = weft_fork_key(actor->key, part->name, 0), index = part->ref.index;
  if (part->ref.kind != WEFT_SLOT) {
    weft_group seed = actor->seed ? weft_op_group(actor->seed, part->ref) : (weft_group){0};
    parts->types[part->ref.kind][index] = weft_choose_types(self, &scope, key, part->field, seed);
    return parts->types[part->ref.kind][index].items != NULL;
  }
  parts->slots[index] =
      actor->name && index == actor->info->symbol->name
          ? actor->name
          : weft_choose_slot(self, &scope, key, part->field, actor->seed ? weft_op_slots(actor->seed)[index] : NULL);
  return !part->sort.entity || make_target(self, actor, part, parts->slots[index], block);
}

static bool choose_fields(weft_chooser *self, const role *actor, draft *parts, weft_block *block) {
  const weft_entity *entity = weft_model_entity(self->lab->model, actor->info);
  for (uint32_t turn = 0; turn < TURN_COUNT; turn++) {
    for (uint32_t i = 0; i < entity->parts.count; i++) {
      const weft_part *part = entity->parts.items[i];
      if (part->ref.kind <= WEFT_SLOT && !part->is_sizes && turn_of(part->field) == turn &&
          !choose_field(self, actor, part, parts, block))
        return false;
    }
  }
  return true;
}

// One op for each field defines its operands.
static bool make_operands(weft_chooser *self, const role *actor, draft *parts, weft_block *block) {
  for (uint32_t i = 0; i < actor->info->operands.count; i++) {
    weft_type_list types = parts->types[WEFT_OPERAND][i];
    weft_value **values = WEFT_NEW(&self->context->scratch, weft_value *, types.count);
    weft_op *source = types.count ? weft_lab_add(self->lab, block, WEFT_LAB_VALUES, types) : NULL;
    if (!values || (types.count && !source))
      return false;
    for (uint32_t k = 0; k < types.count; k++)
      values[k] = &source->results[k];
    parts->operands[i] = (weft_value_list){values, types.count};
  }
  return true;
}

// The edges of a variadic successor pass one operand each, and the last one the rest.
static const weft_attr *share_operands(weft_chooser *self, uint32_t operands, uint32_t edges) {
  uint32_t *sizes = WEFT_NEW(&self->context->scratch, uint32_t, edges);
  for (uint32_t i = 0; sizes && i < edges; operands -= sizes[i++])
    sizes[i] = i + 1 == edges ? operands : operands > 0;
  return sizes ? weft_attr_i32_array(self->context, sizes, edges) : NULL;
}

static bool make_successors(weft_chooser *self, const role *actor, draft *parts, weft_region *region) {
  for (uint32_t i = 0; i < actor->info->successors.count; i++) {
    const weft_field *field = &actor->info->successors.items[i];
    bool is_variadic = field->cardinality == WEFT_VARIADIC;
    uint32_t count = field->cardinality == WEFT_SINGLE
                         ? 1
                         : weft_choose_count(self, weft_fork_key(actor->key, field->name, 0),
                                             actor->seed ? weft_op_successor_group(actor->seed, i).count : 0,
                                             is_variadic ? WEFT_MOST_ITEMS : 1);
    weft_block **blocks = WEFT_NEW(&self->context->scratch, weft_block *, count);
    for (uint32_t k = 0; blocks && k < count; k++)
      blocks[k] = weft_block_create(self->context, region);
    if (!blocks)
      return false;
    parts->successors[i] = (weft_block_list){blocks, count};
    if (is_variadic && field->passes_operands)
      parts->slots[field->sizes] = share_operands(self, parts->operands[field->operands].count, count);
  }
  return true;
}

static uint32_t choose_region_count(weft_chooser *self, const role *actor) {
  const weft_fields *regions = &actor->info->regions;
  if (!regions->flexible_count)
    return 0;
  uint32_t usual = actor->seed ? weft_op_region_group(actor->seed, regions->flexible).count : actor->child != NULL;
  return weft_choose_count(self, weft_fork_key(actor->key, "count of regions", 0), usual, WEFT_MOST_ITEMS);
}

// The forks that only the subject has: a discardable attribute, a value used twice, a block that takes more than it is
// passed, and an op after a terminator.
static bool vary_subject(weft_chooser *self, const role *actor, weft_op *op) {
  static const char *const names[] = {NULL, "weft.note", "note"};
  weft_context *context = self->context;
  self->scene->subject = op;
  const char *name = names[weft_choose(self, weft_fork_key(actor->key, "discardable attribute", 0), WEFT_COUNT(names))];
  if (op->operand_count > 1 && op->operands[0].value->type == op->operands[1].value->type &&
      weft_choose(self, weft_fork_key(actor->key, "same operands", 0), 2))
    weft_use_set(&op->operands[1], op->operands[0].value);
  weft_edges edges = weft_op_edges(op);
  return (!name || weft_op_set_attr(context, op, weft_str_of(name), weft_attr_unit(context))) &&
         (!edges.count || !weft_choose(self, weft_fork_key(actor->key, "surplus argument", 0), 2) ||
          weft_block_add_argument(context, edges.items->block, weft_type_index(context), WEFT_LOC_UNKNOWN)) &&
         (!weft_op_has(op, WEFT_TRAIT_TERMINATOR) || !weft_choose(self, weft_fork_key(actor->key, "op after", 0), 2) ||
          end_plainly(self, op->block));
}

static bool make_op(weft_chooser *self, const role *actor, weft_block *block) {
  weft_scene *scene = self->scene;
  draft parts = {0};
  if (!block || actor->depth > MOST_DEPTH || !choose_fields(self, actor, &parts, block) ||
      !make_operands(self, actor, &parts, block) || !make_successors(self, actor, &parts, block->region))
    return false;
  weft_op *op = weft_op_build(&(weft_builder){.context = self->context, .block = block}, actor->info,
                              &(weft_op_fields){parts.operands, parts.types[WEFT_RESULT], parts.slots, parts.successors,
                                                choose_region_count(self, actor)});
  if (!op || scene->cast_count == WEFT_CAST_LIMIT)
    return false;
  scene->cast[scene->cast_count++] = op;
  weft_edges edges = weft_op_edges(op);
  for (uint32_t i = 0; i < edges.count; i++)
    if (!weft_lab_furnish(self->lab, edges.items[i].block))
      return false;
  return (actor->depth || vary_subject(self, actor, op)) && fill_regions(self, actor, op);
}

// Chooses what is round an op, outwards as far as the module, and then makes it all from the outside in.
static bool place(weft_chooser *self, const role *actor, weft_block *top) {
  enum { USUAL, IN_MODULE, IN_HOST, IN_PARENT };
  const weft_op_info *info = actor->info;
  const weft_op *seed = actor->seed ? weft_op_parent(actor->seed) : NULL;
  uint32_t option =
      weft_choose(self, weft_fork_key(actor->key, "what is round it", 0), IN_PARENT + info->parents.count);
  bool follows_seed =
      option == USUAL && seed && seed->block && weft_op_is_registered(seed) && actor->depth < MOST_DEPTH;
  if (option == USUAL)
    option = info->parents.count ? IN_PARENT : info->successors.count ? IN_HOST : IN_MODULE;
  if (!follows_seed && option < IN_PARENT)
    return make_op(self, actor, option == IN_HOST ? weft_lab_host(self->lab, top) : top);
  role parent =
      role_for(actor, "parent", 0, follows_seed ? seed->kind->info : info->parents.items[option - IN_PARENT], seed);
  parent.child = actor;
  return parent.depth <= MOST_DEPTH && place(self, &parent, top);
}

// ---- Types and attributes as subjects

// Whether a parameter is written as any type or attribute is, whatever its constraint.
static bool is_spelled_freely(const weft_entity *entity, const weft_part *parameter) {
  for (const weft_syntax *element = entity->definition->syntax; element && element->kind != WEFT_SYNTAX_END;
       element++) {
    if (element->kind == WEFT_SYNTAX_ATTR && element->field.index == parameter->ref.index)
      return element->form == WEFT_FORM_USUAL;
    if (element->kind == WEFT_SYNTAX_REPEAT)
      element += element->span;
  }
  return false;
}

bool weft_can_be_misspelled(const weft_entity *entity, const weft_part *parameter) {
  const weft_constraint *constraint = parameter->field->constraint;
  return is_spelled_freely(entity, parameter) || weft_constraint_core(constraint) != constraint;
}

static bool make_term(weft_chooser *self, const weft_entity *entity, weft_block *top) {
  const weft_attr *slots[WEFT_FIELD_LIMIT] = {0};
  weft_scope scope = {.context = self->context, .slots = slots};
  for (uint32_t turn = 0; turn < TURN_COUNT; turn++) {
    for (uint32_t i = 0; i < entity->parts.count; i++) {
      const weft_part *part = entity->parts.items[i];
      if (turn_of(part->field) != turn)
        continue;
      const weft_attr *slot = slots[i] =
          weft_choose_slot(self, &scope, weft_fork_key(1, part->name, 0), part->field, NULL);
      if (slot && !is_spelled_freely(entity, part) &&
          !weft_satisfies(&scope, weft_constraint_core(part->field->constraint), slot))
        return false;
    }
  }
  weft_op *carrier = weft_lab_add(self->lab, top, WEFT_LAB_VALUES, (weft_type_list){0});
  self->scene->term = weft_attr_create(self->context, entity->attr, slots);
  return carrier && self->scene->term && weft_op_set_attr(self->context, carrier, WEFT_STR("term"), self->scene->term);
}

bool weft_scene_build(weft_scene *scene, const weft_topic *topic, const weft_plan *plan) {
  weft_lab *lab = topic->stock->lab;
  weft_chooser self = {scene, plan, topic->stock, lab, .context = lab->context};
  weft_block *top = weft_lab_module(lab);
  scene->module = weft_block_owner(top);
  scene->subject = NULL;
  scene->term = NULL;
  scene->cast_count = scene->fork_count = 0;
  weft_arena_mark mark = weft_arena_save(&lab->context->scratch);
  role subject = {topic->entity->op, topic->seed, .key = !topic->keeps_seed};
  bool is_built = top && (topic->entity->op ? place(&self, &subject, top) : make_term(&self, topic->entity, top));
  weft_arena_rewind(&lab->context->scratch, mark);
  return is_built;
}

void weft_scene_discard(weft_scene *scene, const weft_topic *topic) {
  if (scene->module)
    weft_op_erase(topic->stock->lab->context, scene->module);
}
