// call.c: the sorts of expressions, and calls of the built-in functions.
#include "model/check.h"

#include "support/text.h"

typedef struct signature {
  const char *name, *parameters, *result;
} signature;

#define SIGNATURE(constant, name, parameters, result) {name, parameters, result},
static const signature signatures[] = {WEFT_FUNCTIONS(SIGNATURE)};
#define SORT_NAME(constant, name) name,
static const char *const sort_names[] = {WEFT_BASE_SORTS(SORT_NAME)};

weft_typed weft_expr_new(weft_model *model, weft_expr parts, const weft_typed *arguments, uint32_t count,
                         weft_sort sort) {
  weft_expr *expr = WEFT_MODEL_NEW(model, weft_expr);
  const weft_expr **items = WEFT_NEW(&model->arena, const weft_expr *, count);
  if (!expr || !items)
    return (weft_typed){0};
  for (uint32_t i = 0; i < count; i++)
    if (!(items[i] = arguments[i].expr))
      return (weft_typed){0};
  *expr = parts;
  expr->arguments = (weft_exprs){count ? items : NULL, count};
  return (weft_typed){expr, sort};
}

// ---- Sorts

const char *weft_sort_text(weft_model *model, weft_sort sort) {
  const char *base = sort_names[sort.base], *article = sort.base == WEFT_SORT_ANY ? ""
                                                       : strchr("aio", *base)     ? "an "
                                                                                  : "a ";
  const char *text = sort.depth
                         ? weft_arena_format(&model->arena, "a list of %s%s%s", sort.depth > 1 ? "lists of " : "", base,
                                             sort.base == WEFT_SORT_ANY ? "" : "s")
                         : weft_arena_format(&model->arena, "%s%s", article, base);
  return text ? text : "";
}

static bool is_term(weft_sort sort) { return sort.base == WEFT_SORT_TYPE || sort.base == WEFT_SORT_ATTR; }

// `anything` is the sort of `absent`, and of the items of `[]`.
static bool is_vaguer(weft_sort a, weft_sort b) { return a.base == WEFT_SORT_ANY && a.depth <= b.depth; }

bool weft_sort_join(weft_sort a, weft_sort b, weft_sort *joined) {
  if (is_vaguer(a, b) || is_vaguer(b, a)) {
    *joined = is_vaguer(a, b) ? b : a;
    return true;
  }
  if (a.depth != b.depth || (a.base != b.base && !(is_term(a) && is_term(b))))
    return false;
  *joined = (weft_sort){a.base == b.base ? a.base : WEFT_SORT_ATTR, a.depth,
                        a.constraint == b.constraint ? a.constraint : NULL, a.entity == b.entity ? a.entity : NULL};
  return true;
}

static bool fits(weft_sort sort, weft_sort wanted) {
  return is_vaguer(sort, wanted) || is_vaguer(wanted, sort) ||
         (sort.depth == wanted.depth &&
          (sort.base == wanted.base || (sort.base == WEFT_SORT_TYPE && wanted.base == WEFT_SORT_ATTR)));
}

static weft_typed call(weft_model *model, weft_function function, const weft_typed *arguments, uint32_t count,
                       weft_sort sort) {
  return weft_expr_new(model, (weft_expr){.kind = WEFT_EXPR_CALL, .number = function}, arguments, count, sort);
}

static weft_sort item_sort(weft_sort sequence) {
  const weft_constraint *core = weft_constraint_core(sequence.constraint);
  weft_sort sort = weft_constraint_sort(core && core->kind == WEFT_IS_LIST ? core->first : NULL);
  sort.depth = 1;
  return sort;
}

weft_typed weft_expr_convert(weft_model *model, weft_typed value, weft_sort wanted) {
  if (!value.expr || fits(value.sort, wanted))
    return value;
  if (value.sort.base != WEFT_SORT_ATTR || value.sort.depth)
    return (weft_typed){0};
  uint64_t kinds = value.sort.constraint ? value.sort.constraint->kinds : WEFT_ALL_KINDS;
  uint64_t sequences = WEFT_KIND(ATTR_ARRAY) | WEFT_KIND(ATTR_DENSE_ARRAY) | WEFT_KIND(ATTR_DENSE);
  if (wanted.depth)
    return kinds & sequences && fits(item_sort(value.sort), wanted)
               ? call(model, WEFT_FUNCTION_ITEMS, &value, 1, item_sort(value.sort))
               : (weft_typed){0};
  if (wanted.base == WEFT_SORT_BOOL && kinds & (WEFT_KIND(ATTR_UNIT) | WEFT_KIND(ATTR_INTEGER)))
    return call(model, WEFT_FUNCTION_TRUTH, &value, 1, wanted);
  if (wanted.base == WEFT_SORT_INT && kinds & WEFT_KIND(ATTR_INTEGER))
    return call(model, WEFT_FUNCTION_INT, &value, 1, wanted);
  if (wanted.base == WEFT_SORT_OP && value.sort.entity)
    return call(model, WEFT_FUNCTION_RESOLVE, &value, 1, (weft_sort){WEFT_SORT_OP, .entity = value.sort.entity});
  return (weft_typed){0};
}

// ---- Calls

// Takes the first sort off a list such as "[T], int". `T` is `anything`.
static weft_sort take_sort(const char **text) {
  weft_sort sort = {.depth = (uint32_t)strspn(*text, "[")};
  weft_str name = {*text + sort.depth, strcspn(*text + sort.depth, "],")};
  for (size_t i = 0; i < WEFT_COUNT(sort_names); i++)
    if (weft_str_is(name, sort_names[i]))
      sort.base = (weft_base_sort)i;
  *text = name.data + name.size;
  *text += strspn(*text, "], ");
  return sort;
}

// Finds the one sort that `T` stands for. Where two arguments disagree, an attribute is read as the other's sort.
static bool unify(weft_model *model, weft_typed *arguments, const weft_sort *parameters, uint32_t count, weft_sort *t) {
  *t = (weft_sort){0};
  for (uint32_t i = 0; i < count; i++) {
    weft_sort own = arguments[i].sort;
    own.depth = own.depth > parameters[i].depth ? own.depth - parameters[i].depth : 0;
    if (parameters[i].base != WEFT_SORT_ANY || weft_sort_join(*t, own, t))
      continue;
    uint32_t attr = own.base == WEFT_SORT_ATTR && !own.depth ? i : 0;
    *t = attr == i ? *t : own;
    arguments[attr] = parameters[attr].depth ? (weft_typed){0} : weft_expr_convert(model, arguments[attr], *t);
    if (!arguments[attr].expr)
      return false;
  }
  return true;
}

// What is known of an argument is often true of the result.
static weft_sort refine(weft_function function, weft_sort result, weft_sort first) {
  if (function == WEFT_FUNCTION_TYPES || function == WEFT_FUNCTION_VALUE_TYPE)
    result.constraint = first.constraint;
  if (function == WEFT_FUNCTION_RESOLVE)
    result.entity = first.entity;
  return function == WEFT_FUNCTION_ITEMS ? item_sort(first) : result;
}

static weft_typed try_call(weft_model *model, weft_function function, const weft_typed *given, uint32_t count,
                           bool converts) {
  weft_typed arguments[WEFT_ARGUMENT_LIMIT] = {0};
  weft_sort parameters[WEFT_ARGUMENT_LIMIT], t;
  const char *text = signatures[function].parameters;
  for (uint32_t i = 0; i < count; i++) {
    if (!*text)
      return (weft_typed){0};
    parameters[i] = take_sort(&text);
    arguments[i] = converts || fits(given[i].sort, parameters[i]) ? weft_expr_convert(model, given[i], parameters[i])
                                                                  : (weft_typed){0};
    if (!arguments[i].expr)
      return (weft_typed){0};
  }
  if (*text || !unify(model, arguments, parameters, count, &t))
    return (weft_typed){0};
  text = signatures[function].result;
  weft_sort result = take_sort(&text);
  t.depth += result.depth;
  return call(model, function, arguments, count,
              result.base == WEFT_SORT_ANY ? t : refine(function, result, arguments[0].sort));
}

static void report_mismatch(weft_model *model, weft_loc loc, weft_str name, const weft_typed *arguments,
                            uint32_t count) {
  weft_buffer text = {.heap = model->arena.heap};
  for (uint32_t i = 0; i < count; i++)
    weft_buffer_format(&text, "%s%s", i ? " and " : "", weft_sort_text(model, arguments[i].sort));
  weft_buffer_put_text(&text, count ? "" : "nothing");
  for (size_t i = 0, shown = 0; i < WEFT_COUNT(signatures); i++)
    if (weft_str_is(name, signatures[i].name))
      weft_buffer_format(&text, "%s (%s)", shown++ ? " or" : "; it takes", signatures[i].parameters);
  weft_model_error(model, loc, "cannot apply '%.*s' to %.*s", WEFT_STR_ARG(name),
                   WEFT_STR_ARG(weft_buffer_text(&text)));
  weft_buffer_free(&text);
}

weft_typed weft_expr_call(weft_model *model, weft_loc loc, weft_str name, const weft_typed *arguments, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (!arguments[i].expr)
      return (weft_typed){0};
  for (int converts = 0; converts < 2; converts++) {
    for (size_t i = 0; i < WEFT_COUNT(signatures); i++) {
      weft_typed result = {0};
      if (weft_str_is(name, signatures[i].name))
        result = try_call(model, (weft_function)i, arguments, count, converts);
      if (result.expr)
        return result;
    }
  }
  report_mismatch(model, loc, name, arguments, count);
  return (weft_typed){0};
}

bool weft_function_takes(weft_str name, const char *parameters) {
  for (size_t i = 0; i < WEFT_COUNT(signatures); i++)
    if (weft_str_is(name, signatures[i].name) && (!parameters || strcmp(parameters, signatures[i].parameters) == 0))
      return true;
  return false;
}

bool weft_function_exists(weft_str name) { return weft_function_takes(name, NULL); }

void weft_function_suggest(weft_suggestion *suggestion) {
  for (size_t i = 0; i < WEFT_COUNT(signatures); i++)
    if (weft_is_lower(*signatures[i].name))
      weft_suggest_consider(suggestion, weft_str_of(signatures[i].name));
}
