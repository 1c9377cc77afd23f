// tables.c: prints the tables of a dialect as C.
//
// Each constraint, expression and array becomes a static constant, written before the first table that points at it.
// Constants with the same text are written once, which is why the ops of one class cost so little. A member that is
// zero is left out.
#include "emit/emit.h"

#include "emit/isa.h"
#include "weft/functions.h"

#define NAME(enumerator) #enumerator,
#define FUNCTION_NAME(constant, name, parameters, result) "WEFT_FUNCTION_" #constant,
#define TRAIT_NAME(constant, name) "WEFT_TRAIT_" #constant,
#define REGION_FLAG_NAME(enumerator) "1 << " #enumerator,
static const char *const constraint_kinds[] = {WEFT_CONSTRAINT_KINDS(NAME)};
static const char *const cardinalities[] = {WEFT_CARDINALITIES(NAME)};
static const char *const field_kinds[] = {WEFT_FIELD_KINDS(NAME)};
static const char *const expr_kinds[] = {WEFT_EXPR_KINDS(NAME)};
static const char *const phases[] = {WEFT_PHASES(NAME)};
static const char *const syntax_kinds[] = {WEFT_SYNTAX_KINDS(NAME)};
static const char *const forms[] = {WEFT_FORMS(NAME)};
static const char *const effect_kinds[] = {WEFT_EFFECT_KINDS(NAME)};
static const char *const visibilities[] = {WEFT_VISIBILITIES(NAME)};
static const char *const functions[] = {WEFT_FUNCTIONS(FUNCTION_NAME)};
static const char *const trait_bits[] = {WEFT_TRAITS(TRAIT_NAME)};
static const char *const region_flags[] = {WEFT_REGION_FLAGS(REGION_FLAG_NAME)};

typedef struct emitter {
  const weft_model *model;
  weft_buffer *out;
  weft_arena arena;
  weft_map constants; // from a type and an initializer to the name of the constant
  uint32_t constant_count;
} emitter;

// ---- Initializers, as text. NULL is a value that is zero.

// The members of one pair of braces.
typedef struct braces {
  emitter *emitter;
  const char *separator;
  WEFT_VECTOR(const char *) members;
} braces;

static const char *text(emitter *self, const char *format, ...) WEFT_PRINTF(2, 3);
static const char *text(emitter *self, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *result = weft_arena_vformat(&self->arena, format, arguments);
  va_end(arguments);
  return result ? result : "";
}

static const char *keep(emitter *self, weft_buffer *buffer) {
  const char *result = text(self, "%.*s", WEFT_STR_ARG(weft_buffer_text(buffer)));
  weft_buffer_free(buffer);
  return result;
}

static braces on_one_line(emitter *self) { return (braces){self, .separator = ", "}; }
static braces on_lines(emitter *self) { return (braces){self, .separator = ",\n    "}; }

static void item(braces *list, const char *value) {
  WEFT_PUSH(&list->emitter->arena, list->members, value ? value : "0");
}

static void member(braces *record, const char *name, const char *value) {
  if (value)
    item(record, text(record->emitter, ".%s = %s", name, value));
}

static const char *close_braces(braces *list) {
  weft_buffer out = {.heap = list->emitter->arena.heap};
  for (uint32_t i = 0; i < list->members.count; i++)
    weft_buffer_format(&out, "%s%s",
                       i                            ? list->separator
                       : list->separator[1] == '\n' ? "{\n    "
                                                    : "{",
                       list->members.items[i]);
  weft_buffer_put_char(&out, '}');
  const char *result = keep(list->emitter, &out);
  return list->members.count ? result : NULL;
}

static const char *number(emitter *self, int64_t value) { return value ? text(self, "%lld", (long long)value) : NULL; }
static const char *mask(emitter *self, uint64_t bits) {
  return bits ? text(self, "0x%llx", (unsigned long long)bits) : NULL;
}
static const char *flag(bool value) { return value ? "true" : NULL; }

static const char *sized_string(emitter *self, weft_str value) {
  weft_buffer out = {.heap = self->arena.heap};
  weft_write_c_string(&out, value);
  return keep(self, &out);
}

static const char *string(emitter *self, const char *value) {
  return value ? sized_string(self, weft_str_of(value)) : NULL;
}

static const char *named_bits(emitter *self, uint32_t bits, const char *const *names) {
  const char *result = NULL;
  for (; bits; bits >>= 1, names++)
    if (bits & 1)
      result = result ? text(self, "%s | %s", result, *names) : *names;
  return result;
}

// Returns the name of a constant with this initializer, writing it if it is new. `suffix` is "[]" for an array.
static const char *constant(emitter *self, const char *type, const char *stem, const char *suffix, const char *value) {
  const char *key = text(self, "%s%s%s", type, suffix, value);
  const char *name = weft_map_get_text(&self->constants, weft_str_of(key));
  if (!name) {
    name = text(self, "%s%u", stem, (unsigned)++self->constant_count);
    weft_buffer_format(self->out, "static const %s %s%s = %s;\n", type, name, suffix, value);
    weft_map_set_text(&self->constants, &self->arena, weft_str_of(key), name);
  }
  return name;
}

static const char *pointer_to(braces *record, const char *type, const char *stem) {
  const char *value = close_braces(record);
  return text(record->emitter, "&%s", constant(record->emitter, type, stem, "", value ? value : "{0}"));
}

static const char *array(braces *list, const char *type, const char *stem) {
  const char *value = close_braces(list);
  return value ? constant(list->emitter, type, stem, "[]", value) : NULL;
}

// A WEFT_TABLE. A list of pointers is written in place, and any other as a constant called `stem`.
static const char *table(braces *list, const char *type, const char *stem) {
  emitter *self = list->emitter;
  if (!list->members.count)
    return NULL;
  const char *items = stem ? array(list, type, stem) : text(self, "(const %s *const[])%s", type, close_braces(list));
  return text(self, "{%s, %u}", items, (unsigned)list->members.count);
}

// ---- The tables

static const char *info(emitter *self, const void *declared) {
  return declared ? text(self, "&%s_info", weft_model_entity(self->model, declared)->c_name) : NULL;
}

static const char *field_ref(emitter *self, weft_field_ref ref) {
  return text(self, "{%s, %u, %u}", field_kinds[ref.kind], ref.index, ref.region);
}

static const char *expr(emitter *self, const weft_expr *node);

static const char *constraint(emitter *self, const weft_constraint *node) {
  if (!node)
    return NULL;
  braces record = on_one_line(self);
  member(&record, "kind", constraint_kinds[node->kind]);
  member(&record, "summary", string(self, node->summary));
  member(&record, "kinds", mask(self, node->kinds));
  member(&record, "reads_fields", flag(node->reads_fields));
  member(&record, "first", constraint(self, node->first));
  member(&record, "second", constraint(self, node->second));
  switch (node->kind) {
  case WEFT_IS_EXACT: member(&record, "number", number(self, node->number)); break;
  case WEFT_IS_DECLARED: member(&record, "declared", info(self, node->declared)); break;
  case WEFT_IS_IMPLEMENTOR: member(&record, "interface", info(self, node->interface)); break;
  case WEFT_IS_ENUM: member(&record, "enumeration", info(self, node->enumeration)); break;
  case WEFT_IS_SUCH_THAT:
  case WEFT_IS_EQUAL: member(&record, "expr", expr(self, node->expr)); break;
  default: break;
  }
  return pointer_to(&record, "weft_constraint", "constraint");
}

static const char *literal(emitter *self, const weft_literal *value) {
  if (!value)
    return NULL;
  braces record = on_one_line(self);
  member(&record, "constraint", constraint(self, value->constraint));
  member(&record, "number", number(self, value->number));
  member(&record, "text", string(self, value->text));
  return pointer_to(&record, "weft_literal", "literal");
}

static const char *exprs(emitter *self, weft_exprs nodes) {
  braces list = on_one_line(self);
  for (uint32_t i = 0; i < nodes.count; i++)
    item(&list, expr(self, nodes.items[i]));
  return table(&list, "weft_expr", NULL);
}

static const char *expr(emitter *self, const weft_expr *node) {
  if (!node)
    return NULL;
  weft_expr_kind kind = node->kind;
  braces record = on_one_line(self);
  member(&record, "kind", expr_kinds[kind]);
  if (kind == WEFT_EXPR_FIELD || kind == WEFT_EXPR_TYPES || kind == WEFT_EXPR_PARAMETER)
    member(&record, "field", field_ref(self, node->field));
  member(&record, "number", kind == WEFT_EXPR_CALL ? functions[node->number] : number(self, node->number));
  member(&record, "arguments", exprs(self, node->arguments));
  switch (kind) {
  case WEFT_EXPR_LITERAL: member(&record, "literal", literal(self, node->literal)); break;
  case WEFT_EXPR_IS: member(&record, "constraint", constraint(self, node->constraint)); break;
  case WEFT_EXPR_FIELD:
  case WEFT_EXPR_IS_OP: member(&record, "op", info(self, node->op)); break;
  case WEFT_EXPR_PARAMETER: member(&record, "declared", info(self, node->declared)); break;
  case WEFT_EXPR_HAS: member(&record, "trait", info(self, node->trait)); break;
  case WEFT_EXPR_MEMBER:
  case WEFT_EXPR_IMPLEMENTS: member(&record, "interface", info(self, node->interface)); break;
  default: break;
  }
  return pointer_to(&record, "weft_expr", "expr");
}

static const char *conditions(emitter *self, weft_conditions all) {
  braces list = on_lines(self);
  for (uint32_t i = 0; i < all.count; i++) {
    const weft_condition *condition = &all.items[i];
    braces record = on_one_line(self);
    member(&record, "phase", phases[condition->phase]);
    member(&record, "holds", expr(self, condition->holds));
    member(&record, "message", string(self, condition->message));
    member(&record, "details", exprs(self, condition->details));
    member(&record, "culprit", expr(self, condition->culprit));
    item(&list, close_braces(&record));
  }
  return table(&list, "weft_condition", "conditions");
}

static const char *fields(emitter *self, weft_fields all);

static const char *region(emitter *self, const weft_region_info *shape) {
  if (!shape)
    return NULL;
  braces record = on_one_line(self);
  member(&record, "flags", named_bits(self, shape->flags, region_flags));
  member(&record, "arguments", fields(self, shape->arguments));
  member(&record, "terminator", info(self, shape->terminator));
  return pointer_to(&record, "weft_region_info", "region");
}

static const char *field(emitter *self, const weft_field *declared) {
  braces record = on_one_line(self);
  member(&record, "name", string(self, declared->name));
  member(&record, "cardinality", declared->cardinality ? cardinalities[declared->cardinality] : NULL);
  member(&record, "constraint", constraint(self, declared->constraint));
  member(&record, "fallback", literal(self, declared->fallback));
  member(&record, "region", region(self, declared->region));
  member(&record, "passes_operands", flag(declared->passes_operands));
  member(&record, "operands", number(self, declared->operands));
  member(&record, "sizes", number(self, declared->sizes));
  return close_braces(&record);
}

static const char *fields(emitter *self, weft_fields all) {
  braces list = on_lines(self);
  for (uint32_t i = 0; i < all.count; i++)
    item(&list, field(self, &all.items[i]));
  const char *items = array(&list, "weft_field", "fields");
  return items ? text(self, "{%s, %u, %u, %u}", items, all.count, all.flexible_count, all.flexible) : NULL;
}

static const char *syntax_hook(emitter *self, const weft_syntax_hook *hook) {
  if (!hook)
    return NULL;
  braces record = on_one_line(self);
  item(&record, text(self, "\"%s\", %s_parse, %s_print", hook->name, hook->name, hook->name));
  return pointer_to(&record, "weft_syntax_hook", "hook");
}

static const char *syntax(emitter *self, const weft_syntax *elements) {
  braces list = on_lines(self);
  for (const weft_syntax *element = elements; element; element = element->kind ? element + 1 : NULL) {
    braces record = on_one_line(self);
    member(&record, "kind", syntax_kinds[element->kind]);
    member(&record, "form", element->form ? forms[element->form] : NULL);
    if (element->kind >= WEFT_SYNTAX_VALUES && element->kind <= WEFT_SYNTAX_PARAMETERS)
      member(&record, "field", field_ref(self, element->field));
    if (element->text.data)
      member(&record, "text", text(self, "{%s, %zu}", sized_string(self, element->text), element->text.size));
    member(&record, "glued_before", flag(element->glued_before));
    member(&record, "glued_after", flag(element->glued_after));
    member(&record, "hides_label", flag(element->hides_label));
    member(&record, "has_attrs", flag(element->has_attrs));
    member(&record, "attrs", number(self, element->attrs));
    member(&record, "span", number(self, element->span));
    member(&record, "constraint", constraint(self, element->constraint));
    member(&record, "hook", syntax_hook(self, element->hook));
    item(&list, close_braces(&record));
  }
  return array(&list, "weft_syntax", "syntax");
}

static void add_definition(braces *record, const weft_definition *definition) {
  emitter *self = record->emitter;
  braces traits = on_one_line(self), implementations = on_lines(self);
  for (uint32_t i = 0; i < definition->all_traits.count; i++)
    item(&traits, info(self, definition->all_traits.items[i]));
  for (uint32_t i = 0; i < definition->implementations.count; i++) {
    braces entry = on_one_line(self);
    member(&entry, "interface", info(self, definition->implementations.items[i].interface));
    member(&entry, "members", exprs(self, definition->implementations.items[i].members));
    item(&implementations, close_braces(&entry));
  }
  member(record, "definition.name", string(self, definition->name));
  member(record, "definition.slots", fields(self, definition->slots));
  member(record, "definition.traits", named_bits(self, definition->traits, trait_bits));
  member(record, "definition.all_traits", table(&traits, "weft_trait_info", NULL));
  member(record, "definition.implementations", table(&implementations, "weft_implementation", "implementations"));
  member(record, "definition.conditions", conditions(self, definition->conditions));
  member(record, "definition.syntax", syntax(self, definition->syntax));
  member(record, "definition.shown_slots", mask(self, definition->shown_slots));
}

static const char *symbol(emitter *self, const weft_symbol_info *contract) {
  if (!contract)
    return NULL;
  braces record = on_one_line(self);
  member(&record, "name", number(self, contract->name));
  member(&record, "visibility",
         contract->visibility == WEFT_NO_FIELD ? "WEFT_NO_FIELD" : number(self, contract->visibility));
  member(&record, "usual_visibility", visibilities[contract->usual_visibility]);
  member(&record, "is_declaration", expr(self, contract->is_declaration));
  member(&record, "is_retained", expr(self, contract->is_retained));
  return pointer_to(&record, "weft_symbol_info", "symbol");
}

static void add_op(braces *record, const weft_op_info *op) {
  emitter *self = record->emitter;
  braces parents = on_one_line(self), effects = on_one_line(self), names = on_one_line(self);
  for (uint32_t i = 0; i < op->parents.count; i++)
    item(&parents, info(self, op->parents.items[i]));
  for (uint32_t i = 0; i < op->effects.count; i++) {
    weft_effect effect = op->effects.items[i];
    item(&effects, text(self, "{%s, %s, %s}", effect_kinds[effect.kind], effect.has_field ? "true" : "false",
                        field_ref(self, effect.field)));
  }
  for (uint32_t i = 0; op->result_names && i < op->results.count; i++)
    item(&names, string(self, op->result_names[i]));
  member(record, "operands", fields(self, op->operands));
  member(record, "results", fields(self, op->results));
  member(record, "regions", fields(self, op->regions));
  member(record, "successors", fields(self, op->successors));
  member(record, "parents", table(&parents, "weft_op_info", NULL));
  member(record, "symbol", symbol(self, op->symbol));
  member(record, "declares_effects", flag(op->declares_effects));
  member(record, "effects", table(&effects, "weft_effect", "effects"));
  member(record, "result_names", array(&names, "char *const", "names"));
}

static void add_attr(braces *record, const weft_attr_info *attr) {
  member(record, "is_type", flag(attr->is_type));
  member(record, "short_syntax", syntax(record->emitter, attr->short_syntax));
}

static void add_enum(braces *record, const weft_enum_info *enumeration) {
  emitter *self = record->emitter;
  braces cases = on_lines(self);
  for (uint32_t i = 0; i < enumeration->cases.count; i++)
    item(&cases,
         text(self, "{\"%s\", %lld}", enumeration->cases.items[i].name, (long long)enumeration->cases.items[i].value));
  member(record, "separator", string(self, enumeration->separator));
  member(record, "cases", table(&cases, "weft_enum_case", "cases"));
}

static void emit_entity(emitter *self, const weft_entity *entity) {
  weft_buffer_format(self->out, "\n// %.*s %s\n", WEFT_STR_ARG(entity->decl->keyword), entity->name);
  braces record = on_lines(self);
  if (entity->definition)
    add_definition(&record, entity->definition);
  else
    member(&record, "name", string(self, entity->full_name));
  if (entity->op)
    add_op(&record, entity->op);
  else if (entity->attr)
    add_attr(&record, entity->attr);
  else if (entity->enumeration)
    add_enum(&record, entity->enumeration);
  else
    member(&record, "conditions",
           conditions(self, entity->trait ? entity->trait->conditions : entity->interface->conditions));
  member(&record, "verify", entity->has_verify_hook ? text(self, "%s_verify", entity->c_name) : NULL);
  member(&record, "name", entity->has_name_hook ? text(self, "%s_name", entity->c_name) : NULL);
  const char *value = close_braces(&record);
  weft_buffer_format(self->out, "const %s %s_info = %s;\n", weft_table_type(entity), entity->c_name,
                     value ? value : "");
}

static void emit_dialect(emitter *self, const weft_dialect_info *dialect) {
  braces record = on_lines(self), imports = on_one_line(self), ops = on_lines(self), attrs = on_lines(self);
  for (uint32_t i = 0; i < dialect->imports.count; i++)
    item(&imports, text(self, "&weft_%s_dialect", dialect->imports.items[i]->name));
  for (uint32_t i = 0; i < dialect->ops.count; i++)
    item(&ops, info(self, dialect->ops.items[i]));
  for (uint32_t i = 0; i < dialect->attrs.count; i++)
    item(&attrs, info(self, dialect->attrs.items[i]));
  weft_buffer_put_char(self->out, '\n');
  braces annotations = on_lines(self);
  for (uint32_t i = 0; i < dialect->annotations.count; i++)
    item(&annotations, field(self, &dialect->annotations.items[i]));
  member(&record, "name", string(self, dialect->name));
  member(&record, "imports", table(&imports, "weft_dialect_info", NULL));
  member(&record, "ops", table(&ops, "weft_op_info *const", "ops"));
  member(&record, "attrs", table(&attrs, "weft_attr_info *const", "attrs"));
  member(&record, "annotations", table(&annotations, "weft_field", "annotations"));
  member(&record, "isa", dialect->isa ? "&isa" : NULL);
  const char *value = close_braces(&record);
  weft_buffer_format(self->out, "const weft_dialect_info weft_%s_dialect = %s;\n", dialect->name, value ? value : "");
}

const char *weft_table_type(const weft_entity *entity) {
  if (entity->definition)
    return entity->op ? "weft_op_info" : "weft_attr_info";
  if (entity->enumeration)
    return "weft_enum_info";
  return entity->trait ? "weft_trait_info" : entity->interface ? "weft_interface_info" : NULL;
}

void weft_emit_tables(const weft_model *model, const weft_unit *unit, weft_buffer *out) {
  emitter self = {.model = model, .out = out, .arena.heap = out->heap};
  weft_write_banner(out, unit, "//", "");
  weft_buffer_format(out, "#include \"%s.def.h\"\n\n#include \"weft/functions.h\"\n", unit->dialect.name);
  if (unit->dialect.isa) {
    weft_buffer_put_text(out, "#include \"weft/isa.h\"\n\n");
    weft_emit_isa_tables(model, unit, out);
  }
  for (uint32_t i = 0; i < unit->entities.count; i++)
    if (weft_table_type(unit->entities.items[i]))
      emit_entity(&self, unit->entities.items[i]);
  emit_dialect(&self, &unit->dialect);
  weft_arena_free(&self.arena);
}
