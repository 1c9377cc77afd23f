// mc.h: machine instructions as bytes and as text. Everything that is known of an instruction comes from its row.
//
//   text ──weft_mc_parse──▶ packet ──weft_mc_encode──▶ bytes
//   text ◀──weft_mc_print── packet ◀──weft_mc_decode── bytes
#ifndef WEFT_AMDGPU_MC_H
#define WEFT_AMDGPU_MC_H

#include "support/buffer.h"
#include "support/map.h"
#include "weft/internal/isa.h"

typedef struct weft_mc_instruction {
  weft_isa_step step;
  const weft_isa_form *form;
} weft_mc_instruction;

// What is issued at once: one instruction, or the two halves of a pair. The encoder and the printer both read this, so
// a listing cannot say other than the bytes do.
typedef struct weft_mc_packet {
  uint32_t count;
  weft_mc_instruction items[2];
} weft_mc_packet;

enum { WEFT_MC_BYTE_LIMIT = 4 * (WEFT_ISA_WORD_LIMIT + 1) }; // of a packet, with its literal

// The position of an instruction's operand of that name, or -1.
static inline int weft_mc_find_operand(const weft_isa_instruction *instruction, const char *name) {
  for (uint32_t i = 0; i < instruction->operands.count; i++)
    if (strcmp(instruction->operands.items[i]->name, name) == 0)
      return (int)i;
  return -1;
}

// ---- problem.c

// In the order that they are looked for, so of several failed attempts the greatest says most.
typedef enum weft_mc_fault {
  WEFT_MC_FINE,
  WEFT_MC_UNKNOWN_MNEMONIC,
  WEFT_MC_EXPECTED, // `detail`
  WEFT_MC_MISSING_OPERAND,
  WEFT_MC_BAD_IMMEDIATE,
  WEFT_MC_UNKNOWN_MODIFIER,
  WEFT_MC_REPEATED_MODIFIER,
  WEFT_MC_WRONG_PLACE, // the operand can never be in this class, be a constant, or be off
  WEFT_MC_CONSTANT_TOO_WIDE,
  WEFT_MC_OUT_OF_RANGE,
  WEFT_MC_RESERVED, // an immediate is in its range, but has no spelling
  WEFT_MC_NO_HALF,
  WEFT_MC_NEEDS_MODIFIER, // from here on, the text has been read to its end
  WEFT_MC_WRONG_SIZE,
  WEFT_MC_NOT_IN_FORM, // the form has no way to hold the operand's value
  WEFT_MC_NO_SIGN_MODIFIER,
  WEFT_MC_NO_LITERAL,
  WEFT_MC_PAST_LAST_REGISTER,
  WEFT_MC_MISALIGNED,
  WEFT_MC_BROKEN_RULE, // `detail`
  WEFT_MC_LACKS_FEATURE,
  WEFT_MC_TWO_LITERALS,
  WEFT_MC_CONSTANT_BUS,
  WEFT_MC_SAME_BANK, // `detail`, of which there are `number`
} weft_mc_fault;

typedef struct weft_mc_problem {
  weft_mc_fault fault;
  const weft_isa_instruction *instruction;
  uint32_t operand;
  int64_t number; // the words that the operand should have, or its value
  const char *detail;
  const char *position; // in the text, if it was read from one
} weft_mc_problem;

// Writes a sentence that names the rule, with no full stop.
void weft_mc_describe(const weft_isa_target *target, const weft_mc_problem *problem, weft_buffer *out);

// ---- check.c. These fill in `problem` if they return false.

// Whether an instruction's form can hold its values, and they obey the rules of its row.
bool weft_mc_check(const weft_isa_target *target, const weft_mc_instruction *instruction, weft_mc_problem *problem);
// Whether the hardware can issue together instructions that have passed that: one literal, the constant bus, the banks.
bool weft_mc_check_packet(const weft_isa_target *target, const weft_mc_packet *packet, weft_mc_problem *problem);
// Whether each run of registers is inside its class and aligned.
bool weft_mc_check_registers(const weft_isa_target *target, const weft_mc_instruction *instruction,
                             weft_mc_problem *problem);
// Exchanges the first two sources, which a commutative instruction has.
void weft_mc_swap_sources(weft_isa_step *step);
// Gives a packet of one step the first form that passes, swapping sources to reach the very first. A constant that is
// not inline becomes the literal.
bool weft_mc_choose_form(const weft_isa_target *target, weft_mc_packet *packet, weft_mc_problem *problem);

// ---- encode.c and print.c, for a packet that has passed the checks or been decoded

// The operand that is the word after the instruction, or NULL.
const weft_isa_value *weft_mc_literal(const weft_mc_instruction *instruction);
// Returns how many bytes it wrote.
uint32_t weft_mc_encode(const weft_mc_packet *packet, uint8_t bytes[WEFT_MC_BYTE_LIMIT]);
// One line, with no indentation and no line ending.
void weft_mc_print(const weft_isa_target *target, const weft_mc_packet *packet, weft_buffer *out);

// ---- decode.c

typedef struct weft_mc_decoder weft_mc_decoder;

// Returns NULL if memory runs out.
const weft_mc_decoder *weft_mc_decoder_create(weft_arena *arena, weft_isa_target target);
// Returns how many bytes the packet at the start of `bytes` has, or 0 if there is none. It does not look at the rules
// of a row, nor at those of a packet.
uint32_t weft_mc_decode(const weft_mc_decoder *decoder, weft_str bytes, weft_mc_packet *packet);

// ---- parse.c

typedef enum weft_mc_knowledge { WEFT_MC_NO_EXPRESSION, WEFT_MC_KNOWN, WEFT_MC_PENDING } weft_mc_knowledge;

// Reads the integer expression at `*cursor`, and moves past it. It is pending if it has symbols whose values are not
// yet known. It may be asked more than once about one place, so it reports nothing. `in_bars` means that `|` ends it.
typedef weft_mc_knowledge weft_mc_expression_reader(void *state, const char **cursor, bool in_bars, int64_t *value);

typedef struct weft_mc_parser {
  weft_isa_target target;
  weft_arena *arena;
  weft_map mnemonics;
  weft_mc_expression_reader *read_expression; // for all but a plain number; may be NULL
  void *state;
} weft_mc_parser;

// The operand whose expression is pending, which is the literal or a label, and has the value 0 meanwhile.
typedef struct weft_mc_pending {
  const char *expression; // NULL if there is none
  uint32_t item, operand;
} weft_mc_pending;

// For a parser that has all but its `mnemonics`. Returns false if memory runs out.
bool weft_mc_parser_start(weft_mc_parser *parser);
// Reads and checks the packet at `*cursor`, in text that ends with a NUL, and moves to the comment or line ending after
// it. If it fails, `problem` has a position.
bool weft_mc_parse(const weft_mc_parser *parser, const char **cursor, weft_mc_packet *packet, weft_mc_pending *pending,
                   weft_mc_problem *problem);

// ---- symbol.c

// Why a listing cannot define a symbol of this name, or NULL if it can.
const char *weft_mc_symbol_problem(weft_str name);
// Prints such a name, in quotes if it needs them.
void weft_mc_print_symbol(weft_str name, weft_buffer *out);

// For sizes and offsets, which are far from overflowing.
static inline uint64_t weft_mc_round_up(uint64_t size, uint64_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

#endif
