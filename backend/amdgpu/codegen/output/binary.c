// binary.c: puts a program's code, descriptors and metadata in the sections of an object, and writes that.
#include "amdgpu/codegen/output/output.h"

typedef enum file_kind { BYTES, RELOCATABLE, LOADABLE } file_kind;

typedef struct builder {
  weft_program *program;
  file_kind kind;
  weft_object object;
  weft_object_section *text;
} builder;

uint32_t weft_program_filler(const weft_program *program, weft_isa_job job) {
  for (uint32_t i = 0; i < program->units.count; i++) {
    const weft_amdgpu_function *function = &program->units.items[i]->function;
    if (!function->convention || !function->convention->jobs[job])
      continue;
    weft_mc_packet packet = {.count = 1};
    weft_mc_problem problem;
    uint8_t bytes[WEFT_MC_BYTE_LIMIT] = {0};
    weft_isa_step_start(&packet.items[0].step, function->target.isa, function->convention->jobs[job]);
    packet.items[0].step.values[0] = (weft_isa_value){0};
    if (weft_mc_choose_form(&function->target, &packet, &problem))
      weft_mc_encode(&packet, bytes);
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
  }
  return 0;
}

// The literal is an instruction's second word.
int64_t weft_reference_addend(const weft_code_op *op) {
  const weft_code_op *low = op;
  while (low->reference != WEFT_CODE_LOW_HALF)
    low = low->previous;
  return (int64_t)op->addend + op->offset + 4 - low->offset;
}

// ---- Code

static weft_object_symbol *symbol_of(builder *self, const weft_program_unit *unit) {
  weft_object_symbol *symbol = weft_object_symbol_named(&self->object, unit->name);
  if (symbol && !symbol->section) {
    symbol->binding = unit->binding;
    symbol->visibility = unit->visibility;
  }
  return symbol;
}

static weft_object_symbol *entry_of(builder *self, const weft_program_unit *unit) {
  if (!weft_unit_is_called_by_label(unit))
    return symbol_of(self, unit);
  const char *label = weft_arena_format(self->object.arena, WEFT_ENTRY_LABEL, unit->index);
  return label ? weft_object_symbol_named(&self->object, weft_str_of(label)) : NULL;
}

// For an op that has just been added to the text.
static bool add_reference(builder *self, const weft_code_op *op) {
  const weft_program_unit *callee = weft_unit_of(self->program, op->symbol);
  if (!callee->code && self->kind != RELOCATABLE) {
    weft_report(self->program->context, WEFT_ERROR, op->loc,
                "this %s that is not defined; write an object with '--emit=obj', and link it",
                op->is_address ? "names a symbol" : "calls a function");
    return weft_note(self->program->context, op->symbol->loc, "it is declared here");
  }
  weft_object_relocation relocation = {self->text->bytes.size - 4,
                                       op->reference == WEFT_CODE_LOW_HALF ? WEFT_ELF_REL32_LO : WEFT_ELF_REL32_HI,
                                       entry_of(self, callee), weft_reference_addend(op), op->loc};
  weft_object_store(self->text->bytes.data + relocation.offset, 0, 4);
  return relocation.symbol && WEFT_PUSH(self->object.arena, self->text->relocations, relocation);
}

static bool add_code(builder *self, const weft_code *code) {
  for (const weft_code_block *block = code->blocks.items; block < code->blocks.items + code->blocks.count; block++) {
    for (const weft_code_op *op = block->first; op; op = op->next) {
      weft_mc_packet packet;
      uint8_t bytes[WEFT_MC_BYTE_LIMIT];
      weft_code_packet(op, &packet);
      weft_buffer_put(&self->text->bytes, (weft_str){(const char *)bytes, weft_mc_encode(&packet, bytes)});
      if (self->text->bytes.failed || (op->symbol && !add_reference(self, op)))
        return false;
    }
  }
  return true;
}

static bool add_descriptor(builder *self, const weft_program_unit *kernel, weft_object_symbol *code) {
  weft_object_section *data = weft_object_section_named(&self->object, WEFT_STR(".rodata"));
  if (data)
    weft_object_align(data, WEFT_DESCRIPTOR_ALIGNMENT, 1, 0);
  const weft_object_symbol *symbol =
      data ? weft_descriptor_reserve(&self->object, data, code, kernel->function.op->loc) : NULL;
  if (symbol)
    weft_descriptor_pack(weft_unit_descriptor(kernel), (uint8_t *)data->bytes.data + symbol->value);
  return symbol != NULL;
}

static bool add_function(builder *self, const weft_program_unit *unit) {
  weft_object_symbol *symbol = symbol_of(self, unit), *entry = entry_of(self, unit);
  if (!symbol || !entry)
    return false;
  if (unit->function.is_kernel)
    weft_object_align(self->text, WEFT_KERNEL_CODE_ALIGNMENT, 4, weft_program_filler(self->program, WEFT_ISA_JOB_NOP));
  weft_object_define(symbol, self->text);
  weft_object_define(entry, self->text);
  symbol->type = WEFT_ELF_FUNCTION;
  symbol->size = unit->code->size;
  return add_code(self, unit->code) && (!unit->function.is_kernel || add_descriptor(self, unit, symbol));
}

// ---- Files

static bool add_ending(builder *self) {
  uint32_t filler = weft_program_filler(self->program, WEFT_ISA_JOB_CODE_END);
  if (self->program->has_kernels) {
    weft_metadata root = {0};
    weft_object_align(self->text, WEFT_CACHE_LINE, 4, filler);
    weft_object_fill(self->text, WEFT_FILLER_WORDS, 4, filler);
    return self->kind == BYTES ||
           (weft_program_describe(self->program, &root) && weft_metadata_write(&self->object, &root));
  }
  if (self->kind == BYTES || !filler)
    return true;
  weft_object_section *section =
      self->kind == LOADABLE ? self->text : weft_object_section_named(&self->object, WEFT_STR(WEFT_FILLER_SECTION));
  if (section)
    weft_object_fill(section, WEFT_LONE_FILLER_WORDS, 4, filler);
  return section != NULL;
}

static bool write_text(const weft_object_section *text, weft_buffer *out) {
  for (uint32_t i = 0; i < text->relocations.count; i++) {
    const weft_object_relocation *call = &text->relocations.items[i];
    uint64_t distance = call->symbol->value + (uint64_t)call->addend - call->offset;
    weft_object_store(text->bytes.data + call->offset, call->type == WEFT_ELF_REL32_HI ? distance >> 32 : distance, 4);
  }
  weft_buffer_put(out, weft_buffer_text(&text->bytes));
  return true;
}

static bool write_file(weft_program *program, file_kind kind, weft_buffer *out) {
  builder self = {
      program, kind,
      .object = {program->context, &program->arena, program->processor, .version = WEFT_OBJECT_DEFAULT_VERSION}};
  bool ok = (self.text = weft_object_section_named(&self.object, WEFT_STR(".text"))) != NULL;
  for (uint32_t i = 0; ok && i < program->units.count; i++)
    ok = !program->units.items[i]->code || add_function(&self, program->units.items[i]);
  ok = ok && add_ending(&self) && !program->arena.heap->exhausted &&
       (kind == BYTES         ? write_text(self.text, out)
        : kind == RELOCATABLE ? weft_object_write_relocatable(&self.object, out)
                              : weft_object_write_loadable(&self.object, out));
  weft_object_free(&self.object);
  return ok;
}

bool weft_write_bytes(weft_program *program, weft_buffer *out) { return write_file(program, BYTES, out); }
bool weft_write_object(weft_program *program, weft_buffer *out) { return write_file(program, RELOCATABLE, out); }
bool weft_write_code_object(weft_program *program, weft_buffer *out) { return write_file(program, LOADABLE, out); }
