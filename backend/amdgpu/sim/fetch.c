// fetch.c: decodes each packet once, checks what can be checked without running it, and works out where its operands
// are.
#include "amdgpu/sim/engine.h"

#include <inttypes.h>

// ---- Operands

// What the registers that never change hold; `null` is not among them.
static uint64_t fixed_register(const weft_isa_class *registers) {
  static const struct {
    const char *name;
    uint32_t high, low;
  } apertures[] = {
      {"src_shared_base", WEFT_SIM_SHARED_APERTURE, 0},
      {"src_shared_limit", WEFT_SIM_SHARED_APERTURE, UINT32_MAX},
      {"src_private_base", WEFT_SIM_PRIVATE_APERTURE, 0},
      {"src_private_limit", WEFT_SIM_PRIVATE_APERTURE, UINT32_MAX},
  };
  for (size_t i = 0; i < WEFT_COUNT(apertures); i++)
    if (strcmp(apertures[i].name, registers->name) == 0)
      return (uint64_t)apertures[i].high << 32 | apertures[i].low;
  return 0;
}

static uint64_t constant_of(const weft_isa_data *data, const weft_isa_value *value) {
  if (value->registers)
    return fixed_register(value->registers);
  if (!(value->flags & WEFT_ISA_LITERAL))
    return value->flags & WEFT_ISA_OFF ? 0 : (uint64_t)value->number;
  uint32_t word = (uint32_t)value->number;
  return data->literal_is_high ? (uint64_t)word << 32 : data->kind == WEFT_ISA_SIGNED ? (uint64_t)(int32_t)word : word;
}

static weft_sim_place place_of(const weft_sim *sim, const weft_isa_step *step, uint32_t index) {
  const weft_isa_data *data = step->instruction->operands.items[index]->data, *item = weft_isa_item(data);
  const weft_isa_value *value = &step->values[index];
  uint32_t bits = weft_isa_operand_bits(&sim->kernel.target, step, index);
  return (weft_sim_place){.item = item,
                          .constant = constant_of(data, value),
                          .code = weft_mc_register_code(&sim->pipeline, value),
                          .item_count = data->kind == WEFT_ISA_MASK ? 1 : bits / item->bits,
                          .flags = value->flags,
                          .slot = -1};
}

// ---- Statements

// A copy of `expr`, which may be NULL, less the arms that the modifiers rule out. If memory runs out, `expr` serves.
static const weft_isa_expr *prune(weft_sim *sim, const weft_isa_step *step, const weft_isa_expr *expr) {
  if (!expr || !expr->arguments[0])
    return expr;
  if (expr->function == WEFT_ISA_IF_FUNCTION && weft_isa_is_static(expr->arguments[0]))
    return prune(sim, step, expr->arguments[weft_isa_compute(&sim->kernel.target, step, expr->arguments[0]) ? 1 : 2]);
  weft_isa_expr pruned = *expr;
  for (uint32_t i = 0; i < WEFT_ISA_ARGUMENT_LIMIT; i++)
    pruned.arguments[i] = prune(sim, step, expr->arguments[i]);
  if (memcmp(pruned.arguments, expr->arguments, sizeof pruned.arguments) == 0)
    return expr;
  weft_isa_expr *copy = WEFT_NEW(sim->arena, weft_isa_expr, 1);
  return copy ? memcpy(copy, &pruned, sizeof pruned) : expr;
}

// Returns false if memory runs out.
static bool prepare(weft_sim *sim, weft_sim_site *site, const weft_isa_step *step, weft_sim_action *action) {
  const weft_isa_instruction *instruction = step->instruction;
  action->step = step;
  if (!(action->places = WEFT_NEW(sim->arena, weft_sim_place, instruction->operands.count)))
    return false;
  for (uint32_t i = 0; i < instruction->operands.count; i++)
    if (instruction->operands.items[i]->role != WEFT_ISA_IMMEDIATE)
      action->places[i] = place_of(sim, step, i);
  weft_isa_statements eval = sim->kernel.semantics->evals[instruction - sim->kernel.target.isa->instructions.items];
  for (uint32_t i = 0; i < eval.count; i++) {
    weft_isa_statement statement = eval.items[i];
    statement.guard = prune(sim, step, statement.guard);
    if (statement.guard && weft_isa_is_static(statement.guard)) {
      if (!weft_isa_compute(&sim->kernel.target, step, statement.guard))
        continue;
      statement.guard = NULL;
    }
    statement.value = prune(sim, step, statement.value);
    if (!WEFT_PUSH(sim->arena, action->statements, statement))
      return false;
    if (statement.value->function == WEFT_ISA_DISPLACE_FUNCTION)
      site->displacement = statement.value;
    weft_sim_place *place = statement.operand == WEFT_ISA_NO_OPERAND ? NULL : &action->places[statement.operand];
    if (place && place->slot < 0) {
      place->slot = (int32_t)site->slot_count;
      site->slot_count += place->item_count;
    }
  }
  return true;
}

// A list is computed into spare slots, after those of the site, before any of it is assigned.
static bool reserve_slots(weft_sim *sim, const weft_sim_site *site) {
  if (2 * site->slot_count <= sim->slot_capacity)
    return true;
  size_t alignment = _Alignof(weft_sim_slot), count = 4 * (size_t)site->slot_count;
  char *bytes = weft_arena_allocate(sim->arena, count * sizeof(weft_sim_slot) + alignment);
  if (!bytes)
    return false;
  sim->slots = (weft_sim_slot *)(bytes + -(uintptr_t)bytes % alignment);
  sim->slot_capacity = (uint32_t)count;
  return true;
}

// ---- Checks

static bool report_problem(weft_sim *sim, const weft_mc_problem *problem) {
  weft_buffer text = {.heap = sim->arena->heap};
  weft_mc_describe(&sim->kernel.target, problem, &text);
  return weft_sim_fail(sim, WEFT_SIM_NO_LANE, "illegal instruction: %s", weft_sim_keep_text(sim, &text));
}

static bool check_registers(weft_sim *sim, const weft_mc_packet *packet) {
  weft_mc_problem problem;
  for (uint32_t i = 0; i < packet->count; i++)
    if (!weft_mc_check_registers(&sim->kernel.target, &packet->items[i], &problem))
      return report_problem(sim, &problem);
  return true;
}

static bool check_packet(weft_sim *sim, const weft_mc_packet *packet) {
  weft_mc_problem problem;
  for (const weft_mc_instruction *item = packet->items; item < packet->items + packet->count; item++) {
    if (!item->step.instruction->has_eval)
      return weft_sim_fail(sim, WEFT_SIM_NO_LANE, "the simulator does not run '%s'", item->step.instruction->mnemonic);
    if (!weft_mc_check(&sim->kernel.target, item, &problem))
      return report_problem(sim, &problem);
  }
  return weft_mc_check_packet(&sim->kernel.target, packet, &problem) || report_problem(sim, &problem);
}

static bool check_allocation(weft_sim *sim, const weft_mc_usage *usage) {
  for (uint32_t i = 0; i < usage->run_count; i++) {
    const weft_mc_run *run = &usage->runs[i];
    uint32_t last = run->first + run->count - 1U;
    if (run->is_vector && last - (uint32_t)sim->pipeline.vgpr->code >= sim->kernel.vgpr_count)
      return weft_sim_fail(sim, WEFT_SIM_NO_LANE, "%s is beyond the %u vector registers that the kernel asks for",
                           weft_sim_register_name(sim, last), sim->kernel.vgpr_count);
  }
  return true;
}

// ---- Sites

static bool run_out_of_memory(weft_sim *sim) {
  sim->has_failed = true;
  return false;
}

// Makes a packet the running wave's site.
static bool enter(weft_sim *sim, const weft_mc_packet *packet, uint64_t next_address) {
  weft_sim_site *site = WEFT_NEW(sim->arena, weft_sim_site, 1);
  if (!site)
    return run_out_of_memory(sim);
  site->packet = *packet;
  site->address = sim->wave->address;
  site->next_address = next_address;
  sim->wave->site = site;
  if (!check_registers(sim, packet))
    return false;
  weft_mc_usage_of(&sim->pipeline, packet, &site->usage);
  if (!check_allocation(sim, &site->usage))
    return false;
  for (uint32_t i = 0; i < packet->count; i++)
    if (!prepare(sim, site, &site->packet.items[i].step, &site->actions[i]))
      return run_out_of_memory(sim);
  return reserve_slots(sim, site) || run_out_of_memory(sim);
}

static bool decode(weft_sim *sim, weft_str bytes, const weft_sim_site *previous) {
  weft_mc_packet packet;
  uint32_t size = weft_mc_decode(sim->decoder, bytes, &packet);
  if (!size) {
    weft_sim_fail(sim, WEFT_SIM_NO_LANE, "these bytes are no instruction");
    return weft_sim_note(sim, previous, "the wave came from here");
  }
  return enter(sim, &packet, sim->wave->address + size) && check_packet(sim, &packet) &&
         (weft_map_set(&sim->sites, sim->arena, bytes.data, sim->wave->site) || run_out_of_memory(sim));
}

bool weft_sim_fetch(weft_sim *sim) {
  weft_sim_wave *wave = sim->wave;
  weft_sim_site *previous = wave->site;
  if (previous && previous->successor && previous->successor->address == wave->address) {
    wave->site = previous->successor;
    return true;
  }
  const weft_sim_region *region = weft_sim_nearest_region(sim->memory, wave->address);
  uint64_t offset = region ? wave->address - region->address : 0;
  if (!region || !region->is_code || offset >= region->size || wave->address % 4)
    return weft_sim_fail(sim, WEFT_SIM_NO_LANE, "the wave goes on to 0x%" PRIx64 ", which is %s", wave->address,
                         wave->address % 4 ? "not a multiple of 4" : "outside the code");
  weft_str bytes = {(const char *)region->bytes + offset, region->size - offset};
  wave->site = weft_map_get(&sim->sites, bytes.data);
  if (!wave->site && !decode(sim, bytes, previous))
    return false;
  if (previous)
    previous->successor = wave->site;
  return true;
}

// ---- Registers that are chosen as the wave runs

static bool move_operands(weft_sim *sim, weft_isa_step *step, const uint64_t distances[2]) {
  for (uint32_t i = 0, moved = 0; i < step->instruction->operands.count && moved < 2; i++) {
    weft_isa_value *value = &step->values[i];
    if (step->instruction->operands.items[i]->role == WEFT_ISA_IMMEDIATE ||
        step->instruction->operands.items[i]->traits & WEFT_ISA_IS_IMPLICIT)
      continue;
    uint64_t distance = distances[moved++];
    if (distance && (!value->registers || distance >= weft_isa_class_words(value->registers) - (uint64_t)value->number))
      return weft_sim_fail(sim, WEFT_SIM_NO_LANE, "an index of %" PRIu64 " leads past the last register", distance);
    value->number += (int64_t)distance;
  }
  return true;
}

bool weft_sim_displace(weft_sim *sim, uint64_t first, uint64_t second) {
  const weft_sim_site *site = sim->wave->site;
  uint64_t numbers[] = {first, second, site->address};
  weft_str key = {(const char *)numbers, sizeof numbers};
  weft_sim_site *known = weft_map_get_text(&sim->displaced_sites, key);
  if (known) {
    sim->wave->site = known;
    return true;
  }
  weft_mc_packet packet = site->packet;
  if (!move_operands(sim, &packet.items[0].step, numbers) || !enter(sim, &packet, site->next_address))
    return false;
  key.data = weft_arena_copy(sim->arena, key);
  return (key.data && weft_map_set_text(&sim->displaced_sites, sim->arena, key, sim->wave->site)) ||
         run_out_of_memory(sim);
}
