// float_test.c: float formats. The expected text is mlir-opt's, and the expected bits come from rational arithmetic.
#include "check.h"
#include "support/float.h"

typedef struct conversion {
  weft_float_format format;
  const char *input, *output;
} conversion;

// With a chunk for each object, a sanitizer sees any overrun of scratch memory.
static weft_heap heap = {.allocator = {.chunk_size = 1}};
static weft_arena scratch = {.heap = &heap};
static weft_buffer out = {.heap = &heap};

// Reads a bit pattern, or a decimal literal that may have a sign.
static weft_number_status read_literal(uint64_t bits[2], weft_float_format format, weft_str text) {
  if (text.size > 1 && text.data[1] == 'x')
    return weft_bigint_parse(bits, 128, text);
  bool negative = text.data[0] == '-';
  return weft_float_parse(bits, format, negative, (weft_str){text.data + negative, text.size - negative}, &scratch);
}

// Returns the bits of a literal, in hexadecimal.
static weft_str parse(weft_float_format format, const char *literal) {
  uint64_t bits[2];
  if (read_literal(bits, format, weft_str_of(literal)) != WEFT_NUMBER_OK)
    return WEFT_STR("out of range");
  out.size = 0;
  if (bits[1])
    weft_buffer_format(&out, "0x%llX%016llX", (unsigned long long)bits[1], (unsigned long long)bits[0]);
  else
    weft_buffer_format(&out, "0x%llX", (unsigned long long)bits[0]);
  return weft_buffer_text(&out);
}

// Also checks that the text reads back.
static weft_str print_bits(weft_float_format format, const uint64_t bits[2]) {
  out.size = 0;
  bool is_hex = weft_float_print(&out, &scratch, format, bits);
  weft_str text = weft_buffer_text(&out);
  uint64_t read[2];
  CHECK(is_hex == (text.data[1] == 'x') && !scratch.chunk);
  if (!CHECK(read_literal(read, format, text) == WEFT_NUMBER_OK && read[0] == bits[0] && read[1] == bits[1]))
    fprintf(stderr, "  for %.*s : %s\n", WEFT_STR_ARG(text), weft_float_name(format));
  return text;
}

static weft_str print(weft_float_format format, const char *literal) {
  uint64_t bits[2];
  CHECK(read_literal(bits, format, weft_str_of(literal)) == WEFT_NUMBER_OK);
  return print_bits(format, bits);
}

static void test_formats(void) {
  static const struct {
    const char *name;
    weft_float_format format;
    uint32_t width;
    const char *least, *greatest, *overflow;
  } cases[WEFT_FLOAT_FORMAT_COUNT] = {
      {"f16", WEFT_F16, 16, "5.960460e-08", "6.550400e+04", "0x7C00"},
      {"bf16", WEFT_BF16, 16, "9.183550e-41", "3.389530e+38", "0x7F80"},
      {"tf32", WEFT_TF32, 19, "1.147940e-41", "3.401160e+38", "0x3FC00"},
      {"f32", WEFT_F32, 32, "1.401300e-45", "3.40282347E+38", "0x7F800000"},
      {"f64", WEFT_F64, 64, "4.940660e-324", "1.7976931348623157E+308", "0x7FF0000000000000"},
      {"f80", WEFT_F80, 80, "3.645200e-4951", "1.18973149535723176502E+4932", "0x7FFF8000000000000000"},
      {"f128", WEFT_F128, 128, "6.475180e-4966", "1.18973149535723176508575932662800702E+4932",
       "0x7FFF0000000000000000000000000000"},
      {"f8E5M2", WEFT_F8E5M2, 8, "1.525880e-05", "5.734400e+04", "0x7C"},
      {"f8E4M3", WEFT_F8E4M3, 8, "1.953130e-03", "2.400000e+02", "0x78"},
      {"f8E4M3FN", WEFT_F8E4M3FN, 8, "1.953130e-03", "4.480000e+02", "0x7F"},
      {"f8E5M2FNUZ", WEFT_F8E5M2FNUZ, 8, "7.629390e-06", "5.734400e+04", "0x80"},
      {"f8E4M3FNUZ", WEFT_F8E4M3FNUZ, 8, "9.765620e-04", "2.400000e+02", "0x80"},
      {"f8E4M3B11FNUZ", WEFT_F8E4M3B11FNUZ, 8, "1.220700e-04", "3.000000e+01", "0x80"},
      {"f8E3M4", WEFT_F8E3M4, 8, "1.562500e-02", "1.550000e+01", "0x70"},
      {"f8E8M0FNU", WEFT_F8E8M0FNU, 8, "5.877470e-39", "1.701410e+38", "0xFF"},
      {"f6E2M3FN", WEFT_F6E2M3FN, 6, "1.250000e-01", "7.500000e+00", "0x1F"},
      {"f6E3M2FN", WEFT_F6E3M2FN, 6, "6.250000e-02", "2.800000e+01", "0x1F"},
      {"f4E2M1FN", WEFT_F4E2M1FN, 4, "5.000000e-01", "6.000000e+00", "0x7"},
  };
  weft_float_format format = WEFT_F16;
  for (size_t i = 0; i < WEFT_COUNT(cases); i++) {
    CHECK(weft_float_find(weft_str_of(cases[i].name), &format) && format == cases[i].format);
    CHECK_TEXT(weft_str_of(weft_float_name(format)), cases[i].name);
    CHECK(weft_float_width(format) == cases[i].width);
    CHECK_TEXT(print(format, format == WEFT_F8E8M0FNU ? "0x0" : "0x1"), cases[i].least);
    CHECK_TEXT(print(format, cases[i].greatest), cases[i].greatest);
    CHECK_TEXT(parse(format, "1.0e999999999999999999999999"), cases[i].overflow);
    CHECK_TEXT(parse(format, "1.0e-999999999999999999999999"), "0x0");
    CHECK_TEXT(parse(format, "0.0e999999999999"), "0x0");
  }
  CHECK(!weft_float_find(WEFT_STR("f8"), &format) && !weft_float_find(WEFT_STR("f320"), &format));
}

static void test_parse(void) {
  static const conversion cases[] = {
      // Spellings.
      {WEFT_F16, "25", "0x4E40"},
      {WEFT_F16, "25.", "0x4E40"},
      {WEFT_F16, "0025.00", "0x4E40"},
      {WEFT_F16, "2.5E+1", "0x4E40"},
      {WEFT_F16, "0.025e3", "0x4E40"},
      {WEFT_F16, "2500e-2", "0x4E40"},
      {WEFT_F16, "-0.0", "0x8000"},
      // Ties go to even, and any further digit breaks them.
      {WEFT_F16, "2049.0", "0x6800"},
      {WEFT_F16, "2051.0", "0x6802"},
      {WEFT_F16, "2049.00000000000000000000000000000000000000000000000001", "0x6801"},
      {WEFT_F64, "9007199254740993.0", "0x4340000000000000"},
      {WEFT_F64, "9007199254740993.001", "0x4340000000000001"},
      {WEFT_F64, "4503599627370497.5", "0x4330000000000002"},
      {WEFT_F64, "1.0e23", "0x44B52D02C7E14AF6"},
      {WEFT_F4E2M1FN, "0.25", "0x0"},
      {WEFT_F4E2M1FN, "0.75", "0x2"},
      {WEFT_F4E2M1FN, "5.0", "0x6"},
      // Rounding through a double would get these wrong.
      {WEFT_F32, "1.00000005960464477539062500001", "0x3F800001"},
      {WEFT_F80, "0.1", "0x3FFBCCCCCCCCCCCCCCCD"},
      {WEFT_F80, "1.000000000000000000867361737988403547205962240695953369140625", "0x3FFF8000000000000008"},
      {WEFT_F128, "0.1", "0x3FFB999999999999999999999999999A"},
      {WEFT_F128, "2.0e400", "0x4530B4EC7F91973FF3CB1CCF26FBC178"},
      // Subnormals, and the step up to normals.
      {WEFT_F16, "2.98023223876953125e-8", "0x0"},
      {WEFT_F16, "2.98023223876953126e-8", "0x1"},
      {WEFT_F16, "6.102e-5", "0x400"},
      {WEFT_F64, "2.4703282292062327e-324", "0x0"},
      {WEFT_F64, "2.4703282292062328e-324", "0x1"},
      {WEFT_F64, "2.2250738585072011e-308", "0xFFFFFFFFFFFFF"},
      {WEFT_F64, "2.2250738585072012e-308", "0x10000000000000"},
      {WEFT_F80, "3.3621031431120935062e-4932", "0x18000000000000000"},
      // The edge of overflow.
      {WEFT_F16, "65519.999", "0x7BFF"},
      {WEFT_F16, "-65520.0", "0xFC00"},
      {WEFT_F64, "1.7976931348623158e308", "0x7FEFFFFFFFFFFFFF"},
      {WEFT_F64, "1.7976931348623159e308", "0x7FF0000000000000"},
      {WEFT_F8E4M3FN, "464.0", "0x7E"},
      {WEFT_F8E4M3FN, "-465.0", "0xFF"},
      {WEFT_F8E4M3FNUZ, "247.0", "0x7F"},
      {WEFT_F8E4M3FNUZ, "248.0", "0x80"},
      {WEFT_F6E2M3FN, "-7.75", "0x3F"},
      // Formats without -0, or without 0 and a sign.
      {WEFT_F8E5M2FNUZ, "-0.0", "0x0"},
      {WEFT_F8E5M2FNUZ, "-1.0e-60", "0x0"},
      {WEFT_F8E8M0FNU, "0.0", "0x0"},
      {WEFT_F8E8M0FNU, "-0.0", "0x0"},
      {WEFT_F8E8M0FNU, "8.8e-39", "0x0"},
      {WEFT_F8E8M0FNU, "8.9e-39", "0x1"},
      {WEFT_F8E8M0FNU, "3.0", "0x81"},
      {WEFT_F8E8M0FNU, "6.0", "0x82"},
      {WEFT_F8E8M0FNU, "-2.0", "out of range"},
  };
  for (size_t i = 0; i < WEFT_COUNT(cases); i++)
    CHECK_TEXT(parse(cases[i].format, cases[i].input), cases[i].output);
}

static void test_print(void) {
  static const conversion cases[] = {
      // Six digits.
      {WEFT_F32, "0x0", "0.000000e+00"},
      {WEFT_F32, "0x80000000", "-0.000000e+00"},
      {WEFT_F32, "0x3FC00000", "1.500000e+00"},
      {WEFT_F32, "0x3DCCCCCD", "1.000000e-01"},
      {WEFT_F64, "0x54B249AD2594C37D", "1.000000e+100"},
      {WEFT_F64, "0xC480F0CF064DD592", "-1.000000e+22"},
      {WEFT_F16, "0x1400", "9.765620e-04"},
      {WEFT_F16, "0x3555", "3.332520e-01"},
      // The cut leaves nothing to round, so the nearest six digits are missed.
      {WEFT_F32, "0x3F333333", "0.699999988"},
      {WEFT_F32, "0x3C23D70A", "0.00999999977"},
      {WEFT_F64, "0x3FE6666666666666", "0.69999999999999996"},
      // All the digits, with an exponent only to avoid more than three zeros.
      {WEFT_F32, "0xC640E500", "-12345.25"},
      {WEFT_F32, "0x4E932BFF", "1.23456704E+9"},
      {WEFT_F64, "0x3F543A2638F12FA5", "0.001234567"},
      {WEFT_F64, "0x3F202E84FA5A8C84", "1.234567E-4"},
      {WEFT_F64, "0x4206FEDFCB800000", "1.234567E+10"},
      {WEFT_F64, "0x44B52D02C7E14AF6", "9.9999999999999991E+22"},
      {WEFT_F64, "0x437B69B4BA630F35", "1.2345678901234568E+17"},
      {WEFT_F80, "0x3FFF8000000000000008", "1.00000000000000000087"},
      {WEFT_F128, "0x4000921FB54442D18469898CC51701B8", "3.1415926535897932384626433832795028"},
      // Digits that would spell an integer.
      {WEFT_F32, "0x4996B438", "0x4996B438"},
      {WEFT_F64, "0xC1D2657FD6000000", "0xC1D2657FD6000000"},
      // Not numbers.
      {WEFT_F16, "0xFC00", "0xFC00"},
      {WEFT_F32, "0x7FC00123", "0x7FC00123"},
      {WEFT_F64, "0xFFF0000000000001", "0xFFF0000000000001"},
      {WEFT_F8E4M3FN, "0xFF", "0xFF"},
      {WEFT_F8E5M2FNUZ, "0x80", "0x80"},
      {WEFT_F8E8M0FNU, "0xFF", "0xFF"},
      // An f80 with the wrong leading bit keeps its pattern, which mlir-opt would change.
      {WEFT_F80, "0x8000000000000000", "0x8000000000000000"},
      {WEFT_F80, "0x3FFF0000000000000001", "0x3FFF0000000000000001"},
  };
  for (size_t i = 0; i < WEFT_COUNT(cases); i++)
    CHECK_TEXT(print(cases[i].format, cases[i].input), cases[i].output);
}

// Returns a literal with 100,000 copies of a digit in its middle.
static const char *stretch(const char *start, char digit, const char *end) {
  enum { COPIES = 100000 };
  static char text[COPIES + 64];
  size_t size = strlen(start);
  memcpy(text, start, size + 1);
  memset(text + size, digit, COPIES);
  memcpy(text + size + COPIES, end, strlen(end) + 1);
  return text;
}

static void test_long_literals(void) {
  CHECK_TEXT(parse(WEFT_F64, stretch("9007199254740993.", '0', "")), "0x4340000000000000");
  CHECK_TEXT(parse(WEFT_F64, stretch("9007199254740993.", '0', "1")), "0x4340000000000001");
  CHECK_TEXT(parse(WEFT_F32, stretch("0.", '0', "1e100001")), "0x3F800000");
  CHECK_TEXT(parse(WEFT_F32, stretch("1", '0', ".0e-100000")), "0x3F800000");
  CHECK_TEXT(parse(WEFT_F32, stretch("1.0e", '0', "1")), "0x41200000");
  CHECK_TEXT(parse(WEFT_F32, stretch("", '9', ".0")), "0x7F800000");
  CHECK_TEXT(parse(WEFT_F128, stretch("0.", '3', "")), "0x3FFD5555555555555555555555555555");
}

static uint64_t next_random(uint64_t *state) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return *state ^ *state >> 32;
}

// Every pattern of the small formats, and a sample of the others.
static void test_read_back(weft_float_format format) {
  uint32_t width = weft_float_width(format);
  uint64_t count = width <= 16 ? UINT64_C(1) << width : width <= 64 ? 10000 : 300, state = 1;
  for (uint64_t i = 0; i < count; i++) {
    uint64_t bits[2] = {width <= 16 ? i : next_random(&state), 0};
    if (width > 64)
      bits[1] = next_random(&state) >> (128 - width);
    else
      bits[0] &= UINT64_MAX >> (64 - width);
    print_bits(format, bits);
  }
}

static void test_failing_allocations(void) {
  bool failed = true;
  for (int granted = 0; failed; granted++) {
    int budget = granted;
    weft_heap failing = {.allocator = check_failing_allocator(&budget)};
    weft_arena arena = {.heap = &failing};
    weft_buffer buffer = {.heap = &failing};
    uint64_t bits[2];
    weft_number_status status = weft_float_parse(bits, WEFT_F64, false, WEFT_STR("1.2345678e-300"), &arena);
    CHECK(status == (failing.exhausted ? WEFT_NUMBER_NO_MEMORY : WEFT_NUMBER_OK));
    weft_arena_free(&arena);
    if (status == WEFT_NUMBER_OK) {
      const uint64_t only_word = bits[0];
      weft_float_print(&buffer, &arena, WEFT_F64, &only_word);
      CHECK(buffer.failed == failing.exhausted && !arena.chunk);
    }
    failed = failing.exhausted;
    if (!failed)
      CHECK_TEXT(weft_buffer_text(&buffer), "1.2345677999999999E-300");
    weft_buffer_free(&buffer);
    weft_arena_free(&arena);
  }
}

int main(void) {
  test_formats();
  test_parse();
  test_print();
  test_long_literals();
  for (int format = 0; format < WEFT_FLOAT_FORMAT_COUNT; format++)
    test_read_back((weft_float_format)format);
  test_failing_allocations();
  weft_buffer_free(&out);
  weft_arena_free(&scratch);
  return check_status();
}
