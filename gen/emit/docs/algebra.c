// algebra.c: what an op computes, and the rules that rewrite it.
#include "emit/docs/docs.h"

static void put_rule(weft_page *self, const weft_decl *rule) {
  weft_snippet snippet = weft_snippet_open(self, true);
  weft_snippet_add(&snippet, "", rule->types, (weft_env){0});
  if (rule->details)
    weft_snippet_add(&snippet, " if ", rule->details, (weft_env){0});
  for (const weft_term *result = rule->value; result; result = result->next)
    weft_snippet_add(&snippet, result == rule->value ? " => " : ", ", result, (weft_env){0});
  weft_snippet_close(&snippet);
}

static void emit_eval(weft_page *self, const weft_op_info *op, const weft_item *eval) {
  weft_page_heading(self, "Evaluation");
  const weft_field *result = op->results.items;
  for (const weft_term *formula = eval->decl->names; formula; formula = formula->next, result++) {
    weft_buffer_format(self->out, "- `%s` is ", result->name);
    weft_page_term(self, formula, eval->env, false);
    weft_page_put(self, "\n");
  }
  weft_page_doc(self, eval->decl->doc);
}

void weft_page_algebra(weft_page *self, const weft_entity *entity) {
  const weft_item *eval = weft_entity_item(entity, WEFT_ITEM_EVAL);
  if (eval)
    emit_eval(self, entity->op, eval);
  weft_page_topics rules = weft_reference_users(self->reference, entity).rules;
  bool has_hook = weft_entity_hook(entity, WEFT_HOOK_CANONICALIZE);
  if (rules.count || has_hook)
    weft_page_heading(self, "Rules");
  weft_page_put(self, rules.count ? "| Name | Rule |\n|---|---|\n" : "");
  for (uint32_t i = 0; i < rules.count; i++) {
    weft_page_put(self, "| ");
    weft_page_link_as(self, rules.items[i], rules.items[i].decl->names->text);
    weft_page_put(self, " | ");
    put_rule(self, rules.items[i].decl);
    weft_page_close_row(self, false);
  }
  if (has_hook)
    weft_buffer_format(self->out, "%s`--canonicalize` applies patterns that are written in C.\n",
                       rules.count ? "\n" : "");
}

void weft_page_rules(weft_page *self, const weft_unit *unit) {
  for (uint32_t i = 0, shown = 0; i < unit->decls.count; i++) {
    const weft_decl *decl = unit->decls.items[i];
    if (decl->kind != WEFT_DECL_RULE)
      continue;
    weft_page_put(self, shown++ ? "| " : "\n## Rules\n\n| Name | Rule |\n|---|---|\n| ");
    weft_page_anchor(self, decl);
    weft_buffer_format(self->out, "`%s` | ", decl->names->text.data);
    put_rule(self, decl);
    if (decl->doc.size) {
      weft_page_put(self, "<br>");
      weft_write_cell(self->out, decl->doc);
    }
    weft_page_close_row(self, false);
  }
}
