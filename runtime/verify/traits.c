// traits.c: checks the traits that the engines know, an op's parent, its symbol and its annotations.
#include "verify/verifier.h"

#include "ir/symbol.h"
#include "support/buffer.h"
#include "support/suggest.h"
#include "support/text.h"

static bool check_parent(weft_context *context, const weft_op *op) {
  const weft_op_info *info = op->kind->info;
  const weft_op *parent = weft_op_parent(op);
  for (uint32_t i = 0; i < info->parents.count; i++)
    if (weft_op_is(parent, info->parents.items[i]))
      return true;
  weft_buffer names = {.heap = &context->heap};
  for (uint32_t i = 0; i < info->parents.count; i++)
    weft_buffer_format(&names, "%s'%s'",
                       !i                            ? ""
                       : i + 1 < info->parents.count ? ", "
                                                     : " or ",
                       info->parents.items[i]->definition.name);
  weft_op_report(context, op, "must be directly inside %.*s", WEFT_STR_ARG(weft_buffer_text(&names)));
  weft_buffer_free(&names);
  return false;
}

static bool check_symbol(weft_context *context, const weft_op *op) {
  const weft_op *parent = weft_op_parent(op);
  weft_visibility visibility;
  if (!weft_symbol_name(op))
    return true;
  if (!weft_symbol_read_visibility(op, &visibility))
    return weft_op_error(context, op, "has a visibility that is not \"public\", \"private\" or \"nested\"");
  if (visibility == WEFT_PUBLIC && weft_symbol_is_declaration(context, op))
    return weft_op_error(context, op, "only declares its symbol, so it cannot be public");
  if (parent && weft_op_is_registered(parent) && !weft_op_has(parent, WEFT_TRAIT_SYMBOL_TABLE))
    return weft_op_error(context, op,
                         "defines a symbol, so it must be directly inside a symbol table, which '%s' is not",
                         weft_op_name(parent));
  return true;
}

static bool check_annotation(const weft_scope *scope, const weft_dialect_info *dialect, weft_named_attr entry) {
  weft_str name = weft_attr_bytes(entry.name);
  weft_suggestion suggestion = {.typed = weft_str_after(name, strlen(dialect->name) + 1)};
  for (uint32_t i = 0; i < dialect->annotations.count; i++) {
    const weft_field *field = &dialect->annotations.items[i];
    if (weft_str_is(suggestion.typed, field->name))
      return weft_satisfies(scope, field->constraint, entry.value) ||
             weft_op_error(scope->context, scope->op, "attribute '%s' must be %s", name.data,
                           field->constraint->summary);
    weft_suggest_consider(&suggestion, weft_str_of(field->name));
  }
  return weft_op_error(scope->context, scope->op, "has the attribute '%s', which its dialect does not declare%s",
                       name.data, weft_suggest_text(&suggestion));
}

bool weft_verify_annotations(const weft_scope *scope) {
  for (uint32_t i = 0; i < weft_dict_count(scope->op->extra); i++) {
    weft_named_attr entry = weft_dict_entry(scope->op->extra, i);
    weft_str name = weft_attr_bytes(entry.name);
    const char *dot = memchr(name.data, '.', name.size);
    const weft_dialect_info *dialect =
        dot ? weft_context_find_dialect(scope->context, weft_str_between(name.data, dot)) : NULL;
    if (dialect && dialect->annotations.count && !check_annotation(scope, dialect, entry))
      return false;
  }
  return true;
}

// ---- Elementwise

static bool has_elements(const weft_type *type) {
  return type->kind == WEFT_TYPE_VECTOR || type->kind == WEFT_TYPE_TENSOR || type->kind == WEFT_TYPE_UNRANKED_TENSOR;
}

static bool shapes_agree(const weft_type *a, const weft_type *b) {
  if (a->kind != b->kind || a->kind != WEFT_TYPE_TENSOR)
    return a->kind == b->kind && weft_str_equal(weft_attr_bytes(a), weft_attr_bytes(b));
  weft_shape left = weft_type_shape(a), right = weft_type_shape(b);
  for (uint32_t i = 0; left.rank == right.rank && i < left.rank; i++)
    if (left.sizes[i] != right.sizes[i] && left.sizes[i] != WEFT_DYNAMIC && right.sizes[i] != WEFT_DYNAMIC)
      return false;
  return left.rank == right.rank;
}

bool weft_verify_elementwise(weft_context *context, const weft_op *op) {
  const weft_type *shaped = NULL;
  for (uint32_t i = 0; i < op->operand_count + op->result_count; i++) {
    bool is_result = i >= op->operand_count;
    const weft_type *type = is_result ? op->results[i - op->operand_count].type : op->operands[i].value->type;
    if (is_result && has_elements(type) != (shaped != NULL))
      return weft_op_error(context, op, "works element by element, so its results are shaped exactly if an operand is");
    if (shaped && has_elements(type) && !shapes_agree(shaped, type))
      return weft_op_error(context, op, "works element by element, but %s and %s differ in kind or shape",
                           weft_attr_text(context, shaped), weft_attr_text(context, type));
    // A static shape says the most about what the others must be.
    if (has_elements(type) && (!shaped || (weft_type_is_ranked(type) && weft_type_element_count(type) >= 0)))
      shaped = type;
  }
  return true;
}

bool weft_verify_place(const weft_scope *scope) {
  weft_context *context = scope->context;
  const weft_op *op = scope->op;
  if (weft_op_has(op, WEFT_TRAIT_TERMINATOR) && op->next)
    return weft_op_error(context, op, "must be the last op of its block");
  return (!op->kind->info->parents.count || weft_verify_excuses(scope, NULL) || check_parent(context, op)) &&
         (!op->kind->info->symbol || check_symbol(context, op));
}
