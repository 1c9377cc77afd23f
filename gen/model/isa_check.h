// isa_check.h: what the files that check a machine need of each other.
#ifndef WEFT_GEN_ISA_CHECK_H
#define WEFT_GEN_ISA_CHECK_H

#include "model/check.h"
#include "model/isa.h"

// A form of an instruction as a decoder would see it: the bits under `mask` are always `bits`.
typedef struct weft_isa_pattern {
  weft_isa_bits bits, mask;
  const weft_isa_name *instruction;
  const char *suffix;
} weft_isa_pattern;

typedef struct weft_isa_checker {
  weft_model *model;
  weft_machine *machine;
  // The items of the machine's tables, while they can still be written.
  weft_isa_class *classes;
  weft_isa_data *data;
  weft_isa_processor *processors;
  weft_isa_set *sets;
  weft_isa_instruction *instructions;
  weft_isa_convention *conventions;
  WEFT_VECTOR(weft_isa_key) keys;
  weft_map key_places; // the term that each key's name comes from
  WEFT_VECTOR(weft_isa_pattern) patterns;
} weft_isa_checker;

// The parameters of a family, and what they stand for in one use of it.
typedef struct weft_isa_scope {
  const weft_term *parameters, *arguments;
  const struct weft_isa_scope *outer; // of the arguments
} weft_isa_scope;

typedef struct weft_isa_property {
  const weft_decl *decl;
  const weft_isa_scope *scope;
} weft_isa_property;

// An instruction that is being checked.
typedef struct weft_isa_row {
  const weft_isa_name *name;
  weft_isa_instruction *instruction;
  WEFT_VECTOR(weft_isa_property) properties; // those of its families, then its own
  uint32_t family_count;
} weft_isa_row;

// These report an error and yield false.
#define weft_isa_error(checker, ...) (weft_model_error((checker)->model, __VA_ARGS__), false)
bool weft_isa_twice(weft_isa_checker *checker, const weft_term *again, const weft_term *first, const char *noun,
                    const char *name);

// ---- isa.c

// What `term` names among the declarations of a kind. Returns NULL if nothing, which it reports, or if that failed.
const weft_isa_name *weft_isa_require(weft_isa_checker *checker, weft_decl_kind kind, const weft_term *term,
                                      const weft_isa_scope *scope);
// ORs into `set` a bit for each of a list of such names.
bool weft_isa_require_set(weft_isa_checker *checker, weft_decl_kind kind, const weft_term *list,
                          const weft_isa_scope *scope, uint64_t *set);

// ---- isa_property.c. A scope may be NULL.

// Checks that each property in a declaration belongs there and has the parts that it should.
bool weft_isa_check_properties(weft_isa_checker *checker, const weft_decl *decl);
static inline bool weft_isa_property_is(const weft_decl *property, const char *keyword) {
  return weft_str_is(property->keyword, keyword);
}
// The property of a declaration that starts with `keyword`, or NULL.
const weft_decl *weft_isa_find_property(const weft_decl *decl, const char *keyword);
// Replaces a parameter by what it stands for, as often as that is one.
const weft_term *weft_isa_substitute(const weft_term *term, const weft_isa_scope *scope);
// Reads a number from `least` to `most`.
bool weft_isa_number(weft_isa_checker *checker, const weft_term *term, const weft_isa_scope *scope, int64_t least,
                     int64_t most, int64_t *number);
// Reads `range(first, last)`, both from `least` to `most`.
bool weft_isa_interval(weft_isa_checker *checker, const weft_term *term, const weft_isa_scope *scope, int64_t least,
                       int64_t most, int64_t *first, int64_t *last);
// Whether `term` is `name(...)`.
bool weft_isa_is_call(const weft_term *term, const char *name);
// Checks that a string has only letters, digits and the characters of `others`.
bool weft_isa_check_spelling(weft_isa_checker *checker, const weft_term *string, const char *others);

// ---- One declaration each. They return false after an error.

bool weft_isa_check_class(weft_isa_checker *checker, const weft_isa_name *name);
bool weft_isa_check_data(weft_isa_checker *checker, const weft_isa_name *name);
bool weft_isa_check_processor(weft_isa_checker *checker, const weft_isa_name *name);
bool weft_isa_check_set(weft_isa_checker *checker, const weft_isa_name *name);
bool weft_isa_check_encoding(weft_isa_checker *checker, const weft_isa_name *name);
bool weft_isa_check_instruction(weft_isa_checker *checker, const weft_isa_name *name);
// The part of a register class that has to wait for the instructions.
bool weft_isa_check_move(weft_isa_checker *checker, const weft_isa_name *name);
bool weft_isa_check_convention(weft_isa_checker *checker, const weft_isa_name *name);

// ---- The pieces of an instruction

// The position of the operand that `term` names; -1, with an error, if there is none.
int weft_isa_require_operand(weft_isa_checker *checker, const weft_isa_instruction *instruction, const weft_term *term);
bool weft_isa_check_forms(weft_isa_checker *checker, const weft_isa_row *row);
bool weft_isa_check_keys(weft_isa_checker *checker, const weft_isa_row *row);

// ---- Once all instructions are checked

// Reports the forms that a decoder could not tell apart.
void weft_isa_check_overlaps(weft_isa_checker *checker);
void weft_isa_sort_keys(weft_isa_checker *checker);

#endif
