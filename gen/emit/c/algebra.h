// algebra.h: prints the tables of weft/internal/rules.h as C.
#ifndef WEFT_GEN_EMIT_C_ALGEBRA_H
#define WEFT_GEN_EMIT_C_ALGEBRA_H

#include "emit/c/initializer.h"

// The address of an op's `eval` and rules; NULL if `algebra` is.
const char *weft_c_algebra(weft_c_file *self, const weft_algebra *algebra);

#endif
