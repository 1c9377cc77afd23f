// isa_docs.c: the sections of a reference page that describe a machine.
//
// Most are a table with a row for each name of one kind. The model allows nothing in a name that Markdown would act on
// between backticks.
#include "emit/isa.h"

#include "model/isa.h"

#include <inttypes.h>

typedef struct isa_page {
  weft_buffer *out;
  const weft_machine *machine;
  const weft_isa *isa;
  const char *dialect;
} isa_page;

// Prints the names of a kind whose bits are in `set`.
static void put_names(const isa_page *page, weft_decl_kind kind, uint64_t set, const char *separator) {
  const weft_isa_names *names = weft_machine_names(page->machine, kind);
  if (!set)
    weft_buffer_put_text(page->out, "—");
  for (uint32_t i = 0; set; i++, set >>= 1)
    if (set & 1)
      weft_buffer_format(page->out, "`%s`%s", names->in_order.items[i]->term->text.data, set > 1 ? separator : "");
}

static void next_cell(const isa_page *page) { weft_buffer_put_text(page->out, " | "); }

// `put_cells` prints the cells between a name and its description.
static void put_section(const isa_page *page, weft_decl_kind kind, const char *title, const char *columns,
                        void (*put_cells)(const isa_page *page, uint32_t index)) {
  const weft_isa_names *names = weft_machine_names(page->machine, kind);
  if (!names->in_order.count)
    return;
  weft_buffer_format(page->out, "\n## %s\n\n| Name | %s%sDescription |\n|---|---|", title, columns,
                     *columns ? " | " : "");
  for (const char *bar = *columns ? columns : NULL; bar; bar = strchr(bar + 1, '|'))
    weft_buffer_put_text(page->out, "---|");
  weft_buffer_put_char(page->out, '\n');
  bool is_prefixed = kind == WEFT_DECL_REGISTER || kind == WEFT_DECL_DESCRIPTORS;
  for (uint32_t i = 0; i < names->in_order.count; i++) {
    const weft_isa_name *name = names->in_order.items[i];
    weft_buffer_format(page->out, "| `%s%s%s` | ", is_prefixed ? page->dialect : "", is_prefixed ? "." : "",
                       name->term->text.data);
    if (put_cells) {
      put_cells(page, i);
      next_cell(page);
    }
    weft_write_cell(page->out, name->decl->doc);
    weft_buffer_put_text(page->out, " |\n");
  }
}

// ---- Registers, data, processors and encodings

static void put_class(const isa_page *page, uint32_t index) {
  const weft_isa_class *registers = &page->isa->classes.items[index];
  weft_buffer_format(page->out, "%u | %u | `%s%s` | %u | ", registers->bits, registers->count, registers->prefix,
                     registers->count > 1 ? "0" : "", registers->alignment);
  if (registers->code < 0)
    weft_buffer_put_text(page->out, "—");
  else
    weft_buffer_put_signed(page->out, registers->code);
}

static void put_data(const isa_page *page, uint32_t index) {
  const weft_isa_data *data = &page->isa->data.items[index];
  weft_buffer_format(page->out, "%u | %s", data->bits, data->inlines.count ? "" : "—");
  for (uint32_t i = 0; i < data->inlines.count; i++) {
    const weft_isa_inline *run = &data->inlines.items[i];
    weft_buffer_put_text(page->out, i ? ", " : "");
    if (run->text)
      weft_buffer_format(page->out, "`%s`", run->text);
    else
      weft_buffer_put_signed(page->out, run->first);
    if (run->last != run->first)
      weft_buffer_format(page->out, " to %" PRId64, run->last);
  }
  weft_buffer_put_text(page->out, data->literal < 0 ? " | no" : " | yes");
}

static void put_processor(const isa_page *page, uint32_t index) {
  const weft_isa_processor *processor = &page->isa->processors.items[index];
  put_names(page, WEFT_DECL_FEATURE, processor->features, ", ");
  weft_buffer_put_text(page->out, processor->wave_sizes ? " | " : " | —");
  for (uint32_t size = 1; size <= processor->wave_sizes; size *= 2)
    if (processor->wave_sizes & size)
      weft_buffer_format(page->out, "%u%s%s", size, size == processor->wave_size ? " (default)" : "",
                         processor->wave_sizes >= 2 * size ? ", " : "");
}

static void put_set(const isa_page *page, uint32_t index) {
  put_names(page, WEFT_DECL_FEATURE, page->isa->sets.items[index].features, ", ");
  next_cell(page);
  put_names(page, WEFT_DECL_PROCESSOR, page->isa->sets.items[index].processors, ", ");
}

static void put_encoding(const isa_page *page, uint32_t index) {
  const weft_encoding *encoding = &page->machine->encodings[index];
  weft_buffer_format(page->out, "%u | ", encoding->width);
  for (uint32_t i = 0; i < encoding->parts.count; i++) {
    const weft_encoding_part *part = &encoding->parts.items[i];
    const weft_term *label = part->decl->names ? part->decl->names : part->decl->value;
    weft_buffer_format(page->out, "%s`%s` ", i ? ", " : "", label->text.data);
    if (part->field.width > 1)
      weft_buffer_format(page->out, "%u:", part->field.position + part->field.width - 1);
    weft_buffer_put_unsigned(page->out, part->field.position);
  }
}

static void put_pictures(const isa_page *page) {
  const weft_isa_names *names = weft_machine_names(page->machine, WEFT_DECL_ENCODING);
  for (uint32_t i = 0; i < names->in_order.count; i++) {
    const char *name = names->in_order.items[i]->term->text.data;
    weft_buffer_format(page->out, "\n### <a id=\"encoding.%s\"></a>`%s`\n\n![The bits of the encoding](%s.%s.svg)\n",
                       name, name, page->dialect, name);
  }
}

// ---- Instructions and keys

static void put_operand(const isa_page *page, const weft_isa_operand *operand) {
  weft_buffer_format(page->out, "%s`%s`: ", operand->role == WEFT_ISA_RESULT ? "result " : "", operand->name);
  if (operand->role == WEFT_ISA_IMMEDIATE) {
    weft_buffer_format(page->out, "%" PRId64 " to %" PRId64, operand->least, operand->most);
    if (operand->traits & WEFT_ISA_HAS_DEFAULT && operand->fallback >= operand->least)
      weft_buffer_format(page->out, ", by default %" PRId64, operand->fallback);
    return;
  }
  weft_buffer_format(page->out, "`%s`", operand->data->name);
  if (operand->count > 1)
    weft_buffer_format(page->out, " × %u", (unsigned)operand->count);
  weft_buffer_put_text(page->out, " in ");
  put_names(page, WEFT_DECL_REGISTER, operand->classes, ", ");
}

// Prints a sentence that lists some names, unless there are none.
static void put_fact(const isa_page *page, const char *verb, weft_decl_kind kind, uint64_t set) {
  if (!set)
    return;
  weft_buffer_format(page->out, " %s ", verb);
  put_names(page, kind, set, ", ");
  weft_buffer_put_char(page->out, '.');
}

static void put_facts(const isa_page *page, const weft_isa_instruction *instruction) {
  size_t before = page->out->size;
  put_fact(page, "Needs", WEFT_DECL_FEATURE, instruction->features);
  put_fact(page, "Reads", WEFT_DECL_REGISTER, instruction->reads);
  put_fact(page, "Writes", WEFT_DECL_REGISTER, instruction->writes);
#define PUT_EFFECT(constant, name)                                                                                     \
  weft_buffer_put_text(page->out, (WEFT_ISA_##constant & instruction->effects) ? " May " #name "." : "");
  WEFT_ISA_EFFECTS(PUT_EFFECT)
#undef PUT_EFFECT
  if (instruction->scalar_limit)
    weft_buffer_format(page->out, " Scalar values: at most %u.", instruction->scalar_limit);
  if (instruction->dual_of)
    weft_buffer_format(page->out, " Does the work of `%s`.", instruction->dual_of->mnemonic);
  weft_buffer_put_text(page->out, instruction->is_commutative ? " Commutative." : "");
  weft_buffer_put_text(page->out, page->out->size == before ? " —" : "");
}

static void put_instruction(const isa_page *page, uint32_t index) {
  const weft_isa_instruction *instruction = &page->isa->instructions.items[index];
  weft_buffer_put_text(page->out, instruction->operands.count ? "" : "—");
  for (uint32_t i = 0; i < instruction->operands.count; i++) {
    weft_buffer_put_text(page->out, i ? "; " : "");
    put_operand(page, &instruction->operands.items[i]);
  }
  for (uint32_t i = 0; i < instruction->forms.count; i++) {
    const weft_isa_form *form = &instruction->forms.items[i];
    weft_buffer_format(page->out, "%s[`%s`](#encoding.%s) 0x%02x", i ? ", " : " | ", form->encoding, form->encoding,
                       instruction->opcode + form->opcode_offset);
    if (*form->suffix)
      weft_buffer_format(page->out, " as `%s`", form->suffix);
  }
  weft_buffer_put_text(page->out, " |");
  put_facts(page, instruction);
}

static void put_positions(const isa_page *page, const weft_isa_key *key, const uint8_t *positions, uint32_t count) {
  weft_buffer_put_text(page->out, count ? " | " : " | —");
  for (uint32_t i = 0; i < count; i++)
    weft_buffer_format(page->out, "%s`%s`", i ? ", " : "", key->instruction->operands.items[positions[i]].name);
}

static void put_key(const isa_page *page, const weft_isa_key *key) {
  weft_buffer_format(page->out, "| `low.%s<%s.%s>` | `%s`", key->is_const ? "const" : "op", page->dialect, key->name,
                     key->instruction->mnemonic);
  put_positions(page, key, key->results.items, key->results.count);
  put_positions(page, key, key->sources.items, key->sources.count);
  weft_buffer_put_text(page->out, key->settings.count ? " | " : " | —");
  for (uint32_t i = 0; i < key->settings.count; i++) {
    const weft_isa_setting *setting = &key->settings.items[i];
    const weft_isa_operand *operand = &key->instruction->operands.items[setting->operand];
    weft_buffer_format(page->out, "%s`%s`", i ? ", " : "", setting->name);
    if (operand->role == WEFT_ISA_SOURCE)
      weft_buffer_format(page->out, " for `%s`%s", operand->name, setting->is_inline ? " (inline)" : "");
  }
  weft_buffer_put_text(page->out, " |\n");
}

static void put_keys(const isa_page *page) {
  if (page->isa->keys.count)
    weft_buffer_put_text(page->out, "\n## Keys\n\n| Key | Instruction | Results | Operands | Attributes |\n"
                                    "|---|---|---|---|---|\n");
  for (uint32_t i = 0; i < page->isa->keys.count; i++)
    put_key(page, &page->isa->keys.items[i]);
}

// ---- Conventions

static void put_ranges(const isa_page *page, weft_isa_ranges ranges) {
  weft_buffer_put_text(page->out, ranges.count ? "" : "—");
  for (uint32_t i = 0; i < ranges.count; i++) {
    const weft_isa_range *range = &ranges.items[i];
    weft_buffer_format(page->out, "%s`%s", i ? ", " : "", range->registers->prefix);
    if (range->registers->count > 1)
      weft_buffer_format(page->out, "[%u:%u]", range->first, range->last);
    weft_buffer_put_char(page->out, '`');
  }
}

static void put_convention(const isa_page *page, uint32_t index) {
  const weft_isa_convention *convention = &page->isa->conventions.items[index];
  put_ranges(page, convention->arguments);
  next_cell(page);
  put_ranges(page, convention->results);
  next_cell(page);
  put_ranges(page, convention->preserved);
}

void weft_emit_isa_docs(const weft_model *model, const weft_unit *unit, weft_buffer *out) {
  (void)model;
  const isa_page page = {out, unit->machine, unit->dialect.isa, unit->dialect.name};
  put_section(&page, WEFT_DECL_REGISTER, "Registers", "Bits | Count | Assembly | Alignment | Code", put_class);
  put_section(&page, WEFT_DECL_DATA, "Data types", "Bits | Inline constants | Literal", put_data);
  put_section(&page, WEFT_DECL_FEATURE, "Features", "", NULL);
  put_section(&page, WEFT_DECL_PROCESSOR, "Processors", "Features | Wave sizes", put_processor);
  put_section(&page, WEFT_DECL_DESCRIPTORS, "Descriptor sets", "Features | Processors", put_set);
  put_section(&page, WEFT_DECL_ENCODING, "Encodings", "Bits | Fields", put_encoding);
  put_pictures(&page);
  put_section(&page, WEFT_DECL_INST, "Instructions", "Operands | Forms | Properties", put_instruction);
  put_keys(&page);
  put_section(&page, WEFT_DECL_CONVENTION, "Calling conventions", "Arguments | Results | Preserved", put_convention);
}
