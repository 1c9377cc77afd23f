// backend.c: what the SPIR-V back end adds to a compiler.
#include "to_spirv.def.h"
#include "weft/driver.h"

const weft_backend weft_spirv_backend = {.passes = &weft_to_spirv_dialect};
