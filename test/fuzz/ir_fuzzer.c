// IR text: what verifies prints, and reads back the same.
#include "../unit/fixture.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  REQUIRE(open_context(NULL));
  weft_op *module = try_parse(weft_arena_copy(&context->arena, (weft_str){(const char *)data, size}));
  if (module && weft_verify(context, module)) {
    const char *text = weft_arena_copy(&context->arena, text_of(module));
    REQUIRE(weft_str_is(text_of(entry_of(parse(text))->first), text));
  }
  weft_context_destroy(context);
  return 0;
}
