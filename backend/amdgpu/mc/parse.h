// parse.h: one attempt to read an instruction in one of its forms. parse_source.c reads its results and sources.
#ifndef WEFT_AMDGPU_MC_PARSE_H
#define WEFT_AMDGPU_MC_PARSE_H

#include "amdgpu/mc/scan.h"

typedef struct weft_mc_attempt {
  const weft_mc_parser *parser;
  const char *cursor;
  weft_mc_instruction *instruction;
  weft_mc_pending pending;
  weft_mc_problem problem;
  const char *positions[WEFT_ISA_OPERAND_LIMIT]; // of the operands that are in `written`
  uint32_t words[WEFT_ISA_OPERAND_LIMIT];        // how many each run of registers was written with
  uint32_t written;
  bool has_folded_sign; // into a constant, which suits only this form
} weft_mc_attempt;

// These return false.
static inline bool weft_mc_fail(weft_mc_attempt *self, weft_mc_fault fault, uint32_t operand, const char *position) {
  self->problem = (weft_mc_problem){fault, self->instruction->step.instruction, operand, 0, NULL, position};
  return false;
}
static inline bool weft_mc_expected(weft_mc_attempt *self, const char *what) {
  weft_mc_fail(self, WEFT_MC_EXPECTED, 0, self->cursor);
  self->problem.detail = what;
  return false;
}

// Takes a character and the spaces round it, if it comes next.
static inline bool weft_mc_accept(weft_mc_attempt *self, char c) {
  self->cursor = weft_mc_skip_spaces(self->cursor);
  if (*self->cursor != c)
    return false;
  self->cursor = weft_mc_skip_spaces(self->cursor + 1);
  return true;
}

// Reads a result or a source. Unless it `takes_symbol`, a word that is no register is not taken for the start of one.
bool weft_mc_parse_source(weft_mc_attempt *self, uint32_t index, bool takes_symbol);

#endif
