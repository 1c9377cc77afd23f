#include "amdgpu/object/writer.h"

#include "support/text.h"

bool weft_elf_start(weft_elf_writer *self, uint16_t type, uint32_t segment_count) {
  weft_arena *arena = self->object->arena;
  self->type = type;
  self->start = self->out->size;
  self->names.heap = self->symbols.heap = arena->heap;
  self->indices = WEFT_NEW(arena, uint32_t, self->object->sections.count);
  weft_buffer_put_repeated(self->out, 0, sizeof(weft_elf_header) + segment_count * sizeof(weft_elf_segment));
  weft_buffer_put_char(&self->names, 0);
  weft_elf_add_symbol(self, WEFT_STR(""), (weft_elf_symbol){0});
  return self->indices && WEFT_PUSH(arena, self->headers, (weft_elf_section){0});
}

// Pads the file until the next address is a multiple of `alignment`, and returns the offset.
static uint64_t pad(weft_elf_writer *self, uint64_t alignment) {
  weft_buffer_put_repeated(self->out, 0, -(self->out->size - self->start + self->bias) & (alignment - 1));
  return self->out->size - self->start;
}

uint32_t weft_elf_place(weft_elf_writer *self, weft_str name, weft_elf_section header, const char *bytes) {
  header.name = weft_elf_add_name(&self->names, name);
  header.offset = pad(self, header.alignment);
  header.address = self->type == WEFT_ELF_SHARED && header.flags & WEFT_ELF_ALLOC ? header.offset + self->bias : 0;
  if (header.type == WEFT_ELF_NOBITS)
    self->bias += header.address ? header.size : 0;
  else if (bytes)
    weft_buffer_put(self->out, (weft_str){bytes, header.size});
  else
    weft_buffer_put_repeated(self->out, 0, header.size);
  return !self->out->failed && WEFT_PUSH(self->object->arena, self->headers, header) ? self->headers.count - 1 : 0;
}

bool weft_elf_place_section(weft_elf_writer *self, const weft_object_section *section) {
  weft_elf_section header = {.type = section->type,
                             .flags = section->flags,
                             .size = weft_object_section_size(section),
                             .alignment = section->alignment,
                             .entry_size = section->entry_size};
  self->indices[section->number] = weft_elf_place(self, section->name, header, section->bytes.data);
  return self->indices[section->number] && !section->bytes.failed;
}

// ---- Symbols

uint32_t weft_elf_add_name(weft_buffer *names, weft_str name) {
  if (!name.size)
    return 0;
  uint32_t offset = (uint32_t)names->size;
  weft_buffer_put(names, name);
  weft_buffer_put_char(names, 0);
  return offset;
}

bool weft_elf_is_local(const weft_elf_writer *self, const weft_object_symbol *symbol) {
  bool is_hidden = symbol->visibility == WEFT_ELF_HIDDEN || symbol->visibility == WEFT_ELF_INTERNAL;
  return weft_object_is_defined(symbol) &&
         (symbol->binding == WEFT_ELF_LOCAL || (is_hidden && self->type == WEFT_ELF_SHARED));
}

bool weft_elf_is_private(const weft_object_symbol *symbol) {
  return symbol->binding == WEFT_ELF_LOCAL && weft_str_starts_with(symbol->name, WEFT_STR(WEFT_OBJECT_PRIVATE_PREFIX));
}

weft_elf_symbol weft_elf_describe(const weft_elf_writer *self, const weft_object_symbol *symbol) {
  uint32_t section = symbol->section ? self->indices[symbol->section->number] : WEFT_ELF_UNDEFINED;
  weft_elf_binding binding = weft_elf_is_local(self, symbol)    ? WEFT_ELF_LOCAL
                             : symbol->binding == WEFT_ELF_WEAK ? WEFT_ELF_WEAK
                                                                : WEFT_ELF_GLOBAL;
  return (weft_elf_symbol){0,
                           (uint8_t)(binding << 4 | symbol->type),
                           (uint8_t)symbol->visibility,
                           (uint16_t)(symbol->is_absolute ? WEFT_ELF_ABSOLUTE : section),
                           self->headers.items[section].address + symbol->value,
                           symbol->size};
}

uint32_t weft_elf_add_symbol(weft_elf_writer *self, weft_str name, weft_elf_symbol symbol) {
  symbol.name = weft_elf_add_name(&self->names, name);
  weft_buffer_put(&self->symbols, (weft_str){(const char *)&symbol, sizeof symbol});
  return (uint32_t)(self->symbols.size / sizeof symbol - 1);
}

uint32_t weft_elf_place_symbols(weft_elf_writer *self, uint32_t local_count) {
  weft_elf_section header = {.type = WEFT_ELF_SYMTAB,
                             .size = self->symbols.size,
                             .info = local_count,
                             .alignment = 8,
                             .entry_size = sizeof(weft_elf_symbol)};
  self->bias = 0;
  return weft_elf_place(self, WEFT_STR(".symtab"), header, self->symbols.data);
}

// ---- The end

// One table has the names of both symbols and sections, its own among them.
static bool write_headers(weft_elf_writer *self, uint32_t segment_count) {
  const weft_object *object = self->object;
  uint32_t own_name = weft_elf_add_name(&self->names, WEFT_STR(".strtab"));
  weft_elf_section table = {.type = WEFT_ELF_STRTAB, .size = self->names.size, .alignment = 1};
  uint32_t names = weft_elf_place(self, WEFT_STR(""), table, self->names.data);
  if (!names || self->names.failed || self->symbols.failed)
    return false;
  if (self->headers.count >= WEFT_ELF_FIRST_RESERVED)
    return weft_error(object->context, WEFT_LOC_UNKNOWN, "the file would pass the limit of %d sections",
                      WEFT_ELF_FIRST_RESERVED);
  self->headers.items[names].name = own_name;
  for (uint32_t i = 0; i < names; i++)
    if (self->headers.items[i].type == WEFT_ELF_SYMTAB)
      self->headers.items[i].link = names;
  weft_elf_header header = {.file_class = WEFT_ELF_CLASS_64,
                            .byte_order = WEFT_ELF_LITTLE_ENDIAN,
                            .ident_version = WEFT_ELF_VERSION,
                            .os_abi = WEFT_ELF_OS_AMDHSA,
                            .abi_version = (uint8_t)(object->version - WEFT_ELF_ABI_VERSION_BIAS),
                            .type = self->type,
                            .machine = WEFT_ELF_MACHINE_AMDGPU,
                            .version = WEFT_ELF_VERSION,
                            .segments_offset = segment_count ? sizeof header : 0,
                            .sections_offset = pad(self, 8),
                            .flags = object->processor->elf_flags,
                            .header_size = sizeof header,
                            .segment_size = segment_count ? sizeof(weft_elf_segment) : 0,
                            .segment_count = (uint16_t)segment_count,
                            .section_size = sizeof table,
                            .section_count = (uint16_t)self->headers.count,
                            .section_names = (uint16_t)names};
  memcpy(header.magic, WEFT_ELF_MAGIC, sizeof header.magic);
  memcpy(self->out->data + self->start, &header, sizeof header);
  weft_buffer_put(self->out, (weft_str){(const char *)self->headers.items, self->headers.count * sizeof table});
  return !self->out->failed;
}

bool weft_elf_finish(weft_elf_writer *self, uint32_t segment_count, bool ok) {
  ok = ok && write_headers(self, segment_count);
  weft_buffer_free(&self->names);
  weft_buffer_free(&self->symbols);
  return ok;
}
