// docs.c: prints the reference of a dialect as Markdown: a page for each op, and one for the dialect and all else in
// it.
#include "emit/emit.h"

#include "emit/isa.h"
#include "support/text.h"

typedef struct page {
  const weft_model *model;
  weft_buffer *out;
  const char *level; // of the headings inside an entity
} page;

static void put(page *self, const char *text) { weft_buffer_put_text(self->out, text); }
static void put_cell_code(page *self, weft_str text) { weft_write_code(self->out, text, true); }
static void heading(page *self, const char *title) { weft_buffer_format(self->out, "\n%s %s\n\n", self->level, title); }

static void put_doc(page *self, weft_str doc) {
  put(self, doc.size ? "\n" : "");
  weft_write_prose(self->out, doc);
}

static void put_link(page *self, const weft_entity *entity) {
  if (entity->op) {
    weft_buffer_format(self->out, "[%s](%s.md)", entity->full_name, entity->full_name);
    return;
  }
  weft_buffer_format(self->out, "[%s](%s.md#", entity->name, entity->unit->dialect.name);
  for (const char *c = entity->name; *c; c++)
    if (*c != '.')
      weft_buffer_put_char(self->out, *c >= 'A' && *c <= 'Z' ? (char)(*c - 'A' + 'a') : *c);
  put(self, ")");
}

// ---- Contracts

static void open_row(page *self, const char *property) { weft_buffer_format(self->out, "| %s | ", property); }
static void close_row(page *self, bool is_empty) { put(self, is_empty ? "— |\n" : " |\n"); }

static void entities_row(page *self, const char *property, const weft_entities *entities) {
  open_row(self, property);
  for (uint32_t i = 0; i < entities->count; i++) {
    put(self, i ? ", " : "");
    put_link(self, entities->items[i]);
  }
  close_row(self, !entities->count);
}

// A row of what the items of one kind list, if there are any.
static void items_row(page *self, const char *property, const weft_entity *entity, weft_decl_kind kind) {
  const weft_item *last = weft_entity_item(entity, kind);
  if (!last)
    return;
  open_row(self, property);
  const char *separator = "";
  for (const weft_item *item = kind == WEFT_ITEM_EFFECTS ? entity->items.items : last; item <= last; item++) {
    for (const weft_term *term = item->decl->names; term && item->decl->kind == kind; term = term->next) {
      put(self, separator);
      weft_write_cell(self->out, term->span);
      separator = ", ";
    }
  }
  close_row(self, false);
}

static void emit_contract(page *self, const weft_entity *entity) {
  heading(self, entity->op ? "Operation contract" : "Contract");
  put(self, "| Property | Value |\n|---|---|\n");
  items_row(self, "Semantic phase", entity, WEFT_ITEM_PHASE);
  entities_row(self, "Traits", &entity->traits);
  entities_row(self, "Interfaces", &entity->interfaces);
  items_row(self, "Effects", entity, WEFT_ITEM_EFFECTS);
  if (!entity->op || !entity->op->parents.count)
    return;
  open_row(self, "Parent");
  for (uint32_t i = 0; i < entity->op->parents.count; i++) {
    put(self, i ? " or " : "");
    put_link(self, weft_model_entity(self->model, entity->op->parents.items[i]));
  }
  close_row(self, false);
}

static void emit_symbol_contract(page *self, const weft_entity *entity) {
  static const char *const visibilities[] = {
      [WEFT_PUBLIC] = "public", [WEFT_PRIVATE] = "private", [WEFT_NESTED] = "nested"};
  const weft_symbol_info *symbol = entity->op->symbol;
  const weft_term *line = weft_entity_item(entity, WEFT_ITEM_SYMBOL)->decl->names;
  const weft_field *slots = entity->definition->slots.items;
  heading(self, "Symbol contract");
  weft_buffer_format(self->out, "| Property | Value |\n|---|---|\n| Kind | %s |\n| Defining field | `%s` |\n",
                     weft_term_head(line)->text.data, slots[symbol->name].name);
  entities_row(self, "Interfaces", &entity->interfaces);
  weft_buffer_format(self->out, "| Visibility | %s", visibilities[symbol->usual_visibility]);
  if (symbol->visibility != WEFT_NO_FIELD)
    weft_buffer_format(self->out, ", unless `%s` says otherwise", slots[symbol->visibility].name);
  close_row(self, false);
  open_row(self, "Flags");
  const char *separator = "";
  for (const weft_term *value = weft_term_arguments(line); value; value = value->next) {
    if (weft_term_is_name(value->label, "declaration") || weft_term_is_name(value->label, "retained")) {
      weft_buffer_format(self->out, "%s%s if ", separator, value->label->text.data);
      put_cell_code(self, value->span);
      separator = ", ";
    }
  }
  close_row(self, !*separator);
}

// ---- Signatures

// A term as the entity's author wrote it, and not as a class calls it.
static weft_str written(const weft_term *term, weft_env env) { return weft_env_substitute(term, &env)->span; }

static void put_type(page *self, const weft_part *part) {
  const weft_constraint *core = weft_constraint_core(part->field->constraint);
  if (core && (core->kind == WEFT_IS_ENUM || core->kind == WEFT_IS_DECLARED)) {
    put(self, core->kind == WEFT_IS_ENUM ? "enum " : "");
    put_link(self, weft_model_entity(self->model,
                                     core->kind == WEFT_IS_ENUM ? (const void *)core->enumeration : core->declared));
  } else if (part->type) {
    put_cell_code(self, written(part->type, part->item.env));
  } else {
    put(self, part->ref.kind == WEFT_REGION      ? "region"
              : part->ref.kind == WEFT_SUCCESSOR ? "block"
              : part->is_sizes                   ? "`array(i32)`"
                                                 : "`any`");
  }
}

// Adds to the cell that began at `start`.
static void add_remark(page *self, size_t start, const char *text) {
  weft_buffer_format(self->out, "%s%s", self->out->size == start ? "" : " ", text);
}

static void put_description(page *self, const weft_entity *entity, const weft_part *part) {
  const weft_region_info *region = part->field->region;
  weft_str doc = part->is_sizes ? WEFT_STR("The size of each group.") : part->item.decl->doc;
  size_t start = self->out->size;
  if (doc.size)
    weft_write_cell(self->out, doc);
  if (part->ref.kind == WEFT_ARGUMENT)
    weft_buffer_format(self->out, "Of the entry block of `%s`.", entity->op->regions.items[part->ref.region].name);
  if (part->item.decl->kind == WEFT_ITEM_SUCCESSOR && part->ref.kind == WEFT_OPERAND)
    add_remark(self, start, "(passed to the successor)");
  if (region && weft_region_is(region, WEFT_REGION_ONE_BLOCK))
    add_remark(self, start, "(one block)");
  if (region && region->terminator) {
    add_remark(self, start, "(terminator ");
    put_link(self, weft_model_entity(self->model, region->terminator));
    put(self, weft_region_is(region, WEFT_REGION_IMPLIES_END) ? ", implied)" : ")");
  }
  close_row(self, self->out->size == start);
}

static void emit_part(page *self, const weft_entity *entity, const weft_part *part) {
  static const char *const kinds[] = {
      [WEFT_OPERAND] = "Operand", [WEFT_RESULT] = "Result",       [WEFT_SLOT] = "Attribute",
      [WEFT_REGION] = "Region",   [WEFT_SUCCESSOR] = "Successor", [WEFT_ARGUMENT] = "Argument"};
  static const char *const cardinalities[] = {
      [WEFT_SINGLE] = "required", [WEFT_OPTIONAL] = "optional", [WEFT_VARIADIC] = "variadic"};
  const weft_field *field = part->field;
  const weft_term *fallback = part->type ? part->item.decl->value : NULL;
  weft_buffer_format(self->out, "| %s | `%s` | ",
                     entity->op     ? kinds[part->ref.kind]
                     : entity->attr ? "Parameter"
                                    : "Member",
                     part->name);
  put_type(self, part);
  put(self, fallback ? " | default " : " | ");
  if (fallback)
    put_cell_code(self, written(fallback, part->item.env));
  else
    put(self,
        cardinalities[field->region && weft_region_is(field->region, WEFT_REGION_MAY_BE_EMPTY) ? WEFT_OPTIONAL
                                                                                               : field->cardinality]);
  put(self, " | ");
  put_description(self, entity, part);
}

static void emit_signature(page *self, const weft_entity *entity) {
  static const weft_field_kind order[] = {WEFT_OPERAND,   WEFT_RESULT, WEFT_SLOT,
                                          WEFT_SUCCESSOR, WEFT_REGION, WEFT_ARGUMENT};
  heading(self, "Signature");
  put(self, "| Kind | Name | Type | Cardinality | Description |\n|---|---|---|---|---|\n");
  for (size_t k = 0; k < WEFT_COUNT(order); k++)
    for (uint32_t i = 0; i < entity->parts.count; i++)
      if (entity->parts.items[i]->ref.kind == order[k])
        emit_part(self, entity, entity->parts.items[i]);
}

static void emit_constraints(page *self, const weft_entity *entity) {
  if (!entity->variables.count && !weft_entity_item(entity, WEFT_ITEM_VERIFY) && !entity->has_verify_hook)
    return;
  heading(self, "Verification constraints");
  for (uint32_t i = 0; i < entity->variables.count; i++) {
    const weft_variable *variable = &entity->variables.items[i];
    weft_buffer_format(self->out, "- `%s` is ", variable->name->text.data);
    weft_write_code(self->out, written(variable->item.decl->types, variable->item.env), false);
    put(self, "\n");
  }
  for (uint32_t i = 0; i < entity->items.count; i++) {
    const weft_decl *decl = entity->items.items[i].decl;
    if (decl->kind != WEFT_ITEM_VERIFY && (decl->kind != WEFT_ITEM_HOOK || !entity->has_verify_hook))
      continue;
    put(self, decl->kind == WEFT_ITEM_HOOK ? "- Checked in C" : "- ");
    if (decl->kind == WEFT_ITEM_VERIFY)
      weft_write_code(self->out, decl->value->span, false);
    put(self, decl->doc.size ? ": " : "");
    if (decl->doc.size)
      weft_write_cell(self->out, decl->doc);
    put(self, "\n");
  }
}

static void emit_examples(page *self, const weft_entity *entity) {
  if (weft_entity_item(entity, WEFT_ITEM_EXAMPLE))
    weft_buffer_format(self->out, "\n%s Examples\n", self->level);
  for (uint32_t i = 0; i < entity->items.count; i++) {
    const weft_decl *decl = entity->items.items[i].decl;
    if (decl->kind == WEFT_ITEM_EXAMPLE)
      put_doc(self, decl->doc);
    for (const weft_term *example = decl->names; example && decl->kind == WEFT_ITEM_EXAMPLE; example = example->next) {
      put(self, "\n");
      weft_write_code_block(self->out, "mlir", example->text);
    }
  }
}

// ---- Pages

static void emit_cases(page *self, const weft_entity *entity) {
  put(self, "\n| Case | Value | Description |\n|---|---|---|\n");
  const weft_enum_case *option = entity->enumeration->cases.items;
  for (const weft_decl *decl = entity->decl->body; decl; decl = decl->next, option++) {
    weft_buffer_format(self->out, "| `%s` | %lld | ", option->name, (long long)option->value);
    weft_write_cell(self->out, decl->doc);
    close_row(self, false);
  }
}

static void emit_body(page *self, const weft_entity *entity) {
  put_doc(self, entity->decl->doc);
  if (entity->enumeration)
    emit_cases(self, entity);
  if (entity->decl->value) {
    put(self, "\n");
    const weft_term *name = entity->decl->names;
    const weft_str value = entity->decl->value->span;
    weft_write_code(self->out, weft_str_between(name->span.data, value.data + value.size), false);
    put(self, "\n");
  }
  if (entity->op || entity->traits.count || entity->interfaces.count)
    emit_contract(self, entity);
  if (entity->op && entity->op->symbol)
    emit_symbol_contract(self, entity);
  if (entity->parts.count)
    emit_signature(self, entity);
  emit_constraints(self, entity);
  emit_examples(self, entity);
}

void weft_emit_op_page(const weft_model *model, const weft_entity *op, weft_buffer *out) {
  const char *dialect = op->unit->dialect.name;
  weft_write_banner(out, op->unit, "<!--", "-->");
  weft_buffer_format(out, "# %s\n\n[← %s dialect](%s.md)\n", op->full_name, dialect, dialect);
  emit_body(&(page){model, out, "##"}, op);
}

static void emit_op_list(page *self, const weft_unit *unit) {
  put(self, unit->dialect.ops.count ? "\n## Ops\n\n| Op | Summary |\n|---|---|\n" : "");
  for (uint32_t i = 0; i < unit->dialect.ops.count; i++) {
    const weft_entity *op = weft_model_entity(self->model, unit->dialect.ops.items[i]);
    put(self, "| ");
    put_link(self, op);
    put(self, " | ");
    weft_write_cell(self->out, weft_doc_summary(op->decl->doc));
    close_row(self, false);
  }
}

static void emit_annotations(page *self, const weft_unit *unit) {
  if (unit->dialect.annotations.count)
    put(self, "\n## Annotations\n\nAny op may carry these.\n\n| Name | Type | Description |\n|---|---|---|\n");
  for (uint32_t i = 0; i < unit->decls.count; i++) {
    const weft_decl *decl = unit->decls.items[i];
    if (decl->kind != WEFT_DECL_ANNOTATION)
      continue;
    weft_buffer_format(self->out, "| `%s.%s` | ", unit->dialect.name, decl->names->text.data);
    put_cell_code(self, decl->types->span);
    put(self, " | ");
    weft_write_cell(self->out, decl->doc);
    close_row(self, false);
  }
}

void weft_emit_docs(const weft_model *model, const weft_unit *unit, weft_buffer *out) {
  static const struct {
    const char *title;
    uint32_t kinds;
  } sections[] = {{"Types", 1 << WEFT_DECL_TYPE},
                  {"Attributes", 1 << WEFT_DECL_ATTRIBUTE},
                  {"Enums", 1 << WEFT_DECL_ENUM | 1 << WEFT_DECL_FLAGS},
                  {"Traits", 1 << WEFT_DECL_TRAIT},
                  {"Interfaces", 1 << WEFT_DECL_INTERFACE},
                  {"Constraints and functions", 1 << WEFT_DECL_CONSTRAINT | 1 << WEFT_DECL_LET}};
  page self = {model, out, "####"};
  weft_write_banner(out, unit, "<!--", "-->");
  weft_buffer_format(out, "# The %s dialect\n", unit->dialect.name);
  put_doc(&self, unit->decl->doc);
  emit_op_list(&self, unit);
  emit_annotations(&self, unit);
  for (size_t k = 0; k < WEFT_COUNT(sections); k++) {
    for (uint32_t i = 0, shown = 0; i < unit->entities.count; i++) {
      const weft_entity *entity = unit->entities.items[i];
      if (!(sections[k].kinds >> entity->decl->kind & 1))
        continue;
      if (!shown++)
        weft_buffer_format(out, "\n## %s\n", sections[k].title);
      weft_buffer_format(out, "\n### %s\n", entity->name);
      emit_body(&self, entity);
    }
  }
  if (unit->dialect.isa)
    weft_emit_isa_docs(model, unit, out);
}
