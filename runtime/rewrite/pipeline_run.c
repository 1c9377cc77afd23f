// pipeline_run.c: runs a pipeline.
//
// A nested pipeline is a task for each op that it applies to. The ops are isolated, so the tasks share nothing, and
// threads take them in any order. Every task runs even if another fails, and the diagnostics of each are held back and
// reported in the order of the ops; so nothing shows how many threads there were.
#include "rewrite/pipeline.h"

#include "ir/fields.h"
#include "rewrite/analysis.h"
#include "verify/verifier.h"

#include <time.h>

// Enough for IR that is nested to the limit, with room for the larger frames of a sanitizer.
enum { WORKER_STACK_SIZE = 16 << 20 };

typedef struct runner {
  weft_context *context;
  const weft_pipeline_options *options;
  const weft_op *top;
} runner;

static bool run_pipeline(const runner *self, const weft_pipeline *pipeline, weft_op *op, bool *changed);

uint64_t weft_clock_nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

bool weft_pass_runs_on(const weft_pass_info *pass, const weft_op_kind *kind) {
  const weft_definition *definition = &kind->info->definition;
  return (!pass->op || pass->op == kind->info) &&
         (!pass->trait || weft_definition_has_trait(definition, pass->trait)) &&
         (!pass->interface || weft_definition_implementation(definition, pass->interface));
}

static bool applies_to(const weft_pipeline *pipeline, const weft_op *op) {
  if (strcmp(pipeline->anchor, "any") != 0)
    return strcmp(pipeline->anchor, weft_op_name(op)) == 0;
  for (uint32_t i = 0; i < pipeline->steps.count; i++)
    if (pipeline->steps.items[i]->pass && !weft_pass_runs_on(pipeline->steps.items[i]->pass, op->kind))
      return false;
  return true;
}

// ---- Tasks

typedef struct task {
  weft_op *op;
  WEFT_VECTOR(weft_diagnostic) diagnostics;
  bool succeeded, changed, lost_diagnostics;
} task;

typedef struct crew {
  const weft_pipeline *pipeline;
  task *tasks;
  uint32_t task_count;
  _Atomic uint32_t next_task;
} crew;

typedef struct worker {
  crew *crew;
  runner runner;
  weft_arena held; // the diagnostics of its tasks
  task *current;
  pthread_t thread;
} worker;

static void hold(void *state, weft_context *context, const weft_diagnostic *diagnostic) {
  (void)context;
  worker *self = state;
  weft_diagnostic copy = {diagnostic->severity, diagnostic->loc,
                          weft_arena_copy(&self->held, weft_str_of(diagnostic->message))};
  if (!copy.message || !WEFT_PUSH(&self->held, self->current->diagnostics, copy))
    self->current->lost_diagnostics = true;
}

static void *work(void *state) {
  worker *self = state;
  crew *all = self->crew;
  for (uint32_t index; (index = all->next_task++) < all->task_count;) {
    task *current = self->current = &all->tasks[index];
    current->succeeded = weft_context_finish(
        self->runner.context, run_pipeline(&self->runner, all->pipeline, current->op, &current->changed));
  }
  return NULL;
}

// The caller is the first worker. If a thread cannot be had, the others do its share.
static void work_together(worker *workers, uint32_t count) {
  pthread_attr_t attributes;
  uint32_t started = 1;
  if (pthread_attr_init(&attributes) == 0) {
    while (started < count && pthread_attr_setstacksize(&attributes, WORKER_STACK_SIZE) == 0 &&
           pthread_create(&workers[started].thread, &attributes, work, &workers[started]) == 0)
      started++;
    pthread_attr_destroy(&attributes);
  }
  work(&workers[0]);
  while (--started)
    pthread_join(workers[started].thread, NULL);
}

static void run_in_parallel(const runner *self, crew *all, uint32_t count) {
  weft_context *context = self->context;
  worker *workers = WEFT_NEW(&context->scratch, worker, count);
  if (!workers || !weft_context_worker(context, count - 1))
    return;
  for (uint32_t i = 0; i < count; i++) {
    weft_context *own = weft_context_worker(context, i);
    workers[i] = (worker){all, {own, self->options, self->top}, .held.heap = &own->heap};
    weft_context_set_handler(own, (weft_diagnostic_handler){hold, &workers[i]});
  }
  work_together(workers, count);
  for (const task *done = all->tasks; done < all->tasks + all->task_count; done++) {
    for (uint32_t i = 0; i < done->diagnostics.count; i++) {
      const weft_diagnostic *held = &done->diagnostics.items[i];
      weft_report(context, held->severity, held->loc, "%s", held->message);
    }
    context->heap.exhausted |= done->lost_diagnostics;
  }
  for (uint32_t i = 0; i < count; i++)
    weft_arena_free(&workers[i].held);
}

static bool run_nested(const runner *self, const weft_pipeline *pipeline, const weft_op *parent, bool *changed) {
  weft_context *context = self->context;
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  WEFT_VECTOR(task) tasks = {0};
  for (weft_op *op = weft_walk_next(parent, parent); op; op = weft_walk_skip(parent, op))
    if (weft_op_has(op, WEFT_TRAIT_ISOLATED_FROM_ABOVE) && applies_to(pipeline, op))
      WEFT_PUSH(&context->scratch, tasks, (task){.op = op});
  uint32_t threads = context->root || self->options->watch ? 1 : self->options->threads;
  threads = threads < tasks.count ? threads : tasks.count;
  if (threads > 1 && !context->heap.exhausted)
    run_in_parallel(self, &(crew){pipeline, tasks.items, tasks.count, 0}, threads);
  bool succeeded = true;
  for (uint32_t i = 0; i < tasks.count && !context->heap.exhausted; i++) {
    if (threads <= 1)
      tasks.items[i].succeeded = run_pipeline(self, pipeline, tasks.items[i].op, &tasks.items[i].changed);
    succeeded &= tasks.items[i].succeeded;
    *changed |= tasks.items[i].changed;
  }
  weft_arena_rewind(&context->scratch, mark);
  return succeeded && !context->heap.exhausted;
}

// ---- Steps

static void watch(const runner *self, const weft_step *step, weft_op *op, bool is_after) {
  if (self->options->watch)
    self->options->watch(self->options->state, self->context, step->pass, op, is_after);
}

// A nested op's references lead to its siblings, which may be changing. They are checked once all are done.
static bool verify_after(const runner *self, const weft_step *step, weft_op *op) {
  if (self->options->skips_verifier)
    return true;
  if (!step->pass)
    return op != self->top || weft_verify_symbol_uses(self->context, op);
  return (op == self->top ? weft_verify(self->context, op) : weft_verify_inside(self->context, op)) ||
         weft_note(self->context, WEFT_LOC_UNKNOWN, "this was found after the pass '%s'", step->pass->flag);
}

static bool run_step(const runner *self, weft_step *step, weft_op *op, weft_analyses *analyses, bool *changed) {
  weft_pass pass = {self->context, op, step->options, .analyses = analyses};
  if (step->pass)
    watch(self, step, op, false);
  uint64_t start = weft_clock_nanoseconds();
  bool has_changed = false;
  bool succeeded = step->pass ? step->pass->run(&pass) : run_nested(self, step->nested, op, &has_changed);
  step->nanoseconds += weft_clock_nanoseconds() - start;
  if (!succeeded || self->context->heap.exhausted)
    return false;
  if (step->pass ? !pass.changed_nothing : has_changed) {
    *changed = true;
    weft_analyses_keep(analyses, step->pass ? step->pass->keeps : 0);
    if (!verify_after(self, step, op))
      return false;
  }
  if (step->pass)
    watch(self, step, op, true);
  return true;
}

static bool run_pipeline(const runner *self, const weft_pipeline *pipeline, weft_op *op, bool *changed) {
  weft_analyses analyses = {0};
  bool succeeded = true;
  for (uint32_t i = 0; succeeded && i < pipeline->steps.count; i++)
    succeeded = run_step(self, pipeline->steps.items[i], op, &analyses, changed);
  weft_analyses_keep(&analyses, 0);
  return succeeded;
}

bool weft_pipeline_run(weft_context *context, const weft_pipeline *pipeline, weft_op *op,
                       const weft_pipeline_options *options) {
  runner self = {context, options ? options : &(weft_pipeline_options){0}, op};
  bool changed = false;
  if (!applies_to(pipeline, op))
    return weft_context_finish(
        context, weft_op_error(context, op, "is not one that the pipeline '%s(...)' can run on", pipeline->anchor));
  return weft_context_finish(context, run_pipeline(&self, pipeline, op, &changed));
}

const char *weft_pass_name(const weft_pass_info *pass) { return pass->flag; }
