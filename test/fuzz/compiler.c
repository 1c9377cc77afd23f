#include "compiler.h"

#include "driver/reading.h"
#include "emitc.def.h"
#include "fuzz.h"
#include "support/buffer.h"
#include "support/text.h"
#include "weft/text.h"
#include "weft/verify.h"

#define DIALECTS(X)                                                                                                    \
  X(builtin)                                                                                                           \
  X(func)                                                                                                              \
  X(cf)                                                                                                                \
  X(ub)                                                                                                                \
  X(arith)                                                                                                             \
  X(scf)                                                                                                               \
  X(memref)                                                                                                            \
  X(tensor)                                                                                                            \
  X(dlti)                                                                                                              \
  X(boundaries)                                                                                                        \
  X(buffers)                                                                                                           \
  X(transform)                                                                                                         \
  X(llvm)                                                                                                              \
  X(emitc)                                                                                                             \
  X(spirv)                                                                                                             \
  X(low)                                                                                                               \
  X(amdgpu)
#define DECLARE(name) extern const weft_dialect_info weft_##name##_dialect;
#define POINT_AT(name) &weft_##name##_dialect,
DIALECTS(DECLARE)
static const weft_dialect_info *const dialects[] = {DIALECTS(POINT_AT)};

extern const weft_backend weft_amdgpu_backend, weft_llvm_backend, weft_c_backend, weft_spirv_backend;
const weft_backend *const backends[] = {&weft_amdgpu_backend, &weft_llvm_backend, &weft_c_backend, &weft_spirv_backend,
                                        NULL};

static char first_error[512]; // since the last outcome
static bool is_pass_to_blame; // for that error

static bool ignore(void *state, const void *bytes, size_t size) {
  (void)state, (void)bytes, (void)size;
  return true;
}

// Whether a note says that the verifier refuses what a pass has made. As in MLIR, a partial conversion may lower a
// function and not its calls and returns, or the reverse, and it is for the verifier to report that. So it is if
// a script puts a call where its inputs are not defined, or asks to change a signature and not the calls.
static bool blames_pass(const char *note) {
  bool is_conversion = strstr(note, "'convert-") || strstr(note, "'transform-");
  bool is_half_done =
      strstr(first_error, "the symbol table has no") || strstr(first_error, "must be inside a function");
  bool is_scripted =
      strstr(note, "'transform-") && (strstr(first_error, "does not dominate") || strstr(first_error, ", but @"));
  return strstr(note, "this was found after the pass") && !(is_conversion && is_half_done) && !is_scripted;
}

static void handle(void *state, weft_context *context, const weft_diagnostic *diagnostic) {
  (void)state;
  REQUIRE(weft_diagnostic_write(context, diagnostic, false, (weft_sink){.write = ignore}));
  if (diagnostic->severity == WEFT_ERROR && !first_error[0])
    snprintf(first_error, sizeof first_error, "error: %s\n", diagnostic->message);
  if (diagnostic->severity == WEFT_NOTE && blames_pass(diagnostic->message))
    is_pass_to_blame = true;
}

weft_context *open_context(void) {
  weft_context *context = weft_context_create(&(weft_allocator){.chunk_size = 1});
  REQUIRE(context);
  weft_context_set_handler(context, (weft_diagnostic_handler){.handle = handle});
  weft_context_allow_unregistered(context, true);
  return context;
}

weft_context *open_compiler(void) {
  weft_context *context = open_context();
  for (size_t i = 0; i < WEFT_COUNT(dialects); i++)
    REQUIRE(weft_context_add_dialect(context, dialects[i]));
  for (const weft_backend *const *backend = backends; *backend; backend++)
    REQUIRE(!(*backend)->passes || weft_context_add_dialect(context, (*backend)->passes));
  return context;
}

bool outcome(weft_context *context, bool succeeded) {
  succeeded = weft_context_finish(context, succeeded);
  if (succeeded)
    fputs(first_error, stderr);
  REQUIRE(succeeded == !first_error[0]);
  first_error[0] = '\0';
  return succeeded;
}

void must_succeed(weft_context *context, bool succeeded) {
  if (!succeeded)
    fputs(first_error, stderr);
  REQUIRE(outcome(context, succeeded));
}

static bool has_only_empty_items(const weft_attr *list) {
  for (uint32_t i = 0; i < list->count; i++)
    if (list->children[i]->kind != WEFT_ATTR_DICT || list->children[i]->count)
      return false;
  return true;
}

// As in MLIR, a function's custom form does not tell a list of empty dictionaries from none.
static void drop_empty_lists(weft_context *context, weft_op *op) {
  const weft_str names[] = {WEFT_STR("arg_attrs"), WEFT_STR("res_attrs")};
  for (size_t i = 0; i < WEFT_COUNT(names); i++) {
    const weft_attr *list = weft_op_attr(op, names[i]);
    if (weft_attr_is(list, WEFT_ATTR_ARRAY) && has_only_empty_items(list))
      weft_op_set_attr(context, op, names[i], NULL);
  }
}

// Nor does that of an expression tell apart the arguments that stand for one value. It reads as the last.
static void merge_captures(const weft_op *op) {
  weft_value *const *arguments = weft_op_entry(op)->arguments;
  for (uint32_t i = 0; i < op->operand_count; i++)
    for (uint32_t k = i + 1; k < op->operand_count; k++)
      if (op->operands[i].value == op->operands[k].value)
        weft_value_replace_uses(arguments[i], arguments[k]);
}

void must_read_back(weft_context *context, weft_op *module) {
  for (weft_op *op = module; op; op = weft_walk_next(module, op)) {
    drop_empty_lists(context, op);
    if (weft_op_is(op, &weft_emitc_expression_info))
      merge_captures(op);
  }
  must_succeed(context, weft_verify_round_trip(context, module));
}

static weft_op *read_text(weft_context *context, weft_str text) {
  const weft_source *source = weft_source_add(context, "input", text);
  weft_op *module = source ? weft_read_top_op(context, source, false) : NULL;
  return outcome(context, module && weft_verify(context, module)) ? module : NULL;
}

// As in MLIR, an affine sum is printed without its parentheses, and so may simplify further when it is read again.
static weft_op *flatten_sums(weft_context *context, const weft_op *module) {
  weft_buffer text = {.heap = &context->heap};
  weft_print_options options = {.generic = true, .locations = true};
  must_succeed(context, weft_op_write(context, module, &options, weft_buffer_sink(&text)));
  weft_op *flat = read_text(context, weft_buffer_text(&text));
  REQUIRE(flat);
  weft_buffer_free(&text);
  return flat;
}

weft_op *read_module(weft_context *context, weft_str text) {
  weft_op *module = read_text(context, text);
  if (!module)
    return NULL;
  if (weft_str_find(text, WEFT_STR("affine_")))
    module = flatten_sums(context, module);
  must_read_back(context, module);
  return module;
}

bool run_pipeline(weft_context *context, const weft_pipeline *pipeline, weft_op *module) {
  is_pass_to_blame = false;
  bool succeeded = weft_pipeline_run(context, pipeline, module, NULL);
  if (is_pass_to_blame)
    must_succeed(context, succeeded);
  if (!outcome(context, succeeded))
    return false;
  must_succeed(context, weft_verify(context, module)); // as a pass may have claimed that it changed nothing
  return true;
}
