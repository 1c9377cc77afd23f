// Fails each allocation of loading a .def and emitting it, in turn: first it and all that follow, and then it alone.
#include "check.h"
#include "emit/emit.h"
#include "ir/context.h"

typedef struct trial {
  int granted;   // requests before the one that fails
  bool recovers; // those after it succeed
  int requests;
  int memory_errors, other_errors;
} trial;

static void *resize(void *state, void *memory, size_t size) {
  trial *self = state;
  if (!size) {
    free(memory);
    return NULL;
  }
  int number = self->requests++;
  return number < self->granted || (number > self->granted && self->recovers) ? realloc(memory, size) : NULL;
}

static void count_errors(void *state, weft_context *context, const weft_diagnostic *diagnostic) {
  (void)context;
  trial *self = state;
  ++*(strcmp(diagnostic->message, "out of memory") == 0 ? &self->memory_errors : &self->other_errors);
}

static void emit_all(weft_model *model, const weft_unit *unit, weft_buffer *out) {
  weft_emit_header(model, unit, out);
  weft_emit_tables(model, unit, out);
  weft_emit_json(model, unit, out);
  weft_reference reference = weft_reference_index(model, &model->arena, &unit, 1);
  weft_emit_docs(&reference, unit, out);
  for (uint32_t i = 0; i < unit->entities.count; i++)
    if (unit->entities.items[i]->op)
      weft_emit_op_page(&reference, unit->entities.items[i], out);
}

// Returns whether it succeeded; if not, it must have said that memory ran out, and nothing else.
static bool generate(const char *path, trial *self) {
  weft_context *context = weft_context_create(&(weft_allocator){.resize = resize, .state = self, .chunk_size = 1});
  if (!context)
    return false;
  weft_context_set_handler(context, (weft_diagnostic_handler){count_errors, self});
  weft_model model = {.context = context, .arena.heap = &context->heap};
  weft_buffer out = {.heap = &context->heap};
  const weft_unit *unit = weft_model_load(&model, path);
  if (unit)
    emit_all(&model, unit, &out);
  bool succeeded = weft_context_finish(context, unit != NULL);
  if (!CHECK(succeeded == !self->memory_errors && !self->other_errors))
    fprintf(stderr, "  when request %d fails%s\n", self->granted, self->recovers ? " alone" : "");
  weft_buffer_free(&out);
  weft_arena_free(&model.arena);
  weft_context_destroy(context);
  return succeeded;
}

int main(int argc, char **argv) {
  trial unhindered = {.granted = INT32_MAX};
  if (!CHECK(argc == 2) || !CHECK(generate(argv[1], &unhindered)))
    return check_status();
  for (int granted = 0; granted < unhindered.requests; granted++) {
    CHECK(!generate(argv[1], &(trial){.granted = granted}));
    CHECK(!generate(argv[1], &(trial){.granted = granted, .recovers = true}));
  }
  return check_status();
}
