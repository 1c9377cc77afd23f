// machine.c: the sections of a dialect's reference page that describe its machine.
//
// Most are a table with a row for each name of one kind. The model allows nothing in a name that Markdown would act on
// between backticks.
#include "emit/docs/machine.h"

#include <inttypes.h>

void weft_isa_page_names(const weft_isa_page *page, weft_decl_kind kind, uint64_t set) {
  if (!set)
    weft_buffer_put_text(page->out, "—");
  for (uint32_t i = 0; set; i++, set >>= 1)
    if (set & 1)
      weft_buffer_format(page->out, "`%s`%s", weft_isa_page_name(page, kind, i)->term->text.data, set > 1 ? ", " : "");
}

void weft_isa_page_link(const weft_isa_page *page, weft_decl_kind kind, uint32_t index) {
  const weft_isa_name *name = weft_isa_page_name(page, kind, index);
  const char *text = name->term->text.data;
  weft_buffer_format(page->out, "[`%s`](%s", text, page->dialect);
  if (kind == WEFT_DECL_ENCODING || (kind == WEFT_DECL_INST && page->isa->instructions.items[index].forms.count)) {
    const char *rest = kind == WEFT_DECL_INST ? page->isa->instructions.items[index].forms.items[0].encoding : text;
    weft_str home = weft_isa_next_encoding(&rest);
    weft_buffer_format(page->out, ".encoding-%.*s", WEFT_STR_ARG(home));
  }
  weft_buffer_put_text(page->out, ".md");
  if (kind != WEFT_DECL_ENCODING)
    weft_buffer_format(page->out, "#%.*s.%s", WEFT_STR_ARG(name->decl->keyword), text);
  weft_buffer_put_char(page->out, ')');
}

void weft_isa_page_title(const weft_isa_page *page, const weft_isa_name *name) {
  const char *text = name->term->text.data;
  weft_buffer_format(page->out, "\n### <a id=\"%.*s.%s\"></a>`%s`\n%s", WEFT_STR_ARG(name->decl->keyword), text, text,
                     name->decl->doc.size ? "\n" : "");
  weft_write_prose(page->out, name->decl->doc);
}

// ---- Tables

static void next_cell(const weft_isa_page *page) { weft_buffer_put_text(page->out, " | "); }

// `put_cells` prints the cells between a name and its description.
static void put_section(const weft_isa_page *page, weft_decl_kind kind, const char *title, const char *columns,
                        void (*put_cells)(const weft_isa_page *page, uint32_t index)) {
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
    weft_buffer_put_text(page->out, "| ");
    if (kind == WEFT_DECL_ENCODING)
      weft_isa_page_link(page, kind, i);
    else
      weft_buffer_format(page->out, "`%s%s%s`", is_prefixed ? page->dialect : "", is_prefixed ? "." : "",
                         name->term->text.data);
    next_cell(page);
    if (put_cells) {
      put_cells(page, i);
      next_cell(page);
    }
    weft_write_cell(page->out, name->decl->doc);
    weft_buffer_put_text(page->out, " |\n");
  }
}

static void put_class(const weft_isa_page *page, uint32_t index) {
  const weft_isa_class *registers = &page->isa->classes.items[index];
  weft_buffer_format(page->out, "%u | %u | `%s%s` | %u | ", registers->bits, registers->count, registers->prefix,
                     registers->count > 1 ? "0" : "", registers->alignment);
  if (registers->code < 0)
    weft_buffer_put_text(page->out, "—");
  else
    weft_buffer_put_signed(page->out, registers->code);
}

static void put_data(const weft_isa_page *page, uint32_t index) {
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

static void put_processor(const weft_isa_page *page, uint32_t index) {
  const weft_isa_processor *processor = &page->isa->processors.items[index];
  weft_isa_page_names(page, WEFT_DECL_FEATURE, processor->features);
  weft_buffer_put_text(page->out, processor->wave_sizes ? " | " : " | —");
  for (uint32_t size = 1; size <= processor->wave_sizes; size *= 2)
    if (processor->wave_sizes & size)
      weft_buffer_format(page->out, "%u%s%s", size, size == processor->wave_size ? " (default)" : "",
                         processor->wave_sizes >= 2 * size ? ", " : "");
}

static void put_set(const weft_isa_page *page, uint32_t index) {
  weft_isa_page_names(page, WEFT_DECL_FEATURE, page->isa->sets.items[index].features);
  next_cell(page);
  weft_isa_page_names(page, WEFT_DECL_PROCESSOR, page->isa->sets.items[index].processors);
}

static void put_category(const weft_isa_page *page, uint32_t index) {
  const weft_isa_category *category = &page->isa->categories.items[index];
  if (category->latency)
    weft_buffer_put_unsigned(page->out, category->latency);
  else
    weft_buffer_put_text(page->out, "—");
  weft_buffer_format(page->out, " | %s | %s", category->is_unordered ? "yes" : "no",
                     category->has_hazards ? "yes" : "no");
}

static void put_counter(const weft_isa_page *page, uint32_t index) {
  weft_buffer_put_unsigned(page->out, page->isa->counters.items[index].most);
}

static void put_width(const weft_isa_page *page, uint32_t index) {
  weft_buffer_put_unsigned(page->out, page->machine->encodings[index].width);
}

static void put_ranges(const weft_isa_page *page, weft_isa_ranges ranges) {
  weft_buffer_put_text(page->out, ranges.count ? "" : "—");
  for (uint32_t i = 0; i < ranges.count; i++) {
    const weft_isa_range *range = &ranges.items[i];
    weft_buffer_format(page->out, "%s`%s", i ? ", " : "", range->registers->prefix);
    if (range->registers->count > 1)
      weft_buffer_format(page->out, "[%u:%u]", range->first, range->last);
    weft_buffer_put_char(page->out, '`');
  }
}

static void put_convention(const weft_isa_page *page, uint32_t index) {
  const weft_isa_convention *convention = &page->isa->conventions.items[index];
  put_ranges(page, convention->arguments);
  next_cell(page);
  put_ranges(page, convention->results);
  next_cell(page);
  put_ranges(page, convention->preserved);
}

// ---- Lists

// The instructions whose entries are on the page of an encoding, under its name.
static void put_index_part(const weft_isa_page *page, const weft_isa_name *encoding) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < page->isa->instructions.count; i++) {
    const weft_isa_instruction *instruction = &page->isa->instructions.items[i];
    if (!weft_isa_is_at_home(instruction, encoding))
      continue;
    if (!count++)
      weft_buffer_format(page->out, "\n**`%s`**:", encoding->term->text.data);
    weft_buffer_put_char(page->out, '\n');
    weft_isa_page_link(page, WEFT_DECL_INST, i);
    weft_buffer_put_text(page->out, instruction->has_eval ? "" : "†");
  }
  weft_buffer_put_text(page->out, count ? "\n" : "");
}

static void put_index(const weft_isa_page *page) {
  uint32_t runnable = 0, real = 0;
  for (uint32_t i = 0; i < page->isa->instructions.count; i++) {
    runnable += page->isa->instructions.items[i].has_eval;
    real += page->isa->instructions.items[i].forms.count != 0;
  }
  if (real)
    weft_buffer_format(page->out, "\n## Instructions\n\nThe simulator runs %u of the %u: all but those marked †.\n",
                       runnable, real);
  const weft_isa_names *encodings = weft_machine_names(page->machine, WEFT_DECL_ENCODING);
  for (uint32_t i = 0; i < encodings->in_order.count; i++)
    put_index_part(page, encodings->in_order.items[i]);
}

static void put_pseudos(const weft_isa_page *page) {
  for (uint32_t i = 0, shown = 0; i < page->isa->instructions.count; i++) {
    if (page->isa->instructions.items[i].forms.count)
      continue;
    weft_buffer_put_text(page->out, shown++ ? "" : "\n## Pseudo-instructions\n");
    weft_isa_page_title(page, weft_isa_page_name(page, WEFT_DECL_INST, i));
    weft_isa_page_instruction(page, &page->isa->instructions.items[i]);
  }
}

static void put_notations(const weft_isa_page *page) {
  const weft_isa_names *names = weft_machine_names(page->machine, WEFT_DECL_NOTATION);
  weft_buffer_put_text(page->out, names->in_order.count ? "\n## Notations\n" : "");
  for (uint32_t i = 0; i < names->in_order.count; i++) {
    weft_isa_page_title(page, names->in_order.items[i]);
    weft_buffer_put_text(page->out, "\n| Spelling | Bits outside its holes |\n|---|---|\n");
    const weft_isa_spelling *spelling = page->machine->notations[i].spellings.items;
    for (const weft_decl *property = names->in_order.items[i]->decl->body; property; property = property->next) {
      for (const weft_term *string = property->names; string; string = string->next) {
        weft_buffer_put_text(page->out, "| ");
        weft_write_code(page->out, string->text, true);
        weft_buffer_format(page->out, " | %#" PRIx64 " |\n", spelling++->value);
      }
    }
  }
}

void weft_emit_isa_docs(const weft_unit *unit, weft_buffer *out) {
  const weft_isa_page page = weft_isa_page_of(unit, out);
  put_section(&page, WEFT_DECL_REGISTER, "Registers", "Bits | Count | Assembly | Alignment | Code", put_class);
  put_section(&page, WEFT_DECL_DATA, "Data types", "Bits | Inline constants | Literal", put_data);
  put_section(&page, WEFT_DECL_FEATURE, "Features", "", NULL);
  put_section(&page, WEFT_DECL_PROCESSOR, "Processors", "Features | Wave sizes", put_processor);
  put_section(&page, WEFT_DECL_DESCRIPTORS, "Descriptor sets", "Features | Processors", put_set);
  put_section(&page, WEFT_DECL_CATEGORY, "Categories", "Latency | Unordered | Hazards", put_category);
  put_section(&page, WEFT_DECL_COUNTER, "Counters", "Most", put_counter);
  put_section(&page, WEFT_DECL_ENCODING, "Encodings", "Bits", put_width);
  put_index(&page);
  put_pseudos(&page);
  put_notations(&page);
  put_section(&page, WEFT_DECL_CONVENTION, "Calling conventions", "Arguments | Results | Preserved", put_convention);
}
