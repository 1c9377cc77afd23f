// function.c: what every step of the code generator asks about a function.
#include "amdgpu/codegen/codegen.h"

#include <assert.h>

// A workgroup runs on one workgroup processor.
enum { SIMDS_PER_WORKGROUP = 4, WAVES_PER_SIMD = 16, LARGEST_WORKGROUP = 1024, LDS_BYTES = 128 << 10 };

// ---- Opening

// Why the header asks for what cannot be done, or NULL.
static const char *header_problem(const weft_amdgpu_function *function) {
  const weft_op *op = function->op;
  if (!weft_mc_has_pipeline(function->low.isa))
    return "its machine does not have the registers of an AMDGPU";
  if (!function->low.isa->conventions.count)
    return "its machine declares no calling convention";
  if (weft_amdgpu_workgroup_items(function) > LARGEST_WORKGROUP)
    return "a workgroup has at most 1024 work-items";
  if (function->is_kernel)
    return weft_low_kernel_def_cluster_size(op) ? "these processors have no clusters of workgroups" : NULL;
  int64_t abi = weft_enum_value(&weft_low_export_abi_kind_info, weft_low_func_def_abi(op));
  int64_t cc = weft_enum_value(&weft_low_calling_conv_info, weft_low_func_def_cc(op));
  if (abi > WEFT_LOW_EXPORT_ABI_KIND_UNKNOWN && abi != WEFT_LOW_EXPORT_ABI_KIND_OBJECT_FUNCTION)
    return "the only ABI that is supported is 'object_function'";
  if (weft_dict_count(weft_low_func_def_abi_attrs(op)))
    return "the ABI has no options";
  if (weft_dict_count(weft_low_func_def_abi_layout(op)))
    return "only a kernel has an 'abi_layout'; a function's arguments are where its callers' convention puts them";
  if (cc == WEFT_LOW_CALLING_CONV_INITIALIZER || cc == WEFT_LOW_CALLING_CONV_DEINITIALIZER)
    return "initializers and deinitializers are not supported";
  return NULL;
}

// Code for a whole descriptor set uses only what all its processors have, and allows for the quirks of each.
static void find_target(weft_amdgpu_function *function) {
  const weft_low_target *low = &function->low;
  weft_isa_target any = {low->isa, 0, low->wave_size};
  for (uint32_t i = 0; i < low->isa->processors.count; i++) {
    const weft_isa_processor *processor = &low->isa->processors.items[i];
    if (low->processor ? processor != low->processor : !(low->set->processors >> i & 1))
      continue;
    any.features |= processor->features;
    any.wave_size = any.wave_size ? any.wave_size : processor->wave_size;
  }
  function->target = (weft_isa_target){any.isa, low->processor ? any.features : low->set->features, any.wave_size};
  function->pipeline = weft_mc_pipeline_of(any);
}

bool weft_amdgpu_open(weft_amdgpu_function *function) {
  if (!weft_low_target_of(function->context, function->symbols, function->op, &function->low))
    return false;
  const weft_isa *isa = function->low.isa;
  function->body = weft_op_regions(function->op).items;
  assert(function->body && function->body->first); // it has been verified
  function->entry = function->body->first;
  function->is_kernel = weft_op_is(function->op, &weft_low_kernel_def_info);
  const char *problem = header_problem(function);
  if (problem)
    return weft_op_error(function->context, function->op, "cannot be compiled: %s", problem);
  find_target(function);
  function->convention = isa->conventions.items;
  for (uint32_t i = isa->classes.count; i--;) {
    const weft_isa_class *registers = &isa->classes.items[i];
    if (registers->count > 1 && !registers->is_special)
      *(registers->is_per_lane ? &function->vector : &function->scalar) = registers;
  }
  return true;
}

// ---- Looking up

const weft_isa_key *weft_amdgpu_key(weft_amdgpu_function *function, const weft_op *op) {
  const weft_attr *name = weft_op_is(op, &weft_low_op_info)      ? weft_low_op_key(op)
                          : weft_op_is(op, &weft_low_const_info) ? weft_low_const_key(op)
                                                                 : NULL;
  const weft_isa_key *key = name ? weft_map_get(&function->keys, name) : NULL;
  if (name && !key)
    weft_map_set(&function->keys, function->arena, name, key = weft_low_key_of(function->context, op));
  return key;
}

weft_low_run weft_amdgpu_run(weft_amdgpu_function *function, const weft_type *type) {
  weft_low_run *kept = weft_map_get(&function->runs, type);
  if (kept)
    return *kept;
  weft_low_run run = weft_low_run_of(function->context, type);
  if ((kept = WEFT_NEW(function->arena, weft_low_run, 1)) && weft_map_set(&function->runs, function->arena, type, kept))
    *kept = run;
  return run;
}

const weft_isa_instruction *weft_amdgpu_job(const weft_amdgpu_function *function, weft_isa_job job, weft_loc loc) {
#define JOB_NAME(constant, name) #name,
  static const char *const names[] = {WEFT_ISA_JOBS(JOB_NAME)};
  if (!function->convention->jobs[job])
    weft_report(function->context, WEFT_ERROR, loc,
                "this cannot be compiled: the machine has no instruction for the job '%s'", names[job]);
  return function->convention->jobs[job];
}

bool weft_amdgpu_changes_lanes(const weft_amdgpu_function *function, const weft_isa_key *key) {
  weft_isa_ranges lanes = function->convention->lanes;
  return lanes.count && key->signature->clobbers & weft_isa_class_bit(function->target.isa, lanes.items->registers);
}

bool weft_amdgpu_writes_early(const weft_amdgpu_function *function, const weft_isa_key *key) {
  uint32_t traits = weft_mc_traits_of(&function->pipeline, key->instruction);
  return traits & (WEFT_MC_WMMA | WEFT_MC_QUAD_SAD) ||
         (traits & WEFT_MC_WIDE_MAD && function->pipeline.has_mad_overlap_hazard);
}

bool weft_amdgpu_is_locked(const weft_amdgpu_function *function) {
  const weft_attr *mode = weft_op_attr(function->op, WEFT_STR("schedule"));
  return weft_enum_value(&weft_low_low_schedule_mode_info, mode) == WEFT_LOW_LOW_SCHEDULE_MODE_LOCKED;
}

bool weft_amdgpu_only_moves(const weft_op *op) {
  const weft_op_info *info = op->kind->info;
  return info == &weft_low_copy_info || info == &weft_low_move_info || info == &weft_low_slice_info ||
         info == &weft_low_concat_info || info == &weft_low_shuffle_info || info == &weft_low_assume_info;
}

bool weft_amdgpu_takes_fresh_result(weft_amdgpu_function *function, const weft_op *op) {
  if (!weft_op_is(op, &weft_low_copy_info))
    return false;
  const weft_value *source = op->operands->value;
  const weft_op *definition = weft_value_op(source), *previous = op->previous;
  const weft_isa_key *key = definition && !source->uses->next ? weft_amdgpu_key(function, definition) : NULL;
  if (!key || !weft_amdgpu_run(function, source->type).registers->is_per_lane)
    return false;
  for (uint32_t others = 1; others < definition->result_count && weft_op_is(previous, &weft_low_copy_info); others++)
    previous = previous->previous;
  return previous == definition && weft_low_tied_operand(definition, key, source->index) < 0;
}

// ---- Occupancy

// Of the processors that the function may run on, the one with the fewest registers.
static const weft_isa_processor *smallest_processor(const weft_amdgpu_function *function) {
  const weft_isa_processor *smallest = function->low.processor, *all = function->target.isa->processors.items;
  for (uint32_t i = 0; !function->low.processor && i < function->target.isa->processors.count; i++)
    if (function->low.set->processors >> i & 1 && (!smallest || all[i].register_file < smallest->register_file))
      smallest = &all[i];
  return smallest && smallest->register_file && smallest->wave_size && function->vector ? smallest : NULL;
}

uint32_t weft_amdgpu_registers_for(const weft_amdgpu_function *function, uint32_t waves) {
  const weft_isa_processor *processor = smallest_processor(function);
  if (!processor)
    return function->vector ? function->vector->count : 0;
  uint32_t granules = processor->register_file / processor->granule / waves;
  uint32_t registers = granules * processor->granule * processor->wave_size / function->target.wave_size;
  return registers < function->vector->count ? registers : function->vector->count;
}

uint32_t weft_amdgpu_occupancy(const weft_amdgpu_function *function, uint32_t vector_registers) {
  uint32_t waves = WAVES_PER_SIMD;
  while (waves > 1 && weft_amdgpu_registers_for(function, waves) < vector_registers)
    waves--;
  return waves;
}

uint32_t weft_amdgpu_workgroup_items(const weft_amdgpu_function *function) {
  const weft_attr *size = function->is_kernel ? weft_low_kernel_def_workgroup_size(function->op) : NULL;
  uint64_t items = size != NULL;
  for (uint32_t axis = 0; size && axis < size->number; axis++) {
    uint64_t length = (uint64_t)weft_attr_int_item(size, axis);
    items *= length <= LARGEST_WORKGROUP ? length : LARGEST_WORKGROUP + 1;
  }
  return items <= LARGEST_WORKGROUP ? (uint32_t)items : LARGEST_WORKGROUP + 1;
}

uint32_t weft_amdgpu_largest_workgroup(const weft_amdgpu_function *function, uint32_t vector_registers) {
  uint32_t items = weft_amdgpu_occupancy(function, vector_registers) * SIMDS_PER_WORKGROUP * function->target.wave_size;
  return items < LARGEST_WORKGROUP ? items : LARGEST_WORKGROUP;
}

uint32_t weft_amdgpu_lds_occupancy(const weft_amdgpu_function *function, uint32_t lds_bytes, uint32_t items) {
  uint32_t waves = LDS_BYTES / lds_bytes * ((items + function->target.wave_size - 1) / function->target.wave_size);
  return (waves + SIMDS_PER_WORKGROUP - 1) / SIMDS_PER_WORKGROUP;
}

uint32_t weft_amdgpu_vector_limit(const weft_amdgpu_function *function) {
  uint32_t items = weft_amdgpu_workgroup_items(function), per_round = SIMDS_PER_WORKGROUP * function->target.wave_size;
  return weft_amdgpu_registers_for(function, per_round && items ? (items + per_round - 1) / per_round : 1);
}
