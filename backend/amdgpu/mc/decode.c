// decode.c: finds the packet that some bytes are.
//
// The top bits of the first word say which encoding it is, and so which of its other bits are the opcode. Those lead to
// a short chain of forms, and the first whose operands all make sense is the one.
#include "amdgpu/mc/notation.h"

enum { PREFIX_BITS = 9, PREFIX_SHIFT = 32 - PREFIX_BITS, PREFIX_COUNT = 1 << PREFIX_BITS, CODE_COUNT = 512 };
enum { LINKS_AT_ONCE = 256 };

typedef struct candidate {
  const weft_isa_instruction *instruction;
  const weft_isa_form *form;
  weft_isa_bits bits; // the form's fixed ones, and the opcode
  const struct candidate *next;
} candidate;

struct weft_mc_decoder {
  weft_isa_target target;
  uint32_t key_masks[PREFIX_COUNT]; // the bits of the first word that all the forms with a prefix fix
  weft_map chains;
  const candidate *second_halves;
  candidate *links; // the latest batch of them
  uint32_t link_count;
  const weft_isa_class *classes[CODE_COUNT];
};

// ---- The index

static const void *key_of(const weft_mc_decoder *self, uint32_t word) {
  uint32_t key = word & (self->key_masks[word >> PREFIX_SHIFT] | UINT32_MAX << PREFIX_SHIFT);
  // A map takes any address but NULL as a key, and never follows it. No form has every bit fixed at 1.
  return (const void *)(uintptr_t)~key; // NOLINT(performance-no-int-to-ptr)
}

static bool add_to_chain(weft_mc_decoder *self, weft_arena *arena, candidate form, uint32_t prefix) {
  const void *key = key_of(self, form.bits.words[0] | prefix << PREFIX_SHIFT);
  uint32_t place = self->link_count++ % LINKS_AT_ONCE;
  if (!place && !(self->links = WEFT_NEW(arena, candidate, LINKS_AT_ONCE)))
    return false;
  candidate *link = &self->links[place];
  *link = form;
  link->next = form.form->slot == 2 ? self->second_halves : weft_map_get(&self->chains, key);
  if (form.form->slot == 2)
    return (self->second_halves = link) != NULL;
  return weft_map_set(&self->chains, arena, key, link);
}

// The first round narrows the key masks, and the second fills the chains.
static bool add_form(weft_mc_decoder *self, weft_arena *arena, candidate form, int round) {
  weft_isa_deposit(&form.bits, form.form->opcode, form.instruction->opcode + form.form->opcode_offset);
  if (form.form->slot == 2)
    return !round || add_to_chain(self, arena, form, 0);
  uint32_t fixed = form.bits.words[0] >> PREFIX_SHIFT, loose = ~form.form->mask.words[0] >> PREFIX_SHIFT, subset = 0;
  do {
    if (!round)
      self->key_masks[fixed | subset] &= form.form->mask.words[0];
    else if (!add_to_chain(self, arena, form, fixed | subset))
      return false;
    subset = (subset - loose) & loose;
  } while (subset);
  return true;
}

const weft_mc_decoder *weft_mc_decoder_create(weft_arena *arena, weft_isa_target target) {
  weft_mc_decoder *self = WEFT_NEW(arena, weft_mc_decoder, 1);
  if (!self)
    return NULL;
  const weft_isa *isa = target.isa;
  self->target = target;
  memset(self->key_masks, 0xff, sizeof self->key_masks);
  for (const weft_isa_class *registers = isa->classes.items; registers < isa->classes.items + isa->classes.count;
       registers++)
    for (uint32_t i = 0; registers->code >= 0 && i < weft_isa_class_words(registers); i++)
      if (registers->code + i < CODE_COUNT)
        self->classes[registers->code + i] = registers;
  for (int round = 0; round < 2; round++) {
    for (uint32_t i = isa->instructions.count; i--;) { // a chain grows at its front
      const weft_isa_instruction *row = &isa->instructions.items[i];
      for (uint32_t k = row->features & ~target.features ? 0 : row->forms.count; k--;)
        if (!add_form(self, arena, (candidate){row, &row->forms.items[k], row->forms.items[k].fixed, NULL}, round))
          return NULL;
    }
  }
  return self;
}

// ---- Operands

static bool decode_constant(const weft_isa_operand *operand, const weft_isa_form *form, uint32_t code,
                            weft_isa_value *value) {
  const weft_isa_data *data = operand->data;
  if ((int32_t)code == data->literal) {
    value->flags |= WEFT_ISA_LITERAL;
    return operand->traits & WEFT_ISA_TAKES_LITERAL && !form->refuses_literal;
  }
  for (uint32_t i = 0; operand->traits & WEFT_ISA_TAKES_INLINE && i < data->inlines.count; i++) {
    const weft_isa_inline *run = &data->inlines.items[i];
    int64_t distance = (int64_t)code - run->code;
    if (distance >= 0 && distance <= (run->first < run->last ? run->last - run->first : run->first - run->last)) {
      value->number = run->first < run->last ? run->first + distance : run->first - distance;
      return true;
    }
  }
  return false;
}

static bool decode_place(const weft_mc_decoder *self, const weft_isa_operand *operand, const weft_isa_form *form,
                         weft_isa_binding binding, uint32_t code, weft_isa_value *value) {
  const weft_isa *isa = self->target.isa;
  if (operand->traits & WEFT_ISA_HAS_OFF_CODE && code == operand->fallback)
    return true;
  value->flags &= ~(uint32_t)WEFT_ISA_OFF;
  const weft_isa_class *registers = binding.part == WEFT_ISA_PART_NUMBER ? &isa->classes.items[binding.detail]
                                    : code < CODE_COUNT                  ? self->classes[code]
                                                                         : NULL;
  if (!registers)
    return decode_constant(operand, form, code, value);
  value->registers = registers;
  value->number = (int64_t)code - (binding.part == WEFT_ISA_PART_CODE ? registers->code : 0);
  if (binding.folds_half && registers->is_per_lane && value->number >= registers->count / 2) {
    value->number -= registers->count / 2;
    value->flags |= WEFT_ISA_HIGH;
  }
  return operand->classes & weft_isa_class_bit(isa, registers);
}

static bool finish_immediate(const weft_isa_operand *operand, weft_isa_value *value) {
  if (operand->least < 0 && value->number > operand->most)
    value->number += 2 * operand->least;
  return value->number >= operand->least && value->number <= operand->most &&
         (value->number == operand->fallback || weft_mc_find_spelling(operand->notation, (uint64_t)value->number));
}

// Sizes depend on immediates, so what is off for having no size is found last.
static bool finish_operands(const weft_mc_decoder *self, weft_mc_instruction *instruction, uint32_t immediates,
                            uint32_t absent) {
  weft_isa_step *step = &instruction->step;
  const weft_isa_operand *const *operands = step->instruction->operands.items;
  for (uint32_t i = 0; immediates >> i; i++)
    if (immediates >> i & 1 && !finish_immediate(operands[i], &step->values[i]))
      return false;
  for (uint32_t i = 0; absent >> i; i++)
    if (absent >> i & 1)
      step->values[i] = (weft_isa_value){.flags = WEFT_ISA_OFF};
  for (uint32_t i = 0; i < instruction->form->listed.count; i++) {
    uint32_t index = instruction->form->listed.items[i];
    if (operands[index]->counts && operands[index]->traits & WEFT_ISA_TAKES_OFF &&
        !weft_isa_words(&self->target, step, index))
      step->values[index] = (weft_isa_value){.flags = WEFT_ISA_OFF};
  }
  return weft_mc_check_registers(&self->target, instruction, &(weft_mc_problem){0});
}

// `first` is the other half, if this is the second of a pair.
static bool decode_operands(const weft_mc_decoder *self, const weft_isa_bits *bits, const weft_isa_step *first,
                            weft_mc_instruction *instruction) {
  weft_isa_step *step = &instruction->step;
  const weft_isa_form *form = instruction->form;
  uint32_t immediates = 0, absent = 0;
  for (uint32_t i = 0; i < form->bindings.count; i++) {
    weft_isa_binding binding = form->bindings.items[i];
    weft_isa_value *value = &step->values[binding.operand];
    uint32_t field = weft_isa_extract(bits, binding.field) << binding.shift, bit = UINT32_C(1) << binding.operand;
    if (binding.part == WEFT_ISA_PART_VALUE) {
      value->number = (immediates & bit ? value->number : 0) | field;
      immediates |= bit;
    } else if (binding.part == WEFT_ISA_PART_FLAG) {
      value->flags |= field ? binding.detail : 0;
    } else if (binding.part == WEFT_ISA_PART_PRESENT) {
      absent |= field ? 0 : bit;
    } else {
      field |= first ? ~(uint32_t)first->values[0].number & ((UINT32_C(1) << binding.shift) - 1) : 0;
      if (!decode_place(self, step->instruction->operands.items[binding.operand], form, binding, field, value))
        return false;
    }
  }
  for (uint32_t i = 0; i < form->givens.count; i++)
    step->values[form->givens.items[i].operand] = form->givens.items[i].value;
  return finish_operands(self, instruction, immediates, absent);
}

// ---- Packets

static bool decode_first_of(const weft_mc_decoder *self, const candidate *chain, const weft_isa_bits *bits,
                            size_t words, const weft_isa_step *first, weft_mc_instruction *instruction) {
  for (; chain; chain = chain->next) {
    uint32_t differences = chain->form->size > words;
    for (uint32_t i = 0; i < WEFT_ISA_WORD_LIMIT; i++)
      differences |= (bits->words[i] ^ chain->bits.words[i]) & chain->form->mask.words[i];
    if (differences)
      continue;
    instruction->form = chain->form;
    weft_isa_step_start(&instruction->step, self->target.isa, chain->instruction);
    if (decode_operands(self, bits, first, instruction))
      return true;
  }
  return false;
}

static uint32_t word_at(weft_str bytes, size_t index) {
  const uint8_t *at = (const uint8_t *)bytes.data + 4 * index;
  return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

uint32_t weft_mc_decode(const weft_mc_decoder *decoder, weft_str bytes, weft_mc_packet *packet) {
  size_t words = bytes.size / 4;
  weft_isa_bits bits = {0};
  for (size_t i = 0; i < words && i < WEFT_ISA_WORD_LIMIT; i++)
    bits.words[i] = word_at(bytes, i);
  const candidate *chain = weft_map_get(&decoder->chains, key_of(decoder, bits.words[0]));
  if (!decode_first_of(decoder, chain, &bits, words, NULL, &packet->items[0]))
    return 0;
  packet->count = packet->items[0].form->slot ? 2 : 1;
  if (packet->count == 2 &&
      !decode_first_of(decoder, decoder->second_halves, &bits, words, &packet->items[0].step, &packet->items[1]))
    return 0;
  uint32_t size = packet->items[0].form->size, has_literal = 0;
  for (uint32_t item = 0; item < packet->count; item++) {
    const weft_isa_form *form = packet->items[item].form;
    for (uint32_t i = 0; i < form->listed.count; i++) {
      weft_isa_value *value = &packet->items[item].step.values[form->listed.items[i]];
      if (!(value->flags & WEFT_ISA_LITERAL))
        continue;
      if (size == words)
        return 0;
      value->number = word_at(bytes, size);
      has_literal = 1;
    }
  }
  return 4 * (size + has_literal);
}
