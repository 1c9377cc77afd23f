// writer.h: writes lowered IR as C11.
//
// Each op that can be written has a row in a table of forms. A function is first planned, which decides for each value
// whether it gets a variable or is written where it is used, and is then printed in one walk. Whatever a declaration
// turns out to need (a struct, a prototype, a helper) goes into the file just before it, so nothing else is there.
//
// Failure is sticky: the functions write freely, and `has_failed` is looked at once.
#ifndef WEFT_C_WRITE_WRITER_H
#define WEFT_C_WRITE_WRITER_H

#include "ir/context.h"
#include "weft/op.h"

typedef struct weft_c_writer weft_c_writer;

// How tightly an expression binds (C11 6.5).
typedef enum weft_c_level {
  WEFT_C_ANY,
  WEFT_C_CONDITIONAL,
  WEFT_C_LOGICAL,
  WEFT_C_BITWISE,
  WEFT_C_COMPARISON,
  WEFT_C_ADDITIVE,
  WEFT_C_MULTIPLICATIVE,
  WEFT_C_UNARY,
  WEFT_C_POSTFIX,
} weft_c_level;

typedef enum weft_c_role {
  WEFT_C_STATEMENT, // it writes its own lines, and declares its own results
  WEFT_C_EFFECT,    // an expression that is evaluated where the op stands
  WEFT_C_READ,      // one that may move to its use, but not past an effect
  WEFT_C_PURE,      // one that may move to its use
  WEFT_C_CLOSED,    // the same, of an operator whose result fits the type of its operands
  WEFT_C_PROMOTING, // the same, of one that computes in `int` if that type is narrower
  WEFT_C_AT_USES,   // a constant or a place, which is written at each use
} weft_c_role;

// `write` carries out a form; if it is NULL, `text` is a template. In that, `$0` to `$9` are operands, in parentheses
// if they bind less than `operand_level`; `#0` to `#9` are operands that need none; `$*` is a list of all, and `$+` of
// all but the first; `$S` is the string in the first slot, `$N` the symbol that it names, and `$T` the type of the
// result or else of the last operand.
typedef struct weft_c_form {
  const weft_op_info *op;
  uint8_t role, level, operand_level;
  const char *text;
  void (*write)(weft_c_writer *, const weft_op *);
} weft_c_form;

typedef struct weft_c_forms {
  const weft_c_form *items;
  size_t count;
} weft_c_forms;

extern const weft_c_forms weft_c_expression_forms, weft_c_statement_forms, weft_c_control_forms;

typedef struct weft_c_variable {
  const char *name;
  uint32_t transfer, position; // the last transfer that assigns to it, and where in that
} weft_c_variable;

// What the plan says of a value, whose mark is its place in `plans`.
typedef struct weft_c_plan {
  weft_c_variable *variable; // once it is declared; values that never differ share one
  const weft_value *alias;   // of an argument of an emitc.expression
  uint32_t effects_after;    // how many effects follow the statement that its user is a part of
  uint8_t room;              // for further nesting there; 0 if its user wants a variable
  bool is_compared, is_inline;
} weft_c_plan;

typedef enum weft_c_header {
  WEFT_C_NO_HEADER,
  WEFT_C_MATH,
  WEFT_C_STDBOOL,
  WEFT_C_STDDEF,
  WEFT_C_STDINT,
  WEFT_C_STDIO,
  WEFT_C_STDLIB,
  WEFT_C_STRING,
  WEFT_C_SYS_TYPES,
  WEFT_C_HEADER_COUNT
} weft_c_header;

typedef struct weft_c_symbol {
  const weft_op *op;
  const char *name;
  bool has_link_name; // C cannot declare its own name, so it is given to the linker apart
  bool is_needed, is_declared;
} weft_c_symbol;

struct weft_c_writer {
  weft_context *context;
  weft_arena arena;
  weft_buffer file, out; // the declarations that are whole, and the one in hand
  uint32_t headers;      // a bit for each that is needed
  weft_map forms, symbols, spellings, result_types, tags, helpers, reserved, file_names;
  weft_map skipped; // for each name, the highest number that a variable could not put after it
  uint32_t type_count;
  const weft_op *op; // where errors are reported
  bool has_failed;

  // Of the function in hand.
  weft_arena locals;
  weft_map local_names;
  WEFT_VECTOR(weft_c_plan) plans;
  uint32_t indent, label_count, transfer_count;
  uint32_t depth, term_count; // of the expression in hand
  size_t label_end;           // where in `out` the last label ends
};

// ---- writer.c

// Reports the first failure, at the op in hand.
void weft_c_fail(weft_c_writer *self, const char *format, ...) WEFT_PRINTF(2, 3);
// A name or spelling that lasts as long as `arena`. It is never NULL.
const char *weft_c_text(weft_arena *arena, const char *format, ...) WEFT_PRINTF(2, 3);
// A declaration that another needs is written between these two, and so comes before it.
weft_buffer weft_c_begin_declaration(weft_c_writer *self);
void weft_c_end_declaration(weft_c_writer *self, weft_buffer outer);

static inline void weft_c_put(weft_c_writer *self, const char *text) { weft_buffer_put_text(&self->out, text); }
#define weft_c_print(self, ...) weft_buffer_format(&(self)->out, __VA_ARGS__)
static inline void weft_c_include(weft_c_writer *self, weft_c_header header) { self->headers |= 1U << header; }
static inline const weft_c_form *weft_c_form_of(const weft_c_writer *self, const weft_op *op) {
  return weft_map_get(&self->forms, op->kind->info);
}
static inline weft_c_plan *weft_c_plan_of(const weft_c_writer *self, const weft_value *value) {
  return &self->plans.items[value->mark];
}

// ---- names.c

// NULL if the module has no symbol with the string `name`, or that is NULL.
static inline weft_c_symbol *weft_c_symbol_named(const weft_c_writer *self, const weft_attr *name) {
  return name ? weft_map_get_text(&self->symbols, weft_attr_bytes(name)) : NULL;
}
// Names the symbols of a module, and keeps other names clear of those and of the words in its opaque text.
bool weft_c_name_symbols(weft_c_writer *self, const weft_op *module);
// A name like `wish` that nothing else in the function has.
const char *weft_c_local_name(weft_c_writer *self, weft_str wish);
// The same among the tags of structs.
const char *weft_c_tag(weft_c_writer *self, weft_str wish);
// The name that the author gave a value; empty if that is none, or is just a number such as %3 or %v3.
weft_str weft_c_given_name(const weft_c_writer *self, const weft_value *value);
bool weft_c_is_identifier(weft_str name);

// ---- reserved.c

bool weft_c_learn_reserved(weft_c_writer *self);
bool weft_c_is_keyword(const weft_c_writer *self, weft_str name);
// Whether the compiler, the C library or the writer may have a use for a name.
bool weft_c_is_reserved(const weft_c_writer *self, weft_str name);
// Whether that holds of every name that starts as this does.
bool weft_c_has_reserved_prefix(weft_str name);

// ---- types.c

const char *weft_c_type(weft_c_writer *self, const weft_type *type);
// `void`, the one type, or a struct of several.
const char *weft_c_result_type(weft_c_writer *self, weft_type_list results);
// `TYPE name`, of a type that has been spelled.
void weft_c_put_named(weft_c_writer *self, const char *type, const char *name);
// The same of any type, an array too.
void weft_c_put_declarator(weft_c_writer *self, const weft_type *type, const char *name);
// The bits of an integer, index or size type; 0 for any other.
uint32_t weft_c_integer_width(const weft_type *type);

// ---- literals.c

typedef struct weft_c_integer {
  uint64_t bits;
  const weft_type *type; // NULL if the value is not a known integer
} weft_c_integer;

// The same number after a cast to an integer type.
weft_c_integer weft_c_integer_as(uint64_t bits, const weft_type *type);
bool weft_c_is_negative(weft_c_integer integer);
void weft_c_put_integer(weft_c_writer *self, weft_c_integer integer);
// A number, opaque text or dense elements, as a value of `type`. With `is_static` it is a constant expression.
void weft_c_put_attr(weft_c_writer *self, const weft_attr *attr, const weft_type *type, bool is_static);
void weft_c_put_string(weft_c_writer *self, weft_str text);

// ---- library.c

// Writes the name of a function of the C library or of a helper, and sees that it is declared.
void weft_c_put_function(weft_c_writer *self, const char *name);

// ---- plan.c

// Plans the values inside a function, and puts its blocks in an order that C can declare them in.
bool weft_c_plan_function(weft_c_writer *self, weft_op *function);

// ---- expressions.c

// Writes a value, in parentheses if it binds less than `level`. A literal may come out in a narrower type.
void weft_c_put_value(weft_c_writer *self, const weft_value *value, weft_c_level level);
// Writes it with just its own type.
void weft_c_put_exact(weft_c_writer *self, const weft_value *value, weft_c_level level);
void weft_c_put_cast(weft_c_writer *self, const weft_value *value, const weft_type *type, weft_c_level level);
void weft_c_put_negation(weft_c_writer *self, const weft_value *value);
void weft_c_put_op(weft_c_writer *self, const weft_op *op);
weft_c_integer weft_c_known_integer(const weft_c_writer *self, const weft_value *value);

// ---- statements.c

void weft_c_start_line(weft_c_writer *self);
// End the line with `{`; write a line of `}` and then `rest`.
void weft_c_open(weft_c_writer *self);
void weft_c_close(weft_c_writer *self, const char *rest);
void weft_c_put_label(weft_c_writer *self, const char *word, uint32_t number);
// Gives a value a variable, and returns its name. It is called `fallback` if the author has not named it.
const char *weft_c_name_value(weft_c_writer *self, const weft_value *value, const char *fallback);
// Writes a line that declares one. `initial` may be NULL.
void weft_c_declare(weft_c_writer *self, const weft_value *value, const weft_value *initial);
// Tells the C compiler that a variable is meant to be unused, if it is.
void weft_c_excuse(weft_c_writer *self, const weft_value *value);
// Assigns all of `sources` at once, to the arguments of `block` or, if that is NULL, to `results`.
void weft_c_transfer(weft_c_writer *self, const weft_block *block, const weft_value *results, weft_operands sources);
void weft_c_write_block(weft_c_writer *self, const weft_block *block);
void weft_c_write_verbatim(weft_c_writer *self, const weft_op *op);

// ---- control.c

// The arguments of the entry block are the caller's to declare.
void weft_c_write_region(weft_c_writer *self, const weft_region *region);

// ---- interface.c, for a `func.func` with `llvm.emit_c_interface`

// Defines the interface of a function that has a body, which it calls.
void weft_c_define_interface(weft_c_writer *self, const weft_c_symbol *symbol);
// Declares the interface of one that has none, and gives the function a body that calls it.
void weft_c_define_by_interface(weft_c_writer *self, const weft_c_symbol *symbol);

// ---- declarations.c

// Writes the name of the symbol that `reference` denotes, and sees that it is declared.
void weft_c_put_symbol(weft_c_writer *self, const weft_attr *reference);
bool weft_c_is_external(const weft_c_writer *self, const weft_op *op);
void weft_c_write_declarations(weft_c_writer *self, weft_op *module);

#endif
