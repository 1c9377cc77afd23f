// float_parse.c: from a decimal literal to the nearest float.
//
// A literal is digits * 10^e, which is digits * 5^e * 2^e. Rounding it correctly takes only the leading bits of
// digits * 5^e, one more than the precision, and whether anything follows them. Short literals get those with word
// arithmetic, and the rest with naturals.
#include "support/float_format.h"
#include "support/natural.h"
#include "support/text.h"

// Long division by this power of five still yields 12 bits a step.
enum { MOST_SHORT_PLACES = 22 };

// The integer that `whole` and `fraction` spell together, times 10^exponent. Its first and last digits are not 0.
typedef struct decimal {
  weft_str whole, fraction;
  int64_t exponent;
} decimal;

static int64_t digit_count(const decimal *literal) { return (int64_t)(literal->whole.size + literal->fraction.size); }

// Takes the digits at the start of `text`.
static weft_str take_digits(weft_str *text) {
  weft_str digits = {text->data, 0};
  while (digits.size < text->size && weft_is_digit(text->data[digits.size]))
    digits.size++;
  *text = (weft_str){text->data + digits.size, text->size - digits.size};
  return digits;
}

// Takes `c` if `text` starts with it.
static bool take(weft_str *text, char c) {
  if (!text->size || text->data[0] != c)
    return false;
  *text = (weft_str){text->data + 1, text->size - 1};
  return true;
}

// Saturates far beyond anything that the digits before it could make up for.
static int64_t read_exponent(weft_str text) {
  if (!take(&text, 'e') && !take(&text, 'E'))
    return 0;
  bool negative = !take(&text, '+') && take(&text, '-');
  int64_t exponent = 0;
  for (size_t i = 0; i < text.size && exponent < INT64_MAX / 100; i++)
    exponent = exponent * 10 + (text.data[i] - '0');
  return negative ? -exponent : exponent;
}

static decimal read_decimal(weft_str text) {
  weft_str whole = take_digits(&text);
  take(&text, '.');
  weft_str fraction = take_digits(&text);
  while (fraction.size && fraction.data[fraction.size - 1] == '0')
    fraction.size--;
  int64_t exponent = read_exponent(text) - (int64_t)fraction.size;
  for (; !fraction.size && whole.size && whole.data[whole.size - 1] == '0'; whole.size--)
    exponent++;
  while (take(&whole, '0') || (!whole.size && take(&fraction, '0')))
    continue;
  return (decimal){whole, fraction, exponent};
}

// ---- Short literals

static bool is_short(const decimal *literal, int precision) {
  if (digit_count(literal) > WEFT_WORD_DIGITS || literal->exponent > WEFT_WORD_FIVES)
    return false;
  return literal->exponent >= 0 || (literal->exponent >= -MOST_SHORT_PLACES && precision < 64);
}

// Divides a one-word significand until nothing remains or it has more than `precision` bits. Returns true if exact.
static bool divide_short(weft_binary *number, uint64_t divisor, int precision) {
  int step = 64 - weft_word_bits(number->significand.low), most = 64 - weft_word_bits(divisor);
  uint64_t quotient = 0, remainder = number->significand.low;
  while (remainder && weft_word_bits(quotient) <= precision) {
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): neither word is 0, so `step` is below 64
    quotient = quotient << step | (remainder << step) / divisor;
    remainder = (remainder << step) % divisor;
    number->exponent -= step;
    int room = 64 - weft_word_bits(quotient);
    step = room < most ? room : most;
  }
  number->significand.low = quotient;
  return !remainder;
}

// Returns true if `number` is exact.
static bool convert_short(const decimal *literal, int precision, weft_binary *number) {
  uint64_t digits = weft_word_append_digits(weft_word_append_digits(0, literal->whole), literal->fraction);
  number->exponent = (int)literal->exponent;
  if (literal->exponent >= 0) {
    number->significand = weft_wide_product(digits, weft_powers_of_five[literal->exponent]);
    return true;
  }
  number->significand = weft_wide_of(digits);
  return divide_short(number, weft_powers_of_five[-literal->exponent], precision);
}

// ---- Any literal

// Keeps the first `most` digits. Returns true if there were no more.
static bool limit_digits(decimal *literal, size_t most) {
  int64_t count = digit_count(literal);
  if (literal->whole.size > most)
    literal->whole.size = most;
  if (literal->fraction.size > most - literal->whole.size)
    literal->fraction.size = most - literal->whole.size;
  literal->exponent += count - digit_count(literal);
  return count == digit_count(literal);
}

// Brings a literal that is far outside 2^-range to 2^range nearer, but still outside.
static void limit_exponent(decimal *literal, int range) {
  int64_t count = digit_count(literal), most = range / 3 + 2;
  if (literal->exponent + count > most)
    literal->exponent = most - count;
  if (literal->exponent + count < -most)
    literal->exponent = -most - count;
}

// Returns false if memory ran out.
static bool convert_long(decimal literal, weft_float_format format, weft_arena *scratch, weft_binary *number,
                         bool *exact) {
  // No tie between two floats has more digits than this, so the rest only matter in that they are not all 0.
  int precision = weft_float_precision(format), range = weft_float_range(format);
  bool complete = limit_digits(&literal, (size_t)precision + (size_t)range);
  limit_exponent(&literal, range);

  int fives = (int)literal.exponent;
  size_t most_bits = 4 * (size_t)digit_count(&literal) + 3 * (size_t)(fives < 0 ? -fives : fives) + 192;
  weft_natural digits = weft_natural_allocate(scratch, most_bits);
  if (!digits.words)
    return false;
  weft_natural_append_digits(&digits, literal.whole);
  weft_natural_append_digits(&digits, literal.fraction);

  // log2(5) is 2.321928..., so this is the length of digits * 5^fives to within two bits.
  int estimate = (int)weft_natural_bits(&digits) + (int)(fives * INT64_C(2321928) / 1000000);
  int twos = precision + 4 - estimate;
  *exact = weft_natural_scale(&digits, twos, fives) && complete;
  number->significand = (weft_wide){digits.words[0], digits.count > 1 ? digits.words[1] : 0};
  number->exponent = fives - twos;
  return true;
}

weft_number_status weft_float_parse(uint64_t bits[2], weft_float_format format, bool negative, weft_str text,
                                    weft_arena *scratch) {
  decimal literal = read_decimal(text);
  weft_binary number = {.negative = negative};
  int precision = weft_float_precision(format);
  bool exact = true;
  if (is_short(&literal, precision)) {
    exact = convert_short(&literal, precision, &number);
  } else if (digit_count(&literal)) {
    weft_arena_mark mark = weft_arena_save(scratch);
    bool converted = convert_long(literal, format, scratch, &number, &exact);
    weft_arena_rewind(scratch, mark);
    if (!converted)
      return WEFT_NUMBER_NO_MEMORY;
  }
  return weft_float_encode(format, &number, exact, bits) ? WEFT_NUMBER_OK : WEFT_NUMBER_OUT_OF_RANGE;
}
