// asm.h: whole files of assembly, in the syntax of llvm-mc. mc/ does the instructions in them.
#ifndef WEFT_AMDGPU_ASM_H
#define WEFT_AMDGPU_ASM_H

#include "amdgpu/mc/mc.h"
#include "amdgpu/object/object.h"

typedef struct weft_asm_listing {
  weft_buffer *out; // NULL for no listing
  bool shows_encoding;
} weft_asm_listing;

// Fills in an empty object, and reports every error that it finds. The names in the object may point into the source.
bool weft_assemble(const weft_source *source, weft_isa_target target, weft_object *object, weft_asm_listing listing);

// Lists the instructions that a source spells as numbers, one for each byte. Bytes that are no instruction get a
// warning. It lists nothing unless all of the text is such numbers.
bool weft_disassemble(weft_context *context, const weft_source *source, weft_isa_target target,
                      weft_asm_listing listing);

#endif
