// support_test.c: arenas, vectors, maps, name stacks, buffers, suggestions and text.
#include "check.h"
#include "support/buffer.h"
#include "support/map.h"
#include "support/name_stack.h"
#include "support/suggest.h"
#include "support/text.h"

enum { MANY = 5000 };

static weft_heap heap;
static weft_arena arena = {.heap = &heap};

static void test_arena(void) {
  const char *kept = weft_arena_format(&arena, "%s%d", "kept", 1);
  weft_arena_mark mark = weft_arena_save(&arena);
  void *first = weft_arena_allocate(&arena, 3);
  for (size_t size = 0; size < 1 << 22; size = 2 * size + 1) {
    void *memory = weft_arena_allocate(&arena, size);
    CHECK((uintptr_t)memset(memory, 0xff, size) % 8 == 0);
  }
  weft_arena_rewind(&arena, mark);
  CHECK(weft_arena_allocate(&arena, 3) == first && *WEFT_NEW(&arena, uint64_t, 1) == 0);
  CHECK_TEXT(weft_str_of(kept), "kept1");
  for (int width = 1; width < 600; width++) {
    const char *text = weft_arena_format(&arena, "%*d", width, 7);
    CHECK(strlen(text) == (size_t)width && text[width - 1] == '7');
  }
  CHECK(!heap.exhausted && !WEFT_NEW(&arena, uint64_t, SIZE_MAX / 8 + 2) && heap.exhausted);
  heap.exhausted = false;
}

static void test_vector(void) {
  WEFT_VECTOR(int) numbers = {0};
  for (int i = 0; i < MANY; i++)
    CHECK(WEFT_PUSH(&arena, numbers, i));
  for (int i = 0; i < MANY; i++)
    CHECK(numbers.items[i] == i);
}

static void test_maps(void) {
  static char keys[MANY];
  weft_map by_address = {0}, by_text = {0};
  CHECK(!weft_map_get(&by_address, keys) && !weft_map_get_text(&by_text, WEFT_STR("")));
  for (int i = 0; i < MANY; i++) {
    CHECK(weft_map_set(&by_address, &arena, &keys[i], &keys[i]));
    CHECK(weft_map_set_text(&by_text, &arena, (weft_str){keys, (size_t)i}, &keys[i])); // they differ only in size
    if (i % 3 == 2)
      CHECK(weft_map_set(&by_address, &arena, &keys[i - 2], NULL));
  }
  for (int i = 0; i < MANY - 2; i++) {
    CHECK(weft_map_get(&by_address, &keys[i]) == (i % 3 ? &keys[i] : NULL));
    CHECK(weft_map_get_text(&by_text, (weft_str){keys + 1, (size_t)i}) == &keys[i]);
  }
}

static void test_name_stack(void) {
  weft_name_stack stack = {.heap = &heap};
  weft_name_entry seven = weft_name_key(WEFT_STR("7"));
  CHECK(!weft_name_find(&stack, &seven));
  for (uint32_t i = 0; i < MANY; i++) {
    weft_name_entry entry = weft_name_key(weft_str_of(weft_arena_format(&arena, "%u", i % 1000)));
    entry.count = i;
    CHECK(weft_name_push(&stack, entry));
  }
  for (uint32_t newest = MANY - 1000 + 7; newest < MANY; newest -= 1000) {
    CHECK(weft_name_find(&stack, &seven)->count == newest);
    weft_name_pop_to(&stack, newest);
  }
  CHECK(!weft_name_find(&stack, &seven));
  weft_name_stack_free(&stack);
}

static bool refuse(void *calls, const void *bytes, size_t size) {
  (void)bytes, (void)size;
  ++*(int *)calls;
  return false;
}

static void test_buffers(void) {
  weft_buffer all = {.heap = &heap}, stream = {.heap = &heap, .sink = weft_buffer_sink(&all)};
  weft_buffer_put_signed(&stream, INT64_MIN);
  weft_buffer_put_char(&stream, ' ');
  weft_buffer_put_unsigned(&stream, UINT64_MAX);
  weft_buffer_format(&stream, " %s ", "x");
  weft_buffer_put_hex(&stream, "\x0a\xf0", 2);
  CHECK(all.size == 0 && weft_buffer_flush(&stream));
  CHECK_TEXT(weft_buffer_text(&all), "-9223372036854775808 18446744073709551615 x 0AF0");
  all.size = 0;
  for (int i = 0; i < 3; i++)
    weft_buffer_put_repeated(&stream, 'x', 100000);
  CHECK(all.size > 0 && weft_buffer_flush(&stream) && all.size == 300000);

  int calls = 0;
  stream.sink = (weft_sink){refuse, &calls};
  for (int i = 0; i < 3; i++) {
    weft_buffer_put_text(&stream, "lost");
    CHECK(!weft_buffer_flush(&stream) && calls == 1);
  }
  weft_buffer_free(&stream);
  weft_buffer_free(&all);
}

static bool suggests(const char *typed, const char *text) {
  weft_suggestion suggestion = {.typed = weft_str_of(typed)};
  weft_suggest_consider(&suggestion, WEFT_STR("results"));
  weft_suggest_consider(&suggestion, WEFT_STR("result"));
  return strcmp(weft_suggest_text(&suggestion), text) == 0;
}

static void test_text(void) {
  CHECK(suggests("reslut", "; did you mean 'result'?") && suggests("RESULTS", "; did you mean 'results'?"));
  CHECK(suggests("region", "") && suggests("", ""));
  weft_str text = WEFT_STR("aab\r\n\nlast");
  CHECK(weft_str_find(text, WEFT_STR("ab")) == text.data + 1 && !weft_str_find(text, WEFT_STR("lasts")));
  CHECK_TEXT(weft_str_take_line(&text), "aab");
  CHECK_TEXT(weft_str_take_line(&text), "");
  CHECK_TEXT(weft_str_take_line(&text), "last");
  CHECK_TEXT(weft_str_trim(WEFT_STR(" \ta b\r\n")), "a b");
}

int main(void) {
  test_arena();
  test_vector();
  test_maps();
  test_name_stack();
  test_buffers();
  test_text();
  weft_arena_free(&arena);
  return check_status();
}
