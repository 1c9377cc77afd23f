// convert.c: `apply_conversion_patterns`, by way of the pass that its type converter names.
//
// Lowerings look up symbols and add declarations, so the pass runs on the whole module round a target. Each op there
// first gets a verdict, which spares those that the script has not chosen. The chosen ones are known by having just
// expired, since the step consumes its handle.
#include "passes/transform/interpreter.h"

#include "convert/verdict.h"
#include "rewrite/pipeline.h"
#include "support/text.h"

typedef struct lowerer {
  weft_script *script;
  const weft_op *converter; // NULL if there are no patterns to apply
  weft_map sources;         // the dialects that have patterns
  weft_map verdicts;
} lowerer;

// ---- Legality

typedef enum legality { UNSTATED, LEGAL, ILLEGAL } legality;

static bool lists(const weft_attr *names, weft_str name) {
  for (uint32_t i = 0; names && i < names->count; i++)
    if (weft_str_equal(weft_attr_bytes(names->children[i]), name))
      return true;
  return false;
}

static legality legality_of_dialect(const weft_op *step, weft_str name) {
  if (lists(weft_transform_apply_conversion_patterns_illegal_dialects(step), name))
    return ILLEGAL;
  return lists(weft_transform_apply_conversion_patterns_legal_dialects(step), name) ? LEGAL : UNSTATED;
}

static legality legality_of(const weft_op *step, const weft_op *op) {
  weft_str name = weft_attr_bytes(op->kind->name);
  if (lists(weft_transform_apply_conversion_patterns_illegal_ops(step), name))
    return ILLEGAL;
  if (lists(weft_transform_apply_conversion_patterns_legal_ops(step), name))
    return LEGAL;
  return legality_of_dialect(step, (weft_str){name.data, strcspn(name.data, ".")});
}

// ---- Verdicts

// The module for the pass to run on: the nearest that is not inside a target. NULL if the root is not in one.
static weft_op *module_of(const weft_script *script, weft_op *op) {
  for (;; op = weft_op_parent(op)) {
    bool is_inside_target = op != script->root && weft_script_has_just_expired(script, weft_op_parent(op));
    if (weft_op_is(op, &weft_builtin_module_info) && !is_inside_target)
      return op;
    if (op == script->root)
      return NULL;
  }
}

static bool is_cast(const weft_op *op) { return weft_op_is(op, &weft_builtin_unrealized_conversion_cast_info); }

static bool judge(lowerer *self, const weft_op *module, weft_op *op) {
  static const weft_verdict spared = WEFT_VERDICT_SPARED, required = WEFT_VERDICT_REQUIRED;
  weft_script *script = self->script;
  bool is_chosen = weft_script_has_just_expired(script, op) && module_of(script, op) == module;
  legality stated = is_chosen ? legality_of(script->step, op) : LEGAL;
  bool is_partial = weft_transform_apply_conversion_patterns_partial_conversion(script->step);
  bool must_go = stated == ILLEGAL || (stated == UNSTATED && !is_partial);
  bool has_patterns = op->kind->dialect && weft_map_get(&self->sources, op->kind->dialect);
  if (must_go && !has_patterns)
    return weft_op_error(script->context, op, "is not legal, and no pattern lowers it to a dialect that is");
  const weft_verdict *verdict = must_go ? &required : stated == LEGAL || !has_patterns ? &spared : NULL;
  return !verdict || weft_map_set(&self->verdicts, &script->arena, op, verdict);
}

// Besides the ops that it lowers, a conversion may erase casts, and the arguments of blocks that are branched to.
static bool expire_bystanders(weft_script *script, const weft_op *op) {
  weft_edges edges = weft_op_edges(op);
  for (uint32_t i = 0; i < edges.count && weft_script_has_just_expired(script, op); i++) {
    const weft_block *block = edges.items[i].block;
    for (uint32_t k = 0; k < block->argument_count && !weft_script_has_just_expired(script, block->arguments[k]); k++)
      if (!weft_script_expire(script, block->arguments[k]))
        return false;
  }
  return !is_cast(op) || weft_script_expire(script, op);
}

static bool judge_all(lowerer *self, weft_op *module) {
  for (weft_op *op = module; op; op = weft_walk_next(module, op))
    if ((!is_cast(op) && !judge(self, module, op)) || !expire_bystanders(self->script, op))
      return false;
  return true;
}

// ---- The pass

// Writes one `option={attribute}`, unless the number in that attribute is 0. Any other word is written as it is.
static void put_option(weft_buffer *out, const weft_op *converter, weft_str word) {
  const char *brace = memchr(word.data, '{', word.size), *last = word.data + word.size - 1;
  int slot = brace && *last == '}' ? weft_op_kind_find_slot(converter->kind, weft_str_between(brace + 1, last)) : -1;
  const weft_attr *value = slot < 0 ? NULL : weft_op_slot(converter, (uint32_t)slot);
  if (slot < 0)
    weft_buffer_format(out, "%.*s ", WEFT_STR_ARG(word));
  else if (weft_attr_is(value, WEFT_ATTR_INTEGER) && weft_attr_int(value))
    weft_buffer_format(out, "%.*s%lld ", (int)(brace - word.data), word.data, (long long)weft_attr_int(value));
}

static const char *text_of(const weft_attr *string) {
  return weft_attr_is(string, WEFT_ATTR_STRING) ? weft_attr_bytes(string).data : "";
}

// Returns NULL after an error.
static const weft_pipeline *make_pipeline(const lowerer *self) {
  weft_context *context = self->script->context;
  const char *flag = text_of(weft_transform_type_converter_pass_flag(context, self->converter));
  const char *words = text_of(weft_transform_type_converter_options(context, self->converter));
  weft_buffer options = {.heap = &context->heap};
  for (size_t length; *(words += strspn(words, " \n")); words += length) {
    length = strcspn(words, " \n");
    put_option(&options, self->converter, (weft_str){words, length});
  }
  const weft_pass_info *pass = options.failed ? NULL : weft_pass_find(context, weft_str_of(flag));
  weft_pipeline *pipeline = pass ? weft_pipeline_create(context, WEFT_STR("builtin.module")) : NULL;
  bool is_made = pipeline && weft_pipeline_add(context, pipeline, pass, weft_buffer_text(&options));
  weft_buffer_free(&options);
  if (!is_made)
    weft_op_report(context, self->converter, "stands for the pass '%s', which cannot be run with these options", flag);
  return is_made ? pipeline : NULL;
}

static bool run_pass(lowerer *self, const weft_pipeline *pipeline, weft_op *module) {
  weft_context *context = self->script->context;
  context->verdicts = &self->verdicts;
  bool succeeded = weft_pipeline_run(context, pipeline, module, &(weft_pipeline_options){.skips_verifier = true});
  context->verdicts = NULL;
  return succeeded;
}

// ---- The step

static bool read_patterns(lowerer *self, const weft_op *step) {
  weft_context *context = self->script->context;
  for (const weft_op *op = weft_transform_apply_conversion_patterns_patterns(step)->first->first; op; op = op->next) {
    const char *name = text_of(weft_transform_conversion_patterns_source(context, op));
    const char *target = text_of(weft_transform_conversion_patterns_target(context, op));
    const weft_dialect_info *source = weft_context_find_dialect(context, weft_str_of(name));
    if (!source)
      weft_report(context, WEFT_WARNING, op->loc, "there is no dialect '%s', so these patterns do nothing", name);
    if (!source || legality_of_dialect(step, weft_str_of(target)) != LEGAL)
      continue;
    self->converter = weft_transform_apply_conversion_patterns_converter(step).items->first->first;
    if (!weft_map_set(&self->sources, &self->script->arena, source, source))
      return false;
  }
  return true;
}

bool weft_script_convert(weft_script *self, const weft_op *step) {
  const weft_handle *targets = weft_handle_of(self, step->operands->value);
  lowerer lower = {.script = self};
  if (!weft_script_check_targets(self, targets) || !read_patterns(&lower, step))
    return false;
  weft_map is_listed = {0};
  WEFT_VECTOR(weft_op *) modules = {0};
  for (uint32_t i = 0; i < targets->list.count; i++) {
    weft_op *target = targets->list.items[i].op, *module = module_of(self, target);
    if (!module)
      return weft_script_error_about(self, target->loc, "can only convert what is in a module");
    if (!weft_map_get(&is_listed, module) &&
        (!weft_map_set(&is_listed, &self->arena, module, module) || !WEFT_PUSH(&self->arena, modules, module)))
      return false;
  }
  const weft_pipeline *pipeline = lower.converter ? make_pipeline(&lower) : NULL;
  if (lower.converter && !pipeline)
    return false;
  for (uint32_t i = 0; i < modules.count; i++) {
    lower.verdicts = (weft_map){0};
    if (!judge_all(&lower, modules.items[i]) || (pipeline && !run_pass(&lower, pipeline, modules.items[i])))
      return weft_note(self->context, step->loc, "this is the conversion that failed");
  }
  return true;
}
