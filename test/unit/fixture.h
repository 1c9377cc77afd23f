// fixture.h: for unit tests that work on IR: a context with the standard dialects, and text in and out.
#ifndef WEFT_TEST_FIXTURE_H
#define WEFT_TEST_FIXTURE_H

#include "arith.def.h"
#include "cf.def.h"
#include "check.h"
#include "func.def.h"
#include "ir/context.h"
#include "support/buffer.h"
#include "support/text.h"
#include "ub.def.h"
#include "weft/symbol.h"
#include "weft/text.h"
#include "weft/verify.h"

// A list for a builder: LIST(weft_value *, a, b) initialises a weft_value_list.
#define LIST(type, ...)                                                                                                \
  { (type const[]){__VA_ARGS__}, sizeof((type const[]){__VA_ARGS__}) / sizeof(type) }
#define VALUES(...) ((weft_value_list)LIST(weft_value *, __VA_ARGS__))
#define BLOCKS(...) ((weft_block_list)LIST(weft_block *, __VA_ARGS__))
#define ATTRS(...) ((weft_attr_list)LIST(const weft_attr *, __VA_ARGS__))

static weft_context *context;
static char last_error[256];

static inline void keep_error(void *state, weft_context *reporter, const weft_diagnostic *diagnostic) {
  (void)state, (void)reporter;
  if (diagnostic->severity == WEFT_ERROR)
    snprintf(last_error, sizeof last_error, "%s", diagnostic->message);
}

// Sets `context`, which is the caller's to destroy even if this fails.
static inline bool open_context(const weft_allocator *allocator) {
  last_error[0] = '\0';
  if (!(context = weft_context_create(allocator)))
    return false;
  weft_context_set_handler(context, (weft_diagnostic_handler){.handle = keep_error});
  weft_context_allow_unregistered(context, true);
  return weft_context_add_dialect(context, &weft_func_dialect) && weft_context_add_dialect(context, &weft_cf_dialect) &&
         weft_context_add_dialect(context, &weft_ub_dialect) && weft_context_add_dialect(context, &weft_arith_dialect);
}

// Runs each test in a context of its own, and returns the program's exit status.
#define RUN_TESTS(...) run_tests((void (*const[])(void)){__VA_ARGS__, NULL})
static inline int run_tests(void (*const *tests)(void)) {
  for (; *tests; tests++) {
    if (CHECK(open_context(&(weft_allocator){.chunk_size = 1})))
      (*tests)();
    weft_context_destroy(context);
  }
  return check_status();
}

// A new module round the ops of `text`, or NULL. It is not verified.
static inline weft_op *try_parse(const char *text) {
  const weft_source *source = weft_source_add(context, "input", weft_str_of(text));
  weft_op *module = source ? weft_builtin_module_build(&(weft_builder){.context = context}, NULL, NULL) : NULL;
  weft_block *body = module ? weft_block_create(context, weft_builtin_module_body(module)) : NULL;
  return body && weft_parse_source(context, source, body) ? module : NULL;
}

// The same, for text that must verify.
static inline weft_op *parse(const char *text) {
  weft_op *module = try_parse(text);
  if (!module || !weft_verify(context, module)) {
    fprintf(stderr, "the test's input is refused: %s\n%s\n", last_error, text);
    exit(EXIT_FAILURE);
  }
  return module;
}

// The custom form of an op without its last newline, valid until the next call.
static inline weft_str text_of(const weft_op *op) {
  static weft_heap heap;
  static weft_buffer text = {.heap = &heap};
  text.size = 0;
  CHECK(weft_op_write(context, op, NULL, weft_buffer_sink(&text)));
  return weft_str_trim(weft_buffer_text(&text));
}

// The op called `name` that a walk from `root` comes to after passing `skipped` others of that name.
static inline weft_op *find_op(weft_op *root, const char *name, int skipped) {
  for (weft_op *op = root; op; op = weft_walk_next(root, op))
    if (strcmp(weft_op_name(op), name) == 0 && skipped-- == 0)
      return op;
  fprintf(stderr, "the test's input has too few '%s'\n", name);
  exit(EXIT_FAILURE);
}

static inline weft_block *entry_of(const weft_op *op) {
  weft_regions regions = weft_op_regions(op);
  if (!CHECK(regions.count > 0))
    exit(EXIT_FAILURE);
  return regions.items[0].first;
}
static inline const weft_attr *string(const char *text) { return weft_attr_string(context, weft_str_of(text)); }
static inline const weft_type *integer(uint32_t width) { return weft_type_integer(context, width, WEFT_SIGNLESS); }

static inline const weft_attr *attribute(const char *text) {
  const weft_attr *attr = weft_parse_source_attr(context, weft_source_add(context, "attribute", weft_str_of(text)));
  CHECK(attr != NULL);
  return attr;
}

#endif
