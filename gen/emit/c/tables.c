// tables.c: prints the tables of a dialect as C.
//
// There is a function for each struct of weft/internal/tables.h, which returns its initializer or its address. Equal
// constants are written once, which is why the ops of one class cost so little.
#include "emit/emit.h"

#include "emit/c/algebra.h"
#include "emit/c/initializer.h"
#include "emit/isa.h"
#include "emit/writer.h"
#include "text/declared.h"
#include "weft/internal/functions.h"
#include "weft/internal/rules.h"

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

static const char *hook(const weft_entity *entity, weft_hook_kind kind) {
  const weft_hook *found = weft_entity_hook(entity, kind);
  return found ? found->name : NULL;
}

static const char *field_ref(weft_c_file *self, weft_field_ref ref) {
  return weft_c_format(self, "{%s, %u, %u}", field_kinds[ref.kind], ref.index, ref.region);
}

// ---- Constraints and expressions

static const char *expr(weft_c_file *self, const weft_expr *node);

static const char *constraint(weft_c_file *self, const weft_constraint *node) {
  if (!node)
    return NULL;
  weft_c_braces record = weft_c_line(self);
  weft_c_member(&record, "kind", constraint_kinds[node->kind]);
  weft_c_member(&record, "summary", weft_c_string(self, node->summary));
  weft_c_member(&record, "kinds", weft_c_mask(self, node->kinds));
  weft_c_member(&record, "reads_fields", weft_c_flag(node->reads_fields));
  weft_c_member(&record, "first", constraint(self, node->first));
  weft_c_member(&record, "second", constraint(self, node->second));
  switch (node->kind) {
  case WEFT_IS_EXACT: weft_c_member(&record, "number", weft_c_number(self, node->number)); break;
  case WEFT_IS_DECLARED: weft_c_member(&record, "declared", weft_c_info(self, node->declared)); break;
  case WEFT_IS_IMPLEMENTOR: weft_c_member(&record, "interface", weft_c_info(self, node->interface)); break;
  case WEFT_IS_ENUM: weft_c_member(&record, "enumeration", weft_c_info(self, node->enumeration)); break;
  case WEFT_IS_SUCH_THAT:
  case WEFT_IS_EQUAL: weft_c_member(&record, "expr", expr(self, node->expr)); break;
  default: break;
  }
  return weft_c_pointer(&record, "weft_constraint", "constraint");
}

static const char *literal(weft_c_file *self, const weft_literal *value) {
  if (!value)
    return NULL;
  weft_c_braces record = weft_c_line(self);
  weft_c_member(&record, "constraint", constraint(self, value->constraint));
  weft_c_member(&record, "number", weft_c_number(self, value->number));
  weft_c_member(&record, "text", weft_c_string(self, value->text));
  return weft_c_pointer(&record, "weft_literal", "literal");
}

static const char *exprs(weft_c_file *self, weft_exprs nodes) {
  weft_c_braces list = weft_c_line(self);
  for (uint32_t i = 0; i < nodes.count; i++)
    weft_c_item(&list, expr(self, nodes.items[i]));
  return weft_c_table(&list, "weft_expr", NULL);
}

static const char *expr(weft_c_file *self, const weft_expr *node) {
  if (!node)
    return NULL;
  weft_expr_kind kind = node->kind;
  weft_c_braces record = weft_c_line(self);
  weft_c_member(&record, "kind", expr_kinds[kind]);
  if (kind == WEFT_EXPR_FIELD || kind == WEFT_EXPR_TYPES || kind == WEFT_EXPR_PARAMETER)
    weft_c_member(&record, "field", field_ref(self, node->field));
  weft_c_member(&record, "number",
                kind == WEFT_EXPR_CALL ? functions[node->number] : weft_c_number(self, node->number));
  weft_c_member(&record, "arguments", exprs(self, node->arguments));
  switch (kind) {
  case WEFT_EXPR_LITERAL: weft_c_member(&record, "literal", literal(self, node->literal)); break;
  case WEFT_EXPR_IS: weft_c_member(&record, "constraint", constraint(self, node->constraint)); break;
  case WEFT_EXPR_FIELD:
  case WEFT_EXPR_IS_OP: weft_c_member(&record, "op", weft_c_info(self, node->op)); break;
  case WEFT_EXPR_MAKE:
  case WEFT_EXPR_PARAMETER: weft_c_member(&record, "declared", weft_c_info(self, node->declared)); break;
  case WEFT_EXPR_HAS: weft_c_member(&record, "trait", weft_c_info(self, node->trait)); break;
  case WEFT_EXPR_MEMBER:
  case WEFT_EXPR_IMPLEMENTS: weft_c_member(&record, "interface", weft_c_info(self, node->interface)); break;
  default: break;
  }
  return weft_c_pointer(&record, "weft_expr", "expr");
}

static const char *conditions(weft_c_file *self, weft_conditions all) {
  weft_c_braces list = weft_c_lines(self);
  for (uint32_t i = 0; i < all.count; i++) {
    const weft_condition *condition = &all.items[i];
    weft_c_braces record = weft_c_line(self);
    weft_c_member(&record, "phase", phases[condition->phase]);
    weft_c_member(&record, "holds", expr(self, condition->holds));
    weft_c_member(&record, "message", weft_c_string(self, condition->message));
    weft_c_member(&record, "details", exprs(self, condition->details));
    weft_c_member(&record, "culprit", expr(self, condition->culprit));
    weft_c_item(&list, weft_c_finish(&record));
  }
  return weft_c_table(&list, "weft_condition", "conditions");
}

// ---- Fields and syntax

static const char *fields(weft_c_file *self, weft_fields all);

static const char *region(weft_c_file *self, const weft_region_info *shape) {
  if (!shape)
    return NULL;
  weft_c_braces record = weft_c_line(self);
  weft_c_member(&record, "flags", weft_c_bits(self, shape->flags, region_flags));
  weft_c_member(&record, "arguments", fields(self, shape->arguments));
  weft_c_member(&record, "terminator", weft_c_info(self, shape->terminator));
  return weft_c_pointer(&record, "weft_region_info", "region");
}

static const char *field(weft_c_file *self, const weft_field *declared) {
  weft_c_braces record = weft_c_line(self);
  weft_c_member(&record, "name", weft_c_string(self, declared->name));
  weft_c_member(&record, "cardinality", declared->cardinality ? cardinalities[declared->cardinality] : NULL);
  weft_c_member(&record, "constraint", constraint(self, declared->constraint));
  weft_c_member(&record, "fallback", literal(self, declared->fallback));
  weft_c_member(&record, "region", region(self, declared->region));
  weft_c_member(&record, "passes_operands", weft_c_flag(declared->passes_operands));
  weft_c_member(&record, "operands", weft_c_number(self, declared->operands));
  weft_c_member(&record, "sizes", weft_c_number(self, declared->sizes));
  return weft_c_finish(&record);
}

static const char *fields(weft_c_file *self, weft_fields all) {
  weft_c_braces list = weft_c_lines(self);
  for (uint32_t i = 0; i < all.count; i++)
    weft_c_item(&list, field(self, &all.items[i]));
  const char *items = weft_c_array(&list, "weft_field", "fields");
  return items ? weft_c_format(self, "{%s, %u, %u, %u}", items, all.count, all.flexible_count, all.flexible) : NULL;
}

static const char *syntax_hook(weft_c_file *self, const weft_syntax_hook *pair) {
  if (!pair)
    return NULL;
  weft_c_braces record = weft_c_line(self);
  weft_c_item(&record, weft_c_format(self, "\"%s\", %s_parse, %s_print", pair->name, pair->name, pair->name));
  return weft_c_pointer(&record, "weft_syntax_hook", "hook");
}

static const char *syntax(weft_c_file *self, const weft_syntax *elements) {
  weft_c_braces list = weft_c_lines(self);
  for (const weft_syntax *element = elements; element; element = element->kind ? element + 1 : NULL) {
    weft_c_braces record = weft_c_line(self);
    weft_c_member(&record, "kind", syntax_kinds[element->kind]);
    weft_c_member(&record, "form", element->form ? forms[element->form] : NULL);
    if (weft_syntax_has_field(element) || weft_syntax_looks_back(element))
      weft_c_member(&record, "field", field_ref(self, element->field));
    if (element->text.data)
      weft_c_member(&record, "text", weft_c_str(self, element->text));
    weft_c_member(&record, "glued_before", weft_c_flag(element->glued_before));
    weft_c_member(&record, "glued_after", weft_c_flag(element->glued_after));
    weft_c_member(&record, "cardinality", element->cardinality ? cardinalities[element->cardinality] : NULL);
    weft_c_member(&record, "hides_label", weft_c_flag(element->hides_label));
    weft_c_member(&record, "has_attrs", weft_c_flag(element->has_attrs));
    weft_c_member(&record, "attrs", weft_c_number(self, element->attrs));
    weft_c_member(&record, "has_ties", weft_c_flag(element->has_ties));
    weft_c_member(&record, "ties", weft_c_number(self, element->ties));
    weft_c_member(&record, "has_names", weft_c_flag(element->has_names));
    weft_c_member(&record, "names", weft_c_number(self, element->names));
    weft_c_member(&record, "span", weft_c_number(self, element->span));
    weft_c_member(&record, "constraint", constraint(self, element->constraint));
    weft_c_member(&record, "hook", syntax_hook(self, element->hook));
    weft_c_item(&list, weft_c_finish(&record));
  }
  return weft_c_array(&list, "weft_syntax", "syntax");
}

// ---- Declarations

static void add_definition(weft_c_braces *record, const weft_definition *definition) {
  weft_c_file *self = record->file;
  weft_c_braces traits = weft_c_line(self), implementations = weft_c_lines(self);
  for (uint32_t i = 0; i < definition->all_traits.count; i++)
    weft_c_item(&traits, weft_c_info(self, definition->all_traits.items[i]));
  for (uint32_t i = 0; i < definition->implementations.count; i++) {
    weft_c_braces entry = weft_c_line(self);
    weft_c_member(&entry, "interface", weft_c_info(self, definition->implementations.items[i].interface));
    weft_c_member(&entry, "members", exprs(self, definition->implementations.items[i].members));
    weft_c_item(&implementations, weft_c_finish(&entry));
  }
  weft_c_member(record, "definition.name", weft_c_string(self, definition->name));
  weft_c_member(record, "definition.slots", fields(self, definition->slots));
  weft_c_member(record, "definition.traits", weft_c_bits(self, definition->traits, trait_bits));
  weft_c_member(record, "definition.all_traits", weft_c_table(&traits, "weft_trait_info", NULL));
  weft_c_member(record, "definition.implementations",
                weft_c_table(&implementations, "weft_implementation", "implementations"));
  weft_c_member(record, "definition.conditions", conditions(self, definition->conditions));
  weft_c_member(record, "definition.syntax", syntax(self, definition->syntax));
  weft_c_member(record, "definition.shown_slots", weft_c_mask(self, definition->shown_slots));
}

static const char *symbol(weft_c_file *self, const weft_symbol_info *contract) {
  if (!contract)
    return NULL;
  weft_c_braces record = weft_c_line(self);
  weft_c_member(&record, "name", weft_c_number(self, contract->name));
  weft_c_member(&record, "visibility",
                contract->visibility == WEFT_NO_FIELD ? "WEFT_NO_FIELD" : weft_c_number(self, contract->visibility));
  weft_c_member(&record, "usual_visibility", visibilities[contract->usual_visibility]);
  weft_c_member(&record, "is_declaration", expr(self, contract->is_declaration));
  weft_c_member(&record, "is_external", expr(self, contract->is_external));
  weft_c_member(&record, "is_retained", expr(self, contract->is_retained));
  return weft_c_pointer(&record, "weft_symbol_info", "symbol");
}

static void add_op(weft_c_braces *record, const weft_op_info *op) {
  weft_c_file *self = record->file;
  weft_c_braces parents = weft_c_line(self), effects = weft_c_line(self), names = weft_c_line(self);
  for (uint32_t i = 0; i < op->parents.count; i++)
    weft_c_item(&parents, weft_c_info(self, op->parents.items[i]));
  for (uint32_t i = 0; i < op->effects.count; i++) {
    weft_effect effect = op->effects.items[i];
    weft_c_item(&effects, weft_c_format(self, "{%s, %s, %s}", effect_kinds[effect.kind],
                                        effect.has_field ? "true" : "false", field_ref(self, effect.field)));
  }
  for (uint32_t i = 0; op->result_names && i < op->results.count; i++)
    weft_c_item(&names, weft_c_string(self, op->result_names[i]));
  weft_c_member(record, "operands", fields(self, op->operands));
  weft_c_member(record, "results", fields(self, op->results));
  weft_c_member(record, "regions", fields(self, op->regions));
  weft_c_member(record, "successors", fields(self, op->successors));
  weft_c_member(record, "parents", weft_c_table(&parents, "weft_op_info", NULL));
  weft_c_member(record, "symbol", symbol(self, op->symbol));
  weft_c_member(record, "has_partial_syntax", weft_c_flag(op->has_partial_syntax));
  weft_c_member(record, "checks_only_types", weft_c_flag(op->checks_only_types));
  weft_c_member(record, "declares_effects", weft_c_flag(op->declares_effects));
  weft_c_member(record, "effects", weft_c_table(&effects, "weft_effect", "effects"));
  weft_c_member(record, "result_names", weft_c_array(&names, "char *const", "names"));
  weft_c_member(record, "algebra", weft_c_algebra(self, op->algebra));
}

static void add_attr(weft_c_braces *record, const weft_attr_info *attr) {
  weft_c_member(record, "is_type", weft_c_flag(attr->is_type));
  weft_c_member(record, "short_syntax", syntax(record->file, attr->short_syntax));
}

static void add_enum(weft_c_braces *record, const weft_enum_info *enumeration) {
  weft_c_file *self = record->file;
  weft_c_braces cases = weft_c_lines(self);
  for (uint32_t i = 0; i < enumeration->cases.count; i++)
    weft_c_item(&cases, weft_c_format(self, "{\"%s\", %lld}", enumeration->cases.items[i].name,
                                      (long long)enumeration->cases.items[i].value));
  weft_c_member(record, "separator", weft_c_string(self, enumeration->separator));
  weft_c_member(record, "cases", weft_c_table(&cases, "weft_enum_case", "cases"));
}

static void emit_pass(weft_c_file *self, const weft_entity *entity) {
  const weft_pass_info *pass = entity->pass;
  weft_c_braces record = weft_c_lines(self), help = weft_c_lines(self);
  for (uint32_t i = 0; i < entity->parts.count; i++)
    weft_c_item(&help, weft_c_format(self, "{%s, %s}", weft_c_string(self, pass->option_help[i].name),
                                     weft_c_string(self, pass->option_help[i].summary)));
  weft_c_member(&record, "flag", weft_c_string(self, pass->flag));
  weft_c_member(&record, "summary", weft_c_string(self, pass->summary));
  weft_c_member(&record, "options", weft_c_info(self, pass->options));
  weft_c_member(&record, "option_help", weft_c_array(&help, "weft_option_help", "options"));
  weft_c_member(&record, "scope", weft_c_string(self, pass->scope));
  weft_c_member(&record, "op", weft_c_info(self, pass->op));
  weft_c_member(&record, "trait", weft_c_info(self, pass->trait));
  weft_c_member(&record, "interface", weft_c_info(self, pass->interface));
  weft_c_member(&record, "keeps", weft_c_mask(self, pass->keeps));
  weft_c_member(&record, "run", hook(entity, WEFT_HOOK_RUN));
  const char *value = weft_c_finish(&record);
  weft_buffer_format(self->out, "const weft_pass_info %s_pass = %s;\n", entity->c_name, value ? value : "");
}

static void emit_entity(weft_c_file *self, const weft_entity *entity) {
  weft_buffer_format(self->out, "\n// %.*s %s\n", WEFT_STR_ARG(entity->decl->keyword), entity->name);
  weft_c_braces record = weft_c_lines(self);
  if (entity->definition)
    add_definition(&record, entity->definition);
  else
    weft_c_member(&record, "name", weft_c_string(self, entity->full_name));
  if (entity->op)
    add_op(&record, entity->op);
  else if (entity->attr)
    add_attr(&record, entity->attr);
  else if (entity->enumeration)
    add_enum(&record, entity->enumeration);
  else
    weft_c_member(&record, "conditions",
                  conditions(self, entity->trait ? entity->trait->conditions : entity->interface->conditions));
  for (weft_hook_kind kind = 0; kind < WEFT_HOOK_KIND_COUNT; kind++)
    if (weft_hook_infos[kind].member)
      weft_c_member(&record, weft_hook_infos[kind].member, hook(entity, kind));
  const char *value = weft_c_finish(&record);
  weft_buffer_format(self->out, "const %s %s_info = %s;\n", weft_table_type(entity), entity->c_name,
                     value ? value : "");
  if (entity->pass)
    emit_pass(self, entity);
}

// ---- Lowerings

static const char *recipe(weft_c_file *self, const weft_recipe *node) {
  if (!node)
    return NULL;
  weft_c_braces record = weft_c_line(self), parts = weft_c_line(self);
  for (uint32_t i = 0; i < node->parts.count; i++)
    weft_c_item(&parts, recipe(self, node->parts.items[i]));
  weft_c_member(&record, "expr", expr(self, node->expr));
  weft_c_member(&record, "op", weft_c_info(self, node->op));
  weft_c_member(&record, "declared", weft_c_info(self, node->declared));
  weft_c_member(&record, "parts", weft_c_table(&parts, "weft_recipe", NULL));
  weft_c_member(&record, "from", weft_c_info(self, node->from));
  weft_c_member(&record, "to", weft_c_info(self, node->to));
  return weft_c_pointer(&record, "weft_recipe", "recipe");
}

static const char *lowerings(weft_c_file *self, const weft_unit *unit) {
  weft_c_braces list = weft_c_lines(self);
  for (uint32_t i = 0; i < unit->lowerings.count; i++) {
    const weft_lowering *lowering = unit->lowerings.items[i].lowering;
    weft_c_braces record = weft_c_line(self);
    weft_c_member(&record, "target", weft_c_format(self, "&weft_%s_dialect", lowering->target->name));
    weft_c_member(&record, "op", weft_c_info(self, lowering->op));
    weft_c_member(&record, "type", weft_c_info(self, lowering->type));
    weft_c_member(&record, "guard", expr(self, lowering->guard));
    weft_c_member(&record, "recipe", recipe(self, lowering->recipe));
    weft_c_member(&record, lowering->op ? "lower_op" : "lower_type", unit->lowerings.items[i].hook);
    weft_c_item(&list, weft_c_pointer(&record, "weft_lowering", "lowering"));
  }
  return weft_c_table(&list, "weft_lowering *const", "lowerings");
}

// ---- The dialect

static void emit_dialect(weft_c_file *self, const weft_unit *unit) {
  const weft_dialect_info *dialect = &unit->dialect;
  weft_c_braces record = weft_c_lines(self), imports = weft_c_line(self), ops = weft_c_lines(self),
                attrs = weft_c_lines(self);
  for (uint32_t i = 0; i < dialect->imports.count; i++)
    weft_c_item(&imports, weft_c_format(self, "&weft_%s_dialect", dialect->imports.items[i]->name));
  for (uint32_t i = 0; i < dialect->ops.count; i++)
    weft_c_item(&ops, weft_c_info(self, dialect->ops.items[i]));
  for (uint32_t i = 0; i < dialect->attrs.count; i++)
    weft_c_item(&attrs, weft_c_info(self, dialect->attrs.items[i]));
  weft_c_braces traits = weft_c_line(self), interfaces = weft_c_line(self);
  for (uint32_t i = 0; i < dialect->traits.count; i++)
    weft_c_item(&traits, weft_c_info(self, dialect->traits.items[i]));
  for (uint32_t i = 0; i < dialect->interfaces.count; i++)
    weft_c_item(&interfaces, weft_c_info(self, dialect->interfaces.items[i]));
  weft_buffer_put_char(self->out, '\n');
  weft_c_braces annotations = weft_c_lines(self), passes = weft_c_lines(self);
  for (uint32_t i = 0; i < dialect->passes.count; i++)
    weft_c_item(&passes, weft_c_format(self, "&%s_pass",
                                       weft_model_entity(self->model, dialect->passes.items[i]->options)->c_name));
  for (uint32_t i = 0; i < dialect->annotations.count; i++)
    weft_c_item(&annotations, field(self, &dialect->annotations.items[i]));
  weft_c_member(&record, "name", weft_c_string(self, dialect->name));
  weft_c_member(&record, "fingerprint", weft_c_mask(self, dialect->fingerprint));
  weft_c_member(&record, "is_partial", weft_c_flag(dialect->is_partial));
  weft_c_member(&record, "is_inlinable", weft_c_flag(dialect->is_inlinable));
  weft_c_member(&record, "imports", weft_c_table(&imports, "weft_dialect_info", NULL));
  weft_c_member(&record, "ops", weft_c_table(&ops, "weft_op_info *const", "ops"));
  weft_c_member(&record, "attrs", weft_c_table(&attrs, "weft_attr_info *const", "attrs"));
  weft_c_member(&record, "traits", weft_c_table(&traits, "weft_trait_info", NULL));
  weft_c_member(&record, "interfaces", weft_c_table(&interfaces, "weft_interface_info", NULL));
  weft_c_member(&record, "annotations", weft_c_table(&annotations, "weft_field", "annotations"));
  weft_c_member(&record, "passes", weft_c_table(&passes, "weft_pass_info *const", "passes"));
  weft_c_member(&record, "lowerings", lowerings(self, unit));
  weft_c_member(&record, "isa", dialect->isa ? "&isa" : NULL);
  const char *value = weft_c_finish(&record);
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
  weft_c_file self = {.model = model, .out = out, .arena.heap = out->heap};
  weft_write_banner(out, unit, "//", "");
  weft_buffer_format(
      out, "#include \"%s.def.h\"\n\n#include \"weft/internal/functions.h\"\n#include \"weft/internal/rules.h\"\n",
      unit->dialect.name);
  if (unit->dialect.isa) {
    weft_buffer_put_text(out, "#include \"weft/internal/isa.h\"\n\n");
    weft_emit_isa_tables(model, unit, out);
  }
  for (uint32_t i = 0; i < unit->entities.count; i++)
    if (weft_table_type(unit->entities.items[i]))
      emit_entity(&self, unit->entities.items[i]);
  emit_dialect(&self, unit);
  weft_arena_free(&self.arena);
}
