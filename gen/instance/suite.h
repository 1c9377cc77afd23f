// suite.h: the test cases of a dialect, as MLIR text with what a compiler must say of it.
#ifndef WEFT_GEN_SUITE_H
#define WEFT_GEN_SUITE_H

#include "instance/lab.h"

typedef enum weft_case_kind { WEFT_CASE_EXAMPLE, WEFT_CASE_VALID, WEFT_CASE_INVALID } weft_case_kind;

typedef struct weft_case {
  weft_case_kind kind;
  const weft_entity *entity;
  const char *label;
  const char *input;  // NULL if there is no test
  const char *excuse; // and then why
  // Of one that is valid: how it is printed in each form, or NULL if that is up to a C hook.
  const char *custom, *generic;
  bool has_hooked_names; // a hook names some of its values in the custom form
  bool needs_hooks;      // to be read at all
  // Of one that is not.
  const char *error;
  uint32_t error_line;
} weft_case;

typedef WEFT_VECTOR(weft_case) weft_cases;

// The cases of each op, type and attribute of the lab's dialect, in the lab's arena. Its examples must be right.
weft_cases weft_make_cases(weft_lab *lab);

#endif
