// backend.c: the entry points of the C back end.
#include "c/write/output.h"
#include "support/heap.h"
#include "to_emitc.def.h"
#include "weft/driver.h"

static const weft_output outputs[] = {{"c", "C11 source", .write = weft_c_write, .uses_names = true}};

const weft_backend weft_c_backend = {{outputs, WEFT_COUNT(outputs)}, &weft_to_emitc_dialect};
