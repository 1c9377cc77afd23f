// isa_tables.c: prints the tables of a machine as C.
//
// There is a function for each struct of weft/internal/isa.h, which returns its initializer. The instructions of a
// family mostly have the same operands, forms and expressions, and equal constants are written once.
#include "emit/isa.h"

#include "emit/c/initializer.h"
#include "model/isa/isa.h"

#define NAME(enumerator) #enumerator,
#define KIND_NAME(constant, name) "WEFT_ISA_" #constant,
#define STYLE_NAME(constant, name) "WEFT_ISA_STYLE_" #constant,
#define FUNCTION_NAME(constant, name, parameters, result) "WEFT_ISA_" #constant "_FUNCTION",
#define JOB_NAME(constant, name) "WEFT_ISA_JOB_" #constant,
static const char *const jobs[] = {WEFT_ISA_JOBS(JOB_NAME)};
static const char *const roles[] = {WEFT_ISA_ROLES(NAME)};
static const char *const parts[] = {WEFT_ISA_PARTS(NAME)};
static const char *const operand_traits[] = {WEFT_ISA_OPERAND_TRAITS(NAME)};
static const char *const kinds[] = {WEFT_ISA_KINDS(KIND_NAME)};
static const char *const effects[] = {WEFT_ISA_EFFECTS(KIND_NAME)};
static const char *const styles[] = {WEFT_ISA_STYLES(STYLE_NAME)};
static const char *const functions[] = {WEFT_ISA_FUNCTIONS(FUNCTION_NAME)};

typedef struct isa_writer {
  weft_c_file *file;
  const weft_isa *isa;
  weft_map notations; // the text of each that has been written, by its address
  weft_map exprs;     // the same, by the bytes of an expr_key
} isa_writer;

typedef const char *item_writer(isa_writer *self, const void *item);

// These add a member to `record`, from the one of that name in `*item`.
#define NUMBER(member) weft_c_member(record, #member, weft_c_number(self->file, item->member))
#define MASK(member) weft_c_member(record, #member, weft_c_mask(self->file, item->member))
#define FLAG(member) weft_c_member(record, #member, weft_c_flag(item->member))
#define STRING(member) weft_c_member(record, #member, weft_c_string(self->file, item->member))
#define NAMED(member, names) weft_c_member(record, #member, item->member ? (names)[item->member] : NULL)
#define WRITTEN(member) weft_c_member(record, #member, item->member)
#define EXPR(member) weft_c_member(record, #member, expr(self, item->member))
#define TABLE(member, type)                                                                                            \
  weft_c_member(record, #member,                                                                                       \
                table(self, item->member.items, item->member.count, sizeof *item->member.items, "weft_isa_" #type,     \
                      write_##type))
#define POSITIONS(member) weft_c_member(record, #member, positions(self, item->member.items, item->member.count))
// A pointer to an item of one of the machine's own tables.
#define REFERENCE(member, list)                                                                                        \
  weft_c_member(record, #member,                                                                                       \
                item->member ? weft_c_format(self->file, "&isa_" #list "[%td]", item->member - self->isa->list.items)  \
                             : NULL)

// A pointer to a constant weft_isa_TYPE, which all that are equal share.
#define SHARED(type, item) weft_c_constant(self->file, write_##type(self, item), "weft_isa_" #type, "isa_" #type)

// Starts the function that writes a weft_isa_TYPE, whose body fills `record`.
#define WRITER(type)                                                                                                   \
  static void fill_##type(isa_writer *self, const weft_isa_##type *item, weft_c_braces *record);                       \
  static const char *write_##type(isa_writer *self, const void *item) {                                                \
    weft_c_braces braces = weft_c_line(self->file);                                                                    \
    fill_##type(self, item, &braces);                                                                                  \
    const char *text = weft_c_finish(&braces);                                                                         \
    return text ? text : "{0}";                                                                                        \
  }                                                                                                                    \
  static void fill_##type(isa_writer *self, const weft_isa_##type *item, weft_c_braces *record)

static weft_c_braces items_of(isa_writer *self, const void *items, uint32_t count, size_t size, item_writer *write) {
  weft_c_braces list = weft_c_lines(self->file);
  for (uint32_t i = 0; i < count; i++)
    weft_c_item(&list, write(self, (const char *)items + i * size));
  return list;
}

static const char *table(isa_writer *self, const void *items, uint32_t count, size_t size, const char *type,
                         item_writer *write) {
  weft_c_braces list = items_of(self, items, count, size, write);
  return weft_c_table(&list, type, type + strlen("weft_"));
}

static weft_c_braces numbers(isa_writer *self, const uint8_t *items, uint32_t count) {
  weft_c_braces list = weft_c_line(self->file);
  for (uint32_t i = 0; i < count; i++)
    weft_c_item(&list, weft_c_number(self->file, items[i]));
  return list;
}

static const char *positions(isa_writer *self, const uint8_t *items, uint32_t count) {
  weft_c_braces list = numbers(self, items, count);
  return weft_c_table(&list, "uint8_t", "isa_positions");
}

// ---- Registers, data and processors

WRITER(class) {
  STRING(name), STRING(prefix), STRING(halves[0]), STRING(halves[1]);
  NUMBER(bits), NUMBER(count), NUMBER(code), NUMBER(alignment);
  FLAG(is_scalar), FLAG(is_per_lane), FLAG(is_special), FLAG(is_hidden), FLAG(has_any_size);
  REFERENCE(move, instructions);
}

WRITER(inline) { NUMBER(first), NUMBER(last), NUMBER(code), STRING(text); }

WRITER(data) {
  STRING(name), NUMBER(bits), NAMED(kind, kinds), NUMBER(format), REFERENCE(item, data);
  FLAG(takes_modifiers), FLAG(picks_half), TABLE(inlines, inline), NUMBER(literal), FLAG(literal_is_high);
}

WRITER(processor) {
  STRING(name), MASK(features), NUMBER(wave_size), MASK(wave_sizes), MASK(elf_flags), NUMBER(register_file),
      NUMBER(granule);
}
WRITER(set) { STRING(name), MASK(features), MASK(processors); }
WRITER(category) { STRING(name), NUMBER(latency), FLAG(has_hazards), FLAG(is_unordered); }
WRITER(counter) { STRING(name), NUMBER(most); }

static const char *write_feature(isa_writer *self, const void *item) {
  return weft_c_string(self->file, *(const char *const *)item);
}

// ---- Notations and expressions

static const char *notation(isa_writer *self, const weft_isa_notation *item);

WRITER(piece) {
  weft_c_member(record, "text", weft_c_str(self->file, item->text));
  MASK(mask), NUMBER(offset), NAMED(style, styles);
  weft_c_member(record, "notation", notation(self, item->notation));
}

WRITER(spelling) { MASK(value), MASK(holes), TABLE(pieces, piece); }

static const char *notation(isa_writer *self, const weft_isa_notation *item) {
  const char *text = item ? weft_map_get(&self->notations, item) : NULL;
  if (text || !item)
    return text;
  weft_c_braces braces = weft_c_line(self->file), *record = &braces;
  TABLE(spellings, spelling);
  text = weft_c_pointer(&braces, "weft_isa_notation", "isa_notation");
  weft_map_set(&self->notations, &self->file->arena, item, text);
  return text;
}

// An expression whose arguments have been written. It has no padding.
typedef struct expr_key {
  int32_t function, is_real;
  int64_t number;
  const char *arguments[WEFT_ISA_ARGUMENT_LIMIT];
  const weft_isa_data *data;
  const char *text;
} expr_key;

static const char *new_expr(isa_writer *self, const expr_key *item) {
  weft_c_braces braces = weft_c_line(self->file), *record = &braces;
  NAMED(function, functions), FLAG(is_real), NUMBER(number);
  WRITTEN(arguments[0]), WRITTEN(arguments[1]), WRITTEN(arguments[2]), REFERENCE(data, data), STRING(text);
  return weft_c_pointer(&braces, "weft_isa_expr", "isa_expr");
}

// Each use of a `define` has its own copy, so most are repeats. Those are found before any text is made for them.
static const char *expr(isa_writer *self, const weft_isa_expr *item) {
  if (!item)
    return NULL;
  expr_key key = {item->function, item->is_real, item->number, .data = item->data, .text = item->text};
  for (uint32_t i = 0; i < WEFT_ISA_ARGUMENT_LIMIT; i++)
    key.arguments[i] = expr(self, item->arguments[i]);
  const char *text = weft_map_get_text(&self->exprs, (weft_str){(const char *)&key, sizeof key});
  expr_key *kept = text ? NULL : WEFT_NEW(&self->file->arena, expr_key, 1);
  if (!kept)
    return text;
  *kept = key;
  text = new_expr(self, kept);
  weft_map_set_text(&self->exprs, &self->file->arena, (weft_str){(const char *)kept, sizeof *kept}, text);
  return text;
}

WRITER(rule) { EXPR(holds), STRING(message); }
WRITER(count) { NUMBER(counter), EXPR(guard); }
WRITER(statement) { NUMBER(operand), EXPR(item), EXPR(value), EXPR(guard); }

// ---- Instructions

WRITER(operand) {
  STRING(name), NAMED(role, roles);
  weft_c_member(record, "traits", weft_c_bits(self->file, item->traits, operand_traits));
  NUMBER(fallback), REFERENCE(data, data), MASK(classes), NUMBER(count), EXPR(counts);
  NUMBER(least), NUMBER(most);
  weft_c_member(record, "notation", notation(self, item->notation));
}

WRITER(value) { REFERENCE(registers, classes), NUMBER(number), MASK(flags); }

WRITER(given) {
  NUMBER(operand);
  weft_c_member(record, "value", write_value(self, &item->value));
}

// There are many of these, so they have no labels.
static const char *write_binding(isa_writer *self, const void *item) {
  const weft_isa_binding *binding = item;
  return weft_c_format(self->file, "{{%u, %u}, %u, %s, %u, %u, %d}", binding->field.position, binding->field.width,
                       binding->operand, parts[binding->part], binding->detail, binding->shift, binding->folds_half);
}

static const char *bits(isa_writer *self, const weft_isa_bits *all, uint32_t size) {
  weft_c_braces list = weft_c_line(self->file);
  for (uint32_t i = 0; i < size; i++)
    weft_c_item(&list, weft_c_format(self->file, "0x%08x", all->words[i]));
  return weft_c_finish(&list);
}

WRITER(form) {
  STRING(encoding), STRING(suffix), STRING(other_suffix), NUMBER(size), NUMBER(slot), FLAG(refuses_literal);
  NUMBER(opcode.position), NUMBER(opcode.width), MASK(opcode_offset);
  weft_c_member(record, "fixed.words", bits(self, &item->fixed, item->size));
  weft_c_member(record, "mask.words", bits(self, &item->mask, item->size));
  MASK(bound), TABLE(bindings, binding), TABLE(givens, given), POSITIONS(listed), POSITIONS(modifiers);
}

WRITER(bank) { STRING(name), NUMBER(operand), NUMBER(count); }

WRITER(instruction) {
  weft_c_braces operands = weft_c_line(self->file);
  for (uint32_t i = 0; i < item->operands.count; i++)
    weft_c_item(&operands, SHARED(operand, item->operands.items[i]));
  STRING(mnemonic), MASK(opcode);
  weft_c_member(record, "operands", weft_c_table(&operands, "weft_isa_operand *const", "isa_operands"));
  TABLE(forms, form);
  TABLE(rules, rule), TABLE(counts, count), TABLE(waits, statement), STRING(separator);
  TABLE(banks, bank), REFERENCE(dual_of, instructions), REFERENCE(mirror, instructions);
  MASK(features), MASK(reads), MASK(writes), MASK(categories), NUMBER(scalar_limit);
  weft_c_member(record, "effects", weft_c_bits(self->file, item->effects, effects));
  FLAG(is_commutative), FLAG(needs_modifier), FLAG(has_eval), NUMBER(lanes), MASK(logic);
}

static const char *write_eval(isa_writer *self, const void *item) {
  const weft_isa_statements *eval = item;
  const char *text = table(self, eval->items, eval->count, sizeof *eval->items, "weft_isa_statement", write_statement);
  return text ? text : "{0}";
}

WRITER(alias) { STRING(name), REFERENCE(instruction, instructions); }

// ---- Keys and conventions

WRITER(setting) { STRING(name), NUMBER(operand), NUMBER(flag), FLAG(is_inline), FLAG(is_optional); }

WRITER(positions) {
  weft_c_braces list = numbers(self, item->items, item->count);
  NUMBER(count), weft_c_member(record, "items", weft_c_finish(&list));
}

WRITER(signature) {
  REFERENCE(narrow, instructions), TABLE(settings, setting), TABLE(givens, given);
  weft_c_member(record, "results", write_positions(self, &item->results));
  weft_c_member(record, "sources", write_positions(self, &item->sources));
  MASK(reads), MASK(clobbers), NUMBER(tie), NUMBER(wave_size), FLAG(is_const);
}

WRITER(key) {
  STRING(name), REFERENCE(instruction, instructions);
  weft_c_member(record, "signature", SHARED(signature, item->signature));
}

WRITER(range) { REFERENCE(registers, classes), NUMBER(first), NUMBER(last); }

WRITER(step) {
  REFERENCE(instruction, instructions);
  weft_c_braces values =
      items_of(self, item->values, item->instruction->operands.count, sizeof *item->values, write_value);
  weft_c_member(record, "values", weft_c_finish(&values));
}

WRITER(convention) {
  STRING(name), TABLE(arguments, range), TABLE(results, range), TABLE(preserved, range);
  TABLE(link, range), TABLE(stack, range), TABLE(lanes, range), TABLE(entry, step), TABLE(exit, step);
  for (uint32_t job = 0; job < WEFT_ISA_JOB_COUNT; job++)
    if (item->jobs[job])
      weft_c_item(record, weft_c_format(self->file, ".jobs[%s] = &isa_instructions[%td]", jobs[job],
                                        item->jobs[job] - self->isa->instructions.items));
}

// ---- The machine

// Defines `isa_MEMBER`, and returns it as a table.
static const char *define(isa_writer *self, const char *member, const void *items, uint32_t count, size_t size,
                          const char *type, item_writer *write) {
  weft_c_braces list = items_of(self, items, count, size, write);
  const char *text = weft_c_finish(&list);
  if (!text)
    return NULL;
  weft_buffer_format(self->file->out, "\nstatic const %s isa_%s[%u] = %s;\n\n", type, member, count, text);
  return weft_c_format(self->file, "{isa_%s, %u}", member, count);
}

#define DEFINE(member, type, write)                                                                                    \
  weft_c_member(&machine, #member,                                                                                     \
                define(&self, #member, isa->member.items, isa->member.count, sizeof *isa->member.items, type, write))

void weft_emit_isa_tables(const weft_model *model, const weft_unit *unit, weft_buffer *out) {
  const weft_isa *isa = unit->dialect.isa;
  weft_c_file file = {.model = model, .out = out, .arena.heap = out->heap};
  isa_writer self = {.file = &file, .isa = isa};
  weft_c_braces machine = weft_c_lines(&file);
  if (isa->instructions.count) // register classes and instructions refer to each other
    weft_buffer_format(out, "static const weft_isa_instruction isa_instructions[%u];\n", isa->instructions.count);
  DEFINE(classes, "weft_isa_class", write_class);
  DEFINE(data, "weft_isa_data", write_data);
  DEFINE(features, "char *const", write_feature);
  DEFINE(processors, "weft_isa_processor", write_processor);
  DEFINE(sets, "weft_isa_set", write_set);
  DEFINE(categories, "weft_isa_category", write_category);
  DEFINE(counters, "weft_isa_counter", write_counter);
  DEFINE(instructions, "weft_isa_instruction", write_instruction);
  DEFINE(aliases, "weft_isa_alias", write_alias);
  DEFINE(keys, "weft_isa_key", write_key);
  DEFINE(conventions, "weft_isa_convention", write_convention);
  const char *text = weft_c_finish(&machine);
  weft_buffer_format(out, "static const weft_isa isa = %s;\n", text ? text : "{0}");
  weft_c_braces evals =
      items_of(&self, unit->machine->evals, isa->instructions.count, sizeof *unit->machine->evals, write_eval);
  text = weft_c_array(&evals, "weft_isa_statements", "isa_evals");
  weft_buffer_format(out, "const weft_isa_semantics weft_%s_semantics = {%s};\n", unit->dialect.name,
                     text ? text : "0");
  weft_arena_free(&file.arena);
}
