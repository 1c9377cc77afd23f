// convert.h: lowers func, cf, ub, arith, and the loads and stores of memref and tensor, to the spirv dialect.
#ifndef WEFT_SPIRV_CONVERT_H
#define WEFT_SPIRV_CONVERT_H

#include "spirv.def.h"
#include "weft/conversion.h"

// ---- Environments. A `triple` is a #spirv.vce.

// Some capabilities, or some extensions.
typedef struct weft_spirv_cases {
  const int64_t *items;
  uint32_t count;
} weft_spirv_cases;

// NULL if memory runs out.
const weft_attr *weft_spirv_triple(weft_context *context, weft_spirv_version version, weft_spirv_cases capabilities,
                                   weft_spirv_cases extensions);
// The triple of the nearest `spirv.target_env` on `op` or round it; NULL if there is none.
const weft_attr *weft_spirv_triple_of(const weft_op *op);
// Whether a triple lists a capability, or one that implies it.
bool weft_spirv_has_capability(const weft_attr *triple, weft_spirv_capability capability);
// Whether a triple lists an extension, or has a version that includes it.
bool weft_spirv_has_extension(const weft_attr *triple, weft_spirv_extension extension);

// ---- Converting

typedef struct weft_spirv_options {
  const weft_attr *triple; // NULL for that of the root or, failing that, version 1.0 with Shader
  weft_attr_list sources;  // as in a weft_conversion
  // A full conversion goes beyond mlir-opt: it lowers cf.switch, emulates integers of any width below 64, and puts a
  // memref with no memory space in StorageBuffer or, for OpenCL, CrossWorkgroup.
  weft_conversion_demand demand;
  bool emulates_narrow_types; // a scalar of under 32 bits that the environment lacks is held in one of 32
  bool emulates_small_floats; // a float of 8 bits is held in an i8
  bool has_wide_index;        // `index` is i64, not i32
} weft_spirv_options;

// Lowers the ops inside `root`. It does not reconcile casts, and leaves the blocks of each function as they are.
bool weft_spirv_convert(weft_context *context, weft_op *root, const weft_spirv_options *options);

#endif
