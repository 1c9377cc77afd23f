// assembler.h: the state of the assembler, and what its files offer each other.
//
// It reads the text once. No instruction changes size afterwards, so a label has its place at once; a use of what is
// not yet known leaves a fixup, and at the end each fixup becomes a number or a relocation.
#ifndef WEFT_AMDGPU_ASM_ASSEMBLER_H
#define WEFT_AMDGPU_ASM_ASSEMBLER_H

#include "amdgpu/asm/asm.h"
#include "amdgpu/mc/scan.h"
#include "amdgpu/object/descriptor.h"

typedef struct weft_asm_expr weft_asm_expr;
typedef struct weft_asm_symbol weft_asm_symbol;

// What follows `@`.
typedef struct weft_asm_specifier {
  const char *name;
  weft_elf_relocation_type type;
  uint32_t size; // of the place that it relocates
} weft_asm_specifier;

// `plus` - `minus` + `number`, where either symbol may be missing.
typedef struct weft_asm_value {
  int64_t number;
  weft_asm_symbol *plus, *minus;
  const weft_asm_specifier *specifier; // of `plus`
  bool is_placed;                      // it came from labels, so an instruction takes it only as a literal
} weft_asm_value;

// One definition of a name. A variable or a numeric label that is defined again gets another of these.
struct weft_asm_symbol {
  weft_str name;                // empty for `.` and for a numeric label
  const char *position;         // of its definition; NULL until there is one
  weft_object_section *section; // of a label, or of a variable that has turned out to be a place
  uint64_t offset;
  const weft_asm_expr *expr; // of a variable
  weft_asm_value value;      // of `expr`, as of `epoch`
  uint64_t epoch;
  bool is_being_evaluated, is_declared_local;
  weft_asm_symbol *next; // the definition to come of a numeric label
};

typedef enum weft_asm_use { WEFT_ASM_DATA, WEFT_ASM_LITERAL, WEFT_ASM_BRANCH } weft_asm_use;

typedef struct weft_asm_fixup {
  weft_asm_use use;
  uint32_t size; // of the data, or of a branch's whole instruction
  weft_object_section *section;
  uint64_t offset;
  const weft_asm_expr *expr;
  const char *position;
  weft_isa_field field; // of a branch
} weft_asm_fixup;

// An expression that must be a number by the end. It is missing if `expr` is NULL.
typedef struct weft_asm_deferred {
  const weft_asm_expr *expr;
  const char *position;
} weft_asm_deferred;

typedef struct weft_asm_size {
  weft_object_symbol *symbol;
  weft_asm_deferred size;
} weft_asm_size;

typedef struct weft_asm_kernel {
  const weft_object_symbol *descriptor;
  weft_asm_deferred fields[WEFT_DESCRIPTOR_FIELD_COUNT];
} weft_asm_kernel;

typedef struct weft_assembler {
  const weft_source *source;
  const char *cursor, *end;
  weft_object *object;
  weft_arena *arena;
  weft_arena trees; // of expressions; rewound after one that nothing keeps
  weft_mc_parser parser;
  const weft_mc_decoder *decoder; // for the listing
  weft_asm_listing listing;
  weft_object_section *section;
  uint64_t filled; // bytes that directives have asked for without spelling them out
  weft_map symbols, numeric_labels;
  uint64_t epoch;                         // changes whenever the value of an expression may
  uint64_t steps;                         // of evaluation, so far
  const char *problem, *problem_position; // why the last expression could not be read or evaluated
  bool is_ending;                         // every statement has been read
  WEFT_VECTOR(weft_asm_symbol *) variables;
  WEFT_VECTOR(weft_asm_fixup) fixups;
  WEFT_VECTOR(weft_asm_size) sizes;
  WEFT_VECTOR(weft_asm_kernel *) kernels;
} weft_assembler;

// ---- text.c. What is read may have spaces before it. Each `read` and `expect` reports its failure.

static inline weft_loc weft_asm_loc(const weft_assembler *self, const char *position) {
  return self->source->start + (weft_loc)(position - self->source->text.data);
}
#define weft_asm_error(self, position, ...)                                                                            \
  weft_error((self)->object->context, weft_asm_loc(self, position), __VA_ARGS__)

// Passes spaces, and returns the cursor.
static inline const char *weft_asm_here(weft_assembler *self) {
  return self->cursor = weft_mc_skip_spaces(self->cursor);
}
// Passes empty lines and comments too. Returns false at the end of the text.
bool weft_asm_find_statement(weft_assembler *self);
// After an error, passes the rest of the line, and all of any comment that starts in it.
void weft_asm_abandon_line(weft_assembler *self);
bool weft_asm_accept(weft_assembler *self, char c);
bool weft_asm_expect(weft_assembler *self, char c);
bool weft_asm_expect_end(weft_assembler *self);
weft_str weft_asm_take_word(weft_assembler *self);
// Takes a word that is no number, or a string that has no NUL. Returns false, and reports nothing, if there is neither.
bool weft_asm_take_name(weft_assembler *self, weft_str *name);
bool weft_asm_read_name(weft_assembler *self, weft_str *name);
bool weft_asm_read_string(weft_assembler *self, weft_str *text);

// ---- symbols.c

// The latest definition of a name, or the first to come. These two return NULL if memory runs out.
weft_asm_symbol *weft_asm_symbol_named(weft_assembler *self, weft_str name);
// The same for a numeric label, or with `is_forward` its next definition.
weft_asm_symbol *weft_asm_numeric_label(weft_assembler *self, weft_str digits, bool is_forward);
bool weft_asm_define_numeric_label(weft_assembler *self, weft_str digits);
// The object's symbol for it, or NULL if memory runs out.
weft_object_symbol *weft_asm_export(weft_assembler *self, const weft_asm_symbol *symbol);
bool weft_asm_define_label(weft_assembler *self, weft_str name, const char *position);
// Reads the expression that a variable is set to.
bool weft_asm_assign(weft_assembler *self, weft_str name, const char *position);
// Gives the object's symbols the values of variables, and their sizes.
bool weft_asm_finish_symbols(weft_assembler *self);

// ---- expression.c. The first two report nothing, but set `problem` unless memory ran out.

const weft_asm_expr *weft_asm_parse(weft_assembler *self, bool in_bars);
bool weft_asm_evaluate(weft_assembler *self, const weft_asm_expr *expr, weft_asm_value *value);
// Reports `problem`, and returns false.
bool weft_asm_report(weft_assembler *self);
bool weft_asm_read_deferred(weft_assembler *self, weft_asm_deferred *deferred);
// These two need a number from `least` to `most`, which a message calls `what`.
bool weft_asm_settle(weft_assembler *self, weft_asm_deferred deferred, const char *what, int64_t least, int64_t most,
                     int64_t *number);
bool weft_asm_read_number(weft_assembler *self, const char *what, int64_t least, int64_t most, int64_t *number);

// ---- fixup.c

// Stores a number in a fixup's place, if it fits.
bool weft_asm_store(weft_assembler *self, const weft_asm_fixup *fixup, int64_t number);
bool weft_asm_finish_fixups(weft_assembler *self);

// ---- directive.c, data.c and kernel.c

// The cursor is after its name.
typedef struct weft_asm_directive {
  const char *name;
  bool (*read)(weft_assembler *self, int argument);
  int argument;
} weft_asm_directive;

// Each list ends with one that has no name.
extern const weft_asm_directive weft_asm_data_directives[], weft_asm_kernel_directives[];

bool weft_asm_read_directive(weft_assembler *self);
// Reports an error if the current section holds only zeros.
bool weft_asm_expect_bytes(weft_assembler *self, const char *position);
bool weft_asm_finish_kernels(weft_assembler *self);

#endif
