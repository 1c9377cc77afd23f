// backend.c: what the LLVM back end adds to a compiler.
#include "to_llvm.def.h"
#include "weft/driver.h"

const weft_backend weft_llvm_backend = {.passes = &weft_to_llvm_dialect};
