// lower.c: makes ordinary values of what a kernel is given.
//
// The entry block comes to start with three runs of ops, so that nothing is overwritten before it has been read:
//
//   1. a `low.live_in` for each register that the hardware sets, pinned to it;
//   2. a copy of each, with no place, which the allocator can usually leave where it is;
//   3. what makes the author's values of those: copies to other places, unpacking, and the loads of the arguments.
//
// A live-in that is already pinned where the hardware puts it is left alone.
#include "amdgpu/codegen/abi/abi.h"

#include "dialects/low/entry.h"
#include "support/text.h"

#include <assert.h>

enum { AXIS_BITS = 10, PADDED_SCALARS = 16 };

typedef struct lowering {
  weft_amdgpu_function *function;
  weft_context *context;
  weft_builder builder;
  weft_str dialect; // with its dot
  WEFT_VECTOR(weft_value *) resources;
  weft_op *named[WEFT_INPUT_COUNT]; // the author's live-ins
  uint32_t places[WEFT_INPUT_COUNT], axes;
  weft_value *pinned[WEFT_INPUT_COUNT], *copies[WEFT_INPUT_COUNT];
} lowering;

// ---- Building. These return NULL after an error, or if they are given NULL.

static const weft_attr *qualified(const lowering *self, const char *name) {
  const char *text = weft_arena_format(self->function->arena, "%.*s%s", WEFT_STR_ARG(self->dialect), name);
  return text ? weft_attr_string(self->context, weft_str_of(text)) : NULL;
}

static const weft_attr *integer(const lowering *self, int64_t value) {
  return weft_attr_signless(self->context, 64, value);
}

static const weft_type *run_type(const lowering *self, const weft_isa_class *registers, uint32_t units) {
  const weft_attr *name = qualified(self, registers->name), *count = integer(self, units);
  return name && count ? weft_low_reg_type_get(self->context, name, count, NULL, NULL, NULL) : NULL;
}

static weft_value *put_copy(const lowering *self, weft_value *source, const weft_type *type) {
  return source && type ? weft_op_result(weft_low_copy_build(&self->builder, source, type, NULL)) : NULL;
}

// The setting that gives a key of one register its other source, or its offset. NULL if it has none.
static const weft_isa_setting *constant_of(const weft_isa_key *key) {
  for (uint32_t i = 0;
       key->signature->sources.count == 1 && key->signature->results.count == 1 && i < key->signature->settings.count;
       i++) {
    const weft_isa_setting *setting = &key->signature->settings.items[i];
    bool is_source = key->instruction->operands.items[setting->operand]->role == WEFT_ISA_SOURCE;
    if (is_source ? !setting->is_inline && setting->operand < key->signature->sources.items[0]
                  : !strcmp(setting->name, "offset"))
      return setting;
  }
  return NULL;
}

// Keys are sorted by name, and an instruction's own start with its mnemonic.
static const weft_isa_key *key_with_constant(const weft_isa *isa, const weft_isa_instruction *instruction) {
  const weft_isa_key *key = isa->keys.items, *end = key + isa->keys.count;
  for (const weft_isa_key *above = end; key < above;) {
    const weft_isa_key *middle = key + (above - key) / 2;
    if (strcmp(middle->name, instruction->mnemonic) < 0)
      key = middle + 1;
    else
      above = middle;
  }
  for (; key < end && weft_str_starts_with(weft_str_of(key->name), weft_str_of(instruction->mnemonic)); key++)
    if (key->instruction == instruction && constant_of(key))
      return key;
  return NULL;
}

static weft_value *put_job(const lowering *self, weft_isa_job job, weft_value *source, uint32_t constant,
                           const weft_type *type) {
  const weft_isa_instruction *instruction = weft_amdgpu_job(self->function, job, self->builder.loc);
  if (!instruction || !source || !type)
    return NULL;
  const weft_isa_key *key = key_with_constant(self->function->target.isa, instruction);
  if (!key) {
    weft_report(self->context, WEFT_ERROR, self->builder.loc,
                "this cannot be compiled: '%s' has no key for one register and a constant", instruction->mnemonic);
    return NULL;
  }
  weft_named_attr setting = {weft_attr_string(self->context, weft_str_of(constant_of(key)->name)),
                             integer(self, constant)};
  const weft_attr *name = qualified(self, key->name);
  const weft_attr *settings = setting.name && setting.value ? weft_attr_dict(self->context, &setting, 1) : NULL;
  return name && settings
             ? weft_op_result(weft_low_op_build(&self->builder, name, settings, (weft_value_list){&source, 1},
                                                (weft_type_list){&type, 1}, NULL))
             : NULL;
}

// The heir gets the uses and the name.
static bool hand_over(const lowering *self, weft_value *value, weft_value *heir) {
  if (heir)
    weft_value_replace_uses(value, heir);
  return heir && weft_value_set_name(self->context, heir, weft_value_name(self->context, value));
}

// ---- Live-ins

static const weft_type *type_of(const lowering *self, weft_input_kind kind) {
  const weft_attr *name = weft_attr_string(self->context, weft_str_of(weft_low_inputs[kind].registers)),
                  *count = integer(self, weft_low_inputs[kind].units);
  return name && count ? weft_low_reg_type_get(self->context, name, count, NULL, NULL, NULL) : NULL;
}

static bool note_live_in(lowering *self, weft_op *op) {
  weft_input_kind kind = weft_low_find_input(weft_attr_bytes(weft_low_live_in_source(op)));
  assert(kind < WEFT_INPUT_COUNT); // it has been verified
  self->named[kind] = op;
  self->axes = weft_low_inputs[kind].end_axis > self->axes ? weft_low_inputs[kind].end_axis : self->axes;
  return true;
}

static bool survey(lowering *self) {
  const weft_op *root = self->function->op;
  bool ok = true;
  for (weft_op *op = weft_walk_next(root, root); ok && op; op = weft_walk_next(root, op))
    ok = weft_op_is(op, &weft_low_live_in_info) ? note_live_in(self, op)
                                                : !weft_op_is(op, &weft_low_resource_info) ||
                                                      WEFT_PUSH(self->function->arena, self->resources, op->results);
  self->function->abi->descriptor.user_sgpr_kernarg_segment_ptr = self->named[WEFT_INPUT_KERNARG_POINTER] != NULL;
  return ok;
}

// Enables what is wanted, and finds where the hardware will put it.
static void place_inputs(lowering *self) {
  weft_descriptor *descriptor = &self->function->abi->descriptor;
  uint32_t *const enabled[] = {&descriptor->user_sgpr_dispatch_ptr,     &descriptor->user_sgpr_kernarg_segment_ptr,
                               &descriptor->user_sgpr_dispatch_id,      &descriptor->system_sgpr_workgroup_id_x,
                               &descriptor->system_sgpr_workgroup_id_y, &descriptor->system_sgpr_workgroup_id_z};
  descriptor->system_sgpr_workgroup_id_x = 0;
  uint32_t next = 0;
  for (weft_input_kind kind = 0; kind < WEFT_INPUT_WORKITEM_X; kind++) {
    self->places[kind] = next;
    *enabled[kind] |= self->named[kind] != NULL;
    next += *enabled[kind] * weft_low_inputs[kind].units;
  }
  bool is_padded = self->function->pipeline.has_short_start_hazard && descriptor->wavefront_size32;
  uint32_t padding = is_padded ? PADDED_SCALARS - next : 0;
  for (weft_input_kind kind = WEFT_INPUT_WORKGROUP_X; kind < WEFT_INPUT_WORKITEM_X; kind++)
    self->places[kind] += padding;
  descriptor->user_sgpr_count = self->places[WEFT_INPUT_WORKGROUP_X];
  descriptor->next_free_sgpr = next + padding;
  descriptor->next_free_vgpr = 1;
  descriptor->system_vgpr_workitem_id = self->axes ? self->axes - 1 : 0;
}

// The input that is the whole of the register which has this one.
static weft_input_kind holder_of(const lowering *self, weft_input_kind kind) {
  return weft_low_inputs[kind].end_axis ? (weft_input_kind)(WEFT_INPUT_WORKITEM_X + self->axes - 1) : kind;
}

static bool is_in_place(const lowering *self, weft_input_kind kind) {
  if (!self->named[kind] || holder_of(self, kind) != kind)
    return false;
  weft_low_run run = weft_amdgpu_run(self->function, self->named[kind]->results->type);
  return !run.is_spilled && (run.registers->count == 1 || run.place == (int32_t)self->places[kind]);
}

static bool is_loaded(const weft_kernel_argument *argument) { return argument->value && argument->value->uses; }

// Whether the third run makes anything of an input.
static bool needs_copy(const lowering *self, weft_input_kind kind) {
  const weft_kernel_abi *abi = self->function->abi;
  for (uint32_t i = 0; kind == WEFT_INPUT_KERNARG_POINTER && i < abi->argument_count; i++)
    if (is_loaded(&abi->arguments[i]))
      return true;
  for (weft_input_kind part = 0; part < WEFT_INPUT_COUNT; part++)
    if (self->named[part] && holder_of(self, part) == kind && !is_in_place(self, part))
      return true;
  return false;
}

static bool pin_input(lowering *self, weft_input_kind kind) {
  weft_op *named = self->named[kind];
  if (is_in_place(self, kind)) {
    if (named == self->builder.next)
      self->builder.next = named->next;
    else
      weft_op_move(named, self->builder.block, self->builder.next);
    self->pinned[kind] = named->results;
    return true;
  }
  if (!needs_copy(self, kind))
    return true;
  self->builder.loc = (named ? named : self->function->op)->loc;
  const weft_attr *source = weft_attr_string(self->context, weft_str_of(weft_low_inputs[kind].name));
  const weft_type *type = type_of(self, kind);
  type = type ? weft_low_place(self->context, type, self->places[kind], false) : NULL;
  return source && type && (self->pinned[kind] = weft_op_result(weft_low_live_in_build(&self->builder, source, type)));
}

static bool copy_input(lowering *self, weft_input_kind kind) {
  if (!self->pinned[kind] || !needs_copy(self, kind))
    return true;
  self->builder.loc = weft_value_loc(self->pinned[kind]);
  self->copies[kind] = put_copy(self, self->pinned[kind], type_of(self, kind));
  return self->copies[kind] != NULL;
}

static bool derive_input(lowering *self, weft_input_kind kind) {
  weft_op *named = self->named[kind];
  if (!named || named->results == self->pinned[kind])
    return true;
  const weft_input *input = &weft_low_inputs[kind];
  weft_value *value = self->copies[holder_of(self, kind)];
  const weft_type *plain = value->type;
  self->builder.loc = named->loc;
  if (input->first_axis)
    value = put_job(self, WEFT_ISA_JOB_VECTOR_SHIFT, value, AXIS_BITS * input->first_axis, plain);
  if (input->end_axis && input->end_axis < self->axes)
    value = put_job(self, WEFT_ISA_JOB_VECTOR_AND, value,
                    (UINT32_C(1) << AXIS_BITS * (input->end_axis - input->first_axis)) - 1, plain);
  return hand_over(self, named->results,
                   named->results->type == plain ? value : put_copy(self, value, named->results->type));
}

// ---- Arguments

// How many of the arguments from `first` on, in the order of their offsets, one load of that many words should fetch.
// It must not read past the segment or be mostly waste, and each must be as aligned in it as a run of its own would be.
static uint32_t count_covered(const weft_kernel_abi *abi, uint32_t first, uint32_t words) {
  uint32_t start = abi->by_offset[first]->offset, count = 0, useful = 0;
  for (; first + count < abi->argument_count; count++) {
    const weft_kernel_argument *argument = abi->by_offset[first + count];
    if (argument->offset + argument->size > start + 4 * words || (argument->offset - start) % argument->size)
      break;
    useful += is_loaded(argument) ? argument->size / 4 : 0;
  }
  return start + 4 * words <= abi->descriptor.kernarg_size && 2 * useful > words ? count : 0;
}

static bool take_slice(lowering *self, weft_value *loaded, uint32_t start, const weft_kernel_argument *argument) {
  const weft_type *wanted = argument->value->type, *plain = run_type(self, self->function->scalar, argument->size / 4);
  const weft_attr *offset = integer(self, (argument->offset - start) / 4);
  if (!plain || !offset)
    return false;
  self->builder.loc = weft_value_loc(argument->value);
  weft_value *value =
      loaded->type == plain ? loaded : weft_op_result(weft_low_slice_build(&self->builder, loaded, offset, plain));
  return hand_over(self, argument->value, wanted == plain ? value : put_copy(self, value, wanted));
}

static bool load_arguments(lowering *self) {
  const weft_kernel_abi *abi = self->function->abi;
  for (uint32_t first = 0, count = 1; first < abi->argument_count; first += count, count = 1) {
    const weft_kernel_argument *leader = abi->by_offset[first];
    if (!is_loaded(leader))
      continue;
    uint32_t words = WEFT_WIDEST_SCALAR_LOAD;
    weft_isa_job job = WEFT_ISA_JOB_SCALAR_LOAD_8;
    for (; !(count = count_covered(abi, first, words)); words /= 2)
      job--;
    self->builder.loc = weft_value_loc(leader->value);
    weft_value *loaded = put_job(self, job, self->copies[WEFT_INPUT_KERNARG_POINTER], leader->offset,
                                 run_type(self, self->function->scalar, words));
    for (uint32_t i = first; i < first + count; i++)
      if (!loaded || (is_loaded(abi->by_offset[i]) && !take_slice(self, loaded, leader->offset, abi->by_offset[i])))
        return false;
  }
  return true;
}

// ---- The kernel

// Predicates go with the parameters that they are about.
static bool erase_originals(const lowering *self) {
  weft_op *op = self->function->op;
  weft_block *entry = self->function->entry;
  for (uint32_t i = 0; i < self->resources.count; i++)
    weft_op_erase(self->context, weft_value_op(self->resources.items[i]));
  for (weft_input_kind kind = 0; kind < WEFT_INPUT_COUNT; kind++)
    if (self->named[kind] && self->named[kind]->results != self->pinned[kind])
      weft_op_erase(self->context, self->named[kind]);
  if (!entry->argument_count)
    return true;
  for (uint32_t i = 0; i < entry->argument_count; i++)
    entry->arguments[i]->mark = 0;
  weft_block_keep_marked_arguments(self->context, entry);
  const weft_type *signature = weft_type_function(self->context, (weft_type_list){0}, (weft_type_list){0});
  return signature && weft_op_set_attr(self->context, op, WEFT_STR("function_type"), signature) &&
         weft_op_set_attr(self->context, op, WEFT_STR("predicates"), NULL);
}

static bool for_each_input(lowering *self, bool (*step)(lowering *, weft_input_kind)) {
  for (weft_input_kind kind = 0; kind < WEFT_INPUT_COUNT; kind++)
    if (!step(self, kind))
      return false;
  return true;
}

// The copies have no places. So once the author's values are known to have theirs, `fixed` becomes `assigned`.
static bool allow_copies(const lowering *self) {
  for (weft_input_kind kind = 0; kind < WEFT_INPUT_COUNT; kind++)
    if (needs_copy(self, kind))
      return weft_amdgpu_unfix(self->function);
  return true;
}

bool weft_amdgpu_lower_abi(weft_amdgpu_function *function) {
  if (!function->is_kernel)
    return true;
  if (!(function->abi = WEFT_NEW(function->arena, weft_kernel_abi, 1)))
    return false;
  function->abi->descriptor = weft_descriptor_default(function->target.wave_size);
  const char *set = weft_attr_bytes(weft_low_kernel_def_descriptor_set(function->op)).data;
  lowering self = {function, function->context,
                   .builder = {function->context, function->entry, function->entry->first, function->op->loc},
                   .dialect = {set, strcspn(set, ".") + 1}};
  if (!survey(&self) || !weft_find_arguments(function, (weft_value_list){self.resources.items, self.resources.count}))
    return false;
  place_inputs(&self);
  return allow_copies(&self) && for_each_input(&self, pin_input) && for_each_input(&self, copy_input) &&
         load_arguments(&self) && for_each_input(&self, derive_input) && erase_originals(&self) &&
         weft_record_arguments(function);
}
