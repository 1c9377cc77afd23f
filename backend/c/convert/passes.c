// passes.c: the conversions to emitc, which differ in the dialects that they lower and in what they do with types.
#include "c/convert/convert.h"

#include "weft/symbol.h"

bool weft_emitc_convert(weft_conversion *conversion, weft_op *root) {
  weft_emitc_state *state = weft_emitc_state_of(conversion);
  conversion->target = &weft_emitc_dialect;
  if (!conversion->convert_type)
    conversion->convert_type = weft_emitc_convert_type;
  state->symbols = weft_symbols_create(conversion->context);
  bool ok = state->symbols && weft_conversion_run(conversion, root);
  if (state->symbols)
    weft_symbols_destroy(state->symbols);
  return ok;
}
