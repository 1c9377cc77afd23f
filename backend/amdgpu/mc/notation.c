#include "amdgpu/mc/notation.h"

#include "amdgpu/mc/scan.h"

#include <assert.h>

enum { LARGEST_SMALL = 64 };

// The bits of `value` under `mask`, packed together.
static uint64_t gather(uint64_t value, uint64_t mask) {
  uint64_t lowest = mask & -mask, packed = 0;
  if (!((mask + lowest) & mask))
    return lowest == 1 ? value & mask : (uint32_t)(value & mask) / (uint32_t)lowest;
  for (uint64_t bit = 1; mask; mask &= mask - 1, bit <<= 1)
    packed |= value & mask & -mask ? bit : 0;
  return packed;
}

// The reverse. Returns false if `packed` has more bits than the mask.
static bool scatter(uint64_t packed, uint64_t mask, uint64_t *value) {
  uint64_t lowest = mask & -mask;
  if (mask == UINT64_MAX)
    return *value = packed, true;
  if (!((mask + lowest) & mask) && !((packed | lowest) >> 32))
    return *value |= packed * lowest, !(packed * lowest & ~mask);
  for (; mask && packed; mask &= mask - 1, packed >>= 1)
    *value |= packed & 1 ? mask & -mask : 0;
  return !packed;
}

// ---- Writing

static bool can_show(const weft_isa_spelling *spelling, uint64_t value) {
  if ((value & ~spelling->holes) != spelling->value)
    return false;
  for (const weft_isa_piece *piece = spelling->pieces.items; piece < spelling->pieces.items + spelling->pieces.count;
       piece++)
    if (piece->notation ? !weft_mc_find_spelling(piece->notation, gather(value, piece->mask) + piece->offset)
                        : piece->style == WEFT_ISA_STYLE_NONZERO && !(value & piece->mask))
      return false;
  return true;
}

const weft_isa_spelling *weft_mc_find_spelling(const weft_isa_notation *notation, uint64_t value) {
  for (uint32_t i = 0; i < notation->spellings.count; i++)
    if (can_show(&notation->spellings.items[i], value))
      return &notation->spellings.items[i];
  return NULL;
}

void weft_mc_print_hex(uint64_t value, weft_buffer *out) {
  char text[sizeof "0x" + 2 * sizeof value], *end = text + sizeof text, *start = end;
  do
    *--start = "0123456789abcdef"[value % 16];
  while (value /= 16);
  *--start = 'x';
  *--start = '0';
  weft_buffer_put(out, (weft_str){start, (size_t)(end - start)});
}

static inline void print_number(int64_t value, weft_isa_style style, weft_buffer *out) {
  uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
  if (value < 0)
    weft_buffer_put_char(out, '-');
  if (style == WEFT_ISA_STYLE_HEX || (style == WEFT_ISA_STYLE_SMALL && magnitude > LARGEST_SMALL))
    weft_mc_print_hex(magnitude, out);
  else if (magnitude < 10)
    weft_buffer_put_char(out, (char)('0' + magnitude));
  else
    weft_buffer_put_unsigned(out, magnitude);
}

void weft_mc_print_immediate(const weft_isa_notation *notation, int64_t value, weft_buffer *out) {
  const weft_isa_spelling *spelling = weft_mc_find_spelling(notation, (uint64_t)value);
  if (!spelling)
    print_number(value, WEFT_ISA_STYLE_DECIMAL, out);
  for (uint32_t i = 0; spelling && i < spelling->pieces.count; i++) {
    const weft_isa_piece *piece = &spelling->pieces.items[i];
    weft_buffer_put(out, piece->text);
    if (!piece->mask)
      continue;
    int64_t shown = (int64_t)(gather((uint64_t)value, piece->mask) + piece->offset);
    if (piece->notation)
      weft_mc_print_immediate(piece->notation, shown, out);
    else
      print_number(shown, piece->style, out);
  }
}

// ---- Reading

// What is on each side of a hole, in its spelling.
typedef struct surroundings {
  bool is_glued;      // to a word before it, as in `mrt0`, so it has only digits
  bool is_before_bar; // which is then no operator
} surroundings;

static weft_mc_reading read_longest(const weft_mc_parser *parser, const weft_isa_notation *notation, const char *text,
                                    surroundings around);

// White space does not matter, except inside a word. Moves as far as the text matches.
static bool read_text(const char **cursor, weft_str expected, bool *is_glued) {
  const char *c = expected.data, *end = c + expected.size, *text = *cursor;
  while (c < end && *c == *text && *c != ' ')
    c++, text++;
  *is_glued = c == expected.data ? *is_glued : weft_mc_is_word_part(c[-1]);
  for (*cursor = text; c < end; c++) {
    bool is_word = weft_mc_is_word_part(*c);
    if (*c != **cursor || *c == ' ') {
      const char *next = is_word && *is_glued ? *cursor : weft_mc_skip_spaces(*cursor);
      if (*c != ' ' && *next != *c)
        return false;
      *cursor = next;
    }
    *cursor += *c != ' ';
    *is_glued = is_word;
  }
  return true;
}

static weft_mc_reading read_hole(const weft_mc_parser *parser, const weft_isa_piece *piece, const char *text,
                                 surroundings around) {
  text = around.is_glued ? text : weft_mc_skip_spaces(text);
  if (piece->notation)
    return read_longest(parser, piece->notation, text, around);
  weft_mc_reading hole = {.end = text, .failure = text};
  weft_mc_knowledge knowledge = WEFT_MC_KNOWN;
  if (around.is_glued)
    hole.end = weft_mc_scan_number(text, &hole.value);
  else
    knowledge = weft_mc_scan_integer(parser, &hole.end, around.is_before_bar, &hole.value);
  if (knowledge == WEFT_MC_PENDING && piece->style == WEFT_ISA_STYLE_LABEL)
    return (weft_mc_reading){hole.end, 0, text, text};
  if (knowledge != WEFT_MC_KNOWN || (piece->style == WEFT_ISA_STYLE_NONZERO && !hole.value))
    hole.end = NULL;
  return hole;
}

static weft_mc_reading read_spelling(const weft_mc_parser *parser, const weft_isa_spelling *spelling, const char *text,
                                     surroundings around) {
  weft_mc_reading whole = {0};
  uint64_t value = spelling->value;
  bool is_glued = around.is_glued;
  const weft_isa_piece *end = spelling->pieces.items + spelling->pieces.count;
  for (const weft_isa_piece *piece = spelling->pieces.items; piece < end; piece++) {
    if (!read_text(&text, piece->text, &is_glued))
      return (weft_mc_reading){.failure = text};
    if (!piece->mask)
      continue;
    bool is_before_bar = piece + 1 < end ? piece[1].text.size && *piece[1].text.data == '|' : around.is_before_bar;
    weft_mc_reading hole = read_hole(parser, piece, text, (surroundings){is_glued, is_before_bar});
    if (!hole.end)
      return (weft_mc_reading){.failure = hole.failure};
    uint64_t bits = 0;
    bool fits = scatter((uint64_t)hole.value - piece->offset, piece->mask, &bits);
    if (!fits && piece->style != WEFT_ISA_STYLE_SATURATED)
      return (weft_mc_reading){.failure = text};
    value |= fits ? bits : piece->mask;
    whole.pending = hole.pending ? hole.pending : whole.pending;
    text = hole.end;
    is_glued = false;
  }
  return (weft_mc_reading){text, (int64_t)value, whole.pending, text};
}

static weft_mc_reading read_longest(const weft_mc_parser *parser, const weft_isa_notation *notation, const char *text,
                                    surroundings around) {
  assert(text && "a reading that matches nothing still has an end");
  weft_mc_reading best = {.failure = text};
  const char *furthest = text, *longest = text;
  for (uint32_t i = 0; i < notation->spellings.count; i++) {
    if (!weft_mc_may_spell(&notation->spellings.items[i], text))
      continue;
    weft_mc_reading reading = read_spelling(parser, &notation->spellings.items[i], text, around);
    furthest = reading.failure > furthest ? reading.failure : furthest;
    if (reading.end && reading.end > longest) {
      longest = reading.end;
      best = reading;
    }
  }
  best.failure = furthest;
  return best;
}

weft_mc_reading weft_mc_read_immediate(const weft_mc_parser *parser, const weft_isa_notation *notation,
                                       const char *text) {
  weft_mc_reading reading = read_longest(parser, notation, text, (surroundings){0});
  if (reading.end && weft_mc_is_word_part(*reading.end) && weft_mc_is_word_part(reading.end[-1]))
    reading.end = NULL;
  return reading;
}
