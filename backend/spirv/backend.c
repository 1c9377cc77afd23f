// backend.c: what the SPIR-V back end adds to a compiler.
#include "spirv/write/output.h"
#include "support/heap.h"
#include "to_spirv.def.h"
#include "weft/driver.h"

static const weft_output outputs[] = {
    {"spirv", "A binary SPIR-V module that exports the public functions", weft_spirv_emit, .is_binary = true},
};

const weft_backend weft_spirv_backend = {{outputs, WEFT_COUNT(outputs)}, &weft_to_spirv_dialect};
