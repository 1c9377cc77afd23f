// report.c: tells the author what each function costs. Registers and scratch memory include those of its callees.
#include "amdgpu/codegen/output/output.h"

static void put_header(const weft_program *program, const weft_program_unit *unit, weft_buffer *out) {
  const weft_amdgpu_function *function = &unit->function;
  weft_buffer_put_text(out, function->is_kernel ? "kernel " : "function ");
  weft_mc_print_symbol(unit->name, out);
  const weft_isa_processor *processor = function->low.processor ? function->low.processor : program->processor;
  weft_buffer_format(out, " (%s, wave%u)\n", processor ? processor->name : function->low.set->name,
                     function->target.wave_size);
}

static void put_occupancy(const weft_program_unit *unit, weft_buffer *out) {
  const weft_amdgpu_function *function = &unit->function;
  uint32_t most = weft_amdgpu_occupancy(function, 0), waves = weft_amdgpu_occupancy(function, unit->needs.vectors);
  const char *limit = waves < most ? ", limited by vector registers" : "";
  if (unit->code->lds_bytes) {
    uint32_t shared = weft_amdgpu_lds_occupancy(function, unit->code->lds_bytes, weft_unit_workgroup_limit(unit));
    limit = shared < waves ? ", limited by LDS" : limit;
    waves = shared < waves ? shared : waves;
  }
  weft_buffer_format(out, "  occupancy  %u of %u waves per SIMD%s\n", waves, most, limit);
}

static void put_peak(weft_context *context, const weft_amdgpu_pressure *peak, weft_buffer *out) {
  weft_position position = weft_loc_position(context, peak->loc);
  weft_buffer_format(out, "  pressure   %u vector, %u scalar", peak->vectors, peak->scalars);
  if (position.file)
    weft_buffer_format(out, ", at %s:%u", position.file, position.line);
  weft_buffer_put_char(out, '\n');
}

bool weft_write_report(weft_program *program, weft_buffer *out) {
  for (uint32_t i = 0; i < program->units.count; i++) {
    const weft_program_unit *unit = program->units.items[i];
    const weft_code *code = unit->code;
    if (!code)
      continue;
    put_header(program, unit, out);
    weft_buffer_format(out, "  registers  %u vector, %u scalar\n", unit->needs.vectors, weft_unit_scalars(unit));
    weft_buffer_format(out, "  spills     %u vector, %u scalar\n", code->vector_spills, code->scalar_spills);
    weft_buffer_format(out, "  LDS        %u bytes\n", code->lds_bytes);
    weft_buffer_format(out, "  scratch    %u bytes per lane%s\n", unit->needs.scratch_bytes,
                       unit->needs.has_dynamic_stack ? ", and a dynamic stack" : "");
    put_occupancy(unit, out);
    weft_buffer_format(out, "  code       %u bytes\n", code->size);
    put_peak(program->context, &unit->peak, out);
  }
  return true;
}
