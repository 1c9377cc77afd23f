// context.h: the inside of a context, for the runtime's own use.
#ifndef WEFT_IR_CONTEXT_H
#define WEFT_IR_CONTEXT_H

#include "ir/resources.h"
#include "support/buffer.h"
#include "support/map.h"
#include "weft/internal/tables.h"

#include <pthread.h>

enum {
  WEFT_POOL_CLASSES = 64,      // freed IR objects of up to 8 bytes times this are reused
  WEFT_CACHED_WIDTHS = 65,     // signless integer types below this width skip the hash table
  WEFT_CHECK_CACHE_SIZE = 512, // a power of two
};

typedef struct weft_intern_slot weft_intern_slot;

// Ops, blocks and their arrays: an arena, and a list of the freed objects of each size.
typedef struct weft_pool {
  weft_arena arena;
  void *freed[WEFT_POOL_CLASSES];
} weft_pool;

// An attribute that is known to satisfy a constraint.
typedef struct weft_check {
  const weft_constraint *constraint;
  const weft_attr *attr;
} weft_check;

struct weft_context {
  weft_heap heap;
  weft_arena arena;    // what lives as long as the context
  weft_arena scratch;  // each user rewinds it to where it found it
  weft_arena messages; // emptied after each diagnostic
  weft_pool pool;

  weft_intern_slot *interned;
  size_t interned_count, interned_capacity;
  uint64_t interned_kinds; // the WEFT_KIND_BITs of all that has been interned
  const weft_type *signless[WEFT_CACHED_WIDTHS], *index, *floats[WEFT_FLOAT_FORMAT_COUNT];
  int64_t distinct_count;
  weft_check checks[WEFT_CHECK_CACHE_SIZE];

  WEFT_VECTOR(const weft_dialect_info *) dialects;
  weft_map kinds_by_name, kinds_by_info; // of weft_op_kind
  bool allows_unregistered;
  bool keeps_names; // of all the values that are read, and not just of those in a KeepsNames op
  // If set, whether the verifier is to overlook that an op breaks a condition; with NULL, that it lacks its parent.
  bool (*excuses)(const weft_op *op, weft_symbols *symbols, const weft_condition *condition);
  const weft_map *verdicts; // if set, the weft_verdict of some ops, for any conversion that runs; see convert/verdict.h

  WEFT_VECTOR(struct weft_source_record *) sources; // in order of location
  weft_map sources_by_name;                         // the first of each name, which for a file in pieces is the whole
  WEFT_VECTOR(struct weft_listed_loc) locations;    // those that are not places in a source
  weft_map value_names;
  weft_resources resources;

  weft_diagnostic_handler handler;
  size_t error_count;

  weft_context *root; // NULL unless this is a worker; see worker.c
  WEFT_VECTOR(weft_context *) workers;
  pthread_mutex_t lock;
};

// The root's worker with that number, made if need be. It lives as long as the root, since IR is made in it.
weft_context *weft_context_worker(weft_context *root, uint32_t index);
void weft_context_unlock_root(weft_context *worker);

// These bracket any use of what only the root has. The first returns the root.
static inline weft_context *weft_shared_enter(weft_context *context) {
  if (!context->root)
    return context;
  pthread_mutex_lock(&context->root->lock);
  return context->root;
}
static inline void weft_shared_leave(weft_context *context) {
  if (context->root)
    weft_context_unlock_root(context);
}

// Memory for IR. What is released may have been allocated larger.
static inline void *weft_pool_allocate(weft_pool *pool, size_t size) {
  void **freed = size / 8 < WEFT_POOL_CLASSES ? pool->freed[size / 8] : NULL;
  if (!freed)
    return weft_arena_allocate(&pool->arena, size);
  pool->freed[size / 8] = *freed;
  return freed;
}

static inline void weft_pool_release(weft_pool *pool, void *memory, size_t size) {
  if (size && size / 8 < WEFT_POOL_CLASSES) {
    *(void **)memory = pool->freed[size / 8];
    pool->freed[size / 8] = memory;
  }
}

// A handler can tell this message from those about the input by its address.
extern const char weft_out_of_memory[];

// Every entry point that reports errors ends with this. If an allocation has failed since the last call, it reports
// that and returns false; otherwise it returns `succeeded`.
bool weft_context_finish(weft_context *context, bool succeeded);

void weft_report_v(weft_context *context, weft_severity severity, weft_loc loc, const char *format, va_list arguments)
    WEFT_PRINTF(4, 0);

static inline bool weft_op_is_registered(const weft_op *op) { return op->kind->dialect != NULL; }
// The type or attribute of that short name in a dialect, or NULL.
const weft_attr_info *weft_dialect_find_attr(const weft_dialect_info *dialect, weft_str name, bool is_type);
// The name of a definition, less its dialect's.
static inline const char *weft_definition_short_name(const weft_definition *definition) {
  return strchr(definition->name, '.') + 1;
}

// The locations from this one on are places in the context's list, and not in a source.
#define WEFT_FIRST_LISTED_LOC (UINT32_C(1) << 31)

// A location that is unknown until weft_loc_settle says what it is. Returns WEFT_LOC_UNKNOWN if memory runs out.
weft_loc weft_loc_reserve(weft_context *context);
void weft_loc_settle(weft_context *context, weft_loc reserved, const weft_attr *location);
// `callee`, called from `caller`. It is just `callee` if the other is unknown, or the attribute would be too deep.
weft_loc weft_loc_inlined(weft_context *context, weft_loc callee, weft_loc caller, uint32_t depth_limit);

// Appends the bytes of a file, which need not be text; "-" is standard input. Reports why if it cannot.
bool weft_file_read(weft_context *context, const char *path, weft_buffer *contents);
// Adds a part of `whole` as a source of its own, with the same name and line numbers.
const weft_source *weft_source_add_part(weft_context *context, const weft_source *whole, weft_str part);
void weft_sources_free(weft_context *context);
// For a context that has been entered: where a place in a source is; the text of a line, if it has that file.
weft_position weft_source_position(weft_context *root, weft_loc loc);
weft_str weft_source_line(weft_context *root, const char *file, uint32_t line);

// The start of the source that a location is in; the location itself if it is in none.
weft_loc weft_loc_first_line(weft_context *context, weft_loc loc);

#endif
