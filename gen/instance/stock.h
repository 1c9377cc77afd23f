// stock.h: the types and attributes to try against a constraint.
//
// They are built from the constraint's own structure, taken from the examples, or are among a few common ones. Each
// list is short, and starts with the plainest.
#ifndef WEFT_GEN_STOCK_H
#define WEFT_GEN_STOCK_H

#include "instance/lab.h"
#include "ir/lists.h"

typedef struct weft_candidates {
  weft_attr_vector fits;    // they satisfy it; if that depends on the op, they might
  weft_attr_vector misfits; // they do not; the nearest misses come first
} weft_candidates;

typedef struct weft_stock {
  weft_lab *lab;
  weft_attr_vector common;
  weft_map candidates[2]; // by constraint: among all terms, and among types
  weft_map instances;     // the weft_attr_vector of each weft_attr_info
  weft_map spelled;       // by text
  weft_attr_vector seen;  // declared terms, in examples
  uint32_t depth;         // of declared terms being made
} weft_stock;

// A stock is `(weft_stock){lab}`. It is shown the examples, through this weft_term_visitor, and then filled.
void weft_stock_see(void *stock, const weft_attr *term);
void weft_stock_fill(weft_stock *stock);
// If memory runs out, there are none.
const weft_candidates *weft_stock_candidates(weft_stock *stock, const weft_constraint *constraint, bool only_types);

#endif
