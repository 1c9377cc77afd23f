// passes.c: the conversions to emitc, which differ in the dialects that they lower and in what they do with types.
#include "c/convert/convert.h"

#include "ir/context.h"

bool weft_emitc_convert(weft_conversion *conversion, weft_op *root) {
  weft_emitc_state *state = weft_emitc_state_of(conversion);
  conversion->target = &weft_emitc_dialect;
  if (!conversion->convert_type)
    conversion->convert_type = weft_emitc_convert_type;
  state->arena = (weft_arena){.heap = &conversion->context->heap};
  state->structures = (weft_map){0};
  bool ok = weft_conversion_run(conversion, root);
  weft_arena_free(&state->arena);
  return ok;
}
