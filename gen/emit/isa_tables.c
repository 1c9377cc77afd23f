// isa_tables.c: prints the tables of a machine as C.
//
// The instructions of a family mostly have the same operands and forms, and their keys the same signatures. So a nested
// array is printed to text first, and is defined only if no earlier one had that text.
#include "emit/isa.h"

#include "model/isa.h"

#include <inttypes.h>

typedef struct isa_writer {
  const weft_isa *isa;
  weft_buffer *out;
  weft_arena arena;
  weft_map arrays; // the name of each array that has been defined, by its text
} isa_writer;

// Prints the initializer of one item to `text`. The arrays that it refers to go to the writer's output.
typedef void put_item(isa_writer *writer, weft_buffer *text, const void *item);

// The weft_isa_* type `type`, and the function that prints one.
#define ITEMS(table, type) (table).items, (table).count, sizeof *(table).items, "weft_isa_" #type, put_##type

static void put_items(isa_writer *writer, weft_buffer *text, const void *items, uint32_t count, size_t size,
                      put_item *put) {
  for (uint32_t i = 0; i < count; i++) {
    weft_buffer_put_text(text, "    ");
    put(writer, text, (const char *)items + i * size);
    weft_buffer_put_text(text, ",\n");
  }
}

// Returns the name of an array with this body, having defined it if need be.
static const char *share(isa_writer *writer, const char *type, weft_str body) {
  const char *key = weft_arena_format(&writer->arena, "%s\n%.*s", type, WEFT_STR_ARG(body));
  const char *name = key ? weft_map_get_text(&writer->arrays, weft_str_of(key)) : NULL;
  if (name || !key)
    return name;
  name = weft_arena_format(&writer->arena, "isa_array_%u", writer->arrays.count);
  if (!name || !weft_map_set_text(&writer->arrays, &writer->arena, weft_str_of(key), name))
    return NULL;
  weft_buffer_format(writer->out, "static const %s %s[] = {\n%.*s};\n", type, name, WEFT_STR_ARG(body));
  return name;
}

// Prints a member that is a WEFT_TABLE, after a comma, unless it is empty.
static void put_table(isa_writer *writer, weft_buffer *text, const char *member, const void *items, uint32_t count,
                      size_t size, const char *type, put_item *put) {
  if (!count)
    return;
  weft_buffer body = {.heap = writer->arena.heap};
  put_items(writer, &body, items, count, size, put);
  const char *name = body.failed ? NULL : share(writer, type, weft_buffer_text(&body));
  if (name)
    weft_buffer_format(text, ", .%s = {%s, %u}", member, name, count);
  text->failed |= !name;
  weft_buffer_free(&body);
}

// These print a member after a comma, unless it is zero.

static void put_number(weft_buffer *text, const char *member, int64_t value) {
  if (value)
    weft_buffer_format(text, ", .%s = %" PRId64, member, value);
}

static void put_bits(weft_buffer *text, const char *member, uint64_t bits) {
  if (bits)
    weft_buffer_format(text, ", .%s = 0x%" PRIx64, member, bits);
}

static void put_flag(weft_buffer *text, const char *member, bool is_set) {
  if (is_set)
    weft_buffer_format(text, ", .%s = true", member);
}

// The model allows nothing in these strings that would need an escape.
static void put_string(weft_buffer *text, const char *member, const char *string) {
  if (string)
    weft_buffer_format(text, ", .%s = \"%s\"", member, string);
}

#define PUT_REFERENCE(text, member, table, item)                                                                       \
  ((item) ? weft_buffer_format(text, ", ." member " = &isa_" #table "[%td]", (item)-writer->isa->table.items) : (void)0)

// ---- Registers, data and processors

static void put_class(isa_writer *writer, weft_buffer *text, const void *item) {
  const weft_isa_class *registers = item;
  weft_buffer_format(text, "{.name = \"%s\"", registers->name);
  put_string(text, "prefix", registers->prefix);
  put_number(text, "bits", registers->bits);
  put_number(text, "count", registers->count);
  put_number(text, "code", registers->code);
  put_number(text, "alignment", registers->alignment);
  put_flag(text, "is_scalar", registers->is_scalar);
  PUT_REFERENCE(text, "move", instructions, registers->move);
  weft_buffer_put_char(text, '}');
}

static void put_inline(isa_writer *writer, weft_buffer *text, const void *item) {
  (void)writer;
  const weft_isa_inline *run = item;
  weft_buffer_format(text, "{.first = %" PRId64 ", .last = %" PRId64 ", .code = %u", run->first, run->last, run->code);
  put_string(text, "text", run->text);
  weft_buffer_put_char(text, '}');
}

static void put_data(isa_writer *writer, weft_buffer *text, const void *item) {
  const weft_isa_data *data = item;
  weft_buffer_format(text, "{.name = \"%s\", .bits = %u", data->name, data->bits);
  put_table(writer, text, "inlines", ITEMS(data->inlines, inline));
  put_number(text, "literal", data->literal);
  weft_buffer_put_char(text, '}');
}

static void put_feature(isa_writer *writer, weft_buffer *text, const void *item) {
  (void)writer;
  weft_buffer_format(text, "\"%s\"", *(const char *const *)item);
}

static void put_processor(isa_writer *writer, weft_buffer *text, const void *item) {
  (void)writer;
  const weft_isa_processor *processor = item;
  weft_buffer_format(text, "{.name = \"%s\"", processor->name);
  put_bits(text, "features", processor->features);
  put_number(text, "wave_size", processor->wave_size);
  put_bits(text, "wave_sizes", processor->wave_sizes);
  weft_buffer_put_char(text, '}');
}

static void put_set(isa_writer *writer, weft_buffer *text, const void *item) {
  (void)writer;
  const weft_isa_set *set = item;
  weft_buffer_format(text, "{.name = \"%s\"", set->name);
  put_bits(text, "features", set->features);
  put_bits(text, "processors", set->processors);
  weft_buffer_put_char(text, '}');
}

// ---- Instructions and keys

static void put_operand(isa_writer *writer, weft_buffer *text, const void *item) {
#define ROLE_NAME(role) #role,
  static const char *const roles[] = {WEFT_ISA_ROLES(ROLE_NAME)};
#undef ROLE_NAME
  const weft_isa_operand *operand = item;
  weft_buffer_format(text, "{.name = \"%s\", .role = %s", operand->name, roles[operand->role]);
  PUT_REFERENCE(text, "data", data, operand->data);
  put_bits(text, "classes", operand->classes);
  put_flag(text, "takes_constant", operand->takes_constant);
  put_flag(text, "is_implicit", operand->is_implicit);
  put_number(text, "least", operand->least);
  put_number(text, "most", operand->most);
  put_flag(text, "has_default", operand->has_default);
  put_number(text, "fallback", operand->fallback);
  put_string(text, "spelling", operand->spelling);
  weft_buffer_put_char(text, '}');
}

static void put_binding(isa_writer *writer, weft_buffer *text, const void *item) {
  const weft_isa_binding *binding = item;
  weft_buffer_format(text, "{.field = {%u, %u}, .operand = %u", binding->field.position, binding->field.width,
                     binding->operand);
  PUT_REFERENCE(text, "only", classes, binding->only);
  weft_buffer_put_char(text, '}');
}

static void put_form(isa_writer *writer, weft_buffer *text, const void *item) {
  const weft_isa_form *form = item;
  weft_buffer_format(text, "{.encoding = \"%s\", .suffix = \"%s\", .size = %u, .fixed = {{", form->encoding,
                     form->suffix, form->size);
  for (uint32_t i = 0; i < form->size; i++)
    weft_buffer_format(text, "%s0x%08x", i ? ", " : "", form->fixed.words[i]);
  weft_buffer_format(text, "}}, .opcode = {%u, %u}", form->opcode.position, form->opcode.width);
  put_bits(text, "opcode_offset", form->opcode_offset);
  put_table(writer, text, "bindings", ITEMS(form->bindings, binding));
  weft_buffer_put_char(text, '}');
}

static void put_instruction(isa_writer *writer, weft_buffer *text, const void *item) {
  const weft_isa_instruction *instruction = item;
  weft_buffer_format(text, "{.mnemonic = \"%s\", .opcode = 0x%02x", instruction->mnemonic, instruction->opcode);
  put_table(writer, text, "operands", ITEMS(instruction->operands, operand));
  put_table(writer, text, "forms", ITEMS(instruction->forms, form));
  put_bits(text, "features", instruction->features);
  put_bits(text, "reads", instruction->reads);
  put_bits(text, "writes", instruction->writes);
  put_bits(text, "effects", instruction->effects);
  put_number(text, "scalar_limit", instruction->scalar_limit);
  put_flag(text, "is_commutative", instruction->is_commutative);
  weft_buffer_put_char(text, '}');
}

static void put_position(isa_writer *writer, weft_buffer *text, const void *item) {
  (void)writer;
  weft_buffer_put_unsigned(text, *(const uint8_t *)item);
}

static void put_setting(isa_writer *writer, weft_buffer *text, const void *item) {
  (void)writer;
  const weft_isa_setting *setting = item;
  weft_buffer_format(text, "{.name = \"%s\", .operand = %u", setting->name, setting->operand);
  put_flag(text, "is_inline", setting->is_inline);
  weft_buffer_put_char(text, '}');
}

static void put_key(isa_writer *writer, weft_buffer *text, const void *item) {
  const weft_isa_key *key = item;
  weft_buffer_format(text, "{.name = \"%s\"", key->name);
  PUT_REFERENCE(text, "instruction", instructions, key->instruction);
  put_flag(text, "is_const", key->is_const);
  put_table(writer, text, "results", key->results.items, key->results.count, 1, "uint8_t", put_position);
  put_table(writer, text, "sources", key->sources.items, key->sources.count, 1, "uint8_t", put_position);
  put_table(writer, text, "settings", ITEMS(key->settings, setting));
  put_bits(text, "clobbers", key->clobbers);
  weft_buffer_put_char(text, '}');
}

// ---- Conventions

static void put_range(isa_writer *writer, weft_buffer *text, const void *item) {
  const weft_isa_range *range = item;
  weft_buffer_format(text, "{.first = %u, .last = %u", range->first, range->last);
  PUT_REFERENCE(text, "registers", classes, range->registers);
  weft_buffer_put_char(text, '}');
}

static void put_step(isa_writer *writer, weft_buffer *text, const void *item) {
  const weft_isa_step *step = item;
  weft_buffer_format(text, "{.instruction = &isa_instructions[%td]",
                     step->instruction - writer->isa->instructions.items);
  for (uint32_t i = 0; i < step->instruction->operands.count; i++) {
    weft_buffer_format(text, ", .values[%u] = {.number = %" PRId64, i, step->values[i].number);
    PUT_REFERENCE(text, "registers", classes, step->values[i].registers);
    weft_buffer_put_char(text, '}');
  }
  weft_buffer_put_char(text, '}');
}

static void put_convention(isa_writer *writer, weft_buffer *text, const void *item) {
  const weft_isa_convention *convention = item;
  weft_buffer_format(text, "{.name = \"%s\"", convention->name);
  put_table(writer, text, "arguments", ITEMS(convention->arguments, range));
  put_table(writer, text, "results", ITEMS(convention->results, range));
  put_table(writer, text, "preserved", ITEMS(convention->preserved, range));
  put_table(writer, text, "entry", ITEMS(convention->entry, step));
  put_table(writer, text, "exit", ITEMS(convention->exit, step));
  weft_buffer_put_char(text, '}');
}

// ---- The machine

// Defines `isa_MEMBER`, and adds it to the `members` of the machine.
static void define(isa_writer *writer, weft_buffer *members, const char *member, const void *items, uint32_t count,
                   size_t size, const char *type, put_item *put) {
  if (!count)
    return;
  weft_buffer body = {.heap = writer->arena.heap};
  put_items(writer, &body, items, count, size, put);
  weft_buffer_format(writer->out, "\nstatic const %s isa_%s[%u] = {\n%.*s};\n\n", type, member, count,
                     WEFT_STR_ARG(weft_buffer_text(&body)));
  weft_buffer_format(members, "    .%s = {isa_%s, %u},\n", member, member, count);
  writer->out->failed |= body.failed;
  weft_buffer_free(&body);
}

void weft_emit_isa_tables(const weft_model *model, const weft_unit *unit, weft_buffer *out) {
  const weft_isa *isa = unit->dialect.isa;
  isa_writer writer = {.isa = isa, .out = out, .arena.heap = model->arena.heap};
  weft_buffer members = {.heap = model->arena.heap};
  weft_buffer_put_text(out, "\n#include \"weft/isa.h\"\n");
  if (isa->instructions.count) // register classes and instructions refer to each other
    weft_buffer_format(out, "\nstatic const weft_isa_instruction isa_instructions[%u];\n", isa->instructions.count);
  define(&writer, &members, "classes", ITEMS(isa->classes, class));
  define(&writer, &members, "data", ITEMS(isa->data, data));
  define(&writer, &members, "features", isa->features.items, isa->features.count, sizeof(char *), "char *const",
         put_feature);
  define(&writer, &members, "processors", ITEMS(isa->processors, processor));
  define(&writer, &members, "sets", ITEMS(isa->sets, set));
  define(&writer, &members, "instructions", ITEMS(isa->instructions, instruction));
  define(&writer, &members, "keys", ITEMS(isa->keys, key));
  define(&writer, &members, "conventions", ITEMS(isa->conventions, convention));
  weft_str text = members.size ? weft_buffer_text(&members) : WEFT_STR("    .keys = {NULL, 0},\n");
  weft_buffer_format(out, "static const weft_isa isa = {\n%.*s};\n", WEFT_STR_ARG(text));
  out->failed |= members.failed;
  weft_buffer_free(&members);
  weft_arena_free(&writer.arena);
}
