// assembly_fuzzer.c: the input is a file of assembly. It is for gfx1150 and waves of 32, unless it has the words
// "gfx1100" or "wave64" somewhere.
//
// Each line that is an instruction disassembles to text that has the same bytes. If the whole file assembles, so does
// its listing, to the same object file.
#include "amdgpu/asm/asm.h"
#include "amdgpu/object/read.h"
#include "compiler.h"
#include "fuzz.h"
#include "machine.h"
#include "support/text.h"

static const machine *machine_of(weft_str text) {
  return machine_at((weft_str_find(text, WEFT_STR("gfx1100")) ? 2 : 0) +
                    (weft_str_find(text, WEFT_STR("wave64")) != NULL));
}

static void check_lines(const machine *self, const weft_source *source) {
  for (weft_str rest = source->text; rest.size;) {
    const char *line = weft_str_trim(weft_str_take_line(&rest)).data;
    weft_mc_packet packet;
    if (weft_mc_parse(&self->parser, &line, &packet, &(weft_mc_pending){0}, &(weft_mc_problem){0}))
      require_round_trip(self, &packet);
  }
}

// The loader may refuse it, since the text can put a kernel anywhere, and anything in a note.
static void check_code_object(const weft_object *object) {
  weft_context *context = object->context;
  weft_buffer file = {.heap = &context->heap};
  weft_loaded_object loaded = {context, .path = "input"};
  outcome(context, weft_object_write_loadable(object, &file) && weft_loaded_read(&loaded, weft_buffer_text(&file)));
  weft_buffer_free(&file);
}

// Appends the object file of a text to `file`. `listing` may be NULL.
static bool assemble(weft_context *context, const machine *self, weft_str text, weft_buffer *listing,
                     weft_buffer *file) {
  const weft_source *source = weft_source_add(context, "input", text);
  if (source)
    check_lines(self, source);
  weft_object object = {context, &context->arena, self->processor, .version = WEFT_OBJECT_DEFAULT_VERSION};
  bool ok = source && weft_assemble(source, self->parser.target, &object, (weft_asm_listing){listing, true}) &&
            weft_object_write_relocatable(&object, file);
  if (ok && listing)
    check_code_object(&object);
  weft_object_free(&object);
  return ok;
}

static void check_listing(const machine *self, weft_str text, weft_str expected) {
  weft_context *context = open_context();
  weft_buffer listing = {.heap = &context->heap}, file = listing, again = listing;
  must_succeed(context, assemble(context, self, text, &listing, &file) &&
                            assemble(context, self, weft_buffer_text(&listing), NULL, &again));
  REQUIRE(weft_str_equal(weft_buffer_text(&file), expected));
  REQUIRE(weft_str_equal(weft_buffer_text(&again), expected) || is_lossy(weft_buffer_text(&listing)));
  weft_buffer_free(&listing);
  weft_buffer_free(&file);
  weft_buffer_free(&again);
  weft_context_destroy(context);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  weft_str text = {(const char *)data, size};
  const machine *self = machine_of(text);
  weft_context *context = open_small_context();
  weft_buffer file = {.heap = &context->heap};
  if (outcome(context, assemble(context, self, text, NULL, &file)))
    check_listing(self, text, weft_buffer_text(&file));
  weft_buffer_free(&file);
  weft_context_destroy(context);
  return 0;
}
