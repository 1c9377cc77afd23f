// parse_scalar.c: reads numbers.
//
// A number comes before its type, so it is first kept as a numeral, which is just its token and sign, and converted
// once the type is known. For a float type, a hexadecimal integer is the bit pattern.
#include "support/float.h"
#include "support/text.h"
#include "text/builtin/parse.h"

static bool check_length(weft_parser *parser) {
  return parser->token.text.size <= WEFT_NUMBER_LIMIT ||
         weft_parser_error(parser, weft_parser_position(parser), "this number is past the limit of %d characters",
                           WEFT_NUMBER_LIMIT);
}

static bool take_digits(weft_parser *parser, weft_numeral *numeral) {
  numeral->token = parser->token;
  if (!check_length(parser))
    return false;
  weft_parser_advance(parser);
  return true;
}

bool weft_parse_numeral(weft_parser *parser, weft_numeral *numeral) {
  numeral->negative = weft_parser_accept(parser, '-');
  if (!weft_parser_at_number(parser) && (numeral->negative || !weft_parser_at_bool(parser)))
    return weft_parser_unexpected(parser, numeral->negative ? "a number after '-'" : "a number, 'true' or 'false'");
  return take_digits(parser, numeral);
}

bool weft_parse_natural(weft_parser *parser, uint64_t most, const char *what, uint64_t *value) {
  if (!weft_parser_at(parser, WEFT_TOKEN_INTEGER))
    return weft_parser_expected(parser, what);
  if (!check_length(parser))
    return false;
  if (weft_bigint_parse(value, 64, parser->token.text) != WEFT_NUMBER_OK || *value > most)
    return weft_parser_error(parser, weft_parser_position(parser), "this is too large for %s", what);
  weft_parser_advance(parser);
  return true;
}

// ---- Conversion

// Reports that a numeral is not a value of `type`. `advice` ends the message.
static bool refuse(weft_parser *parser, const weft_numeral *numeral, const weft_type *type, const char *advice) {
  enum { LONGEST_SHOWN = 40 };
  weft_str text = numeral->token.text;
  bool is_long = text.size > LONGEST_SHOWN;
  return weft_parser_error(parser, text.data, "%s%.*s%s is not a value of type '%s'%s", numeral->negative ? "-" : "",
                           is_long ? LONGEST_SHOWN : (int)text.size, text.data, is_long ? "..." : "",
                           weft_attr_text(parser->context, type), advice);
}

static bool check_status(weft_parser *parser, const weft_numeral *numeral, const weft_type *type,
                         weft_number_status status) {
  if (status == WEFT_NUMBER_OUT_OF_RANGE)
    return refuse(parser, numeral, type, ": it is out of range");
  return status == WEFT_NUMBER_OK;
}

// A signless integer may be written as a signed or as an unsigned one. An index is signed.
static bool convert_integer(weft_parser *parser, const weft_numeral *numeral, const weft_type *type, uint64_t *bits) {
  uint32_t width = weft_type_width(type);
  weft_signedness signedness = type->kind == WEFT_TYPE_INDEX ? WEFT_SIGNED : weft_type_signedness(type);
  if (!check_status(parser, numeral, type, weft_bigint_parse(bits, width, numeral->token.text)))
    return false;
  if (numeral->negative) {
    if (weft_bigint_is_zero(bits, width))
      return refuse(parser, numeral, type, ": an integer zero has no sign");
    weft_bigint_negate(bits, width);
  }
  bool fits = numeral->negative ? signedness != WEFT_UNSIGNED && weft_bigint_is_negative(bits, width)
                                : signedness != WEFT_SIGNED || !weft_bigint_is_negative(bits, width);
  return fits || check_status(parser, numeral, type, WEFT_NUMBER_OUT_OF_RANGE);
}

static bool convert_float(weft_parser *parser, const weft_numeral *numeral, const weft_type *type, uint64_t *bits) {
  weft_str text = numeral->token.text;
  if (numeral->token.kind == WEFT_TOKEN_FLOAT) {
    weft_float_format format = (weft_float_format)type->number;
    return check_status(parser, numeral, type,
                        weft_float_parse(bits, format, numeral->negative, text, parser->scratch));
  }
  if (text.size < 2 || text.data[1] != 'x')
    return refuse(parser, numeral, type, ": a float needs a decimal point");
  if (numeral->negative)
    return refuse(parser, numeral, type, ": a bit pattern has no sign");
  return check_status(parser, numeral, type, weft_bigint_parse(bits, weft_type_width(type), text));
}

bool weft_numeral_convert(weft_parser *parser, const weft_numeral *numeral, const weft_type *type, uint64_t *bits) {
  int kind = numeral->token.kind;
  if (kind == WEFT_TOKEN_INTEGER && (type->kind == WEFT_TYPE_INTEGER || type->kind == WEFT_TYPE_INDEX))
    return convert_integer(parser, numeral, type, bits);
  if ((kind == WEFT_TOKEN_INTEGER || kind == WEFT_TOKEN_FLOAT) && type->kind == WEFT_TYPE_FLOAT)
    return convert_float(parser, numeral, type, bits);
  if (kind != WEFT_TOKEN_WORD || weft_type_width(type) != 1)
    return refuse(parser, numeral, type, "");
  bits[0] = numeral->token.text.data[0] == 't';
  return true;
}

uint64_t *weft_parser_allocate_bits(weft_parser *parser, const weft_type *type) {
  // A float is always converted into two words.
  return weft_arena_allocate(parser->scratch, (weft_bigint_words(weft_type_width(type)) + 1) * sizeof(uint64_t));
}

// ---- Attributes

static const weft_attr *make_scalar(weft_parser *parser, const weft_numeral *numeral, const weft_type *type) {
  weft_arena_mark mark = weft_arena_save(parser->scratch);
  uint64_t *bits = type ? weft_parser_allocate_bits(parser, type) : NULL;
  bool converted = bits && weft_numeral_convert(parser, numeral, type, bits);
  const weft_attr *scalar = converted ? weft_attr_of_bits(parser->context, type, bits) : NULL;
  weft_arena_rewind(parser->scratch, mark);
  return scalar;
}

const weft_attr *weft_parse_scalar(weft_parser *parser, const weft_type *type) {
  weft_numeral numeral = {0};
  return weft_parse_numeral(parser, &numeral) ? make_scalar(parser, &numeral, type) : NULL;
}

const weft_attr *weft_parse_number(weft_parser *parser, const weft_type *type) {
  weft_numeral numeral = {.negative = weft_parser_accept(parser, '-')};
  if (!weft_parser_at_number(parser))
    return weft_parser_missing(parser, "a number after '-'");
  if (!take_digits(parser, &numeral))
    return NULL;
  if (type)
    return make_scalar(parser, &numeral, type);
  if (weft_parser_accept(parser, ':'))
    type = weft_parse_type(parser);
  else if (numeral.token.kind == WEFT_TOKEN_FLOAT)
    type = weft_type_float(parser->context, WEFT_F64);
  else
    type = weft_type_integer(parser->context, 64, WEFT_SIGNLESS);
  return make_scalar(parser, &numeral, type);
}

// ---- Hexadecimal data

// Decodes `size` pairs of digits. Returns false if there is anything else among them.
static bool decode_pairs(const char *digits, size_t size, char *bytes) {
  unsigned seen = 0;
  for (size_t i = 0; i < size; i++) {
    unsigned high = weft_hex_digit(digits[2 * i]), low = weft_hex_digit(digits[2 * i + 1]);
    bytes[i] = (char)(high << 4 | low);
    seen |= high | low;
  }
  return seen < 16;
}

weft_str weft_parser_decode_hex(weft_parser *parser, weft_token token) {
  weft_str text = token.text;
  if (token.kind == WEFT_TOKEN_STRING && text.size % 2 == 0 && text.size >= 4 && memcmp(text.data, "\"0x", 3) == 0) {
    size_t size = (text.size - 4) / 2;
    char *bytes = weft_arena_allocate(parser->scratch, size);
    if (!bytes || decode_pairs(text.data + 3, size, bytes))
      return (weft_str){bytes, size};
  }
  weft_parser_report(parser, text.data, "expected a string of \"0x\" and two hexadecimal digits for each byte");
  return (weft_str){0};
}
