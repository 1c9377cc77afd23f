// form.h: a form that is being checked. form.c puts its encodings together, and field.c fills each field.
#ifndef WEFT_GEN_MODEL_ISA_FORM_H
#define WEFT_GEN_MODEL_ISA_FORM_H

#include "model/isa/check.h"

typedef struct weft_form_builder {
  weft_isa_checker *checker;
  const weft_isa_row *row;
  weft_isa_form form;
  WEFT_VECTOR(weft_isa_binding) bindings;
  WEFT_VECTOR(weft_isa_given) givens;
  WEFT_VECTOR(uint8_t) modifiers;           // in the order that the form names them, which is how they are printed
  weft_isa_bits varying;                    // the bits that operands decide, or that a decoder ignores
  weft_isa_bits key_mask;                   // those that its encodings fix, and the opcode's
  uint32_t covered[WEFT_ISA_OPERAND_LIMIT]; // the bits of each immediate that some field holds
  const weft_term *places[WEFT_ISA_OPERAND_LIMIT]; // where each was last bound
} weft_form_builder;

// Notes that the form has an operand.
bool weft_form_hold(weft_form_builder *builder, uint32_t index);
// Fills an encoding whose lowest bit is at `shift`, from the arguments of `use`.
bool weft_form_bind_encoding(weft_form_builder *builder, weft_isa_ref use, const weft_isa_name *name, uint32_t shift);

#endif
