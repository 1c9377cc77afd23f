// builtin_text_test.c: what is awkward to write in a lit file: text at the limits, failing allocations, and strides.
#include "check.h"
#include "ir/layout.h"
#include "support/buffer.h"
#include "weft/text.h"

static weft_heap heap;
static weft_buffer input = {.heap = &heap}, output = {.heap = &heap};
static char message[256];

static void keep_message(void *state, weft_context *context, const weft_diagnostic *diagnostic) {
  (void)state, (void)context;
  snprintf(message, sizeof message, "%s", diagnostic->message);
}

static weft_context *create_context(const weft_allocator *allocator) {
  weft_context *context = weft_context_create(allocator);
  if (context) {
    weft_context_allow_unregistered(context, true);
    weft_context_set_handler(context, (weft_diagnostic_handler){.handle = keep_message});
  }
  return context;
}

static const weft_attr *parse(weft_context *context, weft_str text) {
  const weft_source *source = weft_source_add(context, "input", text);
  return source ? weft_parse_source_attr(context, source) : NULL;
}

// Reads `text`, and prints it to `output`.
static bool reprint(const weft_allocator *allocator, weft_str text) {
  weft_context *context = create_context(allocator);
  if (!context)
    return false;
  output.size = 0;
  message[0] = '\0';
  const weft_attr *attr = parse(context, text);
  bool printed = attr && weft_attr_write(context, attr, weft_buffer_sink(&output));
  weft_context_destroy(context);
  return printed;
}

// ---- Limits

// The text `head before... middle after... tail`.
typedef struct pattern {
  const char *head, *before, *middle, *after, *tail;
} pattern;

static weft_str expand(pattern parts, size_t count) {
  input.size = 0;
  weft_buffer_format(&input, "%s", parts.head);
  for (size_t i = 0; i < count; i++)
    weft_buffer_format(&input, "%s", parts.before);
  weft_buffer_format(&input, "%s", parts.middle);
  for (size_t i = 0; i < count; i++)
    weft_buffer_format(&input, "%s", parts.after);
  weft_buffer_format(&input, "%s", parts.tail);
  return weft_buffer_text(&input);
}

static bool round_trips(weft_str text) {
  return reprint(NULL, text) && weft_str_equal(weft_buffer_text(&output), text);
}
static bool is_refused(weft_str text, const char *reason) { return !reprint(NULL, text) && strstr(message, reason); }

static void test_nesting(void) {
  static const pattern patterns[] = {
      {"", "tuple<", "i32", ">", ""},
      {"", "[", "1", "]", ""},
      {"", "{a = ", "i1", "}", ""},
      {"", "(", "i1", ") -> i1", ""},
      {"", "memref<", "i1", ">", ""},
      {"loc(", "\"n\"(", "\"f\":1:1", ")", ")"},
      {"affine_map<(d0)[s0] -> (", "(", "d0 + s0", ") mod s0", ")>"},
      {"affine_map<(d0)[s0] -> (d0", " + s0", "", "", ")>"},
  };
  for (size_t i = 0; i < WEFT_COUNT(patterns); i++) {
    CHECK(round_trips(expand(patterns[i], 1000)));
    CHECK(is_refused(expand(patterns[i], 100000), "limit"));
  }
  CHECK(is_refused(expand((pattern){"dense<", "[", "1", "]", "> : tensor<i8>"}, 100000), "limit"));
  CHECK(is_refused(expand((pattern){"affine_map<() -> (", "-", "1", "", ")>"}, 100000), "limit"));
  CHECK(is_refused(expand((pattern){"affine_map<(d0)[s0] -> (d0", " + s0", "", "", ")>"}, 2000),
                   "written out in full, this is nested past the limit of 1024 levels"));
}

static void test_sizes(void) {
  CHECK(round_trips(expand((pattern){"0x", "7", " : i400000", "", ""}, WEFT_NUMBER_LIMIT - 2)));
  CHECK(is_refused(expand((pattern){"", "7", " : i400000", "", ""}, WEFT_NUMBER_LIMIT + 1),
                   "this number is past the limit of 100000 characters"));
  CHECK(is_refused(expand((pattern){"dense<[", "1, ", "1]> : tensor<1000xi16777215>", "", ""}, 999),
                   "these elements are past the limit of 1073741824 bytes"));
  // These have no limit, and must not take quadratic time.
  CHECK(round_trips(expand((pattern){"tensor<", "1x", "i8>", "", ""}, 1000000)));
  CHECK(round_trips(expand((pattern){"!t.a", "<", "", ">", ""}, 1000000)));
}

// ---- Running out of memory

static void *resize_until_spent(void *state, void *memory, size_t size) {
  size_t *budget = state;
  if (!size) {
    free(memory);
    return NULL;
  }
  return (*budget)-- == 0 ? NULL : realloc(memory, size);
}

// Fails each allocation in turn. The result is a failure or the right text, never anything else.
static void test_failing_allocations(void) {
  static const char text[] =
      "[{a, b, c, d, e, f, g, h, i = \"\\0A\" : i8}, @a::@b, -1 : i300, 1.500000e+00 : f128, !t.a<[\"x\"]>, "
      "(vector<[2]xi1>) -> memref<?xf32, strided<[2]>, 1>, array<i8: 1, 2, 3, 4, 5>, distinct[0]<tuple<i1>>, "
      "dense<[(1,2), (3,4)]> : tensor<2xcomplex<i200>>, dense<[\"a\", \"b\"]> : tensor<2x!t.s>, "
      "sparse<[[0, 1]], 1> : tensor<2x2xi8>, dense_resource<k> : tensor<i8>, affine_set<(d0) : (d0 - 1 >= 0)>, "
      "affine_map<(d0)[s0] -> (d0 * 2 + s0 mod 4)>, loc(fused<unit>[\"a\", callsite(\"f\":1:2 at unknown)])]";
  bool has_failed = true;
  for (size_t allowed = 0; has_failed; allowed++) {
    size_t budget = allowed;
    weft_allocator allocator = {resize_until_spent, &budget, .chunk_size = 1};
    bool printed = reprint(&allocator, weft_str_of(text));
    has_failed = budget > allowed; // it wrapped round
    if (printed || !has_failed)
      CHECK_TEXT(weft_buffer_text(&output), text);
  }
}

// ---- Strides

static void test_strides(void) {
  static const struct {
    const char *memref;
    bool is_strided;
    int64_t strides[3], offset;
  } cases[] = {
      {"memref<f32>", true, {0}, 0},
      {"memref<2x3x4xf32>", true, {12, 4, 1}, 0},
      {"memref<2x?x4xf32>", true, {WEFT_DYNAMIC, 4, 1}, 0},
      {"memref<2x4000000000x4000000000xf32>", true, {WEFT_DYNAMIC, 4000000000, 1}, 0},
      {"memref<2x3xf32, strided<[?, -2], offset: 5>>", true, {WEFT_DYNAMIC, -2}, 5},
      {"memref<2x3xf32, affine_map<(i, j) -> ((i * 4 + j + 1) * 2)>>", true, {8, 2}, 2},
      {"memref<2x3xf32, affine_map<(i, j)[n] -> (i * n + j + n)>>", true, {WEFT_DYNAMIC, 1}, WEFT_DYNAMIC},
      {"memref<2x3xf32, affine_map<(i, j) -> (j, i)>>", false, {0}, 0},
      {"memref<2x3xf32, affine_map<(i, j) -> (i floordiv 2 + j)>>", false, {0}, 0},
  };
  weft_context *context = create_context(NULL);
  for (size_t i = 0; i < WEFT_COUNT(cases); i++) {
    const weft_type *memref = parse(context, weft_str_of(cases[i].memref));
    weft_layout layout = weft_layout_of(context, memref);
    if (CHECK((layout.strides != NULL) == cases[i].is_strided) && layout.strides)
      CHECK(memcmp(layout.strides, cases[i].strides, weft_type_shape(memref).rank * sizeof(int64_t)) == 0 &&
            layout.offset == cases[i].offset);
  }
  weft_context_destroy(context);
}

int main(void) {
  test_nesting();
  test_sizes();
  test_failing_allocations();
  test_strides();
  weft_buffer_free(&input);
  weft_buffer_free(&output);
  return check_status();
}
