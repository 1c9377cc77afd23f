// values.h: how values get out of the regions that lift-cf-to-scf makes.
//
// A jump is written as assignments to variables, and its target reads them. At run time only one jump is ever under
// way, so all blocks share the variables: the third `i32` argument of any block travels in the same one. The variables
// exist only while the code is written, and hold SSA values. When a region ends, those that a jump out of it has
// assigned become results of the op that owns it; so do the values that it defines and that later blocks use.
#ifndef WEFT_PASSES_LIFT_VALUES_H
#define WEFT_PASSES_LIFT_VALUES_H

#include "passes/lift/graph.h"
#include "support/map.h"

typedef struct weft_lift_variable {
  const weft_type *type;
  weft_value *value;      // at the point that is being written; NULL if it does not matter
  uint32_t pending_count; // of the jumps that have assigned it, and whose targets are not written yet
  uint32_t mark;          // as a value's
} weft_lift_variable;

// A variable as it was at some point.
typedef struct weft_lift_binding {
  weft_lift_variable *variable;
  weft_value *value;
  uint32_t pending_count;
} weft_lift_binding;

typedef WEFT_VECTOR(weft_lift_variable *) weft_lift_variables;
typedef WEFT_VECTOR(weft_lift_binding) weft_lift_bindings;

typedef struct weft_lift_values {
  weft_lift_graph *graph;
  weft_lift_variable label;    // the number of the jump's target
  weft_lift_variable selector; // which entry of an irreducible loop it is bound for
  weft_lift_bindings history;  // what each assignment overwrote
  weft_block *constants;       // in no region
  weft_map poisons;            // by type
} weft_lift_values;

// The one block of a region that is being written. It is in no region until its op is made.
typedef struct weft_lift_arm {
  weft_block *block;
  uint32_t history_start;
  weft_lift_bindings outputs; // once it is closed: each with its last value, and its count from before the arm
} weft_lift_arm;

typedef struct weft_lift_arms {
  weft_lift_arm *items;
  uint32_t count;
} weft_lift_arms;

// ---- variables.c

// Starts `values`, and gives every block its `parameters`.
bool weft_lift_values_start(weft_lift_values *values, weft_lift_graph *graph);
// Puts the constants that are used at the start of the region.
void weft_lift_values_finish(weft_lift_values *values);

// Returns the first variable of a type that `block` has not taken yet, or NULL if memory runs out. `families` starts
// empty, and holds the variables. Each block must take all that it needs before the next one starts.
weft_lift_variable *weft_lift_take_variable(weft_arena *arena, weft_map *families, const weft_block *block,
                                            const weft_type *type);

// These return NULL if memory runs out.
weft_value *weft_lift_constant(weft_lift_values *values, const weft_attr *attr);
weft_value *weft_lift_poison(weft_lift_values *values, const weft_type *type);
weft_value *weft_lift_read(weft_lift_values *values, const weft_lift_variable *variable);

bool weft_lift_assign(weft_lift_values *values, weft_lift_variable *variable, weft_value *value);
bool weft_lift_open_arm(weft_lift_values *values, weft_lift_arm *arm);
// Collects the outputs of an arm, and gives the variables back the values that they had before it.
bool weft_lift_close_arm(weft_lift_values *values, weft_lift_arm *arm);

// ---- results.c. Each makes an op of closed arms, and assigns its results to the variables.

// An `scf.if` on `condition`, or if there are `cases`, an `scf.index_switch` whose first arm is its default.
typedef struct weft_lift_choice {
  weft_value *condition;
  const weft_attr *cases;
  weft_lift_arms arms;
  bool is_guard;    // its last arm is empty, and lets the jumps from before it pass by
  bool drops_label; // nothing will test the label before it is assigned again
} weft_lift_choice;

bool weft_lift_build_choice(weft_lift_values *values, const weft_builder *builder, const weft_lift_choice *choice);

// An `scf.while` that does all its work before its condition.
typedef struct weft_lift_repetition {
  weft_lift_arm body;
  weft_value *condition;
  weft_value_list first, next; // the arguments of the body on its first trip, and on the next
  bool drops_label;
} weft_lift_repetition;

bool weft_lift_build_repetition(weft_lift_values *values, const weft_builder *builder, weft_lift_repetition *loop);

#endif
