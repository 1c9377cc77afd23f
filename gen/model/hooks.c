// hooks.c: the C functions that a .def asks its author for, and the check that each has been written.
#include "model/check.h"

#include "ir/context.h"
#include "support/text.h"
#include "text/parser.h"

#define OP_PARAMETERS "weft_context *context, weft_symbols *symbols, "
#define SLOTS_PARAMETER "const weft_attr *const *slots"

const weft_hook_info weft_hook_infos[] = {
    [WEFT_HOOK_VERIFY_OP] = {"verify", "bool ", OP_PARAMETERS "weft_op *op", "verify", "is not fully verified"},
    [WEFT_HOOK_VERIFY_ATTR] = {"verify", "bool ", "weft_context *context, const weft_attr *attr, weft_loc loc",
                               "verify", "is not fully verified"},
    [WEFT_HOOK_NAME] = {"name", "void ", "weft_printer *printer, const weft_op *op", "name", "has a numbered result"},
    [WEFT_HOOK_CANONICALIZE] = {"canonicalize", "bool ", "weft_rewriter *rewriter, weft_op *op", "canonicalize",
                                "is simplified only by its rules"},
    [WEFT_HOOK_EFFECTS] = {"effects", "uint32_t ", OP_PARAMETERS "const weft_op *op", "find_effects",
                           "has the effects that it declares"},
    [WEFT_HOOK_CAN_INLINE] = {"can_inline", "bool ",
                              "weft_context *context, const weft_op *call, const weft_op *callee", "can_inline",
                              "is inlined as any call is"},
    [WEFT_HOOK_FIT_CALLEE] = {"fit_callee", "bool ", "weft_context *context, const weft_op *call, weft_op *copy",
                              "fit_callee", NULL},
    [WEFT_HOOK_ASM] = {"asm", "weft_op *", "weft_parser *parser, " SLOTS_PARAMETER, "read_asm", "has no 'asm' form"},
    [WEFT_HOOK_PARSE_REST] = {"parse_rest", "bool ", "weft_parser *parser", "parse_rest",
                              "lacks the rest of its syntax"},
    [WEFT_HOOK_PRINT_REST] = {"print_rest", "void ", "weft_printer *printer, const weft_op *op", "print_rest", NULL},
    [WEFT_HOOK_PARSE] = {"parse", "const weft_attr *", "weft_parser *parser, " SLOTS_PARAMETER, NULL,
                         "lacks this part of its syntax"},
    [WEFT_HOOK_PRINT] = {"print", "void ", "weft_printer *printer, const weft_attr *attr, " SLOTS_PARAMETER, NULL,
                         NULL},
    [WEFT_HOOK_RUN] = {"run", "bool ", "weft_pass *pass", NULL, "cannot run"},
    [WEFT_HOOK_LOWER_OP] = {"lower", "bool ", "weft_conversion *conversion, weft_op *op", NULL, "leaves these ops"},
    [WEFT_HOOK_LOWER_TYPE] = {"lower_type", "const weft_type *", "weft_conversion *conversion, const weft_type *type",
                              NULL, "leaves this type"},
};

// ---- Declaring

// `hook` has all but its prototype. Returns its name.
static const char *add_hook(weft_model *model, weft_entity *entity, weft_hook hook) {
  const weft_hook_info *info = &weft_hook_infos[hook.kind];
  hook.prototype = weft_arena_format(&model->arena, "%s%s(%s)", info->result, hook.name, info->parameters);
  if (hook.prototype)
    WEFT_MODEL_PUSH(model, entity->hooks, hook);
  return hook.name;
}

const char *weft_declare_hook(weft_model *model, weft_entity *entity, weft_hook_kind kind, const char *stem,
                              weft_loc loc) {
  const char *name = weft_model_claim(model, loc, "%s_%s", stem, weft_hook_infos[kind].suffix);
  return add_hook(model, entity, (weft_hook){kind, loc, .name = name});
}

const char *weft_declare_shared_hook(weft_model *model, weft_entity *entity, weft_hook_kind kind,
                                     const weft_term *word) {
  weft_unit *unit = entity->unit;
  weft_map *known = &unit->shared_hooks[kind];
  const char *name = weft_map_get_text(known, word->text);
  if (!name) {
    name = weft_model_claim(model, word->loc, "weft_%s_%s_%s", unit->dialect.name, word->text.data,
                            weft_hook_infos[kind].suffix);
    weft_map_set_text(known, &model->arena, word->text, name);
  }
  for (uint32_t i = 0; i < entity->hooks.count; i++)
    if (entity->hooks.items[i].name == name)
      return name;
  return add_hook(model, entity, (weft_hook){kind, word->loc, name, .is_shared = true});
}

const weft_term *weft_check_hook_word(weft_model *model, const weft_term *call, weft_env env) {
  const weft_term *argument = call->second, *word = weft_env_meaning(env, argument);
  if (argument && !argument->next && !argument->label && (!word || word->kind == WEFT_TERM_NAME))
    return word;
  weft_model_error(model, call->loc, "expected one name, as in '%s(shift)'", call->first->text.data);
  return NULL;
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

// ---- The `hook` item

// What tables that are not compiled have for the `syntax` hook.
static bool refuse_rest(weft_parser *parser) {
  return weft_parser_error(parser, weft_parser_position(parser),
                           "reading this needs the C hook that continues the syntax, so the dialect must be compiled");
}

// Returns false, with an error, if the term names no hook that the entity can have.
static bool read_kind(weft_model *model, const weft_entity *entity, const weft_term *name, weft_hook_kind *kind) {
  static const char *const op_words[] = {"verify", "name", "canonicalize", "effects", "inline", "asm", "syntax", NULL};
  static const weft_hook_kind op_kinds[] = {WEFT_HOOK_VERIFY_OP, WEFT_HOOK_NAME,       WEFT_HOOK_CANONICALIZE,
                                            WEFT_HOOK_EFFECTS,   WEFT_HOOK_CAN_INLINE, WEFT_HOOK_ASM,
                                            WEFT_HOOK_PARSE_REST};
  static const char *const attr_words[] = {"verify", NULL};
  int choice = weft_term_choice(model, name, entity->op ? op_words : attr_words, "hook");
  *kind = entity->op && choice >= 0 ? op_kinds[choice] : WEFT_HOOK_VERIFY_ATTR;
  return choice >= 0;
}

// `word` is NULL for a function that is the entity's own.
static void declare_item(weft_model *model, weft_entity *entity, weft_hook_kind kind, const weft_term *word,
                         weft_loc loc) {
  if (word)
    weft_declare_shared_hook(model, entity, kind, word);
  else
    weft_declare_hook(model, entity, kind, entity->c_name, loc);
}

// A hook may be asked for again, as by a class and its user, if it is the same function.
static void check_repeated(weft_model *model, const weft_entity *entity, const weft_hook *hook, const weft_term *word,
                           weft_loc loc) {
  bool is_same =
      word ? weft_map_get_text(&entity->unit->shared_hooks[hook->kind], word->text) == hook->name : !hook->is_shared;
  if (!is_same && weft_model_error(model, loc, "'%s' already has '%s' for this hook", entity->name, hook->name))
    weft_report(model->context, WEFT_NOTE, hook->loc, "it is asked for here");
}

static void check_op_suits(weft_model *model, const weft_entity *entity, weft_hook_kind kind, weft_loc loc) {
  const weft_fields *results = &entity->op->results;
  if (kind == WEFT_HOOK_PARSE_REST && !weft_entity_item(entity, WEFT_ITEM_SYNTAX))
    weft_model_error(model, loc, "the 'syntax' hook continues a syntax, and this op has none");
  if (kind == WEFT_HOOK_NAME && (results->count != 1 || results->flexible_count))
    weft_model_error(model, loc, "the 'name' hook is for an op with one result");
}

void weft_check_hook(weft_model *model, weft_entity *entity, const weft_term *use, weft_env env) {
  const weft_term *name = weft_term_head(use), *word = NULL;
  weft_hook_kind kind;
  if (!read_kind(model, entity, name, &kind) || (name != use && !(word = weft_check_hook_word(model, use, env))))
    return;
  const weft_hook *earlier = weft_entity_hook(entity, kind);
  if (earlier) {
    check_repeated(model, entity, earlier, word, name->loc);
    return;
  }
  if (kind == WEFT_HOOK_ASM || kind == WEFT_HOOK_PARSE_REST)
    weft_claim_slots(model, entity, name->loc);
  declare_item(model, entity, kind, word, name->loc);
  if (kind == WEFT_HOOK_CAN_INLINE)
    declare_item(model, entity, WEFT_HOOK_FIT_CALLEE, word, name->loc);
  if (!entity->op)
    return;
  if (kind == WEFT_HOOK_PARSE_REST) {
    declare_item(model, entity, WEFT_HOOK_PRINT_REST, word, name->loc);
    entity->op->lacks_syntax_hook = true;
    entity->op->parse_rest = refuse_rest;
  }
  if (!entity->lacks_items)
    check_op_suits(model, entity, kind, name->loc);
}

// ---- Bodies

// What comes before the name is not looked at: an object file may store one name as the end of another.
static bool mentions(weft_str code, weft_str name) {
  const char *end = code.data + code.size;
  for (const char *found; (found = weft_str_find(code, name)); code = weft_str_between(found + 1, end)) {
    char next = found + name.size < end ? found[name.size] : 0;
    if (next != '_' && !weft_is_alphanumeric(next))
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
      if (!mentions(code, weft_str_of(hook->name)) && weft_model_is_first(model, "%s has no body", hook->name))
        has_all = weft_error(model->context, hook->loc, "this hook of '%s' has no body; write in C: %s { ... }",
                             entity->name, hook->prototype);
    }
  }
  return has_all && !model->arena.heap->exhausted;
}
