// isa.c: checks a machine. It names everything first, so that the order of declarations does not matter, and then takes
// the kinds in the order in which they depend on each other.
#include "model/isa/check.h"

static const struct {
  const char *noun;
  uint32_t limit;
} kinds[] = {
#define KIND(kind) [WEFT_DECL_##kind - WEFT_DECL_REGISTER]
    KIND(REGISTER) = {"register class", WEFT_ISA_CLASS_LIMIT},
    KIND(DATA) = {"data type", UINT32_MAX},
    KIND(FEATURE) = {"feature", WEFT_ISA_SET_LIMIT},
    KIND(PROCESSOR) = {"processor", WEFT_ISA_SET_LIMIT},
    KIND(DESCRIPTORS) = {"descriptor set", WEFT_ISA_SET_LIMIT},
    KIND(CATEGORY) = {"category", WEFT_ISA_CLASS_LIMIT},
    KIND(COUNTER) = {"counter", WEFT_ISA_CLASS_LIMIT},
    KIND(DEFINE) = {"definition", UINT32_MAX},
    KIND(NOTATION) = {"notation", UINT32_MAX},
    KIND(ENCODING) = {"encoding", UINT32_MAX},
    KIND(FAMILY) = {"family", UINT32_MAX},
    KIND(INST) = {"instruction", UINT32_MAX},
    KIND(CONVENTION) = {"convention", UINT32_MAX},
#undef KIND
};

// ---- Names

bool weft_isa_twice(weft_isa_checker *checker, const weft_term *again, const weft_term *first, const char *noun,
                    const char *name) {
  if (weft_model_error(checker->model, again->loc, "the %s '%s' is declared twice", noun, name) && first != again)
    weft_report(checker->model->context, WEFT_NOTE, first->loc, "it is first declared here");
  return false;
}

static void declare(weft_isa_checker *checker, const weft_decl *decl) {
  weft_model *model = checker->model;
  size_t kind = decl->kind - WEFT_DECL_REGISTER;
  weft_isa_names *names = &checker->machine->names[kind];
  bool failed = decl->kind != WEFT_DECL_ENCODING && !weft_isa_check_properties(checker, decl);
  for (const weft_term *term = decl->names; term; term = term->next) {
    const weft_isa_name *first = weft_map_get_text(&names->by_text, term->text);
    weft_isa_name *name = WEFT_MODEL_NEW(model, weft_isa_name);
    if (first) {
      weft_isa_twice(checker, term, first->term, kinds[kind].noun, term->text.data);
    } else if (names->in_order.count == kinds[kind].limit) {
      weft_model_error(model, term->loc, "this %s is past the limit of %u", kinds[kind].noun, kinds[kind].limit);
    } else if (name && WEFT_MODEL_PUSH(model, names->in_order, name)) {
      *name = (weft_isa_name){term, decl, names->in_order.count - 1, failed};
      weft_map_set_text(&names->by_text, &model->arena, term->text, name);
    }
  }
}

const weft_isa_name *weft_isa_find(const weft_isa_checker *checker, weft_decl_kind kind, const weft_term *term) {
  bool is_name = term->kind == WEFT_TERM_NAME || term->kind == WEFT_TERM_STRING;
  return is_name ? weft_map_get_text(&weft_machine_names(checker->machine, kind)->by_text, term->text) : NULL;
}

void weft_isa_suggest(const weft_isa_checker *checker, weft_decl_kind kind, weft_suggestion *suggestion) {
  const weft_isa_names *names = weft_machine_names(checker->machine, kind);
  for (uint32_t i = 0; i < names->in_order.count; i++)
    weft_suggest_consider(suggestion, names->in_order.items[i]->term->text);
}

const weft_isa_name *weft_isa_require(weft_isa_checker *checker, weft_decl_kind kind, weft_isa_ref ref) {
  const char *noun = kinds[kind - WEFT_DECL_REGISTER].noun;
  const weft_term *term = weft_isa_choose(checker, ref).term;
  const weft_isa_name *name = term ? weft_isa_find(checker, kind, term) : NULL;
  if (name || !term)
    return name && !name->failed ? name : NULL;
  weft_suggestion suggestion = {.typed = term->text};
  if (term->kind == WEFT_TERM_NAME || term->kind == WEFT_TERM_STRING) {
    weft_isa_suggest(checker, kind, &suggestion);
    weft_isa_suggest(checker, WEFT_DECL_DEFINE, &suggestion);
    weft_model_error(checker->model, term->loc, "unknown %s '%s'%s", noun, term->text.data,
                     weft_suggest_text(&suggestion));
  } else {
    weft_model_error(checker->model, term->loc, "expected the name of %s %s", strchr("aeiou", *noun) ? "an" : "a",
                     noun);
  }
  return NULL;
}

bool weft_isa_require_set(weft_isa_checker *checker, weft_decl_kind kind, weft_isa_ref list, uint64_t *set) {
  weft_isa_refs items;
  bool ok = weft_isa_flatten(checker, list, &items);
  for (uint32_t i = 0; i < items.count; i++) {
    const weft_isa_name *name = weft_isa_require(checker, kind, items.items[i]);
    *set |= name ? UINT64_C(1) << name->index : 0;
    ok &= name != NULL;
  }
  return ok;
}

// ---- The steps

static uint32_t count_of(const weft_machine *machine, weft_decl_kind kind) {
  return weft_machine_names(machine, kind)->in_order.count;
}

// Gives each table a zeroed item for each name.
static bool make_tables(weft_isa_checker *checker) {
  weft_arena *arena = &checker->model->arena;
  weft_machine *machine = checker->machine;
  const char **features;
#define MAKE(table, writable, type, kind)                                                                              \
  (machine->isa.table.count = count_of(machine, kind),                                                                 \
   machine->isa.table.items = (writable) = WEFT_NEW(arena, type, machine->isa.table.count))
  MAKE(classes, checker->classes, weft_isa_class, WEFT_DECL_REGISTER);
  MAKE(data, checker->data, weft_isa_data, WEFT_DECL_DATA);
  MAKE(features, features, const char *, WEFT_DECL_FEATURE);
  MAKE(processors, checker->processors, weft_isa_processor, WEFT_DECL_PROCESSOR);
  MAKE(sets, checker->sets, weft_isa_set, WEFT_DECL_DESCRIPTORS);
  MAKE(categories, checker->categories, weft_isa_category, WEFT_DECL_CATEGORY);
  MAKE(counters, checker->counters, weft_isa_counter, WEFT_DECL_COUNTER);
  MAKE(instructions, checker->instructions, weft_isa_instruction, WEFT_DECL_INST);
  MAKE(conventions, checker->conventions, weft_isa_convention, WEFT_DECL_CONVENTION);
#undef MAKE
  machine->encodings = WEFT_NEW(arena, weft_encoding, count_of(machine, WEFT_DECL_ENCODING));
  machine->evals = WEFT_NEW(arena, weft_isa_statements, count_of(machine, WEFT_DECL_INST));
  machine->statements = WEFT_NEW(arena, weft_isa_properties, count_of(machine, WEFT_DECL_INST));
  machine->notations = checker->notations = WEFT_NEW(arena, weft_isa_notation, count_of(machine, WEFT_DECL_NOTATION));
  if (arena->heap->exhausted)
    return false;
  for (uint32_t i = 0; i < machine->isa.features.count; i++)
    features[i] = weft_machine_names(machine, WEFT_DECL_FEATURE)->in_order.items[i]->term->text.data;
  return true;
}

static void check_each(weft_isa_checker *checker, weft_decl_kind kind,
                       bool (*check)(weft_isa_checker *, const weft_isa_name *)) {
  const weft_isa_names *names = weft_machine_names(checker->machine, kind);
  for (uint32_t i = 0; i < names->in_order.count; i++) {
    weft_isa_name *name = names->in_order.items[i];
    checker->model->budget = 0;
    name->failed = name->failed || checker->model->arena.heap->exhausted || !check(checker, name);
  }
}

void weft_check_isa(weft_model *model, weft_unit *unit) {
  weft_isa_checker checker = {.model = model};
  for (uint32_t i = 0; i < unit->decls.count; i++) {
    if (unit->decls.items[i]->kind < WEFT_DECL_REGISTER)
      continue;
    if (!checker.machine && !(checker.machine = WEFT_MODEL_NEW(model, weft_machine)))
      return;
    declare(&checker, unit->decls.items[i]);
  }
  if (!checker.machine || !make_tables(&checker))
    return;

  check_each(&checker, WEFT_DECL_REGISTER, weft_isa_check_class);
  check_each(&checker, WEFT_DECL_DATA, weft_isa_check_data);
  check_each(&checker, WEFT_DECL_PROCESSOR, weft_isa_check_processor);
  check_each(&checker, WEFT_DECL_DESCRIPTORS, weft_isa_check_set);
  check_each(&checker, WEFT_DECL_CATEGORY, weft_isa_check_category);
  check_each(&checker, WEFT_DECL_COUNTER, weft_isa_check_counter);
  check_each(&checker, WEFT_DECL_NOTATION, weft_isa_check_notation);
  check_each(&checker, WEFT_DECL_ENCODING, weft_isa_check_encoding);
  check_each(&checker, WEFT_DECL_INST, weft_isa_check_instruction);
  check_each(&checker, WEFT_DECL_INST, weft_isa_check_dual);
  check_each(&checker, WEFT_DECL_INST, weft_isa_check_mirror);
  check_each(&checker, WEFT_DECL_REGISTER, weft_isa_check_move);
  check_each(&checker, WEFT_DECL_CONVENTION, weft_isa_check_convention);
  weft_isa_check_overlaps(&checker);
  weft_isa_finish_keys(&checker);
  WEFT_SET_TABLE(checker.machine->isa.aliases, checker.aliases);

  unit->machine = checker.machine;
  unit->dialect.isa = &checker.machine->isa;
}
