// disassemble.c: lists the instructions in a text of bytes.
//
// Square brackets cut the bytes into runs, and no instruction spans two. After bytes that are no instruction, it goes
// on with the next word, or in brackets with the next run. Where a byte was in the text is worked out only for a
// warning.
#include "amdgpu/asm/listing.h"
#include "amdgpu/mc/scan.h"
#include "ir/context.h"

typedef struct run {
  uint32_t first; // of the bytes
  bool is_bracketed;
} run;

typedef struct disassembler {
  weft_context *context;
  const weft_source *source;
  uint8_t *bytes;
  uint32_t size;
  WEFT_VECTOR(run) runs; // and then an empty one
  const char *located;   // the text after as many bytes as `located_count`
  uint32_t located_count;
} disassembler;

static weft_loc loc_of(const disassembler *self, const char *position) {
  return self->source->start + (weft_loc)(position - self->source->text.data);
}

static bool is_separator(char c) { return c == ' ' || c == '\n' || c == ',' || c == '\t' || c == '\r'; }

static const char *skip_separators(const char *text) {
  while (is_separator(*text) || *text == '#')
    text += *text == '#' ? strcspn(text, "\n") : 1;
  return text;
}

// Nearly every byte is written as `0x1f` and a separator, so that has a path of its own.
static const char *read_usual_bytes(disassembler *self, const char *text) {
  uint8_t *out = self->bytes + self->size;
  for (unsigned high, low; text[0] == '0' && text[1] == 'x' && (high = weft_mc_digit_value(text[2])) < 16 &&
                           (low = weft_mc_digit_value(text[3])) < 16 && is_separator(text[4]);
       text += 5)
    *out++ = (uint8_t)(high << 4 | low);
  self->size = (uint32_t)(out - self->bytes);
  return text;
}

static bool read_bytes(disassembler *self) {
  weft_arena *arena = &self->context->scratch;
  const char *text = self->source->text.data, *end = text + self->source->text.size, *bracket = NULL;
  bool ok = WEFT_PUSH(arena, self->runs, (run){0});
  while ((text = skip_separators(read_usual_bytes(self, skip_separators(text)))) < end) {
    int64_t byte;
    const char *next = weft_mc_scan_number(text, &byte);
    if (*text == (bracket ? ']' : '[')) {
      bracket = bracket ? NULL : text;
      ok &= WEFT_PUSH(arena, self->runs, (run){self->size, bracket != NULL});
      text++;
    } else if (next && (uint64_t)byte <= UINT8_MAX && !weft_mc_is_word_part(*next)) {
      self->bytes[self->size++] = (uint8_t)byte;
      text = next;
    } else {
      ok = weft_error(self->context, loc_of(self, text), "expected a byte, such as 0xbf or 191");
      text += 1 + strcspn(text + 1, bracket ? "]\n" : "\n");
    }
  }
  if (bracket)
    return weft_error(self->context, loc_of(self, bracket), "this '[' is never closed");
  return ok && WEFT_PUSH(arena, self->runs, (run){.first = self->size});
}

// The bytes that it is asked about never go down.
static weft_loc locate(disassembler *self, uint32_t byte) {
  for (;; self->located_count++, self->located = weft_mc_skip_word(self->located)) {
    while (!weft_mc_is_digit(*(self->located = skip_separators(self->located))))
      self->located++;
    if (self->located_count == byte)
      return loc_of(self, self->located);
  }
}

bool weft_disassemble(weft_context *context, const weft_source *source, weft_isa_target target,
                      weft_asm_listing listing) {
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  disassembler self = {context, source, weft_arena_allocate(&context->scratch, source->text.size / 2 + 1),
                       .located = source->text.data};
  const weft_mc_decoder *decoder =
      self.bytes && read_bytes(&self) ? weft_mc_decoder_create(&context->scratch, target) : NULL;
  for (uint32_t i = 0; decoder && i + 1 < self.runs.count; i++) {
    for (uint32_t at = self.runs.items[i].first, end = self.runs.items[i + 1].first, size; at < end; at += size) {
      weft_mc_packet packet;
      const char *bytes = (const char *)self.bytes + at;
      size = weft_mc_decode(decoder, (weft_str){bytes, end - at}, &packet);
      if (!size) {
        weft_report(context, WEFT_WARNING, locate(&self, at), "invalid instruction encoding");
        size = self.runs.items[i].is_bracketed ? end - at : 4;
      } else if (listing.out) {
        weft_asm_list_packet(listing, &target, &packet, (weft_str){bytes, size});
      }
    }
  }
  weft_arena_rewind(&context->scratch, mark);
  return decoder != NULL;
}
