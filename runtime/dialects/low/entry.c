// entry.c: verifies `low.live_in` and `low.resource`, which are what a function is given besides its arguments.
#include "dialects/low/entry.h"

#include "dialects/low/low.h"
#include "ir/context.h"
#include "support/map.h"
#include "weft/text.h"

#include <inttypes.h>

// ---- Live-ins

const weft_input weft_low_inputs[WEFT_INPUT_COUNT] = {
    {"amdgpu.dispatch_ptr", "amdgpu.sgpr", 2, 0, 0},
    {"amdgpu.kernarg_segment_ptr", "amdgpu.sgpr", 2, 0, 0},
    {"amdgpu.dispatch_id", "amdgpu.sgpr", 2, 0, 0},
    {"amdgpu.workgroup_id.x", "amdgpu.sgpr", 1, 0, 0},
    {"amdgpu.workgroup_id.y", "amdgpu.sgpr", 1, 0, 0},
    {"amdgpu.workgroup_id.z", "amdgpu.sgpr", 1, 0, 0},
    {"amdgpu.workitem_id.x", "amdgpu.vgpr", 1, 0, 1},
    {"amdgpu.workitem_id.packed.xy", "amdgpu.vgpr", 1, 0, 2},
    {"amdgpu.workitem_id.packed.xyz", "amdgpu.vgpr", 1, 0, 3},
    {"amdgpu.workitem_id.y", "amdgpu.vgpr", 1, 1, 2},
    {"amdgpu.workitem_id.z", "amdgpu.vgpr", 1, 2, 3},
    {"amdgpu.m0", "amdgpu.m0", 1, 0, 0},
};

weft_input_kind weft_low_find_input(weft_str name) {
  weft_input_kind kind = 0;
  while (kind < WEFT_INPUT_COUNT && !weft_str_is(name, weft_low_inputs[kind].name))
    kind++;
  return kind;
}

bool weft_low_live_in_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  (void)symbols;
  const weft_type *type = op->results->type;
  weft_suggestion suggestion = {.typed = weft_attr_bytes(weft_low_live_in_source(op))};
  const weft_input *input = &weft_low_inputs[weft_low_find_input(suggestion.typed)];
  if (input < weft_low_inputs + WEFT_INPUT_COUNT)
    return (weft_str_is(weft_attr_bytes(weft_low_reg_type_register_class(type)), input->registers) &&
            weft_low_reg_type_units(type) == input->units) ||
           weft_op_error(context, op, "has the type %s, but '%s' is in %s x%u", weft_attr_text(context, type),
                         input->name, input->registers, input->units);
  for (weft_input_kind kind = 0; kind < WEFT_INPUT_COUNT; kind++)
    weft_suggest_consider(&suggestion, weft_str_of(weft_low_inputs[kind].name));
  return weft_op_error(context, op, "names the unknown source '%s'%s", suggestion.typed.data,
                       weft_suggest_text(&suggestion));
}

// ---- Resources

static int64_t abi_of(const weft_op *function) {
  if (weft_op_is(function, &weft_low_kernel_def_info))
    return WEFT_LOW_EXPORT_ABI_KIND_HAL_KERNEL;
  int64_t abi = weft_low_choice(function, "abi", &weft_low_export_abi_kind_info);
  return abi > WEFT_LOW_EXPORT_ABI_KIND_UNKNOWN ? abi : WEFT_LOW_EXPORT_ABI_KIND_OBJECT_FUNCTION;
}

bool weft_low_resource_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  static const struct {
    weft_low_export_abi_kind value;
    const char *name;
  } abis[] = {[WEFT_LOW_PROVIDER_NATIVE_POINTER] = {WEFT_LOW_EXPORT_ABI_KIND_OBJECT_FUNCTION, "object_function"},
              [WEFT_LOW_PROVIDER_HAL_BINDING] = {WEFT_LOW_EXPORT_ABI_KIND_HAL_KERNEL, "hal_kernel"},
              [WEFT_LOW_PROVIDER_COMMAND_INPUT] = {WEFT_LOW_EXPORT_ABI_KIND_COMMAND_PROGRAM, "command_program"}};
  (void)symbols;
  weft_low_provider kind = weft_low_resource_kind(op);
  if (abi_of(weft_op_parent(op)) != abis[kind].value)
    return weft_op_error(context, op, "is of a kind that needs the ABI '%s'", abis[kind].name);
  weft_low_run run = weft_low_run_of(context, op->results->type);
  return (run.registers && !run.registers->is_per_lane && run.units == 2) ||
         weft_op_error(context, op, "has the type %s, but an address is in two scalar registers",
                       weft_attr_text(context, op->results->type));
}

// ---- The entry block

static const weft_attr *index_of(const weft_op *resource) {
  return weft_dict_get(weft_low_resource_properties(resource), WEFT_STR("index"));
}

// The source of a live-in, or the index of a resource; NULL for any other op.
static const weft_attr *identity_of(const weft_op *op) {
  if (weft_op_is(op, &weft_low_live_in_info))
    return weft_low_live_in_source(op);
  return weft_op_is(op, &weft_low_resource_info) ? index_of(op) : NULL;
}

static bool check_dense(weft_context *context, const weft_block *entry, uint32_t count) {
  for (const weft_op *op = entry->first; count && op; op = op->next)
    if (weft_op_is(op, &weft_low_resource_info) && weft_attr_int(index_of(op)) >= count)
      return weft_op_error(context, op,
                           "has the index %" PRId64 ", which leaves a gap: the last of its function's is %u",
                           weft_attr_int(index_of(op)), count - 1);
  return true;
}

// An allocator may have to put a copy after any definition, so its output need not keep them together.
bool weft_low_verify_entry(weft_context *context, const weft_op *function, const weft_block *entry) {
  bool is_allocated = weft_low_is_allocated(function);
  weft_map seen = {0};
  uint32_t resource_count = 0;
  for (const weft_block *block = entry; block; block = block->next) {
    for (const weft_op *op = block->first; op; op = op->next) {
      const weft_attr *identity = identity_of(op);
      if (!identity)
        continue;
      if (block != entry || (!is_allocated && op->previous && !identity_of(op->previous)))
        return weft_op_error(context, op, "must be in the entry block, ahead of every op but live-ins and resources");
      const weft_op *other = weft_map_get(&seen, identity);
      bool is_resource = weft_op_is(op, &weft_low_resource_info);
      if (other) {
        weft_op_report(context, op, "has the same %s as another", is_resource ? "index" : "source");
        return weft_note(context, other->loc, "the other is here");
      }
      resource_count += is_resource;
      if (!weft_map_set(&seen, &context->scratch, identity, op))
        return false;
    }
  }
  return !entry || check_dense(context, entry, resource_count);
}
