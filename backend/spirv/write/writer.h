// writer.h: writes ops of the `spirv` dialect as a binary module, in one walk.
//
// Each section of a module has a buffer, so a type, a constant or a capability is added when it is first needed, and
// nothing is declared that is not. Failure is sticky: the first error is reported, ids are 0 from then on, and the
// caller looks at `failed` in the end. Sections of the SPIR-V specification are cited by number.
#ifndef WEFT_SPIRV_WRITE_WRITER_H
#define WEFT_SPIRV_WRITE_WRITER_H

#include "ir/context.h"
#include "spirv/convert/convert.h"
#include "weft/symbol.h"

// In the order of 2.4, "Logical Layout of a Module".
typedef enum weft_spirv_section {
  WEFT_SPIRV_HEADER,
  WEFT_SPIRV_CAPABILITIES,
  WEFT_SPIRV_EXTENSIONS,
  WEFT_SPIRV_SETS,
  WEFT_SPIRV_MODEL,
  WEFT_SPIRV_NAMES,
  WEFT_SPIRV_DECORATIONS,
  WEFT_SPIRV_GLOBALS, // types and constants
  WEFT_SPIRV_CODE,
  WEFT_SPIRV_SECTION_COUNT
} weft_spirv_section;

// The instructions that no op stands for. The others have their numbers in defs/spirv/.
enum {
  WEFT_SPIRV_OP_UNDEF = 1,
  WEFT_SPIRV_OP_NAME = 5,
  WEFT_SPIRV_OP_EXTENSION = 10,
  WEFT_SPIRV_OP_EXT_INST_IMPORT = 11,
  WEFT_SPIRV_OP_EXT_INST = 12,
  WEFT_SPIRV_OP_MEMORY_MODEL = 14,
  WEFT_SPIRV_OP_CAPABILITY = 17,
  WEFT_SPIRV_OP_TYPE_VOID = 19,
  WEFT_SPIRV_OP_TYPE_BOOL = 20,
  WEFT_SPIRV_OP_TYPE_INT = 21,
  WEFT_SPIRV_OP_TYPE_FLOAT = 22,
  WEFT_SPIRV_OP_TYPE_VECTOR = 23,
  WEFT_SPIRV_OP_TYPE_ARRAY = 28,
  WEFT_SPIRV_OP_TYPE_RUNTIME_ARRAY = 29,
  WEFT_SPIRV_OP_TYPE_STRUCT = 30,
  WEFT_SPIRV_OP_TYPE_POINTER = 32,
  WEFT_SPIRV_OP_TYPE_FUNCTION = 33,
  WEFT_SPIRV_OP_CONSTANT_TRUE = 41,
  WEFT_SPIRV_OP_CONSTANT_FALSE = 42,
  WEFT_SPIRV_OP_CONSTANT = 43,
  WEFT_SPIRV_OP_CONSTANT_COMPOSITE = 44,
  WEFT_SPIRV_OP_FUNCTION_PARAMETER = 55,
  WEFT_SPIRV_OP_FUNCTION_END = 56,
  WEFT_SPIRV_OP_STORE = 62,
  WEFT_SPIRV_OP_DECORATE = 71,
  WEFT_SPIRV_OP_MEMBER_DECORATE = 72,
  WEFT_SPIRV_OP_COMPOSITE_CONSTRUCT = 80,
  WEFT_SPIRV_OP_PHI = 245,
  WEFT_SPIRV_OP_LABEL = 248,
  WEFT_SPIRV_OP_BRANCH = 249,
};

enum {
  WEFT_SPIRV_BLOCK = 2,
  WEFT_SPIRV_ARRAY_STRIDE = 6,
  WEFT_SPIRV_OFFSET = 35,
  WEFT_SPIRV_LINKAGE = 41,
  WEFT_SPIRV_FP_ROUNDING_MODE = 39,
  WEFT_SPIRV_NO_CONTRACTION = 42,
};

// 2.17, "Universal Limits".
enum {
  WEFT_SPIRV_WORD_LIMIT = 65535,
  WEFT_SPIRV_ID_LIMIT = 4194303,
  WEFT_SPIRV_PARAMETER_LIMIT = 255,
  WEFT_SPIRV_LIST_LIMIT = 16383, // of the members of a struct, and the cases of a switch
};

typedef struct weft_spirv_writer {
  weft_context *context;
  const weft_attr *triple; // what the environment allows
  bool is_shader;          // it has Shader, and so the rules of shaders hold
  bool is_logical;         // as the addressing model says
  weft_arena arena;
  weft_buffer sections[WEFT_SPIRV_SECTION_COUNT];
  weft_symbols *symbols;
  weft_map known;    // by address: what there is to know of a type, a constant, a function or a kind of op
  weft_map declared; // by their words: the ids of instructions that are written once
  uint32_t last_id;
  uint32_t label;    // of the block that is being written
  const weft_op *op; // that errors are about
  bool failed;
} weft_spirv_writer;

// ---- words.c

// Reports an error at the op, if it is the first. Returns 0.
uint32_t weft_spirv_fail(weft_spirv_writer *self, const char *format, ...) WEFT_PRINTF(2, 3);
uint32_t weft_spirv_new_id(weft_spirv_writer *self);

// An instruction that is being written. Others may be written meanwhile, but to other sections.
typedef struct weft_spirv_draft {
  weft_buffer *section;
  size_t start;
  uint32_t opcode;
} weft_spirv_draft;

weft_spirv_draft weft_spirv_begin(weft_spirv_writer *self, weft_spirv_section section, uint32_t opcode);
void weft_spirv_word(weft_spirv_draft draft, uint32_t word);
void weft_spirv_string(weft_spirv_writer *self, weft_spirv_draft draft, weft_str text);
// The one or two words of an integer or a float.
void weft_spirv_literal(weft_spirv_draft draft, const weft_attr *number);
void weft_spirv_end(weft_spirv_writer *self, weft_spirv_draft draft);
// Overwrites the word at a position, in bytes.
void weft_spirv_patch(weft_buffer *section, size_t position, uint32_t word);

// Writes the opcode and operands that follow `section`. At most one of them may have an effect.
#define WEFT_SPIRV_PUT(self, section, ...)                                                                             \
  weft_spirv_put(self, section, (const uint32_t[]){__VA_ARGS__}, WEFT_COUNT(((const uint32_t[]){__VA_ARGS__})))
void weft_spirv_put(weft_spirv_writer *self, weft_spirv_section section, const uint32_t *words, size_t count);

// Ends an instruction whose operand `id_position` is a 0 in place of its result, and returns that id. If an equal one
// has been written, this one is taken back. A position of -1 means that there is no result.
uint32_t weft_spirv_end_once(weft_spirv_writer *self, weft_spirv_draft draft, int id_position);

// ---- needs.c

// Declares a capability, and the extension that it takes in this version. It is an error if the environment lacks one.
void weft_spirv_need(weft_spirv_writer *self, weft_spirv_capability capability);
void weft_spirv_need_extension(weft_spirv_writer *self, weft_spirv_extension extension);
// The scalars of less than 32 bits, as a set. What they need depends on where they are kept.
enum { WEFT_SPIRV_HOLDS_I8 = 1, WEFT_SPIRV_HOLDS_I16 = 2, WEFT_SPIRV_HOLDS_F16 = 4 };
void weft_spirv_need_values(weft_spirv_writer *self, uint32_t narrow);
void weft_spirv_need_storage(weft_spirv_writer *self, weft_spirv_storage_class storage, uint32_t narrow);
// For a value of any type that is an argument of a call, or else is chosen at run time or returned.
void weft_spirv_need_to_pass(weft_spirv_writer *self, const weft_type *type, bool is_argument);

// ---- types.c

// The id of the type of a value or a function; of `void` for NULL.
uint32_t weft_spirv_type_id(weft_spirv_writer *self, const weft_type *type);
// With no `value`, it is undefined.
uint32_t weft_spirv_constant_id(weft_spirv_writer *self, const weft_type *type, const weft_attr *value);

// ---- ops.c. The id of a value is its mark, from when its definition is written.

uint32_t weft_spirv_value_id(weft_spirv_writer *self, weft_value *value);
uint32_t weft_spirv_function_id(weft_spirv_writer *self, const weft_op *function);
uint32_t weft_spirv_opcode(weft_spirv_writer *self, const weft_op *op);
// For an op with no regions or successors.
void weft_spirv_write_op(weft_spirv_writer *self, weft_op *op);

// ---- blocks.c

void weft_spirv_write_body(weft_spirv_writer *self, weft_op *function);

// ---- module.c

// `module` is a `builtin.module` or a `spirv.module`. The sink gets nothing unless all of it can be written.
bool weft_spirv_write_module(weft_context *context, weft_op *module, const weft_attr *triple, weft_sink sink);

#endif
