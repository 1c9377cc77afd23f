#include "instance/search.h"

#include "verify/verifier.h"

enum { WALKS = 6, STEPS = 1500 };
// Distances from a goal. A broken condition is 1.
enum { OTHER_FAULT = 4, SHORTFALL = 5, NOWHERE = 10000 };

typedef struct searcher {
  const weft_topic *topic;
  weft_lab *lab;
  weft_goal *goals;
  uint32_t goal_count;
  weft_scene scene; // the last one tried, whose forks outlive its ops
  uint64_t random;
} searcher;

static uint32_t random_below(searcher *self, uint32_t bound) {
  self->random = self->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407); // Knuth's MMIX
  return (uint32_t)(self->random >> 33) % bound;
}

// A plan with one choice changed. Option 0 needs no entry.
static weft_plan with_choice(weft_plan plan, uint32_t key, uint32_t option) {
  for (uint32_t i = 0; i < plan.count; i++)
    if (plan.choices[i].key == key)
      plan.choices[i] = plan.choices[--plan.count];
  if (option && plan.count < WEFT_PLAN_LIMIT) {
    plan.choices[plan.count].key = key;
    plan.choices[plan.count++].option = option;
  }
  return plan;
}

// ---- Judging a scene

static bool breaks(const weft_scope *scope, const weft_condition *condition) {
  weft_arena_mark mark = weft_arena_save(&scope->context->scratch);
  bool holds = weft_datum_holds(weft_eval(scope, condition->holds));
  weft_arena_rewind(&scope->context->scratch, mark);
  return !holds;
}

static weft_scope subject_scope(const searcher *self, weft_symbols *symbols) {
  return self->scene.subject ? weft_op_scope(self->lab->context, self->scene.subject, symbols)
                             : weft_attr_scope(self->lab->context, self->scene.term);
}

static uint32_t count_broken(const weft_scope *scope, const weft_definition *definition) {
  uint32_t count = 0;
  for (uint32_t set = 0; set < weft_condition_sets(definition); set++) {
    weft_conditions conditions = weft_condition_set(definition, set);
    for (uint32_t i = 0; i < conditions.count; i++)
      count += breaks(scope, &conditions.items[i]);
  }
  return count;
}

// The verifier stops at its first error; this counts them all, to tell a scene that is nearly right.
static uint32_t count_faults(const searcher *self, weft_symbols *symbols) {
  weft_context *context = self->lab->context;
  weft_scope scope = subject_scope(self, symbols);
  uint32_t count = self->scene.term ? count_broken(&scope, self->topic->entity->definition) : 0;
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  for (uint32_t i = 0; i < self->scene.cast_count; i++) {
    scope = weft_op_scope(context, self->scene.cast[i], symbols);
    count += count_broken(&scope, &scope.kind->info->definition) + (weft_verify_fields(&scope) ? 0 : OTHER_FAULT);
  }
  weft_arena_rewind(&context->scratch, mark);
  return count ? count : OTHER_FAULT;
}

// The goal that the verifier's message is about. Conditions may share a message, so it is the first that is broken.
static const weft_goal *goal_of_error(const searcher *self, weft_symbols *symbols) {
  weft_scope scope = subject_scope(self, symbols);
  for (const weft_goal *goal = self->goals; goal < self->goals + self->goal_count; goal++)
    if (goal->kind == WEFT_GOAL_ERROR && weft_goal_matches(goal, weft_lab_error(self->lab)) &&
        (!goal->condition || breaks(&scope, goal->condition)))
      return goal;
  return NULL;
}

static void record(searcher *self, weft_goal *goal, const weft_plan *plan) {
  weft_plan *copy = WEFT_NEW(self->lab->arena, weft_plan, 1);
  if (copy) {
    *copy = *plan;
    goal->plan = copy;
  }
}

static uint32_t judge(searcher *self, const weft_plan *plan, const weft_goal *aim, weft_symbols *symbols) {
  weft_context *context = self->lab->context;
  const weft_scene *scene = &self->scene;
  weft_lab_forget(self->lab);
  bool is_valid =
      scene->term ? weft_verify_declared(context, scene->term, WEFT_LOC_UNKNOWN) : weft_verify(context, scene->module);
  const weft_goal *refusal = is_valid ? NULL : goal_of_error(self, symbols);
  bool meets_aim = false;
  for (weft_goal *goal = self->goals; goal < self->goals + self->goal_count; goal++) {
    bool meets =
        goal->kind == WEFT_GOAL_ERROR ? goal == refusal : is_valid && !weft_goal_shortfall(goal, self->topic, scene);
    meets_aim |= meets && goal == aim;
    if (meets && !goal->plan)
      record(self, goal, plan);
  }
  if (!aim || meets_aim)
    return 0;
  weft_scope scope = subject_scope(self, symbols);
  uint32_t shortfall =
      weft_goal_shortfall(aim, self->topic, scene) + (aim->condition && !breaks(&scope, aim->condition));
  return 1 + SHORTFALL * shortfall + (is_valid ? 0 : count_faults(self, symbols));
}

// Gives a plan to each goal that it is the first to meet. Returns how far it is from `aim`: 0 if it meets it.
static uint32_t try_plan(searcher *self, const weft_plan *plan, const weft_goal *aim) {
  weft_symbols symbols = {self->lab->context, .arena.heap = &self->lab->context->heap};
  uint32_t distance = weft_scene_build(&self->scene, self->topic, plan) ? judge(self, plan, aim, &symbols) : NOWHERE;
  weft_arena_free(&symbols.arena);
  weft_scene_discard(&self->scene, self->topic);
  return distance;
}

// ---- Searching

static bool is_open(const searcher *self, const weft_goal *goal) { return !goal->plan && !weft_lab_ran_out(self->lab); }

// Forks are taken in turn, so a choice may come to mean nothing when an earlier one changes.
static void shorten(searcher *self, weft_goal *goal) {
  if (!goal->plan)
    return;
  weft_plan plan = *goal->plan;
  for (uint32_t before = UINT32_MAX; plan.count < before;) {
    before = plan.count;
    for (uint32_t i = plan.count; i-- > 0;) {
      weft_plan shorter = with_choice(plan, plan.choices[i].key, 0);
      if (!try_plan(self, &shorter, goal))
        plan = shorter;
    }
  }
  record(self, goal, &plan);
}

static void try_each_change(searcher *self, const weft_plan *start) {
  try_plan(self, start, NULL);
  const weft_scene from = self->scene;
  for (uint32_t i = 0; i < from.fork_count; i++) {
    for (uint32_t option = 0; option < from.forks[i].option_count; option++) {
      weft_plan plan = with_choice(*start, from.forks[i].key, option);
      try_plan(self, &plan, NULL);
    }
  }
}

// It strays at most `slack` from the nearest that it has been. Option 0 is taken often, to keep the scene plain.
static void walk(searcher *self, weft_plan plan, const weft_goal *goal, uint32_t slack) {
  uint32_t distance = try_plan(self, &plan, goal);
  weft_scene from = self->scene;
  for (uint32_t step = 0; step < STEPS && from.fork_count && is_open(self, goal); step++) {
    weft_fork fork = from.forks[random_below(self, from.fork_count)];
    weft_plan next = with_choice(plan, fork.key, random_below(self, 4) ? random_below(self, fork.option_count) : 0);
    uint32_t next_distance = try_plan(self, &next, goal);
    if (next_distance <= distance + slack) {
      plan = next;
      distance = next_distance < distance ? next_distance : distance;
      from = self->scene;
    }
  }
}

static void pursue(searcher *self, const weft_plan *start, weft_goal *goal) {
  self->random = 0;
  for (uint32_t i = 0; i < WALKS && is_open(self, goal); i++)
    walk(self, *start, goal, i % 2);
  shorten(self, goal);
}

void weft_search(const weft_topic *topic, weft_goal *goals, uint32_t count) {
  static const weft_plan usual;
  searcher self = {topic, topic->stock->lab, goals, .goal_count = 1};
  if (!count)
    return;
  if (try_plan(&self, &usual, goals))
    try_each_change(&self, &usual);
  pursue(&self, &usual, goals);
  const weft_plan *start = goals->plan ? goals->plan : &usual;
  self.goal_count = count;
  if (count > 1)
    try_each_change(&self, start);
  for (uint32_t i = 1; i < count; i++)
    if (goals->plan || goals[i].kind == WEFT_GOAL_ERROR)
      pursue(&self, start, &goals[i]);
}
