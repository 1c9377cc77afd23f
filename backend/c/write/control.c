// control.c: branches as `goto`, and regions as C's own choices and loops.
//
// The arguments of a block and the results of a region are variables, which are assigned on the way there. A value that
// a loop carries shares its variable with the result that it ends as.
#include "c/write/writer.h"

#include "c11.def.h"

#include <assert.h>

static weft_operands operands_from(const weft_op *op, uint32_t first) {
  return (weft_operands){op->operands + first, op->operand_count - first};
}

static void put_line(weft_c_writer *self, const char *text) {
  weft_c_start_line(self);
  weft_c_put(self, text);
}

// `word (value) {`, on a line that has been started.
static void open_test(weft_c_writer *self, const char *word, const weft_value *value, bool is_negated) {
  weft_c_print(self, "%s (", word);
  if (is_negated)
    weft_c_put_negation(self, value);
  else
    weft_c_put_value(self, value, WEFT_C_ANY);
  weft_c_put(self, ") ");
  weft_c_open(self);
}

// ---- Branches

// The edge of a branch that is written last, and needs no `goto` if its block is the next.
static const weft_edge *last_edge(const weft_op *op) {
  weft_edges edges = weft_op_edges(op);
  assert(edges.count && "a branch has a successor");
  bool is_choice = weft_op_is(op, &weft_cf_cond_br_info);
  return edges.items + (is_choice && edges.items[0].block != op->block->next);
}

static bool falls_through(const weft_edge *edge) {
  return edge == last_edge(edge->owner) && edge->block == edge->owner->block->next;
}

static void write_jump(weft_c_writer *self, weft_branch branch) {
  assert(branch.edge && "the branch has been stepped to a successor");
  weft_c_transfer(self, branch.edge->block, NULL, branch.operands);
  if (!falls_through(branch.edge)) {
    weft_c_start_line(self);
    weft_c_print(self, "goto block%u;\n", (unsigned)branch.edge->block->mark);
  }
}

static void write_branch(weft_c_writer *self, const weft_op *op) {
  weft_branch last = {.op = op}, other = last;
  while (weft_branch_next(&last) && last.edge != last_edge(op))
    other = last;
  if (weft_op_is(op, &weft_cf_cond_br_info)) {
    bool is_negated = !other.edge;
    if (is_negated)
      other = last, weft_branch_next(&other);
    weft_c_start_line(self);
    open_test(self, "if", op->operands->value, is_negated);
    write_jump(self, other);
    weft_c_close(self, "\n");
  }
  write_jump(self, last);
}

static void open_switch(weft_c_writer *self, const weft_value *flag) {
  put_line(self, "switch (");
  bool is_bool = weft_c_integer_width(flag->type) == 1, is_inline = weft_c_plan_of(self, flag)->is_inline;
  if (is_bool || (is_inline && weft_c_integer_width(flag->type))) // so that each case is within the range of its type
    weft_c_print(self, "(%s)", is_bool ? "int" : weft_c_type(self, flag->type));
  weft_c_put_value(self, flag, WEFT_C_UNARY);
  weft_c_put(self, ") {\n");
}

// Returns false, and writes nothing, if the case has come before.
static bool open_case(weft_c_writer *self, weft_map *seen, int64_t number, const weft_type *type) {
  const weft_type *known_type = weft_c_integer_width(type) ? type : weft_type_integer(self->context, 64, WEFT_SIGNLESS);
  weft_c_integer *value = known_type ? WEFT_NEW(&self->locals, weft_c_integer, 1) : NULL;
  if (!value)
    return false;
  *value = weft_c_integer_as((uint64_t)number, known_type);
  weft_str key = {(const char *)&value->bits, sizeof value->bits};
  if (weft_map_get_text(seen, key) || !weft_map_set_text(seen, &self->locals, key, value))
    return false;
  put_line(self, "case ");
  weft_c_put_integer(self, *value);
  weft_c_put(self, ": ");
  weft_c_open(self);
  return true;
}

static void write_switch_branch(weft_c_writer *self, const weft_op *op) {
  const weft_value *flag = weft_cf_switch_flag(op);
  weft_branch branch = {.op = op};
  weft_branch_next(&branch);
  weft_branch otherwise = branch;
  weft_map seen = {0};
  open_switch(self, flag);
  for (size_t i = 0; weft_branch_next(&branch); i++) {
    if (open_case(self, &seen, weft_attr_int_item(weft_cf_switch_case_values(op), i), flag->type)) {
      write_jump(self, branch);
      weft_c_close(self, "\n");
    }
  }
  put_line(self, "}\n");
  write_jump(self, otherwise);
}

void weft_c_write_region(weft_c_writer *self, const weft_region *region) {
  for (weft_block *block = region->first->next; block; block = block->next) {
    block->mark = ++self->label_count;
    for (uint32_t i = 0; i < block->argument_count; i++) {
      weft_c_declare(self, block->arguments[i], NULL);
      weft_c_excuse(self, block->arguments[i]);
    }
  }
  for (const weft_block *block = region->first; block; block = block->next) {
    if (block->incoming && (block->incoming->next || !falls_through(block->incoming)))
      weft_c_put_label(self, "block", block->mark);
    weft_c_write_block(self, block);
  }
}

// ---- Choices

static void declare_results(weft_c_writer *self, const weft_op *op) {
  for (uint32_t i = 0; i < op->result_count; i++)
    weft_c_declare(self, &op->results[i], NULL);
}

static void excuse_results(weft_c_writer *self, const weft_op *op) {
  for (uint32_t i = 0; i < op->result_count; i++)
    weft_c_excuse(self, &op->results[i]);
}

static void write_if(weft_c_writer *self, const weft_op *op) {
  const weft_region *arms = weft_op_regions(op).items;
  assert(arms && "an `if` of either dialect has two regions");
  bool has_else = arms[1].first && (op->result_count || arms[1].first->first != arms[1].first->last);
  declare_results(self, op);
  weft_c_start_line(self);
  open_test(self, "if", op->operands->value, false);
  weft_c_write_region(self, &arms[0]);
  if (has_else) {
    weft_c_close(self, " else ");
    weft_c_open(self);
    weft_c_write_region(self, &arms[1]);
  }
  weft_c_close(self, "\n");
  excuse_results(self, op);
}

static void write_case(weft_c_writer *self, const weft_region *region) {
  weft_c_write_region(self, region);
  put_line(self, "break;\n");
  weft_c_close(self, "\n");
}

static void write_switch(weft_c_writer *self, const weft_op *op) {
  weft_regions regions = weft_op_regions(op);
  const weft_attr *cases = weft_op_attr(op, WEFT_STR("cases"));
  weft_map seen = {0};
  declare_results(self, op);
  open_switch(self, op->operands->value);
  for (uint32_t i = 1; i < regions.count; i++)
    if (open_case(self, &seen, weft_attr_int_item(cases, i - 1), op->operands->value->type))
      write_case(self, &regions.items[i]);
  put_line(self, "default: ");
  weft_c_open(self);
  write_case(self, regions.items);
  put_line(self, "}\n");
  excuse_results(self, op);
}

// The region's mark is the number of the label after it, once a yield has needed one.
static void write_execute_region(weft_c_writer *self, const weft_op *op) {
  weft_region *region = weft_scf_execute_region_region(op);
  region->mark = 0;
  declare_results(self, op);
  weft_c_start_line(self);
  weft_c_open(self);
  weft_c_write_region(self, region);
  weft_c_close(self, "\n");
  if (region->mark)
    weft_c_put_label(self, "done", region->mark);
  excuse_results(self, op);
}

static void write_yield(weft_c_writer *self, const weft_op *op) {
  const weft_op *parent = weft_op_parent(op);
  bool is_while = weft_op_is(parent, &weft_scf_while_info);
  weft_c_transfer(self, is_while ? weft_scf_while_before(parent)->first : NULL, parent->results, operands_from(op, 0));
  if (op->block->next) {
    weft_region *region = op->block->region;
    region->mark = region->mark ? region->mark : ++self->label_count;
    weft_c_start_line(self);
    weft_c_print(self, "goto done%u;\n", (unsigned)region->mark);
  }
}

// ---- Loops

static void share(const weft_c_writer *self, const weft_value *value, const weft_value *declared) {
  weft_c_plan_of(self, value)->variable = weft_c_plan_of(self, declared)->variable;
}

static bool is_natural(const weft_c_writer *self, const weft_value *value) {
  weft_c_integer known = weft_c_known_integer(self, value);
  const weft_op *op = weft_value_op(value);
  return known.type
             ? !weft_c_is_negative(known)
             : weft_op_is(op, &weft_c11_part_info) && weft_str_is(weft_attr_bytes(weft_c11_part_member(op)), "sizes");
}

typedef struct counting {
  const weft_value *counter, *lower, *upper, *step;
  bool is_native, is_unsigned; // the first if it counts as C does
} counting;

// The type that the counter is compared in. An index has no sign in C, which does not matter if it stays natural.
static const weft_type *compared_type(const weft_c_writer *self, counting loop, bool is_unit) {
  const weft_type *type = loop.counter->type;
  bool is_index = type->kind == WEFT_TYPE_INDEX;
  if (loop.is_native || loop.is_unsigned == is_index ||
      (is_index && is_unit && is_natural(self, loop.lower) && is_natural(self, loop.upper)))
    return type;
  return weft_type_integer(self->context, weft_type_width(type), is_index ? WEFT_SIGNLESS : WEFT_UNSIGNED);
}

// The step wraps round, as it does after convert-scf-to-cf.
static void put_step(weft_c_writer *self, counting loop, const char *name) {
  const weft_type *type = loop.counter->type;
  if (loop.is_native || type->kind == WEFT_TYPE_INDEX || weft_type_width(type) < 32) {
    weft_c_print(self, "%s += ", name);
    weft_c_put_value(self, loop.step, WEFT_C_ANY);
    return;
  }
  const weft_type *word = weft_type_integer(self->context, weft_type_width(type), WEFT_UNSIGNED);
  if (!word)
    return;
  weft_c_print(self, "%s = (%s)((%s)%s + ", name, weft_c_type(self, type), weft_c_type(self, word), name);
  weft_c_put_cast(self, loop.step, word, WEFT_C_UNARY);
  weft_c_put(self, ")");
}

static void open_for(weft_c_writer *self, counting loop) {
  weft_c_integer step = weft_c_known_integer(self, loop.step);
  bool is_unit = step.type && step.bits == 1;
  const weft_type *type = loop.counter->type, *compared = compared_type(self, loop, is_unit);
  if (weft_c_integer_width(type) == 1)
    weft_c_fail(self, "C cannot count in a bool");
  if (!compared)
    return;
  const char *name = weft_c_name_value(self, loop.counter, "i");
  put_line(self, "for (");
  weft_c_put_named(self, weft_c_type(self, type), name);
  weft_c_put(self, " = ");
  weft_c_put_value(self, loop.lower, WEFT_C_ANY);
  weft_c_put(self, "; ");
  weft_c_integer upper = weft_c_known_integer(self, loop.upper);
  if (upper.type && !upper.bits && compared->kind == WEFT_TYPE_INDEX) // a compiler would warn that it is never less
    weft_c_put(self, "0");
  else {
    weft_c_put_cast(self, loop.counter, compared, WEFT_C_ADDITIVE);
    weft_c_put(self, " < ");
    weft_c_put_cast(self, loop.upper, compared, WEFT_C_ADDITIVE);
  }
  weft_c_put(self, "; ");
  if (is_unit && (compared == type || type->kind == WEFT_TYPE_INDEX))
    weft_c_print(self, "%s++", name);
  else
    put_step(self, loop, name);
  weft_c_put(self, ") ");
  weft_c_open(self);
}

static void write_for(weft_c_writer *self, const weft_op *op) {
  const weft_region *body = weft_op_regions(op).items;
  assert(body && "a `for` of either dialect has a region");
  weft_value *const *arguments = body->first->arguments;
  bool is_native = weft_op_is(op, &weft_emitc_for_info);
  for (uint32_t i = 0; i < op->result_count; i++) {
    const weft_value *result = &op->results[i], *carried = arguments[i + 1];
    bool is_named = weft_c_given_name(self, result).size;
    weft_c_declare(self, is_named ? result : carried, op->operands[i + 3].value);
    share(self, is_named ? carried : result, is_named ? result : carried);
  }
  open_for(self, (counting){arguments[0], op->operands[0].value, op->operands[1].value, op->operands[2].value,
                            is_native, !is_native && weft_scf_for_unsigned_cmp(op)});
  weft_c_write_region(self, body);
  weft_c_close(self, "\n");
  excuse_results(self, op);
}

static void write_parallel(weft_c_writer *self, const weft_op *op) {
  weft_value_list counters = weft_scf_parallel_inductions(op);
  const weft_use *bounds = op->operands;
  size_t rank = counters.count;
  for (uint32_t i = 0; i < op->result_count; i++)
    weft_c_declare(self, &op->results[i], weft_scf_parallel_inits(op).items[i].value);
  uint32_t indent = self->indent;
  for (size_t i = 0; i < rank; i++)
    open_for(self, (counting){counters.items[i], bounds[i].value, bounds[rank + i].value, bounds[2 * rank + i].value,
                              false, false});
  weft_c_write_region(self, weft_scf_parallel_body(op));
  while (self->indent > indent)
    weft_c_close(self, "\n");
  excuse_results(self, op);
}

static void write_reduce(weft_c_writer *self, const weft_op *op) {
  weft_regions reductions = weft_op_regions(op);
  for (uint32_t i = 0; i < reductions.count; i++) {
    const weft_block *block = reductions.items[i].first;
    share(self, block->arguments[0], &weft_op_parent(op)->results[i]);
    weft_c_declare(self, block->arguments[1], op->operands[i].value);
    weft_c_excuse(self, block->arguments[1]);
    weft_c_write_block(self, block);
  }
}

static void write_reduce_return(weft_c_writer *self, const weft_op *op) {
  weft_c_transfer(self, NULL, op->block->arguments[0], operands_from(op, 0));
}

// C11 6.8.5 lets a compiler assume that a loop ends, unless its condition is a constant. The IR does not.
static void write_while(weft_c_writer *self, const weft_op *op) {
  const weft_block *before = weft_scf_while_before(op)->first, *after = weft_scf_while_after(op)->first;
  for (uint32_t i = 0; i < before->argument_count; i++) {
    weft_c_declare(self, before->arguments[i], op->operands[i].value);
    weft_c_excuse(self, before->arguments[i]);
  }
  for (uint32_t i = 0; i < op->result_count; i++) {
    const weft_value *passed = before->last->operands[i + 1].value;
    if (passed->is_argument && weft_value_block(passed) == before)
      share(self, &op->results[i], passed);
    else
      weft_c_declare(self, &op->results[i], NULL);
    share(self, after->arguments[i], &op->results[i]);
  }
  put_line(self, "for (;;) ");
  weft_c_open(self);
  weft_c_write_block(self, before);
  weft_c_write_block(self, after);
  weft_c_close(self, "\n");
  excuse_results(self, op);
}

static void write_condition(weft_c_writer *self, const weft_op *op) {
  weft_c_transfer(self, NULL, weft_op_parent(op)->results, operands_from(op, 1));
  weft_c_start_line(self);
  open_test(self, "if", op->operands->value, true);
  put_line(self, "break;\n");
  weft_c_close(self, "\n");
}

static void write_do(weft_c_writer *self, const weft_op *op) {
  put_line(self, "do ");
  weft_c_open(self);
  weft_c_write_region(self, weft_emitc_do_body(op));
  weft_c_close(self, " while (");
  weft_c_put_op(self, weft_emitc_do_condition(op)->first->first);
  weft_c_put(self, ");\n");
}

static const weft_c_form forms[] = {
    {&weft_cf_br_info, .write = write_branch},
    {&weft_cf_cond_br_info, .write = write_branch},
    {&weft_cf_switch_info, .write = write_switch_branch},
    {&weft_scf_if_info, .write = write_if},
    {&weft_emitc_if_info, .write = write_if},
    {&weft_scf_index_switch_info, .write = write_switch},
    {&weft_emitc_switch_info, .write = write_switch},
    {&weft_scf_execute_region_info, .write = write_execute_region},
    {&weft_scf_yield_info, .write = write_yield},
    {&weft_emitc_yield_info, .write = write_yield},
    {&weft_scf_for_info, .write = write_for},
    {&weft_emitc_for_info, .write = write_for},
    {&weft_scf_parallel_info, .write = write_parallel},
    {&weft_scf_reduce_info, .write = write_reduce},
    {&weft_scf_reduce_return_info, .write = write_reduce_return},
    {&weft_scf_while_info, .write = write_while},
    {&weft_scf_condition_info, .write = write_condition},
    {&weft_emitc_do_info, .write = write_do},
};

const weft_c_forms weft_c_control_forms = {forms, WEFT_COUNT(forms)};
