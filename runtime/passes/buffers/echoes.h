// echoes.h: finds the results that a function need not copy for its callers.
//
// An *echo* is a result that is the same parameter on every path, of a function whose calls are all known. To those
// calls it is a view of their argument, so it changes no owner.
#ifndef WEFT_PASSES_BUFFERS_ECHOES_H
#define WEFT_PASSES_BUFFERS_ECHOES_H

#include "support/map.h"
#include "weft/pass.h"

// Maps each echo, as a result of a call, to the call's operand; and as an operand of a return, to itself.
// Needs every block inside the pass's op to be reachable.
bool weft_find_echoes(weft_pass *pass, weft_arena *arena, weft_map *echoes);

#endif
