// deallocate.h: frees the buffers of functions.
#ifndef WEFT_PASSES_BUFFERS_DEALLOCATE_H
#define WEFT_PASSES_BUFFERS_DEALLOCATE_H

#include "support/map.h"
#include "weft/pass.h"

// Works on each function inside the pass's op. The values that are keys of `manual` are left to the program: they are
// neither freed nor copied when they are returned. If `finds_echoes` is set, nor is an echo (see echoes.h) copied.
bool weft_deallocate(weft_pass *pass, const weft_map *manual, bool finds_echoes);

#endif
