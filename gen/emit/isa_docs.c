#include "emit/isa.h"

void weft_emit_isa_docs(const weft_model *model, const weft_unit *unit, weft_buffer *out) {
  (void)model, (void)unit, (void)out;
}
