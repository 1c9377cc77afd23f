// dot.h: --emit=dot, which draws control-flow graphs for Graphviz.
#ifndef WEFT_DRIVER_DOT_H
#define WEFT_DRIVER_DOT_H

#include "weft/driver.h"

extern const weft_output weft_dot_output;

#endif
