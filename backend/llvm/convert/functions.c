// functions.c: lowers func.func, and the types and attributes of its signature.
#include "llvm/convert/calling.h"

#include "dialects/func.h"
#include "func.def.h"
#include "support/text.h"
#include "to_llvm.def.h"
#include "verify/verifier.h"
#include "weft/text.h"
#include "weft/verify.h"

// ---- Types

bool weft_llvm_is_bare(const weft_conversion *conversion, const weft_attr *attrs) {
  return weft_llvm_state_of(conversion)->options.uses_bare_pointers || weft_dict_get(attrs, WEFT_STR("llvm.bareptr"));
}

const weft_type *weft_llvm_whole_type(weft_conversion *conversion, const weft_type *type, bool is_bare) {
  const weft_type *converted = weft_conversion_type(conversion, type);
  if (!converted || !is_bare || !weft_type_is_memref(type))
    return converted;
  if (weft_llvm_is_static_memref(conversion->context, type))
    return weft_llvm_part_type(converted, WEFT_LLVM_ALIGNED);
  weft_conversion_refuse(conversion, "a bare pointer cannot stand for %s, which is not static",
                         weft_attr_text(conversion->context, type));
  return NULL;
}

bool weft_llvm_lower_signature(weft_conversion *conversion, weft_llvm_signature *signature) {
  weft_context *context = conversion->context;
  const weft_type *original = signature->original;
  const weft_type **wholes = WEFT_NEW(&context->scratch, const weft_type *, original->count);
  for (uint32_t i = 0; wholes && i < original->count; i++)
    if (!(wholes[i] = weft_llvm_whole_type(conversion, original->children[i], signature->is_bare)))
      return false;
  uint32_t count = weft_type_inputs(original).count, result_count = original->count - count;
  weft_type_list *parts = wholes ? WEFT_NEW(&context->scratch, weft_type_list, count) : NULL;
  if (!parts)
    return false;
  WEFT_VECTOR(const weft_type *) inputs = {0};
  for (uint32_t i = 0; i < count; i++) {
    bool is_split = !signature->is_bare && weft_type_is_memref(original->children[i]);
    parts[i] = is_split ? weft_llvm_descriptor_part_types(context, wholes[i]) : (weft_type_list){&wholes[i], 1};
    for (uint32_t k = 0; k < parts[i].count; k++)
      WEFT_PUSH(&context->scratch, inputs, parts[i].items[k]);
  }
  signature->parts = parts;
  signature->inputs = (weft_type_list){inputs.items, inputs.count};
  signature->result = result_count > 1 ? weft_llvm_struct(context, (weft_type_list){wholes + count, result_count})
                      : result_count   ? wholes[count]
                                       : NULL;
  return !context->heap.exhausted;
}

// ---- Attributes

static bool is_among(weft_str name, const char *const *names) {
  while (*names && !weft_str_is(name, *names))
    names++;
  return *names != NULL;
}

bool weft_llvm_give_attrs(weft_context *context, weft_op *op, const weft_attr *attrs, const char *const *dropped) {
  weft_named_attr *rest = WEFT_NEW(&context->scratch, weft_named_attr, weft_dict_count(attrs));
  uint32_t count = 0;
  for (uint32_t i = 0; rest && i < weft_dict_count(attrs); i++) {
    weft_named_attr entry = weft_dict_entry(attrs, i);
    if (is_among(weft_attr_bytes(entry.name), dropped))
      continue;
    int slot = weft_op_kind_find_slot(op->kind, weft_attr_bytes(entry.name));
    if (slot >= 0)
      weft_op_slots(op)[slot] = entry.value;
    else
      rest[count++] = entry;
  }
  return rest && (!count || (op->extra = weft_attr_dict(context, rest, count)));
}

bool weft_llvm_check_attrs(weft_context *context, const weft_op *op, const weft_op *original) {
  weft_scope scope = weft_op_scope(context, op, NULL);
  return !original->extra || weft_verify_alone(&scope) ||
         weft_note(context, op->loc, "it has the attributes of the '%s' that it comes from", weft_op_name(original));
}

// The type in an attribute such as `llvm.byval` is converted too.
static const weft_attr *lower_parameter_attrs(weft_conversion *conversion, const weft_attr *attrs) {
  weft_named_attr *entries = WEFT_NEW(&conversion->context->scratch, weft_named_attr, weft_dict_count(attrs));
  for (uint32_t i = 0; entries && i < weft_dict_count(attrs); i++) {
    weft_named_attr *entry = &entries[i];
    *entry = weft_dict_entry(attrs, i);
    if (weft_attr_is_type(entry->value) && weft_str_starts_with(weft_attr_bytes(entry->name), WEFT_STR("llvm.")) &&
        !(entry->value = weft_conversion_type(conversion, entry->value)))
      return NULL;
  }
  return entries ? weft_attr_dict(conversion->context, entries, weft_dict_count(attrs)) : NULL;
}

// The attributes of a memref say nothing of any one of its parts, so they are dropped.
static const weft_attr *lower_arg_attrs(weft_conversion *conversion, const weft_attr *all,
                                        const weft_llvm_signature *signature) {
  const weft_attr **dicts = WEFT_NEW(&conversion->context->scratch, const weft_attr *, signature->inputs.count);
  uint32_t count = 0;
  for (uint32_t i = 0; dicts && i < all->count; i++)
    for (uint32_t k = 0; k < signature->parts[i].count; k++)
      if (!(dicts[count++] =
                lower_parameter_attrs(conversion, signature->parts[i].count > 1 ? NULL : all->children[i])))
        return NULL;
  return dicts ? weft_attr_array(conversion->context, (weft_attr_list){dicts, count}) : NULL;
}

static bool lower_attrs(weft_conversion *conversion, const weft_op *op, weft_op *function,
                        const weft_llvm_signature *signature) {
  static const char *const dropped[] = {"llvm.linkage", "llvm.readnone", "func.varargs", "linkage", NULL};
  weft_context *context = conversion->context;
  const weft_attr **slots = weft_op_slots(function), *linkage = weft_dict_get(op->extra, WEFT_STR("llvm.linkage"));
  const weft_attr *arg_attrs = weft_func_func_arg_attrs(op), *visibility = weft_func_func_sym_visibility(op);
  if (linkage && !weft_attr_is_a(linkage, &weft_llvm_linkage_attr_info))
    return weft_conversion_refuse(conversion, "its 'llvm.linkage' is not an #llvm.linkage");
  if (!weft_llvm_give_attrs(context, function, op->extra, dropped) ||
      (visibility && !weft_op_set_attr(context, function, WEFT_STR("sym_visibility"), visibility)) ||
      (arg_attrs && !(slots[WEFT_LLVM_FUNC_ARG_ATTRS_SLOT] = lower_arg_attrs(conversion, arg_attrs, signature))))
    return false;
  if (linkage)
    slots[WEFT_LLVM_FUNC_LINKAGE_SLOT] = linkage;
  if (weft_type_results(signature->original).count == 1)
    slots[WEFT_LLVM_FUNC_RES_ATTRS_SLOT] = weft_func_func_res_attrs(op);
  if (!weft_dict_get(op->extra, WEFT_STR("llvm.readnone")))
    return true;
  const weft_attr *none = weft_attr_signless(context, 64, WEFT_LLVM_MOD_REF_NONE);
  return none && (slots[WEFT_LLVM_FUNC_MEMORY_EFFECTS_SLOT] =
                      weft_llvm_memory_effects_attr_get(context, none, none, none, none, none, none));
}

// ---- The function

static bool takes_memref(const weft_type *function) {
  for (uint32_t i = 0; i < weft_type_inputs(function).count; i++)
    if (weft_type_is_memref(function->children[i]))
      return true;
  return false;
}

bool weft_to_llvm_function_lower(weft_conversion *conversion, weft_op *op) {
  weft_llvm_signature signature = {weft_func_func_function_type(op),
                                   .is_bare = weft_llvm_is_bare(conversion, op->extra)};
  bool is_variadic = weft_func_is_variadic(op->extra);
  bool is_wrapped = !signature.is_bare && weft_func_wants_c_interface(op->extra);
  if (is_wrapped && is_variadic)
    return weft_conversion_refuse(conversion, "a variadic function cannot have a wrapper for C");
  if (!weft_llvm_lower_signature(conversion, &signature))
    return false;
  weft_builder builder = weft_conversion_before(conversion, op);
  weft_op *function =
      weft_llvm_make_function(&builder, weft_func_func_sym_name(op),
                              weft_llvm_function(conversion->context, signature.inputs, signature.result, is_variadic));
  if (!function || !lower_attrs(conversion, op, function, &signature))
    return false;
  weft_region *body = weft_llvm_func_body(function);
  weft_region_take(body, weft_func_func_body(op));
  if (body->first &&
      !weft_conversion_block(conversion, body->first, takes_memref(signature.original) ? signature.parts : NULL))
    return false;
  return (!is_wrapped || weft_llvm_add_wrapper(conversion, op, function, &signature)) &&
         weft_llvm_check_attrs(conversion->context, function, op) && weft_conversion_replace(conversion, op, NULL);
}
