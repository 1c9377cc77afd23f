// term.c: finds what the terms of a machine stand for, and reads the simple ones.
//
// Families and `define`s are macros. Nothing is copied to expand them: a term travels with the scope that says what its
// parameters are. Any other name means what it does where the macro is used, so a `define` can name operands.
#include "model/isa/check.h"

#include "support/text.h"

#include <inttypes.h>

enum { SUBSTITUTION_LIMIT = 256 };

static const weft_isa_ref nothing = {0};

static weft_isa_ref replace_parameters(weft_isa_ref ref) {
  while (ref.scope && ref.term->kind == WEFT_TERM_NAME) {
    const weft_term *parameter = ref.scope->parameters, *argument = ref.scope->arguments;
    for (; parameter && !weft_str_equal(parameter->text, ref.term->text); parameter = parameter->next)
      argument = argument->next;
    if (!parameter)
      break;
    ref = (weft_isa_ref){argument, ref.scope->outer};
  }
  return ref;
}

static weft_isa_ref expand(weft_isa_checker *checker, weft_isa_ref use, const weft_decl *define) {
  if (!define->parameters)
    return weft_isa_global(define->value);
  weft_isa_scope *scope = WEFT_MODEL_NEW(checker->model, weft_isa_scope);
  if (!scope ||
      !weft_check_arguments(checker->model, use.term, define->names->text.data, weft_term_count(define->parameters)))
    return nothing;
  *scope = (weft_isa_scope){define->parameters, use.term->second, use.scope};
  return (weft_isa_ref){define->value, scope};
}

weft_isa_ref weft_isa_resolve(weft_isa_checker *checker, weft_isa_ref ref) {
  for (uint32_t steps = 0; ref.term; steps++) {
    ref = replace_parameters(ref);
    const weft_term *head = replace_parameters(weft_isa_beside(ref, weft_term_head(ref.term))).term;
    const weft_isa_name *name = head->kind == WEFT_TERM_NAME ? weft_isa_find(checker, WEFT_DECL_DEFINE, head) : NULL;
    // One that has parameters can be passed by its name alone.
    if (!name || (ref.term->kind == WEFT_TERM_CALL) != (name->decl->parameters != NULL))
      return ref;
    if (steps == SUBSTITUTION_LIMIT) {
      weft_model_error(checker->model, name->term->loc, "'%s' is defined by itself", head->text.data);
      return nothing;
    }
    ref = expand(checker, ref, name->decl);
  }
  return nothing;
}

weft_isa_ref weft_isa_choose(weft_isa_checker *checker, weft_isa_ref ref) {
  ref = weft_isa_resolve(checker, ref);
  if (!ref.term || ref.term->kind != WEFT_TERM_IF)
    return ref;
  weft_isa_typed condition = weft_isa_check_integer(checker, weft_isa_beside(ref, ref.term->first), WEFT_ISA_CONSTANT);
  if (!condition.expr || !weft_model_enter(checker->model, ref.term->loc))
    return nothing;
  ref = weft_isa_choose(checker,
                        weft_isa_beside(ref, weft_isa_constant_value(condition) ? ref.term->second : ref.term->third));
  weft_model_leave(checker->model);
  return ref;
}

static bool append_items(weft_isa_checker *checker, weft_isa_ref list, weft_isa_refs *items) {
  bool ok = true;
  for (; ok && list.term; list.term = list.term->next) {
    weft_isa_ref item = weft_isa_choose(checker, list);
    if (!item.term || !weft_model_enter(checker->model, item.term->loc))
      return false;
    ok = item.term->kind == WEFT_TERM_LIST ? append_items(checker, weft_isa_beside(item, item.term->first), items)
                                           : WEFT_MODEL_PUSH(checker->model, *items, item);
    weft_model_leave(checker->model);
  }
  return ok;
}

bool weft_isa_flatten(weft_isa_checker *checker, weft_isa_ref list, weft_isa_refs *items) {
  *items = (weft_isa_refs){0};
  return append_items(checker, list, items);
}

// ---- Simple terms

bool weft_isa_number(weft_isa_checker *checker, weft_isa_ref ref, int64_t least, int64_t most, int64_t *number) {
  ref = weft_isa_resolve(checker, ref);
  if (!ref.term)
    return false;
  *number = ref.term->number;
  if (ref.term->kind != WEFT_TERM_INTEGER) {
    weft_isa_typed value = weft_isa_check_integer(checker, ref, WEFT_ISA_CONSTANT);
    if (!value.expr)
      return false;
    *number = weft_isa_constant_value(value);
  }
  return (*number >= least && *number <= most) ||
         weft_isa_error(checker, ref.term->loc,
                        "expected a number from %" PRId64 " to %" PRId64 ", but this is %" PRId64, least, most,
                        *number);
}

bool weft_isa_property_number(weft_isa_checker *checker, const weft_decl *decl, const char *keyword, int64_t least,
                              int64_t most, int64_t *number) {
  const weft_decl *property = weft_isa_find_property(decl, keyword);
  return !property || weft_isa_number(checker, weft_isa_global(property->names), least, most, number);
}

bool weft_isa_interval(weft_isa_checker *checker, weft_isa_ref ref, int64_t least, int64_t most, int64_t *first,
                       int64_t *last) {
  ref = weft_isa_choose(checker, ref);
  if (!ref.term)
    return false;
  if (!weft_term_is_call(ref.term, "range") || weft_term_count(ref.term->second) != 2)
    return weft_isa_error(checker, ref.term->loc, "expected 'range(FIRST, LAST)'");
  return weft_isa_number(checker, weft_isa_beside(ref, ref.term->second), least, most, first) &&
         weft_isa_number(checker, weft_isa_beside(ref, ref.term->second->next), least, most, last);
}

bool weft_isa_check_spelling(weft_isa_checker *checker, const weft_term *string, const char *others) {
  if (string->kind != WEFT_TERM_STRING || !string->text.size)
    return weft_isa_error(checker, string->loc, "expected a string that is not empty");
  for (const char *c = string->text.data; *c; c++)
    if (!weft_is_alphanumeric(*c) && !strchr(others, *c))
      return weft_isa_error(checker, string->loc, "this may have only letters, digits and any of '%s'", others);
  return true;
}
