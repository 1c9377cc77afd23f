// relink.h: points the tables of a loaded dialect at those that its imports have in a context.
//
// The model builds tables for every file that it reads, but the engines tell ops, types and traits apart by address.
#ifndef WEFT_GEN_RELINK_H
#define WEFT_GEN_RELINK_H

#include "model/model.h"

// `twins` leads from a table of the model to the one that stands for it. A table with no twin stands for itself.
void weft_relink_unit(weft_unit *unit, const weft_map *twins);

#endif
