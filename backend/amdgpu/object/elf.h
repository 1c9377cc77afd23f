// elf.h: the constants and records of little-endian ELF64 that AMDGPU code objects use.
//
// Each record has the file's own layout, with no padding, so on a little-endian host it is copied whole.
#ifndef WEFT_AMDGPU_ELF_H
#define WEFT_AMDGPU_ELF_H

#include <stdint.h>

// ---- The file

#define WEFT_ELF_MAGIC "\177ELF"
enum { WEFT_ELF_CLASS_64 = 2, WEFT_ELF_LITTLE_ENDIAN = 1, WEFT_ELF_VERSION = 1 };
enum { WEFT_ELF_OS_AMDHSA = 64, WEFT_ELF_MACHINE_AMDGPU = 224 };
enum { WEFT_ELF_RELOCATABLE = 1, WEFT_ELF_SHARED = 3 };
enum {
  WEFT_ELF_ABI_VERSION_BIAS = 2,      // a code object's version is its `abi_version` plus this
  WEFT_ELF_PROCESSOR_MASK = 0xff,     // of `flags`
  WEFT_ELF_GENERIC_VERSION_SHIFT = 24 // in `flags`
};

typedef struct weft_elf_header {
  char magic[4];
  uint8_t file_class, byte_order, ident_version, os_abi, abi_version, padding[7];
  uint16_t type, machine;
  uint32_t version;
  uint64_t entry, segments_offset, sections_offset;
  uint32_t flags;
  uint16_t header_size, segment_size, segment_count, section_size, section_count, section_names;
} weft_elf_header;

// ---- Segments

enum { WEFT_ELF_SEGMENT_LOAD = 1, WEFT_ELF_SEGMENT_DYNAMIC = 2, WEFT_ELF_SEGMENT_NOTE = 4, WEFT_ELF_SEGMENT_TABLE = 6 };
enum { WEFT_ELF_SEGMENT_EXECUTE = 1, WEFT_ELF_SEGMENT_WRITE = 2, WEFT_ELF_SEGMENT_READ = 4 };

typedef struct weft_elf_segment {
  uint32_t type, flags;
  uint64_t offset, address, physical_address, file_size, memory_size, alignment;
} weft_elf_segment;

// ---- Sections

typedef enum weft_elf_section_type {
  WEFT_ELF_PROGBITS = 1,
  WEFT_ELF_SYMTAB = 2,
  WEFT_ELF_STRTAB = 3,
  WEFT_ELF_RELA = 4,
  WEFT_ELF_HASH = 5,
  WEFT_ELF_DYNAMIC = 6,
  WEFT_ELF_NOTE = 7,
  WEFT_ELF_NOBITS = 8,
  WEFT_ELF_DYNSYM = 11,
} weft_elf_section_type;

enum {
  WEFT_ELF_WRITE = 0x1,
  WEFT_ELF_ALLOC = 0x2,
  WEFT_ELF_EXECUTE = 0x4,
  WEFT_ELF_MERGE = 0x10,
  WEFT_ELF_STRINGS = 0x20,
  WEFT_ELF_INFO_LINK = 0x40,
};

// What a symbol has in place of a section's index.
enum { WEFT_ELF_UNDEFINED = 0, WEFT_ELF_FIRST_RESERVED = 0xff00, WEFT_ELF_ABSOLUTE = 0xfff1 };

typedef struct weft_elf_section {
  uint32_t name, type;
  uint64_t flags, address, offset, size;
  uint32_t link, info;
  uint64_t alignment, entry_size;
} weft_elf_section;

// ---- Symbols

typedef enum weft_elf_binding { WEFT_ELF_LOCAL, WEFT_ELF_GLOBAL, WEFT_ELF_WEAK } weft_elf_binding;
typedef enum weft_elf_symbol_type {
  WEFT_ELF_NO_TYPE,
  WEFT_ELF_OBJECT,
  WEFT_ELF_FUNCTION,
  WEFT_ELF_SECTION
} weft_elf_symbol_type;
typedef enum weft_elf_visibility {
  WEFT_ELF_DEFAULT,
  WEFT_ELF_INTERNAL,
  WEFT_ELF_HIDDEN,
  WEFT_ELF_PROTECTED
} weft_elf_visibility;

typedef struct weft_elf_symbol {
  uint32_t name;
  uint8_t info; // the binding above the type, four bits each
  uint8_t visibility;
  uint16_t section;
  uint64_t value, size;
} weft_elf_symbol;

// ---- Relocations. S is the symbol's address, A the addend, P the address of the place, G that of a word which holds
// S, and B where the file is loaded.

typedef enum weft_elf_relocation_type {
  WEFT_ELF_ABS32_LO = 1,      // S + A
  WEFT_ELF_ABS32_HI = 2,      // (S + A) >> 32
  WEFT_ELF_ABS64 = 3,         // S + A
  WEFT_ELF_REL32 = 4,         // S + A - P
  WEFT_ELF_REL64 = 5,         // S + A - P
  WEFT_ELF_ABS32 = 6,         // S + A
  WEFT_ELF_GOTPCREL = 7,      // G + A - P
  WEFT_ELF_GOTPCREL32_LO = 8, // G + A - P
  WEFT_ELF_GOTPCREL32_HI = 9, // (G + A - P) >> 32
  WEFT_ELF_REL32_LO = 10,     // S + A - P
  WEFT_ELF_REL32_HI = 11,     // (S + A - P) >> 32
  WEFT_ELF_RELATIVE64 = 13,   // B + A
  WEFT_ELF_REL16 = 14,        // (S + A - P - 4) / 4, in a branch
} weft_elf_relocation_type;

typedef struct weft_elf_relocation {
  uint64_t offset;
  uint32_t type, symbol;
  int64_t addend;
} weft_elf_relocation;

// ---- The dynamic section, and notes

enum {
  WEFT_ELF_TAG_END = 0,
  WEFT_ELF_TAG_HASH = 4,
  WEFT_ELF_TAG_STRTAB = 5,
  WEFT_ELF_TAG_SYMTAB = 6,
  WEFT_ELF_TAG_RELA = 7,
  WEFT_ELF_TAG_RELA_SIZE = 8,
  WEFT_ELF_TAG_RELA_ENTRY = 9,
  WEFT_ELF_TAG_STRTAB_SIZE = 10,
  WEFT_ELF_TAG_SYMBOL_ENTRY = 11,
};

typedef struct weft_elf_dynamic {
  uint64_t tag, value;
} weft_elf_dynamic;

#define WEFT_ELF_NOTE_OWNER "AMDGPU"
enum { WEFT_ELF_NOTE_METADATA = 32 };

// The owner's name and the contents follow, each padded to four bytes.
typedef struct weft_elf_note {
  uint32_t name_size, size, type;
} weft_elf_note;

#endif
