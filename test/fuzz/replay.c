// Runs a fuzz target without libFuzzer: on some seeds, and then on mutants of them, which are the same each time.
//
//   replay TARGET MUTANTS FOLDER
//
// The seeds are FOLDER/0, FOLDER/1 and so on. The input that is being run is in FOLDER/last, so one that fails stays.
#include "fuzz.h"
#include "mutate.h"
#include "support/text.h"

#include <fcntl.h>
#include <unistd.h>

typedef int fuzz_target(const uint8_t *data, size_t size);

// The build defines FUZZ_TARGETS, and renames the function of each.
#define TARGET(name) fuzz_target fuzz_##name;
FUZZ_TARGETS
#undef TARGET

static fuzz_target *find_target(const char *wanted) {
#define TARGET(name)                                                                                                   \
  if (strcmp(wanted, #name) == 0)                                                                                      \
    return fuzz_##name;
  FUZZ_TARGETS
  return NULL;
}

// Its data is NULL if there is no such file.
static weft_str read_file(weft_arena *arena, const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file)
    return (weft_str){0};
  REQUIRE(fseek(file, 0, SEEK_END) == 0);
  size_t size = (size_t)ftell(file);
  char *data = WEFT_NEW(arena, char, size + 1);
  REQUIRE(data && fseek(file, 0, SEEK_SET) == 0 && fread(data, 1, size, file) == size && fclose(file) == 0);
  return (weft_str){data, size};
}

// The target gets an allocation of the input's size, so that a sanitizer sees it read too far.
static void run(fuzz_target *target, weft_str input, int last) {
  REQUIRE(pwrite(last, input.data, input.size, 0) == (ssize_t)input.size && ftruncate(last, (off_t)input.size) == 0);
  uint8_t *data = malloc(input.size + !input.size);
  REQUIRE(data);
  target(memcpy(data, input.data, input.size), input.size);
  free(data);
}

int main(int argc, char **argv) {
  enum { NAME = 1, MUTANTS, FOLDER, ARGUMENT_COUNT };
  REQUIRE(argc == ARGUMENT_COUNT);
  weft_heap heap = {0};
  weft_arena arena = {.heap = &heap};
  fuzz_target *target = find_target(argv[NAME]);
  int last = open(weft_arena_format(&arena, "%s/last", argv[FOLDER]), O_WRONLY | O_CREAT, 0666);
  REQUIRE(target && last >= 0);

  WEFT_VECTOR(weft_str) seeds = {0};
  for (weft_str seed; (seed = read_file(&arena, weft_arena_format(&arena, "%s/%u", argv[FOLDER], seeds.count))).data;) {
    WEFT_PUSH(&arena, seeds, seed);
    run(target, seed, last);
  }
  REQUIRE(seeds.count > 0);
  uint64_t random = 0;
  for (unsigned long count = strtoul(argv[MUTANTS], NULL, 10); count > 0; count--) {
    weft_arena_mark mark = weft_arena_save(&arena);
    weft_str mutant = seeds.items[random_below(&random, seeds.count)];
    do
      mutant = mutate(&random, &arena, mutant);
    while (random_below(&random, 4) == 0);
    run(target, mutant, last);
    weft_arena_rewind(&arena, mark);
  }
  weft_arena_free(&arena);
  return close(last);
}
