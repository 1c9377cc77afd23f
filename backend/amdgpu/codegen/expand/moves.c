// moves.c: copies words.
//
// Of several moves that happen at once, one can be made when no other still needs what its destination holds. When none
// can, the rest form cycles, and one is broken by setting a word aside.
#include "amdgpu/codegen/expand/expander.h"

weft_code_op *weft_put_instruction(weft_expander *self, const weft_isa_instruction *instruction,
                                   const weft_word *operands, uint32_t count) {
  weft_isa_step step;
  weft_isa_step_start(&step, self->function->target.isa, instruction);
  for (uint32_t i = 0, given = 0; given < count && i < instruction->operands.count; i++) {
    if (instruction->operands.items[i]->traits & WEFT_ISA_IS_IMPLICIT)
      continue;
    step.values[i] = (weft_isa_value){operands[given].registers, operands[given].number, 0};
    given++;
  }
  return weft_code_insert(self->code, self->at.block, self->at.next, &step, self->at.loc);
}

weft_code_op *weft_put_job(weft_expander *self, weft_isa_job job, const weft_word *operands, uint32_t count) {
  const weft_isa_instruction *instruction = weft_amdgpu_job(self->function, job, self->at.loc);
  return instruction ? weft_put_instruction(self, instruction, operands, count) : NULL;
}

// ---- One word

static bool is_vector(weft_word word) { return word.kind == WEFT_IN_REGISTER && word.registers->is_per_lane; }
static bool is_flag(weft_word word) { return word.kind == WEFT_IN_REGISTER && word.registers->bits == 1; }
static bool has_lanes(weft_word word) { return is_vector(word) || word.kind == WEFT_IN_MEMORY; }
// Whether any instruction that takes a scalar can read it.
static bool is_scalar(weft_word word) { return word.kind != WEFT_IN_LANE && !has_lanes(word) && !is_flag(word); }

static bool put_copy(weft_expander *self, const weft_isa_class *registers, weft_word to, weft_word from) {
  if (!registers || !registers->move)
    return weft_error(self->function->context, self->at.loc, "this cannot be compiled: '%s' has no move",
                      to.registers->name);
  return weft_put_instruction(self, registers->move, (weft_word[]){to, from}, 2);
}

static int64_t largest_offset(const weft_isa_instruction *access) {
  int offset = weft_mc_find_operand(access, "offset");
  return offset < 0 ? 0 : access->operands.items[offset]->most;
}

bool weft_move_stack_pointer(weft_expander *self, int64_t distance) {
  weft_word pointer = weft_first_word(self->function->convention->stack);
  return WEFT_PUT_JOB(self, ADD, pointer, pointer, weft_constant_word(distance));
}

static bool put_access(weft_expander *self, weft_isa_job job, weft_word vector, int64_t offset);

// The stack pointer goes to the word and comes back. That overwrites the condition code, so that waits in the relay.
static bool put_far_access(weft_expander *self, weft_isa_job job, weft_word vector, int64_t offset) {
  weft_word condition = weft_register_word(self->function->pipeline.scc, 0), kept = {0};
  if (!self->is_at_edge && !(weft_find_spare(self, WEFT_SCALAR_RELAY, &kept) && weft_put_move(self, kept, condition)))
    return false;
  return weft_move_stack_pointer(self, offset) && put_access(self, job, vector, 0) &&
         weft_move_stack_pointer(self, -offset) && (self->is_at_edge || weft_put_move(self, condition, kept));
}

static bool put_access(weft_expander *self, weft_isa_job job, weft_word vector, int64_t offset) {
  const weft_amdgpu_function *function = self->function;
  weft_isa_step step;
  if (!weft_code_start(self->code, job, self->at.loc, &step))
    return false;
  weft_word base = {0};
  if (offset > largest_offset(step.instruction)) {
    if (!function->is_kernel)
      return put_far_access(self, job, vector, offset);
    if (!weft_find_spare(self, WEFT_SCALAR_RELAY, &base) || !weft_put_move(self, base, weft_constant_word(offset)))
      return false;
    offset = 0;
  } else if (!function->is_kernel) {
    base = weft_first_word(function->convention->stack);
  }
  weft_code_set(&step, job == WEFT_ISA_JOB_SCRATCH_LOAD ? "dst" : "data",
                (weft_isa_value){vector.registers, vector.number, 0});
  weft_code_set(&step, "offset", (weft_isa_value){.number = offset});
  if (base.registers)
    weft_code_set(&step, "saddr", (weft_isa_value){base.registers, base.number, 0});
  return weft_code_insert(self->code, self->at.block, self->at.next, &step, self->at.loc);
}

static bool relay(weft_expander *self, weft_purpose purpose, weft_word to, weft_word from) {
  weft_word spare;
  return weft_find_spare(self, purpose, &spare) && weft_put_move(self, spare, from) && weft_put_move(self, to, spare);
}

// `to` is in the class of most scalars, or `from` is a scalar too.
static bool put_scalar_move(weft_expander *self, weft_word to, weft_word from) {
  weft_word holder, lane;
  if (is_flag(from))
    return WEFT_PUT_JOB(self, SELECT, to, weft_constant_word(1), weft_constant_word(0));
  if (is_vector(from))
    return WEFT_PUT_JOB(self, READ_FIRST_LANE, to, from);
  if (from.kind == WEFT_IN_LANE)
    return weft_find_lane(self, from.number, &holder, &lane) && WEFT_PUT_JOB(self, READ_LANE, to, holder, lane);
  if (from.kind == WEFT_IN_MEMORY)
    return relay(self, WEFT_VECTOR_RELAY, to, from);
  return put_copy(self, to.registers->move ? to.registers : self->function->scalar, to, from);
}

bool weft_put_move(weft_expander *self, weft_word to, weft_word from) {
  weft_word holder, lane;
  if (to.kind == WEFT_IN_MEMORY)
    return is_vector(from) ? put_access(self, WEFT_ISA_JOB_SCRATCH_STORE, from, to.number)
                           : relay(self, WEFT_VECTOR_RELAY, to, from);
  if (is_vector(to) && from.kind == WEFT_IN_MEMORY)
    return put_access(self, WEFT_ISA_JOB_SCRATCH_LOAD, to, from.number);
  if (is_vector(to) && (is_vector(from) || is_scalar(from)))
    return put_copy(self, to.registers, to, from);
  if (is_scalar(to) && (to.registers == self->function->scalar || is_scalar(from)))
    return put_scalar_move(self, to, from);
  if (!is_scalar(from))
    return relay(self, WEFT_SCALAR_RELAY, to, from);
  if (is_flag(to))
    return WEFT_PUT_JOB(self, TEST_UNEQUAL, from, weft_constant_word(0));
  return weft_find_lane(self, to.number, &holder, &lane) && WEFT_PUT_JOB(self, WRITE_LANE, holder, from, lane);
}

bool weft_put_mask_move(weft_expander *self, weft_word to, weft_word from) {
  return self->function->target.wave_size > 32 ? WEFT_PUT_JOB(self, MOVE_PAIR, to, from) != NULL
                                               : weft_put_move(self, to, from);
}

// ---- Several

static bool is_same(weft_word a, weft_word b) {
  return a.kind == b.kind && a.registers == b.registers && a.number == b.number;
}

// What is known of a word that moves read or write.
typedef struct site {
  weft_word now;     // where its first contents are
  uint32_t readers;  // the moves that still need those
  weft_move *writer; // NULL once that has been made
} site;

typedef struct mover {
  weft_expander *expander;
  weft_arena arena;
  weft_map sites;
} mover;

static site *site_of(mover *self, weft_word word) {
  uintptr_t class_index =
      word.registers ? (uintptr_t)(word.registers - self->expander->function->target.isa->classes.items) : 0;
  uintptr_t code = ((uintptr_t)word.number * WEFT_ISA_CLASS_LIMIT + class_index) * 4 + word.kind;
  const void *key = (const void *)(code + 1); // NOLINT(performance-no-int-to-ptr): only a key
  site *found = weft_map_get(&self->sites, key);
  if (found)
    return found;
  if (!(found = WEFT_NEW(&self->arena, site, 1)) || !weft_map_set(&self->sites, &self->arena, key, found))
    return NULL;
  found->now = word;
  return found;
}

// Makes the move that writes a site, if nothing needs what is there, and then those that this frees in turn.
static bool fill(mover *self, site *place) {
  while (place && place->writer && (!place->readers || !is_same(place->now, place->writer->to))) {
    site *source = site_of(self, place->writer->from);
    if (!source || !weft_put_move(self->expander, place->writer->to, source->now))
      return false;
    place->writer = NULL;
    source->readers--;
    place = source;
  }
  return place != NULL;
}

static bool break_cycle(mover *self, site *place) {
  weft_word siding;
  if (!weft_find_spare(self->expander, has_lanes(place->now) ? WEFT_VECTOR_SIDING : WEFT_SCALAR_SIDING, &siding) ||
      !weft_put_move(self->expander, siding, place->now))
    return false;
  place->now = siding;
  return fill(self, place);
}

static bool put_in_order(weft_expander *expander, weft_moves moves) {
  if (moves.count == 1)
    return weft_put_move(expander, moves.items->to, moves.items->from);
  mover self = {expander, {.heap = expander->function->arena->heap}, {0}};
  bool ok = true;
  for (uint32_t i = 0; ok && i < moves.count; i++) {
    site *to = site_of(&self, moves.items[i].to), *from = site_of(&self, moves.items[i].from);
    if ((ok = to && from)) {
      to->writer = &moves.items[i];
      from->readers++;
    }
  }
  for (uint32_t i = 0; ok && i < moves.count; i++)
    ok = fill(&self, site_of(&self, moves.items[i].to));
  for (uint32_t i = 0; ok && i < moves.count; i++) {
    site *place = site_of(&self, moves.items[i].to);
    ok = place && (!place->writer || break_cycle(&self, place));
  }
  weft_arena_free(&self.arena);
  return ok;
}

// A function leaves alone the lanes that its caller had turned off, unless it has saved them.
static bool put_in_all_lanes(weft_expander *self, weft_moves moves) {
  weft_word lanes = weft_first_word(self->function->convention->lanes), current, all = weft_constant_word(-1);
  return weft_find_spare(self, WEFT_CURRENT_LANES, &current) &&
         (self->function->is_kernel || self->turns_lanes_on || weft_find_spare(self, WEFT_ENTRY_LANES, &all)) &&
         weft_put_mask_move(self, current, lanes) && weft_put_mask_move(self, lanes, all) &&
         put_in_order(self, moves) && weft_put_mask_move(self, lanes, current);
}

bool weft_put_moves(weft_expander *self, weft_moves moves, bool in_all_lanes) {
  uint32_t count = 0;
  bool writes_lanes = false;
  for (uint32_t i = 0; i < moves.count; i++) {
    if (is_same(moves.items[i].to, moves.items[i].from))
      continue;
    writes_lanes |= has_lanes(moves.items[i].to);
    moves.items[count++] = moves.items[i];
  }
  moves.count = count;
  return !count ||
         (in_all_lanes && writes_lanes && self->lanes_may_be_off ? put_in_all_lanes : put_in_order)(self, moves);
}
