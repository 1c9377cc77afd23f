// json.c: prints a dialect for other tools. docs/generated-docs.md has the schema.
//
// It speaks of the language's concepts, and quotes terms as source text, so that the tables are free to change. A key
// may be added within a version, but none removed or given another meaning.
#include "emit/json/json.h"

#include "weft/internal/rules.h"

enum { SCHEMA_VERSION = 1 };

static void put_annotation(weft_json *json, const weft_decl *decl) {
  weft_json_term(json, "constraint", decl->types, (weft_env){0});
}

static void put_rule(weft_json *json, const weft_decl *decl) {
  weft_json_term(json, "pattern", decl->types, (weft_env){0});
  weft_json_term(json, "guard", decl->details, (weft_env){0});
  weft_json_terms(json, "results", decl->value, (weft_env){0});
}

static void put_lowerings(weft_json *json, const weft_unit *unit) {
  weft_json_open(json, "lowerings", '[');
  for (uint32_t i = 0; i < unit->lowerings.count; i++) {
    const weft_declared_lowering *rule = &unit->lowerings.items[i];
    weft_json_open_named(json, weft_str_of(rule->subject->full_name), rule->decl->doc);
    weft_json_text(json, "kind", rule->subject->op ? "op" : "type");
    weft_json_text(json, "target", rule->lowering->target->name);
    weft_json_term(json, "guard", rule->decl->details, (weft_env){0});
    weft_json_term(json, "result", rule->decl->value, (weft_env){0});
    weft_json_close(json, '}');
  }
  weft_json_close(json, ']');
}

static void put_decls(weft_json *json, const char *key, const weft_unit *unit, weft_decl_kind kind,
                      void (*put_rest)(weft_json *json, const weft_decl *decl)) {
  weft_json_open(json, key, '[');
  for (uint32_t i = 0; i < unit->decls.count; i++) {
    const weft_decl *decl = unit->decls.items[i];
    if (decl->kind != kind)
      continue;
    weft_json_open_named(json, decl->names->text, decl->doc);
    put_rest(json, decl);
    weft_json_close(json, '}');
  }
  weft_json_close(json, ']');
}

void weft_emit_json(const weft_model *model, const weft_unit *unit, weft_buffer *out) {
  static const struct {
    const char *key;
    weft_decl_kind kind;
  } lists[] = {{"ops", WEFT_DECL_OP},
               {"types", WEFT_DECL_TYPE},
               {"attributes", WEFT_DECL_ATTRIBUTE},
               {"enums", WEFT_DECL_ENUM},
               {"flags", WEFT_DECL_FLAGS},
               {"traits", WEFT_DECL_TRAIT},
               {"interfaces", WEFT_DECL_INTERFACE},
               {"constraints", WEFT_DECL_CONSTRAINT},
               {"lets", WEFT_DECL_LET},
               {"passes", WEFT_DECL_PASS}};
  weft_json json = {.out = out};
  weft_json_open(&json, NULL, '{');
  weft_json_number(&json, "version", SCHEMA_VERSION);
  weft_json_text(&json, "name", unit->dialect.name);
  weft_json_string(&json, "doc", unit->decl->doc);
  weft_json_terms(&json, "properties", unit->decl->types, (weft_env){0});
  weft_json_open(&json, "imports", '[');
  for (uint32_t i = 0; i < unit->imports.count; i++)
    weft_json_text(&json, NULL, unit->imports.items[i]->dialect.name);
  weft_json_close(&json, ']');
  for (size_t k = 0; k < WEFT_COUNT(lists); k++) {
    weft_json_open(&json, lists[k].key, '[');
    for (uint32_t i = 0; i < unit->entities.count; i++)
      if (unit->entities.items[i]->decl->kind == lists[k].kind)
        weft_json_entity(&json, model, unit->entities.items[i]);
    weft_json_close(&json, ']');
  }
  put_decls(&json, "annotations", unit, WEFT_DECL_ANNOTATION, put_annotation);
  put_decls(&json, "rules", unit, WEFT_DECL_RULE, put_rule);
  put_lowerings(&json, unit);
  if (unit->machine)
    weft_json_machine(&json, "machine", unit->machine);
  else
    weft_json_null(&json, "machine");
  weft_json_close(&json, '}');
}
