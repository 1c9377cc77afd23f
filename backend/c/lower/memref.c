// memref.c: lowers the ops of `memref` to arithmetic on the struct that describes a buffer.
//
// What the type says of a size, stride or offset is a constant, and the rest is read from the struct. Like the builders
// that they call, the functions here give NULL for NULL, so a failure is noticed once, when the op is replaced.
#include "c/lower/lower.h"

#include "c11.def.h"
#include "ir/context.h"
#include "ir/layout.h"
#include "weft/conversion.h"

#include <assert.h>

enum { MALLOC_ALIGNMENT = 8, COPY_RANK_LIMIT = 64 };

typedef struct maker {
  weft_conversion *conversion;
  weft_context *context;
  weft_builder at;
  const weft_type *index;
} maker;

static maker before(weft_conversion *conversion, weft_op *op) {
  weft_context *context = conversion->context;
  return (maker){conversion, context, weft_conversion_before(conversion, op), weft_type_index(context)};
}

static const weft_attr *text(const maker *self, const char *name) {
  return weft_attr_string(self->context, weft_str_of(name));
}
static const weft_type *pointer_to(const maker *self, const weft_type *type) {
  return type ? weft_emitc_ptr_type_get(self->context, type) : NULL;
}
static uint32_t viewed(const maker *self) { return ((const weft_c_lowering *)self->conversion->state)->viewed; }

// ---- Arithmetic on indices, which is done at once if it can be

static weft_value *number(const maker *self, uint64_t value) {
  const weft_attr *attr = weft_attr_integer(self->context, self->index, (int64_t)value);
  return attr ? weft_op_result(weft_emitc_constant_build(&self->at, attr, self->index)) : NULL;
}

static bool is_known(const weft_value *value, uint64_t *known) {
  const weft_attr *attr = value ? weft_value_constant(value) : NULL;
  *known = weft_attr_is(attr, WEFT_ATTR_INTEGER) ? (uint64_t)weft_attr_int(attr) : 0;
  return weft_attr_is(attr, WEFT_ATTR_INTEGER);
}

static weft_value *add(const maker *self, weft_value *a, weft_value *b) {
  uint64_t x, y;
  bool knows_a = is_known(a, &x), knows_b = is_known(b, &y);
  if (knows_a && knows_b)
    return number(self, x + y);
  return knows_a && !x ? b : knows_b && !y ? a : weft_op_result(weft_emitc_add_build(&self->at, a, b, self->index));
}

static weft_value *multiply(const maker *self, weft_value *a, weft_value *b) {
  uint64_t x, y;
  bool knows_a = is_known(a, &x), knows_b = is_known(b, &y);
  if ((knows_a && (knows_b || !x)) || (knows_b && !y))
    return number(self, x * y);
  return x == 1 ? b : y == 1 ? a : weft_op_result(weft_emitc_mul_build(&self->at, a, b, self->index));
}

// ---- Reading the struct

static weft_value *part(const maker *self, weft_value *memref, const char *name, weft_value *dimension,
                        const weft_type *type) {
  return weft_op_result(weft_c11_part_build(&self->at, text(self, name), memref, dimension, type));
}

static weft_value *extent(const maker *self, weft_value *memref, const char *name, uint32_t dimension, int64_t stated) {
  return stated != WEFT_DYNAMIC ? number(self, (uint64_t)stated)
                                : part(self, memref, name, number(self, dimension), self->index);
}

// The element of a converted memref, as an lvalue.
static weft_value *place(const maker *self, weft_value *memref, weft_value_list indices) {
  weft_layout layout = memref && indices.items ? weft_layout_of(self->context, memref->type) : (weft_layout){0};
  if (!layout.strides)
    return NULL;
  const weft_type *element = memref->type->type;
  weft_value *position = layout.offset == WEFT_DYNAMIC ? part(self, memref, "offset", NULL, self->index)
                                                       : number(self, (uint64_t)layout.offset);
  for (uint32_t i = 0; i < indices.count; i++)
    position =
        add(self, position, multiply(self, indices.items[i], extent(self, memref, "strides", i, layout.strides[i])));
  if (weft_type_layout(memref->type)) // a stride may be negative
    position = weft_op_result(weft_emitc_cast_build(&self->at, position, weft_emitc_ptrdiff_t_type_get(self->context)));
  return weft_op_result(
      weft_emitc_subscript_build(&self->at, part(self, memref, "aligned", NULL, pointer_to(self, element)),
                                 (weft_value_list){&position, 1}, weft_emitc_lvalue_type_get(self->context, element)));
}

// C11 6.5p7 lets only characters and memcpy reach an object of another type.
static weft_value *address_if_aliased(const maker *self, weft_value *place) {
  const weft_type *element = weft_emitc_lvalue_type_content(place->type);
  if (!(viewed(self) & weft_c_element_bits(element)) || weft_type_width(element) == 8)
    return NULL;
  return weft_op_result(weft_emitc_address_of_build(&self->at, place));
}

static weft_op *load(const maker *self, weft_value *place) {
  weft_value *address = place ? address_if_aliased(self, place) : NULL;
  return address ? weft_c11_read_build(&self->at, address, weft_emitc_lvalue_type_content(place->type))
         : place ? weft_emitc_load_build(&self->at, place)
                 : NULL;
}

static weft_op *store(const maker *self, weft_value *place, weft_value *value) {
  weft_value *address = place ? address_if_aliased(self, place) : NULL;
  return address ? weft_c11_write_build(&self->at, address, value) : weft_emitc_assign_build(&self->at, place, value);
}

bool weft_c11_load_lower(weft_conversion *conversion, weft_op *op) {
  maker self = before(conversion, op);
  weft_value *element = place(&self, weft_conversion_value(conversion, weft_memref_load_memref(op)),
                              weft_conversion_values(conversion, weft_memref_load_indices(op)));
  return weft_conversion_replace_op(conversion, op, load(&self, element));
}

bool weft_c11_store_lower(weft_conversion *conversion, weft_op *op) {
  maker self = before(conversion, op);
  weft_value *element = place(&self, weft_conversion_value(conversion, weft_memref_store_memref(op)),
                              weft_conversion_values(conversion, weft_memref_store_indices(op)));
  weft_value *value = weft_conversion_value(conversion, weft_memref_store_value(op));
  return weft_conversion_replace_op(conversion, op, store(&self, element, value));
}

// A loop for each dimension.
bool weft_c11_copy_lower(weft_conversion *conversion, weft_op *op) {
  maker self = before(conversion, op);
  weft_value *source = weft_conversion_value(conversion, weft_memref_copy_source(op));
  weft_value *target = weft_conversion_value(conversion, weft_memref_copy_target(op)), *indices[COPY_RANK_LIMIT];
  if (!source || !target)
    return false;
  weft_shape shape = weft_type_shape(source->type);
  if (shape.rank > COPY_RANK_LIMIT)
    return weft_conversion_refuse(conversion, "its rank is more than %d", COPY_RANK_LIMIT);
  for (uint32_t i = 0; i < shape.rank; i++) {
    weft_value *size = extent(&self, source, "sizes", i, shape.sizes[i]), *zero = number(&self, 0);
    weft_op *loop = weft_emitc_for_build(&self.at, zero, size, number(&self, 1));
    weft_block *body = loop ? weft_block_create(self.context, weft_emitc_for_body(loop)) : NULL;
    if (!body || !(indices[i] = weft_block_add_argument(self.context, body, self.index, op->loc)))
      return false;
    self.at = (weft_builder){self.context, body, NULL, op->loc};
    if (!(self.at.next = weft_emitc_yield_build(&self.at, NULL)))
      return false;
  }
  weft_value *value = weft_op_result(load(&self, place(&self, source, (weft_value_list){indices, shape.rank})));
  weft_value *element = place(&self, target, (weft_value_list){indices, shape.rank});
  return weft_conversion_replace_op(conversion, op, store(&self, element, value));
}

// ---- Making the struct

// The parts of the struct. The strides follow the sizes.
enum { ALLOCATED, ALIGNED, OFFSET, FIRST_SIZE };

// The parts of a memref whose elements are in a row. Its two pointers are the caller's to fill in.
typedef struct new_buffer {
  const weft_type *type;
  weft_value **parts, *element_count;
} new_buffer;

// `type` is NULL on failure.
static new_buffer lay_out(const maker *self, const weft_op *op, weft_operands dynamic_sizes) {
  const weft_type *type = weft_conversion_type(self->conversion, op->results->type);
  weft_shape shape = weft_type_shape(op->results->type);
  weft_value **parts = WEFT_NEW(&self->context->scratch, weft_value *, FIRST_SIZE + 2 * (size_t)shape.rank);
  weft_layout layout = type ? weft_layout_of(self->context, type) : (weft_layout){0};
  if (!parts || !layout.strides)
    return (new_buffer){0};
  weft_value *count = number(self, 1);
  bool is_in_a_row = !layout.offset;
  parts[OFFSET] = number(self, 0);
  for (uint32_t i = shape.rank; i--;) {
    uint64_t stride;
    is_in_a_row &=
        layout.strides[i] != WEFT_DYNAMIC && is_known(count, &stride) && stride == (uint64_t)layout.strides[i];
    bool is_dynamic = shape.sizes[i] == WEFT_DYNAMIC;
    assert((!is_dynamic || dynamic_sizes.count) && "each dynamic size is an operand");
    parts[FIRST_SIZE + i] =
        is_dynamic ? dynamic_sizes.items[--dynamic_sizes.count].value : number(self, (uint64_t)shape.sizes[i]);
    parts[FIRST_SIZE + shape.rank + i] = count;
    count = multiply(self, parts[FIRST_SIZE + i], count);
  }
  if (weft_type_layout(type) && !is_in_a_row)
    return weft_conversion_refuse(self->conversion, "the elements of a new buffer must be in a row"), (new_buffer){0};
  return (new_buffer){type, parts, count};
}

static bool describe(const maker *self, weft_op *op, new_buffer made, weft_value *allocated, weft_value *aligned) {
  made.parts[ALLOCATED] = allocated;
  made.parts[ALIGNED] = aligned;
  weft_value_list parts = {made.parts, FIRST_SIZE + 2 * weft_type_shape(made.type).rank};
  return weft_conversion_replace_op(self->conversion, op, weft_c11_describe_build(&self->at, parts, made.type));
}

static weft_value *size_of(const maker *self, new_buffer made) {
  return multiply(self, made.element_count, weft_op_result(weft_c11_size_of_build(&self->at, made.type->type)));
}

static weft_value *allocate(const maker *self, const char *function, weft_value_list arguments, new_buffer made) {
  return weft_op_result(
      weft_c11_invoke_build(&self->at, text(self, function), arguments, pointer_to(self, made.type->type)));
}

bool weft_c11_alloc_lower(weft_conversion *conversion, weft_op *op) {
  maker self = before(conversion, op);
  new_buffer made = lay_out(&self, op, weft_memref_alloc_dynamic_sizes(op));
  if (!made.type)
    return false;
  uint64_t alignment = weft_memref_alloc_alignment(op) ? (uint64_t)weft_attr_int(weft_memref_alloc_alignment(op)) : 1;
  bool is_strict = alignment > MALLOC_ALIGNMENT;
  weft_value *arguments[] = {size_of(&self, made), number(&self, alignment)};
  weft_value *data =
      allocate(&self, is_strict ? "weft_aligned_alloc" : "malloc", (weft_value_list){arguments, 1 + is_strict}, made);
  return describe(&self, op, made, data, data);
}

bool weft_c11_get_global_lower(weft_conversion *conversion, weft_op *op) {
  maker self = before(conversion, op);
  new_buffer made = lay_out(&self, op, (weft_operands){0});
  if (!made.type)
    return false;
  weft_value *data = weft_op_result(
      weft_c11_address_build(&self.at, weft_memref_get_global_name(op), pointer_to(&self, made.type->type)));
  return describe(&self, op, made, data, data);
}

static weft_value *cast(const maker *self, weft_value *value, const weft_type *type) {
  return weft_op_result(weft_emitc_cast_build(&self->at, value, type));
}

bool weft_c11_view_lower(weft_conversion *conversion, weft_op *op) {
  maker self = before(conversion, op);
  new_buffer made = lay_out(&self, op, weft_memref_view_sizes(op));
  if (!made.type)
    return false;
  weft_value *source = weft_memref_view_source(op);
  const weft_type *bytes = pointer_to(&self, source->type->type), *elements = pointer_to(&self, made.type->type);
  weft_value *start = weft_op_result(weft_emitc_add_build(&self.at, part(&self, source, "aligned", NULL, bytes),
                                                          weft_memref_view_byte_shift(op), bytes));
  weft_value *allocated = cast(&self, part(&self, source, "allocated", NULL, bytes), elements);
  return describe(&self, op, made, allocated, cast(&self, start, elements));
}

// ---- Buffers that last until their scope ends
//
// One of a known size that is made at most once is an array at the start of the scope. C has nothing for the others, so
// they come from the heap, and are kept in a list that each way out of the scope frees.

static weft_value *variable(const maker *self, const weft_op *scope, const char *initial, const weft_type *type) {
  assert(weft_op_regions(scope).count && "a scope has a region");
  weft_block *entry = weft_op_entry(scope);
  const weft_attr *value = weft_emitc_text_attr_get(self->context, text(self, initial));
  weft_builder at = {self->context, entry, self->at.block == entry ? self->at.next : entry->first, self->at.loc};
  return value ? weft_op_result(weft_emitc_variable_build(&at, value, type)) : NULL;
}

static weft_value *alloca_list(const maker *self, const weft_op *scope) {
  weft_c_lowering *state = self->conversion->state;
  const weft_type *link = pointer_to(self, weft_emitc_opaque_type_get(self->context, text(self, "void")));
  weft_value *list = weft_map_get(&state->alloca_lists, scope);
  if (list || !link)
    return list;
  weft_value *head = variable(self, scope, "0", weft_emitc_lvalue_type_get(self->context, link));
  if (!head || !weft_value_set_name(self->context, head, text(self, "allocas")))
    return NULL;
  weft_builder at = {self->context, weft_value_block(head), weft_value_op(head)->next, self->at.loc};
  list = weft_op_result(weft_emitc_address_of_build(&at, head));
  for (at.block = weft_op_entry(scope); list && at.block; at.block = at.block->next) {
    at.next = at.block->last;
    if (!weft_op_edges(at.next).count &&
        !weft_c11_invoke_build(&at, text(self, "weft_free_allocas"), (weft_value_list){&list, 1}, NULL))
      return NULL;
  }
  return weft_map_set(&state->alloca_lists, &state->arena, scope, list) ? list : NULL;
}

static weft_value *array(const maker *self, const weft_op *scope, new_buffer made, uint64_t count, uint64_t alignment) {
  const weft_type *i64 = weft_type_integer(self->context, 64, WEFT_SIGNLESS), *element = made.type->type;
  const weft_attr *size = weft_attr_integer(self->context, i64, count ? (int64_t)count : 1);
  const weft_attr *sizes = size ? weft_attr_dense_array(self->context, i64, (weft_attr_list){&size, 1}) : NULL;
  weft_value *data =
      sizes ? variable(self, scope, "", weft_emitc_array_of_type_get(self->context, sizes, element)) : NULL;
  if (data && alignment &&
      !weft_op_set_attr(self->context, weft_value_op(data), WEFT_STR("alignment"),
                        weft_attr_integer(self->context, i64, (int64_t)alignment)))
    return NULL;
  return data;
}

bool weft_c11_alloca_lower(weft_conversion *conversion, weft_op *op) {
  maker self = before(conversion, op);
  new_buffer made = lay_out(&self, op, weft_memref_alloca_dynamic_sizes(op));
  if (!made.type)
    return false;
  const weft_op *scope = op;
  bool may_repeat = false;
  do { // the regions of a reduction come after its body, so a `parallel` frees nothing
    may_repeat |= scope->block->previous != NULL;
    scope = weft_op_parent(scope);
    if (!scope)
      return weft_conversion_refuse(conversion, "it is not in a function");
    may_repeat |= weft_op_is(scope, &weft_scf_while_info) || weft_op_is(scope, &weft_scf_parallel_info) ||
                  weft_op_is(scope, &weft_emitc_for_info) || weft_op_is(scope, &weft_emitc_do_info);
  } while (!weft_op_has_trait(scope, &weft_builtin_automatic_allocation_scope_info) ||
           weft_op_is(scope, &weft_scf_parallel_info));
  const weft_attr *stated = weft_memref_alloca_alignment(op);
  uint64_t count, alignment = stated ? (uint64_t)weft_attr_int(stated) : 0;
  uint64_t least = alignment > MALLOC_ALIGNMENT ? alignment : MALLOC_ALIGNMENT;
  if (!may_repeat && is_known(made.element_count, &count)) {
    weft_value *data = array(&self, scope, made, count, stated || viewed(&self) ? least : 0);
    return describe(&self, op, made, data, data);
  }
  weft_value *arguments[] = {alloca_list(&self, scope), size_of(&self, made), number(&self, least)};
  weft_value *data = allocate(&self, "weft_alloca", (weft_value_list){arguments, 3}, made);
  return describe(&self, op, made, data, data);
}
