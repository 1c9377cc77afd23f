// isa.h: the machine that a dialect describes: its registers, processors, encodings and instructions.
#ifndef WEFT_GEN_MODEL_ISA_H
#define WEFT_GEN_MODEL_ISA_H

#include "model/model.h"

// Checks the declarations of a unit from WEFT_DECL_REGISTER on. If it has any, sets `unit->dialect.isa`.
void weft_check_isa(weft_model *model, weft_unit *unit);

#endif
