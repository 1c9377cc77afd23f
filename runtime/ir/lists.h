// lists.h: the parts of an op as the plain lists that builders take, and ops that are made again from them.
//
// Every list is in the context's scratch arena, which the caller rewinds. One that memory has run out for has no
// `items`, and a count of 0.
#ifndef WEFT_IR_LISTS_H
#define WEFT_IR_LISTS_H

#include "support/arena.h"
#include "weft/ir.h"

typedef WEFT_VECTOR(weft_value *) weft_value_vector;
typedef WEFT_VECTOR(const weft_attr *) weft_attr_vector;

weft_value_list weft_operand_values(weft_context *context, weft_operands operands);
// The same, after another value. It fails if that is NULL.
weft_value_list weft_operand_values_after(weft_context *context, weft_value *first, weft_operands rest);
weft_value_list weft_result_values(weft_context *context, weft_op *op);
weft_type_list weft_operand_types(weft_context *context, const weft_op *op);
weft_type_list weft_result_types(weft_context *context, const weft_op *op);
// It fails if one of the values is NULL.
weft_type_list weft_value_types(weft_context *context, weft_value_list values);
weft_block_list weft_successor_blocks(weft_context *context, const weft_op *op);

// What weft_op_create would make an equal op from, but for the contents of its regions.
weft_op_parts weft_op_parts_of(weft_context *context, const weft_op *op);
// Makes an op just before `old`, and moves the contents of the regions of `old` into it. Returns NULL if memory runs
// out, or has done for one of the lists.
weft_op *weft_op_remake(weft_context *context, weft_op *old, const weft_op_parts *parts);

// Adds an argument of each type. Returns false if `block` is NULL, or if memory runs out or has done for the list.
bool weft_block_add_arguments(weft_context *context, weft_block *block, weft_type_list types, weft_loc loc);
// Adds an argument for each result of `op`, and gives it the uses of that.
bool weft_block_take_results(weft_context *context, weft_block *block, weft_op *op);

#endif
