// link.h: joins separately written modules into one.
#ifndef WEFT_LINK_H
#define WEFT_LINK_H

#include "weft/ir.h"

// Moves the ops and attributes of the other modules to the end of the first, which keeps its name. All must be verified
// symbol tables; verify the result too, since a declaration need not say all that its users require.
//
// A declaration gives way to a definition of its name that is not private, or else to the first declaration. A private
// definition belongs to its own module, and gets a suffix such as `_1` if its name is needed. It is an error to define
// a name twice otherwise, to declare it with two signatures, or to give a module attribute two values. After an error
// the modules can only be erased; after success the others are empty, and are the caller's to erase.
bool weft_link(weft_context *context, weft_op *const *modules, uint32_t count);

#endif
