// descriptor.c: the fields of a kernel descriptor, and its bytes.
#include "amdgpu/object/descriptor.h"

#define FIELD(name, byte, bit, width, most, fallback) {#name, offsetof(weft_descriptor, name), byte, bit, width, most},
const weft_descriptor_field weft_descriptor_fields[WEFT_DESCRIPTOR_FIELD_COUNT] = {WEFT_DESCRIPTOR_FIELDS(FIELD)};

enum { VGPR_BLOCKS_BYTE = 48, VGPR_BLOCKS_MASK = 63 };

weft_descriptor weft_descriptor_default(uint32_t wave_size) {
#define FALLBACK(name, byte, bit, width, most, fallback) .name = (fallback),
  weft_descriptor descriptor = {WEFT_DESCRIPTOR_FIELDS(FALLBACK)};
  descriptor.wavefront_size32 = wave_size == 32;
  return descriptor;
}

uint32_t weft_descriptor_user_sgprs(const weft_descriptor *descriptor) {
  uint32_t pairs = descriptor->user_sgpr_dispatch_ptr + descriptor->user_sgpr_queue_ptr +
                   descriptor->user_sgpr_kernarg_segment_ptr + descriptor->user_sgpr_dispatch_id;
  return 2 * pairs + descriptor->user_sgpr_private_segment_size;
}

weft_descriptor weft_descriptor_unpack(const uint8_t bytes[WEFT_DESCRIPTOR_SIZE]) {
  weft_descriptor descriptor = weft_descriptor_default(32);
  for (size_t i = 0; i < WEFT_DESCRIPTOR_FIELD_COUNT; i++) {
    const weft_descriptor_field *field = &weft_descriptor_fields[i];
    uint32_t word;
    memcpy(&word, bytes + field->byte, sizeof word);
    if (field->width)
      *weft_descriptor_member(&descriptor, field) = word >> field->bit & UINT32_MAX >> (32 - field->width);
  }
  descriptor.next_free_vgpr =
      ((bytes[VGPR_BLOCKS_BYTE] & VGPR_BLOCKS_MASK) + 1) * (descriptor.wavefront_size32 ? 8 : 4);
  return descriptor;
}
