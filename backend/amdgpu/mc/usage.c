// usage.c: classifies a packet for the rules about waits and hazards. This is where they meet the names in the .def.
#include "amdgpu/mc/usage.h"

#include <assert.h>

// ---- Names

static const struct {
  const char *name;
  uint32_t traits;
} categories[] = {
    {"salu", WEFT_MC_SALU},
    {"valu", WEFT_MC_VALU},
    {"slow", WEFT_MC_VALU},
    {"trans", WEFT_MC_VALU | WEFT_MC_TRANS},
    {"wmma", WEFT_MC_VALU | WEFT_MC_WMMA},
    {"permlane", WEFT_MC_VALU | WEFT_MC_PERMLANE},
    {"cmpx", WEFT_MC_VALU | WEFT_MC_CMPX},
    {"wide_mad", WEFT_MC_VALU | WEFT_MC_WIDE_MAD},
    {"quad_sad", WEFT_MC_VALU | WEFT_MC_QUAD_SAD},
    {"indexed", WEFT_MC_INDEXED},
    {"vmem", WEFT_MC_DRAINS | WEFT_MC_VMEM},
    {"generic", WEFT_MC_DRAINS | WEFT_MC_FLAT},
    {"sampler", WEFT_MC_DRAINS | WEFT_MC_SAMPLER},
    {"ds", WEFT_MC_DRAINS},
    {"export", WEFT_MC_DRAINS | WEFT_MC_EXPORT},
    {"lds_direct", WEFT_MC_LDS_DIRECT},
};

const char *weft_mc_dependency_name(weft_mc_dependency dependency) {
  static const char *const names[] = {"sa_sdst", "va_sdst", "va_vcc", "vm_vsrc"};
  return names[dependency];
}

// Unlike weft_isa_find_class, this finds the special ones too.
static const weft_isa_class *class_named(const weft_isa *isa, const char *name) {
  for (uint32_t i = 0; i < isa->classes.count; i++)
    if (strcmp(isa->classes.items[i].name, name) == 0)
      return &isa->classes.items[i];
  return NULL;
}

bool weft_mc_has_pipeline(const weft_isa *isa) {
  static const char *const names[] = {"vgpr", "vcc", "exec", "m0", "scc", "src_scc"};
  for (size_t i = 0; i < WEFT_COUNT(names); i++)
    if (!class_named(isa, names[i]))
      return false;
  return isa->counters.count <= WEFT_MC_COUNTER_LIMIT;
}

static bool has_feature(weft_isa_target target, const char *name) {
  for (uint32_t i = 0; i < target.isa->features.count; i++)
    if (strcmp(target.isa->features.items[i], name) == 0)
      return target.features >> i & 1;
  return false;
}

weft_mc_pipeline weft_mc_pipeline_of(weft_isa_target target) {
  const weft_isa *isa = target.isa;
  assert(weft_mc_has_pipeline(isa));
  weft_mc_pipeline pipeline = {
      .target = target,
      .vgpr = class_named(isa, "vgpr"),
      .vcc = class_named(isa, "vcc"),
      .exec = class_named(isa, "exec"),
      .scc = class_named(isa, "scc"),
      .src_scc = class_named(isa, "src_scc"),
      .has_trans_use_hazard = has_feature(target, "trans_use_hazard"),
      .has_mad_overlap_hazard = has_feature(target, "mad_overlap_hazard"),
      .has_short_start_hazard = has_feature(target, "short_start_hazard"),
      .has_export_priority_hazard = has_feature(target, "export_priority_hazard"),
  };
  for (uint32_t i = 0; i < isa->categories.count; i++) {
    pipeline.category_traits[i] = isa->categories.items[i].is_unordered ? WEFT_MC_UNORDERED : 0;
    for (size_t k = 0; k < WEFT_COUNT(categories); k++)
      if (strcmp(categories[k].name, isa->categories.items[i].name) == 0)
        pipeline.category_traits[i] |= categories[k].traits;
  }
  return pipeline;
}

// ---- Registers

int32_t weft_mc_register_code(const weft_mc_pipeline *pipeline, const weft_isa_value *value) {
  const weft_isa_class *registers = value->registers;
  if (registers == pipeline->scc || registers == pipeline->src_scc)
    return pipeline->src_scc->code;
  return !registers || registers->has_any_size || registers->code < 0 ? -1 : registers->code + (int32_t)value->number;
}

weft_isa_value weft_mc_register_at(const weft_mc_pipeline *pipeline, uint32_t code) {
  const weft_isa *isa = pipeline->target.isa;
  for (uint32_t i = 0; i < isa->classes.count; i++) {
    const weft_isa_class *registers = &isa->classes.items[i];
    uint32_t number = code - (uint32_t)registers->code;
    if (registers->code >= 0 && number < weft_isa_class_words(registers))
      return (weft_isa_value){registers, number, 0};
  }
  return (weft_isa_value){0};
}

void weft_mc_print_code(const weft_mc_pipeline *pipeline, uint32_t code, weft_buffer *out) {
  weft_isa_value value = weft_mc_register_at(pipeline, code);
  if (!value.registers)
    return;
  weft_buffer_put_text(out, value.registers->prefix);
  if (value.registers->count > 1)
    weft_buffer_put_unsigned(out, (uint64_t)value.number);
  else if (value.registers->halves[value.number])
    weft_buffer_put_text(out, value.registers->halves[value.number]);
}

const weft_mc_run *weft_mc_find_write(const weft_mc_usage *usage, const weft_mc_run *run) {
  for (uint32_t i = 0; i < usage->run_count; i++)
    if (usage->runs[i].is_written && weft_mc_runs_overlap(&usage->runs[i], run))
      return &usage->runs[i];
  return NULL;
}

// `run` says how the value is used, and this says where it is.
static void add_run(const weft_mc_pipeline *pipeline, const weft_isa_value *value, uint32_t bits, weft_mc_run run,
                    weft_mc_usage *usage) {
  int32_t code = weft_mc_register_code(pipeline, value);
  if (code < 0 || !bits)
    return;
  run.first = (uint16_t)code;
  run.count = (uint16_t)(value->registers->has_any_size ? 1 : (bits + 31) / 32);
  run.is_vector = value->registers->is_per_lane;
  run.halves = bits > 16 || !run.is_vector    ? WEFT_MC_LOW_HALF | WEFT_MC_HIGH_HALF
               : value->flags & WEFT_ISA_HIGH ? WEFT_MC_HIGH_HALF
                                              : WEFT_MC_LOW_HALF;
  if (run.is_written && value->registers == pipeline->exec)
    usage->traits |= WEFT_MC_WRITES_EXEC;
  assert(usage->run_count < WEFT_MC_RUN_LIMIT && "a packet uses too many registers");
  usage->runs[usage->run_count++] = run;
}

static void add_runs(const weft_mc_pipeline *pipeline, const weft_isa_step *step, weft_mc_usage *usage) {
  const weft_isa_target *target = &pipeline->target;
  const weft_isa_instruction *instruction = step->instruction;
  uint8_t position = 0;
  for (uint32_t i = 0; i < instruction->operands.count; i++) {
    const weft_isa_operand *operand = instruction->operands.items[i];
    if (operand->role == WEFT_ISA_IMMEDIATE)
      continue;
    // A load that keeps part of its destination does not look at it.
    bool is_source = operand->role == WEFT_ISA_SOURCE;
    bool is_updated = operand->traits & WEFT_ISA_IS_UPDATED && instruction->effects != WEFT_ISA_LOAD;
    weft_mc_run run = {.position = position,
                       .is_read = is_source || is_updated,
                       .is_written = !is_source,
                       .is_mask = operand->data->kind == WEFT_ISA_MASK};
    add_run(pipeline, &step->values[i], weft_isa_operand_bits(target, step, i), run, usage);
    position += is_source;
    if (is_source && instruction->effects & WEFT_ISA_JUMP && !(operand->traits & WEFT_ISA_IS_IMPLICIT))
      usage->traits |= WEFT_MC_INDIRECT;
  }
  for (uint32_t i = 0; i < target->isa->classes.count; i++) {
    weft_isa_value whole = {.registers = &target->isa->classes.items[i]};
    weft_mc_run run = {
        .position = position, .is_read = instruction->reads >> i & 1, .is_written = instruction->writes >> i & 1};
    if (run.is_read || run.is_written)
      add_run(pipeline, &whole, whole.registers->bits > 32 ? target->wave_size : whole.registers->bits, run, usage);
  }
}

// ---- Waits

static bool holds(const weft_mc_pipeline *pipeline, const weft_isa_step *step, const weft_isa_expr *guard) {
  return !guard || (weft_isa_is_static(guard) && weft_isa_compute(&pipeline->target, step, guard));
}

static bool has_zero(const weft_isa_step *step, const char *name) {
  int operand = weft_mc_find_operand(step->instruction, name);
  return operand >= 0 && step->values[operand].number == 0;
}

// A wait may be one plain number, in a later form than the one that names its fields. This fills those in.
static weft_isa_step with_named_fields(weft_isa_step step) {
  const weft_isa_form *named = step.instruction->forms.items, *plain = named + step.instruction->forms.count - 1;
  if (plain == named || plain->bindings.count != 1)
    return step;
  weft_isa_binding whole = plain->bindings.items[0];
  int64_t number = step.values[whole.operand].number;
  if (named->bound >> whole.operand & 1 || number == step.instruction->operands.items[whole.operand]->fallback)
    return step;
  weft_isa_bits bits = {0};
  weft_isa_deposit(&bits, whole.field, (uint32_t)number);
  for (uint32_t i = 0; i < named->bindings.count; i++)
    step.values[named->bindings.items[i].operand].number = weft_isa_extract(&bits, named->bindings.items[i].field);
  return step;
}

// A wait whose count is not known until it runs counts as none.
static void add_waits(const weft_mc_pipeline *pipeline, const weft_isa_step *written, weft_mc_usage *usage) {
  const weft_isa_step named = with_named_fields(*written), *step = &named;
  const weft_isa_target *target = &pipeline->target;
  for (uint32_t i = 0; i < step->instruction->waits.count; i++) {
    const weft_isa_statement *statement = &step->instruction->waits.items[i];
    const weft_isa_expr *const *arguments = statement->value->arguments;
    if (statement->value->function != WEFT_ISA_WAIT_FUNCTION || !holds(pipeline, step, statement->guard) ||
        !weft_isa_is_static(arguments[0]) || !weft_isa_is_static(arguments[1]))
      continue;
    uint64_t counter = (uint64_t)weft_isa_compute(target, step, arguments[0]);
    uint64_t most = (uint64_t)weft_isa_compute(target, step, arguments[1]);
    if (counter < target->isa->counters.count && most < target->isa->counters.items[counter].most)
      usage->waits[counter] = (uint8_t)most;
  }
  if (has_zero(step, "va_vdst"))
    usage->traits |= WEFT_MC_DRAINS;
  for (weft_mc_dependency dependency = 0; dependency < WEFT_MC_DEPENDENCY_COUNT; dependency++)
    usage->settles |= (uint32_t)has_zero(step, weft_mc_dependency_name(dependency)) << dependency;
}

uint32_t weft_mc_traits_of(const weft_mc_pipeline *pipeline, const weft_isa_instruction *instruction) {
  uint32_t traits = 0;
  for (uint32_t i = 0; i < pipeline->target.isa->categories.count; i++)
    if (instruction->categories >> i & 1)
      traits |= pipeline->category_traits[i];
  return traits;
}

void weft_mc_usage_of(const weft_mc_pipeline *pipeline, const weft_mc_packet *packet, weft_mc_usage *usage) {
  *usage = (weft_mc_usage){0};
  memset(usage->waits, WEFT_MC_NO_WAIT, sizeof usage->waits);
  for (uint32_t item = 0; item < packet->count; item++) {
    const weft_isa_step *step = &packet->items[item].step;
    const weft_isa_instruction *instruction = step->instruction;
    usage->traits |= weft_mc_traits_of(pipeline, instruction);
    for (uint32_t i = 0; i < instruction->counts.count; i++)
      if (holds(pipeline, step, instruction->counts.items[i].guard))
        usage->raises |= UINT32_C(1) << instruction->counts.items[i].counter;
    add_runs(pipeline, step, usage);
    if (instruction->effects & WEFT_ISA_WAIT)
      add_waits(pipeline, step, usage);
  }
  bool writes = false;
  for (uint32_t i = 0; i < usage->run_count; i++)
    writes |= usage->runs[i].is_written;
  if (usage->traits & WEFT_MC_VALU && !writes)
    usage->traits |= WEFT_MC_IDLE;
}
