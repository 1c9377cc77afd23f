// docs.c: prints the reference of a dialect as Markdown: a page for each op, and one for everything else.
#include "emit/emit.h"

#include "emit/isa.h"
#include "support/text.h"

typedef struct page {
  const weft_model *model;
  weft_buffer *out;
  const char *level; // of the headings inside an entity
} page;

static void put(page *self, const char *text) { weft_buffer_put_text(self->out, text); }
static void heading(page *self, const char *title) { weft_buffer_format(self->out, "\n%s %s\n\n", self->level, title); }

static void put_term(page *self, const weft_term *term, weft_env env, bool in_table) {
  weft_buffer text = {.heap = self->out->heap};
  weft_put_term(&text, term, env);
  weft_write_code(self->out, weft_buffer_text(&text), in_table);
  weft_buffer_free(&text);
}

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
      if (kind == WEFT_ITEM_EFFECTS)
        put_term(self, term, item->env, true);
      else
        put(self, term->text.data);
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
  const weft_item *item = weft_entity_item(entity, WEFT_ITEM_SYMBOL);
  const weft_term *line = item->decl->names;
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
    if (weft_term_is_name(value->label, "declaration") || weft_term_is_name(value->label, "external") ||
        weft_term_is_name(value->label, "retained")) {
      weft_buffer_format(self->out, "%s%s if ", separator, value->label->text.data);
      put_term(self, value, item->env, true);
      separator = ", ";
    }
  }
  close_row(self, !*separator);
}

// ---- Signatures

static void put_type(page *self, const weft_part *part) {
  const weft_constraint *core = weft_constraint_core(part->field->constraint);
  if (core && (core->kind == WEFT_IS_ENUM || core->kind == WEFT_IS_DECLARED)) {
    put(self, core->kind == WEFT_IS_ENUM ? "enum " : "");
    put_link(self, weft_model_entity(self->model,
                                     core->kind == WEFT_IS_ENUM ? (const void *)core->enumeration : core->declared));
  } else if (part->type) {
    put_term(self, part->type, part->item.env, true);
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

// The successor that passes an operand, or that a slot holds the sizes for; or NULL.
static const weft_field *successor_of(const weft_op_info *op, weft_field_ref ref) {
  for (uint32_t i = 0; op && i < op->successors.count; i++) {
    const weft_field *successor = &op->successors.items[i];
    bool has_sizes = successor->cardinality == WEFT_VARIADIC;
    if (successor->passes_operands && ((ref.kind == WEFT_OPERAND && ref.index == successor->operands) ||
                                       (ref.kind == WEFT_SLOT && has_sizes && ref.index == successor->sizes)))
      return successor;
  }
  return NULL;
}

static void put_description(page *self, const weft_entity *entity, const weft_part *part) {
  const weft_region_info *region = part->field->region;
  const weft_field *successor = successor_of(entity->op, part->ref);
  size_t start = self->out->size;
  if (successor)
    weft_buffer_format(self->out, part->is_sizes ? "How many operands each of `%s` is passed." : "Passed to `%s`.",
                       successor->name);
  else if (part->is_sizes)
    weft_buffer_format(self->out, "How many values each %s field has. Only the generic form shows it.",
                       part->item.decl->kind == WEFT_ITEM_RESULT ? "result" : "operand");
  else if (part->ref.kind == WEFT_ARGUMENT)
    weft_buffer_format(self->out, "Of the entry block of `%s`.", entity->op->regions.items[part->ref.region].name);
  else if (part->item.decl->doc.size)
    weft_write_cell(self->out, part->item.decl->doc);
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
                     : entity->pass ? "Option"
                     : entity->attr ? "Parameter"
                                    : "Member",
                     part->name);
  put_type(self, part);
  put(self, fallback ? " | default " : " | ");
  if (fallback)
    put_term(self, fallback, part->item.env, true);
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

static void emit_syntax(page *self, const weft_entity *entity, const weft_item *item) {
  weft_buffer text = {.heap = self->out->heap};
  weft_buffer_put_text(&text, entity->op ? "" : entity->attr->is_type ? "!" : "#");
  weft_buffer_put_text(&text, entity->full_name);
  for (const weft_term *element = item->decl->names; element; element = element->next) {
    weft_buffer_put_char(&text, ' ');
    weft_put_term(&text, element, item->env);
  }
  heading(self, "Syntax");
  weft_write_code_block(self->out, "", weft_buffer_text(&text));
  weft_buffer_free(&text);
}

// ---- Constraints

// Starts an item of the list, and before the first of them its heading.
static void open_constraint(page *self, uint32_t *count) {
  if (!(*count)++)
    heading(self, "Verification constraints");
  put(self, "- ");
}

static void close_constraint(page *self, weft_str doc) {
  if (doc.size) {
    put(self, ": ");
    weft_write_cell(self->out, doc);
  }
  put(self, "\n");
}

static void put_variable(page *self, const weft_variable *variable) {
  const weft_decl *decl = variable->item.decl;
  weft_buffer_format(self->out, "`%s` is ", variable->name->text.data);
  put_term(self, decl->types, variable->item.env, false);
  if (decl->value) {
    put(self, ", by default ");
    put_term(self, decl->value, variable->item.env, false);
  }
  close_constraint(self, decl->doc);
}

static void emit_inherited_constraints(page *self, const weft_entities *concepts, uint32_t *count) {
  for (uint32_t i = 0; i < concepts->count; i++) {
    if (weft_entity_item(concepts->items[i], WEFT_ITEM_VERIFY)) {
      open_constraint(self, count);
      put(self, "Those of ");
      put_link(self, concepts->items[i]);
      put(self, "\n");
    }
  }
}

static bool asks_for_verify_hook(const weft_decl *decl) {
  for (const weft_term *name = decl->names; name && decl->kind == WEFT_ITEM_HOOK; name = name->next)
    if (weft_term_is_name(name, "verify"))
      return true;
  return false;
}

static void emit_constraints(page *self, const weft_entity *entity) {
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
      put_term(self, item.decl->value, item.env, false);
    else
      put(self, "Checked in C");
    close_constraint(self, item.decl->doc);
  }
  emit_inherited_constraints(self, &entity->traits, &count);
  emit_inherited_constraints(self, &entity->interfaces, &count);
}

// ---- Pages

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

static void emit_cases(page *self, const weft_entity *entity) {
  put(self, "\n| Case | Value | Description |\n|---|---|---|\n");
  const weft_enum_case *option = entity->enumeration->cases.items;
  for (const weft_decl *decl = entity->decl->body; decl; decl = decl->next, option++) {
    weft_buffer_format(self->out, "| `%s` | %lld | ", option->name, (long long)option->value);
    weft_write_cell(self->out, decl->doc);
    close_row(self, false);
  }
}

static void emit_macro(page *self, const weft_entity *entity) {
  weft_buffer text = {.heap = self->out->heap};
  weft_buffer_put_text(&text, entity->name);
  for (const weft_term *name = entity->decl->parameters; name; name = name->next)
    weft_buffer_format(&text, "%s%s%s", name == entity->decl->parameters ? "(" : " ", name->text.data,
                       name->next ? "," : ")");
  weft_buffer_put_text(&text, " = ");
  weft_put_term(&text, entity->decl->value, (weft_env){0});
  put(self, "\n");
  weft_write_code(self->out, weft_buffer_text(&text), false);
  put(self, "\n");
  weft_buffer_free(&text);
}

static void emit_pass_contract(page *self, const weft_entity *entity) {
  heading(self, "Pass contract");
  weft_buffer_format(self->out, "| Property | Value |\n|---|---|\n| Flag | `--%s` |\n| Runs on | %s |\n",
                     entity->pass->flag, entity->pass->scope ? entity->pass->scope : "any op");
  items_row(self, "Makes ops of", entity, WEFT_ITEM_NEEDS);
  items_row(self, "Keeps", entity, WEFT_ITEM_KEEPS);
}

static void emit_body(page *self, const weft_entity *entity) {
  put_doc(self, entity->decl->doc);
  if (entity->enumeration)
    emit_cases(self, entity);
  if (entity->decl->value)
    emit_macro(self, entity);
  if (entity->op || entity->traits.count || entity->interfaces.count)
    emit_contract(self, entity);
  if (entity->pass)
    emit_pass_contract(self, entity);
  if (entity->op && entity->op->symbol)
    emit_symbol_contract(self, entity);
  if (entity->parts.count)
    emit_signature(self, entity);
  emit_constraints(self, entity);
  if (weft_entity_item(entity, WEFT_ITEM_SYNTAX))
    emit_syntax(self, entity, weft_entity_item(entity, WEFT_ITEM_SYNTAX));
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
    put_term(self, decl->types, (weft_env){0}, true);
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
                  {"Passes", 1 << WEFT_DECL_PASS},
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
