// float_print.c: from a float to the text that mlir-opt gives it, which is the first of these that applies:
//
//   1.500000e+00                         six digits, if they read back as the same float
//   12345.25  0.699999988  1.234567E+10  as many digits as the format ever needs, unless they spell a plain integer
//   0x4996B438                           the bit pattern
//
// The digits are not always the nearest ones. A float is exactly some integer times a power of ten. That integer is
// first cut short, by a number of digits estimated from its length in bits, and only what is left is rounded, half up.
// Sometimes nothing is left to round: 0.7 : f32 is 0.69999998..., its six digits are 699999, and they do not read back.
#include "support/float_format.h"
#include "support/natural.h"

enum {
  SHORT_DIGITS = 6,
  MOST_PADDING = 3, // the zeros that may be written to avoid an exponent
  MOST_DIGITS = 40, // that are left after the cut, for f128
  MOST_TEXT = 64,
  // The estimate of log10(2). The output depends on its error, so it cannot be improved.
  RATIO_DIGITS = 59,
  RATIO_BITS = 196,
};

// A float on its way to decimal.
typedef struct expansion {
  weft_float_format format;
  weft_wide pattern;
  weft_binary number; // its significand is odd, or it is zero
  int places;         // the float times 10^places is an integer
  int bits;           // the length of that integer
  weft_natural work;  // has room for it
} expansion;

// The number 0.DIGITS * 10^point. The last digit is not 0, so zero has none.
typedef struct decimal {
  char *digits; // inside `storage`
  int count, point;
  bool exact;
  char storage[MOST_DIGITS];
} decimal;

// ---- Digits

static void set_work(expansion *source, weft_wide value) {
  source->work.words[0] = value.low;
  source->work.words[1] = value.high;
  source->work.count = value.high ? 2 : value.low != 0;
}

// Sets `work` to the magnitude times 10^tens, rounded down. Returns true if that is exact.
static inline bool scale(expansion *source, int tens) {
  weft_wide significand = source->number.significand;
  int twos = source->number.exponent + tens;
  if (significand.high || tens < 0 || tens > WEFT_WORD_FIVES || twos > 0) {
    set_work(source, significand);
    return weft_natural_scale(&source->work, twos, tens);
  }
  // Most floats need just one product. It is odd, so any shift loses something.
  set_work(source, weft_wide_shift_right(weft_wide_product(significand.low, weft_powers_of_five[tens]), -twos));
  return twos == 0;
}

static void make_odd(weft_binary *number) {
  if (weft_wide_is_zero(number->significand)) {
    number->exponent = 0;
    return;
  }
  int zeros = weft_wide_trailing_zeros(number->significand);
  number->significand = weft_wide_shift_right(number->significand, zeros);
  number->exponent += zeros;
}

// Fills in the rest of `source` from its `number`. Returns false if memory ran out.
static bool expand(expansion *source, weft_arena *scratch) {
  make_odd(&source->number);
  int exponent = source->number.exponent;
  source->places = exponent < 0 ? -exponent : 0;
  // A five takes less than three bits; the significand takes two words, and scaling one more.
  source->work = weft_natural_allocate(scratch, (size_t)(exponent < 0 ? -3 * exponent : exponent) + 3 * 64);
  if (!source->work.words)
    return false;
  scale(source, source->places);
  source->bits = (int)weft_natural_bits(&source->work);
  return true;
}

static void drop_zeros(decimal *value) {
  while (value->count && value->digits[value->count - 1] == '0')
    value->count--;
}

// Adds one in the last place. Nines that become zeros are dropped.
static void increment(decimal *value) {
  while (value->count && value->digits[value->count - 1] == '9')
    value->count--;
  if (value->count) {
    value->digits[value->count - 1]++;
  } else {
    value->digits[value->count++] = '1';
    value->point++;
  }
}

// Cuts, then rounds, to at most `wanted` digits.
static void shorten(expansion *source, int wanted, decimal *value) {
  int spare_bits = source->bits - (wanted * RATIO_BITS + RATIO_DIGITS - 1) / RATIO_DIGITS;
  int places = source->places - (spare_bits > 0 ? spare_bits * RATIO_DIGITS / RATIO_BITS : 0);
  char *end = value->storage + MOST_DIGITS;
  value->exact = scale(source, places);
  value->digits = weft_natural_take_digits(&source->work, end);
  value->count = (int)(end - value->digits);
  value->point = value->count - places;
  drop_zeros(value);
  if (value->count > wanted) {
    value->count = wanted;
    value->exact = false;
    if (value->digits[wanted] >= '5')
      increment(value);
    drop_zeros(value);
  }
}

// ---- Text. Each `write` function returns the end of what it wrote.

// The digits from index `first` up to `end`, with zeros on both sides of those that there are.
static char *write_digits(char *text, const decimal *value, int first, int end) {
  for (int i = first; i < end; i++)
    *text++ = i >= 0 && i < value->count ? value->digits[i] : '0';
  return text;
}

static char *write_exponent(char *text, int exponent, int least_digits) {
  *text++ = exponent < 0 ? '-' : '+';
  int magnitude = exponent < 0 ? -exponent : exponent;
  int count = magnitude >= 1000 ? 4 : magnitude >= 100 ? 3 : magnitude >= 10 ? 2 : least_digits;
  for (int i = count; i--; magnitude /= 10)
    text[i] = (char)('0' + magnitude % 10);
  return text + count;
}

// The digits from index `first` up to `end`, with a point before the one at `point`.
static char *write_fixed(char *text, const decimal *value, int first, int point, int end) {
  text = write_digits(text, value, first, point);
  *text++ = '.';
  return write_digits(text, value, point, end);
}

static char *write_short_form(char *text, const decimal *value) {
  text = write_fixed(text, value, 0, 1, SHORT_DIGITS + 1);
  *text++ = 'e';
  return write_exponent(text, value->count ? value->point - 1 : 0, 2);
}

// Writes nothing if the form would be an integer literal.
static char *write_long_form(char *text, const decimal *value, int wanted) {
  int count = value->count, point = value->point;
  if (point < count && point > -MOST_PADDING)
    return write_fixed(text, value, point > 0 ? 0 : point - 1, point, count);
  if (point >= count && point - count <= MOST_PADDING && point <= wanted)
    return text;
  text = write_fixed(text, value, 0, 1, count > 1 ? count : 2);
  *text++ = 'E';
  return write_exponent(text, point - 1, 1);
}

static void print_hex(weft_buffer *out, weft_wide bits) {
  weft_buffer_put(out, WEFT_STR("0x"));
  for (int place = (weft_wide_bits(bits) - 1) / 4; place >= 0; place--)
    weft_buffer_put_char(out, "0123456789ABCDEF"[weft_wide_shift_right(bits, 4 * place).low & 15]);
}

// ---- The choice of form

// Whether the float is the one nearest to `form`, which is not exactly its magnitude. Fails `out` if memory runs out.
static bool reads_back(weft_buffer *out, weft_arena *scratch, const expansion *source, weft_str form) {
  // The form is off by at least one part in 2^bits, and half the gap between floats is at most one in 2^precision.
  // (Subnormals are further apart, but those that get here have far more bits than that.)
  if (source->bits <= weft_float_precision(source->format))
    return false;
  uint64_t read[2];
  if (weft_float_parse(read, source->format, source->number.negative, form, scratch) == WEFT_NUMBER_OK)
    return weft_wide_equal((weft_wide){read[0], read[1]}, source->pattern);
  out->failed = true;
  return false;
}

// Returns false, having printed nothing, if neither decimal form applies.
static bool print_decimal(weft_buffer *out, weft_arena *scratch, expansion *source) {
  decimal value;
  char text[MOST_TEXT];
  shorten(source, SHORT_DIGITS, &value);
  weft_str form = {text, (size_t)(write_short_form(text, &value) - text)};
  if (!value.exact && !reads_back(out, scratch, source, form)) {
    int wanted = 2 + weft_float_precision(source->format) * RATIO_DIGITS / RATIO_BITS;
    shorten(source, wanted, &value);
    form.size = (size_t)(write_long_form(text, &value, wanted) - text);
  }
  if (form.size && source->number.negative)
    weft_buffer_put_char(out, '-');
  weft_buffer_put(out, form);
  return form.size != 0;
}

bool weft_float_print(weft_buffer *out, weft_arena *scratch, weft_float_format format, const uint64_t *bits) {
  expansion source = {.format = format, .pattern = {bits[0], weft_float_width(format) > 64 ? bits[1] : 0}};
  bool printed = false;
  if (weft_float_decode(format, source.pattern, &source.number)) {
    weft_arena_mark mark = weft_arena_save(scratch);
    if (expand(&source, scratch))
      printed = print_decimal(out, scratch, &source);
    else
      out->failed = true;
    weft_arena_rewind(scratch, mark);
  }
  if (!printed)
    print_hex(out, source.pattern);
  return !printed;
}
