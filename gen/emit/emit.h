// emit.h: the outputs of weft-gen, one function each. They only read the model, and append to a buffer.
#ifndef WEFT_GEN_EMIT_H
#define WEFT_GEN_EMIT_H

#include "model/model.h"
#include "support/buffer.h"

// DIALECT.def.h: enums, accessors, builders and the prototypes of hooks.
void weft_emit_header(const weft_model *model, const weft_unit *unit, weft_buffer *out);
// DIALECT.def.c: the tables.
void weft_emit_tables(const weft_model *model, const weft_unit *unit, weft_buffer *out);

// The dialects that are documented together, whose pages link to each other both ways.
typedef struct weft_reference {
  const weft_model *model;
  weft_map users; // of each entity
} weft_reference;

// Finds what names each entity, among `units`. Their order makes no difference. The result lives in `arena`.
weft_reference weft_reference_index(const weft_model *model, weft_arena *arena, const weft_unit *const *units,
                                    uint32_t count);
// DIALECT.OP.md: the reference page of an op.
void weft_emit_op_page(const weft_reference *reference, const weft_entity *op, weft_buffer *out);
// DIALECT.md: the reference page of everything else, with a list of the ops.
void weft_emit_docs(const weft_reference *reference, const weft_unit *unit, weft_buffer *out);
// DIALECT.json: the model, for other tools. docs/generated-docs.md has the schema.
void weft_emit_json(const weft_model *model, const weft_unit *unit, weft_buffer *out);

typedef struct weft_test_setting {
  const char *tool;            // what the tests run; NULL for `weft-opt --load`
  const char *folder;          // where they will be, which exists
  const char *standard_folder; // what weft-opt has without being told, with links resolved; may be NULL
} weft_test_setting;

// DIALECT.valid.mlir and DIALECT.invalid.mlir: lit tests. Unlike the others, it may load dialects that examples use,
// and fails if an example of an imported type or attribute is wrong.
bool weft_emit_tests(weft_model *model, const weft_unit *unit, const weft_test_setting *setting, weft_buffer *valid,
                     weft_buffer *invalid);

// The C type of an entity's table; NULL if it is a macro, and has none.
const char *weft_table_type(const weft_entity *entity);

// A field's cardinality as its author wrote it: an optional region is always there, but may have no block.
static inline weft_cardinality weft_shown_cardinality(const weft_field *field) {
  return weft_field_may_be_empty(field) && field->cardinality == WEFT_SINGLE ? WEFT_OPTIONAL : field->cardinality;
}

#endif
