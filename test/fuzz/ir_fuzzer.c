// IR text. What verifies reads back the same from both of its forms, also after any passes that succeed, and each
// output is written or refused with an error.
//
// A first line such as `// --cse --emit=c` gives flags as weft-opt takes them. A second run has passes and an output
// that a hash of the input picks. If WEFT_FUZZ_TRACE is set, the flags of each run are shown.
#include "compiler.h"
#include "driver/dot.h"
#include "fuzz.h"
#include "mutate.h"
#include "rewrite/pipeline.h"
#include "support/text.h"

enum { PICKED_PASSES = 4, LARGEST_OUTPUT = 1 << 20 };

#define trace(...) (void)(getenv("WEFT_FUZZ_TRACE") && fprintf(stderr, __VA_ARGS__))

// What a compiler offers.
typedef struct choices {
  weft_context *context;
  WEFT_VECTOR(const weft_pass_info *) passes;
  WEFT_VECTOR(const weft_output *) outputs;
} choices;

static choices list_choices(weft_context *context) {
  choices all = {.context = context};
  for (uint32_t i = 0; i < context->dialects.count; i++)
    for (uint32_t k = 0; k < context->dialects.items[i]->passes.count; k++)
      WEFT_PUSH(&context->arena, all.passes, context->dialects.items[i]->passes.items[k]);
  WEFT_PUSH(&context->arena, all.outputs, &weft_dot_output);
  for (const weft_backend *const *backend = backends; *backend; backend++)
    for (uint32_t i = 0; i < (*backend)->outputs.count; i++)
      WEFT_PUSH(&context->arena, all.outputs, &(*backend)->outputs.items[i]);
  REQUIRE(all.passes.items && all.outputs.items);
  return all;
}

static bool run_pass(weft_context *context, const weft_pass_info *pass, weft_str options, weft_op *module) {
  trace(" --%s='%.*s'", pass->flag, WEFT_STR_ARG(options));
  weft_pipeline *pipeline = weft_pipeline_create(context, WEFT_STR("builtin.module"));
  return outcome(context, pipeline && weft_pipeline_add(context, pipeline, pass, options)) &&
         run_pipeline(context, pipeline, module);
}

static bool count_bytes(void *state, const void *bytes, size_t size) {
  (void)bytes;
  return (*(size_t *)state += size) <= LARGEST_OUTPUT;
}

// A short input can have a huge output, such as the elements of a splat, so the sink gives up as a full disk does.
static void finish(weft_context *context, const weft_output *output, weft_op *module) {
  must_read_back(context, module);
  trace(" --emit=%s", output ? output->name : "mlir");
  size_t size = 0;
  bool is_written = !output || output->write(context, module, (weft_sink){count_bytes, &size});
  if (size > LARGEST_OUTPUT)
    weft_report(context, WEFT_ERROR, WEFT_LOC_UNKNOWN, "the output is too large");
  outcome(context, is_written);
}

static void run_flags(const choices *all, weft_str flags, weft_op *module) {
  const weft_output *output = NULL;
  trace("\nweft-opt");
  for (const char *start; (start = weft_str_find(flags, WEFT_STR(" --")));) {
    flags = weft_str_after(flags, (size_t)(start - flags.data) + strlen(" --"));
    const char *end = weft_str_find(flags, WEFT_STR(" --"));
    weft_str flag = end ? weft_str_between(flags.data, end) : flags;
    const char *equals = memchr(flag.data, '=', flag.size);
    weft_str name = equals ? weft_str_between(flag.data, equals) : flag;
    weft_str value = weft_str_after(flag, name.size + (equals != NULL));
    for (uint32_t i = 0; i < all->passes.count; i++)
      if (weft_str_is(name, all->passes.items[i]->flag) && !run_pass(all->context, all->passes.items[i], value, module))
        return;
    for (uint32_t i = 0; i < all->outputs.count; i++)
      if (weft_str_is(name, "emit") && weft_str_is(value, all->outputs.items[i]->name))
        output = all->outputs.items[i];
  }
  finish(all->context, output, module);
}

static void run_picked(const choices *all, weft_str text, weft_op *module) {
  trace("\nweft-opt");
  uint64_t random = 0;
  for (size_t i = 0; i < text.size; i++)
    random = random * 31 + (uint8_t)text.data[i];
  for (uint32_t count = random_below(&random, PICKED_PASSES + 1); count > 0; count--)
    if (!run_pass(all->context, all->passes.items[random_below(&random, all->passes.count)], WEFT_STR(""), module))
      return;
  finish(all->context, all->outputs.items[random_below(&random, all->outputs.count)], module);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  weft_context *context = open_compiler();
  weft_str text = {(const char *)data, size}, rest = text;
  context->keeps_names = size % 2;
  weft_op *module = read_module(context, text);
  if (module) {
    choices all = list_choices(context);
    if (weft_str_starts_with(text, WEFT_STR("// --")))
      run_flags(&all, weft_str_take_line(&rest), weft_op_clone(context, module));
    run_picked(&all, text, module);
  }
  weft_context_destroy(context);
  return 0;
}
