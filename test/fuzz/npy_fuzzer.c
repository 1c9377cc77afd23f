// npy_fuzzer.c: the input is a .npy file.
//
// An array that is read is the end of the file. It is written as a file that reads back the same, with its items
// aligned as NumPy aligns them; and each item that is a number prints as text that reads back the same.
#include "amdgpu/tools/run/run.h"
#include "compiler.h"
#include "fuzz.h"
#include "support/text.h"

enum { NUMPY_ALIGNMENT = 64, PRINTED_BYTES = 64 };

static weft_str items_of(const weft_run_argument *array) {
  return (weft_str){(const char *)array->passed.bytes, array->passed.size};
}

static void check_file(weft_context *context, const weft_run_argument *array) {
  weft_buffer file = {.heap = &context->heap};
  weft_run_argument again = {.path = "output"};
  must_succeed(context, weft_run_print_npy(context, array, &file) &&
                            weft_run_parse_npy(context, weft_buffer_text(&file), &again));
  REQUIRE(again.type.letter == array->type.letter && again.type.size == array->type.size);
  REQUIRE(weft_str_equal(again.shape, array->shape) && weft_str_equal(items_of(&again), items_of(array)));
  REQUIRE((file.size - array->passed.size) % NUMPY_ALIGNMENT == 0);
  weft_buffer_free(&file);
}

static void check_items(weft_context *context, const weft_run_argument *array) {
  for (uint64_t offset = 0; offset < array->passed.size && offset < PRINTED_BYTES; offset += array->type.size) {
    uint64_t bits = 0, again;
    memcpy(&bits, array->passed.bytes + offset, array->type.size);
    weft_buffer text = {.heap = &context->heap};
    weft_run_print_number(array->type, bits, &context->scratch, &text);
    REQUIRE(weft_run_parse_number(array->type, weft_buffer_text(&text), &context->scratch, &again));
    REQUIRE(again == bits || weft_str_is(weft_buffer_text(&text), "nan"));
    weft_buffer_free(&text);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  weft_str file = {(const char *)data, size};
  weft_context *context = open_context();
  weft_run_argument array = {.path = "input"};
  if (outcome(context, weft_run_parse_npy(context, file, &array))) {
    REQUIRE(array.passed.size < size && array.passed.size % array.type.size == 0);
    REQUIRE(weft_str_equal(items_of(&array), weft_str_after(file, size - array.passed.size)));
    check_file(context, &array);
    check_items(context, &array);
  }
  weft_context_destroy(context);
  return 0;
}
