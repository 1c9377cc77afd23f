// switch.h: the switches that lift-cf-to-scf reads and writes.
#ifndef WEFT_PASSES_LIFT_SWITCH_H
#define WEFT_PASSES_LIFT_SWITCH_H

#include "passes/lift/values.h"

// The cases 1, 2... of a choice between `arm_count` arms, of which arm 0 is the default. NULL if memory runs out.
const weft_attr *weft_lift_number_cases(weft_lift_graph *graph, uint32_t arm_count);
// Sets the condition and the cases of a choice whose arms are the successors of a `cf.switch`.
bool weft_lift_read_switch(weft_lift_values *values, const weft_builder *builder, const weft_op *op,
                           weft_lift_choice *choice);
// Builds a `cf.switch` on the label that goes to the graph's exits, which have no arguments.
bool weft_lift_switch_to_exits(weft_lift_values *values, const weft_builder *builder);

#endif
