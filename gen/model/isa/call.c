// call.c: checks the calls and operators in an expression of a machine, by the signatures in
// weft/internal/isa_expr.h.
#include "model/isa/expr.h"

#include "support/text.h"

typedef struct signature {
  const char *name, *parameters;
  char result;
} signature;

#define SIGNATURE(constant, name, parameters, result) {name, parameters, result},
static const signature signatures[] = {WEFT_ISA_FUNCTIONS(SIGNATURE)};

static const weft_isa_typed failure = {0};

// ---- Types

// A type, or an operand that stands for its own.
static bool read_type(weft_isa_checker *checker, weft_isa_ref ref, weft_isa_type *type) {
  const weft_term *term = weft_isa_choose(checker, ref).term;
  int index = term ? weft_isa_find_operand(checker, term, &(int64_t){0}) : WEFT_ISA_GHOST;
  if (index == WEFT_ISA_UNKNOWN)
    return weft_isa_read_type(checker, ref, type);
  *type = (weft_isa_type){.data = index < 0 ? NULL : checker->row->operands[index].data};
  return term != NULL;
}

static const weft_isa_data *require_item(weft_isa_checker *checker, weft_isa_ref ref) {
  weft_isa_type type;
  if (!read_type(checker, ref, &type))
    return NULL;
  if (!type.data)
    weft_model_error(checker->model, ref.term->loc, "expected a type of data, but this is none");
  return type.data ? weft_isa_item(type.data) : NULL;
}

// ---- What the generator answers by itself

enum { BITS, IS_FLOAT, IS_SIGNED, IS_HALF, HAS, FAULT };
static const char *const queries[] = {"bits", "is_float", "is_signed", "is_half", "has", "fault"};

static weft_isa_typed query_type(weft_isa_checker *checker, size_t query, weft_isa_ref argument) {
  weft_isa_type type;
  int64_t count = 1;
  if (!read_type(checker, argument, &type))
    return failure;
  if (!type.data)
    return weft_isa_constant(checker, 0);
  weft_isa_kind kind = weft_isa_item(type.data)->kind;
  if (query != BITS)
    return weft_isa_constant(checker, query == IS_HALF
                                          ? type.data->picks_half
                                          : kind == (query == IS_FLOAT ? WEFT_ISA_FLOAT : WEFT_ISA_SIGNED));
  if (type.count.term && !weft_isa_number(checker, type.count, 1, WEFT_ISA_REGISTER_LIMIT, &count))
    return failure;
  return weft_isa_constant(checker, type.data->bits * count);
}

static weft_isa_typed check_query(weft_isa_checker *checker, size_t query, weft_isa_ref argument) {
  if (query == HAS) {
    const weft_isa_name *feature = weft_isa_require(checker, WEFT_DECL_FEATURE, argument);
    weft_isa_expr parts = {.function = WEFT_ISA_HAS_FUNCTION, .number = feature ? feature->index : 0};
    return feature ? weft_isa_node(checker, parts, NULL, 0, 'i') : failure;
  }
  if (query != FAULT)
    return query_type(checker, query, argument);
  const weft_term *text = weft_isa_choose(checker, argument).term;
  if (text && text->kind == WEFT_TERM_STRING)
    return weft_isa_node(checker, (weft_isa_expr){.function = WEFT_ISA_FAULT_FUNCTION, .text = text->text.data}, NULL,
                         0, 'v');
  weft_model_error(checker->model, argument.term->loc, "a message is text in quotes");
  return failure;
}

// ---- Functions

// A function of one operand.
static weft_isa_typed inspect(weft_isa_checker *checker, weft_isa_function function, weft_isa_ref argument) {
  int index = weft_isa_name_operand(checker, argument, &(int64_t){0});
  if (index < 0)
    return index == WEFT_ISA_GHOST ? weft_isa_constant(checker, 0) : failure;
  const weft_isa_operand *operand = &checker->row->operands[index];
  weft_isa_expr parts = {.function = (uint8_t)function, .number = index};
  if (!operand->data && function == WEFT_ISA_PRESENT_FUNCTION) {
    parts.function = WEFT_ISA_IMMEDIATE_FUNCTION;
    weft_isa_typed sides[] = {weft_isa_node(checker, parts, NULL, 0, 'i'),
                              weft_isa_constant(checker, operand->fallback)};
    return weft_isa_node(checker, (weft_isa_expr){.function = WEFT_ISA_UNEQUAL_FUNCTION}, sides, 2, 'i');
  }
  if (!operand->data || (function == WEFT_ISA_SIZE_FUNCTION && !(checker->row->sized >> index & 1))) {
    weft_model_error(checker->model, argument.term->loc, "'%s' %s", operand->name,
                     operand->data ? "must be declared earlier for its size to be known" : "is an immediate");
    return failure;
  }
  parts.data = weft_isa_item(operand->data);
  if (function == WEFT_ISA_SIZE_FUNCTION && !operand->counts)
    return weft_isa_constant(checker, weft_isa_item_count(checker->row, index));
  return weft_isa_node(checker, parts, NULL, 0, 'i');
}

static weft_isa_typed check_argument(weft_isa_expr_checker *self, const weft_isa_expr *call, char letter,
                                     weft_isa_ref ref) {
  if (letter == 'l') {
    weft_isa_typed list = weft_isa_convert(self->checker, ref.term->loc, weft_isa_check_term(self, ref), 'n');
    if (list.expr && !list.is_list)
      weft_model_error(self->checker->model, ref.term->loc, "expected a list");
    return list.is_list ? list : failure;
  }
  if (letter == 'c') {
    const weft_isa_name *counter = weft_isa_require(self->checker, WEFT_DECL_COUNTER, ref);
    return counter ? weft_isa_constant(self->checker, counter->index) : failure;
  }
  if (letter != 't')
    return weft_isa_check_scalar(self, ref, letter);
  weft_isa_expr_checker inside = *self;
  inside.old = call->function == WEFT_ISA_ATOMIC_FUNCTION ? call->data : self->old;
  return call->data ? weft_isa_check_scalar(&inside, ref, weft_isa_data_sort(call->data)) : failure;
}

// `data` is given for a conversion, whose type is its name.
static weft_isa_typed apply(weft_isa_expr_checker *self, weft_isa_function function, const weft_isa_data *data,
                            weft_isa_ref ref) {
  const signature *callee = &signatures[function];
  const char *letters = callee->parameters + (data != NULL);
  weft_isa_expr parts = {.function = (uint8_t)function, .data = data};
  if (*letters == 'o')
    return inspect(self->checker, function, ref);
  if (*letters == 'T' && ref.term) {
    if (!(parts.data = require_item(self->checker, ref)))
      return failure;
    letters++;
    ref.term = ref.term->next;
  }
  weft_isa_typed arguments[WEFT_ISA_ARGUMENT_LIMIT];
  uint32_t count = 0;
  char number_sort = 'i';
  for (; ref.term; ref.term = ref.term->next, count++) {
    arguments[count] = check_argument(self, &parts, letters[count], ref);
    if (!arguments[count].expr)
      return failure;
    if (arguments[count].sort == 'r' && strchr("nl", letters[count]))
      number_sort = 'r';
  }
  for (uint32_t i = 0; i < count; i++)
    if (letters[i] == 'n')
      arguments[i] = weft_isa_convert(self->checker, 0, arguments[i], number_sort);
  char sort = callee->result == 't' && parts.data ? weft_isa_data_sort(parts.data) : callee->result;
  return weft_isa_node(self->checker, parts, arguments, count, sort == 'n' ? number_sort : sort);
}

static weft_isa_typed report_unknown(weft_isa_checker *checker, const weft_term *name) {
  weft_suggestion suggestion = {.typed = name->span};
  for (uint32_t i = 0; checker->row && i < checker->row->instruction->operands.count; i++)
    weft_suggest_consider(&suggestion, weft_str_of(checker->row->operands[i].name));
  for (size_t i = 0; i < WEFT_COUNT(signatures); i++)
    if (weft_is_lower(*signatures[i].name))
      weft_suggest_consider(&suggestion, weft_str_of(signatures[i].name));
  for (size_t i = 0; i < WEFT_COUNT(queries); i++)
    weft_suggest_consider(&suggestion, weft_str_of(queries[i]));
  weft_isa_suggest(checker, WEFT_DECL_DEFINE, &suggestion);
  weft_isa_suggest(checker, WEFT_DECL_DATA, &suggestion);
  if (name->kind == WEFT_TERM_OPERATOR)
    weft_model_error(checker->model, name->loc, "'%.*s' does not apply to numbers", WEFT_STR_ARG(name->text));
  else
    weft_model_error(checker->model, name->loc, "unknown name '%.*s'%s", WEFT_STR_ARG(name->span),
                     weft_suggest_text(&suggestion));
  return failure;
}

static weft_isa_typed report_count(weft_isa_checker *checker, const weft_term *name, size_t wanted, uint32_t given) {
  weft_report_argument_count(checker->model, name->loc, name->text, (uint32_t)wanted, given);
  return failure;
}

weft_isa_typed weft_isa_check_call(weft_isa_expr_checker *self, const weft_term *name, weft_isa_ref arguments) {
  weft_isa_checker *checker = self->checker;
  if (name->kind != WEFT_TERM_NAME && name->kind != WEFT_TERM_OPERATOR)
    return report_unknown(checker, name);
  uint32_t given = weft_term_count(arguments.term);
  if (!weft_check_unlabelled(checker->model, arguments.term, name->text.data))
    return failure;
  const signature *named = NULL;
  for (size_t i = 0; i < WEFT_COUNT(signatures); i++) {
    if (*signatures[i].name != *name->text.data || !weft_str_is(name->text, signatures[i].name))
      continue;
    named = &signatures[i];
    if (strlen(named->parameters) == given)
      return apply(self, (weft_isa_function)i, NULL, arguments);
  }
  if (named)
    return report_count(checker, name, strlen(named->parameters), given);
  for (size_t i = 0; i < WEFT_COUNT(queries); i++)
    if (weft_str_is(name->text, queries[i]))
      return given == 1 ? check_query(checker, i, arguments) : report_count(checker, name, 1, given);
  const weft_isa_name *data = weft_isa_find(checker, WEFT_DECL_DATA, name);
  if (data && given != 1)
    return report_count(checker, name, 1, given);
  if (data)
    return data->failed ? failure
                        : apply(self, WEFT_ISA_CONVERT_FUNCTION, weft_isa_item(&checker->data[data->index]), arguments);
  const weft_isa_name *define = weft_isa_find(checker, WEFT_DECL_DEFINE, name);
  if (define)
    return report_count(checker, name, weft_term_count(define->decl->parameters), given);
  return report_unknown(checker, name);
}
