// parse_source.c: reads a register, a constant or `off`, with what changes its sign.
//
//   source   = ["-"] absolute | "neg(" absolute ")"
//   absolute = "|" plain "|" | "abs(" plain ")" | plain
//   plain    = register | "off" | real | expression | "lit(" (real | expression) ")"
#include "amdgpu/mc/parse.h"

#include "support/float.h"
#include "support/text.h"

typedef struct source_reader {
  weft_mc_attempt *attempt;
  const weft_isa_operand *operand;
  weft_isa_value *value;
  uint32_t index;
  bool takes_symbol, in_bars;
} source_reader;

static bool fail(const source_reader *self, weft_mc_fault fault) {
  return weft_mc_fail(self->attempt, fault, self->index, self->attempt->positions[self->index]);
}

// ---- Registers

// Which half of a register the text names, or -1.
static int read_half(const weft_isa_class *registers, const char **text) {
  for (int half = 0; half < 2 && registers->halves[half]; half++) {
    const char *end = weft_mc_skip_text(*text, registers->halves[half]);
    if (end)
      return *text = end, half;
  }
  return -1;
}

// The class of the register that the text starts with, or NULL. `*rest` is what follows its prefix.
static const weft_isa_class *find_class(const weft_isa *isa, const char *text, const char **rest) {
  for (const weft_isa_class *registers = isa->classes.items; registers < isa->classes.items + isa->classes.count;
       registers++) {
    if (registers->code < 0 || *registers->prefix != *text)
      continue;
    const char *end = *rest = weft_mc_skip_text(text, registers->prefix);
    if (!end || (registers->count > 1 && *end != '[' && !weft_mc_is_digit(*end)))
      continue;
    if (registers->count > 1 && *end == '[')
      return registers;
    while (registers->count > 1 && weft_mc_is_digit(*end))
      end++;
    if (!weft_mc_is_word_part(*end) || (read_half(registers, &end) >= 0 && !weft_mc_is_word_part(*end)))
      return registers;
  }
  return NULL;
}

static bool read_bound(weft_mc_attempt *attempt, int64_t *number) {
  return weft_mc_scan_integer(attempt->parser, &attempt->cursor, false, number) == WEFT_MC_KNOWN ||
         weft_mc_expected(attempt, "the number of a register");
}

// Reads `4`, `[4]` or `[4:7]`.
static bool read_run(weft_mc_attempt *attempt, int64_t *first, int64_t *last) {
  if (*attempt->cursor != '[') {
    for (*first = 0; weft_mc_is_digit(*attempt->cursor); attempt->cursor++)
      *first = *first > WEFT_ISA_REGISTER_LIMIT ? *first : *first * 10 + (*attempt->cursor - '0');
    *last = *first;
    return true;
  }
  if (!weft_mc_accept(attempt, '[') || !read_bound(attempt, first))
    return false;
  *last = *first;
  if (weft_mc_accept(attempt, ':') && !read_bound(attempt, last))
    return false;
  if (*last < *first)
    return weft_mc_expected(attempt, "a run of registers that counts up");
  attempt->cursor = weft_mc_skip_spaces(attempt->cursor);
  return *attempt->cursor == ']' ? ++attempt->cursor != NULL : weft_mc_expected(attempt, "']'");
}

static bool read_registers(const source_reader *self, const weft_isa_class *registers) {
  weft_mc_attempt *attempt = self->attempt;
  int64_t first = 0, last = weft_isa_class_words(registers) - 1;
  if (registers->count > 1 && !read_run(attempt, &first, &last))
    return false;
  int half = read_half(registers, &attempt->cursor);
  if (half >= 0 && registers->count == 1)
    first = last = half;
  else if (half >= 0 && !self->operand->data->picks_half)
    return fail(self, WEFT_MC_NO_HALF);
  else if (half == 1)
    self->value->flags |= WEFT_ISA_HIGH;
  if (first < 0 || last >= weft_isa_class_words(registers))
    return fail(self, WEFT_MC_PAST_LAST_REGISTER);
  self->value->registers = registers;
  self->value->number = first;
  attempt->words[self->index] = (uint32_t)(last - first + 1);
  return self->operand->classes & weft_isa_class_bit(attempt->parser->target.isa, registers) ||
         fail(self, WEFT_MC_WRONG_PLACE);
}

// ---- Constants

// An integer can be only in `lit`, but a real is if the data takes it in a wider format.
static bool is_wider(const weft_isa_data *data, int64_t bits) {
  return data->bits <= 32 && (bits >> data->bits > 0 || bits >> (data->bits - 1) < -1);
}

static bool holds_sign(const weft_isa_form *form, uint32_t index) {
  for (const weft_isa_binding *at = form->bindings.items; at < form->bindings.items + form->bindings.count; at++)
    if (at->operand == index && at->part == WEFT_ISA_PART_FLAG && at->detail == WEFT_ISA_NEGATED)
      return true;
  return false;
}

// Applies `neg` and `abs` to a constant, if the instruction takes them but this form has no bits for them.
static int64_t fold_sign(const source_reader *self, int64_t bits) {
  const weft_mc_instruction *instruction = self->attempt->instruction;
  const weft_isa_instruction *row = instruction->step.instruction;
  uint32_t flags = self->value->flags;
  if (!flags || self->operand->data->item || holds_sign(instruction->form, self->index))
    return bits;
  for (uint32_t i = 0; i < row->forms.count; i++) {
    if (!holds_sign(&row->forms.items[i], self->index))
      continue;
    uint64_t sign = UINT64_C(1) << (self->operand->data->bits - 1), all = sign | (sign - 1);
    uint64_t kept = (uint64_t)bits & (flags & WEFT_ISA_ABSOLUTE ? sign - 1 : all);
    self->value->flags = 0;
    self->attempt->has_folded_sign = true;
    return (int64_t)(flags & WEFT_ISA_NEGATED ? kept ^ sign : kept);
  }
  return bits;
}

// `bits` are those of the operand's data, or of a literal if the data has more than 32 and they are not inline.
static bool set_constant(const source_reader *self, int64_t bits, int64_t literal, bool must_be_literal) {
  const weft_isa_operand *operand = self->operand;
  uint32_t code;
  if (!must_be_literal && operand->traits & WEFT_ISA_TAKES_INLINE && weft_isa_find_inline(operand->data, bits, &code)) {
    self->value->number = is_wider(operand->data, bits) ? bits : weft_isa_wrap(operand->data, bits);
    return true;
  }
  if (!(operand->traits & WEFT_ISA_TAKES_LITERAL))
    return fail(self, operand->traits & WEFT_ISA_TAKES_INLINE ? WEFT_MC_NO_LITERAL : WEFT_MC_WRONG_PLACE);
  self->value->flags |= WEFT_ISA_LITERAL;
  bool is_cut = operand->data->bits < 32 && !is_wider(operand->data, literal);
  self->value->number = is_cut ? literal & ((INT64_C(1) << operand->data->bits) - 1) : (uint32_t)literal;
  return (literal >= INT32_MIN && literal <= UINT32_MAX) || fail(self, WEFT_MC_CONSTANT_TOO_WIDE);
}

// Where the real number that the text starts with ends, or NULL.
static const char *skip_real(const char *text) {
  const char *end = text;
  while (weft_mc_is_digit(*end))
    end++;
  if ((end == text && !(*end == '.' && weft_mc_is_digit(end[1]))) || (*end != '.' && (*end | 0x20) != 'e'))
    return NULL;
  end += *end == '.' ? 1 + strspn(end + 1, "0123456789") : 0;
  const char *exponent = (*end | 0x20) == 'e' ? end + 1 + (end[1] == '-' || end[1] == '+') : NULL;
  if (exponent && weft_mc_is_digit(*exponent))
    end = exponent + strspn(exponent, "0123456789");
  return weft_mc_is_word_part(*end) ? NULL : end;
}

static bool set_real(const source_reader *self, int64_t bits, bool must_be_literal) {
  const weft_isa_data *data = self->operand->data;
  bits = fold_sign(self, bits);
  if (data->bits <= 32) // the inline constants of a word have a sign
    return set_constant(self, is_wider(data, bits) ? (int32_t)bits : bits, bits, must_be_literal);
  // A literal that is the high half must be all of the value.
  bool is_high_half = data->literal_is_high && !(uint32_t)bits;
  return set_constant(self, bits, is_high_half ? (int64_t)((uint64_t)bits >> 32) : INT64_MAX, must_be_literal);
}

static bool read_real(const source_reader *self, weft_str text, bool must_be_literal) {
  const weft_isa_data *data = self->operand->data;
  for (uint32_t i = 0; !must_be_literal && i < data->inlines.count; i++)
    if (data->inlines.items[i].text &&
        weft_mc_skip_text(text.data, data->inlines.items[i].text) == text.data + text.size)
      return set_real(self, data->inlines.items[i].first, false);
  if (data->format < 0)
    return fail(self, WEFT_MC_WRONG_PLACE);
  weft_arena *arena = self->attempt->parser->arena;
  weft_arena_mark mark = weft_arena_save(arena);
  weft_float_format format = (weft_float_format)data->format;
  uint64_t bits[2], infinity[2];
  bool is_negative = *text.data == '-';
  bool is_read =
      weft_float_parse(bits, format, is_negative, weft_str_after(text, is_negative), arena) == WEFT_NUMBER_OK &&
      weft_float_parse(infinity, format, is_negative, WEFT_STR("1e999"), arena) == WEFT_NUMBER_OK;
  weft_arena_rewind(arena, mark);
  if (!is_read || bits[0] == infinity[0])
    return fail(self, WEFT_MC_CONSTANT_TOO_WIDE);
  return set_real(self, (int64_t)bits[0], must_be_literal);
}

static bool read_constant(const source_reader *self, bool must_be_literal) {
  weft_mc_attempt *attempt = self->attempt;
  const char *start = attempt->cursor, *end = skip_real(start + (*start == '-'));
  if (end) {
    attempt->cursor = end;
    return read_real(self, weft_str_between(start, end), must_be_literal);
  }
  int64_t number = 0;
  bool is_word = weft_mc_is_word_part(*start) && !weft_mc_is_digit(*start);
  weft_mc_knowledge knowledge = is_word && !self->takes_symbol
                                    ? WEFT_MC_NO_EXPRESSION
                                    : weft_mc_scan_integer(attempt->parser, &attempt->cursor, self->in_bars, &number);
  if (knowledge == WEFT_MC_NO_EXPRESSION)
    return fail(self, WEFT_MC_MISSING_OPERAND);
  if (knowledge == WEFT_MC_PENDING) {
    if (attempt->pending.expression)
      return fail(self, WEFT_MC_TWO_LITERALS);
    attempt->pending = (weft_mc_pending){start, 0, self->index};
    return set_constant(self, 0, 0, true);
  }
  if (!must_be_literal && is_wider(self->operand->data, number))
    return fail(self, WEFT_MC_CONSTANT_TOO_WIDE);
  if (self->operand->data->bits <= 32)
    number = fold_sign(self, number);
  bool is_high_half = self->operand->data->literal_is_high && number && !(uint32_t)number;
  return set_constant(self, number, is_high_half ? (int64_t)((uint64_t)number >> 32) : number, must_be_literal);
}

// ---- Modifiers

// Takes `name(`.
static inline bool accept_call(weft_mc_attempt *attempt, const char *name) {
  const char *end = weft_mc_skip_text(attempt->cursor, name);
  if (!end || *weft_mc_skip_spaces(end) != '(')
    return false;
  attempt->cursor = end;
  return weft_mc_accept(attempt, '(');
}

static bool close_call(weft_mc_attempt *attempt) {
  return weft_mc_accept(attempt, ')') || weft_mc_expected(attempt, "')'");
}

static bool read_plain(const source_reader *self) {
  weft_mc_attempt *attempt = self->attempt;
  const char *rest;
  const weft_isa_class *registers =
      *attempt->cursor < 'A' ? NULL : find_class(attempt->parser->target.isa, attempt->cursor, &rest);
  if (registers) {
    attempt->cursor = rest;
    return read_registers(self, registers);
  }
  if ((rest = weft_mc_skip_text(attempt->cursor, "off")) && !weft_mc_is_word_part(*rest)) {
    attempt->cursor = rest;
    self->value->flags |= WEFT_ISA_OFF;
    return self->operand->traits & WEFT_ISA_TAKES_OFF || fail(self, WEFT_MC_WRONG_PLACE);
  }
  return accept_call(attempt, "lit") ? read_constant(self, true) && close_call(attempt) : read_constant(self, false);
}

static bool read_absolute(source_reader *self) {
  weft_mc_attempt *attempt = self->attempt;
  self->in_bars = *attempt->cursor == '|' && weft_mc_accept(attempt, '|');
  if (!self->in_bars && !accept_call(attempt, "abs"))
    return read_plain(self);
  self->value->flags |= WEFT_ISA_ABSOLUTE;
  return read_plain(self) &&
         (self->in_bars ? weft_mc_accept(attempt, '|') || weft_mc_expected(attempt, "'|'") : close_call(attempt));
}

// Before a number, `-` is part of it.
static bool accept_minus(weft_mc_attempt *attempt) {
  if (*attempt->cursor != '-')
    return false;
  const char *next = weft_mc_skip_spaces(attempt->cursor + 1), *rest;
  if (*next != '|' && !weft_mc_skip_text(next, "abs(") && !find_class(attempt->parser->target.isa, next, &rest))
    return false;
  attempt->cursor = next;
  return true;
}

bool weft_mc_parse_source(weft_mc_attempt *self, uint32_t index, bool takes_symbol) {
  weft_isa_step *step = &self->instruction->step;
  source_reader reader = {self, step->instruction->operands.items[index], &step->values[index], index, takes_symbol,
                          false};
  *reader.value = (weft_isa_value){0};
  bool is_call = accept_call(self, "neg");
  if (is_call || accept_minus(self))
    reader.value->flags = WEFT_ISA_NEGATED;
  return read_absolute(&reader) && (!is_call || close_call(self));
}
