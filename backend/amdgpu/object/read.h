// read.h: reads an HSA code object, as a loader would: its segments, symbols, relocations and kernels.
//
// Nothing in the file is trusted. What comes out is consistent, so that its user needs no checks of its own: segments
// do not overlap, and every relocation, descriptor and entry point lies inside one.
#ifndef WEFT_AMDGPU_READ_H
#define WEFT_AMDGPU_READ_H

#include "amdgpu/object/descriptor.h"
#include "amdgpu/object/elf.h"
#include "ir/context.h"

typedef struct weft_loaded_segment {
  uint64_t address, size;
  uint8_t *bytes; // a copy, with zeros after what the file has
  bool is_writable, is_code;
} weft_loaded_segment;

typedef struct weft_loaded_symbol {
  weft_str name;
  uint64_t address;
} weft_loaded_symbol;

// Bytes that depend on where the object is loaded.
typedef struct weft_loaded_relocation {
  uint8_t *place;
  uint64_t value;
  uint8_t size, shift; // the place gets that many bytes of the value, shifted right
  bool adds_base;
} weft_loaded_relocation;

typedef struct weft_loaded_parameter {
  weft_str kind; // such as "by_value", "global_buffer" or "hidden_group_size_x"
  uint32_t offset, size;
  uint32_t pointee_alignment; // a power of two, or 0 if it is not given
} weft_loaded_parameter;

typedef struct weft_loaded_kernel {
  weft_str name;
  uint64_t descriptor_address, entry;
  weft_descriptor descriptor;
  uint32_t kernarg_size;

  // The rest is from the metadata, and is zero without it.
  bool has_metadata;
  WEFT_VECTOR(weft_loaded_parameter) parameters; // each lies within `kernarg_size`
  uint32_t workgroup_limit, required_workgroup[3];
  bool needs_whole_workgroups;
} weft_loaded_kernel;

// Addresses are the file's own, and are below 2^40.
typedef struct weft_loaded_object {
  weft_context *context;
  const char *path; // for diagnostics
  uint32_t flags;
  WEFT_VECTOR(weft_loaded_segment) segments; // in order of address
  WEFT_VECTOR(weft_loaded_symbol) symbols;   // those in code, in order of address
  WEFT_VECTOR(weft_loaded_relocation) relocations;
  WEFT_VECTOR(weft_loaded_kernel) kernels;
} weft_loaded_object;

// ---- read.c

// Fills in an object that has only its `context` and `path`. It lives in that context, and points into `file`. Reports
// what is wrong, unless it is that memory ran out.
bool weft_loaded_read(weft_loaded_object *object, weft_str file);
// Reports an error in the object. WEFT_LOADED_ERROR does so and is false.
void weft_loaded_report(const weft_loaded_object *object, const char *format, ...) WEFT_PRINTF(2, 3);
#define WEFT_LOADED_ERROR(object, ...) (weft_loaded_report(object, __VA_ARGS__), false)
// Applies the relocations for a load address of `base`.
void weft_loaded_relocate(const weft_loaded_object *object, uint64_t base);
// The last symbol at or before an address, or NULL.
const weft_loaded_symbol *weft_loaded_symbol_before(const weft_loaded_object *object, uint64_t address);

// ---- read_metadata.c

// Adds what the contents of a metadata note say to `kernels`, which maps the symbol of each descriptor to its kernel.
bool weft_loaded_read_metadata(const weft_loaded_object *object, const weft_map *kernels, weft_str note);

#endif
