#include "amdgpu/object/descriptor.h"

#define FIELD(name, byte, bit, width, most, fallback) {#name, offsetof(weft_descriptor, name), byte, bit, width, most},
const weft_descriptor_field weft_descriptor_fields[] = {WEFT_DESCRIPTOR_FIELDS(FIELD)};

// Holds how many blocks of vector registers a wave is given, less one.
static const weft_isa_field vgpr_blocks = {0, 6};
enum { VGPR_BLOCKS_BYTE = 48 };

static uint32_t vgprs_in_block(const weft_descriptor *descriptor) { return descriptor->wavefront_size32 ? 8 : 4; }

weft_descriptor weft_descriptor_default(uint32_t wave_size) {
#define DEFAULT(name, byte, bit, width, most, fallback) .name = (fallback),
  weft_descriptor descriptor = {WEFT_DESCRIPTOR_FIELDS(DEFAULT)};
  descriptor.wavefront_size32 = wave_size == 32;
  return descriptor;
}

uint32_t weft_descriptor_user_sgprs(const weft_descriptor *descriptor) {
  return 2 * (descriptor->user_sgpr_dispatch_ptr + descriptor->user_sgpr_queue_ptr +
              descriptor->user_sgpr_kernarg_segment_ptr + descriptor->user_sgpr_dispatch_id) +
         descriptor->user_sgpr_private_segment_size;
}

static uint32_t load_word(const uint8_t *at) {
  return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static void deposit(uint8_t *word, weft_isa_field field, uint32_t value) {
  weft_isa_bits bits = {{load_word(word)}};
  weft_isa_deposit(&bits, field, value);
  weft_object_store(word, bits.words[0], 4);
}

static uint32_t extract(const uint8_t *word, weft_isa_field field) {
  return weft_isa_extract(&(weft_isa_bits){{load_word(word)}}, field);
}

void weft_descriptor_pack(weft_descriptor descriptor, uint8_t bytes[WEFT_DESCRIPTOR_SIZE]) {
  memset(bytes, 0, WEFT_DESCRIPTOR_SIZE);
  for (uint32_t i = 0; i < WEFT_DESCRIPTOR_FIELD_COUNT; i++) {
    const weft_descriptor_field *field = &weft_descriptor_fields[i];
    deposit(bytes + field->byte, (weft_isa_field){field->bit, field->width},
            *weft_descriptor_member(&descriptor, field));
  }
  if (descriptor.next_free_vgpr)
    deposit(bytes + VGPR_BLOCKS_BYTE, vgpr_blocks, (descriptor.next_free_vgpr - 1) / vgprs_in_block(&descriptor));
}

weft_descriptor weft_descriptor_unpack(const uint8_t bytes[WEFT_DESCRIPTOR_SIZE]) {
  weft_descriptor descriptor = weft_descriptor_default(32);
  for (uint32_t i = 0; i < WEFT_DESCRIPTOR_FIELD_COUNT; i++) {
    const weft_descriptor_field *field = &weft_descriptor_fields[i];
    if (field->width)
      *weft_descriptor_member(&descriptor, field) =
          extract(bytes + field->byte, (weft_isa_field){field->bit, field->width});
  }
  descriptor.next_free_vgpr = (extract(bytes + VGPR_BLOCKS_BYTE, vgpr_blocks) + 1) * vgprs_in_block(&descriptor);
  return descriptor;
}

void weft_descriptor_print(weft_descriptor descriptor, weft_buffer *out) {
  for (uint32_t i = 0; i < WEFT_DESCRIPTOR_FIELD_COUNT; i++)
    weft_buffer_format(out, "\t\t" WEFT_DESCRIPTOR_DIRECTIVE_PREFIX "%s %u\n", weft_descriptor_fields[i].name,
                       *weft_descriptor_member(&descriptor, &weft_descriptor_fields[i]));
}

weft_object_symbol *weft_descriptor_reserve(weft_object *object, weft_object_section *section,
                                            weft_object_symbol *kernel, weft_loc loc) {
  const char *name = weft_arena_format(object->arena, "%.*s" WEFT_DESCRIPTOR_SUFFIX, WEFT_STR_ARG(kernel->name));
  weft_object_symbol *symbol = name ? weft_object_symbol_named(object, weft_str_of(name)) : NULL;
  if (!symbol)
    return NULL;
  weft_object_define(symbol, section);
  symbol->size = WEFT_DESCRIPTOR_SIZE;
  symbol->type = WEFT_ELF_OBJECT;
  symbol->binding = kernel->binding;
  symbol->visibility = kernel->visibility;
  if (kernel->visibility == WEFT_ELF_DEFAULT)
    kernel->visibility = WEFT_ELF_PROTECTED;
  weft_object_fill(section, WEFT_DESCRIPTOR_SIZE, 1, 0);
  weft_object_relocation entry = {symbol->value + WEFT_DESCRIPTOR_ENTRY_OFFSET, WEFT_ELF_REL64, kernel,
                                  WEFT_DESCRIPTOR_ENTRY_OFFSET, loc};
  return !section->bytes.failed && WEFT_PUSH(object->arena, section->relocations, entry) ? symbol : NULL;
}
