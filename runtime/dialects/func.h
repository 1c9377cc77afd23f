// func.h: what the discardable attributes of a `func.func` tell the back ends. `attrs` may be NULL.
#ifndef WEFT_DIALECTS_FUNC_H
#define WEFT_DIALECTS_FUNC_H

#include "weft/attr.h"

static inline bool weft_func_is_variadic(const weft_attr *attrs) {
  const weft_attr *flag = weft_dict_get(attrs, WEFT_STR("func.varargs"));
  return weft_attr_is(flag, WEFT_ATTR_INTEGER) && weft_attr_int(flag);
}

static inline bool weft_func_wants_c_interface(const weft_attr *attrs) {
  return weft_dict_get(attrs, WEFT_STR("llvm.emit_c_interface")) != NULL;
}

#endif
