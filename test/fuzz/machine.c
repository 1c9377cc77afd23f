#include "machine.h"

#include "amdgpu.def.h"
#include "compiler.h"
#include "fuzz.h"
#include "support/text.h"

enum { LARGEST_REQUEST = 1 << 20 };

static weft_heap heap;
static weft_arena arena = {.heap = &heap};

const machine *machine_at(uint32_t index) {
  static machine machines[MACHINE_COUNT];
  machine *self = &machines[index];
  if (!self->decoder) {
    const weft_isa *isa = weft_amdgpu_dialect.isa;
    self->processor = weft_isa_find_processor(isa, weft_str_of(index / 2 ? "gfx1100" : "gfx1150"));
    self->parser = (weft_mc_parser){{isa, self->processor->features, index % 2 ? 64 : 32}, .arena = &arena};
    self->decoder = weft_mc_decoder_create(&arena, self->parser.target);
    REQUIRE(self->decoder && weft_mc_parser_start(&self->parser));
  }
  return self;
}

bool is_lossy(weft_str listing) { return weft_str_find(listing, WEFT_STR("swizzle(BITMASK_PERM")); }

static weft_str encode(const weft_mc_packet *packet, uint8_t bytes[WEFT_MC_BYTE_LIMIT]) {
  return (weft_str){(const char *)bytes, weft_mc_encode(packet, bytes)};
}

enum { SPARE_WAIT_BIT = 1 << 3 }; // a number can set it, but as in llvm-mc no disassembly shows it

void require_round_trip(const machine *self, const weft_mc_packet *packet) {
  uint8_t first[WEFT_MC_BYTE_LIMIT], second[WEFT_MC_BYTE_LIMIT];
  weft_str bytes = encode(packet, first);
  weft_mc_packet decoded, parsed;
  REQUIRE(weft_mc_decode(self->decoder, bytes, &decoded) == bytes.size);
  if (strcmp(decoded.items->step.instruction->mnemonic, "s_waitcnt") == 0)
    first[0] &= (uint8_t)~SPARE_WAIT_BIT;
  weft_buffer text = {.heap = &heap};
  weft_mc_print(&self->parser.target, &decoded, &text);
  weft_buffer_put_char(&text, '\0');
  const char *cursor = text.data;
  bool is_same = weft_mc_parse(&self->parser, &cursor, &parsed, &(weft_mc_pending){0}, &(weft_mc_problem){0}) &&
                 !*cursor && (weft_str_equal(encode(&parsed, second), bytes) || is_lossy(weft_buffer_text(&text)));
  if (!is_same)
    fprintf(stderr, "%s\n", text.data);
  REQUIRE(is_same);
  weft_buffer_free(&text);
}

static void *resize_small(void *state, void *memory, size_t size) {
  (void)state;
  if (size)
    return size <= LARGEST_REQUEST ? realloc(memory, size) : NULL;
  free(memory);
  return NULL;
}

weft_context *open_small_context(void) {
  weft_context *context = open_context();
  context->heap.allocator.resize = resize_small;
  return context;
}
