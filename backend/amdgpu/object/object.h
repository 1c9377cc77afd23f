// object.h: sections, symbols and relocations in memory, and the two kinds of ELF file that can be made of them.
//
// The assembler and the code generator both fill one in. A function that runs out of memory returns NULL or false.
#ifndef WEFT_AMDGPU_OBJECT_H
#define WEFT_AMDGPU_OBJECT_H

#include "amdgpu/object/elf.h"
#include "support/buffer.h"
#include "support/map.h"
#include "weft/context.h"
#include "weft/internal/isa.h"

// The target's name, in `.amdgcn_target` and in the metadata, is this and then the processor's.
#define WEFT_OBJECT_TARGET_PREFIX "amdgcn-amd-amdhsa--"
// A local symbol whose name starts with this is left out of the file.
#define WEFT_OBJECT_PRIVATE_PREFIX ".L"
enum { WEFT_OBJECT_OLDEST_VERSION = 4, WEFT_OBJECT_DEFAULT_VERSION = 6 };

typedef struct weft_object_section weft_object_section;

typedef struct weft_object_symbol {
  weft_str name;
  weft_object_section *section; // NULL if it is absolute or undefined
  uint64_t value, size;
  bool is_absolute;
  weft_elf_binding binding; // an undefined symbol that is left local is written as global
  weft_elf_symbol_type type;
  weft_elf_visibility visibility;
  uint32_t number; // its place in `symbols`
} weft_object_symbol;

typedef struct weft_object_relocation {
  uint64_t offset; // of bytes that the section has
  weft_elf_relocation_type type;
  const weft_object_symbol *symbol;
  int64_t addend;
  weft_loc loc; // for errors
} weft_object_relocation;

struct weft_object_section {
  weft_str name;
  weft_elf_section_type type;
  uint32_t flags, entry_size;
  uint32_t alignment; // a power of two
  weft_buffer bytes;
  uint64_t reserved; // the size of a WEFT_ELF_NOBITS section, which has no bytes
  WEFT_VECTOR(weft_object_relocation) relocations;
  uint32_t number; // its place in `sections`
};

// It starts with its first four members set and the rest zero.
typedef struct weft_object {
  weft_context *context; // for errors
  weft_arena *arena;     // has everything but the sections' bytes
  const weft_isa_processor *processor;
  uint32_t version; // of the code object format
  WEFT_VECTOR(weft_object_section *) sections;
  WEFT_VECTOR(weft_object_symbol *) symbols;
  weft_map sections_by_name, symbols_by_name;
} weft_object;

// ---- object.c

// These two find what has the name, or add it. The name must outlive the object. A new section has the type and flags
// that are usual for its name, such as ".text", ".rodata" or ".bss"; a new symbol is local and undefined.
weft_object_section *weft_object_section_named(weft_object *object, weft_str name);
weft_object_symbol *weft_object_symbol_named(weft_object *object, weft_str name);
// Frees the sections' bytes.
void weft_object_free(weft_object *object);

static inline uint64_t weft_object_section_size(const weft_object_section *section) {
  return section->bytes.size + section->reserved;
}

static inline bool weft_object_is_defined(const weft_object_symbol *symbol) {
  return symbol->section || symbol->is_absolute;
}

// Puts a symbol at what is now the end of a section.
static inline void weft_object_define(weft_object_symbol *symbol, weft_object_section *section) {
  symbol->section = section;
  symbol->value = weft_object_section_size(section);
}

// Writes the low `size` bytes of a value, lowest first.
static inline void weft_object_store(void *to, uint64_t value, uint32_t size) {
  for (uint32_t i = 0; i < size; i++)
    ((uint8_t *)to)[i] = (uint8_t)(value >> 8 * i);
}

// Appends `count` copies of a value of 1 to 8 bytes. Like the next, it leaves a failure in `bytes.failed`.
void weft_object_fill(weft_object_section *section, uint64_t count, uint32_t size, uint64_t value);
// Raises a section's alignment to a power of two, and pads it to a multiple of that: with zeros up to a multiple of
// `size`, and then with copies of the value.
void weft_object_align(weft_object_section *section, uint32_t alignment, uint32_t size, uint64_t value);

// ---- relocatable.c and loadable.c. These append a file to `out`, which has no sink, or report why they cannot.

// An object file, for a linker.
bool weft_object_write_relocatable(const weft_object *object, weft_buffer *out);
// A code object, for the HSA loader. Each symbol that a relocation names must be defined, or weak.
bool weft_object_write_loadable(const weft_object *object, weft_buffer *out);

#endif
