// standard_folder.h: finds the .def files that come with Weft.
#ifndef WEFT_TOOL_STANDARD_FOLDER_H
#define WEFT_TOOL_STANDARD_FOLDER_H

#include "support/arena.h"

// Returns share/weft/defs beside the folder of the running program, in an installation or a build tree, wherever that
// has been moved. `program` is argv[0]. Returns NULL if there is no such folder, or if memory runs out.
const char *weft_standard_folder(weft_arena *arena, const char *program);

#endif
