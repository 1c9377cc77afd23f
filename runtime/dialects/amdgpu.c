// amdgpu.c: the hook of the `amdgpu` dialect. All that is particular to the machine is in its .def files.
#include "amdgpu.def.h"
#include "weft/internal/low.h"

bool weft_amdgpu_target_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  (void)symbols;
  return weft_low_verify_record(context, op);
}
