// pipeline_parse.c: builds a pipeline from its text, or pass by pass.
//
//   pipeline = op-name "(" [step {"," step}] ")"
//   step     = pipeline | pass-name ["{" options "}"]
#include "rewrite/pipeline.h"

#include "support/suggest.h"
#include "support/text.h"

const weft_pass_info *weft_pass_find(weft_context *context, weft_str flag) {
  weft_suggestion suggestion = {.typed = flag};
  for (uint32_t i = 0; i < context->dialects.count; i++) {
    const weft_dialect_info *dialect = context->dialects.items[i];
    for (uint32_t k = 0; k < dialect->passes.count; k++) {
      if (weft_str_is(flag, dialect->passes.items[k]->flag))
        return dialect->passes.items[k];
      weft_suggest_consider(&suggestion, weft_str_of(dialect->passes.items[k]->flag));
    }
  }
  weft_report(context, WEFT_ERROR, WEFT_LOC_UNKNOWN, "unknown pass '%.*s'%s", WEFT_STR_ARG(flag),
              weft_suggest_text(&suggestion));
  return NULL;
}

weft_pipeline *weft_pipeline_create(weft_context *context, weft_str anchor) {
  weft_pipeline *pipeline = WEFT_NEW(&context->arena, weft_pipeline, 1);
  return pipeline && (pipeline->anchor = weft_arena_copy(&context->arena, anchor)) ? pipeline : NULL;
}

static weft_step *add_step(weft_context *context, weft_pipeline *pipeline) {
  weft_step *step = WEFT_NEW(&context->arena, weft_step, 1);
  return step && WEFT_PUSH(&context->arena, pipeline->steps, step) ? step : NULL;
}

// The kind of that name, if there is one yet. A pass may read a pipeline, so the context may be a worker.
static const weft_op_kind *find_kind(weft_context *context, weft_str name) {
  const weft_op_kind *kind = weft_map_get_text(&weft_shared_enter(context)->kinds_by_name, name);
  weft_shared_leave(context);
  return kind;
}

// Whether a pass may be in a pipeline. What "any" stands for is known only when it runs.
static bool suits(weft_context *context, const weft_pipeline *pipeline, const weft_pass_info *pass) {
  const weft_op_kind *kind = find_kind(context, weft_str_of(pipeline->anchor));
  return !kind || weft_pass_runs_on(pass, kind);
}

static bool add_pass(weft_context *context, weft_pipeline *pipeline, const weft_pass_info *pass, weft_str options) {
  if (!pass->run)
    return weft_error(context, WEFT_LOC_UNKNOWN, "the pass '%s' is a C hook, so its dialect must be compiled",
                      pass->flag);
  if (!suits(context, pipeline, pass))
    return weft_error(context, WEFT_LOC_UNKNOWN, "the pass '%s' runs on %s, not on '%s'", pass->flag, pass->scope,
                      pipeline->anchor);
  weft_step *step = add_step(context, pipeline);
  return step && (step->pass = pass) && (step->options = weft_pass_options_parse(context, pass, options));
}

bool weft_pipeline_add(weft_context *context, weft_pipeline *pipeline, const weft_pass_info *pass, weft_str options) {
  if (suits(context, pipeline, pass))
    return add_pass(context, pipeline, pass, options);
  weft_pipeline *nested = weft_pipeline_create(context, WEFT_STR("any"));
  weft_step *step = nested ? add_step(context, pipeline) : NULL;
  return step && (step->nested = nested) && add_pass(context, nested, pass, options);
}

// ---- Text

static bool check_anchor(weft_context *context, weft_str anchor, uint32_t depth) {
  const weft_op_kind *kind = find_kind(context, anchor);
  if (weft_str_is(anchor, "any") ||
      (kind && (!depth || kind->traits & WEFT_TRAIT_ISOLATED_FROM_ABOVE) && kind->dialect))
    return true;
  return weft_error(context, WEFT_LOC_UNKNOWN, "a pipeline cannot run on '%.*s', which is %s", WEFT_STR_ARG(anchor),
                    kind && kind->dialect ? "not isolated from above" : "not a known op");
}

// Splits `name(inside)` or `name{inside}`. Returns the opening bracket; 0 if there is none, and -1 if more follows.
static int split(weft_str text, weft_str *name, weft_str *inside) {
  size_t length = 0, inner_length;
  while (length < text.size && text.data[length] != '(' && text.data[length] != '{')
    length++;
  *name = weft_str_trim((weft_str){text.data, length});
  *inside = weft_str_after(text, length + (length < text.size));
  if (length == text.size)
    return 0;
  char opening = text.data[length];
  if (!weft_pipeline_span(*inside, opening == '(' ? ")" : "}", &inner_length) || inner_length + 1 != inside->size)
    return -1;
  inside->size--;
  return opening;
}

static weft_pipeline *parse_pipeline(weft_context *context, weft_str anchor, weft_str steps, uint32_t depth);

static bool parse_step(weft_context *context, weft_pipeline *pipeline, weft_str text, uint32_t depth) {
  weft_str name, inside;
  int opening = split(weft_str_trim(text), &name, &inside);
  if (opening < 0 || !name.size)
    return weft_error(context, WEFT_LOC_UNKNOWN, "expected a pass or a nested pipeline, but found '%.*s'",
                      WEFT_STR_ARG(text));
  if (opening == '(') {
    weft_step *step = add_step(context, pipeline);
    return step && (step->nested = parse_pipeline(context, name, inside, depth + 1));
  }
  const weft_pass_info *pass = weft_pass_find(context, name);
  return pass && add_pass(context, pipeline, pass, inside);
}

static weft_pipeline *parse_pipeline(weft_context *context, weft_str anchor, weft_str steps, uint32_t depth) {
  if (depth == WEFT_PIPELINE_NESTING_LIMIT) {
    weft_report(context, WEFT_ERROR, WEFT_LOC_UNKNOWN, "pipelines are nested past the limit of %d levels",
                WEFT_PIPELINE_NESTING_LIMIT);
    return NULL;
  }
  weft_pipeline *pipeline = check_anchor(context, anchor, depth) ? weft_pipeline_create(context, anchor) : NULL;
  for (bool more = weft_str_trim(steps).size > 0; pipeline && more;) {
    size_t length;
    weft_pipeline_span(steps, ",", &length); // the whole is known to be balanced
    if (!parse_step(context, pipeline, (weft_str){steps.data, length}, depth))
      return NULL;
    more = length < steps.size;
    steps = weft_str_after(steps, length + more);
  }
  return pipeline;
}

weft_pipeline *weft_pipeline_read(weft_context *context, weft_str text) {
  weft_str anchor, steps;
  weft_pipeline *pipeline = NULL;
  if (split(weft_str_trim(text), &anchor, &steps) == '(')
    pipeline = parse_pipeline(context, anchor, steps, 0);
  else
    weft_report(context, WEFT_ERROR, WEFT_LOC_UNKNOWN,
                "a pipeline is the name of an op and its passes in matched brackets, as in 'builtin.module(cse)'");
  return pipeline;
}

weft_pipeline *weft_pipeline_parse(weft_context *context, weft_str text) {
  weft_pipeline *pipeline = weft_pipeline_read(context, text);
  return weft_context_finish(context, pipeline) ? pipeline : NULL;
}
