// descriptor.h: the kernel descriptor of gfx11, which tells the hardware how to start a kernel.
#ifndef WEFT_AMDGPU_DESCRIPTOR_H
#define WEFT_AMDGPU_DESCRIPTOR_H

#include "amdgpu/object/object.h"

enum { WEFT_DESCRIPTOR_SIZE = 64, WEFT_DESCRIPTOR_ALIGNMENT = 64, WEFT_KERNEL_CODE_ALIGNMENT = 256 };
enum { WEFT_DESCRIPTOR_ENTRY_OFFSET = 16 }; // of 8 bytes: the address of the code, less that of the descriptor
#define WEFT_DESCRIPTOR_SUFFIX ".kd"
#define WEFT_DESCRIPTOR_DIRECTIVE_PREFIX ".amdhsa_"

// X(the member and its directive, the byte that its word starts at, its lowest bit there, its width, the most that it
// can be, its default). One of no width is not stored as it is. The order is that of clang's listings.
// clang-format off
#define WEFT_DESCRIPTOR_FIELDS(X)                                                                                      \
  X(group_segment_fixed_size,        0,  0, 32, UINT32_MAX, 0)                                                         \
  X(private_segment_fixed_size,      4,  0, 32, UINT32_MAX, 0)                                                         \
  X(kernarg_size,                    8,  0, 32, UINT32_MAX, 0)                                                         \
  X(user_sgpr_count,                52,  1,  5,  31, 0)                                                                \
  X(user_sgpr_dispatch_ptr,         56,  1,  1,   1, 0)                                                                \
  X(user_sgpr_queue_ptr,            56,  2,  1,   1, 0)                                                                \
  X(user_sgpr_kernarg_segment_ptr,  56,  3,  1,   1, 0)                                                                \
  X(user_sgpr_dispatch_id,          56,  4,  1,   1, 0)                                                                \
  X(user_sgpr_private_segment_size, 56,  6,  1,   1, 0)                                                                \
  X(wavefront_size32,               56, 10,  1,   1, 1)                                                                \
  X(uses_dynamic_stack,             56, 11,  1,   1, 0)                                                                \
  X(enable_private_segment,         52,  0,  1,   1, 0)                                                                \
  X(system_sgpr_workgroup_id_x,     52,  7,  1,   1, 1)                                                                \
  X(system_sgpr_workgroup_id_y,     52,  8,  1,   1, 0)                                                                \
  X(system_sgpr_workgroup_id_z,     52,  9,  1,   1, 0)                                                                \
  X(system_sgpr_workgroup_info,     52, 10,  1,   1, 0)                                                                \
  X(system_vgpr_workitem_id,        52, 11,  2,   3, 0)                                                                \
  X(next_free_vgpr,                  0,  0,  0, 256, 0)                                                                \
  X(next_free_sgpr,                  0,  0,  0, UINT32_MAX, 0)                                                         \
  X(reserve_vcc,                     0,  0,  0,   1, 1)                                                                \
  X(float_round_mode_32,            48, 12,  2,   3, 0)                                                                \
  X(float_round_mode_16_64,         48, 14,  2,   3, 0)                                                                \
  X(float_denorm_mode_32,           48, 16,  2,   3, 0)                                                                \
  X(float_denorm_mode_16_64,        48, 18,  2,   3, 3)                                                                \
  X(dx10_clamp,                     48, 21,  1,   1, 1)                                                                \
  X(ieee_mode,                      48, 23,  1,   1, 1)                                                                \
  X(fp16_overflow,                  48, 26,  1,   1, 0)                                                                \
  X(workgroup_processor_mode,       48, 29,  1,   1, 1)                                                                \
  X(memory_ordered,                 48, 30,  1,   1, 1)                                                                \
  X(forward_progress,               48, 31,  1,   1, 1)                                                                \
  X(shared_vgpr_count,              44,  0,  4,  15, 0)                                                                \
  X(inst_pref_size,                 44,  4,  6,  63, 0)                                                                \
  X(exception_fp_ieee_invalid_op,   52, 24,  1,   1, 0)                                                                \
  X(exception_fp_denorm_src,        52, 25,  1,   1, 0)                                                                \
  X(exception_fp_ieee_div_zero,     52, 26,  1,   1, 0)                                                                \
  X(exception_fp_ieee_overflow,     52, 27,  1,   1, 0)                                                                \
  X(exception_fp_ieee_underflow,    52, 28,  1,   1, 0)                                                                \
  X(exception_fp_ieee_inexact,      52, 29,  1,   1, 0)                                                                \
  X(exception_int_div_zero,         52, 30,  1,   1, 0)
// clang-format on

#define WEFT_DESCRIPTOR_MEMBER(name, ...) uint32_t name;
typedef struct weft_descriptor {
  WEFT_DESCRIPTOR_FIELDS(WEFT_DESCRIPTOR_MEMBER)
} weft_descriptor;

#define WEFT_DESCRIPTOR_ENUMERATOR(name, ...) WEFT_DESCRIPTOR_##name,
enum { WEFT_DESCRIPTOR_FIELDS(WEFT_DESCRIPTOR_ENUMERATOR) WEFT_DESCRIPTOR_FIELD_COUNT };

typedef struct weft_descriptor_field {
  const char *name;
  uint8_t member; // its offset in a weft_descriptor
  uint8_t byte, bit, width;
  uint32_t most;
} weft_descriptor_field;

extern const weft_descriptor_field weft_descriptor_fields[WEFT_DESCRIPTOR_FIELD_COUNT];

static inline uint32_t *weft_descriptor_member(weft_descriptor *descriptor, const weft_descriptor_field *field) {
  return (uint32_t *)((char *)descriptor + field->member);
}

weft_descriptor weft_descriptor_default(uint32_t wave_size);
// The registers that the enabled `user_sgpr_*` values take, which is the least that `user_sgpr_count` can be.
uint32_t weft_descriptor_user_sgprs(const weft_descriptor *descriptor);

// No member may be above its field's `most`. The place of the code is left zero.
void weft_descriptor_pack(weft_descriptor descriptor, uint8_t bytes[WEFT_DESCRIPTOR_SIZE]);
// `next_free_vgpr` comes back as the number that a wave is given, and other members that are not stored as defaults.
weft_descriptor weft_descriptor_unpack(const uint8_t bytes[WEFT_DESCRIPTOR_SIZE]);
// Prints the lines that go between `.amdhsa_kernel NAME` and `.end_amdhsa_kernel`.
void weft_descriptor_print(weft_descriptor descriptor, weft_buffer *out);

// Appends room for a descriptor to a section, with the relocation that points it at `kernel`, and defines the symbol
// NAME.kd there, which it returns. That takes the kernel's binding and visibility; a kernel of default visibility then
// becomes protected. The caller aligns the section first, and packs the descriptor at the symbol's value.
weft_object_symbol *weft_descriptor_reserve(weft_object *object, weft_object_section *section,
                                            weft_object_symbol *kernel, weft_loc loc);

#endif
