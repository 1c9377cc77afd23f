// example.h: runs the `example`s of a dialect through the parser and the verifier.
//
// An example is a fragment. The values and blocks that it lacks are made up, and the verifier overlooks what only its
// surroundings could make true: the parent of an outermost op, and conditions on that or on a symbol that is not there.
#ifndef WEFT_GEN_EXAMPLE_H
#define WEFT_GEN_EXAMPLE_H

#include "instance/lab.h"

typedef struct weft_example {
  const weft_entity *entity;
  const weft_term *string;
  // It is one type or attribute, or ops in a module, or neither if reading it needs a C hook.
  const weft_attr *term;
  const weft_op *module;
  const weft_op *subject;     // of an op's example: the first op of that kind
  const char *before, *after; // of ops: lines that define the values that they lack; the blocks
  bool has_blocks;            // so they need a region that allows several
} weft_example;

typedef WEFT_VECTOR(weft_example) weft_examples;

// Appends the examples of an entity, in the lab's arena. Those that are wrong are reported to the model's context.
bool weft_read_examples(weft_lab *lab, const weft_entity *entity, weft_examples *examples);
// Reports each example of a unit that is wrong. It may load other dialects into the model.
bool weft_check_examples(weft_model *model, const weft_unit *unit);

#endif
