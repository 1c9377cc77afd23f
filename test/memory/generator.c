// generator.c: what weft-gen does.
#include "emit/emit.h"
#include "emit/isa.h"
#include "instance/example.h"
#include "ir/context.h"
#include "jobs.h"

// Like weft-gen, it stops after the output in which memory runs out.
static bool emit_sources(weft_model *model, const weft_unit *unit, weft_buffer *out) {
  static void (*const emitters[])(const weft_model *, const weft_unit *,
                                  weft_buffer *) = {weft_emit_header, weft_emit_tables, weft_emit_json};
  for (size_t i = 0; i < WEFT_COUNT(emitters); i++) {
    emitters[i](model, unit, out);
    if (model->arena.heap->exhausted)
      return false;
  }
  weft_reference reference = weft_reference_index(model, &model->arena, &unit, 1);
  weft_emit_docs(&reference, unit, out);
  for (uint32_t i = 0; i < unit->entities.count; i++)
    if (unit->entities.items[i]->op)
      weft_emit_op_page(&reference, unit->entities.items[i], out);
  if (unit->machine) {
    weft_emit_encoding_page(unit, 0, out);
    weft_emit_encoding_picture(&unit->machine->encodings[0], out);
  }
  return true;
}

static bool emit_tests(weft_model *model, const weft_unit *unit, weft_buffer *out) {
  return weft_check_examples(model, unit) &&
         weft_emit_tests(model, unit, &(weft_test_setting){.folder = "."}, out, out);
}

static bool generate(weft_context *context, const char *path, weft_sink out,
                     bool (*emit)(weft_model *, const weft_unit *, weft_buffer *)) {
  weft_model model = {.context = context, .arena.heap = &context->heap};
  weft_buffer made = {.heap = &context->heap};
  const weft_unit *unit = weft_model_load(&model, path);
  bool succeeded = hand_over(context, unit && emit(&model, unit, &made), &made, out);
  weft_arena_free(&model.arena);
  return succeeded;
}

bool generate_sources(weft_context *context, const char *path, weft_sink out) {
  return generate(context, path, out, emit_sources);
}

bool generate_tests(weft_context *context, const char *path, weft_sink out) {
  return generate(context, path, out, emit_tests);
}
