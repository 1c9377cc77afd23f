// load.h: uses a dialect straight from its .def file, with no C compiler.
#ifndef WEFT_LOAD_H
#define WEFT_LOAD_H

#include "weft/context.h"

// Checks a .def file as weft-gen does, and registers its dialect. An import is looked for beside the file that names
// it, and then in `folders`, which ends with NULL. A dialect that the context already has is shared, and must have been
// made from the same text; any other is loaded too. Each C hook of what is loaded gets a warning, as it cannot run.
//
// Returns NULL if it has reported an error. The tables live as long as the context.
const weft_dialect_info *weft_load_dialect(weft_context *context, const char *path, const char *const *folders);

#endif
