// contract.c: the tables of what a definition or a pass promises: traits, effects, parents, symbol and scope.
#include "emit/docs/docs.h"

static void open_row(weft_page *self, const char *property) { weft_buffer_format(self->out, "| %s | ", property); }

static void put_word(weft_page *self, const weft_term *word, weft_env env) {
  weft_write_literally(self->out, weft_env_meaning(env, word)->span);
}

static void entities_row(weft_page *self, const char *property, const weft_entities *entities) {
  open_row(self, property);
  for (uint32_t i = 0; i < entities->count; i++) {
    weft_page_put(self, i ? ", " : "");
    weft_page_link(self, entities->items[i]);
  }
  weft_page_close_row(self, !entities->count);
}

// A row of what the items of one kind list, if there are any.
static void items_row(weft_page *self, const char *property, const weft_entity *entity, weft_decl_kind kind) {
  const weft_item *last = weft_entity_item(entity, kind);
  if (!last)
    return;
  open_row(self, property);
  const char *separator = "";
  for (const weft_item *item = kind == WEFT_ITEM_EFFECTS ? entity->items.items : last; item <= last; item++) {
    for (const weft_term *term = item->decl->names; term && item->decl->kind == kind; term = term->next) {
      weft_page_put(self, separator);
      if (kind == WEFT_ITEM_PHASE)
        put_word(self, term, item->env);
      else
        weft_page_term(self, term, item->env, true);
      separator = ", ";
    }
  }
  weft_page_close_row(self, false);
}

// A row for each member of an interface that an `implements` gives.
static void member_rows(weft_page *self, const weft_item *item) {
  for (const weft_term *use = item->decl->names; use; use = use->next) {
    for (const weft_term *value = weft_term_arguments(use); value; value = value->next) {
      weft_page_put(self, "| ");
      weft_page_term(self, weft_term_head(use), item->env, true);
      weft_buffer_format(self->out, " member `%s` | ", value->label->text.data);
      weft_page_term(self, value, item->env, true);
      weft_page_close_row(self, false);
    }
  }
}

static void emit_contract(weft_page *self, const weft_entity *entity) {
  weft_page_heading(self, entity->op ? "Operation contract" : "Contract");
  weft_page_put(self, "| Property | Value |\n|---|---|\n");
  items_row(self, "Semantic phase", entity, WEFT_ITEM_PHASE);
  entities_row(self, "Traits", &entity->traits);
  entities_row(self, "Interfaces", &entity->interfaces);
  for (uint32_t i = 0; i < entity->items.count; i++)
    if (entity->items.items[i].decl->kind == WEFT_ITEM_IMPLEMENTS)
      member_rows(self, &entity->items.items[i]);
  items_row(self, "Effects", entity, WEFT_ITEM_EFFECTS);
  if (!entity->op || !entity->op->parents.count)
    return;
  open_row(self, "Parent");
  for (uint32_t i = 0; i < entity->op->parents.count; i++) {
    weft_page_put(self, i ? " or " : "");
    weft_page_link(self, weft_model_entity(self->reference->model, entity->op->parents.items[i]));
  }
  weft_page_close_row(self, false);
}

static void emit_symbol_contract(weft_page *self, const weft_entity *entity) {
  const weft_symbol_info *symbol = entity->op->symbol;
  const weft_item *item = weft_entity_item(entity, WEFT_ITEM_SYMBOL);
  const weft_term *line = item->decl->names;
  const weft_field *slots = entity->definition->slots.items;
  weft_page_heading(self, "Symbol contract");
  weft_page_put(self, "| Property | Value |\n|---|---|\n| Kind | ");
  put_word(self, weft_term_head(line), item->env);
  weft_buffer_format(self->out, " |\n| Defining field | `%s` |\n", slots[symbol->name].name);
  entities_row(self, "Interfaces", &entity->interfaces);
  weft_buffer_format(self->out, "| Visibility | %s", weft_visibility_names[symbol->usual_visibility]);
  if (symbol->visibility != WEFT_NO_FIELD)
    weft_buffer_format(self->out, ", unless `%s` says otherwise", slots[symbol->visibility].name);
  weft_page_close_row(self, false);
  open_row(self, "Flags");
  const char *separator = "";
  for (const weft_term *value = weft_term_arguments(line); value; value = value->next) {
    if (weft_term_is_name(value->label, "declaration") || weft_term_is_name(value->label, "external") ||
        weft_term_is_name(value->label, "retained")) {
      weft_buffer_format(self->out, "%s%s if ", separator, value->label->text.data);
      weft_page_term(self, value, item->env, true);
      separator = ", ";
    }
  }
  weft_page_close_row(self, !*separator);
}

static void emit_pass_contract(weft_page *self, const weft_entity *entity) {
  weft_page_heading(self, "Pass contract");
  weft_buffer_format(self->out, "| Property | Value |\n|---|---|\n| Flag | `--%s` |\n", entity->pass->flag);
  if (entity->pass->scope)
    items_row(self, "Runs on", entity, WEFT_ITEM_SCOPE);
  else
    weft_page_put(self, "| Runs on | any op |\n");
  items_row(self, "Makes ops of", entity, WEFT_ITEM_NEEDS);
  items_row(self, "Keeps", entity, WEFT_ITEM_KEEPS);
}

void weft_page_contracts(weft_page *self, const weft_entity *entity) {
  if (entity->op || entity->traits.count || entity->interfaces.count)
    emit_contract(self, entity);
  if (entity->pass)
    emit_pass_contract(self, entity);
  if (entity->op && entity->op->symbol)
    emit_symbol_contract(self, entity);
}
