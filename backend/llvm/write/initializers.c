// initializers.c: the region of a global, as one constant expression.
//
// LLVM has no constant `insertvalue`, so a chain of them is gathered into a tree of the parts that it sets. The chain
// is read from its end, so the first value that a part is given is the one that it keeps.
#include "llvm/write/writer.h"

enum { NESTING_LIMIT = 64, STEP_LIMIT = WEFT_LLVM_ELEMENT_LIMIT };

typedef struct part {
  const weft_value *value; // what it is, apart from `parts`; NULL if that is up to the part round it
  weft_map parts;          // by index + 1
} part;

typedef struct initializer {
  weft_llvm_writer *writer;
  uint32_t depth, steps;
} initializer;

static void put_part(initializer *self, const weft_type *type, part *whole, const weft_value *filler);

static const void *key_of(uint64_t index) {
  return (const void *)(uintptr_t)(index + 1); // NOLINT(performance-no-int-to-ptr): it is only compared
}

static void insert(weft_arena *arena, part *at, const weft_op *insertion) {
  const weft_attr *position = weft_llvm_insertvalue_position(insertion);
  for (size_t i = 0; i < weft_attr_length(position) && !at->value; i++) {
    const void *key = key_of((uint64_t)weft_attr_int_item(position, i));
    part *inner = weft_map_get(&at->parts, key);
    if (!inner && !((inner = WEFT_NEW(arena, part, 1)) && weft_map_set(&at->parts, arena, key, inner)))
      return;
    at = inner;
  }
  if (!at->value)
    at->value = weft_llvm_insertvalue_value(insertion);
}

// Returns what the chain that gives `whole` its value starts from.
static const weft_value *gather(initializer *self, part *whole) {
  const weft_value *value = whole->value;
  whole->value = NULL;
  for (const weft_op *op; weft_op_is(op = weft_value_op(value), &weft_llvm_insertvalue_info); self->steps++) {
    insert(&self->writer->context->scratch, whole, op);
    value = weft_llvm_insertvalue_container(op);
  }
  return value;
}

static void put_operand(initializer *self, const char *prefix, const weft_value *value) {
  weft_llvm_put(self->writer, prefix);
  weft_llvm_put_type(self->writer, value->type);
  weft_llvm_put(self->writer, " ");
  put_part(self, value->type, &(part){.value = value}, NULL);
}

static void put_indices(initializer *self, const weft_op *op) {
  const weft_attr *indices = weft_llvm_getelementptr_raw_constant_indices(op);
  const weft_use *dynamic = weft_llvm_getelementptr_dynamic_indices(op).items;
  for (size_t i = 0; i < weft_attr_length(indices); i++) {
    if (weft_attr_int_item(indices, i) == WEFT_LLVM_DYNAMIC_INDEX)
      put_operand(self, ", ", dynamic++->value);
    else
      weft_buffer_format(&self->writer->out, ", i32 %d", (int)weft_attr_int_item(indices, i));
  }
}

// "Constant Expressions".
static void put_expression(initializer *self, const weft_op *op) {
  static const weft_op_info *const allowed[] = {
      &weft_llvm_getelementptr_info, &weft_llvm_trunc_info,   &weft_llvm_ptrtoint_info,
      &weft_llvm_inttoptr_info,      &weft_llvm_bitcast_info, &weft_llvm_addrspacecast_info,
      &weft_llvm_add_info,           &weft_llvm_sub_info,     &weft_llvm_xor_info};
  weft_llvm_writer *writer = self->writer;
  size_t row = 0;
  while (row < WEFT_COUNT(allowed) && !weft_op_is(op, allowed[row]))
    row++;
  if (row == WEFT_COUNT(allowed)) {
    writer->op = op;
    weft_llvm_fail(writer, "it is in an initializer, and LLVM has no such constant");
    return;
  }
  weft_llvm_put(writer, strchr(weft_op_name(op), '.') + 1);
  if (weft_op_is(op, &weft_llvm_getelementptr_info)) {
    weft_llvm_put_flags(writer, op);
    weft_llvm_put(writer, " (");
    weft_llvm_put_type(writer, weft_llvm_getelementptr_elem_type(op));
    put_operand(self, ", ", op->operands[0].value);
    put_indices(self, op);
  } else if (op->operand_count == 2) {
    put_operand(self, " (", op->operands[0].value);
    put_operand(self, ", ", op->operands[1].value);
  } else {
    put_operand(self, " (", op->operands[0].value);
    weft_llvm_put(writer, " to ");
    weft_llvm_put_type(writer, op->results->type);
  }
  weft_llvm_put(writer, ")");
}

static void put_parts(initializer *self, const weft_type *type, const part *whole, const weft_value *filler) {
  weft_llvm_writer *writer = self->writer;
  weft_llvm_aggregate aggregate = weft_llvm_aggregate_of(type);
  if (!weft_llvm_filler(weft_value_op(filler)))
    weft_llvm_fail(writer, "an initializer can only insert into poison, undef or zero");
  weft_llvm_put(writer, aggregate.open);
  for (uint64_t i = 0; i < aggregate.count && weft_llvm_is_writing(writer); i++) {
    part *inner = weft_map_get(&whole->parts, key_of(i));
    put_part(self, weft_llvm_begin_part(writer, &aggregate, i), inner ? inner : &(part){0}, filler);
  }
  weft_llvm_put(writer, aggregate.close);
}

static void put_part(initializer *self, const weft_type *type, part *whole, const weft_value *filler) {
  if (self->depth == NESTING_LIMIT || ++self->steps > STEP_LIMIT)
    weft_llvm_fail(self->writer, "its initializer is too deep or too large");
  if (!weft_llvm_is_writing(self->writer))
    return;
  self->depth++;
  const weft_value *value = whole->value ? gather(self, whole) : filler;
  if (whole->parts.count)
    put_parts(self, type, whole, value);
  else if (!weft_llvm_put_literal(self->writer, weft_value_op(value)))
    put_expression(self, weft_value_op(value));
  self->depth--;
}

void weft_llvm_put_initializer(weft_llvm_writer *self, const weft_region *region) {
  const weft_op *end = region->first->last;
  if (!weft_op_is(end, &weft_llvm_return_info)) {
    weft_llvm_fail(self, "its initializer must end with llvm.return");
    return;
  }
  const weft_value *value = end->operands->value;
  put_part(&(initializer){.writer = self}, value->type, &(part){.value = value}, value);
}
