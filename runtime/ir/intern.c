// intern.c: the hash table that makes equal terms one pointer.
//
// A slot keeps its term's hash, so a probe that misses, and growing the table, never touch the terms.
#include "ir/context.h"
#include "support/hash.h"

struct weft_intern_slot {
  uint64_t hash;
  const weft_attr *attr;
};

static uint64_t hash_parts(const weft_attr_parts *parts) {
  uint64_t hash = weft_hash_word((uint64_t)parts->kind << 56 ^ (uintptr_t)parts->type, (uint64_t)parts->number * 31);
  for (uint32_t i = 0; i < parts->children.count; i++)
    hash = weft_hash_pointer(hash, parts->children.items[i]);
  return parts->bytes.size ? weft_hash_bytes(hash, parts->bytes.data, parts->bytes.size) : hash;
}

static bool has_parts(const weft_attr *attr, const weft_attr_parts *parts) {
  if (attr->kind != parts->kind || attr->number != parts->number || attr->type != parts->type ||
      attr->count != parts->children.count)
    return false;
  for (uint32_t i = 0; i < attr->count; i++)
    if (attr->children[i] != parts->children.items[i])
      return false;
  return weft_str_equal(weft_attr_bytes(attr), parts->bytes);
}

static weft_intern_slot *free_slot(weft_intern_slot *slots, size_t capacity, uint64_t hash) {
  while (slots[hash & (capacity - 1)].attr)
    hash++;
  return &slots[hash & (capacity - 1)];
}

static bool grow_table(weft_context *context) {
  size_t capacity = context->interned_capacity ? 2 * context->interned_capacity : 512;
  weft_intern_slot *slots = weft_heap_zeroed(&context->heap, capacity, sizeof *slots);
  if (!slots)
    return false;
  for (size_t i = 0; i < context->interned_capacity; i++)
    if (context->interned[i].attr)
      *free_slot(slots, capacity, context->interned[i].hash) = context->interned[i];
  weft_heap_free(&context->heap, context->interned);
  context->interned = slots;
  context->interned_capacity = capacity;
  return true;
}

// Adds a part to the summaries of the term that holds it.
static void summarize(weft_attr *attr, const weft_attr *part) {
  if (!part)
    return;
  attr->kinds |= part->kinds;
  attr->weight = part->weight < UINT32_MAX - attr->weight ? attr->weight + part->weight : UINT32_MAX;
  if (part->depth >= attr->depth)
    attr->depth = part->depth < UINT16_MAX ? (uint16_t)(part->depth + 1) : UINT16_MAX;
}

static const weft_attr *create(weft_context *context, const weft_attr_parts *parts) {
  size_t size = sizeof(weft_attr) + parts->children.count * sizeof(weft_attr *) + parts->bytes.size + 1;
  weft_attr *attr = weft_arena_allocate(&context->arena, parts->bytes.size < UINT32_MAX ? size : SIZE_MAX);
  if (!attr)
    return NULL;
  *attr = (weft_attr){.kinds = WEFT_KIND_BIT(parts->kind),
                      .kind = (uint8_t)parts->kind,
                      .depth = 1,
                      .weight = 1,
                      .count = parts->children.count,
                      .size = (uint32_t)parts->bytes.size,
                      .number = parts->number,
                      .type = parts->type};
  summarize(attr, attr->type);
  for (uint32_t i = 0; i < attr->count; i++) {
    attr->children[i] = parts->children.items[i];
    summarize(attr, attr->children[i]);
  }
  char *bytes = (char *)(attr->children + attr->count);
  if (attr->size)
    memcpy(bytes, parts->bytes.data, attr->size);
  bytes[attr->size] = '\0';
  return attr;
}

static const weft_attr *intern(weft_context *context, const weft_attr_parts *parts) {
  if (context->interned_count >= context->interned_capacity / 4 * 3 && !grow_table(context))
    return NULL;
  uint64_t hash = hash_parts(parts);
  weft_intern_slot *slot;
  for (uint64_t i = hash; (slot = &context->interned[i & (context->interned_capacity - 1)])->attr; i++)
    if (slot->hash == hash && has_parts(slot->attr, parts))
      return slot->attr;

  const weft_attr *attr = create(context, parts);
  if (attr) {
    *slot = (weft_intern_slot){hash, attr};
    context->interned_count++;
    context->interned_kinds |= attr->kinds;
  }
  return attr;
}

const weft_attr *weft_attr_intern(weft_context *context, const weft_attr_parts *parts) {
  const weft_attr *result = intern(weft_shared_enter(context), parts);
  weft_shared_leave(context);
  return result;
}
