// edit.h: the changes that both passes make.
//
// As with the builders, NULL stands for a failure, and is accepted where a value is wanted.
#ifndef WEFT_PASSES_BUFFERS_EDIT_H
#define WEFT_PASSES_BUFFERS_EDIT_H

#include "passes/buffers/flow.h"

// The size of one dimension of a ranked buffer.
weft_value *weft_buffers_size(const weft_builder *builder, weft_value *buffer, uint32_t dimension);
// A new buffer of a ranked type. Its dynamic sizes are those of `model`, or 0 if that is NULL.
weft_value *weft_buffers_allocate(const weft_builder *builder, const weft_type *type, weft_value *model,
                                  const weft_attr *alignment);
// A new buffer of the type and shape of another, with its elements if `copies`. It reports why if there can be none.
weft_value *weft_buffers_clone(const weft_builder *builder, weft_value *buffer, bool copies,
                               const weft_attr *alignment);

// Where to build what must run just when a passage is taken. It splits an edge if it has to.
bool weft_passage_builder(weft_flow *flow, weft_flow_passage *passage, weft_builder *builder);
// Makes an op hand on what has been `added` to its passages, and go through their detours.
bool weft_site_finish(weft_flow *flow, const weft_flow_site *site);

#endif
