// allocate.c: a linear scan over one block.
//
// Time counts two ticks to an op, which reads at the first and writes at the second, so a result can take the place of
// an operand that dies there. A value lives from its definition to its last use and never moves. Values are placed in
// the order of their definitions; to keep out of the way of pinned values that are yet to come, each register has a
// list of those that will want it. Nothing is spilled, and no register that the convention preserves is used.
#include "amdgpu/codegen/codegen.h"

#include "low.def.h"

typedef struct lifetime {
  weft_value *value;
  weft_low_run run;
  uint32_t start, end; // both included
  int64_t hint;        // the place that would save a move, or WEFT_LOW_UNPLACED
  bool is_placed;
} lifetime;

typedef struct booking {
  uint32_t start;
  const struct booking *next;
} booking;

// One register.
typedef struct unit {
  const lifetime *tenant; // the latest, which may have ended
  const booking *bookings;
  bool is_preserved;
} unit;

typedef struct allocator {
  const weft_amdgpu_function *function;
  weft_context *context;
  WEFT_VECTOR(lifetime) lifetimes; // in order of definition; a value's mark is its position
  unit *units[WEFT_ISA_CLASS_LIMIT];
} allocator;

static lifetime *lifetime_of(const allocator *state, const weft_value *value) {
  return &state->lifetimes.items[value->mark];
}

static unit *units_of(const allocator *state, weft_low_run run) {
  return state->units[run.registers - run.isa->classes.items];
}

// ---- Lifetimes

static bool define(allocator *state, weft_value *value, uint32_t time) {
  value->mark = state->lifetimes.count;
  lifetime life = {value, weft_low_run_of(state->context, value->type), time, time, WEFT_LOW_UNPLACED, false};
  return WEFT_PUSH(state->function->arena, state->lifetimes, life);
}

static void add_hint(lifetime *life, weft_passage passage) {
  if (life->hint == WEFT_LOW_UNPLACED && passage->registers == life->run.registers)
    life->hint = passage->number;
}

static bool find_lifetimes(allocator *state) {
  const weft_block *body = state->function->body;
  uint32_t time = 1;
  for (uint32_t i = 0; i < body->argument_count; i++) {
    if (!define(state, body->arguments[i], time))
      return false;
    add_hint(lifetime_of(state, body->arguments[i]), state->function->arguments[i]);
  }
  for (weft_op *op = body->first; op; op = op->next, time += 2) {
    for (uint32_t i = 0; i < op->operand_count; i++)
      lifetime_of(state, op->operands[i].value)->end = time + 1;
    for (uint32_t i = 0; i < op->result_count; i++)
      if (!define(state, &op->results[i], time + 2))
        return false;
  }
  for (uint32_t i = 0; i < body->last->operand_count; i++)
    add_hint(lifetime_of(state, body->last->operands[i].value), state->function->results[i]);
  return true;
}

// ---- Registers

static bool make_units(allocator *state) {
  const weft_amdgpu_function *function = state->function;
  const weft_isa *isa = function->target.isa;
  for (uint32_t i = 0; i < isa->classes.count; i++)
    if (!(state->units[i] = WEFT_NEW(function->arena, unit, isa->classes.items[i].count)))
      return false;
  for (uint32_t i = 0; i < function->convention->preserved.count; i++) {
    const weft_isa_range *range = &function->convention->preserved.items[i];
    for (uint32_t number = range->first; number <= range->last; number++)
      state->units[range->registers - isa->classes.items][number].is_preserved = true;
  }
  return true;
}

// Going backwards leaves each list with its earliest booking first.
static bool book_pinned_values(allocator *state) {
  for (uint32_t i = state->lifetimes.count; i--;) {
    const lifetime *life = &state->lifetimes.items[i];
    for (uint32_t j = 0; life->run.place != WEFT_LOW_UNPLACED && j < life->run.units; j++) {
      unit *wanted = &units_of(state, life->run)[(uint32_t)life->run.place + j];
      if (wanted->is_preserved)
        return weft_error(state->context, weft_value_loc(life->value),
                          "this value is pinned to register %u of '%s', which the function must preserve; saving "
                          "registers is not supported",
                          (uint32_t)life->run.place + j, life->run.registers->name);
      booking *entry = WEFT_NEW(state->function->arena, booking, 1);
      if (!entry)
        return false;
      *entry = (booking){life->start, wanted->bookings};
      wanted->bookings = entry;
    }
  }
  return true;
}

static bool is_live(const unit *here, uint32_t time) { return here->tenant && here->tenant->end >= time; }

static bool fits(const allocator *state, const lifetime *life, int64_t place) {
  weft_low_run run = life->run;
  if (place < 0 || place + run.units > run.registers->count || place % weft_isa_alignment(run.registers, run.units))
    return false;
  for (const unit *here = &units_of(state, run)[place], *end = here + run.units; here < end; here++)
    if (here->is_preserved || is_live(here, life->start) || (here->bookings && here->bookings->start <= life->end))
      return false;
  return true;
}

static void take(allocator *state, lifetime *life, int64_t place) {
  for (unit *here = &units_of(state, life->run)[place], *end = here + life->run.units; here < end; here++) {
    here->tenant = life;
    if (life->run.place != WEFT_LOW_UNPLACED)
      here->bookings = here->bookings->next;
  }
  life->run.place = (int32_t)place;
  life->is_placed = true;
}

// ---- Placing

// Places a value if it is pinned, or if its hint is free. The verifier has seen to it that pinned values do not clash.
static void place_preferred(allocator *state, lifetime *life) {
  if (life->run.place != WEFT_LOW_UNPLACED)
    take(state, life, life->run.place);
  else if (fits(state, life, life->hint))
    take(state, life, life->hint);
}

static bool place_anywhere(allocator *state, lifetime *life) {
  const weft_isa_class *registers = life->run.registers;
  for (uint32_t place = 0; place < registers->count; place++) {
    if (fits(state, life, place)) {
      take(state, life, place);
      return true;
    }
  }
  weft_report(state->context, WEFT_ERROR, weft_value_loc(life->value),
              "there is no free '%s x%u' for this value, and spilling is not supported", registers->name,
              life->run.units);
  const unit *only = units_of(state, life->run);
  if (registers->count == 1 && is_live(only, life->start))
    weft_report(state->context, WEFT_NOTE, weft_value_loc(only->tenant->value), "this value is still in it");
  return false;
}

// Places `count` values that are defined together.
static bool place_values(allocator *state, uint32_t first, uint32_t count) {
  for (uint32_t i = first; i < first + count; i++)
    place_preferred(state, &state->lifetimes.items[i]);
  for (uint32_t i = first; i < first + count; i++)
    if (!state->lifetimes.items[i].is_placed && !place_anywhere(state, &state->lifetimes.items[i]))
      return false;
  return true;
}

// Checks that what `op` overwrites at `time`, with no result to show for it, is not needed later.
static bool check_clobbers(const allocator *state, const weft_op *op, uint32_t time) {
  const weft_isa *isa = state->function->target.isa;
  const weft_isa_key *key = weft_low_key_of(state->context, op);
  for (uint32_t i = 0; key && i < isa->classes.count; i++) {
    for (uint32_t number = 0; key->clobbers >> i & 1 && number < isa->classes.items[i].count; number++) {
      if (!is_live(&state->units[i][number], time))
        continue;
      weft_op_report(state->context, op, "overwrites '%s' while a value is live in it", isa->classes.items[i].name);
      return weft_note(state->context, weft_value_loc(state->units[i][number].tenant->value),
                       "the value is defined here");
    }
  }
  return true;
}

static bool place_all(allocator *state) {
  const weft_block *body = state->function->body;
  uint32_t placed = body->argument_count, time = 3;
  if (!place_values(state, 0, placed))
    return false;
  for (const weft_op *op = body->first; op; placed += op->result_count, op = op->next, time += 2)
    if (!check_clobbers(state, op, time) || !place_values(state, placed, op->result_count))
      return false;
  return true;
}

// ---- The contract, and the result

static bool is_fixed(const weft_op *function) {
  const weft_attr *mode = weft_low_func_def_allocation(function);
  return weft_enum_value(&weft_low_low_allocation_mode_info, mode) == WEFT_LOW_LOW_ALLOCATION_MODE_FIXED;
}

static bool check_fixed(const allocator *state) {
  if (!is_fixed(state->function->op))
    return true;
  for (uint32_t i = 0; i < state->lifetimes.count; i++) {
    const lifetime *life = &state->lifetimes.items[i];
    if (life->run.place == WEFT_LOW_UNPLACED && life->run.registers->count > 1)
      return weft_error(state->context, weft_value_loc(life->value),
                        "this value has no place, which 'allocation(fixed)' requires; add 'at NUMBER' to its type");
  }
  return true;
}

static const weft_type *placed_signature(const allocator *state) {
  const weft_block *body = state->function->body;
  uint32_t inputs = body->argument_count, results = body->last->operand_count;
  const weft_type **types = WEFT_NEW(state->function->arena, const weft_type *, inputs + results);
  if (!types)
    return NULL;
  for (uint32_t i = 0; i < inputs + results; i++)
    types[i] = (i < inputs ? body->arguments[i] : body->last->operands[i - inputs].value)->type;
  return weft_type_function(state->context, (weft_type_list){types, inputs}, (weft_type_list){types + inputs, results});
}

static bool record_places(const allocator *state) {
  weft_context *context = state->context;
  weft_op *op = state->function->op;
  for (uint32_t i = 0; i < state->lifetimes.count; i++) {
    const lifetime *life = &state->lifetimes.items[i];
    const weft_type *type = weft_low_place(context, life->value->type, (uint32_t)life->run.place);
    if (!type)
      return false;
    life->value->type = type;
  }
  const weft_type *signature = placed_signature(state);
  const weft_attr *assigned =
      weft_attr_integer(context, weft_type_integer(context, 32, WEFT_SIGNLESS), WEFT_LOW_LOW_ALLOCATION_MODE_ASSIGNED);
  return signature && assigned && weft_op_set_attr(context, op, WEFT_STR("function_type"), signature) &&
         (is_fixed(op) || weft_op_set_attr(context, op, WEFT_STR("allocation"), assigned));
}

bool weft_amdgpu_allocate(const weft_amdgpu_function *function) {
  allocator state = {.function = function, .context = function->context};
  return find_lifetimes(&state) && check_fixed(&state) && make_units(&state) && book_pinned_values(&state) &&
         place_all(&state) && record_places(&state);
}
