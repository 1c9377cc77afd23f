// main.c: memory-test, which fails each allocation of a job in turn: first it alone, and then it and all that follow.
//
// Usage: memory-test JOB FILE, or memory-test start|opt PART,... ARGUMENT...
//
// Every run must end in the error "out of memory" or in what a run with enough memory gives, and must free all that it
// was given. That right outcome is printed, so that a test can check that the job does what it is meant to.
#include "ir/context.h"
#include "jobs.h"
#include "support/text.h"
#include "tool/command_line.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

// ---- The allocator

typedef struct faults {
  long first, last;           // the requests that fail, counted from 0
  atomic_long requests, live; // passes may run on several threads
} faults;

static void *resize(void *state, void *memory, size_t size) {
  faults *self = state;
  if (!size) {
    self->live--;
    free(memory);
    return NULL;
  }
  long request = self->requests++;
  if (request >= self->first && request <= self->last)
    return NULL;
  self->live += !memory;
  return realloc(memory, size);
}

// ---- One run

typedef struct job {
  library_job *function; // NULL for the driver
  char **arguments;
} job;

static void keep_message(void *messages, weft_context *context, const weft_diagnostic *diagnostic) {
  weft_diagnostic_write(context, diagnostic, false, weft_buffer_sink(messages));
}

bool hand_over(weft_context *context, bool succeeded, weft_buffer *made, weft_sink out) {
  succeeded = weft_context_finish(context, succeeded) && out.write(out.state, made->data, made->size);
  weft_buffer_free(made);
  return succeeded;
}

static void run_in_context(job work, const weft_allocator *allocator, outcome *result) {
  weft_context *context = weft_context_create(allocator);
  if (context)
    weft_context_set_handler(context, (weft_diagnostic_handler){keep_message, &result->messages});
  else
    weft_buffer_put_text(&result->messages, "error: out of memory\n");
  bool succeeded = context && work.function(context, work.arguments[0], weft_buffer_sink(&result->output));
  result->status = succeeded ? WEFT_EXIT_SUCCESS : WEFT_EXIT_BAD_INPUT;
  weft_context_destroy(context);
}

static void run(job work, faults *plan, outcome *result) {
  weft_allocator allocator = {.resize = resize, .state = plan, .chunk_size = 1};
  result->messages.size = result->output.size = 0;
  if (work.function)
    run_in_context(work, &allocator, result);
  else
    run_driver(&allocator, work.arguments, result);
}

// ---- Judging it

static bool is_same(const outcome *a, const outcome *b) {
  return a->status == b->status && weft_str_equal(weft_buffer_text(&a->messages), weft_buffer_text(&b->messages)) &&
         weft_str_equal(weft_buffer_text(&a->output), weft_buffer_text(&b->output));
}

// The lack of memory must not be taken for a mistake in the input, so any other error is one of the right outcome.
static bool ran_out(const outcome *result, const outcome *right) {
  bool says_so = false;
  for (weft_str rest = weft_buffer_text(&result->messages); rest.size;) {
    const char *end = memchr(rest.data, '\n', rest.size);
    weft_str line = end ? weft_str_between(rest.data, end + 1) : rest;
    if (weft_str_find(line, WEFT_STR("error: out of memory\n")))
      says_so = true;
    else if (weft_str_find(line, WEFT_STR("error: ")) && !weft_str_find(weft_buffer_text(&right->messages), line))
      return false;
    rest = weft_str_after(rest, line.size);
  }
  return says_so && result->status == WEFT_EXIT_BAD_INPUT && !result->output.size;
}

static void print(const outcome *result, FILE *file) {
  weft_str messages = weft_buffer_text(&result->messages), output = weft_buffer_text(&result->output);
  fprintf(file, "%.*sstatus %d\n", WEFT_STR_ARG(messages), result->status);
  fwrite(output.data, 1, output.size, file);
}

// ---- All runs

// The requests that the driver makes before it reads its options, which are the same whatever they are.
static long count_start(job work, outcome *scratch) {
  faults none = {.first = LONG_MAX};
  run((job){NULL, (char *[]){work.arguments[0], "--load", NULL}}, &none, scratch);
  return none.requests;
}

static bool is_sound(job work, faults *plan, const outcome *right, outcome *result) {
  run(work, plan, result);
  if (plan->live == 0 && (ran_out(result, right) || is_same(result, right)))
    return true;
  fprintf(stderr, "when requests %ld to %ld fail, %ld blocks leak, and it gives:\n", plan->first, plan->last,
          (long)plan->live);
  print(result, stderr);
  return false;
}

static bool fail_each_request(job work, bool skips_start) {
  weft_heap heap = {0};
  outcome right = {.messages.heap = &heap, .output.heap = &heap}, result = right;
  faults none = {.first = LONG_MAX};
  run(work, &none, &right);
  print(&right, stdout);
  bool passed = is_sound(work, &(faults){.first = LONG_MAX}, &right, &result);
  for (long i = skips_start ? count_start(work, &result) : 0; passed && i < none.requests; i++) {
    faults alone = {.first = i, .last = i}, onward = {.first = i, .last = LONG_MAX};
    passed = is_sound(work, &alone, &right, &result);
    if (passed && alone.requests > i + 1) // or else the two are the same
      passed = is_sound(work, &onward, &right, &result);
  }
  weft_buffer_free(&right.messages);
  weft_buffer_free(&right.output);
  weft_buffer_free(&result.messages);
  weft_buffer_free(&result.output);
  return passed;
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    library_job *function;
    bool skips_start;
  } jobs[] = {
      {"start", NULL, false},
      {"opt", NULL, true},
      {"edit", edit_module, false},
      {"kernels", compile_kernels, false},
      {"assemble", assemble, false},
      {"disassemble", disassemble, false},
      {"generate", generate_sources, false},
      {"generate-tests", generate_tests, false},
  };
  for (size_t i = 0; argc > 2 && i < WEFT_COUNT(jobs); i++)
    if (strcmp(argv[1], jobs[i].name) == 0)
      return fail_each_request((job){jobs[i].function, argv + 2}, jobs[i].skips_start) ? EXIT_SUCCESS : EXIT_FAILURE;
  fputs("memory-test: name a job and its input\n", stderr);
  return EXIT_FAILURE;
}
