#include "amdgpu/object/object.h"

#include "support/text.h"

// What a section is by default, if its name is one of these, or that and a dot and more.
static const struct usual_section {
  const char *name;
  weft_elf_section_type type;
  uint32_t flags;
} usual_sections[] = {
    {".text", WEFT_ELF_PROGBITS, WEFT_ELF_ALLOC | WEFT_ELF_EXECUTE},
    {".rodata", WEFT_ELF_PROGBITS, WEFT_ELF_ALLOC},
    {".data", WEFT_ELF_PROGBITS, WEFT_ELF_ALLOC | WEFT_ELF_WRITE},
    {".bss", WEFT_ELF_NOBITS, WEFT_ELF_ALLOC | WEFT_ELF_WRITE},
    {".note", WEFT_ELF_NOTE, 0},
};

weft_object_section *weft_object_section_named(weft_object *object, weft_str name) {
  weft_object_section *section = weft_map_get_text(&object->sections_by_name, name);
  if (section || !(section = WEFT_NEW(object->arena, weft_object_section, 1)))
    return section;
  *section = (weft_object_section){name, WEFT_ELF_PROGBITS, .alignment = weft_str_is(name, ".text") ? 4 : 1,
                                   .bytes = {.heap = object->arena->heap}, .number = object->sections.count};
  for (const struct usual_section *usual = usual_sections; usual < usual_sections + WEFT_COUNT(usual_sections);
       usual++) {
    weft_str stem = weft_str_of(usual->name);
    if (weft_str_starts_with(name, stem) && (name.size == stem.size || name.data[stem.size] == '.')) {
      section->type = usual->type;
      section->flags = usual->flags;
    }
  }
  return WEFT_PUSH(object->arena, object->sections, section) &&
                 weft_map_set_text(&object->sections_by_name, object->arena, name, section)
             ? section
             : NULL;
}

weft_object_symbol *weft_object_symbol_named(weft_object *object, weft_str name) {
  weft_object_symbol *symbol = weft_map_get_text(&object->symbols_by_name, name);
  if (symbol || !(symbol = WEFT_NEW(object->arena, weft_object_symbol, 1)))
    return symbol;
  *symbol = (weft_object_symbol){name, .number = object->symbols.count};
  return WEFT_PUSH(object->arena, object->symbols, symbol) &&
                 weft_map_set_text(&object->symbols_by_name, object->arena, name, symbol)
             ? symbol
             : NULL;
}

void weft_object_free(weft_object *object) {
  for (uint32_t i = 0; i < object->sections.count; i++)
    weft_buffer_free(&object->sections.items[i]->bytes);
}

void weft_object_fill(weft_object_section *section, uint64_t count, uint32_t size, uint64_t value) {
  if (section->type == WEFT_ELF_NOBITS) {
    section->reserved += count * size;
    return;
  }
  size_t start = section->bytes.size;
  weft_buffer_put_repeated(&section->bytes, 0, count * size);
  for (size_t at = start; value && at < section->bytes.size; at += size)
    weft_object_store(section->bytes.data + at, value, size);
}

void weft_object_align(weft_object_section *section, uint32_t alignment, uint32_t size, uint64_t value) {
  uint64_t gap = -weft_object_section_size(section) & (alignment - 1);
  section->alignment = alignment > section->alignment ? alignment : section->alignment;
  weft_object_fill(section, gap % size, 1, 0);
  weft_object_fill(section, gap / size, size, value);
}
