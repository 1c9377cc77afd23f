// parse.c: reads a packet in the syntax of llvm-mc.
//
// The forms that the mnemonic's suffix allows are tried in order, and the first that takes the text and passes the
// checks is the one. A failed attempt only notes what went wrong; of several, the one that got furthest is reported.
#include "amdgpu/mc/parse.h"

#include "amdgpu/mc/notation.h"
#include "support/text.h"

enum { LONGEST_MNEMONIC = 64 };

bool weft_mc_parser_start(weft_mc_parser *parser) {
  const weft_isa *isa = parser->target.isa;
  bool ok = true;
  for (const weft_isa_instruction *row = isa->instructions.items;
       row < isa->instructions.items + isa->instructions.count; row++)
    ok &= !row->forms.count || weft_map_set_text(&parser->mnemonics, parser->arena, weft_str_of(row->mnemonic), row);
  for (const weft_isa_alias *alias = isa->aliases.items; alias < isa->aliases.items + isa->aliases.count; alias++)
    ok &= weft_map_set_text(&parser->mnemonics, parser->arena, weft_str_of(alias->name), alias->instruction);
  return ok;
}

// ---- Operands

static bool at_pair_mark(const char *text) { return text[0] == ':' && text[1] == ':'; }
static bool at_last(const char *text) { return weft_mc_at_end(text) || at_pair_mark(text); }

static void note_written(weft_mc_attempt *self, uint32_t index) {
  self->positions[index] = self->cursor;
  self->written |= UINT32_C(1) << index;
}

static bool take_immediate(weft_mc_attempt *self, uint32_t index, weft_mc_reading reading) {
  const weft_isa_operand *operand = self->instruction->step.instruction->operands.items[index];
  if (!reading.end)
    return weft_mc_fail(self, WEFT_MC_BAD_IMMEDIATE, index, reading.failure);
  if (reading.value < operand->least || reading.value > operand->most) {
    weft_mc_fail(self, WEFT_MC_OUT_OF_RANGE, index, reading.end - 1);
    self->problem.number = reading.value;
    return false;
  }
  if (reading.pending)
    self->pending = (weft_mc_pending){reading.pending, 0, index};
  self->instruction->step.values[index].number = reading.value;
  self->cursor = reading.end;
  return true;
}

static const weft_isa_given *find_given(const weft_isa_form *form, uint32_t index) {
  for (uint32_t i = 0; i < form->givens.count; i++)
    if (form->givens.items[i].operand == index)
      return &form->givens.items[i];
  return NULL;
}

// A register that the form leaves no choice of is not in the text if `is_terse`.
static bool read_listed(weft_mc_attempt *self, bool is_terse) {
  const weft_isa_form *form = self->instruction->form;
  weft_isa_step *step = &self->instruction->step;
  uint32_t previous = 0; // the traits of the last operand
  for (uint32_t i = 0; i < form->listed.count; i++) {
    uint32_t index = form->listed.items[i];
    const weft_isa_operand *operand = step->instruction->operands.items[index];
    const weft_isa_given *given = is_terse ? find_given(form, index) : NULL;
    if (given && given->value.registers) {
      step->values[index] = given->value;
      continue;
    }
    if (previous & operand->traits & WEFT_ISA_IS_GROUPED && *weft_mc_skip_spaces(self->cursor) == ']')
      continue;
    if (previous & ~operand->traits & WEFT_ISA_IS_GROUPED && !weft_mc_accept(self, ']'))
      return weft_mc_expected(self, "']'");
    bool is_set_apart = self->written ? weft_mc_accept(self, ',') : true;
    if (operand->traits & ~previous & WEFT_ISA_IS_GROUPED && !weft_mc_accept(self, '['))
      return weft_mc_expected(self, "'['");
    note_written(self, index);
    if (at_last(self->cursor))
      return weft_mc_fail(self, WEFT_MC_MISSING_OPERAND, index, self->cursor);
    if (!(operand->data
              ? weft_mc_parse_source(self, index, is_set_apart)
              : take_immediate(self, index, weft_mc_read_immediate(self->parser, operand->notation, self->cursor))))
      return false;
    previous = operand->traits;
  }
  return !(previous & WEFT_ISA_IS_GROUPED) || weft_mc_accept(self, ']') || weft_mc_expected(self, "']'");
}

// Modifiers mostly come in the order declared, so the search starts after the last one found.
static bool read_modifier(weft_mc_attempt *self, uint32_t *next) {
  const weft_isa_form *form = self->instruction->form;
  const char *word_end = weft_mc_skip_word(self->cursor);
  weft_mc_fail(self, WEFT_MC_UNKNOWN_MODIFIER, 0, self->cursor);
  for (uint32_t tried = 0; tried < form->modifiers.count; tried++) {
    uint32_t index = form->modifiers.items[*next];
    *next = *next + 1 < form->modifiers.count ? *next + 1 : 0;
    const weft_isa_notation *notation = self->instruction->step.instruction->operands.items[index]->notation;
    if (!weft_mc_may_read(notation, self->cursor))
      continue;
    weft_mc_reading reading = weft_mc_read_immediate(self->parser, notation, self->cursor);
    if (reading.end && self->written >> index & 1)
      return weft_mc_fail(self, WEFT_MC_REPEATED_MODIFIER, index, reading.end - 1);
    if (reading.end) {
      note_written(self, index);
      return take_immediate(self, index, reading);
    }
    if (reading.failure > word_end && reading.failure > self->problem.position)
      weft_mc_fail(self, WEFT_MC_BAD_IMMEDIATE, index, reading.failure);
  }
  return false;
}

static bool read_modifiers(weft_mc_attempt *self) {
  const weft_mc_instruction *instruction = self->instruction;
  uint32_t listed = self->written;
  for (uint32_t next = 0; !at_last(self->cursor = weft_mc_skip_spaces(self->cursor));) {
    if (self->written && (*self->cursor == ',' || *self->cursor == '&' || *self->cursor == '|'))
      self->cursor = weft_mc_skip_spaces(self->cursor + 1);
    if (!read_modifier(self, &next))
      return false;
  }
  return self->written != listed || !instruction->form->modifiers.count ||
         !instruction->step.instruction->needs_modifier ||
         weft_mc_fail(self, WEFT_MC_NEEDS_MODIFIER, instruction->form->modifiers.items[0], self->cursor);
}

// ---- Instructions

// A size that varies may depend on a modifier that the form requires.
static bool check_required(weft_mc_attempt *self) {
  const weft_isa_step *step = &self->instruction->step;
  for (uint32_t i = 0; i < self->instruction->form->modifiers.count; i++) {
    uint32_t index = self->instruction->form->modifiers.items[i];
    if (step->values[index].number < step->instruction->operands.items[index]->least) {
      weft_mc_fail(self, WEFT_MC_NOT_IN_FORM, index, NULL);
      self->problem.number = step->values[index].number;
      return false;
    }
  }
  return true;
}

static bool check_sizes(weft_mc_attempt *self) {
  const weft_isa_step *step = &self->instruction->step;
  const weft_isa_form *form = self->instruction->form;
  for (uint32_t i = 0; i < form->listed.count; i++) {
    uint32_t index = form->listed.items[i];
    const weft_isa_value *value = &step->values[index];
    bool is_checked = value->registers
                          ? !value->registers->has_any_size && self->written >> index & 1
                          : value->flags & WEFT_ISA_OFF && step->instruction->operands.items[index]->counts;
    uint32_t words = is_checked ? weft_isa_words(&self->parser->target, step, index) : 0;
    if (is_checked && words != (value->registers ? self->words[index] : 0)) {
      if (step->instruction->operands.items[index]->counts && !check_required(self))
        return false;
      weft_mc_fail(self, WEFT_MC_WRONG_SIZE, index, NULL);
      self->problem.number = words;
      return false;
    }
  }
  return true;
}

// Puts a problem that was found after reading at its operand, if that is in the text.
static bool locate(const weft_mc_attempt *self, weft_mc_problem *problem, const char *start) {
  bool has_operand = problem->fault != WEFT_MC_BROKEN_RULE && problem->fault != WEFT_MC_LACKS_FEATURE;
  if (!problem->position)
    problem->position =
        has_operand && self->written >> problem->operand & 1 ? self->positions[problem->operand] : start;
  return false;
}

static bool is_further(const weft_mc_problem *a, const weft_mc_problem *b) {
  bool is_late =
      a->fault >= WEFT_MC_NEEDS_MODIFIER || b->fault >= WEFT_MC_NEEDS_MODIFIER || b->fault == WEFT_MC_UNKNOWN_MNEMONIC;
  return is_late || a->position == b->position ? a->fault > b->fault : a->position > b->position;
}

static bool has_suffix(const weft_isa_form *form, weft_str suffix) {
  const char *end = suffix.data + suffix.size;
  return !suffix.size || weft_mc_skip_text(suffix.data, form->suffix) == end ||
         (form->other_suffix && weft_mc_skip_text(suffix.data, form->other_suffix) == end);
}

// `suffix` is the end of the mnemonic, and a NUL or the operands follow it.
static const weft_isa_instruction *find_row(const weft_mc_parser *parser, weft_str word, weft_str *suffix) {
  for (weft_str stem = word; stem.size; stem.size--) {
    const weft_isa_instruction *row =
        stem.size == word.size || word.data[stem.size] == '_' ? weft_map_get_text(&parser->mnemonics, stem) : NULL;
    *suffix = weft_str_after(word, stem.size);
    if (row)
      return row;
  }
  return NULL;
}

// How things stood after the listed operands of a form had been read.
typedef struct listed_reading {
  const weft_isa_form *form; // NULL if the reading cannot serve again
  const char *end;
  uint32_t written;
} listed_reading;

// Reads the listed operands. Forms often differ only in their modifiers, and then the last reading serves again.
static bool start_attempt(weft_mc_attempt *self, const weft_isa_instruction *row, const char *text, bool is_terse,
                          listed_reading *last) {
  const weft_isa_form *form = self->instruction->form;
  if (!is_terse && last->form && last->form->listed.count == form->listed.count &&
      weft_bytes_equal((const char *)last->form->listed.items, (const char *)form->listed.items, form->listed.count)) {
    for (uint32_t i = 0, modifiers = self->written & ~last->written; modifiers >> i; i++)
      if (modifiers >> i & 1)
        self->instruction->step.values[i].number = row->operands.items[i]->fallback;
    self->cursor = last->end;
    self->written = last->written;
    return true;
  }
  self->cursor = weft_mc_skip_spaces(text);
  self->written = 0;
  self->pending.expression = NULL;
  self->has_folded_sign = false;
  weft_isa_step_start(&self->instruction->step, self->parser->target.isa, row);
  bool ok = read_listed(self, is_terse);
  *last = (listed_reading){ok && !self->has_folded_sign ? form : NULL, self->cursor, self->written};
  return ok;
}

static bool read_instruction(weft_mc_attempt *self, uint32_t slot, weft_mc_problem *best) {
  const char *start = self->cursor, *end = weft_mc_skip_word(start);
  char lower[LONGEST_MNEMONIC + 1];
  size_t length = end - start < LONGEST_MNEMONIC ? (size_t)(end - start) : 0;
  for (size_t i = 0; i < length; i++)
    lower[i] = (char)(start[i] >= 'A' && start[i] <= 'Z' ? start[i] | 0x20 : start[i]);
  lower[length] = 0;
  weft_str suffix;
  const weft_isa_instruction *row = find_row(self->parser, (weft_str){lower, length}, &suffix);
  *best = (weft_mc_problem){.fault = WEFT_MC_UNKNOWN_MNEMONIC, .position = start};
  listed_reading last = {0};
  for (uint32_t attempt = 0; row && attempt < 2 * row->forms.count; attempt++) {
    bool is_terse = attempt >= row->forms.count;
    const weft_isa_form *form = &row->forms.items[attempt - (is_terse ? row->forms.count : 0)];
    if ((form->slot == 2) != (slot == 2) || !has_suffix(form, suffix) || (is_terse && !form->givens.count))
      continue;
    self->instruction->form = form;
    if (start_attempt(self, row, end, is_terse, &last) && read_modifiers(self) && check_sizes(self) &&
        weft_mc_check(&self->parser->target, self->instruction, &self->problem))
      return true;
    locate(self, &self->problem, start);
    if (is_further(&self->problem, best) && (!is_terse || self->problem.fault > WEFT_MC_NOT_IN_FORM))
      *best = self->problem;
  }
  best->instruction = row; // for an unknown mnemonic, one that it starts with or that has no form for this slot
  return false;
}

// ---- Packets

static bool read_second_half(weft_mc_attempt *self, weft_mc_packet *packet, weft_mc_pending *pending,
                             weft_mc_problem *problem) {
  self->cursor = weft_mc_skip_spaces(self->cursor + strlen("::"));
  self->instruction = &packet->items[packet->count++];
  const char *start = self->cursor;
  if (!read_instruction(self, 2, problem))
    return false;
  if (self->pending.expression && pending->expression)
    return *problem = (weft_mc_problem){.fault = WEFT_MC_TWO_LITERALS,
                                        .instruction = self->instruction->step.instruction,
                                        .position = start},
           false;
  if (self->pending.expression)
    *pending = (weft_mc_pending){self->pending.expression, 1, self->pending.operand};
  return true;
}

// A literal whose value is not known cannot be shared.
static bool shares_pending_literal(const weft_mc_packet *packet, const weft_mc_pending *pending) {
  uint32_t literals = 0;
  for (uint32_t item = 0; pending->expression && item < packet->count; item++)
    for (uint32_t i = 0; i < packet->items[item].step.instruction->operands.count; i++)
      literals += (packet->items[item].step.values[i].flags & WEFT_ISA_LITERAL) != 0;
  return literals > 1;
}

bool weft_mc_parse(const weft_mc_parser *parser, const char **cursor, weft_mc_packet *packet, weft_mc_pending *pending,
                   weft_mc_problem *problem) {
  weft_mc_attempt self; // `written` says which of its positions are set
  self.parser = parser;
  self.cursor = *cursor;
  self.instruction = packet->items;
  packet->count = 1;
  if (!read_instruction(&self, 1, problem))
    return false;
  *pending = self.pending;
  bool is_pair = packet->items[0].form->slot;
  if (is_pair && at_pair_mark(self.cursor) && !read_second_half(&self, packet, pending, problem))
    return false;
  if (!weft_mc_at_end(self.cursor) || (is_pair && packet->count == 1)) {
    weft_mc_expected(&self,
                     weft_mc_at_end(self.cursor) ? "'::' and the second half of the pair" : "the end of the line");
    return *problem = self.problem, false;
  }
  if (shares_pending_literal(packet, pending)) {
    weft_mc_fail(&self, WEFT_MC_TWO_LITERALS, 0, pending->expression);
    return *problem = self.problem, false;
  }
  if (!weft_mc_check_packet(&parser->target, packet, problem))
    return locate(&self, problem, *cursor);
  *cursor = self.cursor;
  return true;
}
