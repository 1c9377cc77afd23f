// bigint.c: a bigint is converted as the natural number in its low words, so the unused ones cost only a scan.
#include "support/bigint.h"

#include "support/natural.h"
#include "support/text.h"

// The bits of the last word that lie within the width.
static uint64_t last_word_mask(uint32_t width) { return width ? UINT64_MAX >> (-width % 64) : 0; }

// Fills a cleared number. Returns false if the digits outgrow its capacity.
static bool read_hex(weft_natural *number, weft_str digits) {
  for (size_t place = 0; place < digits.size; place++) {
    uint64_t value = weft_hex_digit(digits.data[digits.size - 1 - place]);
    if (!value)
      continue;
    if (place / 16 >= number->capacity)
      return false;
    number->words[place / 16] |= value << (place % 16 * 4);
    number->count = place / 16 + 1;
  }
  return true;
}

weft_number_status weft_bigint_parse(uint64_t *words, uint32_t width, weft_str digits) {
  weft_natural number = {words, 0, weft_bigint_words(width)};
  memset(words, 0, number.capacity * sizeof *words);
  bool is_hex = digits.size >= 2 && digits.data[1] == 'x';
  bool fits = is_hex ? read_hex(&number, (weft_str){digits.data + 2, digits.size - 2})
                     : weft_natural_append_digits(&number, digits);
  return fits && weft_natural_bits(&number) <= width ? WEFT_NUMBER_OK : WEFT_NUMBER_OUT_OF_RANGE;
}

void weft_bigint_negate(uint64_t *words, uint32_t width) {
  size_t count = weft_bigint_words(width);
  bool carry = true;
  for (size_t i = 0; i < count; i++) {
    words[i] = ~words[i] + carry;
    carry = carry && !words[i];
  }
  words[count - 1] &= last_word_mask(width);
}

bool weft_bigint_is_zero(const uint64_t *words, uint32_t width) { return weft_bigint_active_bits(words, width) == 0; }

bool weft_bigint_is_negative(const uint64_t *words, uint32_t width) {
  return width && (words[(width - 1) / 64] >> (width - 1) % 64 & 1);
}

uint32_t weft_bigint_active_bits(const uint64_t *words, uint32_t width) {
  size_t last = weft_bigint_words(width) - 1;
  while (last && !words[last])
    last--;
  return (uint32_t)(64 * last) + (uint32_t)weft_word_bits(words[last]);
}

// A width, less than a word above the least, to which a negative value can be cut and stay the same.
static uint32_t narrow_negative(const uint64_t *words, uint32_t width) {
  while (width > 64 && words[(width - 1) / 64] == last_word_mask(width) && words[(width - 1) / 64 - 1] >> 63)
    width = (width - 1) / 64 * 64;
  return width;
}

// As weft_natural_take_digits, but in hexadecimal with its prefix.
static char *write_hex(const weft_natural *number, char *end) {
  for (size_t bit = 0, bits = weft_natural_bits(number); bit < bits; bit += 4)
    *--end = "0123456789ABCDEF"[number->words[bit / 64] >> bit % 64 & 15];
  *--end = 'x';
  *--end = '0';
  return end;
}

// Returns false if memory ran out.
static bool print_magnitude(weft_buffer *out, weft_arena *scratch, const uint64_t *words, uint32_t width,
                            bool negative) {
  size_t most_digits = width / 3 + 1;
  weft_natural number = weft_natural_allocate(scratch, width);
  char *text = weft_arena_allocate(scratch, most_digits);
  if (!number.words || !text)
    return false;
  number.count = weft_bigint_words(width);
  memcpy(number.words, words, number.count * sizeof *words);
  if (negative)
    weft_bigint_negate(number.words, width);
  weft_natural_trim(&number);
  char *end = text + most_digits;
  char *start = weft_natural_bits(&number) > WEFT_MOST_DECIMAL_BITS ? write_hex(&number, end)
                                                                    : weft_natural_take_digits(&number, end);
  weft_buffer_put(out, (weft_str){start, (size_t)(end - start)});
  return true;
}

void weft_bigint_print(weft_buffer *out, weft_arena *scratch, const uint64_t *words, uint32_t width, bool is_signed) {
  bool negative = is_signed && weft_bigint_is_negative(words, width);
  if (negative)
    weft_buffer_put_char(out, '-');
  if (width > 64)
    width = negative ? narrow_negative(words, width) : weft_bigint_active_bits(words, width);
  if (width <= 64) {
    weft_buffer_put_unsigned(out, negative ? -words[0] & last_word_mask(width) : words[0]);
    return;
  }
  weft_arena_mark mark = weft_arena_save(scratch);
  if (!print_magnitude(out, scratch, words, width, negative))
    out->failed = true;
  weft_arena_rewind(scratch, mark);
}
