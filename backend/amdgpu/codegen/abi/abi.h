// abi.h: what a kernel is given when it starts, under AMDHSA.
//
//   arguments.c   where each argument is in the kernarg segment, and `abi_layout`, which says so in the IR
//   lower.c       pins the registers that the hardware sets, and loads the arguments
//
// A kernel that has been lowered has no parameters and no resources. Its `abi_layout` and its live-ins still say all
// that the descriptor and the metadata need, so lowering it again changes nothing and finds the same.
#ifndef WEFT_AMDGPU_ABI_H
#define WEFT_AMDGPU_ABI_H

#include "amdgpu/codegen/codegen.h"
#include "amdgpu/object/descriptor.h"

enum { WEFT_KERNARG_ALIGNMENT = 8, WEFT_WIDEST_SCALAR_LOAD = 8 };

typedef struct weft_kernel_argument {
  const weft_attr *name; // may be NULL
  uint32_t offset, size; // in bytes
  uint32_t position;     // among those that the host passes
  bool is_buffer;
  weft_value *value; // that stands for it until the kernel is lowered; may be NULL
} weft_kernel_argument;

struct weft_kernel_abi {
  // It has the size of the arguments, the registers that the hardware sets, and as many registers as those take.
  weft_descriptor descriptor;
  uint32_t argument_count, buffer_count;
  weft_kernel_argument *arguments; // the buffers by index, and then the parameters
  weft_kernel_argument **by_offset, **by_position;
};

// Fills in the arguments of `function->abi`, from the kernel's resources and parameters and from its `abi_layout`.
bool weft_find_arguments(weft_amdgpu_function *function, weft_value_list resources);
// Sets `abi_layout` to all that has been found.
bool weft_record_arguments(weft_amdgpu_function *function);

#endif
