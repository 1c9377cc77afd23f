// relocatable.c: writes an object file. As in llvm-mc's, a relocation names the section of a local symbol where it can.
#include "amdgpu/object/writer.h"

typedef struct relocatable {
  weft_elf_writer file;
  // Indices in ".symtab", by the number of a symbol or of a section. Until that is made, 1 marks what is needed.
  uint32_t *symbols, *section_symbols;
} relocatable;

// A linker may move the pieces of a section that it merges, so an offset from a symbol there is none from the section.
static bool names_section(const weft_object_relocation *relocation) {
  const weft_object_symbol *symbol = relocation->symbol;
  return symbol->section && symbol->binding == WEFT_ELF_LOCAL && !weft_elf_uses_table(relocation->type) &&
         !(symbol->section->flags & WEFT_ELF_MERGE && relocation->addend);
}

static uint32_t *index_for(const relocatable *self, const weft_object_relocation *relocation) {
  return names_section(relocation) ? &self->section_symbols[relocation->symbol->section->number]
                                   : &self->symbols[relocation->symbol->number];
}

static void add_symbols(relocatable *self, bool are_local) {
  const weft_object *object = self->file.object;
  for (uint32_t i = 0; are_local && i < object->sections.count; i++)
    if (self->section_symbols[i])
      self->section_symbols[i] =
          weft_elf_add_symbol(&self->file, WEFT_STR(""),
                              (weft_elf_symbol){.info = WEFT_ELF_SECTION, .section = (uint16_t)self->file.indices[i]});
  for (uint32_t i = 0; i < object->symbols.count; i++) {
    const weft_object_symbol *symbol = object->symbols.items[i];
    if (weft_elf_is_local(&self->file, symbol) == are_local && (self->symbols[i] || !weft_elf_is_private(symbol)))
      self->symbols[i] = weft_elf_add_symbol(&self->file, symbol->name, weft_elf_describe(&self->file, symbol));
  }
}

static bool place_relocations(relocatable *self, const weft_object_section *section, uint32_t symbol_table) {
  weft_arena *arena = self->file.object->arena;
  uint32_t count = section->relocations.count;
  weft_elf_relocation *records = WEFT_NEW(arena, weft_elf_relocation, count);
  const char *name = weft_arena_format(arena, ".rela%.*s", WEFT_STR_ARG(section->name));
  if (!records || !name)
    return false;
  for (uint32_t i = 0; i < count; i++) {
    const weft_object_relocation *relocation = &section->relocations.items[i];
    uint64_t addend = (uint64_t)relocation->addend + (names_section(relocation) ? relocation->symbol->value : 0);
    records[i] =
        (weft_elf_relocation){relocation->offset, relocation->type, *index_for(self, relocation), (int64_t)addend};
  }
  weft_elf_section header = {.type = WEFT_ELF_RELA,
                             .flags = WEFT_ELF_INFO_LINK,
                             .size = count * sizeof *records,
                             .link = symbol_table,
                             .info = self->file.indices[section->number],
                             .alignment = 8,
                             .entry_size = sizeof *records};
  return weft_elf_place(&self->file, weft_str_of(name), header, (const char *)records);
}

static bool place_all(relocatable *self) {
  const weft_object *object = self->file.object;
  for (uint32_t i = 0; i < object->sections.count; i++) {
    const weft_object_section *section = object->sections.items[i];
    if (!weft_elf_place_section(&self->file, section))
      return false;
    for (uint32_t k = 0; k < section->relocations.count; k++)
      *index_for(self, &section->relocations.items[k]) = 1;
  }
  add_symbols(self, true);
  uint32_t local_count = (uint32_t)(self->file.symbols.size / sizeof(weft_elf_symbol));
  add_symbols(self, false);
  uint32_t symbol_table = weft_elf_place_symbols(&self->file, local_count);
  for (uint32_t i = 0; i < object->sections.count; i++)
    if (object->sections.items[i]->relocations.count &&
        !place_relocations(self, object->sections.items[i], symbol_table))
      return false;
  return symbol_table;
}

bool weft_object_write_relocatable(const weft_object *object, weft_buffer *out) {
  relocatable self = {{object, .out = out},
                      WEFT_NEW(object->arena, uint32_t, object->symbols.count),
                      WEFT_NEW(object->arena, uint32_t, object->sections.count)};
  bool ok =
      weft_elf_start(&self.file, WEFT_ELF_RELOCATABLE, 0) && self.symbols && self.section_symbols && place_all(&self);
  return weft_elf_finish(&self.file, 0, ok);
}
