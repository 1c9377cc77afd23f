// hooks.c: the C functions that a .def asks its author for, and the check that each has been written.
#include "model/check.h"

#include "ir/context.h"
#include "support/text.h"

static const struct {
  const char *suffix, *result, *parameters;
} signatures[] = {
    [WEFT_HOOK_VERIFY_OP] = {"verify", "bool ", "weft_context *context, weft_symbols *symbols, weft_op *op"},
    [WEFT_HOOK_VERIFY_ATTR] = {"verify", "bool ", "weft_context *context, const weft_attr *attr, weft_loc loc"},
    [WEFT_HOOK_NAME] = {"name", "void ", "weft_printer *printer, const weft_op *op"},
    [WEFT_HOOK_CANONICALIZE] = {"canonicalize", "bool ", "weft_rewriter *rewriter, weft_op *op"},
    [WEFT_HOOK_EFFECTS] = {"effects", "uint32_t ", "weft_context *context, weft_symbols *symbols, const weft_op *op"},
    [WEFT_HOOK_CAN_INLINE] = {"can_inline", "bool ",
                              "weft_context *context, const weft_op *call, const weft_op *callee"},
    [WEFT_HOOK_FIT_CALLEE] = {"fit_callee", "bool ", "weft_context *context, const weft_op *call, weft_op *copy"},
    [WEFT_HOOK_ASM] = {"asm", "weft_op *", "weft_parser *parser, const weft_attr *const *slots"},
    [WEFT_HOOK_PARSE_REST] = {"parse_rest", "bool ", "weft_parser *parser"},
    [WEFT_HOOK_PRINT_REST] = {"print_rest", "void ", "weft_printer *printer, const weft_op *op"},
    [WEFT_HOOK_PARSE] = {"parse", "const weft_attr *", "weft_parser *parser, const weft_attr *const *slots"},
    [WEFT_HOOK_PRINT] = {"print", "void ",
                         "weft_printer *printer, const weft_attr *attr, const weft_attr *const *slots"},
    [WEFT_HOOK_RUN] = {"run", "bool ", "weft_pass *pass"},
    [WEFT_HOOK_LOWER_OP] = {"lower", "bool ", "weft_conversion *conversion, weft_op *op"},
    [WEFT_HOOK_LOWER_TYPE] = {"lower_type", "const weft_type *", "weft_conversion *conversion, const weft_type *type"},
};

const char *weft_declare_hook(weft_model *model, weft_entity *entity, weft_hook_kind kind, const char *stem,
                              weft_loc loc) {
  weft_hook hook = {kind, loc, weft_model_claim(model, loc, "%s_%s", stem, signatures[kind].suffix), NULL};
  hook.prototype =
      weft_arena_format(&model->arena, "%s%s(%s)", signatures[kind].result, hook.name, signatures[kind].parameters);
  if (hook.prototype)
    WEFT_MODEL_PUSH(model, entity->hooks, hook);
  return hook.name;
}

bool weft_hooks_take_slots(const weft_entity *entity) {
  return weft_entity_hook(entity, WEFT_HOOK_PARSE) || weft_entity_hook(entity, WEFT_HOOK_ASM) ||
         weft_entity_hook(entity, WEFT_HOOK_PARSE_REST);
}

void weft_claim_slots(weft_model *model, const weft_entity *entity, weft_loc loc) {
  for (uint32_t i = 0; !weft_hooks_take_slots(entity) && i < entity->definition->slots.count; i++)
    weft_model_claim(model, loc, "%s_%s_slot", entity->c_name, entity->definition->slots.items[i].name);
}

const weft_hook *weft_entity_hook(const weft_entity *entity, weft_hook_kind kind) {
  for (uint32_t i = 0; i < entity->hooks.count; i++)
    if (entity->hooks.items[i].kind == kind)
      return &entity->hooks.items[i];
  return NULL;
}

// What comes before the name is not looked at: an object file may store one name as the end of another.
static bool mentions(weft_str code, weft_str name) {
  const char *end = code.data + code.size;
  for (const char *found; (found = weft_str_find(code, name)); code = weft_str_between(found + 1, end)) {
    char next = found + name.size < end ? found[name.size] : 0;
    if (next != '_' && !(next >= '0' && next <= '9') && !(next >= 'a' && next <= 'z') && !(next >= 'A' && next <= 'Z'))
      return true;
  }
  return false;
}

bool weft_check_hook_bodies(weft_model *model, const weft_unit *unit, weft_str code) {
  bool has_all = true;
  for (uint32_t i = 0; i <= unit->entities.count; i++) {
    const weft_entity *entity = i < unit->entities.count ? unit->entities.items[i] : &unit->lowering_hooks;
    for (uint32_t k = 0; k < entity->hooks.count; k++) {
      const weft_hook *hook = &entity->hooks.items[k];
      if (!mentions(code, weft_str_of(hook->name)))
        has_all = weft_error(model->context, hook->loc, "this hook of '%s' has no body; write in C: %s { ... }",
                             entity->name, hook->prototype);
    }
  }
  return has_all;
}
