// instructions.c: each op in a function as an instruction, by the template of its row.
//
// An op has the name of its instruction or intrinsic, and an attribute means the same in every op that has it. In a
// template, `$` and a letter stand for:
//
//   0 1 2  that operand, with its type    v  operand 1 alone       R  the type of the result
//   N      the name, and the flags        E  `elem_type`           P  `position`
//   C      `predicate`                    A  alignment and hints   W  `branch_weights`
//   T F    the first, second successor
#include "llvm/write/writer.h"

#include "support/text.h"

// A larger constant is given a name, so that the text grows with the input however often it is used.
enum { MOST_INLINE_PARTS = 16 };

typedef enum role {
  OVERFLOW,
  FAST_MATH,
  NO_WRAP,
  EXACT,
  DISJOINT,
  NON_NEGATIVE,
  VOLATILE, // the flags
  ELEMENT,
  POSITION,
  PREDICATE,
  ALIGNMENT,
  NONTEMPORAL,
  WEIGHTS,
  ROLE_COUNT
} role;

static const struct {
  const char *attribute;
  const char *keyword;         // of a unit attribute
  const weft_enum_info *flags; // or else
} roles[ROLE_COUNT] = {
    [OVERFLOW] = {"overflowFlags", .flags = &weft_llvm_overflow_info},
    [FAST_MATH] = {"fastmathFlags", .flags = &weft_llvm_fast_math_info},
    [NO_WRAP] = {"noWrapFlags", .flags = &weft_llvm_no_wrap_info},
    [EXACT] = {"isExact", .keyword = " exact"},
    [DISJOINT] = {"isDisjoint", .keyword = " disjoint"},
    [NON_NEGATIVE] = {"nonNeg", .keyword = " nneg"},
    [VOLATILE] = {"volatile_", .keyword = " volatile"},
    [ELEMENT] = {.attribute = "elem_type"},
    [POSITION] = {.attribute = "position"},
    [PREDICATE] = {.attribute = "predicate"},
    [ALIGNMENT] = {.attribute = "alignment"},
    [NONTEMPORAL] = {.attribute = "nontemporal"},
    [WEIGHTS] = {.attribute = "branch_weights"},
};

typedef struct row {
  const char *names; // of ops, after `llvm.`, each with a space on either side
  const char *template;
  void (*finish)(weft_llvm_writer *self, const weft_op *op); // writes what no template can; may be NULL
} row;

typedef struct form {
  const row *row; // NULL if it has none
  int slots[ROLE_COUNT];
} form;

static const form *form_of(weft_llvm_writer *self, const weft_op *op);

static const weft_attr *attribute_of(const form *how, const weft_op *op, role which) {
  return how && how->slots[which] >= 0 ? weft_op_slots(op)[how->slots[which]] : NULL;
}

// ---- Values

bool weft_llvm_is_inline(const weft_op *op) {
  if (!weft_op_is(op, &weft_llvm_mlir_constant_info))
    return op && !op->operand_count && (weft_llvm_filler(op) || weft_op_is(op, &weft_llvm_mlir_addressof_info));
  weft_llvm_aggregate aggregate = weft_llvm_aggregate_of(op->results->type);
  return !aggregate.open || (op->results->type->kind == WEFT_TYPE_VECTOR && aggregate.count <= MOST_INLINE_PARTS);
}

void weft_llvm_put_value(weft_llvm_writer *self, const weft_value *value) {
  if (weft_llvm_is_inline(weft_value_op(value)))
    weft_llvm_put_literal(self, weft_value_op(value));
  else
    weft_llvm_put_number(self, "%v", value->mark);
}

void weft_llvm_put_operand(weft_llvm_writer *self, const char *prefix, const weft_value *value) {
  weft_llvm_put(self, prefix);
  weft_llvm_put_type(self, value->type);
  weft_llvm_put(self, " ");
  weft_llvm_put_value(self, value);
}

// ---- Flags and hints

// Cases of several bits come last in their enum, and so are tried first.
static void put_flag_set(weft_llvm_writer *self, const weft_enum_info *flags, int64_t bits) {
  for (uint32_t i = flags->cases.count; bits && i--;) {
    const weft_enum_case *flag = &flags->cases.items[i];
    if (!flag->value || (bits & flag->value) != flag->value ||
        (flags == &weft_llvm_no_wrap_info && flag->value == WEFT_LLVM_NO_WRAP_INBOUNDS_FLAG))
      continue;
    weft_llvm_put(self, " ");
    weft_llvm_put(self, flag->name);
    bits &= ~flag->value;
  }
}

static bool is_about_floats(const weft_op *op) {
  return weft_op_is(op, &weft_llvm_fcmp_info) ||
         (op->result_count && weft_type_element(op->results->type)->kind == WEFT_TYPE_FLOAT);
}

static void put_flags(weft_llvm_writer *self, const form *how, const weft_op *op) {
  for (role which = OVERFLOW; which <= VOLATILE; which++) {
    const weft_attr *value = attribute_of(how, op, which);
    if (value && roles[which].keyword)
      weft_llvm_put(self, roles[which].keyword);
    else if (value && (which != FAST_MATH || is_about_floats(op)))
      put_flag_set(self, roles[which].flags, weft_attr_int(value->count ? value->children[0] : value));
  }
}

void weft_llvm_put_flags(weft_llvm_writer *self, const weft_op *op) { put_flags(self, form_of(self, op), op); }

static void put_predicate(weft_llvm_writer *self, const weft_op *op, const weft_attr *predicate) {
  bool is_float = weft_op_is(op, &weft_llvm_fcmp_info);
  const char *name = weft_enum_name(is_float ? &weft_llvm_float_predicate_info : &weft_llvm_int_predicate_info,
                                    weft_attr_int(predicate));
  weft_llvm_put(self, name + (*name == '_'));
}

static void put_weights(weft_llvm_writer *self, const weft_attr *weights) {
  if (!weights || !weft_attr_length(weights))
    return;
  weft_llvm_put(self, ", !prof !{!\"branch_weights\"");
  for (size_t i = 0; i < weft_attr_length(weights); i++)
    if (self->routes[i] != WEFT_LLVM_NEVER_TAKEN)
      weft_llvm_put_number(self, ", i32 ", (uint32_t)weft_attr_int_item(weights, i));
  weft_llvm_put(self, "}");
}

// ---- What templates cannot say

static void finish_constant(weft_llvm_writer *self, const weft_op *op) { weft_llvm_put_literal(self, op); }

static void finish_alloca(weft_llvm_writer *self, const weft_op *op) {
  int64_t space = weft_llvm_ptr_type_address_space(op->results->type);
  if (space)
    weft_buffer_format(&self->out, ", addrspace(%u)", (unsigned)space);
}

static void finish_address(weft_llvm_writer *self, const weft_op *op) {
  const weft_attr *indices = weft_llvm_getelementptr_raw_constant_indices(op);
  const weft_use *dynamic = weft_llvm_getelementptr_dynamic_indices(op).items;
  for (size_t i = 0; i < weft_attr_length(indices); i++) {
    if (weft_attr_int_item(indices, i) == WEFT_LLVM_DYNAMIC_INDEX) {
      weft_llvm_put_operand(self, ", ", dynamic++->value);
    } else {
      weft_llvm_put(self, ", i32 ");
      weft_buffer_put_signed(&self->out, weft_attr_int_item(indices, i));
    }
  }
}

static void finish_return(weft_llvm_writer *self, const weft_op *op) {
  if (op->operand_count)
    weft_llvm_put_operand(self, "", op->operands->value);
  else
    weft_llvm_put(self, "void");
}

static void finish_switch(weft_llvm_writer *self, const weft_op *op) {
  const weft_type *type = op->operands->value->type;
  for (uint32_t edge = 1; edge < weft_op_edges(op).count; edge++) {
    const weft_attr *value = weft_attr_item(self->context, weft_llvm_switch_case_values(op), edge - 1);
    if (!value || self->routes[edge] == WEFT_LLVM_NEVER_TAKEN)
      continue;
    weft_llvm_put(self, "\n    ");
    weft_llvm_put_type(self, type);
    weft_llvm_put(self, " ");
    weft_llvm_put_constant(self, type, value);
    weft_llvm_put(self, ", ");
    weft_llvm_put_target(self, op, edge);
  }
  weft_llvm_put(self, "\n  ]");
  put_weights(self, weft_llvm_switch_branch_weights(op));
}

// ---- The table

static const row rows[] = {
    {" add sub mul udiv sdiv urem srem shl lshr ashr and or xor fadd fsub fmul fdiv frem ", "$N $0, $v", NULL},
    {" trunc sext zext fptrunc fpext sitofp uitofp fptosi fptoui ptrtoint inttoptr bitcast addrspacecast ",
     "$N $0 to $R", NULL},
    {" icmp fcmp ", "$N $C $0, $v", NULL},
    {" fneg ", "$N $0", NULL},
    {" select ", "$N $0, $1, $2", NULL},
    {" extractvalue ", "$N $0$P", NULL},
    {" insertvalue ", "$N $0, $1$P", NULL},
    {" alloca ", "$N $E, $0$A", finish_alloca},
    {" load ", "$N $R, $0$A", NULL},
    {" store ", "$N $0, $1$A", NULL},
    {" getelementptr ", "$N $E, $0", finish_address},
    {" br ", "br $T", NULL},
    {" cond_br ", "br $0, $T, $F$W", NULL},
    {" switch ", "switch $0, $T [", finish_switch},
    {" return ", "ret ", finish_return},
    {" unreachable ", "$N", NULL},
    {" mlir.constant ", "select i1 false, $R poison, $R ", finish_constant},
    {" call ", "", weft_llvm_put_call},
};
static const row intrinsic = {"", "", weft_llvm_put_intrinsic};

static const row *find_row(const weft_op *op) {
  if (op->kind->dialect != &weft_llvm_dialect)
    return NULL;
  weft_str name = weft_str_of(strchr(weft_op_name(op), '.') + 1);
  for (size_t i = 0; i < WEFT_COUNT(rows); i++)
    if (weft_llvm_is_among(name, rows[i].names))
      return &rows[i];
  return weft_str_starts_with(name, weft_str_of("intr.")) ? &intrinsic : NULL;
}

static const form *form_of(weft_llvm_writer *self, const weft_op *op) {
  form *how = weft_map_get(&self->forms, op->kind);
  if (how || !(how = WEFT_NEW(&self->arena, form, 1)))
    return how;
  how->row = find_row(op);
  for (role which = OVERFLOW; which < ROLE_COUNT; which++)
    how->slots[which] = weft_op_kind_find_slot(op->kind, weft_str_of(roles[which].attribute));
  return weft_map_set(&self->forms, &self->arena, op->kind, how) ? how : NULL;
}

static void put_directive(weft_llvm_writer *self, const form *how, const weft_op *op, char letter) {
  switch (letter) {
  case 'N':
    weft_llvm_put(self, strchr(weft_op_name(op), '.') + 1);
    put_flags(self, how, op);
    break;
  case 'v': weft_llvm_put_value(self, op->operands[1].value); break;
  case 'R': weft_llvm_put_type(self, op->results->type); break;
  case 'E': weft_llvm_put_type(self, attribute_of(how, op, ELEMENT)); break;
  case 'C': put_predicate(self, op, attribute_of(how, op, PREDICATE)); break;
  case 'W': put_weights(self, attribute_of(how, op, WEIGHTS)); break;
  case 'T':
  case 'F': weft_llvm_put_target(self, op, letter == 'F'); break;
  case 'P':
    for (size_t i = 0; i < weft_attr_length(attribute_of(how, op, POSITION)); i++)
      weft_llvm_put_number(self, ", ", (uint64_t)weft_attr_int_item(attribute_of(how, op, POSITION), i));
    break;
  case 'A':
    weft_llvm_put_alignment(self, ", align ", attribute_of(how, op, ALIGNMENT));
    weft_llvm_put(self, attribute_of(how, op, NONTEMPORAL) ? ", !nontemporal !{i32 1}" : "");
    break;
  default: weft_llvm_put_operand(self, "", op->operands[letter - '0'].value);
  }
}

void weft_llvm_put_instruction(weft_llvm_writer *self, const weft_op *op) {
  const form *how = weft_llvm_is_inline(op) ? NULL : form_of(self, op);
  if (!how)
    return;
  self->op = op;
  if (!how->row) {
    weft_llvm_fail(self, "it is no instruction that Weft knows");
    return;
  }
  weft_llvm_put(self, "  ");
  if (op->result_count) {
    weft_llvm_put_number(self, "%v", op->results->mark);
    weft_llvm_put(self, " = ");
  }
  for (const char *next = how->row->template; *next; next++) {
    if (*next == '$')
      put_directive(self, how, op, *++next);
    else
      weft_buffer_put_char(&self->out, *next);
  }
  if (how->row->finish)
    how->row->finish(self, op);
  weft_llvm_put(self, "\n");
}
