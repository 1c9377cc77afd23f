// operand.c: reads and writes the items of operands, in registers and in the slots that hold what has been assigned.
#include "amdgpu/sim/engine.h"

// ---- Registers

// Word `w` of an operand is `words[w * word_step + lane * lane_step]`.
typedef struct view {
  uint32_t *words;
  size_t word_step, lane_step;
} view;

static view view_of(const weft_sim *sim, int32_t code) {
  size_t wave_size = sim->kernel.target.wave_size;
  int32_t vector = code - sim->pipeline.vgpr->code;
  return vector < 0 ? (view){sim->wave->scalars + code, 1, 0}
                    : (view){sim->wave->vectors + (size_t)vector * wave_size, wave_size, 1};
}

// An item of more than 32 bits is two whole words, and any other lies within one.
static uint64_t get_bits(view registers, uint64_t lane, uint32_t position, uint32_t width) {
  const uint32_t *word = registers.words + position / 32 * registers.word_step + lane * registers.lane_step;
  return width > 32 ? (uint64_t)word[registers.word_step] << 32 | *word : *word >> position % 32 & weft_sim_ones(width);
}

static void set_bits(view registers, uint64_t lane, uint32_t position, uint32_t width, uint64_t bits) {
  uint32_t *word = registers.words + position / 32 * registers.word_step + lane * registers.lane_step;
  *word = (*word & ~(uint32_t)(weft_sim_ones(width) << position % 32)) | (uint32_t)bits << position % 32;
  if (width > 32)
    word[registers.word_step] = (uint32_t)(bits >> 32);
}

uint64_t weft_sim_active_lanes(const weft_sim *sim) {
  return get_bits(view_of(sim, sim->pipeline.exec->code), 0, 0, sim->kernel.target.wave_size);
}

// ---- Items

static uint32_t position_of(const weft_sim_place *place, uint32_t item) {
  return item * place->item->bits + (place->flags & WEFT_ISA_HIGH ? 16 : 0);
}

static uint32_t width_of(const weft_sim *sim, const weft_sim_place *place) {
  return place->item->kind == WEFT_ISA_MASK ? sim->kernel.target.wave_size : place->item->bits;
}

// `keeps` is the bit of a mode that keeps denormals.
static bool flushes(const weft_sim *sim, const weft_isa_data *data, uint8_t keeps) {
  return data->kind == WEFT_ISA_FLOAT && !(sim->wave->denormal_mode >> (data->bits == 32 ? 0 : 2) & keeps);
}

static uint64_t written_bits(const weft_sim *sim, const weft_isa_data *data, weft_sim_number number) {
  uint64_t bits = weft_sim_to_bits(data, number);
  return flushes(sim, data, WEFT_SIM_KEEPS_DENORMAL_RESULTS) ? weft_sim_flush(data, bits) : bits;
}

weft_sim_number weft_sim_round(const weft_sim *sim, const weft_isa_data *data, weft_sim_number number) {
  return weft_sim_from_bits(data, written_bits(sim, data, number));
}

// The bits of an item, after `|x|` and `-x`. A constant stands for each word, or pair of words, of a longer operand.
static void read_bits(const weft_sim *sim, const weft_sim_place *place, uint32_t item, uint64_t lanes, uint64_t *bits) {
  uint32_t width = width_of(sim, place), position = position_of(place, item);
  uint64_t sign = UINT64_C(1) << (width - 1);
  uint64_t kept = place->flags & WEFT_ISA_ABSOLUTE ? sign - 1 : weft_sim_ones(width);
  uint64_t flipped = place->flags & WEFT_ISA_NEGATED ? sign : 0;
  if (place->code < 0) {
    WEFT_SIM_EACH_LANE(lanes) { bits[lane] = (place->constant >> position % 32 & kept) ^ flipped; }
  } else {
    view registers = view_of(sim, place->code);
    WEFT_SIM_EACH_LANE(lanes) { bits[lane] = (get_bits(registers, lane, position, width) & kept) ^ flipped; }
  }
}

static const weft_sim_slot *slot_of(const weft_sim *sim, const weft_sim_place *place, uint32_t item) {
  return place->slot < 0 ? NULL : &sim->slots[(uint32_t)place->slot + item];
}

void weft_sim_read(const weft_sim *sim, const weft_sim_action *action, uint32_t operand, weft_sim_integer item,
                   uint64_t lanes, weft_sim_number *values) {
  const weft_sim_place *place = &action->places[operand];
  const weft_isa_data *data = place->item;
  if (item < 0 || item >= place->item_count) {
    WEFT_SIM_EACH_LANE(lanes) { values[lane].integer = 0; }
    return;
  }
  const weft_sim_slot *slot = slot_of(sim, place, (uint32_t)item);
  if (slot) {
    WEFT_SIM_EACH_LANE(lanes & slot->lanes) { values[lane] = slot->values[lane]; }
    lanes &= ~slot->lanes;
  }
  uint64_t bits[WEFT_SIM_LANE_LIMIT];
  read_bits(sim, place, (uint32_t)item, lanes, bits);
  if (flushes(sim, data, WEFT_SIM_KEEPS_DENORMAL_SOURCES))
    WEFT_SIM_EACH_LANE(lanes) { bits[lane] = weft_sim_flush(data, bits[lane]); }
  if (data->kind == WEFT_ISA_MASK)
    WEFT_SIM_EACH_LANE(lanes) { values[lane].integer = bits[lane] >> lane & 1; }
  else if (data->kind == WEFT_ISA_UNSIGNED)
    WEFT_SIM_EACH_LANE(lanes) { values[lane].integer = bits[lane]; }
  else
    WEFT_SIM_EACH_LANE(lanes) { values[lane] = weft_sim_from_bits(data, bits[lane]); }
}

// A mask that has been assigned to: a bit for each lane that gave it something other than 0.
static uint64_t assigned_mask(const weft_sim_slot *slot) {
  uint64_t mask = 0;
  WEFT_SIM_EACH_LANE(slot->lanes) { mask |= (uint64_t)(slot->values[lane].integer != 0) << lane; }
  return mask;
}

void weft_sim_read_raw(const weft_sim *sim, const weft_sim_action *action, uint32_t operand, uint64_t lanes,
                       weft_sim_number *values) {
  const weft_sim_place *place = &action->places[operand];
  uint32_t width = width_of(sim, place);
  WEFT_SIM_EACH_LANE(lanes) { values[lane].integer = 0; }
  for (uint32_t item = 0; item < place->item_count && item * width < 64; item++) {
    uint64_t bits[WEFT_SIM_LANE_LIMIT];
    read_bits(sim, place, item, lanes, bits);
    const weft_sim_slot *slot = slot_of(sim, place, item);
    WEFT_SIM_EACH_LANE(slot ? lanes & slot->lanes : 0) {
      bits[lane] =
          place->item->kind == WEFT_ISA_MASK ? assigned_mask(slot) : weft_sim_to_bits(place->item, slot->values[lane]);
    }
    WEFT_SIM_EACH_LANE(lanes) { values[lane].integer |= bits[lane] << item * width; }
  }
}

void weft_sim_commit(weft_sim *sim, const weft_sim_action *action) {
  const weft_isa_instruction *instruction = action->step->instruction;
  for (uint32_t i = 0; i < instruction->operands.count; i++) {
    const weft_sim_place *place = &action->places[i];
    if (instruction->operands.items[i]->role != WEFT_ISA_RESULT || place->slot < 0 || place->code < 0)
      continue;
    view registers = view_of(sim, place->code);
    uint32_t width = width_of(sim, place);
    for (uint32_t item = 0; item < place->item_count; item++) {
      const weft_sim_slot *slot = slot_of(sim, place, item);
      uint32_t position = position_of(place, item);
      if (place->item->kind == WEFT_ISA_MASK)
        set_bits(registers, 0, 0, width, assigned_mask(slot));
      else
        WEFT_SIM_EACH_LANE(slot->lanes) {
          set_bits(registers, lane, position, width, written_bits(sim, place->item, slot->values[lane]));
        }
    }
  }
}
