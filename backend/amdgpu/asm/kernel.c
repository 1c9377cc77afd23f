// kernel.c: the directives of the HSA ABI: the target, kernel descriptors and metadata.
#include "amdgpu/asm/assembler.h"

#include "amdgpu/object/metadata.h"
#include "support/suggest.h"
#include "support/text.h"

static bool read_target(weft_assembler *self, int unused) {
  (void)unused;
  const char *start = weft_asm_here(self), *processor = self->object->processor->name;
  weft_str name, prefix = WEFT_STR(WEFT_OBJECT_TARGET_PREFIX);
  return weft_asm_read_string(self, &name) &&
         ((weft_str_starts_with(name, prefix) && weft_str_is(weft_str_after(name, prefix.size), processor)) ||
          weft_asm_error(self, start, "this is not the target that was asked for, \"" WEFT_OBJECT_TARGET_PREFIX "%s\"",
                         processor));
}

// A generic processor came with the latest version.
static bool read_version(weft_assembler *self, int unused) {
  (void)unused;
  bool is_generic = self->object->processor->elf_flags >> WEFT_ELF_GENERIC_VERSION_SHIFT;
  int64_t version = self->object->version;
  bool ok = weft_asm_read_number(self, "the version for this processor",
                                 is_generic ? WEFT_OBJECT_DEFAULT_VERSION : WEFT_OBJECT_OLDEST_VERSION,
                                 WEFT_OBJECT_DEFAULT_VERSION, &version);
  self->object->version = (uint32_t)version;
  return ok;
}

// ---- Descriptors. Their values may use variables that are set later, so they are packed at the end.

static bool read_field(weft_assembler *self, weft_str word, weft_asm_kernel *kernel) {
  weft_str prefix = WEFT_STR(WEFT_DESCRIPTOR_DIRECTIVE_PREFIX);
  if (!weft_str_starts_with(word, prefix))
    return weft_asm_error(self, word.data,
                          "expected '" WEFT_DESCRIPTOR_DIRECTIVE_PREFIX "' and a field, or '.end_amdhsa_kernel'");
  weft_suggestion suggestion = {.typed = weft_str_after(word, prefix.size)};
  for (uint32_t i = 0; i < WEFT_DESCRIPTOR_FIELD_COUNT; i++)
    if (weft_str_is(suggestion.typed, weft_descriptor_fields[i].name))
      return (!kernel->fields[i].position ||
              weft_asm_error(self, word.data, "'%.*s' is given twice", WEFT_STR_ARG(word))) &&
             weft_asm_read_deferred(self, &kernel->fields[i]) && weft_asm_expect_end(self);
  for (uint32_t i = 0; i < WEFT_DESCRIPTOR_FIELD_COUNT; i++)
    weft_suggest_consider(&suggestion, weft_str_of(weft_descriptor_fields[i].name));
  return weft_asm_error(self, word.data, "a kernel descriptor for this processor has no '%.*s'%s",
                        WEFT_STR_ARG(suggestion.typed), weft_suggest_text(&suggestion));
}

static bool read_fields(weft_assembler *self, const char *start, weft_asm_kernel *kernel) {
  for (bool ok = true; weft_asm_find_statement(self);) {
    weft_str word = weft_asm_take_word(self);
    if (weft_str_is(word, ".end_amdhsa_kernel")) {
      for (uint32_t i = WEFT_DESCRIPTOR_next_free_vgpr; i <= WEFT_DESCRIPTOR_next_free_sgpr; i++)
        if (!kernel->fields[i].position)
          ok = weft_asm_error(self, start, "this kernel needs '" WEFT_DESCRIPTOR_DIRECTIVE_PREFIX "%s'",
                              weft_descriptor_fields[i].name);
      return ok;
    }
    if (read_field(self, word, kernel))
      continue;
    ok = false;
    weft_asm_abandon_line(self);
  }
  return weft_asm_error(self, start, "this kernel has no '.end_amdhsa_kernel'");
}

static bool read_kernel(weft_assembler *self, int unused) {
  (void)unused;
  const char *start = weft_asm_here(self);
  weft_asm_kernel *kernel = WEFT_NEW(self->arena, weft_asm_kernel, 1);
  weft_str name;
  if (!kernel || !weft_asm_read_name(self, &name) || !read_fields(self, start, kernel) ||
      !weft_asm_expect_bytes(self, start))
    return false;
  const char *label = weft_arena_format(self->arena, "%.*s" WEFT_DESCRIPTOR_SUFFIX, WEFT_STR_ARG(name));
  weft_object_symbol *code = weft_object_symbol_named(self->object, name);
  return label && code && weft_asm_define_label(self, weft_str_of(label), start) &&
         (kernel->descriptor = weft_descriptor_reserve(self->object, self->section, code, weft_asm_loc(self, start))) &&
         WEFT_PUSH(self->arena, self->kernels, kernel);
}

static bool finish_kernel(weft_assembler *self, const weft_asm_kernel *kernel) {
  uint32_t wave_size = self->parser.target.wave_size;
  weft_descriptor descriptor = weft_descriptor_default(wave_size);
  for (uint32_t i = 0; i < WEFT_DESCRIPTOR_FIELD_COUNT; i++) {
    const weft_descriptor_field *field = &weft_descriptor_fields[i];
    int64_t value = *weft_descriptor_member(&descriptor, field);
    if (kernel->fields[i].expr && !weft_asm_settle(self, kernel->fields[i], field->name, 0, field->most, &value))
      return false;
    *weft_descriptor_member(&descriptor, field) = (uint32_t)value;
  }
  const char *user_count = kernel->fields[WEFT_DESCRIPTOR_user_sgpr_count].position;
  uint32_t enabled = weft_descriptor_user_sgprs(&descriptor);
  if (user_count && descriptor.user_sgpr_count < enabled)
    return weft_asm_error(self, user_count,
                          "the user SGPRs that are enabled take %u registers, which is more than this", enabled);
  if (descriptor.wavefront_size32 != (wave_size == 32))
    return weft_asm_error(self, kernel->fields[WEFT_DESCRIPTOR_wavefront_size32].position,
                          "the code is being assembled for waves of %u; choose the other size with --mattr", wave_size);
  if (descriptor.wavefront_size32 && descriptor.shared_vgpr_count)
    return weft_asm_error(self, kernel->fields[WEFT_DESCRIPTOR_shared_vgpr_count].position,
                          "only waves of 64 can share VGPRs");
  descriptor.user_sgpr_count = user_count ? descriptor.user_sgpr_count : enabled;
  weft_descriptor_pack(descriptor, (uint8_t *)kernel->descriptor->section->bytes.data + kernel->descriptor->value);
  return true;
}

bool weft_asm_finish_kernels(weft_assembler *self) {
  bool ok = true;
  for (uint32_t i = 0; i < self->kernels.count; i++)
    ok &= finish_kernel(self, self->kernels.items[i]);
  return ok;
}

// ---- Metadata

// YAML has no comments like C's, so this passes none.
static weft_str take_first_word(weft_assembler *self) {
  const char *start = self->cursor + strspn(self->cursor, " \t");
  return weft_str_between(start, self->cursor = weft_mc_skip_word(start));
}

static bool read_metadata(weft_assembler *self, int unused) {
  (void)unused;
  const char *start = self->cursor, *end = start;
  while (!weft_str_is(take_first_word(self), ".end_amdgpu_metadata")) {
    if (!*(end = self->cursor += strcspn(self->cursor, "\n")))
      return weft_asm_error(self, start, "this metadata has no '.end_amdgpu_metadata'");
    self->cursor++;
  }
  weft_context *context = self->object->context;
  weft_metadata root = {0};
  return weft_metadata_read_yaml(context, self->arena, weft_str_between(start, end), weft_asm_loc(self, start),
                                 &root) &&
         weft_metadata_finish(context, &root) && weft_metadata_write(self->object, &root);
}

const weft_asm_directive weft_asm_kernel_directives[] = {
    {".amdgcn_target", read_target, 0},
    {".amdhsa_code_object_version", read_version, 0},
    {".amdhsa_kernel", read_kernel, 0},
    {".amdgpu_metadata", read_metadata, 0},
    {0},
};
