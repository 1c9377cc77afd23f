// isa_overlap.c: finds two forms in one descriptor set that some bits would decode as.
//
// Two patterns overlap if they agree wherever both are fixed. There are many patterns but few masks, so for each pair
// of masks, the patterns of one are hashed by the bits that both masks fix, and those of the other are looked up.
#include "model/isa_check.h"

typedef struct group {
  weft_isa_bits mask;
  WEFT_VECTOR(const weft_isa_pattern *) patterns;
} group;

typedef WEFT_VECTOR(group *) groups;

static weft_str key_of(const weft_isa_bits *bits) { return (weft_str){(const char *)bits, sizeof *bits}; }

static weft_isa_bits both(weft_isa_bits a, weft_isa_bits b) {
  for (size_t i = 0; i < WEFT_ISA_WORD_LIMIT; i++)
    a.words[i] &= b.words[i];
  return a;
}

// Patterns are stored in the order written; the error goes to the later one.
static void report(weft_isa_checker *checker, const weft_isa_pattern *a, const weft_isa_pattern *b) {
  const weft_isa_pattern *earlier = a < b ? a : b, *later = a < b ? b : a;
  const weft_term *other = earlier->instruction->term;
  if (weft_model_error(checker->model, later->instruction->decl->value->loc, "'%s%s' has the same bits as '%s%s'",
                       later->instruction->term->text.data, later->suffix, other->text.data, earlier->suffix))
    weft_report(checker->model->context, WEFT_NOTE, other->loc, "'%s' is declared here", other->text.data);
}

static void compare_groups(weft_isa_checker *checker, weft_arena *scratch, const group *a, const group *b) {
  weft_isa_bits mask = both(a->mask, b->mask), *keys = WEFT_NEW(scratch, weft_isa_bits, a->patterns.count);
  weft_map seen = {0};
  for (uint32_t i = 0; keys && i < a->patterns.count; i++) {
    keys[i] = both(a->patterns.items[i]->bits, mask);
    const weft_isa_pattern *other = weft_map_get_text(&seen, key_of(&keys[i]));
    if (!other)
      weft_map_set_text(&seen, scratch, key_of(&keys[i]), a->patterns.items[i]);
    else if (a == b)
      report(checker, other, a->patterns.items[i]);
  }
  for (uint32_t i = 0; a != b && i < b->patterns.count; i++) {
    weft_isa_bits key = both(b->patterns.items[i]->bits, mask);
    const weft_isa_pattern *other = weft_map_get_text(&seen, key_of(&key));
    if (other)
      report(checker, other, b->patterns.items[i]);
  }
}

// The patterns of the instructions that need no more than `features`, by mask. Empty if memory runs out.
static groups group_by_mask(const weft_isa_checker *checker, weft_arena *scratch, uint64_t features) {
  groups all = {0};
  weft_map by_mask = {0};
  for (uint32_t i = 0; i < checker->patterns.count; i++) {
    const weft_isa_pattern *pattern = &checker->patterns.items[i];
    if (checker->instructions[pattern->instruction->index].features & ~features)
      continue;
    group *same = weft_map_get_text(&by_mask, key_of(&pattern->mask));
    if (!same && (!(same = WEFT_NEW(scratch, group, 1)) || !WEFT_PUSH(scratch, all, same) ||
                  !weft_map_set_text(&by_mask, scratch, key_of(&pattern->mask), same)))
      return (groups){0};
    same->mask = pattern->mask;
    if (!WEFT_PUSH(scratch, same->patterns, pattern))
      return (groups){0};
  }
  return all;
}

void weft_isa_check_overlaps(weft_isa_checker *checker) {
  weft_arena scratch = {.heap = checker->model->arena.heap};
  for (uint32_t set = 0; set < checker->machine->isa.sets.count; set++) {
    groups all = group_by_mask(checker, &scratch, checker->sets[set].features);
    weft_arena_mark mark = weft_arena_save(&scratch);
    for (uint32_t a = 0; a < all.count; a++) {
      for (uint32_t b = a; b < all.count; b++) {
        compare_groups(checker, &scratch, all.items[a], all.items[b]);
        weft_arena_rewind(&scratch, mark);
      }
    }
    weft_arena_free(&scratch);
  }
}
