#include "instance/stock.h"

#include "verify/verifier.h"

enum {
  MOST_ELEMENTS = 4, // that a shaped type or typed value is tried with
  MOST_MISFITS = 6,
  MOST_VARIANTS = 16, // of an enum, a list's item or a parameter
  MOST_DEPTH = 8,     // of declared terms inside each other
};

// clang-format off
static const char *const common_terms[] = {
    "i32", "f32", "index", "i64", "i1", "i8", "f64", "f16", "si8", "ui32", "i128", "none", "complex<f32>", "tuple<i32>",
    "vector<2xi32>", "tensor<2xi32>", "tensor<*xi32>", "memref<2xi32>", "memref<*xi32>",
    "() -> ()", "(i32) -> ()", "() -> i32", "(i32) -> i32", "(i32, f32) -> ()", "() -> (i32, f32)",
    "(i32, f32) -> (i32, f32)",
    "\"text\"", "\"two words\"", "\"\"", "\"private\"", "1 : i32", "1 : i64", "1 : si8", "1.5 : f32", "true", "unit",
    "@name", "@outer::@inner", "{weft.key = 1 : i64}", "{key = 1 : i64}", "{}", "[1]", "array<i32: 1>", "\"text\" : i32",
    "affine_map<(d0) -> (d0)>", "loc(\"place\")", "dense<[1, 2]> : tensor<2xi32>", "dense<[1, 2]> : vector<[2]xi32>"};

// The terms of each kind that are made from a type, which stands between the two texts.
static const struct {
  weft_attr_kind kind;
  const char *before, *after;
} forms[] = {
    {WEFT_TYPE_COMPLEX, "complex<", ">"},
    {WEFT_TYPE_VECTOR, "vector<2x", ">"}, {WEFT_TYPE_VECTOR, "vector<1x", ">"}, {WEFT_TYPE_VECTOR, "vector<2x3x", ">"},
    {WEFT_TYPE_VECTOR, "vector<[2]x", ">"},
    {WEFT_TYPE_TENSOR, "tensor<2x", ">"}, {WEFT_TYPE_TENSOR, "tensor<", ">"}, {WEFT_TYPE_TENSOR, "tensor<?x", ">"},
    {WEFT_TYPE_TENSOR, "tensor<?x?x", ">"}, {WEFT_TYPE_TENSOR, "tensor<0x", ">"},
    {WEFT_TYPE_MEMREF, "memref<2x", ">"}, {WEFT_TYPE_MEMREF, "memref<", ">"}, {WEFT_TYPE_MEMREF, "memref<?x", ">"},
    {WEFT_TYPE_MEMREF, "memref<?x?x", ">"}, {WEFT_TYPE_MEMREF, "memref<2x", ", 1>"},
    {WEFT_TYPE_MEMREF, "memref<2x", ", strided<[?]>>"}, {WEFT_TYPE_MEMREF, "memref<?x", ", strided<[?], offset: ?>>"},
    {WEFT_TYPE_UNRANKED_TENSOR, "tensor<*x", ">"},
    {WEFT_TYPE_UNRANKED_MEMREF, "memref<*x", ">"},
    {WEFT_ATTR_INTEGER, "1 : ", ""}, {WEFT_ATTR_INTEGER, "2 : ", ""}, {WEFT_ATTR_INTEGER, "0 : ", ""},
    {WEFT_ATTR_INTEGER, "-1 : ", ""}, {WEFT_ATTR_INTEGER, "3 : ", ""}, {WEFT_ATTR_INTEGER, "100 : ", ""},
    {WEFT_ATTR_INTEGER, "100000 : ", ""},
    {WEFT_ATTR_FLOAT, "1.5 : ", ""}, {WEFT_ATTR_FLOAT, "0.0 : ", ""}, {WEFT_ATTR_FLOAT, "-2.0 : ", ""},
    {WEFT_ATTR_DENSE_ARRAY, "array<", ": 1>"}, {WEFT_ATTR_DENSE_ARRAY, "array<", ": 1, 2>"},
    {WEFT_ATTR_DENSE_ARRAY, "array<", ": 1.5>"}, {WEFT_ATTR_DENSE_ARRAY, "array<", ": 1.5, 2.0>"},
    {WEFT_ATTR_DENSE_ARRAY, "array<", ": true>"}, {WEFT_ATTR_DENSE_ARRAY, "array<", ">"},
    {WEFT_ATTR_DENSE_ARRAY, "array<", ": 0, 0>"}, {WEFT_ATTR_DENSE_ARRAY, "array<", ": 3, 1, 2>"},
    {WEFT_ATTR_DENSE, "dense<[1, 2]> : ", ""}, {WEFT_ATTR_DENSE, "dense<1> : ", ""},
    {WEFT_ATTR_DENSE, "dense<1.5> : ", ""}};
// clang-format on

static void add(weft_stock *stock, weft_attr_vector *terms, const weft_attr *term) {
  for (uint32_t i = 0; term && i < terms->count; i++)
    if (terms->items[i] == term)
      return;
  if (term)
    WEFT_PUSH(stock->lab->arena, *terms, term);
}

static void add_some(weft_stock *stock, weft_attr_vector *terms, weft_attr_vector more, uint32_t most) {
  for (uint32_t i = 0; i < more.count && i < most; i++)
    add(stock, terms, more.items[i]);
}

// NULL if the text is not a type or attribute, as `1 : f32` is not.
static const weft_attr *spell(weft_stock *stock, const char *text) {
  const weft_attr *term = text ? weft_map_get_text(&stock->spelled, weft_str_of(text)) : NULL;
  if (text && !term && (term = weft_lab_read_attr(stock->lab, weft_str_of(text))))
    weft_map_set_text(&stock->spelled, stock->lab->arena, weft_str_of(text), term);
  return term;
}

// ---- Declared types and attributes

static void add_instance(weft_stock *stock, weft_attr_vector *terms, const weft_attr_info *info,
                         const weft_attr *const *parameters) {
  const weft_attr *term = weft_attr_create(stock->lab->context, info, parameters);
  if (term && weft_verify_declared(stock->lab->context, term, WEFT_LOC_UNKNOWN))
    add(stock, terms, term);
}

// The plainest instance, and those that differ from it in one parameter.
static void make_instances(weft_stock *stock, weft_attr_vector *terms, const weft_attr_info *info) {
  const weft_fields *fields = &info->definition.slots;
  const weft_attr *parameters[WEFT_FIELD_LIMIT] = {0};
  for (uint32_t i = 0; i < fields->count; i++) {
    if (fields->items[i].cardinality != WEFT_SINGLE || fields->items[i].fallback)
      continue;
    weft_attr_vector fits = weft_stock_candidates(stock, fields->items[i].constraint, false)->fits;
    parameters[i] = fits.count ? fits.items[0] : NULL;
  }
  add_instance(stock, terms, info, parameters);
  for (uint32_t i = 0; i < fields->count; i++) {
    weft_attr_vector fits = weft_stock_candidates(stock, fields->items[i].constraint, false)->fits;
    const weft_attr *plainest = parameters[i];
    for (uint32_t k = 0; k < fits.count && k < MOST_VARIANTS; k++) {
      parameters[i] = fits.items[k];
      add_instance(stock, terms, info, parameters);
    }
    parameters[i] = plainest;
  }
}

// Of a definition with a hook, only the examples are known to be valid.
static weft_attr_vector instances_of(weft_stock *stock, const weft_attr_info *info) {
  weft_lab *lab = stock->lab;
  weft_attr_vector *terms = weft_map_get(&stock->instances, info);
  if (terms)
    return *terms;
  if (stock->depth == MOST_DEPTH || !(terms = WEFT_NEW(lab->arena, weft_attr_vector, 1)) ||
      !weft_map_set(&stock->instances, lab->arena, info, terms))
    return (weft_attr_vector){0};
  for (uint32_t i = 0; i < stock->seen.count; i++)
    if (stock->seen.items[i]->info == info)
      add(stock, terms, stock->seen.items[i]);
  stock->depth++;
  if (!weft_lab_has_hook(lab, info, WEFT_HOOK_VERIFY_ATTR) && !weft_lab_has_hook(lab, info, WEFT_HOOK_PARSE))
    make_instances(stock, terms, info);
  stock->depth--;
  return *terms;
}

// Of the definitions that implement an interface, or with NULL of them all.
static void add_instances(weft_stock *stock, weft_attr_vector *terms, const weft_interface_info *interface,
                          uint32_t most) {
  const weft_unit *unit = stock->lab->unit;
  for (uint32_t i = 0; i < unit->visible.count; i++) {
    const weft_dialect_info *dialect = &unit->visible.items[i]->dialect;
    for (uint32_t k = 0; k < dialect->attrs.count; k++)
      if (!interface || weft_definition_implementation(&dialect->attrs.items[k]->definition, interface))
        add_some(stock, terms, instances_of(stock, dialect->attrs.items[k]), most);
  }
}

// ---- What a constraint suggests

static void suggest_forms(weft_stock *stock, weft_attr_vector *terms, const weft_constraint *constraint) {
  const weft_candidates *inner = weft_stock_candidates(stock, constraint->first, true);
  weft_attr_vector types = {0};
  add_some(stock, &types, inner->fits, MOST_ELEMENTS);
  add_some(stock, &types, inner->misfits, 1);
  weft_buffer type = {.heap = stock->lab->arena->heap};
  for (uint32_t i = 0; i < types.count; i++) {
    type.size = 0;
    weft_attr_write(stock->lab->context, types.items[i], weft_buffer_sink(&type));
    for (size_t k = 0; k < WEFT_COUNT(forms); k++)
      if (constraint->kinds & WEFT_KIND_BIT(forms[k].kind))
        add(stock, terms,
            spell(stock, weft_arena_format(stock->lab->arena, "%s%.*s%s", forms[k].before,
                                           WEFT_STR_ARG(weft_buffer_text(&type)), forms[k].after)));
  }
  weft_buffer_free(&type);
}

// The cases, all of their bits together, and a number past them.
static void suggest_cases(weft_stock *stock, weft_attr_vector *terms, const weft_constraint *constraint) {
  weft_context *context = stock->lab->context;
  int64_t bits = 0;
  for (uint32_t i = 0; i < constraint->enumeration->cases.count; i++) {
    const weft_enum_case *option = &constraint->enumeration->cases.items[i];
    bits |= option->value;
    if (i < MOST_VARIANTS)
      add(stock, terms,
          weft_literal_attr(context,
                            &(weft_literal){constraint, option->value, constraint->first ? NULL : option->name}));
  }
  for (int64_t past = 0; constraint->first && past <= 1; past++)
    add(stock, terms, weft_literal_attr(context, &(weft_literal){.constraint = constraint, .number = bits + past}));
}

static void add_list(weft_stock *stock, weft_attr_vector *terms, const weft_attr *const *items, uint32_t count) {
  add(stock, terms, weft_attr_array(stock->lab->context, (weft_attr_list){items, count}));
}

static void suggest_lists(weft_stock *stock, weft_attr_vector *terms, const weft_candidates *items) {
  for (uint32_t count = 1; count <= 3 && count <= items->fits.count; count++)
    add_list(stock, terms, items->fits.items, count);
  add_list(stock, terms, NULL, 0);
  if (items->fits.count)
    add_list(stock, terms, (const weft_attr *[]){items->fits.items[0], items->fits.items[0]}, 2);
  for (uint32_t i = 1; i < items->fits.count && i < 2 * MOST_VARIANTS; i++)
    add_list(stock, terms, &items->fits.items[i], 1);
  if (items->misfits.count)
    add_list(stock, terms, items->misfits.items, 1);
}

// What fits the parts of a constraint, from each in turn.
static void suggest_parts(weft_stock *stock, weft_attr_vector *terms, const weft_constraint *constraint,
                          bool only_types) {
  const weft_candidates *first = weft_stock_candidates(stock, constraint->first, only_types);
  const weft_candidates *second =
      constraint->second ? weft_stock_candidates(stock, constraint->second, only_types) : first;
  for (uint32_t i = 0; i < first->fits.count || i < second->fits.count; i++) {
    add(stock, terms, i < first->fits.count ? first->fits.items[i] : NULL);
    add(stock, terms, i < second->fits.count ? second->fits.items[i] : NULL);
  }
  add_some(stock, terms, first->misfits, 1);
  add_some(stock, terms, second->misfits, 1);
}

static void suggest(weft_stock *stock, weft_attr_vector *terms, const weft_constraint *constraint, bool only_types) {
  switch (constraint->kind) {
  case WEFT_IS_KIND:
    if (constraint->first)
      suggest_forms(stock, terms, constraint);
    break;
  case WEFT_IS_EXACT:
    add(stock, terms, weft_literal_attr(stock->lab->context, &(weft_literal){.constraint = constraint}));
    break;
  case WEFT_IS_DECLARED: add_some(stock, terms, instances_of(stock, constraint->declared), UINT32_MAX); break;
  case WEFT_IS_IMPLEMENTOR: add_instances(stock, terms, constraint->interface, MOST_ELEMENTS); break;
  case WEFT_IS_ENUM: suggest_cases(stock, terms, constraint); break;
  case WEFT_IS_LIST: suggest_lists(stock, terms, weft_stock_candidates(stock, constraint->first, false)); break;
  case WEFT_IS_EITHER:
  case WEFT_IS_BOTH:
  case WEFT_IS_NOT:
  case WEFT_IS_SUCH_THAT: suggest_parts(stock, terms, constraint, only_types); break;
  case WEFT_IS_UNTYPED:
  case WEFT_IS_FLAT:
  case WEFT_IS_EQUAL: break;
  }
}

// ---- Sorting them

static bool might_satisfy(weft_context *context, const weft_constraint *constraint, const weft_attr *term) {
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  bool might = constraint->reads_fields ? (constraint->kinds & WEFT_KIND_BIT(term->kind)) != 0
                                        : weft_satisfies(&(weft_scope){.context = context}, constraint, term);
  weft_arena_rewind(&context->scratch, mark);
  return might;
}

const weft_candidates *weft_stock_candidates(weft_stock *stock, const weft_constraint *constraint, bool only_types) {
  static const weft_candidates none;
  weft_lab *lab = stock->lab;
  weft_candidates *candidates = weft_map_get(&stock->candidates[only_types], constraint);
  if (candidates)
    return candidates;
  if (!(candidates = WEFT_NEW(lab->arena, weft_candidates, 1)) ||
      !weft_map_set(&stock->candidates[only_types], lab->arena, constraint, candidates))
    return &none;
  weft_attr_vector terms = {0}, near = {0}, far = {0};
  suggest(stock, &terms, constraint, only_types);
  add_some(stock, &terms, stock->common, UINT32_MAX);
  for (uint32_t i = 0; i < terms.count; i++) {
    const weft_attr *term = terms.items[i];
    weft_attr_vector *sorted = might_satisfy(lab->context, constraint, term)   ? &candidates->fits
                               : constraint->kinds & WEFT_KIND_BIT(term->kind) ? &near
                                                                               : &far;
    if (!only_types || weft_attr_is_type(term))
      WEFT_PUSH(lab->arena, *sorted, term);
  }
  add_some(stock, &candidates->misfits, near, MOST_MISFITS - 1);
  add_some(stock, &candidates->misfits, far, MOST_MISFITS - candidates->misfits.count);
  return candidates;
}

void weft_stock_see(void *stock, const weft_attr *term) { add(stock, &((weft_stock *)stock)->seen, term); }

void weft_stock_fill(weft_stock *stock) {
  for (size_t i = 0; i < WEFT_COUNT(common_terms); i++)
    add(stock, &stock->common, spell(stock, common_terms[i]));
  weft_attr_vector declared = {0};
  add_instances(stock, &declared, NULL, 1);
  add_some(stock, &stock->common, declared, 2 * MOST_VARIANTS);
}
