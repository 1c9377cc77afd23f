// writer.h: writes a verified module of the llvm dialect as the text of LLVM IR.
//
// Everything is written once, in order, into one buffer. A value is `%vN` and a block `bN`, where N is its mark. Like a
// failure of the buffer, an error is sticky: the first is reported, and the loops over ops stop at it.
#ifndef WEFT_LLVM_WRITE_WRITER_H
#define WEFT_LLVM_WRITE_WRITER_H

#include "dialects/llvm/llvm.h"
#include "ir/context.h"
#include "ir/enum.h"

// LLVM has no short way to write an array of equal elements, so a small input could ask for any amount of text.
enum { WEFT_LLVM_ELEMENT_LIMIT = 1 << 26 };

// What becomes of an edge. A phi has one value for each predecessor, so a second edge to it needs a block of its own.
typedef enum weft_llvm_route { WEFT_LLVM_DIRECT, WEFT_LLVM_DETOUR, WEFT_LLVM_NEVER_TAKEN } weft_llvm_route;

typedef struct weft_llvm_intrinsic {
  weft_str name;
  const weft_op *use;
} weft_llvm_intrinsic;

typedef struct weft_llvm_writer {
  weft_context *context;
  const weft_op *op; // where an error is reported
  bool has_failed;
  weft_buffer out;
  weft_buffer name;  // for text that is put together before it is written
  weft_arena arena;  // for the maps; what one function needs is in the context's scratch arena
  weft_map forms;    // for each kind of op, how it is written
  weft_map declared; // the names of the intrinsics that have a declaration, or are to get one
  WEFT_VECTOR(weft_llvm_intrinsic) intrinsics; // those that are to
  const weft_llvm_route *routes;               // of the edges of the block that is being written
} weft_llvm_writer;

static inline void weft_llvm_put(weft_llvm_writer *self, const char *text) { weft_buffer_put_text(&self->out, text); }
static inline void weft_llvm_put_number(weft_llvm_writer *self, const char *prefix, uint64_t number) {
  weft_llvm_put(self, prefix);
  weft_buffer_put_unsigned(&self->out, number);
}
static inline bool weft_llvm_is_writing(const weft_llvm_writer *self) {
  return !self->has_failed && !self->out.failed && !self->context->heap.exhausted;
}

// ---- module.c

bool weft_llvm_write(weft_context *context, const weft_op *module, weft_sink sink);
void weft_llvm_fail(weft_llvm_writer *self, const char *format, ...) WEFT_PRINTF(2, 3);
// Those of an `!llvm.func`, in parentheses.
void weft_llvm_put_parameters(weft_llvm_writer *self, const weft_type *function, const weft_attr *attributes,
                              bool are_named);

// ---- terms.c

// Whether `word` is in a list of words, each with a space on either side.
bool weft_llvm_is_among(weft_str word, const char *list);
void weft_llvm_put_string(weft_llvm_writer *self, weft_str text);
// `name` is a string, or a reference to a symbol.
void weft_llvm_put_symbol(weft_llvm_writer *self, const weft_attr *name);
// NULL is `void`.
void weft_llvm_put_type(weft_llvm_writer *self, const weft_type *type);
// Writes nothing if `alignment` is NULL.
void weft_llvm_put_alignment(weft_llvm_writer *self, const char *prefix, const weft_attr *alignment);

// A vector, array or struct.
typedef struct weft_llvm_aggregate {
  const char *open, *close; // round its constants; NULL for any other type
  uint64_t count;
  const weft_type *element; // NULL for a struct
  const weft_type *const *fields;
} weft_llvm_aggregate;

weft_llvm_aggregate weft_llvm_aggregate_of(const weft_type *type);
// Writes what goes before the value of a part in a constant, and returns the part's type.
const weft_type *weft_llvm_begin_part(weft_llvm_writer *self, const weft_llvm_aggregate *aggregate, uint64_t index);

// ---- constants.c. None of these writes the type of the whole.

void weft_llvm_put_constant(weft_llvm_writer *self, const weft_type *type, const weft_attr *value);
// The keyword of an op that fills any type with one thing, such as `poison`; NULL for any other op.
const char *weft_llvm_filler(const weft_op *op);
// Writes the result of an op that is a constant in LLVM. Returns false, and writes nothing, for any other.
bool weft_llvm_put_literal(weft_llvm_writer *self, const weft_op *op);

// ---- initializers.c

// Writes what the region of a global returns, as one constant.
void weft_llvm_put_initializer(weft_llvm_writer *self, const weft_region *region);

// ---- attributes.c. Each of these starts with a space, if it writes anything.

// Those of a parameter or result, from an op's list of dictionaries, which may be NULL.
void weft_llvm_put_parameter_attributes(weft_llvm_writer *self, const weft_attr *list, uint32_t index,
                                        const weft_type *type);
// Those of a function, or of a call.
void weft_llvm_put_function_attributes(weft_llvm_writer *self, const weft_op *op);
// The calling convention, the attributes of the result, and its type.
void weft_llvm_put_result(weft_llvm_writer *self, const weft_op *op, const weft_type *type);

// ---- instructions.c

// Whether the result of an op is written wherever it is used, and has no name.
bool weft_llvm_is_inline(const weft_op *op);
void weft_llvm_put_value(weft_llvm_writer *self, const weft_value *value);
// Writes a prefix, and a value with its type.
void weft_llvm_put_operand(weft_llvm_writer *self, const char *prefix, const weft_value *value);
void weft_llvm_put_instruction(weft_llvm_writer *self, const weft_op *op);
// Writes ` inbounds` and the like.
void weft_llvm_put_flags(weft_llvm_writer *self, const weft_op *op);

// ---- calls.c

void weft_llvm_put_call(weft_llvm_writer *self, const weft_op *op);
void weft_llvm_put_intrinsic(weft_llvm_writer *self, const weft_op *op);
void weft_llvm_declare_intrinsics(weft_llvm_writer *self);

// ---- body.c

// Writes the blocks of a function, whose parameters are the first values.
void weft_llvm_put_body(weft_llvm_writer *self, const weft_region *body);
// Writes `label %b` for an edge of the terminator that is being written.
void weft_llvm_put_target(weft_llvm_writer *self, const weft_op *terminator, uint32_t edge);

// ---- layout.c

// The result is in `text`, which is empty to begin with.
weft_str weft_llvm_layout_of_spec(const weft_attr *spec, weft_buffer *text);

#endif
