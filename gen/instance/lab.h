// lab.h: a context of its own in which the engines run on a dialect's tables in memory, and whose errors are kept.
//
// What stands round the op under test is made of three unregistered ops, so that it needs no dialect but `builtin`.
#ifndef WEFT_GEN_LAB_H
#define WEFT_GEN_LAB_H

#include "ir/symbol.h"
#include "model/model.h"

#define WEFT_LAB_VALUES "weft.values" // defines values of any types
#define WEFT_LAB_HOST "weft.host"     // holds any blocks in the first of its two regions; with one it might be a table
#define WEFT_LAB_END "weft.end"       // ends a block

typedef struct weft_lab {
  weft_model *model;
  const weft_unit *unit;
  weft_context *context;
  weft_arena *arena;                     // lasts as long as the lab
  WEFT_VECTOR(const weft_unit *) guests; // the dialects that examples use, and that `unit` does not import
  weft_buffer error;                     // the first since weft_lab_forget, and a NUL
  weft_loc error_loc;
  size_t earlier_errors; // of the model, on opening
  bool ran_out;          // of memory
} weft_lab;

// A lab must not move, and must be closed even if it did not open. Closing returns false if memory ran out, and leaves
// that for the model's context to report. It also does if that has had an error meanwhile, as in a guest's file.
bool weft_lab_open(weft_lab *lab, weft_model *model, const weft_unit *unit);
bool weft_lab_close(weft_lab *lab);
// Adds a dialect that the lab lacks, from the file of its name. Returns whether it did.
bool weft_lab_invite(weft_lab *lab, weft_str dialect);

static inline void weft_lab_forget(weft_lab *lab) { lab->error.size = 0; }
static inline const char *weft_lab_error(const weft_lab *lab) { return weft_buffer_text(&lab->error).data; }
static inline bool weft_lab_ran_out(const weft_lab *lab) { return lab->ran_out || lab->context->heap.exhausted; }
// Whether an op, type or attribute has a hook of that kind, which cannot run here.
bool weft_lab_has_hook(const weft_lab *lab, const void *table, weft_hook_kind kind);

// ---- Making IR. Each returns NULL if memory runs out, or if it is given NULL for a block.

// An empty module; returns its body.
weft_block *weft_lab_module(weft_lab *lab);
// Appends an unregistered op.
weft_op *weft_lab_add(weft_lab *lab, weft_block *block, const char *name, weft_type_list results);
// Appends a host; returns its entry block.
weft_block *weft_lab_host(weft_lab *lab, weft_block *block);
// Gives a block that has only just been made the arguments that its first branch passes, and an end.
bool weft_lab_furnish(weft_lab *lab, weft_block *block);

// ---- Reading text, after forgetting any error. Each returns NULL if it is refused.

const weft_attr *weft_lab_read_attr(weft_lab *lab, weft_str text);
// Reads a file as a compiler does that allows unregistered dialects, and verifies it.
weft_op *weft_lab_read_module(weft_lab *lab, weft_str text);

// Calls `visit` with each declared type and attribute inside a term; in the ops of a tree.
typedef void weft_term_visitor(void *state, const weft_attr *term);
void weft_visit_declared(const weft_attr *term, weft_term_visitor *visit, void *state);
void weft_visit_declared_in(const weft_op *root, weft_term_visitor *visit, void *state);

#endif
