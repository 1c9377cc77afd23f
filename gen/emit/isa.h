// isa.h: the parts of the outputs that describe a machine. They are for a unit that has one.
#ifndef WEFT_GEN_EMIT_ISA_H
#define WEFT_GEN_EMIT_ISA_H

#include "emit/emit.h"
#include "model/isa/isa.h"

// Defines `static const weft_isa isa`, and `weft_DIALECT_semantics`.
void weft_emit_isa_tables(const weft_model *model, const weft_unit *unit, weft_buffer *out);
// The sections of the reference page on registers, processors and the like, with an index of the instructions.
void weft_emit_isa_docs(const weft_unit *unit, weft_buffer *out);
// DIALECT.encoding-NAME.md: the page of an encoding, with the instructions whose first form starts with it.
void weft_emit_encoding_page(const weft_unit *unit, uint32_t encoding, weft_buffer *out);
// DIALECT.ENCODING.svg: a picture of the fields, which that page shows.
void weft_emit_encoding_picture(const weft_encoding *encoding, weft_buffer *out);

#endif
