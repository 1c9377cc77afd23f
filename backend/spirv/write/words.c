// words.c: instructions as words, which are little-endian on every host (2.3, "Physical Layout").
#include "spirv/write/writer.h"

#include "weft/verify.h"

uint32_t weft_spirv_fail(weft_spirv_writer *self, const char *format, ...) {
  if (self->failed)
    return 0;
  self->failed = true;
  va_list arguments;
  va_start(arguments, format);
  const char *reason = weft_arena_vformat(&self->arena, format, arguments);
  va_end(arguments);
  if (reason)
    weft_op_report(self->context, self->op, "cannot be written as SPIR-V: %s", reason);
  return 0;
}

uint32_t weft_spirv_new_id(weft_spirv_writer *self) {
  if (self->last_id + 1 == WEFT_SPIRV_ID_LIMIT)
    return weft_spirv_fail(self, "the module has reached the limit of %d ids", WEFT_SPIRV_ID_LIMIT);
  return ++self->last_id;
}

void weft_spirv_patch(weft_buffer *section, size_t position, uint32_t word) {
  for (size_t i = 0; !section->failed && i < sizeof word; i++)
    section->data[position + i] = (char)(word >> 8 * i);
}

void weft_spirv_word(weft_spirv_draft draft, uint32_t word) {
  char bytes[] = {(char)word, (char)(word >> 8), (char)(word >> 16), (char)(word >> 24)};
  weft_buffer_put(draft.section, (weft_str){bytes, sizeof bytes});
}

weft_spirv_draft weft_spirv_begin(weft_spirv_writer *self, weft_spirv_section section, uint32_t opcode) {
  weft_spirv_draft draft = {&self->sections[section], self->sections[section].size, opcode};
  weft_spirv_word(draft, opcode);
  return draft;
}

void weft_spirv_string(weft_spirv_writer *self, weft_spirv_draft draft, weft_str text) {
  if (memchr(text.data, 0, text.size))
    weft_spirv_fail(self, "its name has a NUL in it");
  weft_buffer_put(draft.section, text);
  weft_buffer_put_repeated(draft.section, 0, 4 - text.size % 4);
}

void weft_spirv_literal(weft_spirv_draft draft, const weft_attr *number) {
  uint64_t bits = *weft_attr_words(number);
  weft_spirv_word(draft, (uint32_t)bits);
  if (weft_type_width(number->type) > 32)
    weft_spirv_word(draft, (uint32_t)(bits >> 32));
}

void weft_spirv_end(weft_spirv_writer *self, weft_spirv_draft draft) {
  size_t count = (draft.section->size - draft.start) / 4;
  if (count > WEFT_SPIRV_WORD_LIMIT)
    weft_spirv_fail(self, "it takes an instruction of more than %d words", WEFT_SPIRV_WORD_LIMIT);
  weft_spirv_patch(draft.section, draft.start, (uint32_t)count << 16 | draft.opcode);
  self->failed |= self->context->heap.exhausted;
}

void weft_spirv_put(weft_spirv_writer *self, weft_spirv_section section, const uint32_t *words, size_t count) {
  weft_spirv_draft draft = weft_spirv_begin(self, section, words[0]);
  for (size_t i = 1; i < count; i++)
    weft_spirv_word(draft, words[i]);
  weft_spirv_end(self, draft);
}

uint32_t weft_spirv_end_once(weft_spirv_writer *self, weft_spirv_draft draft, int id_position) {
  weft_spirv_end(self, draft);
  if (self->failed)
    return 0;
  weft_str words = {draft.section->data + draft.start, draft.section->size - draft.start};
  uint32_t *id = weft_map_get_text(&self->declared, words);
  if (id) {
    draft.section->size = draft.start;
    return *id;
  }
  id = WEFT_NEW(&self->arena, uint32_t, 1);
  words.data = weft_arena_copy(&self->arena, words);
  if (!id || !words.data || !weft_map_set_text(&self->declared, &self->arena, words, id))
    return weft_spirv_fail(self, "%s", weft_out_of_memory);
  if (id_position >= 0) {
    *id = weft_spirv_new_id(self);
    weft_spirv_patch(draft.section, draft.start + 4 * (size_t)(1 + id_position), *id);
  }
  return *id;
}
