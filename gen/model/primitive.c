// primitive.c: the constraints that are built in: one for each builtin type and kind of attribute.
#include "model/check.h"

#include "ir/eval.h"
#include "support/float.h"
#include "support/text.h"
#include "text/declared.h"

#define ELEMENTS_KINDS                                                                                                 \
  (WEFT_KIND(ATTR_DENSE) | WEFT_KIND(ATTR_DENSE_STRINGS) | WEFT_KIND(ATTR_SPARSE) | WEFT_KIND(ATTR_RESOURCE))

// What goes between the parentheses.
typedef enum argument_kind { NOTHING, TYPE_PART, SAME_TYPE, VALUE_TYPE, ITEM, TARGET } argument_kind;

typedef struct primitive {
  const char *name, *summary; // a summary with an argument continues with that of the argument
  uint64_t kinds;
  argument_kind argument;
} primitive;

static const primitive primitives[] = {
    {"any", "any type", WEFT_TYPE_KINDS, NOTHING},
    {"integer", "an integer", WEFT_KIND(TYPE_INTEGER), NOTHING},
    {"float", "a float", WEFT_KIND(TYPE_FLOAT), NOTHING},
    {"function", "a function type", WEFT_KIND(TYPE_FUNCTION), NOTHING},
    {"tuple", "a tuple", WEFT_KIND(TYPE_TUPLE), NOTHING},
    {"complex", "a complex of ", WEFT_KIND(TYPE_COMPLEX), TYPE_PART},
    {"vector", "a vector of ", WEFT_KIND(TYPE_VECTOR), TYPE_PART},
    {"ranked_tensor", "a ranked tensor of ", WEFT_KIND(TYPE_TENSOR), TYPE_PART},
    {"ranked_memref", "a ranked memref of ", WEFT_KIND(TYPE_MEMREF), TYPE_PART},
    {"unranked_tensor", "an unranked tensor of ", WEFT_KIND(TYPE_UNRANKED_TENSOR), TYPE_PART},
    {"unranked_memref", "an unranked memref of ", WEFT_KIND(TYPE_UNRANKED_MEMREF), TYPE_PART},

    {"attribute", "any attribute", WEFT_ALL_KINDS, NOTHING},
    {"flag", "a unit attribute", WEFT_KIND(ATTR_UNIT), NOTHING},
    {"string", "a string", WEFT_KIND(ATTR_STRING), NOTHING},
    {"dict", "a dictionary", WEFT_KIND(ATTR_DICT), NOTHING},
    {"symbol_path", "a symbol reference", WEFT_KIND(ATTR_SYMBOL), NOTHING},
    {"elements", "elements", ELEMENTS_KINDS, NOTHING},
    {"affine_map", "an affine map", WEFT_KIND(ATTR_AFFINE_MAP), NOTHING},
    {"location", "a location", WEFT_ALL_KINDS & ~(WEFT_KIND(ATTR_LOC_UNKNOWN) - 1), NOTHING},
    {"array", "a dense array of ", WEFT_KIND(ATTR_DENSE_ARRAY), TYPE_PART},
    {"dense", "dense elements whose type is ", WEFT_KIND(ATTR_DENSE), TYPE_PART},
    {"list", "an array whose items are each ", WEFT_KIND(ATTR_ARRAY), ITEM},
    {"symbol", "a symbol reference with one name", WEFT_KIND(ATTR_SYMBOL), TARGET},
    {"type_attr", "", 0, SAME_TYPE},
    {"typed", "", 0, VALUE_TYPE},
};

static const primitive *find_primitive(weft_str name) {
  for (size_t i = 0; i < WEFT_COUNT(primitives); i++)
    if (weft_str_is(name, primitives[i].name))
      return &primitives[i];
  return NULL;
}

// Reads `i32`, `si8` or `ui64` into the number of an integer type.
static bool is_integer_name(weft_str name, int64_t *number) {
  weft_signedness signedness = weft_str_starts_with(name, WEFT_STR("si"))   ? WEFT_SIGNED
                               : weft_str_starts_with(name, WEFT_STR("ui")) ? WEFT_UNSIGNED
                                                                            : WEFT_SIGNLESS;
  size_t first_digit = signedness == WEFT_SIGNLESS ? 1 : 2;
  if (name.size <= first_digit || name.data[first_digit - 1] != 'i')
    return false;
  int64_t width = 0;
  for (size_t i = first_digit; i < name.size; i++) {
    width = 10 * width + (name.data[i] - '0');
    if (name.data[i] < '0' || name.data[i] > '9' || width > WEFT_INTEGER_WIDTH_LIMIT)
      return false;
  }
  *number = width + ((int64_t)signedness << 24);
  return true;
}

static bool is_type_name(weft_str name, weft_constraint *exact) {
  weft_float_format format;
  *exact = (weft_constraint){.kind = WEFT_IS_EXACT, .summary = name.data};
  if (is_integer_name(name, &exact->number)) {
    exact->kinds = WEFT_KIND(TYPE_INTEGER);
  } else if (weft_float_find(name, &format)) {
    exact->kinds = WEFT_KIND(TYPE_FLOAT);
    exact->number = format;
  } else if (weft_str_is(name, "index") || weft_str_is(name, "none")) {
    exact->kinds = *name.data == 'i' ? WEFT_KIND(TYPE_INDEX) : WEFT_KIND(TYPE_NONE);
  }
  return exact->kinds != 0;
}

const weft_constraint *weft_primitive_type(weft_model *model, weft_str name) {
  weft_constraint exact;
  return is_type_name(name, &exact) ? weft_constraint_new(model, exact) : NULL;
}

int64_t weft_exact_width(const weft_constraint *type) {
  return type->kinds == WEFT_KIND(TYPE_INDEX) ? WEFT_INDEX_WIDTH : type->number & WEFT_INTEGER_WIDTH_LIMIT;
}

weft_signedness weft_exact_signedness(const weft_constraint *type) { return (weft_signedness)(type->number >> 24); }

bool weft_is_primitive(weft_str name) { return find_primitive(name) || is_type_name(name, &(weft_constraint){0}); }

void weft_primitive_suggest(weft_suggestion *suggestion) {
  static const char *const types[] = {"index", "i1", "i8", "i16", "i32", "i64", "f16", "bf16", "f32", "f64"};
  for (size_t i = 0; i < WEFT_COUNT(primitives); i++)
    weft_suggest_consider(suggestion, weft_str_of(primitives[i].name));
  for (size_t i = 0; i < WEFT_COUNT(types); i++)
    weft_suggest_consider(suggestion, weft_str_of(types[i]));
}

const weft_constraint *weft_primitive(weft_model *model, const char *name) {
  const primitive *row = find_primitive(weft_str_of(name));
  return weft_constraint_new(model,
                             (weft_constraint){row->kinds == WEFT_KIND(ATTR_STRING) ? WEFT_IS_UNTYPED : WEFT_IS_KIND,
                                               .summary = row->summary, .kinds = row->kinds});
}

weft_checked_constraint weft_constraint_on_attrs(weft_model *model, weft_checked_constraint checked) {
  const weft_constraint *type = checked.constraint;
  if (!type || !checked.on_types)
    return checked;
  uint64_t kinds = WEFT_KIND(ATTR_INTEGER) | WEFT_KIND(ATTR_FLOAT) | WEFT_KIND(ATTR_STRING) | WEFT_KIND(ATTR_OPAQUE) |
                   ELEMENTS_KINDS;
  if (!(type->kinds & ~(WEFT_KIND(TYPE_INTEGER) | WEFT_KIND(TYPE_INDEX) | WEFT_KIND(TYPE_FLOAT))))
    kinds = (type->kinds & WEFT_KIND(TYPE_FLOAT) ? WEFT_KIND(ATTR_FLOAT) : 0) |
            (type->kinds & ~WEFT_KIND(TYPE_FLOAT) ? WEFT_KIND(ATTR_INTEGER) : 0);
  const char *summary = weft_arena_format(&model->arena, "a value of %s", type->summary);
  return (weft_checked_constraint){.constraint =
                                       weft_constraint_new(model, (weft_constraint){WEFT_IS_KIND, .summary = summary,
                                                                                    .kinds = kinds, .first = type})};
}

static const weft_constraint *containing(weft_model *model, const primitive *row, const weft_constraint *inner) {
  if (!inner)
    return NULL;
  return weft_constraint_new(
      model, (weft_constraint){.kind = row->argument == ITEM ? WEFT_IS_LIST : WEFT_IS_KIND,
                               .summary = weft_arena_format(&model->arena, "%s%s", row->summary, inner->summary),
                               .kinds = row->kinds,
                               .first = inner});
}

// `array(T, n)` has exactly n items.
static const weft_constraint *with_length(weft_model *model, const weft_constraint *array, const weft_term *length,
                                          weft_env env) {
  weft_typed self =
      weft_expr_new(model, (weft_expr){.kind = WEFT_EXPR_LOCAL}, NULL, 0, (weft_sort){.base = WEFT_SORT_ATTR});
  const weft_binding *outer = model->tested;
  model->tested = NULL; // the array hides the `self` of any `where` round it
  weft_typed sides[] = {
      weft_expr_call(model, length->loc, WEFT_STR("size"), &self, 1),
      {weft_check_expr_as(model, length, env, (weft_sort){.base = WEFT_SORT_INT}), {.base = WEFT_SORT_INT}}};
  model->tested = outer;
  const weft_expr *equal = weft_expr_call(model, length->loc, WEFT_STR("=="), sides, 2).expr;
  if (!array || !equal)
    return NULL;
  const char *summary =
      weft_arena_format(&model->arena, "%s with %s items", array->summary, weft_term_text(model, length, env));
  return weft_constraint_new(model, (weft_constraint){WEFT_IS_SUCH_THAT, .summary = summary, .kinds = array->kinds,
                                                      .first = array, .expr = equal});
}

static bool may_be_array_item(const weft_model *model, const weft_constraint *type) {
  if (type->kind != WEFT_IS_EXACT)
    return type->kinds & (WEFT_KIND(TYPE_INTEGER) | WEFT_KIND(TYPE_FLOAT));
  const weft_type *only = weft_constraint_types(&(weft_scope){.context = model->context}, type).attr;
  return !only || weft_type_is_array_item(only);
}

static weft_checked_constraint apply(weft_model *model, const primitive *row, const weft_term *argument, weft_env env) {
  weft_checked_constraint checked = {.on_types = row->kinds && !(row->kinds & ~WEFT_TYPE_KINDS)};
  if (row->argument == NOTHING) {
    checked.constraint = weft_primitive(model, row->name);
  } else if (row->argument == TARGET) {
    checked.constraint =
        weft_constraint_new(model, (weft_constraint){WEFT_IS_FLAT, .summary = row->summary, .kinds = row->kinds});
    if (argument)
      checked.target =
          weft_unit_require(model, env, argument, WEFT_AMONG_OPS | 1 << WEFT_DECL_INTERFACE, "op or interface");
    if (checked.target && weft_entity_subject(checked.target) != WEFT_DECL_OP)
      weft_model_error(model, argument->loc, "a symbol is an op, and '%s' is not an interface of ops",
                       checked.target->name);
  } else if (row->argument == ITEM) {
    weft_checked_constraint item = weft_constraint_on_attrs(model, weft_check_inner_constraint(model, argument, env));
    if (item.target)
      weft_model_error(model, argument->loc, "only a whole attribute can name what its symbol must be");
    checked.constraint = containing(model, row, item.constraint);
  } else {
    const weft_constraint *type = weft_check_type_constraint(model, argument, env);
    if (type && row->kinds == WEFT_KIND(ATTR_DENSE_ARRAY) && !may_be_array_item(model, type))
      weft_model_error(model, argument->loc, WEFT_ARRAY_ITEMS "; for other items, use 'list'");
    checked.constraint = row->argument == TYPE_PART ? containing(model, row, type) : type;
    if (row->argument == VALUE_TYPE)
      checked = weft_constraint_on_attrs(model, (weft_checked_constraint){.constraint = type, .on_types = true});
    if (argument->next)
      checked.constraint = with_length(model, checked.constraint, argument->next, env);
  }
  return checked;
}

bool weft_check_primitive(weft_model *model, const weft_term *term, weft_env env, weft_checked_constraint *checked) {
  const weft_term *head = weft_term_head(term);
  if (head->kind != WEFT_TERM_NAME || !weft_is_primitive(head->text))
    return false;
  const primitive *row = find_primitive(head->text);
  uint32_t given = weft_term_count(weft_term_arguments(term));
  uint32_t least = row && row->argument != NOTHING && row->argument != TARGET;
  uint32_t most = row && row->kinds == WEFT_KIND(ATTR_DENSE_ARRAY) ? 2 : row && row->argument != NOTHING;
  *checked = (weft_checked_constraint){.on_types = true};
  weft_check_unlabelled(model, weft_term_arguments(term), head->text.data);
  if (given < least)
    weft_model_error(model, term->loc, "'%s' needs an argument, as in '%s(any)'", head->text.data, head->text.data);
  else if (given > most)
    weft_model_error(model, term->loc, "too many arguments for '%s'", head->text.data);
  else if (row)
    *checked = apply(model, row, weft_term_arguments(term), env);
  else
    checked->constraint = weft_primitive_type(model, head->text);
  return true;
}
