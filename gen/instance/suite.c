#include "instance/suite.h"

#include "instance/search.h"
#include "weft/text.h"

#define MARKER "weft.here"

static const char not_found[] = "no instance was found", up_to_hook[] = "only a C hook can judge an instance";

static const char *print(weft_lab *lab, const weft_op *module, bool is_generic) {
  weft_buffer text = {.heap = lab->arena->heap};
  weft_op_write(lab->context, module, &(weft_print_options){.generic = is_generic}, weft_buffer_sink(&text));
  const char *copy = weft_arena_copy(lab->arena, weft_buffer_text(&text));
  weft_buffer_free(&text);
  return copy ? copy : "";
}

// Whether an op in a module, other than `except`, has a hook of that kind.
static bool has_hook(const weft_lab *lab, const weft_op *module, const weft_op *except, weft_hook_kind kind) {
  for (const weft_op *op = module; op; op = weft_walk_next(module, op))
    if (op != except && weft_lab_has_hook(lab, op->kind->info, kind))
      return true;
  return false;
}

static void expect_printing(weft_lab *lab, const weft_op *module, weft_case *test) {
  test->generic = print(lab, module, true);
  bool has_hooked_syntax =
      has_hook(lab, module, NULL, WEFT_HOOK_PARSE) || has_hook(lab, module, NULL, WEFT_HOOK_PARSE_REST);
  test->custom = has_hooked_syntax ? NULL : print(lab, module, false);
  test->has_hooked_names = has_hook(lab, module, NULL, WEFT_HOOK_NAME);
}

// ---- Examples

static bool try_input(weft_lab *lab, const char *input, weft_case *test) {
  const weft_op *module = input ? weft_lab_read_module(lab, weft_str_of(input)) : NULL;
  if (module) {
    test->input = input;
    expect_printing(lab, module, test);
  }
  return module != NULL;
}

// Finds a parent and symbols that suit the example's op, and puts the text of the example in the place of that op.
static const char *surround(weft_stock *stock, const weft_example *example, const char *text) {
  weft_lab *lab = stock->lab;
  weft_topic topic = {stock, example->entity, example->subject, .keeps_seed = true};
  weft_goal goal = {.kind = WEFT_GOAL_VALID};
  weft_search(&topic, &goal, 1);
  if (!goal.plan)
    return NULL;
  weft_scene scene;
  bool is_usable =
      weft_scene_build(&scene, &topic, goal.plan) && !has_hook(lab, scene.module, scene.subject, WEFT_HOOK_VERIFY_OP);
  weft_op *marker = is_usable ? weft_lab_add(lab, scene.subject->block, MARKER, (weft_type_list){0}) : NULL;
  const char *round = "";
  if (marker) {
    weft_op_move(marker, marker->block, scene.subject);
    weft_op_erase(lab->context, scene.subject);
    round = print(lab, scene.module, true);
  }
  weft_scene_discard(&scene, &topic);
  const char *place = strstr(round, "\"" MARKER "\"");
  return place ? weft_arena_format(lab->arena, "%.*s\n%s%s", (int)(place - round), round, text, strchr(place, '\n') + 1)
               : NULL;
}

// Whether each value and block in a text is at the start of a line, and so is being defined.
static bool uses_nothing(const char *text) {
  for (const char *name = text; (name = strpbrk(name, "%^")); name++)
    if (name != text && name[-1] != '\n')
      return false;
  return true;
}

static void show_example(weft_stock *stock, const weft_example *example, weft_case *test) {
  weft_lab *lab = stock->lab;
  const char *text = example->string->text.data;
  bool is_read = example->term || example->module;
  if (example->term || (!is_read && example->entity->attr && *text && strchr("!#", *text)))
    text = weft_arena_format(lab->arena, "\"" WEFT_LAB_VALUES "\"() {term = %s\n} : () -> ()\n", text);
  else
    text =
        weft_arena_format(lab->arena, "%s%s\n%s", is_read ? example->before : "", text, is_read ? example->after : "");
  if (!text)
    return;
  if (!is_read) {
    test->needs_hooks = true;
    test->input = uses_nothing(text) ? text : NULL;
    test->excuse = "only a C hook can tell what it lacks";
    return;
  }
  const char *housed = !example->has_blocks
                           ? text
                           : weft_arena_format(lab->arena, "\"" WEFT_LAB_HOST "\"() ({\n%s}, {}) : () -> ()\n", text);
  if (!try_input(lab, housed, test) && example->subject)
    try_input(lab, surround(stock, example, text), test);
  test->excuse = "nothing was found to surround it with";
}

// ---- Instances

// A hook runs after every check but those on symbols, so only for these could its error come first.
static bool is_up_to_hook(const weft_topic *topic, const weft_goal *goal, const weft_scene *scene) {
  const weft_lab *lab = topic->stock->lab;
  if (goal->kind != WEFT_GOAL_ERROR)
    return has_hook(lab, scene->module, NULL, WEFT_HOOK_VERIFY_OP) ||
           weft_entity_hook(topic->entity, WEFT_HOOK_VERIFY_ATTR);
  return goal->condition && goal->condition->phase == WEFT_AFTER_SYMBOLS &&
         has_hook(lab, scene->module, scene->subject, WEFT_HOOK_VERIFY_OP);
}

// The error is taken from the text, as a compiler will meet it.
static void expect_error(weft_lab *lab, const weft_goal *goal, const char *input, weft_case *test) {
  if (weft_lab_read_module(lab, weft_str_of(input)) || !weft_goal_matches(goal, weft_lab_error(lab)))
    return;
  test->error = weft_arena_copy(lab->arena, weft_str_of(weft_lab_error(lab)));
  test->error_line = weft_loc_position(lab->context, lab->error_loc).line;
  test->input = test->error && test->error_line ? input : NULL;
}

static void show_goal(const weft_topic *topic, const weft_goal *goal, weft_case *test) {
  weft_lab *lab = topic->stock->lab;
  weft_scene scene;
  if (weft_scene_build(&scene, topic, goal->plan)) {
    if (is_up_to_hook(topic, goal, &scene)) {
      test->excuse = up_to_hook;
    } else if (goal->kind == WEFT_GOAL_ERROR) {
      expect_error(lab, goal, print(lab, scene.module, true), test);
    } else {
      try_input(lab, print(lab, scene.module, true), test); // the parser refuses what a short syntax cannot show
    }
  }
  weft_scene_discard(&scene, topic);
}

static void add_instances(const weft_topic *topic, weft_cases *cases) {
  weft_goals goals = weft_list_goals(topic);
  bool is_printable = topic->entity->op || !weft_entity_hook(topic->entity, WEFT_HOOK_PARSE);
  if (is_printable)
    weft_search(topic, goals.items, goals.count);
  for (uint32_t i = 0; i < goals.count; i++) {
    const weft_goal *goal = &goals.items[i];
    weft_case test = {goal->kind == WEFT_GOAL_ERROR ? WEFT_CASE_INVALID : WEFT_CASE_VALID, topic->entity, goal->label,
                      .excuse = is_printable ? not_found : "only a C hook can write an instance"};
    if (goal->plan)
      show_goal(topic, goal, &test);
    WEFT_PUSH(topic->stock->lab->arena, *cases, test);
  }
}

// Of the dialects that are imported, those of the types and attributes are wanted too.
static weft_examples read_examples(weft_stock *stock) {
  const weft_unit *unit = stock->lab->unit;
  weft_examples examples = {0};
  for (uint32_t i = 0; i < unit->visible.count; i++)
    for (uint32_t k = 0; k < unit->visible.items[i]->entities.count; k++)
      if (!i || unit->visible.items[i]->entities.items[k]->attr)
        weft_read_examples(stock->lab, unit->visible.items[i]->entities.items[k], &examples);
  for (uint32_t i = 0; i < examples.count; i++) {
    weft_visit_declared(examples.items[i].term, weft_stock_see, stock);
    weft_visit_declared_in(examples.items[i].module, weft_stock_see, stock);
  }
  return examples;
}

weft_cases weft_make_cases(weft_lab *lab) {
  weft_stock stock = {.lab = lab};
  weft_examples examples = read_examples(&stock);
  weft_stock_fill(&stock);
  weft_cases cases = {0};
  for (uint32_t i = 0, next = 0; i < lab->unit->entities.count && !weft_lab_ran_out(lab); i++) {
    weft_topic topic = {&stock, .entity = lab->unit->entities.items[i]};
    for (; next < examples.count && examples.items[next].entity == topic.entity; next++) {
      weft_case test = {WEFT_CASE_EXAMPLE, topic.entity, .label = "as in its example"};
      show_example(&stock, &examples.items[next], &test);
      WEFT_PUSH(lab->arena, cases, test);
      topic.seed = topic.seed ? topic.seed : examples.items[next].subject;
    }
    if (topic.entity->definition && !topic.entity->pass)
      add_instances(&topic, &cases);
  }
  return weft_lab_ran_out(lab) ? (weft_cases){0} : cases; // which may lack parts
}
