// instruction.c: the entry of an instruction: how it is written, its operands, its properties and its keys.
#include "emit/docs/machine.h"

#include <inttypes.h>

static void put(const weft_isa_page *page, const char *text) { weft_buffer_put_text(page->out, text); }

// ---- Forms

// The operands by name, as the assembler wants them. Modifiers, which may be left out, are in braces.
static void put_shape(const weft_isa_page *page, const weft_isa_instruction *instruction, const weft_isa_form *form) {
  weft_buffer_format(page->out, "`%s%s", instruction->mnemonic, form->suffix);
  uint32_t previous = WEFT_ISA_HAS_NO_COMMA; // the traits of the last operand
  for (uint32_t i = 0; i < form->listed.count; i++) {
    const weft_isa_operand *operand = instruction->operands.items[form->listed.items[i]];
    weft_buffer_format(page->out, "%s%s%s%s", previous & ~operand->traits & WEFT_ISA_IS_GROUPED ? "]" : "",
                       previous & WEFT_ISA_HAS_NO_COMMA ? " " : ", ",
                       operand->traits & ~previous & WEFT_ISA_IS_GROUPED ? "[" : "", operand->name);
    previous = operand->traits;
  }
  put(page, previous & WEFT_ISA_IS_GROUPED ? "]" : "");
  for (uint32_t i = 0; i < form->modifiers.count; i++)
    weft_buffer_format(page->out, " {%s}", instruction->operands.items[form->modifiers.items[i]]->name);
  put(page, "`");
}

static void put_forms(const weft_isa_page *page, const weft_isa_instruction *instruction) {
  put(page, "\n| Assembly | Encoding | Opcode |\n|---|---|---|\n");
  for (uint32_t i = 0; i < instruction->forms.count; i++) {
    const weft_isa_form *form = &instruction->forms.items[i];
    put(page, "| ");
    put_shape(page, instruction, form);
    for (const char *rest = form->encoding; *rest;) {
      put(page, rest == form->encoding ? " | " : " + ");
      const weft_isa_name *encoding = weft_isa_page_find(page, WEFT_DECL_ENCODING, weft_isa_next_encoding(&rest));
      weft_isa_page_link(page, WEFT_DECL_ENCODING, encoding->index);
    }
    weft_buffer_format(page->out, " | 0x%02x |\n", instruction->opcode + form->opcode_offset);
  }
}

// ---- Operands

// A link to a notation that has a name. Any other has one spelling, which is shown with N for each hole.
static void put_notation(const weft_isa_page *page, const weft_isa_notation *notation) {
  for (uint32_t i = 0; i < weft_machine_names(page->machine, WEFT_DECL_NOTATION)->in_order.count; i++) {
    if (notation == &page->machine->notations[i]) {
      weft_isa_page_link(page, WEFT_DECL_NOTATION, i);
      return;
    }
  }
  const weft_isa_spelling *spelling = notation->spellings.items;
  for (uint32_t i = 0; i < spelling->pieces.count; i++) {
    const weft_isa_piece *piece = &spelling->pieces.items[i];
    if (piece->text.size)
      weft_write_code(page->out, piece->text, true);
    if (piece->notation)
      put_notation(page, piece->notation);
    else if (piece->mask)
      put(page, piece->style == WEFT_ISA_STYLE_LABEL ? "N or a label" : "N");
  }
}

static void put_immediate(const weft_isa_page *page, const weft_isa_operand *operand) {
  weft_buffer_format(page->out, "%s | %" PRId64 " to %" PRId64,
                     operand->traits & WEFT_ISA_IS_MODIFIER ? "modifier" : "immediate", operand->least, operand->most);
  if (operand->traits & WEFT_ISA_HAS_DEFAULT && operand->fallback >= operand->least)
    weft_buffer_format(page->out, ", by default %" PRId64, operand->fallback);
  put(page, " | ");
  put_notation(page, operand->notation);
}

static void put_register_operand(const weft_isa_page *page, const weft_isa_operand *operand) {
  const char *result = operand->traits & WEFT_ISA_IS_UPDATED ? "updated" : "result";
  weft_buffer_format(page->out, "%s%s | `%s`", operand->role == WEFT_ISA_RESULT ? result : "source",
                     operand->traits & WEFT_ISA_IS_IMPLICIT ? ", implicit" : "", operand->data->name);
  if (operand->counts)
    put(page, " × a number that varies");
  else if (operand->count != 1)
    weft_buffer_format(page->out, " × %u", operand->count);
  put(page, " | ");
  if (operand->classes)
    weft_isa_page_names(page, WEFT_DECL_REGISTER, operand->classes);
  static const struct {
    uint32_t trait;
    const char *text;
  } others[] = {{WEFT_ISA_TAKES_INLINE, "inline"}, {WEFT_ISA_TAKES_LITERAL, "literal"}, {WEFT_ISA_TAKES_OFF, "off"}};
  uint32_t shown = operand->classes != 0;
  for (size_t i = 0; i < WEFT_COUNT(others); i++)
    if (operand->traits & others[i].trait)
      weft_buffer_format(page->out, "%s%s", shown++ ? ", " : "", others[i].text);
}

static void put_operands(const weft_isa_page *page, const weft_isa_instruction *instruction) {
  put(page, instruction->operands.count ? "\n| Operand | Role | Values | Written as |\n|---|---|---|---|\n" : "");
  for (uint32_t i = 0; i < instruction->operands.count; i++) {
    const weft_isa_operand *operand = instruction->operands.items[i];
    weft_buffer_format(page->out, "| `%s` | ", operand->name);
    (operand->data ? put_register_operand : put_immediate)(page, operand);
    put(page, " |\n");
  }
}

// ---- Properties

// An item that lists some names, unless there are none.
static void put_set(const weft_isa_page *page, const char *title, weft_decl_kind kind, uint64_t set) {
  if (!set)
    return;
  weft_buffer_format(page->out, "- %s ", title);
  weft_isa_page_names(page, kind, set);
  put(page, ".\n");
}

static void put_aliases(const weft_isa_page *page, const weft_isa_instruction *instruction) {
  uint32_t shown = 0;
  for (uint32_t i = 0; i < page->isa->aliases.count; i++)
    if (page->isa->aliases.items[i].instruction == instruction)
      weft_buffer_format(page->out, "%s`%s`", shown++ ? ", " : "- Also called ", page->isa->aliases.items[i].name);
  put(page, shown ? ".\n" : "");
}

static void put_properties(const weft_isa_page *page, const weft_isa_instruction *instruction) {
  uint32_t always = 0, sometimes = 0; // the counters that it raises
  for (uint32_t i = 0; i < instruction->counts.count; i++)
    *(instruction->counts.items[i].guard ? &sometimes : &always) |= UINT32_C(1) << instruction->counts.items[i].counter;
  put(page, "\n");
  put_aliases(page, instruction);
  put_set(page, "Needs", WEFT_DECL_FEATURE, instruction->features);
  put_set(page, "Category:", WEFT_DECL_CATEGORY, instruction->categories);
  put_set(page, "Counts in", WEFT_DECL_COUNTER, always);
  put_set(page, "Depending on its operands, counts in", WEFT_DECL_COUNTER, sometimes);
  put_set(page, "Reads", WEFT_DECL_REGISTER, instruction->reads);
  put_set(page, "Writes", WEFT_DECL_REGISTER, instruction->writes);
#define PUT_EFFECT(constant, name)                                                                                     \
  put(page, (WEFT_ISA_##constant & instruction->effects) ? "- Effect: " #name ".\n" : "");
  WEFT_ISA_EFFECTS(PUT_EFFECT)
#undef PUT_EFFECT
  if (instruction->scalar_limit)
    weft_buffer_format(page->out, "- Scalar values: at most %u.\n", instruction->scalar_limit);
  if (instruction->dual_of) {
    put(page, "- Does the work of ");
    weft_isa_page_link(page, WEFT_DECL_INST, (uint32_t)(instruction->dual_of - page->isa->instructions.items));
    put(page, ".\n");
  }
  if (instruction->mirror) {
    put(page, "- With its first two sources swapped, it is ");
    weft_isa_page_link(page, WEFT_DECL_INST, (uint32_t)(instruction->mirror - page->isa->instructions.items));
    put(page, ".\n");
  }
  put(page, instruction->is_commutative ? "- Commutative.\n" : "");
  for (uint32_t i = 0; i < instruction->rules.count; i++) {
    put(page, "- It ");
    weft_write_literally(page->out, weft_str_of(instruction->rules.items[i].message));
    put(page, ".\n");
  }
}

// ---- Keys

static void put_positions(const weft_isa_page *page, const weft_isa_key *key, const uint8_t *positions,
                          uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    weft_buffer_format(page->out, "%s%%%s", i ? ", " : "", key->instruction->operands.items[positions[i]]->name);
}

// The op, less its types and the attributes that have defaults.
static void put_key(const weft_isa_page *page, const weft_isa_key *key) {
  put(page, "- Key: `");
  put_positions(page, key, key->signature->results.items, key->signature->results.count);
  weft_buffer_format(page->out, "%slow.%s<%s.%s>%s", key->signature->results.count ? " = " : "",
                     key->signature->is_const ? "const" : "op", page->dialect, key->name,
                     key->signature->is_const ? "" : "(");
  put_positions(page, key, key->signature->sources.items, key->signature->sources.count);
  put(page, key->signature->is_const ? "" : ")");
  uint32_t shown = 0;
  for (uint32_t i = 0; i < key->signature->settings.count; i++) {
    const weft_isa_setting *setting = &key->signature->settings.items[i];
    const weft_isa_operand *operand = key->instruction->operands.items[setting->operand];
    if (!setting->is_optional)
      weft_buffer_format(page->out, "%s%s = %s%s", shown++ ? ", " : " {", setting->name,
                         setting->is_inline ? "inline " : "", operand->name);
  }
  put(page, shown ? "}`\n" : "`\n");
}

void weft_isa_page_instruction(const weft_isa_page *page, const weft_isa_instruction *instruction) {
  if (instruction->forms.count)
    put_forms(page, instruction);
  put_operands(page, instruction);
  put_properties(page, instruction);
  for (uint32_t i = 0; i < page->isa->keys.count; i++)
    if (page->isa->keys.items[i].instruction == instruction)
      put_key(page, &page->isa->keys.items[i]);
}
