// An op is spelt as a string of words, such that equivalent ops and no others have the same spelling. Hashing and
// comparing both work on that, so they cannot disagree. What is interned, or defined outside the op, is spelt as its
// address, which is even; a value or block inside the op is spelt as an odd number that gives its position.
#include "rewrite/equivalence.h"

#include "support/hash.h"

#include <stdlib.h>

typedef struct speller {
  weft_op_set *set;
  const weft_op *root;
  weft_op_spelling *words;
  bool has_failed;
} speller;

static void put(speller *self, uintptr_t word) { self->has_failed |= !WEFT_PUSH(self->set->arena, *self->words, word); }

// ---- Positions. A mark is believed only if `locals` agrees with it, so marks need no clearing.

static void number(speller *self, const void *local, uint32_t *mark) {
  *mark = self->set->locals.count;
  self->has_failed |= !WEFT_PUSH(self->set->arena, self->set->locals, local);
}

static void number_region(speller *self, const weft_region *region) {
  for (weft_block *block = region->first; block; block = block->next) {
    number(self, block, &block->mark);
    for (uint32_t i = 0; i < block->argument_count; i++)
      number(self, block->arguments[i], &block->arguments[i]->mark);
    for (weft_op *op = block->first; op; op = op->next)
      for (uint32_t i = 0; i < op->result_count; i++)
        number(self, &op->results[i], &op->results[i].mark);
  }
}

static void put_reference(speller *self, const void *target, uint32_t mark) {
  bool is_local = mark < self->set->locals.count && self->set->locals.items[mark] == target;
  put(self, is_local ? 2 * (uintptr_t)mark + 1 : (uintptr_t)target);
}

// ---- Spelling

static int compare_words(const void *a, const void *b) {
  uintptr_t left = *(const uintptr_t *)a, right = *(const uintptr_t *)b;
  return (left > right) - (left < right);
}

static void put_operands(speller *self, const weft_op *op) {
  put(self, op->operand_count);
  uint32_t start = self->words->count;
  for (uint32_t i = 0; i < op->operand_count; i++)
    put_reference(self, op->operands[i].value, op->operands[i].value->mark);
  if (op == self->root && weft_op_has(op, WEFT_TRAIT_COMMUTATIVE) && !self->has_failed)
    qsort(self->words->items + start, op->operand_count, sizeof(uintptr_t), compare_words);
}

static void put_op(speller *self, const weft_op *op);

// A zero ends the ops of a block, and another the blocks.
static void put_region(speller *self, const weft_region *region) {
  number_region(self, region);
  for (const weft_block *block = region->first; block; block = block->next) {
    put(self, (uintptr_t)block->argument_count + 1);
    for (uint32_t i = 0; i < block->argument_count; i++)
      put(self, (uintptr_t)block->arguments[i]->type);
    for (const weft_op *op = block->first; op; op = op->next)
      put_op(self, op);
    put(self, 0);
  }
  put(self, 0);
}

static void put_control(speller *self, const weft_op *op) {
  weft_edges edges = weft_op_edges(op);
  weft_regions regions = weft_op_regions(op);
  put(self, edges.count);
  for (uint32_t i = 0; i < edges.count; i++)
    put_reference(self, edges.items[i].block, edges.items[i].block->mark);
  put(self, regions.count);
  for (uint32_t i = 0; i < regions.count; i++)
    put_region(self, &regions.items[i]);
}

static void put_op(speller *self, const weft_op *op) {
  const weft_symbol_info *symbol = op == self->root ? op->kind->info->symbol : NULL;
  put(self, (uintptr_t)op->kind);
  put(self, (uintptr_t)op->extra);
  for (uint32_t i = 0; i < op->kind->slot_count; i++)
    put(self, symbol && i == symbol->name ? 0 : (uintptr_t)weft_op_slots(op)[i]);
  put(self, op->result_count);
  for (uint32_t i = 0; i < op->result_count; i++)
    put(self, (uintptr_t)op->results[i].type);
  put_operands(self, op);
  put_control(self, op);
}

static bool spell(weft_op_set *set, const weft_op *op, weft_op_spelling *words) {
  speller self = {.set = set, .root = op, .words = words};
  words->count = set->locals.count = 0;
  put_op(&self, op);
  return !self.has_failed;
}

static weft_str bytes_of(const weft_op_spelling *words) {
  return (weft_str){(const char *)words->items, words->count * sizeof(uintptr_t)};
}

// ---- The set

// A map takes any address but NULL as a key, and never follows it.
static const void *key_of(uintptr_t hash) { return (const void *)(hash | 1); } // NOLINT(performance-no-int-to-ptr)

bool weft_op_set_find(weft_op_set *set, const weft_op *op, weft_op_match *match) {
  if (!spell(set, op, &set->sought))
    return false;
  weft_str sought = bytes_of(&set->sought);
  *match = (weft_op_match){.hash = (uintptr_t)weft_hash_bytes(0, sought.data, sought.size)};
  const weft_op_set_entry *entry = weft_map_get(&set->by_hash, key_of(match->hash));
  for (; entry && !match->op; entry = entry->same_hash) {
    if (!spell(set, entry->op, &set->compared))
      return false;
    if (weft_str_equal(sought, bytes_of(&set->compared)))
      match->op = entry->op;
  }
  return true;
}

bool weft_op_set_add(weft_op_set *set, weft_op *op, weft_op_match match) {
  weft_op_set_entry *entry = set->unused ? set->unused : WEFT_NEW(set->arena, weft_op_set_entry, 1);
  weft_op_set_entry *same_hash = weft_map_get(&set->by_hash, key_of(match.hash));
  if (!entry || !weft_map_set(&set->by_hash, set->arena, key_of(match.hash), entry))
    return false;
  set->unused = entry->previous;
  *entry = (weft_op_set_entry){op, match.hash, same_hash, set->newest};
  set->newest = entry;
  return true;
}

void weft_op_set_rewind(weft_op_set *set, const weft_op_set_entry *kept) {
  while (set->newest != kept) {
    weft_op_set_entry *entry = set->newest;
    weft_map_set(&set->by_hash, set->arena, key_of(entry->hash), entry->same_hash); // needs no memory: the key is there
    set->newest = entry->previous;
    entry->previous = set->unused;
    set->unused = entry;
  }
}
