// check.h: what the files that check a machine need of each other.
#ifndef WEFT_GEN_MODEL_ISA_CHECK_H
#define WEFT_GEN_MODEL_ISA_CHECK_H

#include "model/check.h"
#include "model/isa/isa.h"

enum { WEFT_ISA_BIT_LIMIT = 1024, WEFT_ISA_CODE_LIMIT = UINT16_MAX };

// A term, with the scope that it was written in. After an error it has no term.
typedef struct weft_isa_ref {
  const weft_term *term;
  const weft_isa_scope *scope;
} weft_isa_ref;

typedef WEFT_VECTOR(weft_isa_ref) weft_isa_refs;

static inline weft_isa_ref weft_isa_global(const weft_term *term) { return (weft_isa_ref){term, NULL}; }
// A term that was written beside another.
static inline weft_isa_ref weft_isa_beside(weft_isa_ref ref, const weft_term *term) {
  return (weft_isa_ref){term, ref.scope};
}

#define WEFT_ISA_PART(property, part) ((weft_isa_ref){(property).decl->part, (property).scope})

// An operand that a family names, and that this instruction lacks. It reads as its default.
typedef struct weft_isa_ghost {
  const weft_term *name;
  int64_t value;
} weft_isa_ghost;

// An instruction that is being checked.
typedef struct weft_isa_row {
  const weft_isa_name *name;
  weft_isa_instruction *instruction;
  weft_isa_operand *operands;                // the instruction's, while they can still be written
  WEFT_VECTOR(weft_isa_property) properties; // those of its families, then its own; none whose `if` is false
  WEFT_VECTOR(weft_isa_ghost) ghosts;
  WEFT_VECTOR(const weft_term *) aliases;
  uint32_t family_count;
  uint32_t sized, assigned; // bits: the operands whose size is settled; those that `eval` has assigned to so far
  uint32_t fresh;           // and the updated ones whose old value no key supplies
  WEFT_VECTOR(weft_isa_bank) banks;
} weft_isa_row;

// A form of an instruction as a decoder would see it: the bits under the form's mask are always `bits`.
typedef struct weft_isa_pattern {
  weft_isa_bits bits, mask;
  weft_isa_bits key_mask; // the part of the mask that its encodings fix, and its opcode
  uint32_t slot;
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
  weft_isa_category *categories;
  weft_isa_counter *counters;
  weft_isa_notation *notations;
  weft_isa_instruction *instructions;
  weft_isa_convention *conventions;
  WEFT_VECTOR(weft_isa_key) keys;
  WEFT_VECTOR(weft_isa_alias) aliases;
  weft_map key_places, alias_places; // the term that each name comes from
  weft_map spellings;                // the notation of each string that has been read as one
  WEFT_VECTOR(weft_isa_pattern) patterns;
  weft_isa_row *row; // whose operands are in scope, or NULL
} weft_isa_checker;

// These report an error and yield false.
#define weft_isa_error(checker, ...) (weft_model_error((checker)->model, __VA_ARGS__), false)
bool weft_isa_twice(weft_isa_checker *checker, const weft_term *again, const weft_term *first, const char *noun,
                    const char *name);

// ---- isa.c

// What a term, as it stands, names among the declarations of a kind; or NULL.
const weft_isa_name *weft_isa_find(const weft_isa_checker *checker, weft_decl_kind kind, const weft_term *term);
void weft_isa_suggest(const weft_isa_checker *checker, weft_decl_kind kind, weft_suggestion *suggestion);
// The same for what it stands for. Returns NULL if that names nothing, which it reports, or something that failed.
const weft_isa_name *weft_isa_require(weft_isa_checker *checker, weft_decl_kind kind, weft_isa_ref ref);
// ORs into `set` a bit for each of a list of such names.
bool weft_isa_require_set(weft_isa_checker *checker, weft_decl_kind kind, weft_isa_ref list, uint64_t *set);

// ---- property.c

// Checks that each property in a declaration belongs there and has the parts that it should.
bool weft_isa_check_properties(weft_isa_checker *checker, const weft_decl *decl);
static inline bool weft_isa_property_is(const weft_decl *property, const char *keyword) {
  return *property->keyword.data == *keyword && weft_str_is(property->keyword, keyword);
}
// The property of a declaration that starts with `keyword`, or NULL.
const weft_decl *weft_isa_find_property(const weft_decl *decl, const char *keyword);

// ---- term.c

// Replaces a parameter or a use of a `define` by what it stands for, as often as that is one.
weft_isa_ref weft_isa_resolve(weft_isa_checker *checker, weft_isa_ref ref);
// The same, and it takes one arm of a `?:`, whose condition must be constant.
weft_isa_ref weft_isa_choose(weft_isa_checker *checker, weft_isa_ref ref);
// Chooses each term of a list, and puts the items of one that is `[...]` in its place.
bool weft_isa_flatten(weft_isa_checker *checker, weft_isa_ref list, weft_isa_refs *items);
// Reads a constant from `least` to `most`.
bool weft_isa_number(weft_isa_checker *checker, weft_isa_ref ref, int64_t least, int64_t most, int64_t *number);
// The same for a property, if the declaration has it.
bool weft_isa_property_number(weft_isa_checker *checker, const weft_decl *decl, const char *keyword, int64_t least,
                              int64_t most, int64_t *number);
// Reads `range(first, last)`, both from `least` to `most`.
bool weft_isa_interval(weft_isa_checker *checker, weft_isa_ref ref, int64_t least, int64_t most, int64_t *first,
                       int64_t *last);
// Checks that a string has only letters, digits and the characters of `others`.
bool weft_isa_check_spelling(weft_isa_checker *checker, const weft_term *string, const char *others);

// ---- expr.c

// How much must be known to compute an expression.
typedef enum weft_isa_stage { WEFT_ISA_CONSTANT, WEFT_ISA_STATIC, WEFT_ISA_RUNNING } weft_isa_stage;

typedef struct weft_isa_typed {
  const weft_isa_expr *expr; // NULL after an error
  char sort;                 // 'i', 'r' or 'v', as in weft/internal/isa_expr.h
  bool is_list;
  weft_isa_stage stage;
} weft_isa_typed;

weft_isa_typed weft_isa_check_expr(weft_isa_checker *checker, weft_isa_ref ref);
// The same for an integer that is known by `stage`.
weft_isa_typed weft_isa_check_integer(weft_isa_checker *checker, weft_isa_ref ref, weft_isa_stage stage);
// Gives a number, or the items of a list, a sort; it is an error at `loc` if that would turn a real into an integer.
weft_isa_typed weft_isa_convert(weft_isa_checker *checker, weft_loc loc, weft_isa_typed value, char sort);
weft_isa_typed weft_isa_constant(weft_isa_checker *checker, int64_t number);
static inline int64_t weft_isa_constant_value(weft_isa_typed value) { return weft_isa_compute(NULL, NULL, value.expr); }
static inline char weft_isa_data_sort(const weft_isa_data *data) { return data->kind == WEFT_ISA_FLOAT ? 'r' : 'i'; }

// ---- operand.c

enum { WEFT_ISA_UNKNOWN = -1, WEFT_ISA_GHOST = -2 };

// `DATA`, `DATA * COUNT` or `none`, which has no data. The count has no term if it is not given.
typedef struct weft_isa_type {
  const weft_isa_data *data;
  weft_isa_ref count;
} weft_isa_type;

bool weft_isa_read_type(weft_isa_checker *checker, weft_isa_ref ref, weft_isa_type *type);
// The position of the current row's operand of that name, WEFT_ISA_UNKNOWN, or WEFT_ISA_GHOST, which sets `*value`.
int weft_isa_find_operand(const weft_isa_checker *checker, const weft_term *term, int64_t *value);
// The same, but it reports an unknown one.
int weft_isa_name_operand(weft_isa_checker *checker, weft_isa_ref ref, int64_t *value);
// The position of an operand of any instruction; -1, with an error, if there is none.
int weft_isa_require_operand(weft_isa_checker *checker, const weft_isa_instruction *instruction, const weft_term *term);
static inline bool weft_isa_has_items(const weft_isa_operand *operand) {
  return operand->data->item || operand->counts || operand->count != 1;
}

// How many items a result or a source has; 0 if that varies, or is not settled yet.
uint32_t weft_isa_item_count(const weft_isa_row *row, int index);
// Reports an error if `item` is a constant, and the operand has no such item.
bool weft_isa_check_item(weft_isa_checker *checker, weft_loc loc, int index, const weft_isa_expr *item);

// ---- One declaration each. They return false after an error.

bool weft_isa_check_class(weft_isa_checker *checker, const weft_isa_name *name);
bool weft_isa_check_data(weft_isa_checker *checker, const weft_isa_name *name);
bool weft_isa_check_processor(weft_isa_checker *checker, const weft_isa_name *name);
bool weft_isa_check_set(weft_isa_checker *checker, const weft_isa_name *name);
bool weft_isa_check_category(weft_isa_checker *checker, const weft_isa_name *name);
bool weft_isa_check_counter(weft_isa_checker *checker, const weft_isa_name *name);
bool weft_isa_check_notation(weft_isa_checker *checker, const weft_isa_name *name);
bool weft_isa_check_encoding(weft_isa_checker *checker, const weft_isa_name *name);
bool weft_isa_check_instruction(weft_isa_checker *checker, const weft_isa_name *name);
// Once every instruction is checked: one has the operands of its mirror, with the first two sources swapped.
bool weft_isa_check_mirror(weft_isa_checker *checker, const weft_isa_name *name);
// Once every instruction is checked: half of a pair has the results and sources of the one that it is `dual_of`.
bool weft_isa_check_dual(weft_isa_checker *checker, const weft_isa_name *name);
// The part of a register class that has to wait for the instructions.
bool weft_isa_check_move(weft_isa_checker *checker, const weft_isa_name *name);
bool weft_isa_check_convention(weft_isa_checker *checker, const weft_isa_name *name);

// ---- The pieces of an instruction, which is the checker's `row`

// Declares the operands, and drops from the row each property whose `if` is a false constant.
bool weft_isa_check_operands(weft_isa_checker *checker);
// What follows `as`: the name of a notation, or one spelling. If that has no hole, it spells 1.
const weft_isa_notation *weft_isa_read_notation(weft_isa_checker *checker, weft_isa_ref ref);
// The notation whose one spelling is a word, for 1.
const weft_isa_notation *weft_isa_flag_notation(weft_isa_checker *checker, const weft_term *word);
const weft_encoding_part *weft_encoding_find_field(const weft_encoding *encoding, weft_str name);
bool weft_isa_check_forms(weft_isa_checker *checker);
bool weft_isa_check_eval(weft_isa_checker *checker);
// The `logic` of an instruction that has those statements.
uint8_t weft_isa_find_logic(const weft_isa_instruction *instruction, weft_isa_statements eval);
// Whether a property is one of those whose `if` may be tested as the instruction runs.
bool weft_isa_has_guard(const weft_decl *property);
// Reads such an `if`. `*guard` is NULL if it always holds.
bool weft_isa_read_guard(weft_isa_checker *checker, weft_isa_property property, weft_isa_stage stage,
                         const weft_isa_expr **guard, bool *can_hold);
// Makes a key of the list of its arguments. It has no instruction if it asks for a constant that this one cannot have.
bool weft_isa_check_signature(weft_isa_checker *checker, weft_loc loc, weft_isa_ref arguments, bool is_const,
                              weft_isa_key *key);
// `name` with its first `from` replaced; NULL if it has none. Both texts are followed by a NUL.
const char *weft_isa_respell(weft_isa_checker *checker, const char *name, weft_str from, weft_str to);
bool weft_isa_check_keys(weft_isa_checker *checker, const weft_isa_row *row);

// ---- Once all instructions are checked

// Reports the forms that a decoder could not tell apart.
void weft_isa_check_overlaps(weft_isa_checker *checker);
// Checks what one key says of another instruction, and sorts them all.
void weft_isa_finish_keys(weft_isa_checker *checker);

#endif
