// isa.h: the tables that describe a machine, and how to look things up in them.
//
// An instruction is what the hardware has: a mnemonic, operands in the assembler's order, and one or more forms, each
// of which packs the operands into bits. A key is what `low.op` names: one way to supply those operands from SSA values
// and attributes. So `v_add_f32` is one instruction, with a short and a long form, and with keys for two registers, for
// a register and a literal, and so on.
//
// As with tables.h, only generated code should spell these out. No name in them has its dialect's prefix.
#ifndef WEFT_ISA_H
#define WEFT_ISA_H

#include "weft/tables.h"

enum {
  WEFT_ISA_CLASS_LIMIT = 32,      // a set of register classes is a uint32_t
  WEFT_ISA_SET_LIMIT = 64,        // a set of features or of processors is a uint64_t
  WEFT_ISA_REGISTER_LIMIT = 1024, // in one class
  WEFT_ISA_OPERAND_LIMIT = 16,    // of an instruction: results, sources and immediates together
  WEFT_ISA_WORD_LIMIT = 4,        // 32-bit words of an encoding
};

typedef struct weft_isa_instruction weft_isa_instruction;

// ---- Registers and what they hold

typedef struct weft_isa_class {
  const char *name;
  const char *prefix; // in assembly: "s" gives s4 and s[4:5]; a class of one register has no number
  uint32_t bits, count;
  int32_t code;       // of its first register, in a field that takes any operand; -1 if no field can name it
  uint32_t alignment; // the most that a run of its registers needs
  bool is_scalar;     // reading it counts against an instruction's `scalar_limit`
  const weft_isa_instruction *move; // copies one register; NULL if nothing does
} weft_isa_class;

// A run of `units` registers starts at a multiple of this: its length rounded up to a power of two, up to the limit.
static inline uint32_t weft_isa_alignment(const weft_isa_class *registers, uint32_t units) {
  uint32_t alignment = 1;
  while (alignment < units && alignment < registers->alignment)
    alignment *= 2;
  return alignment;
}

// The constants from `first` to `last`, which may count down, have the operand codes from `code` up.
typedef struct weft_isa_inline {
  int64_t first, last;
  uint32_t code;
  const char *text; // in assembly; NULL for a decimal integer
} weft_isa_inline;

// A type of operand, such as f32. Its constants are bit patterns, read as signed.
typedef struct weft_isa_data {
  const char *name;
  uint32_t bits;
  WEFT_TABLE(weft_isa_inline) inlines;
  int32_t literal; // the operand code that stands for a word after the instruction; -1 if there is none
} weft_isa_data;

// ---- Processors

typedef struct weft_isa_processor {
  const char *name;
  uint64_t features;
  uint32_t wave_size;  // by default
  uint32_t wave_sizes; // all that it has, which are powers of two, ORed together
} weft_isa_processor;

// The instructions that a function may use: those that need no other features.
typedef struct weft_isa_set {
  const char *name;
  uint64_t features;
  uint64_t processors; // that can run it
} weft_isa_set;

// ---- Instructions

#define WEFT_ISA_ROLES(X)                                                                                              \
  X(WEFT_ISA_RESULT)                                                                                                   \
  X(WEFT_ISA_SOURCE)                                                                                                   \
  X(WEFT_ISA_IMMEDIATE)
typedef enum weft_isa_role { WEFT_ISA_ROLES(WEFT_ENUMERATOR) } weft_isa_role;

typedef struct weft_isa_operand {
  const char *name;
  weft_isa_role role;

  const weft_isa_data *data; // of a result or a source
  uint32_t classes;          // that it may be in
  bool takes_constant;
  bool is_implicit; // only one register will do, so neither the assembly nor the encoding names it

  int64_t least, most; // of an immediate
  bool has_default;
  int64_t fallback;
  const char *spelling; // with "{}" for its value, to follow the operands; NULL if it stands among them
} weft_isa_operand;

// What an operand is in one use of an instruction.
typedef struct weft_isa_value {
  const weft_isa_class *registers; // NULL for a constant or an immediate
  int64_t number;                  // the first register, or the value
} weft_isa_value;

typedef struct weft_isa_bits {
  uint32_t words[WEFT_ISA_WORD_LIMIT]; // lowest first
} weft_isa_bits;

typedef struct weft_isa_field {
  uint8_t position, width; // at most 32 bits wide
} weft_isa_field;

// A field that holds an operand: an immediate's value, or else the operand's code.
typedef struct weft_isa_binding {
  weft_isa_field field;
  uint8_t operand;
  const weft_isa_class *only; // if given, the form is only for this class, and the field holds the register's number
} weft_isa_binding;

typedef struct weft_isa_form {
  const char *encoding;
  const char *suffix; // of the mnemonic
  uint32_t size;      // in words, without a literal
  weft_isa_bits fixed;
  weft_isa_field opcode; // holds the instruction's opcode plus `opcode_offset`
  uint32_t opcode_offset;
  WEFT_TABLE(weft_isa_binding) bindings;
} weft_isa_form;

// What an instruction does besides computing registers from registers, and how a .def says so.
#define WEFT_ISA_EFFECTS(X)                                                                                            \
  X(LOAD, load)                                                                                                        \
  X(STORE, store)                                                                                                      \
  X(WAIT, wait)                                                                                                        \
  X(JUMP, jump)
#define WEFT_ISA_EFFECT_INDEX(constant, name) WEFT_ISA_EFFECT_INDEX_##constant,
#define WEFT_ISA_EFFECT_BIT(constant, name) WEFT_ISA_##constant = 1 << WEFT_ISA_EFFECT_INDEX_##constant,
enum { WEFT_ISA_EFFECTS(WEFT_ISA_EFFECT_INDEX) };
typedef enum weft_isa_effect { WEFT_ISA_EFFECTS(WEFT_ISA_EFFECT_BIT) } weft_isa_effect;

struct weft_isa_instruction {
  const char *mnemonic;
  uint32_t opcode;
  WEFT_TABLE(weft_isa_operand) operands;
  WEFT_TABLE(weft_isa_form) forms; // shortest first
  uint64_t features;               // that it needs
  uint32_t reads, writes;          // the classes that it uses whole, with no operand for them
  uint32_t effects;                // weft_isa_effect bits
  uint32_t scalar_limit;           // how many different scalar registers and literals it can read; 0 for any number
  bool is_commutative;             // in its first two sources
};

// ---- Keys

// An attribute that gives an immediate, or a constant in place of a source.
typedef struct weft_isa_setting {
  const char *name;
  uint8_t operand;
  bool is_inline; // a literal will not do
} weft_isa_setting;

typedef struct weft_isa_key {
  const char *name;
  const weft_isa_instruction *instruction;
  bool is_const;                        // it is for `low.const`, not `low.op`
  WEFT_TABLE(uint8_t) results, sources; // for each result and operand of the op, the instruction's operand
  WEFT_TABLE(weft_isa_setting) settings;
  uint32_t clobbers; // the classes that it overwrites with no result to show for it
} weft_isa_key;

// ---- Calling conventions

typedef struct weft_isa_range {
  const weft_isa_class *registers;
  uint32_t first, last;
} weft_isa_range;

typedef WEFT_TABLE(weft_isa_range) weft_isa_ranges;

// An instruction with all its operands.
typedef struct weft_isa_step {
  const weft_isa_instruction *instruction;
  weft_isa_value values[WEFT_ISA_OPERAND_LIMIT];
} weft_isa_step;

typedef WEFT_TABLE(weft_isa_step) weft_isa_steps;

typedef struct weft_isa_convention {
  const char *name;
  weft_isa_ranges arguments, results; // filled in order, one register at a time
  weft_isa_ranges preserved;          // what a function must leave as it found it
  weft_isa_steps entry, exit;
} weft_isa_convention;

struct weft_isa {
  WEFT_TABLE(weft_isa_class) classes;
  WEFT_TABLE(weft_isa_data) data;
  WEFT_TABLE(const char *) features;
  WEFT_TABLE(weft_isa_processor) processors;
  WEFT_TABLE(weft_isa_set) sets;
  WEFT_TABLE(weft_isa_instruction) instructions;
  WEFT_TABLE(weft_isa_key) keys;               // sorted by name
  WEFT_TABLE(weft_isa_convention) conventions; // functions follow the first
};

// ---- Looking up. Each of these returns NULL if there is no such thing.

const weft_isa_key *weft_isa_find_key(const weft_isa *isa, weft_str name);
const weft_isa_class *weft_isa_find_class(const weft_isa *isa, weft_str name);
const weft_isa_set *weft_isa_find_set(const weft_isa *isa, weft_str name);
// In `name`, an underscore may stand for a dash.
const weft_isa_processor *weft_isa_find_processor(const weft_isa *isa, weft_str name);
// The run that has `value`, which is read as a bit pattern of the data's width. `code` gets its operand code.
const weft_isa_inline *weft_isa_find_inline(const weft_isa_data *data, int64_t value, uint32_t *code);

// The low bits of `value` that the data has, read as signed.
int64_t weft_isa_wrap(const weft_isa_data *data, int64_t value);
// ORs the low bits of `value` into a field.
void weft_isa_deposit(weft_isa_bits *bits, weft_isa_field field, uint64_t value);

static inline uint32_t weft_isa_class_bit(const weft_isa *isa, const weft_isa_class *registers) {
  return UINT32_C(1) << (registers - isa->classes.items);
}

// How many registers of one of its classes a result or a source takes.
static inline uint32_t weft_isa_units(const weft_isa_operand *operand, const weft_isa_class *registers) {
  return operand->data->bits / registers->bits;
}

#endif
