// main.c: builds a function with the generated builders, runs a pipeline on it, and prints the result, and then the
// diagnostics that it has collected.
#include <stdio.h>

#include "func.def.h"
#include "reduce.def.h"
#include "weft/pass.h"
#include "weft/text.h"
#include "weft/verify.h"

// ---- Diagnostics

typedef struct diagnostic_log {
  char text[4096];
  size_t size;
} diagnostic_log;

static bool append_to_log(void *state, const void *bytes, size_t size) {
  diagnostic_log *self = state;
  if (size > sizeof self->text - self->size)
    return false;
  memcpy(self->text + self->size, bytes, size);
  self->size += size;
  return true;
}

// A diagnostic lasts only as long as this call, so the log keeps its text.
static void collect(void *state, weft_context *context, const weft_diagnostic *diagnostic) {
  weft_diagnostic_write(context, diagnostic, false, (weft_sink){append_to_log, state});
}

// ---- Building. A function that runs out of memory returns NULL, and so does one that is given NULL for a value or
// type.

// Builds `dividend / divisor`, as if it were on a line of a front end's input.
static weft_value *build_division(weft_builder *builder, uint32_t line, weft_value *dividend, int64_t divisor) {
  weft_context *context = builder->context;
  const weft_attr *location = weft_attr_file_loc(context, "input.calc", line, 1);
  const weft_attr *value = dividend ? weft_attr_integer(context, dividend->type, divisor) : NULL;
  if (!location || !value)
    return NULL;
  builder->loc = weft_loc_of_attr(context, location);
  return weft_op_result(
      weft_arith_divui_build(builder, dividend, weft_op_result(weft_arith_constant_build(builder, value)), NULL));
}

// Builds a function of one i32, `x / 8 / 3 / 0`.
static bool build_function(weft_builder builder) {
  weft_context *context = builder.context;
  const weft_type *i32 = weft_type_integer(context, 32, WEFT_SIGNLESS);
  const weft_type *type =
      i32 ? weft_type_function(context, (weft_type_list){&i32, 1}, (weft_type_list){&i32, 1}) : NULL;
  const weft_attr *name = weft_attr_string(context, WEFT_STR("divide"));
  weft_op *function = type && name ? weft_func_func_build(&builder, NULL, NULL, name, type, NULL, NULL) : NULL;
  builder.block = function ? weft_block_create(context, weft_func_func_body(function)) : NULL;
  if (!builder.block)
    return false;

  weft_value *value = weft_block_add_argument(context, builder.block, i32, WEFT_LOC_UNKNOWN);
  value = build_division(&builder, 1, value, 8);
  value = build_division(&builder, 2, value, 3);
  value = build_division(&builder, 3, value, 0);
  return weft_func_return_build(&builder, (weft_value_list){&value, 1}) != NULL;
}

static weft_op *build_module(weft_context *context) {
  weft_builder builder = {.context = context};
  weft_op *module = weft_builtin_module_build(&builder, NULL, NULL);
  builder.block = module ? weft_block_create(context, weft_builtin_module_body(module)) : NULL;
  return builder.block && build_function(builder) ? module : NULL;
}

// ---- Compiling

static bool write_to_file(void *file, const void *bytes, size_t size) { return fwrite(bytes, 1, size, file) == size; }

static bool compile(weft_context *context) {
  if (!weft_context_add_dialect(context, &weft_func_dialect) ||
      !weft_context_add_dialect(context, &weft_reduce_dialect))
    return false;
  weft_op *module = build_module(context);
  const weft_pipeline *pipeline = weft_pipeline_parse(context, WEFT_STR("builtin.module(func.func(divisions,cse))"));
  return module && pipeline && weft_verify(context, module) && weft_pipeline_run(context, pipeline, module, NULL) &&
         weft_op_write(context, module, NULL, (weft_sink){write_to_file, stdout});
}

int main(void) {
  weft_context *context = weft_context_create(NULL);
  if (!context)
    return 1;
  diagnostic_log collected = {.size = 0};
  weft_context_set_handler(context, (weft_diagnostic_handler){collect, &collected});
  bool succeeded = compile(context);
  weft_context_destroy(context); // and the IR with it
  printf("%.*s", (int)collected.size, collected.text);
  return succeeded ? 0 : 1;
}
