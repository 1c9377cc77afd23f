// output.h: the outputs of the AMDGPU back end.
//
//   module.c    names and compiles the functions of a module, and chooses its processor
//   needs.c     counts the registers and the memory of each, with those of its callees
//   kernel.c    makes a kernel's descriptor, and the metadata
//   listing.c   writes assembly
//   binary.c    writes what an assembler and a linker would make of that, without the text
//   report.c    tells the author what each function costs
//   backend.c   offers those to the driver, and to programs
#ifndef WEFT_AMDGPU_OUTPUT_H
#define WEFT_AMDGPU_OUTPUT_H

#include "amdgpu/codegen/abi/abi.h"
#include "amdgpu/codegen/code.h"
#include "amdgpu/object/metadata.h"

// What a wave must be given to run a function, and all that it calls.
typedef struct weft_needs {
  uint32_t vectors, scalars; // one more than the highest register
  uint32_t scratch_bytes;    // for each lane
  weft_loc highest_loc;      // of the first instruction that has the highest vector register
  bool uses_vcc;
  bool has_dynamic_stack; // there is no knowing how much more scratch memory it takes
  bool calls_unknown;     // it may come to a declaration, and so use any register
} weft_needs;

// A function, a kernel or a declaration.
typedef struct weft_program_unit {
  weft_amdgpu_function function;
  weft_code *code; // NULL for a declaration
  uint32_t index;
  weft_str name; // in the output
  weft_elf_binding binding;
  weft_elf_visibility visibility;
  weft_needs needs;
  weft_amdgpu_pressure peak;                       // only for a report
  WEFT_VECTOR(struct weft_program_unit *) callers; // one for each call
  uint32_t unsettled_calls;
  bool is_named; // by a call, or for its address
} weft_program_unit;

// It starts with its first three members, and its arena's heap.
typedef struct weft_program {
  weft_context *context;
  bool needs_processor, needs_peaks;
  weft_arena arena;
  weft_symbols *symbols;
  WEFT_VECTOR(weft_program_unit *) units;
  weft_map units_by_op, units_by_name;
  const weft_isa_processor *processor; // NULL if no function names one, and none is needed
  bool has_kernels;
} weft_program;

static inline weft_program_unit *weft_unit_of(const weft_program *program, const weft_op *op) {
  return weft_map_get(&program->units_by_op, op);
}

// ---- module.c

// Goes on after an error, to report the first in each function. Call weft_program_free even if it fails.
bool weft_program_compile(weft_program *program, weft_op *module);
void weft_program_free(weft_program *program);

// ---- needs.c

bool weft_program_find_needs(weft_program *program);

// ---- kernel.c

// The most work-items that a workgroup of the kernel can have.
uint32_t weft_unit_workgroup_limit(const weft_program_unit *kernel);
// With the two of `vcc`, if it is used.
uint32_t weft_unit_scalars(const weft_program_unit *unit);
weft_descriptor weft_unit_descriptor(const weft_program_unit *kernel);
// Fills in an empty tree, for a program that has kernels.
bool weft_program_describe(weft_program *program, weft_metadata *root);

// ---- binary.c

// The hardware fetches ahead, so code is followed by up to a cache line of filler, and then three lines more. Without
// kernels that has a section of its own, which leaves ".text" with only the functions.
enum { WEFT_CACHE_LINE = 128, WEFT_FILLER_WORDS = 3 * WEFT_CACHE_LINE / 4 };
enum { WEFT_LONE_FILLER_WORDS = WEFT_FILLER_WORDS + WEFT_CACHE_LINE / 4 };
#define WEFT_FILLER_SECTION ".text.filler"

// The word that does a job with an immediate of 0, or 0 if the program's machine has none.
uint32_t weft_program_filler(const weft_program *program, weft_isa_job job);
// What is added to the symbol of an op that has a reference, since a relocation measures from its own place.
int64_t weft_reference_addend(const weft_code_op *op);
// Another module could take the place of a function that is global and not protected. A call cannot follow that, so it
// names a label at the function's start.
static inline bool weft_unit_is_called_by_label(const weft_program_unit *unit) {
  return unit->code && unit->is_named && unit->binding == WEFT_ELF_GLOBAL && unit->visibility == WEFT_ELF_DEFAULT;
}
#define WEFT_ENTRY_LABEL WEFT_OBJECT_PRIVATE_PREFIX "entry%u"

// ---- The writers. Each appends to `out`, or reports why it cannot.

typedef bool weft_program_writer(weft_program *program, weft_buffer *out);
weft_program_writer weft_write_listing, weft_write_bytes, weft_write_object, weft_write_code_object, weft_write_report;

#endif
