// evaluate.c: interprets the statements of docs/semantics.md.
//
// An expression is computed for a set of lanes at once, so the tree is walked once for a whole wave, and a choice
// splits the set between its arms. The recursion is only as deep as the tables, which the generator limits.
#include "amdgpu/sim/engine.h"

#include <math.h>

typedef weft_sim_number number;
typedef number lane_values[WEFT_SIM_LANE_LIMIT];

enum { LIST_LIMIT = 4096 }; // items, whatever a register says

typedef struct evaluator {
  weft_sim *sim;
  const weft_sim_action *action;
  uint64_t lanes; // that have not skipped
  int64_t variables[WEFT_ISA_VARIABLE_LIMIT];
  number old;
} evaluator;

// Writes `values` only in `lanes`.
static void evaluate(evaluator *self, const weft_isa_expr *expr, uint64_t lanes, number *values);

static uint64_t only(uint64_t lane) { return UINT64_C(1) << lane; }

static int32_t blamed(const evaluator *self, uint64_t lane) {
  return self->action->step->instruction->lanes == WEFT_ISA_ONCE ? WEFT_SIM_NO_LANE : (int32_t)lane;
}

static void fill(uint64_t lanes, number *values, number value) {
  WEFT_SIM_EACH_LANE(lanes) { values[lane] = value; }
}

// ---- Choices and lists

static uint64_t lanes_above(uint64_t lanes, const number *values, int64_t bound) {
  uint64_t above = 0;
  WEFT_SIM_EACH_LANE(lanes) { above |= (uint64_t)(values[lane].integer > bound) << lane; }
  return above;
}

static uint64_t lanes_where(evaluator *self, const weft_isa_expr *condition, uint64_t lanes) {
  lane_values values;
  uint64_t holding = 0;
  evaluate(self, condition, lanes, values);
  WEFT_SIM_EACH_LANE(lanes) { holding |= (uint64_t)(values[lane].integer != 0) << lane; }
  return holding;
}

// Takes out of `*lanes` the first, and all that have the same value. Returns those.
static uint64_t take_alike(uint64_t *lanes, const number *values, weft_sim_integer *value) {
  uint64_t alike = 0;
  *value = values[__builtin_ctzll(*lanes)].integer;
  WEFT_SIM_EACH_LANE(*lanes) { alike |= (uint64_t)(values[lane].integer == *value) << lane; }
  *lanes &= ~alike;
  return alike;
}

// Computes an item of a list, in those of `lanes` whose `counts` say that they have it. Returns those.
static uint64_t evaluate_item(evaluator *self, const weft_isa_expr *list, const number *counts, int64_t item,
                              uint64_t lanes, number *values) {
  // A define may have a list of its own, and so use a variable that is in use.
  int64_t *variable = &self->variables[list->number], outer = *variable;
  lanes = item < LIST_LIMIT ? lanes_above(lanes, counts, item) : 0;
  *variable = item;
  evaluate(self, list->arguments[1], lanes, values);
  *variable = outer;
  return lanes;
}

// Also serves for a list of effects, which has no `sums`.
static void add_up(evaluator *self, const weft_isa_expr *list, uint64_t lanes, number *sums) {
  const weft_isa_expr add = {.function = WEFT_ISA_ADD_FUNCTION, .arguments = {list, list}};
  lane_values counts, terms;
  evaluate(self, list->arguments[0], lanes, counts);
  if (sums)
    fill(lanes, sums, (number){0});
  for (int64_t item = 0; lanes; item++) {
    lanes = evaluate_item(self, list, counts, item, lanes, item || !sums ? terms : sums);
    if (item && sums)
      weft_sim_apply(&add, lanes, sums, terms);
  }
}

static void read_item(evaluator *self, const weft_isa_expr *expr, uint64_t lanes, number *values) {
  uint32_t operand = (uint32_t)expr->number;
  if (expr->arguments[0]->function == WEFT_ISA_NUMBER_FUNCTION) {
    weft_sim_read(self->sim, self->action, operand, expr->arguments[0]->number, lanes, values);
    return;
  }
  evaluate(self, expr->arguments[0], lanes, values);
  while (lanes) {
    weft_sim_integer item;
    uint64_t alike = take_alike(&lanes, values, &item);
    weft_sim_read(self->sim, self->action, operand, item, alike, values);
  }
}

// The numbers of lanes wrap round the wave.
static void read_other_lanes(evaluator *self, const weft_isa_expr *expr, uint64_t lanes, number *values) {
  uint64_t last = self->sim->kernel.target.wave_size - 1, wanted = 0;
  lane_values others;
  evaluate(self, expr->arguments[0], lanes, values);
  WEFT_SIM_EACH_LANE(lanes) { wanted |= only((uint64_t)values[lane].integer & last); }
  evaluate(self, expr->arguments[1], wanted, others);
  WEFT_SIM_EACH_LANE(lanes) { values[lane] = others[(uint64_t)values[lane].integer & last]; }
}

// ---- Rounding

static void convert(evaluator *self, const weft_isa_expr *expr, uint64_t lanes, number *values) {
  bool from_real = expr->arguments[0]->is_real;
  evaluate(self, expr->arguments[0], lanes, values);
  WEFT_SIM_EACH_LANE(lanes) {
    if (expr->is_real && !from_real)
      values[lane].real = (double)values[lane].integer;
    if (!expr->is_real && from_real)
      values[lane].integer = weft_sim_real_to_integer(expr->data, values[lane].real);
    values[lane] = weft_sim_round(self->sim, expr->data, values[lane]);
  }
}

static void multiply_add(evaluator *self, const weft_isa_expr *expr, uint64_t lanes, number *values) {
  lane_values factors, addends;
  evaluate(self, expr->arguments[0], lanes, values);
  evaluate(self, expr->arguments[1], lanes, factors);
  evaluate(self, expr->arguments[2], lanes, addends);
  WEFT_SIM_EACH_LANE(lanes) {
    double a = values[lane].real, b = factors[lane].real, c = addends[lane].real;
    double sum = weft_sim_settle(weft_sim_fma(expr->data, a, b, c), a, isnan(b) ? b : c);
    values[lane] = weft_sim_round(self->sim, expr->data, (number){.real = sum});
  }
}

// ---- Memory, which is little-endian

static void access_memory(evaluator *self, const weft_isa_expr *expr, uint64_t lanes, number *values) {
  weft_sim_access access = {.size = (expr->data->bits + 7) / 8,
                            .loads = expr->function != WEFT_ISA_STORE_FUNCTION,
                            .stores = expr->function != WEFT_ISA_LOAD_FUNCTION};
  lane_values spaces, addresses;
  evaluate(self, expr->arguments[0], lanes, spaces);
  evaluate(self, expr->arguments[1], lanes, addresses);
  if (!access.loads)
    evaluate(self, expr->arguments[2], lanes, values);
  WEFT_SIM_EACH_LANE(lanes) {
    access.space = (weft_sim_space)(spaces[lane].integer & 3);
    access.address = (uint64_t)addresses[lane].integer;
    access.lane = blamed(self, lane);
    uint8_t *bytes = weft_sim_locate(self->sim, &access);
    uint64_t bits = 0;
    for (uint32_t i = 0; bytes && access.loads && i < access.size; i++)
      bits |= (uint64_t)bytes[i] << 8 * i;
    number old = weft_sim_from_bits(expr->data, bits);
    if (access.loads && access.stores) {
      self->old = old;
      evaluate(self, expr->arguments[2], only(lane), values);
    }
    bits = access.stores ? weft_sim_to_bits(expr->data, values[lane]) : 0;
    for (uint32_t i = 0; bytes && access.stores && i < access.size; i++)
      bytes[i] = (uint8_t)(bits >> 8 * i);
    values[lane] = old;
  }
}

// ---- Expressions

// The value of an expression in the first of some lanes.
static uint64_t first_value(evaluator *self, const weft_isa_expr *expr, uint64_t lanes) {
  lane_values values;
  uint64_t lane = (uint64_t)__builtin_ctzll(lanes);
  evaluate(self, expr, only(lane), values);
  return (uint64_t)values[lane].integer;
}

// Returns false if `expr` is not an effect on the wave.
static bool control(evaluator *self, const weft_isa_expr *expr, uint64_t lanes) {
  weft_sim *sim = self->sim;
  switch (expr->function) {
  case WEFT_ISA_SKIP_FUNCTION: self->lanes &= ~lanes; return true;
  case WEFT_ISA_JUMP_FUNCTION: sim->wave->address = first_value(self, expr->arguments[0], lanes); return true;
  case WEFT_ISA_BARRIER_FUNCTION: sim->wave->state = WEFT_SIM_AT_BARRIER; return true;
  case WEFT_ISA_END_FUNCTION: sim->wave->state = WEFT_SIM_ENDED; return true;
  case WEFT_ISA_DISPLACE_FUNCTION: return true; // before the checks, by weft_sim_resolve
  case WEFT_ISA_SET_DENORMAL_MODE_FUNCTION:
    sim->wave->denormal_mode = first_value(self, expr->arguments[0], lanes) & 15;
    return true;
  case WEFT_ISA_WAIT_FUNCTION:
    weft_sim_wait(sim, (uint32_t)first_value(self, expr->arguments[0], lanes),
                  first_value(self, expr->arguments[1], lanes));
    return true;
  case WEFT_ISA_FAULT_FUNCTION:
    weft_sim_fail(sim, blamed(self, (uint64_t)__builtin_ctzll(lanes)), "%s", expr->text);
    return true;
  default: return false;
  }
}

// A function with no arguments whose value is the same in every lane.
static number leaf(const evaluator *self, const weft_isa_expr *expr) {
  const weft_sim *sim = self->sim;
  switch (expr->function) {
  case WEFT_ISA_NUMBER_FUNCTION: return (number){expr->number};
  case WEFT_ISA_VARIABLE_FUNCTION: return (number){self->variables[expr->number]};
  case WEFT_ISA_INFINITE_FUNCTION: return (number){.real = INFINITY};
  case WEFT_ISA_NOT_A_NUMBER_FUNCTION: return (number){.real = NAN};
  case WEFT_ISA_EXEC_FUNCTION: return (number){weft_sim_active_lanes(sim)};
  case WEFT_ISA_GLOBAL_FUNCTION: return (number){WEFT_SIM_GLOBAL};
  case WEFT_ISA_LDS_FUNCTION: return (number){WEFT_SIM_LDS};
  case WEFT_ISA_SCRATCH_FUNCTION: return (number){WEFT_SIM_SCRATCH};
  case WEFT_ISA_FLAT_FUNCTION: return (number){WEFT_SIM_FLAT};
  case WEFT_ISA_OLD_FUNCTION: return self->old;
  case WEFT_ISA_NEXT_ADDRESS_FUNCTION: return (number){sim->wave->site->next_address};
  case WEFT_ISA_DENORMAL_MODE_FUNCTION: return (number){sim->wave->denormal_mode};
  case WEFT_ISA_CLOCK_FUNCTION: return (number){sim->steps};
  default: return (number){weft_isa_compute(&sim->kernel.target, self->action->step, expr)};
  }
}

static void apply(evaluator *self, const weft_isa_expr *expr, uint64_t lanes, number *values) {
  lane_values others;
  evaluate(self, expr->arguments[0], lanes, values);
  if (expr->arguments[1])
    evaluate(self, expr->arguments[1], lanes, others);
  weft_sim_apply(expr, lanes, values, others);
}

static void evaluate(evaluator *self, const weft_isa_expr *expr, uint64_t lanes, number *values) {
  if (!lanes)
    return;
  switch (expr->function) {
  case WEFT_ISA_IF_FUNCTION: {
    uint64_t holding = lanes_where(self, expr->arguments[0], lanes);
    evaluate(self, expr->arguments[1], holding, values);
    evaluate(self, expr->arguments[2], lanes & ~holding, values);
    break;
  }
  case WEFT_ISA_READ_FUNCTION: read_item(self, expr, lanes, values); break;
  case WEFT_ISA_RAW_FUNCTION: weft_sim_read_raw(self->sim, self->action, (uint32_t)expr->number, lanes, values); break;
  case WEFT_ISA_LANE_FUNCTION: WEFT_SIM_EACH_LANE(lanes) { values[lane].integer = lane;
    }
    break;
  case WEFT_ISA_IN_LANE_FUNCTION: read_other_lanes(self, expr, lanes, values); break;
  case WEFT_ISA_EACH_FUNCTION: add_up(self, expr, lanes, NULL); break;
  case WEFT_ISA_SUM_FUNCTION: add_up(self, expr->arguments[0], lanes, values); break;
  case WEFT_ISA_CONVERT_FUNCTION: convert(self, expr, lanes, values); break;
  case WEFT_ISA_FMA_FUNCTION: multiply_add(self, expr, lanes, values); break;
  case WEFT_ISA_LOAD_FUNCTION:
  case WEFT_ISA_STORE_FUNCTION:
  case WEFT_ISA_ATOMIC_FUNCTION: access_memory(self, expr, lanes, values); break;
  default:
    if (control(self, expr, lanes))
      break;
    if (expr->function < WEFT_ISA_IF_FUNCTION || !expr->arguments[0])
      fill(lanes, values, leaf(self, expr));
    else
      apply(self, expr, lanes, values);
  }
}

// ---- Statements

static void assign(evaluator *self, const weft_sim_place *place, weft_sim_integer item, uint64_t lanes,
                   const number *values) {
  if (item < 0 || item >= place->item_count)
    return;
  weft_sim_slot *slot = &self->sim->slots[place->slot + item];
  slot->lanes |= lanes;
  WEFT_SIM_EACH_LANE(lanes) { slot->values[lane] = values[lane]; }
}

// The items may read the operand, so all are computed before any is assigned.
static void assign_list(evaluator *self, const weft_sim_place *place, const weft_isa_expr *list, uint64_t lanes) {
  weft_sim_slot *spare = self->sim->slots + self->sim->wave->site->slot_count;
  lane_values counts;
  evaluate(self, list->arguments[0], lanes, counts);
  for (uint32_t item = 0; item < place->item_count; item++)
    spare[item].lanes = evaluate_item(self, list, counts, item, lanes, spare[item].values);
  for (uint32_t item = 0; item < place->item_count; item++)
    assign(self, place, item, spare[item].lanes, spare[item].values);
}

static void run_statement(evaluator *self, const weft_isa_statement *statement) {
  uint64_t lanes = statement->guard ? lanes_where(self, statement->guard, self->lanes) : self->lanes;
  const weft_sim_place *place =
      statement->operand == WEFT_ISA_NO_OPERAND ? NULL : &self->action->places[statement->operand];
  if (place && !statement->item) {
    assign_list(self, place, statement->value, lanes);
    return;
  }
  lane_values values, items;
  evaluate(self, statement->value, lanes, values);
  if (!place)
    return;
  if (statement->item->function == WEFT_ISA_NUMBER_FUNCTION) {
    assign(self, place, statement->item->number, lanes, values);
    return;
  }
  evaluate(self, statement->item, lanes, items);
  while (lanes) {
    weft_sim_integer item;
    uint64_t alike = take_alike(&lanes, items, &item);
    assign(self, place, item, alike, values);
  }
}

static void clear_slots(weft_sim *sim) {
  for (uint32_t i = 0; i < sim->wave->site->slot_count; i++)
    sim->slots[i].lanes = 0;
}

bool weft_sim_resolve(weft_sim *sim) {
  const weft_sim_site *site = sim->wave->site;
  if (!site->displacement)
    return true;
  evaluator self = {.sim = sim, .action = site->actions};
  clear_slots(sim);
  return weft_sim_displace(sim, first_value(&self, site->displacement->arguments[0], only(0)),
                           first_value(&self, site->displacement->arguments[1], only(0)));
}

// No register changes until both halves of a pair have run.
bool weft_sim_execute(weft_sim *sim) {
  const weft_sim_site *site = sim->wave->site;
  sim->wave->address = site->next_address;
  clear_slots(sim);
  for (uint32_t item = 0; item < site->packet.count; item++) {
    const weft_sim_action *action = &site->actions[item];
    uint8_t where = action->step->instruction->lanes;
    evaluator self = {.sim = sim,
                      .action = action,
                      .lanes = where == WEFT_ISA_ACTIVE_LANES ? weft_sim_active_lanes(sim)
                               : where == WEFT_ISA_ALL_LANES  ? weft_sim_ones(sim->kernel.target.wave_size)
                                                              : only(0)};
    for (uint32_t i = 0; i < action->statements.count; i++)
      run_statement(&self, &action->statements.items[i]);
  }
  for (uint32_t item = 0; item < site->packet.count; item++)
    weft_sim_commit(sim, &site->actions[item]);
  return !sim->has_failed;
}
