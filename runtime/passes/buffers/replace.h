// replace.h: replaces an op on tensors with ops on buffers.
#ifndef WEFT_PASSES_BUFFERS_REPLACE_H
#define WEFT_PASSES_BUFFERS_REPLACE_H

#include "support/map.h"
#include "weft/op.h"

typedef struct weft_replacer {
  weft_context *context;
  weft_arena *arena;
  weft_symbols *symbols;
  const weft_attr *alignment; // of new buffers; may be NULL
  weft_map tables;            // the constants that each symbol table has been given
} weft_replacer;

// It is given an op whose tensors have become memrefs, and whose destination may be overwritten.
typedef bool (*weft_replacement)(weft_replacer *self, weft_op *op);

// NULL if there is none for such an op.
weft_replacement weft_replacement_for(const weft_op *op);

#endif
