#include "instance/chooser.h"

// ---- Forks

uint32_t weft_fork_key(uint32_t outer, const char *what, uint32_t number) {
  return outer ? (uint32_t)(weft_hash_bytes(weft_hash_word(outer, number), what, strlen(what)) >> 16) | 1 : 0;
}

uint32_t weft_choose(weft_chooser *self, uint32_t key, uint32_t option_count) {
  weft_scene *scene = self->scene;
  if (key && option_count > 1 && scene->fork_count < WEFT_FORK_LIMIT)
    scene->forks[scene->fork_count++] = (weft_fork){key, option_count};
  for (uint32_t i = 0; i < self->plan->count; i++)
    if (self->plan->choices[i].key == key)
      return self->plan->choices[i].option % option_count;
  return 0;
}

uint32_t weft_choose_count(weft_chooser *self, uint32_t key, uint32_t usual, uint32_t most) {
  uint32_t option = weft_choose(self, key, most + 2);
  return option ? option - 1 : usual;
}

// ---- Types and attributes

typedef struct wish {
  const weft_constraint *constraint;
  bool is_type;
  const weft_attr *liked, *disliked;
  uint32_t variety; // where to start among those that fit, so that the items of a list differ
} wish;

static const weft_attr *choose_term(weft_chooser *self, const weft_scope *scope, uint32_t key, wish wanted) {
  const weft_candidates *candidates = weft_stock_candidates(self->stock, wanted.constraint, wanted.is_type);
  weft_attr_vector fits = candidates->fits;
  uint32_t option = weft_choose(self, key, 1 + fits.count + candidates->misfits.count);
  if (option)
    return --option < fits.count ? fits.items[option] : candidates->misfits.items[option - fits.count];
  if (wanted.liked &&
      (wanted.constraint->kind == WEFT_IS_EQUAL || weft_satisfies(scope, wanted.constraint, wanted.liked)))
    return wanted.liked;
  for (uint32_t i = 0; i < fits.count; i++) {
    const weft_attr *term = fits.items[(i + wanted.variety) % fits.count];
    if (term != wanted.disliked && weft_satisfies(scope, wanted.constraint, term))
      return term;
  }
  return wanted.liked || !fits.count ? wanted.liked : fits.items[0];
}

static weft_datum computed(const weft_scope *scope, const weft_field *field) {
  return field->constraint->kind == WEFT_IS_EQUAL ? weft_eval(scope, field->constraint->expr) : WEFT_ABSENT;
}

static void note_list(weft_chooser *self, weft_type_list types) {
  if (types.count && self->list_count < WEFT_MOST_LISTS)
    self->lists[self->list_count++] = types;
}

weft_type_list weft_choose_types(weft_chooser *self, const weft_scope *scope, uint32_t key, const weft_field *field,
                                 weft_group seed) {
  weft_datum given = computed(scope, field);
  weft_type_list repeated = {0};
  uint32_t count = field->cardinality == WEFT_SINGLE ? 1 : given.kind == WEFT_DATUM_LIST ? given.count : seed.count;
  if (field->cardinality != WEFT_SINGLE)
    count = weft_choose_count(self, key, count, field->cardinality == WEFT_VARIADIC ? WEFT_MOST_ITEMS : 1);
  uint32_t list =
      field->cardinality == WEFT_VARIADIC ? weft_choose(self, weft_fork_key(key, "like", 0), 1 + self->list_count) : 0;
  if (list)
    count = (repeated = self->lists[list - 1]).count;
  const weft_type **types = WEFT_NEW(&self->context->scratch, const weft_type *, count);
  for (uint32_t i = 0; types && i < count; i++) {
    weft_datum item = i < given.count ? given.items[i] : given;
    const weft_type *liked = list                                                           ? repeated.items[i]
                             : item.kind == WEFT_DATUM_ATTR && weft_attr_is_type(item.attr) ? item.attr
                             : i < seed.count ? weft_group_item(seed, i)->type
                                              : NULL;
    if (!(types[i] =
              choose_term(self, scope, weft_fork_key(key, "type", i), (wish){field->constraint, true, liked, NULL, i})))
      return (weft_type_list){0};
  }
  if (types && field->cardinality == WEFT_VARIADIC)
    note_list(self, (weft_type_list){types, count});
  return (weft_type_list){types, types ? count : 0};
}

const weft_attr *weft_choose_slot(weft_chooser *self, const weft_scope *scope, uint32_t key, const weft_field *field,
                                  const weft_attr *seed) {
  const weft_attr *fallback = field->fallback ? weft_literal_attr(self->context, field->fallback) : NULL;
  seed = seed == fallback ? NULL : seed;
  if (!weft_choose_count(self, key, seed || (field->cardinality == WEFT_SINGLE && !fallback), 1))
    return NULL;
  weft_datum given = computed(scope, field);
  const weft_attr *term =
      choose_term(self, scope, weft_fork_key(key, "value", 0),
                  (wish){field->constraint, false, given.kind == WEFT_DATUM_ATTR ? given.attr : seed, fallback, 0});
  if (weft_attr_is(term, WEFT_TYPE_FUNCTION)) {
    note_list(self, weft_type_inputs(term));
    note_list(self, weft_type_results(term));
  }
  return term;
}
