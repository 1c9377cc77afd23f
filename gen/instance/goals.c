// goals.c: lists what there is to test in a definition, and tells whether a scene shows it.
#include "instance/search.h"

#include "ir/eval.h"
#include "support/text.h"

typedef struct lister {
  const weft_topic *topic;
  weft_arena *arena;
  weft_goals goals;
} lister;

static void add(lister *self, weft_goal goal) {
  if (goal.label && (goal.kind != WEFT_GOAL_ERROR || goal.message))
    WEFT_PUSH(self->arena, self->goals, goal);
}

// ---- Valid instances

// The most of a part that is worth testing, if it may be empty; otherwise 0.
static uint32_t most_of(const weft_part *part) {
  const weft_field *field = part->field;
  if (part->is_sizes)
    return 0;
  if (field->cardinality == WEFT_VARIADIC)
    return 2;
  return field->cardinality == WEFT_OPTIONAL || (part->ref.kind == WEFT_SLOT && field->fallback) ||
         weft_field_may_be_empty(field);
}

// An attribute that is its default does not count.
static uint32_t count_of(weft_context *context, const weft_scene *scene, const weft_part *part) {
  const weft_op *op = scene->subject;
  uint32_t index = part->ref.index;
  switch (part->ref.kind) {
  case WEFT_SLOT: {
    const weft_attr *slot = op ? weft_op_slots(op)[index] : scene->term->children[index];
    return slot && (!part->field->fallback || slot != weft_literal_attr(context, part->field->fallback));
  }
  case WEFT_REGION: {
    weft_regions regions = weft_op_region_group(op, index);
    return part->field->cardinality == WEFT_VARIADIC ? regions.count : regions.count && regions.items->first;
  }
  case WEFT_SUCCESSOR: return weft_op_successor_group(op, index).count;
  default: return weft_op_group(op, part->ref).count;
  }
}

uint32_t weft_goal_shortfall(const weft_goal *goal, const weft_topic *topic, const weft_scene *scene) {
  weft_context *context = topic->stock->lab->context;
  uint32_t count = 0;
  switch (goal->kind) {
  case WEFT_GOAL_COUNT: return count_of(context, scene, goal->part) != goal->count;
  case WEFT_GOAL_EXTRA: return !scene->subject->extra;
  case WEFT_GOAL_EVERYTHING:
    for (uint32_t i = 0; i < topic->entity->parts.count; i++)
      count += most_of(topic->entity->parts.items[i]) && !count_of(context, scene, topic->entity->parts.items[i]);
    return count;
  default: return goal->part && !count_of(context, scene, goal->part);
  }
}

static void list_valid(lister *self) {
  static const char *const words[2][3] = {{"without", "with"}, {"with no", "with 1 of", "with 2 of"}};
  const weft_entity *entity = self->topic->entity;
  add(self, (weft_goal){WEFT_GOAL_VALID, .label = "is valid"});
  uint32_t flexible_count = 0;
  for (uint32_t i = 0; i < entity->parts.count; i++) {
    const weft_part *part = entity->parts.items[i];
    uint32_t most = most_of(part);
    flexible_count += most > 0;
    for (uint32_t count = 0; most && count <= most; count++)
      add(self,
          (weft_goal){WEFT_GOAL_COUNT, weft_arena_format(self->arena, "%s '%s'", words[most - 1][count], part->name),
                      part, .count = count});
  }
  if (flexible_count > 1)
    add(self, (weft_goal){WEFT_GOAL_EVERYTHING, .label = "with every optional part"});
  if (entity->op)
    add(self, (weft_goal){WEFT_GOAL_EXTRA, .label = "with a discardable attribute"});
}

// ---- Errors

// `text` is what follows the name of the definition in the message.
static void add_error(lister *self, const char *text, const weft_part *part, const weft_condition *condition) {
  const weft_entity *entity = self->topic->entity;
  const char *message =
      !text ? NULL
      : entity->op
          ? weft_arena_format(self->arena, "'%s' op %s", condition && condition->culprit ? "{}" : entity->full_name,
                              text)
          : weft_arena_format(self->arena, "%s%s %s", weft_entity_sigil(entity), entity->definition->name, text);
  add(self, (weft_goal){WEFT_GOAL_ERROR, text, part, .message = message, .condition = condition});
}

static void add_part_error(lister *self, const char *before, const weft_part *part, const char *after) {
  add_error(self, weft_arena_format(self->arena, "%s '%s'%s", before, part->name, after), most_of(part) ? part : NULL,
            NULL);
}

static bool accepts_all(const lister *self, const weft_part *part) {
  const weft_constraint *constraint = part->field->constraint;
  return constraint->kind == WEFT_IS_KIND && !constraint->first &&
         !weft_stock_candidates(self->topic->stock, constraint, part->ref.kind != WEFT_SLOT)->misfits.count;
}

static void list_parameter_error(lister *self, const weft_part *part) {
  const weft_entity *entity = self->topic->entity;
  if (!accepts_all(self, part) && weft_can_be_misspelled(entity, part))
    add(self,
        (weft_goal){WEFT_GOAL_ERROR, weft_arena_format(self->arena, "parameter '%s' must be {}", part->name), part,
                    .message = weft_arena_format(self->arena, "the '%s' of {}%s{} must be", part->name,
                                                 entity->definition->name)});
}

static void list_part_errors(lister *self, const weft_part *part) {
  static const char *const nouns[] = {[WEFT_OPERAND] = "operand",
                                      [WEFT_RESULT] = "result",
                                      [WEFT_SLOT] = "attribute",
                                      [WEFT_ARGUMENT] = "entry block argument"};
  const weft_field *field = part->field;
  if (part->ref.kind == WEFT_REGION) {
    if (!weft_region_is(field->region, WEFT_REGION_MAY_BE_EMPTY))
      add_part_error(self, "region", part, " must have a block");
    if (weft_region_is(field->region, WEFT_REGION_ONE_BLOCK))
      add_part_error(self, "region", part, " must have only one block");
    if (field->region->terminator)
      add_part_error(self, "region", part, " must end with {}");
  } else if (part->ref.kind != WEFT_SUCCESSOR && !part->is_sizes) {
    if (part->ref.kind == WEFT_SLOT && !most_of(part))
      add_part_error(self, "needs the attribute", part, "");
    if (!accepts_all(self, part))
      add_part_error(self, nouns[part->ref.kind], part, " must be {}");
  }
}

static void list_op_errors(lister *self, const weft_op_info *op) {
  if (op->parents.count)
    add_error(self, "must be directly inside {}", NULL, NULL);
  if (op->successors.count)
    add_error(self, "passes {} to successor #0, which takes {}", NULL, NULL);
  else if (op->definition.traits & WEFT_TRAIT_TERMINATOR)
    add_error(self, "must be the last op of its block", NULL, NULL);
}

static void list_errors(lister *self) {
  const weft_entity *entity = self->topic->entity;
  for (uint32_t i = 0; i < entity->parts.count; i++)
    (entity->op ? list_part_errors : list_parameter_error)(self, entity->parts.items[i]);
  if (entity->op)
    list_op_errors(self, entity->op);
  for (weft_phase phase = WEFT_BEFORE_REGIONS; phase <= WEFT_AFTER_SYMBOLS; phase++) {
    for (uint32_t set = 0; set < weft_condition_sets(entity->definition); set++) {
      weft_conditions conditions = weft_condition_set(entity->definition, set);
      for (uint32_t i = 0; i < conditions.count; i++)
        if (conditions.items[i].phase == phase)
          add_error(self, conditions.items[i].message, NULL, &conditions.items[i]);
    }
  }
}

bool weft_goal_matches(const weft_goal *goal, const char *message) {
  weft_str rest = weft_str_of(message);
  for (const char *piece = goal->message;;) {
    const char *hole = strstr(piece, "{}");
    weft_str text = hole ? weft_str_between(piece, hole) : weft_str_of(piece);
    const char *found = text.size ? weft_str_find(rest, text) : rest.data;
    if (!found || (piece == goal->message && found != message))
      return false;
    if (!hole)
      return true;
    rest = weft_str_between(found + text.size, rest.data + rest.size);
    piece = hole + 2;
  }
}

weft_goals weft_list_goals(const weft_topic *topic) {
  lister self = {topic, .arena = topic->stock->lab->arena};
  list_valid(&self);
  list_errors(&self);
  return self.goals;
}
