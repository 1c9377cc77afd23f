// isa.h: the tables that describe a machine, and how to look things up in them.
//
// An instruction is what the hardware has: a mnemonic, operands, and one or more forms, each of which packs some of the
// operands into bits. The operands are all that any form has, modifiers included, so the meaning of an instruction does
// not depend on its form: one that a form leaves out has its default. A key is what `low.op` names: one way to supply
// the operands from SSA values and attributes. So `v_add_f32` is one instruction, with short, long and DPP forms, and
// with keys for two registers, for a register and a literal, and so on.
//
// Instructions and keys are thousands, so their rows are short and point at what they have in common.
//
// As with tables.h, only generated code should spell these out. No name in them has its dialect's prefix.
#ifndef WEFT_ISA_H
#define WEFT_ISA_H

#include "weft/internal/isa_expr.h"

enum {
  WEFT_ISA_CLASS_LIMIT = 32,      // a set of register classes, of categories or of counters is a uint32_t
  WEFT_ISA_SET_LIMIT = 64,        // a set of features or of processors is a uint64_t
  WEFT_ISA_REGISTER_LIMIT = 1024, // in one class
  WEFT_ISA_OPERAND_LIMIT = 24,    // of an instruction: results, sources and immediates together
  WEFT_ISA_WORD_LIMIT = 4,        // 32-bit words of an encoding
};

typedef struct weft_isa_instruction weft_isa_instruction;

// ---- Registers and what they hold

// Each 32-bit word of a class has an operand code, and a number that counts from the class's first.
typedef struct weft_isa_class {
  const char *name;
  const char *prefix;    // in assembly: "s" gives s4 and s[4:5]; a class of one register has no number
  const char *halves[2]; // what follows a register to name its low and high half; NULL if nothing does
  uint32_t bits, count;
  int32_t code;       // of its first register, in a field that takes any operand; -1 if no field can name it
  uint32_t alignment; // the most that a run of its registers needs
  bool is_scalar;     // reading it counts against an instruction's `scalar_limit`
  bool is_per_lane;
  bool is_special;                  // it holds no value of a program's own, so `low` has no type for it
  bool is_hidden;                   // instructions use it, but no op has a value in it
  bool has_any_size;                // its one code stands for as many words as an operand has
  const weft_isa_instruction *move; // copies one register; NULL if nothing does
} weft_isa_class;

// A run of `units` registers starts at a multiple of this: its length rounded up to a power of two, up to the limit.
static inline uint32_t weft_isa_alignment(const weft_isa_class *registers, uint32_t units) {
  uint32_t alignment = 1;
  while (alignment < units && alignment < registers->alignment)
    alignment *= 2;
  return alignment;
}

// The words that one register of a class takes; that all of them take.
static inline uint32_t weft_isa_register_words(const weft_isa_class *registers) { return (registers->bits + 31) / 32; }
static inline uint32_t weft_isa_class_words(const weft_isa_class *registers) {
  return registers->count * weft_isa_register_words(registers);
}

// The constants from `first` to `last`, which may count down, have the operand codes from `code` up.
typedef struct weft_isa_inline {
  int64_t first, last;
  uint32_t code;
  const char *text; // in assembly; NULL for a decimal integer
} weft_isa_inline;

// X(CONSTANT, the property that says so)
#define WEFT_ISA_KINDS(X)                                                                                              \
  X(UNSIGNED, unsigned)                                                                                                \
  X(SIGNED, signed)                                                                                                    \
  X(FLOAT, float)                                                                                                      \
  X(MASK, mask) /* a bit for each lane, so its size is the wave's */
#define WEFT_ISA_KIND_ENUMERATOR(constant, name) WEFT_ISA_##constant,
typedef enum weft_isa_kind { WEFT_ISA_KINDS(WEFT_ISA_KIND_ENUMERATOR) } weft_isa_kind;

// A type of operand, such as f32. Its constants are bit patterns, read as signed.
struct weft_isa_data {
  const char *name;
  uint32_t bits;
  weft_isa_kind kind;
  int32_t format;            // the weft_float_format of a float, or that a real in assembly is turned into; or -1
  const weft_isa_data *item; // that it is several of, lowest first; or NULL
  bool takes_modifiers;      // its sign bit can be cleared and flipped, where a form has the bits for that
  bool picks_half;           // it is in either half of a register whose class names its halves
  WEFT_TABLE(weft_isa_inline) inlines;
  int32_t literal;      // the operand code that stands for a word after the instruction; -1 if there is none
  bool literal_is_high; // that word is its high half, and not its low one
};

// ---- Processors

typedef struct weft_isa_processor {
  const char *name;
  uint64_t features;
  uint32_t wave_size;  // by default
  uint32_t wave_sizes; // all that it has, which are powers of two, ORed together
  uint32_t elf_flags;
  uint32_t register_file, granule; // of a SIMD, in registers of its default wave; how many a wave takes at a time
} weft_isa_processor;

// The instructions that a function may use: those that need no other features.
typedef struct weft_isa_set {
  const char *name;
  uint64_t features;
  uint64_t processors; // that can run it
} weft_isa_set;

// What code is read, written or run for.
typedef struct weft_isa_target {
  const weft_isa *isa;
  uint64_t features;
  uint32_t wave_size;
} weft_isa_target;

// A group of instructions that take about as long, or that a hazard names.
typedef struct weft_isa_category {
  const char *name;
  uint32_t latency; // in cycles; 0 if it says nothing about that
  bool has_hazards;
  bool is_unordered; // its instructions may leave their counters in any order
} weft_isa_category;

// Counts the instructions that have started and not finished.
typedef struct weft_isa_counter {
  const char *name;
  uint32_t most;
} weft_isa_counter;

// ---- How immediates are written

typedef struct weft_isa_notation weft_isa_notation;

// X(CONSTANT, what a hole calls it)
#define WEFT_ISA_STYLES(X)                                                                                             \
  X(DECIMAL, decimal)                                                                                                  \
  X(HEX, hex)                                                                                                          \
  X(SMALL, small)         /* decimal up to 64, and then hexadecimal */                                                 \
  X(SATURATED, saturated) /* decimal; what does not fit is read as the most that does */                               \
  X(NONZERO, nonzero)     /* decimal */                                                                                \
  X(LABEL, label)         /* decimal, or a place: the words from the next instruction to there */
#define WEFT_ISA_STYLE_ENUMERATOR(constant, name) WEFT_ISA_STYLE_##constant,
typedef enum weft_isa_style { WEFT_ISA_STYLES(WEFT_ISA_STYLE_ENUMERATOR) } weft_isa_style;

// Some text, and then a hole that shows the bits under `mask`, packed together, plus `offset`.
typedef struct weft_isa_piece {
  weft_str text;
  uint64_t mask; // 0 if there is no hole
  uint8_t offset;
  uint8_t style;                     // a weft_isa_style
  const weft_isa_notation *notation; // in place of a style, if given
} weft_isa_piece;

// A way to write the values whose bits outside `holes` are `value`.
typedef struct weft_isa_spelling {
  uint64_t value, holes;
  WEFT_TABLE(weft_isa_piece) pieces;
} weft_isa_spelling;

// A value is printed in the first spelling that can show it, and read in any.
struct weft_isa_notation {
  WEFT_TABLE(weft_isa_spelling) spellings;
};

// ---- Operands

#define WEFT_ISA_ROLES(X)                                                                                              \
  X(WEFT_ISA_RESULT)                                                                                                   \
  X(WEFT_ISA_SOURCE)                                                                                                   \
  X(WEFT_ISA_IMMEDIATE)
typedef enum weft_isa_role { WEFT_ISA_ROLES(WEFT_ENUMERATOR) } weft_isa_role;

// X(CONSTANT)
#define WEFT_ISA_OPERAND_TRAITS(X)                                                                                     \
  X(WEFT_ISA_TAKES_INLINE)                                                                                             \
  X(WEFT_ISA_TAKES_LITERAL)                                                                                            \
  X(WEFT_ISA_TAKES_OFF)    /* it may be left out, and is then written `off` */                                         \
  X(WEFT_ISA_HAS_OFF_CODE) /* that is encoded as `fallback`, and no register is */                                     \
  X(WEFT_ISA_IS_IMPLICIT)  /* only one register will do, so neither the assembly nor the encoding names it */          \
  X(WEFT_ISA_IS_UPDATED)   /* a result that is read too */                                                             \
  X(WEFT_ISA_HAS_DEFAULT)  /* `fallback`; if that is out of range, it stands for "not given" */                        \
  X(WEFT_ISA_IS_MODIFIER)  /* it follows the other operands, in any order, and is left out if it has its default */    \
  X(WEFT_ISA_IS_ALWAYS_SHOWN)                                                                                          \
  X(WEFT_ISA_HAS_NO_COMMA) /* after it */                                                                              \
  X(WEFT_ISA_IS_GROUPED)   /* it shares square brackets with its neighbours, and is not shown if it is off */
#define WEFT_ISA_TRAIT_INDEX(constant) constant##_INDEX,
#define WEFT_ISA_TRAIT_BIT(constant) constant = 1 << constant##_INDEX,
enum { WEFT_ISA_OPERAND_TRAITS(WEFT_ISA_TRAIT_INDEX) };
enum { WEFT_ISA_OPERAND_TRAITS(WEFT_ISA_TRAIT_BIT) };

typedef struct weft_isa_operand {
  const char *name;
  weft_isa_role role;
  uint32_t traits;
  int64_t fallback;

  const weft_isa_data *data;   // of a result or a source
  uint32_t classes;            // that it may be in
  uint32_t count;              // of that data
  const weft_isa_expr *counts; // gives it in place of `count`, if it depends on the other operands or on the wave

  int64_t least, most; // of an immediate
  const weft_isa_notation *notation;
} weft_isa_operand;

enum {
  WEFT_ISA_NEGATED = 1 << 0,
  WEFT_ISA_ABSOLUTE = 1 << 1,
  WEFT_ISA_HIGH = 1 << 2,    // the high half of its first word
  WEFT_ISA_LITERAL = 1 << 3, // `number` is the word after the instruction, and not an inline constant
  WEFT_ISA_OFF = 1 << 4,
};

// What an operand is in one use of an instruction.
typedef struct weft_isa_value {
  const weft_isa_class *registers; // NULL for a constant or an immediate
  int64_t number;                  // the first word, or the value
  uint32_t flags;
} weft_isa_value;

// ---- Forms

typedef struct weft_isa_bits {
  uint32_t words[WEFT_ISA_WORD_LIMIT]; // lowest first
} weft_isa_bits;

typedef struct weft_isa_field {
  uint8_t position, width; // at most 32 bits wide
} weft_isa_field;

// What a field holds of an operand.
#define WEFT_ISA_PARTS(X)                                                                                              \
  X(WEFT_ISA_PART_VALUE)   /* of an immediate */                                                                       \
  X(WEFT_ISA_PART_CODE)    /* */                                                                                       \
  X(WEFT_ISA_PART_NUMBER)  /* of a register, which must be in the class `detail` */                                    \
  X(WEFT_ISA_PART_FLAG)    /* whether it has the flag `detail` */                                                      \
  X(WEFT_ISA_PART_PRESENT) /* whether it is not off */
typedef enum weft_isa_part { WEFT_ISA_PARTS(WEFT_ENUMERATOR) } weft_isa_part;

// If several bindings have one field, it holds them ORed together.
typedef struct weft_isa_binding {
  weft_isa_field field;
  uint8_t operand, part, detail;
  uint8_t shift;   // the low bits that the field lacks
  bool folds_half; // WEFT_ISA_HIGH adds half of its class's count to a register's number
} weft_isa_binding;

// An operand that has one value in a form, and no field. A value that is WEFT_ISA_LITERAL stands for any literal.
typedef struct weft_isa_given {
  uint8_t operand;
  weft_isa_value value;
} weft_isa_given;

typedef struct weft_isa_form {
  const char *encoding;
  const char *suffix, *other_suffix; // of the mnemonic: as printed, and also as read, or NULL
  uint8_t size;                      // in words, without a literal
  uint8_t slot;                      // 1 or 2 for the halves of a pair of instructions that share their bits; else 0
  bool refuses_literal;
  weft_isa_field opcode; // holds the instruction's opcode plus `opcode_offset`
  uint32_t opcode_offset;
  weft_isa_bits fixed, mask; // a decoder looks at the bits under the mask, which has the opcode's
  uint32_t bound;            // a bit for each operand that is in `bindings` or `givens`
  WEFT_TABLE(weft_isa_binding) bindings;
  WEFT_TABLE(weft_isa_given) givens;
  WEFT_TABLE(uint8_t) listed, modifiers; // the operands in the assembly
} weft_isa_form;

// ---- Instructions

// What an instruction does besides computing registers from registers, and how a .def says so.
#define WEFT_ISA_EFFECTS(X)                                                                                            \
  X(LOAD, load)                                                                                                        \
  X(STORE, store)                                                                                                      \
  X(WAIT, wait)                                                                                                        \
  X(JUMP, jump)                                                                                                        \
  X(CONTROL, control) /* it reads or changes some other state of the machine */
#define WEFT_ISA_EFFECT_INDEX(constant, name) WEFT_ISA_EFFECT_INDEX_##constant,
#define WEFT_ISA_EFFECT_BIT(constant, name) WEFT_ISA_##constant = 1 << WEFT_ISA_EFFECT_INDEX_##constant,
enum { WEFT_ISA_EFFECTS(WEFT_ISA_EFFECT_INDEX) };
typedef enum weft_isa_effect { WEFT_ISA_EFFECTS(WEFT_ISA_EFFECT_BIT) } weft_isa_effect;

// Where `eval` runs.
typedef enum weft_isa_lanes { WEFT_ISA_ONCE, WEFT_ISA_ACTIVE_LANES, WEFT_ISA_ALL_LANES } weft_isa_lanes;

// That an instruction raises a counter until it has finished.
typedef struct weft_isa_count {
  uint32_t counter;
  const weft_isa_expr *guard; // it does so only if this holds; may be NULL
} weft_isa_count;

// In a pair, the two operands with one such name must be in different banks.
typedef struct weft_isa_bank {
  const char *name;
  uint32_t operand;
  uint32_t count; // a register's bank is its number modulo this
} weft_isa_bank;

struct weft_isa_instruction {
  const char *mnemonic;
  WEFT_TABLE(const weft_isa_operand *) operands;
  WEFT_TABLE(weft_isa_form) forms; // in the order that they are tried
  WEFT_TABLE(weft_isa_rule) rules;
  WEFT_TABLE(weft_isa_count) counts;
  weft_isa_statements waits; // those of its `eval` that wait, for a counter or at a barrier
  WEFT_TABLE(weft_isa_bank) banks;
  // If it is half of a pair, the instruction that does the same alone, with its modifiers at their defaults; or NULL.
  const weft_isa_instruction *dual_of;
  const weft_isa_instruction *mirror; // another that does the same with the first two sources swapped; or NULL
  const char *separator;              // between its modifiers, if not a space
  uint64_t features;                  // that it needs
  uint32_t reads, writes;             // the classes that it uses whole, with no operand for them
  uint32_t opcode;
  uint32_t categories;
  uint8_t effects;      // weft_isa_effect bits
  uint8_t scalar_limit; // how many different scalar registers and literals it can read; 0 for any number
  bool is_commutative;  // in its first two sources
  bool needs_modifier;  // if all have their defaults, all are shown
  bool has_eval;        // though that may do nothing
  uint8_t lanes;        // a weft_isa_lanes
  // Four bits for each of its first two results: 0, or else the truth table by which that comes, bit by bit, from the
  // first two operands that are read. Bit `a + 2 * b` is for `a` in the first and `b` in the second.
  uint8_t logic;
};

// What instructions compute. Only a simulator needs this, so nothing points at it, and other programs are linked
// without it. A dialect's header declares it as `weft_DIALECT_semantics`.
typedef struct weft_isa_semantics {
  const weft_isa_statements *evals; // one for each instruction
} weft_isa_semantics;

// Another mnemonic of an instruction.
typedef struct weft_isa_alias {
  const char *name;
  const weft_isa_instruction *instruction;
} weft_isa_alias;

// ---- Keys

// An attribute that gives an immediate, a constant in place of a source, or a flag of a source.
typedef struct weft_isa_setting {
  const char *name;
  uint8_t operand;
  uint8_t flag;   // WEFT_ISA_NEGATED or WEFT_ISA_ABSOLUTE, which it turns on; or 0
  bool is_inline; // a literal will not do
  bool is_optional;
} weft_isa_setting;

// For each result or operand of an op, the instruction's operand.
typedef struct weft_isa_positions {
  uint8_t count, items[7];
} weft_isa_positions;

// How an op supplies the operands of an instruction.
typedef struct weft_isa_signature {
  const weft_isa_instruction *narrow; // takes its place, with the same operands, in a wave of at most 32; or NULL
  WEFT_TABLE(weft_isa_setting) settings;
  WEFT_TABLE(weft_isa_given) givens;   // what is settled; of a result or a source of the op, just the class
  weft_isa_positions results, sources; // an operand that is updated is in both
  uint32_t reads, clobbers;            // the classes that it reads, and that it overwrites, with no value for them
  uint8_t tie;                         // one more than the source whose registers the first result takes; or 0
  uint8_t wave_size;                   // the only one that it is for; or 0
  bool is_const;                       // it is for `low.const`, not `low.op`
} weft_isa_signature;

typedef struct weft_isa_key {
  const char *name;
  const weft_isa_instruction *instruction;
  const weft_isa_signature *signature;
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

// The jobs that a code generator needs instructions for: X(CONSTANT, what a .def calls it).
#define WEFT_ISA_JOBS(X)                                                                                               \
  X(MOVE_PAIR, move_pair)             /* scalar, of two words */                                                       \
  X(READ_FIRST_LANE, read_first_lane) /* */                                                                            \
  X(READ_LANE, read_lane)             /* result, vector, lane */                                                       \
  X(WRITE_LANE, write_lane)           /* vector, scalar, lane */                                                       \
  X(SELECT, select)                   /* scalar, by the condition code */                                              \
  X(TEST_UNEQUAL, test_unequal)       /* sets the condition code */                                                    \
  X(ADD, add)                         /* scalar, with a carry out */                                                   \
  X(ADD_CARRY, add_carry)             /* with a carry in */                                                            \
  X(INVERT, invert)                   /* scalar */                                                                     \
  X(VECTOR_ADD, vector_add)                                                                                            \
  X(VECTOR_AND, vector_and)                                                                                            \
  X(VECTOR_SHIFT, vector_shift) /* count, value; to the right */                                                       \
  X(JUMP, jump)                                                                                                        \
  X(JUMP_IF, jump_if)                                                                                                  \
  X(JUMP_UNLESS, jump_unless)                                                                                          \
  X(JUMP_TO, jump_to) /* an address in registers */                                                                    \
  X(NEXT_ADDRESS, next_address)                                                                                        \
  X(CALL, call) /* link, address */                                                                                    \
  X(END, end)                                                                                                          \
  X(SCRATCH_LOAD, scratch_load) /* of one word */                                                                      \
  X(SCRATCH_STORE, scratch_store)                                                                                      \
  X(SCALAR_LOAD_1, scalar_load_1) /* of that many words */                                                             \
  X(SCALAR_LOAD_2, scalar_load_2)                                                                                      \
  X(SCALAR_LOAD_4, scalar_load_4)                                                                                      \
  X(SCALAR_LOAD_8, scalar_load_8)                                                                                      \
  X(WAIT, wait) /* has an immediate named after each counter that it can wait for */                                   \
  X(WAIT_STORES, wait_stores)                                                                                          \
  X(WAIT_DEPENDENCIES, wait_dependencies)                                                                              \
  X(WAIT_EXPORTS, wait_exports)                                                                                        \
  X(PRIORITY, priority)                                                                                                \
  X(BUFFER_RESOURCE, buffer_resource) /* a pseudo-instruction, as is the next */                                       \
  X(SYMBOL_ADDRESS, symbol_address)                                                                                    \
  X(PACK_HALVES, pack_halves) /* scalar, the low half of each source */                                                \
  X(DELAY, delay)                                                                                                      \
  X(NOP, nop)                                                                                                          \
  X(VECTOR_NOP, vector_nop)                                                                                            \
  X(CODE_END, code_end)
#define WEFT_ISA_JOB_ENUMERATOR(constant, name) WEFT_ISA_JOB_##constant,
typedef enum weft_isa_job { WEFT_ISA_JOBS(WEFT_ISA_JOB_ENUMERATOR) WEFT_ISA_JOB_COUNT } weft_isa_job;

typedef struct weft_isa_convention {
  const char *name;
  weft_isa_ranges arguments, results; // filled in order, one register at a time
  weft_isa_ranges preserved;          // what a function must leave as it found it
  weft_isa_ranges link, stack;        // the return address; the stack pointer, and others that are not to be touched
  weft_isa_ranges lanes;              // the mask of those that are active
  weft_isa_steps entry, exit;
  const weft_isa_instruction *jobs[WEFT_ISA_JOB_COUNT]; // NULL where there is none
} weft_isa_convention;

struct weft_isa {
  WEFT_TABLE(weft_isa_class) classes;
  WEFT_TABLE(weft_isa_data) data;
  WEFT_TABLE(const char *) features;
  WEFT_TABLE(weft_isa_processor) processors;
  WEFT_TABLE(weft_isa_set) sets;
  WEFT_TABLE(weft_isa_category) categories;
  WEFT_TABLE(weft_isa_counter) counters;
  WEFT_TABLE(weft_isa_instruction) instructions;
  WEFT_TABLE(weft_isa_alias) aliases;
  WEFT_TABLE(weft_isa_key) keys;               // sorted by name
  WEFT_TABLE(weft_isa_convention) conventions; // functions follow the first
};

// ---- Looking up. Each of these returns NULL if there is no such thing.

const weft_isa_key *weft_isa_find_key(const weft_isa *isa, weft_str name);
// Passes over the special classes.
const weft_isa_class *weft_isa_find_class(const weft_isa *isa, weft_str name);
const weft_isa_set *weft_isa_find_set(const weft_isa *isa, weft_str name);
// In `name`, an underscore may stand for a dash.
const weft_isa_processor *weft_isa_find_processor(const weft_isa *isa, weft_str name);
// The run that has `value`, which is read as a bit pattern of the data's width. `code` gets its operand code.
// The constants of an integer narrower than a word still fill the word, so there 0xffff is not -1.
const weft_isa_inline *weft_isa_find_inline(const weft_isa_data *data, int64_t value, uint32_t *code);

// The low bits of `value` that the data has, read as signed.
int64_t weft_isa_wrap(const weft_isa_data *data, int64_t value);

// ORs the low bits of `value` into a field.
static inline void weft_isa_deposit(weft_isa_bits *bits, weft_isa_field field, uint64_t value) {
  uint64_t shifted = (value & ((UINT64_C(1) << field.width) - 1)) << field.position % 32;
  bits->words[field.position / 32] |= (uint32_t)shifted;
  if (shifted >> 32)
    bits->words[field.position / 32 + 1] |= (uint32_t)(shifted >> 32);
}

static inline uint32_t weft_isa_extract(const weft_isa_bits *bits, weft_isa_field field) {
  uint64_t window = bits->words[field.position / 32];
  if (field.position % 32 + field.width > 32)
    window |= (uint64_t)bits->words[field.position / 32 + 1] << 32;
  return (uint32_t)(window >> field.position % 32 & ((UINT64_C(1) << field.width) - 1));
}

static inline uint32_t weft_isa_class_bit(const weft_isa *isa, const weft_isa_class *registers) {
  return UINT32_C(1) << (registers - isa->classes.items);
}

static inline bool weft_isa_is_read(const weft_isa_operand *operand) {
  return operand->role == WEFT_ISA_SOURCE || operand->traits & WEFT_ISA_IS_UPDATED;
}

static inline const weft_isa_data *weft_isa_item(const weft_isa_data *data) { return data->item ? data->item : data; }

// How many whole registers of one of its classes an operand of a fixed size takes; 0 if `low` cannot put it there.
static inline uint32_t weft_isa_units(const weft_isa_operand *operand, const weft_isa_class *registers) {
  uint32_t bits = operand->data->bits * operand->count;
  return registers->is_special ? 0 : (registers->bits < 32 ? bits : (bits + 31) / 32 * 32) / registers->bits;
}

// ---- Steps

// Gives each operand its default: the one register of an implicit one, and `off` for any other result or source.
void weft_isa_step_start(weft_isa_step *step, const weft_isa *isa, const weft_isa_instruction *instruction);
// Whether an expression has only static functions.
bool weft_isa_is_static(const weft_isa_expr *expr);
// The value of an expression that has only static functions. `step` may be NULL if it reads no operand.
int64_t weft_isa_compute(const weft_isa_target *target, const weft_isa_step *step, const weft_isa_expr *expr);

// The bits that a result or a source has when it is not off.
static inline uint32_t weft_isa_operand_bits(const weft_isa_target *target, const weft_isa_step *step, uint32_t index) {
  const weft_isa_operand *operand = step->instruction->operands.items[index];
  if (operand->data->kind == WEFT_ISA_MASK)
    return target->wave_size;
  int64_t count = operand->counts ? weft_isa_compute(target, step, operand->counts) : operand->count;
  return count < 0 || count > WEFT_ISA_REGISTER_LIMIT ? 0 : operand->data->bits * (uint32_t)count;
}

static inline uint32_t weft_isa_words(const weft_isa_target *target, const weft_isa_step *step, uint32_t index) {
  return (weft_isa_operand_bits(target, step, index) + 31) / 32;
}

#endif
