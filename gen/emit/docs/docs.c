// docs.c: prints the reference of a dialect as Markdown: a page for each op, and one for everything else.
#include "emit/docs/docs.h"

#include "emit/isa.h"
#include "weft/internal/rules.h"

// ---- The sections of one entity

static void emit_syntax(weft_page *self, const weft_entity *entity, const weft_item *item) {
  weft_buffer text = {.heap = self->out->heap};
  weft_buffer_put_text(&text, weft_entity_sigil(entity));
  weft_buffer_put_text(&text, entity->definition->name);
  for (const weft_term *element = item->decl->names; element; element = element->next) {
    weft_buffer_put_char(&text, ' ');
    weft_put_term(&text, element, item->env);
  }
  weft_page_heading(self, "Syntax");
  weft_write_code_block(self->out, "", weft_buffer_text(&text));
  weft_buffer_free(&text);
}

static void emit_examples(weft_page *self, const weft_entity *entity) {
  if (weft_entity_item(entity, WEFT_ITEM_EXAMPLE))
    weft_buffer_format(self->out, "\n%s Examples\n", self->level);
  for (uint32_t i = 0; i < entity->items.count; i++) {
    const weft_decl *decl = entity->items.items[i].decl;
    if (decl->kind == WEFT_ITEM_EXAMPLE)
      weft_page_doc(self, decl->doc);
    for (const weft_term *example = decl->names; example && decl->kind == WEFT_ITEM_EXAMPLE; example = example->next) {
      weft_page_put(self, "\n");
      weft_write_code_block(self->out, "mlir", example->text);
    }
  }
}

static void emit_cases(weft_page *self, const weft_entity *entity) {
  weft_page_put(self, "\n| Case | Value | Description |\n|---|---|---|\n");
  const weft_enum_case *option = entity->enumeration->cases.items;
  for (const weft_decl *decl = entity->decl->body; decl; decl = decl->next, option++) {
    weft_buffer_format(self->out, "| `%s` | %lld | ", option->name, (long long)option->value);
    weft_write_cell(self->out, decl->doc);
    weft_page_close_row(self, false);
  }
}

static void emit_macro(weft_page *self, const weft_entity *entity) {
  weft_snippet snippet = weft_snippet_open(self, false);
  weft_buffer_put_text(&snippet.text, entity->name);
  for (const weft_term *name = entity->decl->parameters; name; name = name->next)
    weft_buffer_format(&snippet.text, "%s%s%s", name == entity->decl->parameters ? "(" : " ", name->text.data,
                       name->next ? "," : ")");
  weft_page_put(self, "\n");
  weft_snippet_add(&snippet, " = ", entity->decl->value, (weft_env){0});
  weft_snippet_close(&snippet);
  weft_page_put(self, "\n");
}

static void put_users(weft_page *self, const char *verb, weft_page_topics users) {
  for (uint32_t i = 0; i < users.count; i++) {
    weft_buffer_format(self->out, i ? ", " : "\n**%s** ", verb);
    weft_page_link_topic(self, users.items[i]);
  }
  weft_page_put(self, users.count ? ".\n" : "");
}

static void emit_users(weft_page *self, const weft_entity *entity) {
  weft_users users = weft_reference_users(self->reference, entity);
  if (entity->definition && users.others.count)
    weft_page_heading(self, "See also");
  put_users(self, "Extended by", users.heirs);
  put_users(self, entity->trait ? "A trait of" : "Implemented by", users.holders);
  put_users(self, "Named by", users.others);
}

static void emit_body(weft_page *self, const weft_entity *entity) {
  weft_page_doc(self, entity->decl->doc);
  if (entity->enumeration)
    emit_cases(self, entity);
  if (entity->decl->value)
    emit_macro(self, entity);
  weft_page_contracts(self, entity);
  if (entity->parts.count)
    weft_page_signature(self, entity);
  weft_page_conditions(self, entity);
  if (weft_entity_item(entity, WEFT_ITEM_SYNTAX))
    emit_syntax(self, entity, weft_entity_item(entity, WEFT_ITEM_SYNTAX));
  emit_examples(self, entity);
  weft_page_algebra(self, entity);
  emit_users(self, entity);
}

// ---- Pages

void weft_emit_op_page(const weft_reference *reference, const weft_entity *op, weft_buffer *out) {
  const char *dialect = op->unit->dialect.name;
  weft_write_banner(out, op->unit, "<!--", "-->");
  weft_buffer_put_text(out, "# ");
  weft_write_literally(out, weft_str_of(op->full_name));
  weft_buffer_format(out, "\n\n[← %s dialect](%s.md)\n", dialect, dialect);
  emit_body(&(weft_page){reference, out, "##"}, op);
}

static void emit_imports(weft_page *self, const weft_unit *unit) {
  for (uint32_t i = 0; i < unit->imports.count; i++) {
    const char *name = unit->imports.items[i]->dialect.name;
    weft_buffer_format(self->out, "%s[%s](%s.md)", i ? ", " : "\n**Imports** ", name, name);
  }
  weft_page_put(self, unit->imports.count ? ".\n" : "");
}

static void emit_op_list(weft_page *self, const weft_unit *unit) {
  weft_page_put(self, unit->dialect.ops.count ? "\n## Ops\n\n| Op | Summary |\n|---|---|\n" : "");
  for (uint32_t i = 0; i < unit->dialect.ops.count; i++) {
    const weft_entity *op = weft_model_entity(self->reference->model, unit->dialect.ops.items[i]);
    weft_page_put(self, "| ");
    weft_page_link(self, op);
    weft_page_put(self, " | ");
    weft_write_cell(self->out, weft_doc_summary(op->decl->doc));
    weft_page_close_row(self, false);
  }
}

static void emit_annotations(weft_page *self, const weft_unit *unit) {
  if (unit->dialect.annotations.count)
    weft_page_put(self,
                  "\n## Annotations\n\nAny op may carry these.\n\n| Name | Type | Description |\n|---|---|---|\n");
  for (uint32_t i = 0; i < unit->decls.count; i++) {
    const weft_decl *decl = unit->decls.items[i];
    if (decl->kind != WEFT_DECL_ANNOTATION)
      continue;
    weft_page_put(self, "| ");
    weft_page_anchor(self, decl);
    weft_buffer_format(self->out, "`%s.%s` | ", unit->dialect.name, decl->names->text.data);
    weft_page_term(self, decl->types, (weft_env){0}, true);
    weft_page_put(self, " | ");
    weft_write_cell(self->out, decl->doc);
    weft_page_close_row(self, false);
  }
}

static void emit_lowerings(weft_page *self, const weft_unit *unit) {
  for (uint32_t i = 0; i < unit->lowerings.count; i++) {
    const weft_declared_lowering *rule = &unit->lowerings.items[i];
    if (!i || rule->lowering->target != rule[-1].lowering->target)
      weft_buffer_format(self->out, "\n## Lowering to %s\n\n| Of | If | Becomes | Description |\n|---|---|---|---|\n",
                         rule->lowering->target->name);
    weft_page_put(self, "| ");
    weft_page_link(self, rule->subject);
    weft_page_put(self, " | ");
    if (rule->decl->details)
      weft_page_term(self, rule->decl->details, (weft_env){0}, true);
    weft_page_put(self, " | ");
    weft_page_term(self, rule->decl->value, (weft_env){0}, true);
    weft_page_put(self, " | ");
    weft_write_cell(self->out, rule->decl->doc);
    weft_page_close_row(self, false);
  }
}

void weft_emit_docs(const weft_reference *reference, const weft_unit *unit, weft_buffer *out) {
  static const struct {
    const char *title;
    uint32_t kinds;
  } sections[] = {{"Types", 1 << WEFT_DECL_TYPE},
                  {"Attributes", 1 << WEFT_DECL_ATTRIBUTE},
                  {"Enums", 1 << WEFT_DECL_ENUM | 1 << WEFT_DECL_FLAGS},
                  {"Traits", 1 << WEFT_DECL_TRAIT},
                  {"Interfaces", 1 << WEFT_DECL_INTERFACE},
                  {"Passes", 1 << WEFT_DECL_PASS},
                  {"Constraints and functions", 1 << WEFT_DECL_CONSTRAINT | 1 << WEFT_DECL_LET}};
  weft_page self = {reference, out, "####"};
  weft_write_banner(out, unit, "<!--", "-->");
  weft_buffer_format(out, "# The %s dialect\n", unit->dialect.name);
  weft_page_doc(&self, unit->decl->doc);
  emit_imports(&self, unit);
  emit_op_list(&self, unit);
  emit_annotations(&self, unit);
  for (size_t k = 0; k < WEFT_COUNT(sections); k++) {
    for (uint32_t i = 0, shown = 0; i < unit->entities.count; i++) {
      const weft_entity *entity = unit->entities.items[i];
      if (!(sections[k].kinds >> entity->decl->kind & 1))
        continue;
      if (!shown++)
        weft_buffer_format(out, "\n## %s\n", sections[k].title);
      weft_page_title(&self, entity->decl);
      emit_body(&self, entity);
    }
  }
  weft_page_rules(&self, unit);
  emit_lowerings(&self, unit);
  if (unit->dialect.isa)
    weft_emit_isa_docs(unit, out);
}
