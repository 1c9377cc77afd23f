// entry.h: what AMDHSA can set before a kernel starts, which is what a `low.live_in` may name.
#ifndef WEFT_DIALECTS_LOW_ENTRY_H
#define WEFT_DIALECTS_LOW_ENTRY_H

#include "weft/base.h"

// The first three are user registers, and the next three follow them. The ids of a work-item share one vector register.
typedef enum weft_input_kind {
  WEFT_INPUT_DISPATCH_POINTER,
  WEFT_INPUT_KERNARG_POINTER,
  WEFT_INPUT_DISPATCH_ID,
  WEFT_INPUT_WORKGROUP_X,
  WEFT_INPUT_WORKGROUP_Y,
  WEFT_INPUT_WORKGROUP_Z,
  WEFT_INPUT_WORKITEM_X,
  WEFT_INPUT_WORKITEM_XY,
  WEFT_INPUT_WORKITEM_XYZ,
  WEFT_INPUT_WORKITEM_Y,
  WEFT_INPUT_WORKITEM_Z,
  WEFT_INPUT_M0,
  WEFT_INPUT_COUNT
} weft_input_kind;

typedef struct weft_input {
  const char *name, *registers;
  uint32_t units;
  uint32_t first_axis, end_axis; // of a work-item's id
} weft_input;

extern const weft_input weft_low_inputs[WEFT_INPUT_COUNT];

// WEFT_INPUT_COUNT if none has that name.
weft_input_kind weft_low_find_input(weft_str name);

#endif
