// conditions.c: the list of what the verifier checks, beyond the constraint of each field.
#include "emit/docs/docs.h"

// Starts an item of the list, and before the first of them its heading.
static void open_constraint(weft_page *self, uint32_t *count) {
  if (!(*count)++)
    weft_page_heading(self, "Verification constraints");
  weft_page_put(self, "- ");
}

static void close_constraint(weft_page *self, weft_str doc) {
  if (doc.size) {
    weft_page_put(self, ": ");
    weft_write_cell(self->out, doc);
  }
  weft_page_put(self, "\n");
}

static void put_variable(weft_page *self, const weft_variable *variable) {
  const weft_decl *decl = variable->item.decl;
  weft_buffer_format(self->out, "`%s` is ", variable->name->text.data);
  weft_page_term(self, decl->types, variable->item.env, false);
  if (decl->value) {
    weft_page_put(self, ", by default ");
    weft_page_term(self, decl->value, variable->item.env, false);
  }
  close_constraint(self, decl->doc);
}

static void emit_inherited_constraints(weft_page *self, const weft_entities *concepts, uint32_t *count) {
  for (uint32_t i = 0; i < concepts->count; i++) {
    if (weft_entity_item(concepts->items[i], WEFT_ITEM_VERIFY)) {
      open_constraint(self, count);
      weft_page_put(self, "Those of ");
      weft_page_link(self, concepts->items[i]);
      weft_page_put(self, "\n");
    }
  }
}

static bool asks_for_verify_hook(const weft_decl *decl) {
  for (const weft_term *name = decl->names; name && decl->kind == WEFT_ITEM_HOOK; name = name->next)
    if (weft_term_is_name(weft_term_head(name), "verify"))
      return true;
  return false;
}

void weft_page_conditions(weft_page *self, const weft_entity *entity) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < entity->variables.count; i++) {
    open_constraint(self, &count);
    put_variable(self, &entity->variables.items[i]);
  }
  for (uint32_t i = 0; i < entity->items.count; i++) {
    weft_item item = entity->items.items[i];
    if (item.decl->kind != WEFT_ITEM_VERIFY && !asks_for_verify_hook(item.decl))
      continue;
    open_constraint(self, &count);
    if (item.decl->kind == WEFT_ITEM_VERIFY)
      weft_page_term(self, item.decl->value, item.env, false);
    else
      weft_page_put(self, "Checked in C");
    close_constraint(self, item.decl->doc);
  }
  emit_inherited_constraints(self, &entity->traits, &count);
  emit_inherited_constraints(self, &entity->interfaces, &count);
}
