// listing.c: writes a program as a whole file of assembly, in the syntax of llvm-mc.
#include "amdgpu/codegen/output/output.h"

#define BLOCK_LABEL WEFT_OBJECT_PRIVATE_PREFIX "block%u_%u"

static void put_symbol(weft_buffer *out, const char *before, const weft_program_unit *unit, const char *after) {
  weft_buffer_put_text(out, before);
  weft_mc_print_symbol(unit->name, out);
  weft_buffer_put_text(out, after);
}

// ---- Code

// A place is an instruction's last operand, and has just been printed as a number.
static void drop_last_operand(weft_buffer *out) {
  while (!out->failed && out->data[out->size - 1] != ' ')
    out->size--;
}

static void put_reference(const weft_program *program, const weft_code_op *op, weft_buffer *out) {
  const weft_program_unit *callee = weft_unit_of(program, op->symbol);
  if (weft_unit_is_called_by_label(callee))
    weft_buffer_format(out, WEFT_ENTRY_LABEL, callee->index);
  else
    weft_mc_print_symbol(callee->name, out);
  weft_buffer_format(out, "@rel32@%s%+lld", op->reference == WEFT_CODE_LOW_HALF ? "lo" : "hi",
                     (long long)weft_reference_addend(op));
}

static void put_op(const weft_program *program, const weft_program_unit *unit, const weft_code_op *op,
                   weft_buffer *out) {
  weft_mc_packet packet;
  weft_code_packet(op, &packet);
  weft_buffer_put_char(out, '\t');
  weft_mc_print(&unit->function.target, &packet, out);
  if (op->symbol) {
    drop_last_operand(out);
    put_reference(program, op, out);
  } else if (op->target) {
    drop_last_operand(out);
    weft_buffer_format(out, BLOCK_LABEL, unit->index, op->target->index);
  }
  weft_buffer_put_char(out, '\n');
}

static void put_linkage(const weft_program_unit *unit, weft_buffer *out) {
  if (unit->binding == WEFT_ELF_GLOBAL)
    put_symbol(out, "\t.globl ", unit, "\n");
  if (unit->visibility == WEFT_ELF_PROTECTED)
    put_symbol(out, "\t.protected ", unit, "\n");
}

static void put_function(const weft_program *program, const weft_program_unit *unit, weft_buffer *out) {
  const weft_low_target *target = &unit->function.low;
  const weft_code *code = unit->code;
  weft_buffer_format(out, "\n; %s", target->processor ? target->processor->name : target->set->name);
  if (target->wave_size)
    weft_buffer_format(out, ", wave%u", target->wave_size);
  weft_buffer_put_char(out, '\n');
  put_linkage(unit, out);
  weft_buffer_format(out, "\t.p2align %d\n", unit->function.is_kernel ? __builtin_ctz(WEFT_KERNEL_CODE_ALIGNMENT) : 2);
  put_symbol(out, "\t.type ", unit, ",@function\n");
  put_symbol(out, "", unit, ":\n");
  if (weft_unit_is_called_by_label(unit))
    weft_buffer_format(out, WEFT_ENTRY_LABEL ":\n", unit->index);
  for (const weft_code_block *block = code->blocks.items; block < code->blocks.items + code->blocks.count; block++) {
    if (block->predecessors.count)
      weft_buffer_format(out, BLOCK_LABEL ":\n", unit->index, block->index);
    for (const weft_code_op *op = block->first; op; op = op->next)
      put_op(program, unit, op, out);
  }
  put_symbol(out, "\t.size ", unit, ", .-");
  put_symbol(out, "", unit, "\n");
}

// ---- What follows the code

static void put_filler(const weft_program *program, weft_buffer *out) {
  uint32_t filler = weft_program_filler(program, WEFT_ISA_JOB_CODE_END);
  if (program->has_kernels)
    weft_buffer_format(out, "\n\t.p2alignl %d, %#x\n\t.fill %d, 4, %#x\n", __builtin_ctz(WEFT_CACHE_LINE), filler,
                       WEFT_FILLER_WORDS, filler);
  else if (filler)
    weft_buffer_format(out, "\n\t.section " WEFT_FILLER_SECTION ",\"ax\",@progbits\n\t.fill %d, 4, %#x\n",
                       WEFT_LONE_FILLER_WORDS, filler);
}

static bool put_kernels(weft_program *program, weft_buffer *out) {
  weft_buffer_put_text(out, "\n\t.section .rodata,\"a\",@progbits\n");
  for (uint32_t i = 0; i < program->units.count; i++) {
    const weft_program_unit *unit = program->units.items[i];
    if (!unit->function.is_kernel)
      continue;
    weft_buffer_format(out, "\t.p2align %d, 0\n", __builtin_ctz(WEFT_DESCRIPTOR_ALIGNMENT));
    put_symbol(out, "\t.amdhsa_kernel ", unit, "\n");
    weft_descriptor_print(weft_unit_descriptor(unit), out);
    weft_buffer_put_text(out, "\t.end_amdhsa_kernel\n");
  }
  weft_metadata root = {0};
  if (!weft_program_describe(program, &root))
    return false;
  weft_buffer_put_text(out, "\n\t.amdgpu_metadata\n");
  weft_metadata_print_yaml(&root, out);
  weft_buffer_put_text(out, "\t.end_amdgpu_metadata\n");
  return true;
}

// A code object can have both sizes of wave, but an assembler is told one for the whole file.
static void check_wave_sizes(const weft_program *program) {
  uint32_t first = 0;
  for (uint32_t i = 0; i < program->units.count; i++) {
    const weft_amdgpu_function *function = &program->units.items[i]->function;
    first = first ? first : function->low.wave_size;
    if (function->low.wave_size && function->low.wave_size != first) {
      weft_report(program->context, WEFT_WARNING, function->op->loc,
                  "this is wave%u and an earlier function is wave%u, but an assembler reads a file for one size",
                  function->low.wave_size, first);
      return;
    }
  }
}

bool weft_write_listing(weft_program *program, weft_buffer *out) {
  check_wave_sizes(program);
  if (program->processor)
    weft_buffer_format(out, "\t.amdgcn_target \"" WEFT_OBJECT_TARGET_PREFIX "%s\"\n\t.amdhsa_code_object_version %d\n",
                       program->processor->name, WEFT_OBJECT_DEFAULT_VERSION);
  weft_buffer_put_text(out, "\t.text\n");
  for (uint32_t i = 0; i < program->units.count; i++) {
    const weft_program_unit *unit = program->units.items[i];
    if (unit->code)
      put_function(program, unit, out);
    else if (unit->is_named)
      put_linkage(unit, out);
  }
  put_filler(program, out);
  return !program->has_kernels || put_kernels(program, out);
}
