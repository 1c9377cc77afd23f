// bigint_test.c: wide integers, mostly at the edges of words and of widths.
#include "check.h"
#include "support/bigint.h"

// With a chunk for each object, a sanitizer sees any overrun of scratch memory.
static weft_heap heap = {.allocator = {.chunk_size = 1}};
static weft_arena scratch = {.heap = &heap};
static weft_buffer out = {.heap = &heap};
static uint64_t words[(1 << 24) / 64];

static weft_number_status parse(uint32_t width, const char *digits) {
  return weft_bigint_parse(words, width, weft_str_of(digits));
}

static weft_str print(uint32_t width, bool is_signed) {
  out.size = 0;
  weft_bigint_print(&out, &scratch, words, width, is_signed);
  CHECK(!scratch.chunk);
  return weft_buffer_text(&out);
}

static void test_conversions(void) {
  static const struct {
    uint32_t width, active_bits;
    const char *digits, *as_unsigned, *as_signed;
  } cases[] = {
      {0, 0, "0", "0", "0"},
      {0, 0, "0x00", "0", "0"},
      {1, 1, "1", "1", "-1"},
      {8, 7, "000000000000000000000000127", "127", "127"},
      {8, 8, "0x00000000000000000000000080", "128", "-128"},
      {24, 24, "0xaBcDeF", "11259375", "-5517841"},
      {64, 64, "9223372036854775808", "9223372036854775808", "-9223372036854775808"},
      {64, 64, "18446744073709551615", "18446744073709551615", "-1"},
      {65, 64, "0xFFFFFFFFFFFFFFFF", "18446744073709551615", "18446744073709551615"},
      {65, 65, "18446744073709551616", "18446744073709551616", "-18446744073709551616"},
      {65, 65, "0x18000000000000000", "27670116110564327424", "-9223372036854775808"},
      {128, 0, "0", "0", "0"},
      {128, 100, "1000000000000000000000000000001", "1000000000000000000000000000001",
       "1000000000000000000000000000001"},
      {128, 128, "0x80000000000000000000000000000000", "170141183460469231731687303715884105728",
       "-170141183460469231731687303715884105728"},
      {128, 128, "0xFFFFFFFFFFFFFFFF0000000000000000", "340282366920938463444927863358058659840",
       "-18446744073709551616"},
  };
  for (size_t i = 0; i < WEFT_COUNT(cases); i++) {
    uint32_t width = cases[i].width;
    CHECK(parse(width, cases[i].digits) == WEFT_NUMBER_OK);
    CHECK_TEXT(print(width, false), cases[i].as_unsigned);
    CHECK_TEXT(print(width, true), cases[i].as_signed);
    CHECK(weft_bigint_active_bits(words, width) == cases[i].active_bits);
    CHECK(weft_bigint_is_zero(words, width) == (cases[i].active_bits == 0));
    CHECK(weft_bigint_is_negative(words, width) == (cases[i].as_signed[0] == '-'));
  }
}

static void test_out_of_range(void) {
  CHECK(parse(0, "1") == WEFT_NUMBER_OUT_OF_RANGE);
  CHECK(parse(8, "256") == WEFT_NUMBER_OUT_OF_RANGE);
  CHECK(parse(7, "0x80") == WEFT_NUMBER_OUT_OF_RANGE);
  CHECK(parse(65, "36893488147419103232") == WEFT_NUMBER_OUT_OF_RANGE);
  words[1] = 7;
  CHECK(parse(64, "18446744073709551616") == WEFT_NUMBER_OUT_OF_RANGE);
  CHECK(parse(64, "0x10000000000000000") == WEFT_NUMBER_OUT_OF_RANGE);
  CHECK(words[1] == 7);
}

static void test_negate(void) {
  uint64_t none[] = {0}, zero[] = {0, 0}, one[] = {1, 0}, carried[] = {0, 1, 0};
  weft_bigint_negate(none, 0);
  CHECK(none[0] == 0);
  weft_bigint_negate(zero, 70);
  CHECK(zero[0] == 0 && zero[1] == 0);
  weft_bigint_negate(one, 70);
  CHECK(one[0] == UINT64_MAX && one[1] == 63);
  weft_bigint_negate(carried, 129);
  CHECK(carried[0] == 0 && carried[1] == UINT64_MAX && carried[2] == 1);
}

// This would take minutes if the cost followed the width.
static void test_widest(void) {
  uint32_t width = (1 << 24) - 1;
  char text[3002] = "-";
  for (size_t i = 1; i < sizeof text - 1; i++)
    text[i] = (char)('0' + i * i % 10);
  CHECK(parse(width, text + 1) == WEFT_NUMBER_OK);
  CHECK_TEXT(print(width, true), text + 1);
  weft_bigint_negate(words, width);
  CHECK_TEXT(print(width, true), text);
}

static void test_failing_allocations(void) {
  const uint64_t value[] = {0, 1};
  bool failed = true;
  for (int granted = 0; failed; granted++) {
    int budget = granted;
    weft_heap failing = {.allocator = check_failing_allocator(&budget)};
    weft_arena arena = {.heap = &failing};
    weft_buffer buffer = {.heap = &failing};
    weft_bigint_print(&buffer, &arena, value, 128, true);
    failed = failing.exhausted;
    CHECK(buffer.failed == failed && !arena.chunk);
    if (!failed)
      CHECK_TEXT(weft_buffer_text(&buffer), "18446744073709551616");
    weft_buffer_free(&buffer);
    weft_arena_free(&arena);
  }
}

int main(void) {
  test_conversions();
  test_out_of_range();
  test_negate();
  test_widest();
  test_failing_allocations();
  weft_buffer_free(&out);
  weft_arena_free(&scratch);
  return check_status();
}
