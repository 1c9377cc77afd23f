// mc.h: machine instructions as bytes and as text. Everything that is known of an instruction comes from its row.
#ifndef WEFT_AMDGPU_MC_H
#define WEFT_AMDGPU_MC_H

#include "support/buffer.h"
#include "weft/isa.h"

// The encoder and the printer both read this, so a listing cannot say other than the bytes do.
typedef struct weft_mc_instruction {
  weft_isa_step step;
  const weft_isa_form *form;
} weft_mc_instruction;

// The rule of the hardware that an instruction would break.
typedef enum weft_mc_problem {
  WEFT_MC_FINE,
  WEFT_MC_TWO_LITERALS,
  WEFT_MC_CONSTANT_BUS, // it reads more scalar values than its `scalar_limit`
  WEFT_MC_NO_FORM,      // each form needs some operand in another register class
} weft_mc_problem;

// Gives an instruction the shortest form that can hold its values, swapping commutative sources if that helps. Each
// value must be one that its operand allows, so a constant is inline unless its data has a literal.
weft_mc_problem weft_mc_choose_form(weft_mc_instruction *instruction);

// These take an instruction that has a form. The text is one line, with no indentation and no line ending.
void weft_mc_encode(const weft_mc_instruction *instruction, weft_buffer *out);
void weft_mc_print(const weft_mc_instruction *instruction, weft_buffer *out);

// Why a listing cannot define a symbol of this name, or NULL if it can.
const char *weft_mc_symbol_problem(weft_str name);
// Prints such a name, in quotes if it needs them.
void weft_mc_print_symbol(weft_str name, weft_buffer *out);

#endif
