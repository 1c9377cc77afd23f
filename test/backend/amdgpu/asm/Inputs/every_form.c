// every_form.c: `every-form CPU` prints an instruction in each form of each row. It finds one by decoding seeded random
// bits under the form's fixed ones, and says so if none passes the checks.
#include "amdgpu.def.h"
#include "amdgpu/mc/mc.h"

#include <stdio.h>

enum { ATTEMPTS = 2000000 };

static uint32_t next_random(uint64_t *state) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return (uint32_t)(*state >> 32);
}

// Most fields are valid when they are zero, so some attempts set few bits.
static bool try_form(const weft_mc_decoder *decoder, const weft_isa_target *target, const weft_isa_instruction *row,
                     const weft_isa_form *form, uint64_t *state, weft_mc_packet *packet) {
  weft_isa_bits bits = form->fixed;
  weft_isa_deposit(&bits, form->opcode, row->opcode + form->opcode_offset);
  uint32_t words[WEFT_ISA_WORD_LIMIT + 1] = {0}, thinning = next_random(state) % 3;
  for (uint32_t i = 0; i < form->size; i++) {
    words[i] = next_random(state) & ~form->mask.words[i];
    for (uint32_t k = 0; k < thinning; k++)
      words[i] &= next_random(state);
    words[i] |= bits.words[i];
  }
  words[form->size] = 0x1234;
  weft_mc_problem problem;
  if (!weft_mc_decode(decoder, (weft_str){(const char *)words, sizeof words}, packet))
    return false;
  const weft_mc_instruction *found = &packet->items[form->slot == 2 ? packet->count - 1 : 0];
  return found->step.instruction == row && found->form == form && weft_mc_check(target, packet->items, &problem) &&
         weft_mc_check(target, &packet->items[packet->count - 1], &problem) &&
         weft_mc_check_packet(target, packet, &problem);
}

int main(int argc, char **argv) {
  const weft_isa *isa = weft_amdgpu_dialect.isa;
  weft_isa_target target = {isa, weft_isa_find_processor(isa, weft_str_of(argv[argc - 1]))->features, 32};
  weft_heap heap = {0};
  weft_arena arena = {.heap = &heap};
  weft_buffer out = {.heap = &heap};
  const weft_mc_decoder *decoder = weft_mc_decoder_create(&arena, target);
  uint64_t state = 1;
  for (const weft_isa_instruction *row = isa->instructions.items;
       row < isa->instructions.items + isa->instructions.count; row++) {
    for (uint32_t i = 0; i < row->forms.count && !(row->features & ~target.features); i++) {
      weft_mc_packet packet;
      int attempt = 0;
      while (attempt < ATTEMPTS && !try_form(decoder, &target, row, &row->forms.items[i], &state, &packet))
        attempt++;
      if (attempt == ATTEMPTS) {
        fprintf(stderr, "no bytes were found for form %u of %s\n", i, row->mnemonic);
        continue;
      }
      weft_buffer_put_char(&out, '\t');
      weft_mc_print(&target, &packet, &out);
      weft_buffer_put_char(&out, '\n');
    }
  }
  fwrite(out.data, 1, out.size, stdout);
  weft_buffer_free(&out);
  weft_arena_free(&arena);
  return 0;
}
