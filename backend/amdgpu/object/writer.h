// writer.h: what the writers of both kinds of ELF file share: the header, sections, and tables of symbols and names.
#ifndef WEFT_AMDGPU_OBJECT_WRITER_H
#define WEFT_AMDGPU_OBJECT_WRITER_H

#include "amdgpu/object/object.h"

// It starts with its first two members set.
typedef struct weft_elf_writer {
  const weft_object *object;
  weft_buffer *out;
  size_t start;  // of the file in `out`
  uint64_t bias; // the address of what is being placed, less its offset in the file
  uint16_t type;
  WEFT_VECTOR(weft_elf_section) headers;
  uint32_t *indices;          // for each of the object's sections, that of its header; 0 until it is placed
  weft_buffer names, symbols; // of ".strtab" and ".symtab"
} weft_elf_writer;

// Leaves room for the file's header and for `segment_count` more. Call weft_elf_finish even if it fails.
bool weft_elf_start(weft_elf_writer *self, uint16_t type, uint32_t segment_count);
// Appends a section, whose contents are zero if `bytes` is NULL. Returns its index, or 0 if memory runs out.
uint32_t weft_elf_place(weft_elf_writer *self, weft_str name, weft_elf_section header, const char *bytes);
bool weft_elf_place_section(weft_elf_writer *self, const weft_object_section *section);

// Appends a name to a table of them, and returns where it is.
uint32_t weft_elf_add_name(weft_buffer *names, weft_str name);
bool weft_elf_is_local(const weft_elf_writer *self, const weft_object_symbol *symbol);
// Whether a file has no need of the symbol, unless a relocation names it.
bool weft_elf_is_private(const weft_object_symbol *symbol);
// The record of a symbol whose section has been placed, without its name.
weft_elf_symbol weft_elf_describe(const weft_elf_writer *self, const weft_object_symbol *symbol);
// Adds a record to ".symtab", where the local ones must come first. Returns its index.
uint32_t weft_elf_add_symbol(weft_elf_writer *self, weft_str name, weft_elf_symbol symbol);
// Places ".symtab", and returns its index. No sections but those of relocations may follow.
uint32_t weft_elf_place_symbols(weft_elf_writer *self, uint32_t local_count);

// If all is `ok` so far, writes the names and the headers. Frees the writer's buffers.
bool weft_elf_finish(weft_elf_writer *self, uint32_t segment_count, bool ok);

static inline bool weft_elf_uses_table(weft_elf_relocation_type type) {
  return type >= WEFT_ELF_GOTPCREL && type <= WEFT_ELF_GOTPCREL32_HI;
}

#endif
