// header.c: prints the C interface of a dialect: enums, typed accessors, builders, and the prototypes of its hooks.
//
// Each function is one inline call into the runtime, so the header costs nothing until it is used.
#include "emit/emit.h"

#include "emit/writer.h"
#include "support/text.h"

static void put_comment(weft_buffer *out, const char *indent, weft_str doc) {
  for (weft_str rest = weft_doc_summary(doc); rest.size;)
    weft_write_c_comment(out, indent, weft_str_take_line(&rest));
}

// Starts `static inline TYPE PREFIX_PART(`.
static void open_function(weft_buffer *out, const char *type, const weft_entity *entity, const char *part) {
  weft_buffer_format(out, "static inline %s%s%s_", type, type[strlen(type) - 1] == '*' ? "" : " ", entity->c_name);
  weft_put_snake_case(out, part);
  weft_buffer_put_char(out, '(');
}

// A field's name as that of a parameter, with an underscore after it if C or the function might have a use for it.
static void put_parameter(weft_buffer *out, const weft_part *part) {
  static const char taken[] =
      " alignas alignof and asm assert auto bool break builder case catch char class complex const constexpr context "
      "continue default delete do double else enum errno explicit export extern false float for friend goto i386 if "
      "imaginary inline int linux long mutable namespace new noreturn not nullptr offsetof operator or private "
      "protected public register restrict return short signed sizeof static static_assert stderr stdin stdout struct "
      "switch template this thread_local throw true try typedef typename typeof typeof_unqual union unix unsigned "
      "using virtual void volatile while xor ";
  if (*part->name == '_') { // no ending makes such a name safe
    weft_buffer_format(out, "field%u_%u_", part->ref.kind, part->ref.index);
    return;
  }
  weft_buffer padded = {.heap = out->heap};
  weft_buffer_put_char(&padded, ' ');
  weft_put_snake_case(&padded, part->name);
  weft_buffer_put_char(&padded, ' ');
  weft_str name = weft_buffer_text(&padded);
  bool is_taken = weft_str_find(weft_str_of(taken), name) || weft_str_find(name, WEFT_STR(" weft_")) ||
                  weft_str_find(name, WEFT_STR("_t ")) || weft_str_find(name, WEFT_STR("_ "));
  weft_buffer_format(out, "%.*s%s", WEFT_STR_ARG(weft_str_trim(name)), is_taken ? "_" : "");
  weft_buffer_free(&padded);
}

static void emit_enum(const weft_entity *entity, weft_buffer *out) {
  weft_buffer_format(out, "typedef enum %s {\n", entity->c_name);
  const weft_decl *option = entity->decl->body;
  for (uint32_t i = 0; option; i++, option = option->next) {
    put_comment(out, "  ", option->doc);
    weft_buffer_put_text(out, "  ");
    weft_write_upper(out, entity->c_name);
    weft_buffer_put_char(out, '_');
    weft_write_upper(out, option->names->text.data);
    weft_buffer_format(out, " = %lld,\n", (long long)entity->enumeration->cases.items[i].value);
  }
  weft_buffer_format(out, "} %s;\n", entity->c_name);
}

// ---- Accessors

// An attribute that is always there, and holds a number, a word or a case of an enum, is read as that.
static void emit_slot_accessor(const weft_model *model, const weft_entity *entity, const weft_part *part,
                               weft_buffer *out) {
  const weft_constraint *core = weft_constraint_core(part->field->constraint);
  bool is_there = part->field->cardinality == WEFT_SINGLE || part->field->fallback;
  const weft_constraint *integer = weft_constraint_integer_type(core);
  bool is_number = integer && (integer->number & WEFT_INTEGER_WIDTH_LIMIT) <= 64;
  const weft_entity *enumeration =
      is_there && core->kind == WEFT_IS_ENUM ? weft_model_entity(model, core->enumeration) : NULL;
  const char *type = part->sort.base == WEFT_SORT_TYPE ? "const weft_type *" : "const weft_attr *", *reader = "";
  if (enumeration) {
    type = enumeration->c_name;
  } else if (core->kinds == WEFT_KIND_BIT(WEFT_ATTR_UNIT)) {
    type = "bool";
    reader = "!!";
  } else if (is_there && is_number) {
    type = integer->number == 1 ? "bool" : "int64_t";
    reader = "weft_attr_int";
  }
  open_function(out, type, entity, part->name);
  weft_buffer_format(out, "%s) { return %s", entity->op ? "const weft_op *op" : "const weft_attr *attr", reader);
  if (enumeration)
    weft_buffer_format(out, "(%s)weft_enum_value(&%s_info, ", type, type);
  weft_buffer_put_text(out, *reader ? "(" : "");
  weft_buffer_format(out, entity->op ? "weft_op_slot(op, %u)" : "attr->children[%u]", part->ref.index);
  weft_buffer_put_text(out, *reader || enumeration ? "); }\n" : "; }\n");
}

static void emit_group_accessor(const weft_entity *entity, const weft_part *part, weft_buffer *out) {
  static const struct {
    const char *group, *list_type, *item_type, *first;
  } kinds[] = {[WEFT_OPERAND] = {"operand", "weft_operands", "weft_value *", "weft_operands_first"},
               [WEFT_RESULT] = {"result", "weft_results", "weft_value *", "weft_results_first"},
               [WEFT_REGION] = {"region", "weft_regions", "weft_region *", "weft_regions_first"},
               [WEFT_SUCCESSOR] = {"successor", "weft_edges", "weft_block *", "weft_edges_first"},
               [WEFT_ARGUMENT] = {"argument", "weft_value_list", "weft_value *", "weft_values_first"}};
  weft_field_kind kind = part->ref.kind;
  bool is_list = part->field->cardinality == WEFT_VARIADIC;
  open_function(out, is_list ? kinds[kind].list_type : kinds[kind].item_type, entity, part->name);
  weft_buffer_put_text(out, "const weft_op *op) { return ");
  if (kind == WEFT_OPERAND && !entity->op->operands.flexible_count) {
    weft_buffer_format(out, "op->operands[%u].value; }\n", part->ref.index);
    return;
  }
  weft_buffer_format(out, "%s%sweft_op_%s_group(op, ", is_list ? "" : kinds[kind].first, is_list ? "" : "(",
                     kinds[kind].group);
  if (kind == WEFT_ARGUMENT)
    weft_buffer_format(out, "%u, ", part->ref.region);
  weft_buffer_format(out, "%u)%s; }\n", part->ref.index, is_list ? "" : ")");
}

static void emit_member_accessor(const weft_entity *entity, const weft_part *part, weft_buffer *out) {
  static const struct {
    const char *type, *member;
  } sorts[][2] = {[WEFT_SORT_BOOL] = {{"bool", "number > 0"}},
                  [WEFT_SORT_INT] = {{"int64_t", "number"}},
                  [WEFT_SORT_TYPE] = {{"const weft_type *", "attr"}, {"weft_type_list", "types"}},
                  [WEFT_SORT_ATTR] = {{"const weft_attr *", "attr"}},
                  [WEFT_SORT_VALUE] = {{"weft_value *", "value"}, {"weft_operands", "operands"}},
                  [WEFT_SORT_OP] = {{"weft_op *", "op"}},
                  [WEFT_SORT_BLOCK] = {{"weft_block *", "block"}},
                  [WEFT_SORT_REGION] = {{"weft_region *", "region"}}};
  const char *subject = weft_entity_subject(entity) == WEFT_DECL_OP ? "op" : "attr";
  open_function(out, sorts[part->sort.base][part->sort.depth].type, entity, part->name);
  weft_buffer_format(
      out, "weft_context *context, const weft_%s *%s) { return weft_%s_member(context, %s, &%s_info, %u).%s; }\n",
      subject, subject, subject, subject, entity->c_name, part->ref.index,
      sorts[part->sort.base][part->sort.depth].member);
}

// ---- Builders

// The sizes of operand and result groups are worked out; how many operands each of several edges passes is not.
static bool is_given(const weft_entity *entity, const weft_part *part) {
  const weft_op_info *op = entity->op;
  if (op && part->is_sizes)
    return !(op->operands.flexible_count > 1 && op->operands.flexible == part->ref.index) &&
           !(op->results.flexible_count > 1 && op->results.flexible == part->ref.index);
  if (part->ref.kind == WEFT_REGION)
    return part->field->cardinality == WEFT_VARIADIC;
  return part->ref.kind != WEFT_ARGUMENT && !part->implies_type;
}

static const char *parameter_type(const weft_part *part) {
  static const char *const types[][2] = {[WEFT_OPERAND] = {"weft_value *", "weft_value_list "},
                                         [WEFT_RESULT] = {"const weft_type *", "weft_type_list "},
                                         [WEFT_SLOT] = {"const weft_attr *"},
                                         [WEFT_REGION] = {NULL, "uint32_t "},
                                         [WEFT_SUCCESSOR] = {"weft_block *", "weft_block_list "}};
  return types[part->ref.kind][part->field->cardinality == WEFT_VARIADIC];
}

static void put_parameters(const weft_entity *entity, weft_buffer *out) {
  for (uint32_t i = 0; i < entity->parts.count; i++) {
    if (is_given(entity, entity->parts.items[i])) {
      weft_buffer_format(out, ", %s", parameter_type(entity->parts.items[i]));
      put_parameter(out, entity->parts.items[i]);
    }
  }
  weft_buffer_put_text(out, ") {\n");
}

static void put_argument(const weft_entity *entity, const weft_part *part, weft_buffer *out) {
  weft_cardinality cardinality = part->field->cardinality;
  if (!is_given(entity, part)) {
    weft_buffer_put_text(out, part->ref.kind == WEFT_SLOT ? "NULL" : "{NULL, 0}");
  } else if (part->ref.kind == WEFT_SLOT || cardinality == WEFT_VARIADIC) {
    put_parameter(out, part);
  } else {
    weft_buffer_put_text(out, "{&");
    put_parameter(out, part);
    weft_buffer_put_text(out, cardinality == WEFT_SINGLE ? ", 1" : ", !!");
    if (cardinality == WEFT_OPTIONAL)
      put_parameter(out, part);
    weft_buffer_put_char(out, '}');
  }
}

// An array with an entry for each part of one kind, or NULL if there are none.
static void put_arguments(const weft_entity *entity, weft_field_kind kind, const char *type, weft_buffer *out) {
  weft_field_ref ref = {.kind = (uint8_t)kind};
  for (const weft_part *part; (part = weft_entity_part(entity, ref)); ref.index++) {
    weft_buffer_format(out, ref.index ? ", " : "(const %s[]){", type);
    put_argument(entity, part, out);
  }
  weft_buffer_put_text(out, ref.index ? "}" : "NULL");
}

static void emit_builder(const weft_entity *entity, weft_buffer *out) {
  static const struct {
    weft_field_kind kind;
    const char *type;
  } groups[] = {{WEFT_OPERAND, "weft_value_list"},
                {WEFT_RESULT, "weft_type_list"},
                {WEFT_SLOT, "weft_attr *"},
                {WEFT_SUCCESSOR, "weft_block_list"}};
  open_function(out, "weft_op *", entity, "build");
  weft_buffer_put_text(out, "const weft_builder *builder");
  put_parameters(entity, out);
  weft_buffer_format(out, "  return weft_op_build(builder, &%s_info, &(weft_op_fields){", entity->c_name);
  for (size_t i = 0; i < WEFT_COUNT(groups); i++) {
    put_arguments(entity, groups[i].kind, groups[i].type, out);
    weft_buffer_put_text(out, ", ");
  }
  if (entity->op->regions.flexible_count)
    put_parameter(out, weft_entity_part(entity, (weft_field_ref){.kind = WEFT_REGION, entity->op->regions.flexible}));
  weft_buffer_put_text(out, entity->op->regions.flexible_count ? "});\n}\n" : "0});\n}\n");
}

static void emit_constructor(const weft_entity *entity, weft_buffer *out) {
  open_function(out, entity->attr->is_type ? "const weft_type *" : "const weft_attr *", entity, "get");
  weft_buffer_put_text(out, "weft_context *context");
  put_parameters(entity, out);
  weft_buffer_format(out, "  return weft_attr_create(context, &%s_info, ", entity->c_name);
  put_arguments(entity, WEFT_SLOT, "weft_attr *", out);
  weft_buffer_put_text(out, ");\n}\n");
}

// ---- Entities

// A syntax hook is given the slots as an array, so it needs their numbers.
static void emit_slot_numbers(const weft_entity *entity, weft_buffer *out) {
  for (uint32_t i = 0; i < entity->definition->slots.count; i++) {
    weft_buffer_put_text(out, i ? ", " : "enum { ");
    weft_write_upper(out, entity->c_name);
    weft_buffer_put_char(out, '_');
    weft_write_upper(out, entity->definition->slots.items[i].name);
    weft_buffer_put_text(out, "_SLOT");
  }
  weft_buffer_put_text(out, entity->definition->slots.count ? " };\n" : "");
}

static void emit_hooks(const weft_entity *entity, weft_buffer *out) {
  if (weft_hooks_take_slots(entity))
    emit_slot_numbers(entity, out);
  for (uint32_t i = 0; i < entity->hooks.count; i++)
    weft_buffer_format(out, "%s; // a hook\n", entity->hooks.items[i].prototype);
}

static void emit_entity(const weft_model *model, const weft_entity *entity, weft_buffer *out) {
  weft_buffer_put_char(out, '\n');
  put_comment(out, "", entity->decl->doc);
  weft_buffer_format(out, "extern const %s %s_info;\n", weft_table_type(entity), entity->c_name);
  if (entity->enumeration)
    emit_enum(entity, out);
  for (uint32_t i = 0; i < entity->parts.count; i++) {
    const weft_part *part = entity->parts.items[i];
    if (entity->interface)
      emit_member_accessor(entity, part, out);
    else if (part->ref.kind != WEFT_SLOT)
      emit_group_accessor(entity, part, out);
    else if (!part->is_sizes)
      emit_slot_accessor(model, entity, part, out);
  }
  if (entity->op)
    emit_builder(entity, out);
  if (entity->pass)
    weft_buffer_format(out, "extern const weft_pass_info %s_pass;\n", entity->c_name);
  else if (entity->attr)
    emit_constructor(entity, out);
  if (entity->definition)
    emit_hooks(entity, out);
}

void weft_emit_header(const weft_model *model, const weft_unit *unit, weft_buffer *out) {
  const char *name = unit->dialect.name;
  weft_write_banner(out, unit, "//", "");
  weft_buffer_format(out, "#ifndef WEFT_GENERATED_%s_H\n#define WEFT_GENERATED_%s_H\n\n#include \"weft/op.h\"\n", name,
                     name);
  weft_buffer_put_text(out, unit->lowerings.count ? "#include \"weft/conversion.h\"\n" : "");
  for (uint32_t i = 0; i < unit->imports.count; i++)
    weft_buffer_format(out, "#include \"%s.def.h\"\n", unit->imports.items[i]->dialect.name);
  weft_buffer_format(out, "\nextern const weft_dialect_info weft_%s_dialect;\n", name);
  if (unit->machine)
    weft_buffer_format(out, "extern const struct weft_isa_semantics weft_%s_semantics;\n", name);
  // Enums come first, since accessors return them.
  for (int pass = 0; pass < 2; pass++)
    for (uint32_t i = 0; i < unit->entities.count; i++)
      if (weft_table_type(unit->entities.items[i]) && (unit->entities.items[i]->enumeration == NULL) == pass)
        emit_entity(model, unit->entities.items[i], out);
  weft_buffer_put_text(out, unit->lowering_hooks.hooks.count ? "\n" : "");
  emit_hooks(&unit->lowering_hooks, out);
  weft_buffer_put_text(out, "\n#endif\n");
}
