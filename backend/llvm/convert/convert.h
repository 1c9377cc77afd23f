// convert.h: lowers ops to the llvm dialect, and gives the hooks that do it what they share.
//
// The functions that make ops fold no constants. They give NULL for a NULL argument and when memory runs out, so calls
// can be nested and checked once. A list has no `items` in those cases, and lasts until the hook returns.
#ifndef WEFT_LLVM_CONVERT_H
#define WEFT_LLVM_CONVERT_H

#include "dialects/llvm/llvm.h"
#include "ir/context.h"
#include "weft/conversion.h"
#include "weft/pass.h"

// ---- convert.c

typedef struct weft_llvm_options {
  weft_attr_list sources; // as in a weft_conversion
  weft_conversion_demand demand;
  uint32_t index_width;    // 0 for 64
  bool uses_bare_pointers; // every function takes and returns a memref as one pointer
  bool flushes_messages;   // a failed assertion calls `fflush` before `abort`, which would lose what is buffered
  // If this is set, the ops of `scf` may stay, and so may what is inside them. It is told whether any has.
  bool *has_left_scf;
} weft_llvm_options;

// Lowers the ops inside the op of a pass. It does not reconcile casts.
bool weft_llvm_convert(weft_pass *pass, const weft_llvm_options *options);

// The `state` of such a conversion.
typedef struct weft_llvm_state {
  weft_llvm_options options;
  weft_op *root;
  const weft_type *index;   // what `index` becomes
  const weft_type *pointer; // in address space 0
  weft_arena arena;
  weft_map tables;        // see symbols.c
  weft_map continuations; // see assert.c
} weft_llvm_state;

static inline weft_llvm_state *weft_llvm_state_of(const weft_conversion *conversion) { return conversion->state; }

// ---- unroll.c

// The `fallback` of the conversion.
bool weft_llvm_unroll(weft_conversion *conversion, weft_op *op);

// ---- layout.c: what the nearest data layout on `op` or round it says

// The width of `index` in a `dlti.dl_spec`; 0 if there is none.
uint32_t weft_llvm_layout_index_width(const weft_op *op);
// The bits of a pointer in an `llvm.data_layout`; 64 if there is none.
uint32_t weft_llvm_layout_pointer_width(const weft_op *op, int64_t address_space);
// Reports an error at `op` unless `layout` is a string that LLVM reads as a data layout.
bool weft_llvm_layout_check(weft_context *context, const weft_op *op, const weft_attr *layout);

// ---- types.c

// The `convert_type` of the conversion. Hooks call weft_conversion_type, which remembers its answers.
const weft_type *weft_llvm_convert_type(weft_conversion *conversion, const weft_type *type);
// The type of a pointer to the elements of a memref; NULL if its memory space is not a number.
const weft_type *weft_llvm_element_pointer(weft_context *context, const weft_type *memref);

// ---- build.c

// The constant `value : index`, of the type that `index` becomes.
weft_value *weft_llvm_make_index(const weft_conversion *conversion, const weft_builder *builder, int64_t value);
weft_value *weft_llvm_make_wide_index(const weft_builder *builder, int64_t value); // of 64 bits, whatever `index` has
weft_value *weft_llvm_make_poison(const weft_builder *builder, const weft_type *type);
// An op such as `weft_llvm_add_info`, whose result has the type of its operands, with no flags.
weft_value *weft_llvm_make_binary(const weft_builder *builder, const weft_op_info *info, weft_value *lhs,
                                  weft_value *rhs);
// An op such as `weft_llvm_ptrtoint_info`.
weft_value *weft_llvm_make_cast(const weft_builder *builder, const weft_op_info *info, weft_value *source,
                                const weft_type *type);

// Where a part is in an aggregate: `WEFT_LLVM_AT(3, dimension)`.
typedef struct weft_llvm_position {
  const int64_t *indices;
  uint32_t count;
} weft_llvm_position;
#define WEFT_LLVM_AT(...)                                                                                              \
  ((weft_llvm_position){(const int64_t[]){__VA_ARGS__}, sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t)})

weft_value *weft_llvm_make_extract(const weft_builder *builder, weft_value *aggregate, weft_llvm_position position);
weft_value *weft_llvm_make_insert(const weft_builder *builder, weft_value *aggregate, weft_value *part,
                                  weft_llvm_position position);

// The address of element `index` of an array of `element`; of element `constant` if `index` is NULL and that is not
// WEFT_LLVM_DYNAMIC_INDEX.
weft_value *weft_llvm_make_offset(const weft_builder *builder, weft_value *base, const weft_type *element,
                                  weft_value *index, int32_t constant, weft_llvm_no_wrap flags);
weft_value *weft_llvm_make_alloca(const weft_builder *builder, const weft_type *element, weft_value *count);
weft_value *weft_llvm_make_load(const weft_builder *builder, const weft_type *type, weft_value *address);
weft_op *weft_llvm_make_store(const weft_builder *builder, weft_value *value, weft_value *address);
weft_op *weft_llvm_make_memcpy(const weft_builder *builder, weft_value *target, weft_value *source, weft_value *size);
// Calls the function with the string `name` or, if that is NULL, the first argument. `result` is NULL for none.
weft_op *weft_llvm_make_call(const weft_builder *builder, const weft_attr *name, weft_value_list arguments,
                             const weft_type *result);
const weft_attr *weft_llvm_linkage_of(weft_context *context, weft_llvm_linkage linkage);
// An external function with no body yet. `type` is an !llvm.func.
weft_op *weft_llvm_make_function(const weft_builder *builder, const weft_attr *name, const weft_type *type);
// A global with no initializer. `value` may be NULL.
weft_op *weft_llvm_make_global(const weft_builder *builder, const weft_attr *name, const weft_type *type,
                               const weft_attr *value, weft_llvm_linkage linkage, bool is_constant);

// ---- descriptor.c: what a memref becomes

// The fields of a ranked descriptor. The last two are arrays, and are left out for rank 0.
enum { WEFT_LLVM_ALLOCATED, WEFT_LLVM_ALIGNED, WEFT_LLVM_OFFSET, WEFT_LLVM_SIZES, WEFT_LLVM_STRIDES };
// The fields of an unranked one: the rank, and the address of a ranked one.
enum { WEFT_LLVM_RANK, WEFT_LLVM_RANKED };

// The *parts* of a descriptor are its scalars in order, as a function takes them. `descriptor` is a converted type.
weft_type_list weft_llvm_descriptor_part_types(weft_context *context, const weft_type *descriptor);
weft_value *weft_llvm_descriptor_pack(const weft_builder *builder, const weft_type *descriptor, weft_value_list parts);
weft_value_list weft_llvm_descriptor_unpack(const weft_builder *builder, weft_value *descriptor);

// Whether a memref is ranked, with no `?` among its sizes, strides and offset.
bool weft_llvm_is_static_memref(weft_context *context, const weft_type *memref);
// The descriptor of such a memref.
weft_value *weft_llvm_descriptor_of_static(weft_conversion *conversion, const weft_builder *builder,
                                           const weft_type *memref, weft_value *allocated, weft_value *aligned);
// The bytes of the ranked descriptor that an unranked one points at.
weft_value *weft_llvm_descriptor_size(weft_conversion *conversion, const weft_builder *builder, const weft_type *memref,
                                      weft_value *unranked);

// ---- symbols.c: the symbol table round `user`. Each look-up takes constant time.

// What a symbol was declared as, whether or not it has been lowered since.
typedef struct weft_llvm_symbol {
  const weft_type *function_type; // builtin or !llvm.func; NULL if it is not a function
  const weft_attr *attrs;         // the discardable ones, or NULL
  const weft_attr *convention;    // or NULL
} weft_llvm_symbol;

// NULL if no symbol has the string `name`.
const weft_llvm_symbol *weft_llvm_find_symbol(weft_conversion *conversion, const weft_op *user, const weft_attr *name);
// Records a new symbol that is in its table, and whose name was free. Fails for NULL.
bool weft_llvm_add_symbol(weft_conversion *conversion, const weft_op *symbol);
// Calls a function of the C library, and declares it first in the table if that has not been done. It is an error if
// the name is that of something else. `result` is NULL for none.
weft_op *weft_llvm_call_library(weft_conversion *conversion, const weft_builder *builder, const char *name,
                                weft_value_list arguments, const weft_type *result);
// Declares it without a call, to settle the order of declarations.
bool weft_llvm_declare_library(weft_conversion *conversion, const weft_op *user, const char *name,
                               weft_type_list inputs, const weft_type *result);
// Adds a private constant first in the table, called `stem`, `stem_0`, `stem_1` or the like.
weft_op *weft_llvm_add_constant(weft_conversion *conversion, const weft_op *user, const char *stem,
                                const weft_type *type, const weft_attr *value);

#endif
