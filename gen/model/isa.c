#include "model/isa.h"

void weft_check_isa(weft_model *model, weft_unit *unit) { (void)model, (void)unit; }
