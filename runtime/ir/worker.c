// worker.c: contexts for other threads.
//
// A worker has its own scratch memory, IR pool, caches and handler, so most of what a pass does needs no lock. What
// must be one for the whole program (interned terms, op kinds, locations and the names of values) stays in the root
// context, which does nothing itself while its workers run.
#include "ir/context.h"

weft_context *weft_context_worker(weft_context *root, uint32_t index) {
  while (root->workers.count <= index) {
    weft_context *worker = weft_context_create(&root->heap.allocator);
    if (!worker || !WEFT_PUSH(&root->arena, root->workers, worker)) {
      weft_context_destroy(worker);
      root->heap.exhausted = true;
      return NULL;
    }
    worker->root = root;
  }
  // These do not change while workers run, so a copy is as good as the original.
  weft_context *worker = root->workers.items[index];
  worker->dialects = root->dialects;
  worker->kinds_by_info = root->kinds_by_info;
  worker->allows_unregistered = root->allows_unregistered;
  worker->resources = root->resources;
  return worker;
}

void weft_context_unlock_root(weft_context *worker) {
  worker->heap.exhausted |= worker->root->heap.exhausted;
  worker->root->heap.exhausted = false;
  pthread_mutex_unlock(&worker->root->lock);
}
