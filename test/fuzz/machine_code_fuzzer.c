// machine_code_fuzzer.c: the input is machine code, for each machine. It is also tried as the text that
// `weft-mc --disassemble` reads.
//
// The decoder ignores some bits and every rule, so not all bytes come back. But an instruction that keeps the rules
// assembles, to one that prints the same, and one that breaks them does not.
#include "amdgpu/asm/asm.h"
#include "compiler.h"
#include "fuzz.h"
#include "machine.h"
#include "support/text.h"

static bool keeps_rules(const weft_isa_target *target, const weft_mc_packet *packet, weft_mc_problem *problem) {
  for (uint32_t i = 0; i < packet->count; i++)
    if (!weft_mc_check(target, &packet->items[i], problem))
      return false;
  return weft_mc_check_packet(target, packet, problem);
}

static void check_packet(const machine *self, const weft_mc_packet *packet, weft_heap *heap) {
  const weft_isa_target *target = &self->parser.target;
  weft_buffer text = {.heap = heap}, again = {.heap = heap};
  weft_mc_print(target, packet, &text);
  weft_buffer_put_char(&text, '\0');
  const char *cursor = text.data;
  weft_mc_packet parsed;
  weft_mc_problem problem;
  if (weft_mc_parse(&self->parser, &cursor, &parsed, &(weft_mc_pending){0}, &problem)) {
    require_round_trip(self, &parsed);
    weft_mc_print(target, &parsed, &again);
  } else {
    weft_mc_describe(target, &problem, &again);
  }
  bool is_same = weft_str_is(weft_buffer_text(&again), text.data) || is_lossy(weft_buffer_text(&text));
  bool is_legal = keeps_rules(target, packet, &problem);
  if (is_same != is_legal)
    fprintf(stderr, "%s\n%.*s\n", text.data, WEFT_STR_ARG(weft_buffer_text(&again)));
  REQUIRE(is_same == is_legal);
  weft_buffer_free(&text);
  weft_buffer_free(&again);
}

static void check_code(const machine *self, weft_str code, weft_heap *heap) {
  for (; code.size >= 4; code = weft_str_after(code, 4)) {
    weft_mc_packet packet;
    uint32_t size = weft_mc_decode(self->decoder, code, &packet);
    REQUIRE(size <= code.size);
    if (size)
      check_packet(self, &packet, heap);
  }
}

static void check_text(weft_context *context, weft_str text) {
  const weft_source *source = weft_source_add(context, "input", text);
  weft_buffer listing = {.heap = &context->heap};
  bool ok =
      source && weft_disassemble(context, source, machine_at(0)->parser.target, (weft_asm_listing){&listing, true});
  REQUIRE(outcome(context, ok) || !listing.size);
  weft_buffer_free(&listing);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  weft_str input = {(const char *)data, size};
  weft_context *context = open_context();
  for (uint32_t i = 0; i < MACHINE_COUNT; i++)
    check_code(machine_at(i), input, &context->heap);
  check_text(context, input);
  weft_context_destroy(context);
  return 0;
}
