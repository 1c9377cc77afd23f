// backend.c: the entry points of the C back end.
#include "to_emitc.def.h"
#include "weft/driver.h"

const weft_backend weft_c_backend = {.passes = &weft_to_emitc_dialect};
