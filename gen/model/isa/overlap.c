// overlap.c: finds two instructions in one descriptor set that some bits would decode as.
//
// Two patterns overlap if they agree wherever both are fixed. There are many patterns but few places for an opcode, so
// they are grouped by their key masks. For each pair of groups, the patterns of one are hashed by the bits that both
// keys have, and each of the other is compared with just those that share them.
#include "model/isa/check.h"

typedef struct group {
  weft_isa_bits mask;
  WEFT_VECTOR(const weft_isa_pattern *) patterns;
} group;

typedef WEFT_VECTOR(group *) groups;

// A pattern among those with one key.
typedef struct entry {
  weft_isa_bits key;
  const weft_isa_pattern *pattern;
  const struct entry *next;
} entry;

static weft_str key_of(const weft_isa_bits *bits) { return (weft_str){(const char *)bits, sizeof *bits}; }

static weft_isa_bits both(weft_isa_bits a, weft_isa_bits b) {
  for (size_t i = 0; i < WEFT_ISA_WORD_LIMIT; i++)
    a.words[i] &= b.words[i];
  return a;
}

// The forms of one instruction may overlap, as may the two halves of a pair. The error goes to the later one.
static bool report_overlap(weft_isa_checker *checker, const weft_isa_pattern *a, const weft_isa_pattern *b) {
  if (a->instruction == b->instruction || (a->slot && b->slot && a->slot != b->slot))
    return false;
  for (size_t i = 0; i < WEFT_ISA_WORD_LIMIT; i++)
    if ((a->bits.words[i] ^ b->bits.words[i]) & a->mask.words[i] & b->mask.words[i])
      return false;
  const weft_isa_pattern *earlier = a < b ? a : b, *later = a < b ? b : a;
  const weft_term *other = earlier->instruction->term;
  if (weft_model_error(checker->model, later->instruction->decl->value->loc, "'%s%s' has the same bits as '%s%s'",
                       later->instruction->term->text.data, later->suffix, other->text.data, earlier->suffix))
    weft_report(checker->model->context, WEFT_NOTE, other->loc, "'%s' is declared here", other->text.data);
  return true;
}

static void compare_with(weft_isa_checker *checker, const weft_isa_pattern *pattern, const entry *others) {
  while (others && !report_overlap(checker, others->pattern, pattern))
    others = others->next;
}

static void compare_groups(weft_isa_checker *checker, weft_arena *scratch, const group *a, const group *b) {
  weft_isa_bits mask = both(a->mask, b->mask);
  entry *entries = WEFT_NEW(scratch, entry, a->patterns.count);
  weft_map seen = {0};
  for (uint32_t i = 0; entries && i < a->patterns.count; i++) {
    entries[i] = (entry){both(a->patterns.items[i]->bits, mask), a->patterns.items[i], NULL};
    entries[i].next = weft_map_get_text(&seen, key_of(&entries[i].key));
    weft_map_set_text(&seen, scratch, key_of(&entries[i].key), &entries[i]);
    if (a == b)
      compare_with(checker, entries[i].pattern, entries[i].next);
  }
  for (uint32_t i = 0; a != b && i < b->patterns.count; i++) {
    weft_isa_bits key = both(b->patterns.items[i]->bits, mask);
    compare_with(checker, b->patterns.items[i], weft_map_get_text(&seen, key_of(&key)));
  }
}

// The patterns of the instructions that need no more than `features`, by key mask. Empty if memory runs out.
static groups group_by_mask(const weft_isa_checker *checker, weft_arena *scratch, uint64_t features) {
  groups all = {0};
  weft_map by_mask = {0};
  for (uint32_t i = 0; i < checker->patterns.count; i++) {
    const weft_isa_pattern *pattern = &checker->patterns.items[i];
    if (checker->instructions[pattern->instruction->index].features & ~features)
      continue;
    group *same = weft_map_get_text(&by_mask, key_of(&pattern->key_mask));
    if (!same && (!(same = WEFT_NEW(scratch, group, 1)) || !WEFT_PUSH(scratch, all, same) ||
                  !weft_map_set_text(&by_mask, scratch, key_of(&pattern->key_mask), same)))
      return (groups){0};
    same->mask = pattern->key_mask;
    if (!WEFT_PUSH(scratch, same->patterns, pattern))
      return (groups){0};
  }
  return all;
}

// Whether another set has all the instructions of this one, and will be checked in its place.
static bool is_within_another(const weft_isa_checker *checker, uint32_t set) {
  uint64_t features = checker->sets[set].features;
  for (uint32_t other = 0; other < checker->machine->isa.sets.count; other++)
    if (!(features & ~checker->sets[other].features) && (features != checker->sets[other].features || other < set))
      return true;
  return false;
}

void weft_isa_check_overlaps(weft_isa_checker *checker) {
  weft_arena scratch = {.heap = checker->model->arena.heap};
  for (uint32_t set = 0; set < checker->machine->isa.sets.count; set++) {
    if (is_within_another(checker, set))
      continue;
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
