// signature.c: the table of fields, parameters, members or options.
#include "emit/docs/docs.h"

static void put_type(weft_page *self, const weft_part *part) {
  const weft_constraint *core = weft_constraint_core(part->field->constraint);
  if (part->type) {
    weft_page_put(self, core && core->kind == WEFT_IS_ENUM ? "enum " : "");
    weft_page_term(self, part->type, part->item.env, true);
  } else {
    weft_page_put(self, part->ref.kind == WEFT_REGION      ? "region"
                        : part->ref.kind == WEFT_SUCCESSOR ? "block"
                        : part->is_sizes                   ? "`array(i32)`"
                                                           : "`any`");
  }
}

// Adds to the cell that began at `start`.
static void add_remark(weft_page *self, size_t start, const char *text) {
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

static void put_description(weft_page *self, const weft_entity *entity, const weft_part *part) {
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
    weft_page_link(self, weft_model_entity(self->reference->model, region->terminator));
    weft_page_put(self, weft_region_is(region, WEFT_REGION_IMPLIES_END) ? ", implied)" : ")");
  }
  weft_page_close_row(self, self->out->size == start);
}

static void emit_part(weft_page *self, const weft_entity *entity, const weft_part *part) {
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
  weft_page_put(self, fallback ? " | default " : " | ");
  if (fallback)
    weft_page_term(self, fallback, part->item.env, true);
  else
    weft_page_put(self, cardinalities[weft_shown_cardinality(field)]);
  weft_page_put(self, " | ");
  put_description(self, entity, part);
}

void weft_page_signature(weft_page *self, const weft_entity *entity) {
  static const weft_field_kind order[] = {WEFT_OPERAND,   WEFT_RESULT, WEFT_SLOT,
                                          WEFT_SUCCESSOR, WEFT_REGION, WEFT_ARGUMENT};
  weft_page_heading(self, "Signature");
  weft_page_put(self, "| Kind | Name | Type | Cardinality | Description |\n|---|---|---|---|---|\n");
  for (size_t k = 0; k < WEFT_COUNT(order); k++)
    for (uint32_t i = 0; i < entity->parts.count; i++)
      if (entity->parts.items[i]->ref.kind == order[k])
        emit_part(self, entity, entity->parts.items[i]);
}
