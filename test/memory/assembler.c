// assembler.c: what weft-mc does.
#include "amdgpu.def.h"
#include "amdgpu/asm/asm.h"
#include "ir/context.h"
#include "jobs.h"

static const weft_isa_processor *processor(void) {
  return weft_isa_find_processor(weft_amdgpu_dialect.isa, WEFT_STR("gfx1100"));
}

static weft_isa_target target(void) {
  return (weft_isa_target){
      .isa = weft_amdgpu_dialect.isa, .features = processor()->features, .wave_size = processor()->wave_size};
}

// Makes a listing, an object file and a code object.
bool assemble(weft_context *context, const char *path, weft_sink out) {
  const weft_source *source = weft_source_read(context, path);
  weft_object object = {context, &context->arena, processor(), .version = WEFT_OBJECT_DEFAULT_VERSION};
  weft_buffer made = {.heap = &context->heap};
  bool succeeded = source && weft_assemble(source, target(), &object, (weft_asm_listing){&made, true}) &&
                   weft_object_write_relocatable(&object, &made) && weft_object_write_loadable(&object, &made);
  weft_object_free(&object);
  return hand_over(context, succeeded, &made, out);
}

bool disassemble(weft_context *context, const char *path, weft_sink out) {
  const weft_source *source = weft_source_read(context, path);
  weft_buffer made = {.heap = &context->heap};
  bool succeeded = source && weft_disassemble(context, source, target(), (weft_asm_listing){&made, true});
  return hand_over(context, succeeded, &made, out);
}
