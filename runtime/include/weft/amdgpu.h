// amdgpu.h: compiles `low` kernels to a code object in memory, for a program that makes them as it runs.
#ifndef WEFT_AMDGPU_H
#define WEFT_AMDGPU_H

#include "weft/context.h"

// Reads, verifies and compiles a module, and gives the sink, in one call, the bytes that `--emit=hsaco` would write.
// Diagnostics go to the context's handler, and call the text `name`. After an error the sink has been given nothing.
//
// It adds the dialects that it needs. A context can be used again, but keeps each text until it is destroyed.
bool weft_amdgpu_compile_text(weft_context *context, const char *name, weft_str text, weft_sink sink);

#endif
