// loadable.c: links one object into a code object, with the three segments that ld.lld would give it.
//
// The tables for the loader are counted first, then placed as zeros, and filled in once every address is known. What is
// relative to the code is resolved here; a whole address is left to the loader, as a RELATIVE64.
#include "amdgpu/object/writer.h"

enum { PAGE_SIZE = 0x1000, DYNAMIC_TAG_COUNT = 9 };
enum { SEGMENT_TABLE, SEGMENT_CONSTANTS, SEGMENT_CODE, SEGMENT_DATA, SEGMENT_DYNAMIC, SEGMENT_NOTES, SEGMENT_COUNT };

// The order of sections in the file.
typedef enum rank { RANK_NOTES, RANK_CONSTANTS, RANK_CODE, RANK_DATA, RANK_ZEROS, RANK_UNLOADED } rank;

typedef struct loadable {
  weft_elf_writer file;
  weft_elf_segment segments[SEGMENT_COUNT];
  uint32_t dynsym, hash, dynstr, rela, dynamic, got; // indices of sections
  uint32_t export_count;                             // with the null symbol
  uint32_t slot_count, *slots;                       // of ".got"; by a symbol's number, its slot counted from 1, or 0
  uint32_t fixup_count; // of ".rela.dyn": how many it needs, and later how many it has so far
  size_t names_size;    // of ".dynstr"
} loadable;

static const weft_elf_section *header_of(const loadable *self, uint32_t index) {
  return &self->file.headers.items[index];
}
static char *bytes_of(const loadable *self, uint32_t index) {
  return self->file.out->data + self->file.start + header_of(self, index)->offset;
}

static rank rank_of(const weft_object_section *section) {
  if (!(section->flags & WEFT_ELF_ALLOC))
    return RANK_UNLOADED;
  if (section->type != WEFT_ELF_PROGBITS)
    return section->type == WEFT_ELF_NOTE ? RANK_NOTES : RANK_ZEROS;
  return section->flags & WEFT_ELF_EXECUTE ? RANK_CODE : section->flags & WEFT_ELF_WRITE ? RANK_DATA : RANK_CONSTANTS;
}

static bool is_exported(const loadable *self, const weft_object_symbol *symbol) {
  return weft_object_is_defined(symbol) && !weft_elf_is_local(&self->file, symbol);
}

// Whether its address depends on where the file is loaded.
static bool moves(const weft_object_symbol *symbol) {
  return symbol->section && symbol->section->flags & WEFT_ELF_ALLOC;
}

// ---- Counting

static const char *relocation_problem(const weft_object_section *section, const weft_object_relocation *relocation) {
  const weft_object_symbol *symbol = relocation->symbol;
  weft_elf_relocation_type type = relocation->type;
  if (!weft_object_is_defined(symbol) && symbol->binding != WEFT_ELF_WEAK)
    return "is not defined, and a code object is linked with nothing else";
  if (rank_of(section) == RANK_UNLOADED || type == WEFT_ELF_ABS64 || weft_elf_uses_table(type))
    return NULL;
  if (type == WEFT_ELF_ABS32 || type == WEFT_ELF_ABS32_LO || type == WEFT_ELF_ABS32_HI)
    return moves(symbol) ? "has no fixed address in a code object; use @rel32, or all 64 bits" : NULL;
  return moves(symbol) ? NULL : "is not loaded with the code, so it is at no fixed distance from here";
}

static bool count_tables(loadable *self) {
  const weft_object *object = self->file.object;
  bool ok = true;
  for (uint32_t i = 0; i < object->symbols.count; i++) {
    if (is_exported(self, object->symbols.items[i])) {
      self->export_count++;
      self->names_size += object->symbols.items[i]->name.size + 1;
    }
  }
  for (uint32_t i = 0; i < object->sections.count; i++) {
    const weft_object_section *section = object->sections.items[i];
    for (uint32_t k = 0; k < section->relocations.count; k++) {
      const weft_object_relocation *relocation = &section->relocations.items[k];
      const weft_object_symbol *symbol = relocation->symbol;
      const char *problem = relocation_problem(section, relocation);
      if (problem)
        ok = weft_error(object->context, relocation->loc, "'%.*s' %s", WEFT_STR_ARG(symbol->name), problem);
      if (weft_elf_uses_table(relocation->type) && !self->slots[symbol->number]) {
        self->slots[symbol->number] = ++self->slot_count;
        self->fixup_count += moves(symbol);
      }
      self->fixup_count += relocation->type == WEFT_ELF_ABS64 && moves(symbol) && rank_of(section) != RANK_UNLOADED;
    }
  }
  return ok;
}

// ---- Placing

static bool place_rank(loadable *self, rank wanted) {
  const weft_object *object = self->file.object;
  for (uint32_t i = 0; i < object->sections.count; i++)
    if (rank_of(object->sections.items[i]) == wanted && !weft_elf_place_section(&self->file, object->sections.items[i]))
      return false;
  return true;
}

static uint32_t place_table(loadable *self, const char *name, weft_elf_section_type type, uint64_t count,
                            uint64_t entry_size) {
  uint64_t flags = WEFT_ELF_ALLOC | (type == WEFT_ELF_DYNAMIC || type == WEFT_ELF_PROGBITS ? WEFT_ELF_WRITE : 0);
  weft_elf_section header = {.type = type,
                             .flags = flags,
                             .size = count * entry_size,
                             .alignment = entry_size < 8 ? entry_size : 8,
                             .entry_size = entry_size};
  return weft_elf_place(&self->file, weft_str_of(name), header, NULL);
}

// The segment that has the sections from the index `first` to the last one placed. It is all zero if there are none.
static weft_elf_segment segment_from(const loadable *self, uint32_t first, uint32_t type, uint32_t flags,
                                     uint64_t alignment) {
  if (first == self->file.headers.count)
    return (weft_elf_segment){0};
  const weft_elf_section *start = header_of(self, first), *last = header_of(self, self->file.headers.count - 1);
  uint64_t file_size = self->file.out->size - self->file.start - start->offset;
  return (weft_elf_segment){type,
                            WEFT_ELF_SEGMENT_READ | flags,
                            start->offset,
                            start->address,
                            start->address,
                            file_size,
                            last->address + last->size - start->address,
                            alignment};
}

// The null section is at address 0, so a segment that starts with it has the file's headers.
static bool place_constants(loadable *self) {
  if (!place_rank(self, RANK_NOTES))
    return false;
  self->segments[SEGMENT_NOTES] = segment_from(self, 1, WEFT_ELF_SEGMENT_NOTE, 0, 4);
  bool ok =
      (self->dynsym = place_table(self, ".dynsym", WEFT_ELF_DYNSYM, self->export_count, sizeof(weft_elf_symbol))) &&
      (self->hash = place_table(self, ".hash", WEFT_ELF_HASH, 2 + 2 * (uint64_t)self->export_count, 4)) &&
      (self->dynstr = place_table(self, ".dynstr", WEFT_ELF_STRTAB, self->names_size, 1)) &&
      (!self->fixup_count ||
       (self->rela = place_table(self, ".rela.dyn", WEFT_ELF_RELA, self->fixup_count, sizeof(weft_elf_relocation)))) &&
      place_rank(self, RANK_CONSTANTS);
  self->segments[SEGMENT_CONSTANTS] = segment_from(self, 0, WEFT_ELF_SEGMENT_LOAD, 0, PAGE_SIZE);
  return ok;
}

// Each segment is a page further from its place in the file, so no two share a page of memory.
static bool place_segments(loadable *self) {
  if (!place_constants(self))
    return false;
  uint32_t code = self->file.headers.count;
  self->file.bias += PAGE_SIZE;
  if (!place_rank(self, RANK_CODE))
    return false;
  self->segments[SEGMENT_CODE] = segment_from(self, code, WEFT_ELF_SEGMENT_LOAD, WEFT_ELF_SEGMENT_EXECUTE, PAGE_SIZE);
  self->file.bias += PAGE_SIZE;
  if (!(self->dynamic = place_table(self, ".dynamic", WEFT_ELF_DYNAMIC, DYNAMIC_TAG_COUNT, sizeof(weft_elf_dynamic))))
    return false;
  self->segments[SEGMENT_DYNAMIC] =
      segment_from(self, self->dynamic, WEFT_ELF_SEGMENT_DYNAMIC, WEFT_ELF_SEGMENT_WRITE, 8);
  if ((self->slot_count && !(self->got = place_table(self, ".got", WEFT_ELF_PROGBITS, self->slot_count, 8))) ||
      !place_rank(self, RANK_DATA) || !place_rank(self, RANK_ZEROS))
    return false;
  self->segments[SEGMENT_DATA] =
      segment_from(self, self->dynamic, WEFT_ELF_SEGMENT_LOAD, WEFT_ELF_SEGMENT_WRITE, PAGE_SIZE);
  self->file.bias = 0;
  return place_rank(self, RANK_UNLOADED);
}

// ---- Filling in

// The hash function of the System V ABI.
static uint32_t hash_name(weft_str name) {
  uint32_t hash = 0;
  for (size_t i = 0; i < name.size; i++) {
    hash = (hash << 4) + (uint8_t)name.data[i];
    hash = (hash ^ (hash >> 24 & 0xf0)) & 0x0fffffff;
  }
  return hash;
}

// ".hash" is two counts, the first symbol of each bucket, and for each symbol the next in its bucket.
static void write_exports(const loadable *self) {
  const weft_object *object = self->file.object;
  size_t count = self->export_count, index = 1, name = 1;
  char *counts = bytes_of(self, self->hash), *buckets = counts + 8, *chains = buckets + 4 * count;
  weft_object_store(counts, (uint64_t)count << 32 | count, 8);
  for (uint32_t i = 0; i < object->symbols.count; i++) {
    const weft_object_symbol *symbol = object->symbols.items[i];
    if (!is_exported(self, symbol))
      continue;
    weft_elf_symbol record = weft_elf_describe(&self->file, symbol);
    record.name = (uint32_t)name;
    memcpy(bytes_of(self, self->dynsym) + index * sizeof record, &record, sizeof record);
    memcpy(bytes_of(self, self->dynstr) + name, symbol->name.data, symbol->name.size);
    name += symbol->name.size + 1;
    char *bucket = buckets + 4 * (hash_name(symbol->name) % count);
    memcpy(chains + 4 * index, bucket, 4);
    weft_object_store(bucket, index++, 4);
  }
}

static void write_dynamic(const loadable *self) {
  weft_elf_section *headers = self->file.headers.items;
  weft_elf_dynamic tags[DYNAMIC_TAG_COUNT] = {
      {WEFT_ELF_TAG_SYMTAB, headers[self->dynsym].address}, {WEFT_ELF_TAG_SYMBOL_ENTRY, sizeof(weft_elf_symbol)},
      {WEFT_ELF_TAG_STRTAB, headers[self->dynstr].address}, {WEFT_ELF_TAG_STRTAB_SIZE, self->names_size},
      {WEFT_ELF_TAG_HASH, headers[self->hash].address},     {WEFT_ELF_TAG_RELA, headers[self->rela].address},
      {WEFT_ELF_TAG_RELA_SIZE, headers[self->rela].size},   {WEFT_ELF_TAG_RELA_ENTRY, sizeof(weft_elf_relocation)}};
  for (size_t i = 0; tags[i].tag != (self->rela ? WEFT_ELF_TAG_END : WEFT_ELF_TAG_RELA); i++)
    memcpy(bytes_of(self, self->dynamic) + i * sizeof *tags, &tags[i], sizeof *tags);
  headers[self->dynsym].link = headers[self->dynamic].link = self->dynstr;
  headers[self->dynsym].info = 1;
  headers[self->hash].link = self->dynsym;
  if (self->rela)
    headers[self->rela].link = self->dynsym;
}

// Puts the address of a symbol, plus an addend, at an offset in the section with that index.
static void write_address(loadable *self, uint32_t index, uint64_t offset, const weft_object_symbol *symbol,
                          int64_t addend) {
  uint64_t address = weft_elf_describe(&self->file, symbol).value + (uint64_t)addend;
  weft_elf_relocation fixup = {header_of(self, index)->address + offset, WEFT_ELF_RELATIVE64, 0, (int64_t)address};
  if (moves(symbol) && header_of(self, index)->flags & WEFT_ELF_ALLOC)
    memcpy(bytes_of(self, self->rela) + self->fixup_count++ * sizeof fixup, &fixup, sizeof fixup);
  else
    weft_object_store(bytes_of(self, index) + offset, address, 8);
}

static bool relocate(loadable *self, uint32_t index, const weft_object_relocation *relocation) {
  const weft_object_symbol *symbol = relocation->symbol;
  uint64_t target = weft_elf_uses_table(relocation->type)
                        ? header_of(self, self->got)->address + 8 * (uint64_t)(self->slots[symbol->number] - 1)
                        : weft_elf_describe(&self->file, symbol).value;
  target += (uint64_t)relocation->addend;
  uint64_t distance = target - header_of(self, index)->address - relocation->offset;
  char *place = bytes_of(self, index) + relocation->offset;
  bool fits = true;
  switch (relocation->type) {
  case WEFT_ELF_ABS64: write_address(self, index, relocation->offset, symbol, relocation->addend); break;
  case WEFT_ELF_ABS32:
  case WEFT_ELF_ABS32_LO: weft_object_store(place, target, 4); break;
  case WEFT_ELF_ABS32_HI: weft_object_store(place, target >> 32, 4); break;
  case WEFT_ELF_REL64: weft_object_store(place, distance, 8); break;
  case WEFT_ELF_GOTPCREL32_HI:
  case WEFT_ELF_REL32_HI: weft_object_store(place, distance >> 32, 4); break;
  case WEFT_ELF_REL16:
    fits = (int64_t)(distance - 4) == 4 * (int64_t)(int16_t)((distance - 4) / 4);
    weft_object_store(place, (distance - 4) / 4, 2);
    break;
  default: weft_object_store(place, distance, 4);
  }
  return fits || weft_error(self->file.object->context, relocation->loc, "a branch cannot reach '%.*s'",
                            WEFT_STR_ARG(symbol->name));
}

static bool relocate_all(loadable *self) {
  const weft_object *object = self->file.object;
  bool ok = true;
  self->fixup_count = 0;
  for (uint32_t i = 0; i < object->symbols.count; i++)
    if (self->slots[i])
      write_address(self, self->got, 8 * (uint64_t)(self->slots[i] - 1), object->symbols.items[i], 0);
  for (uint32_t i = 0; i < object->sections.count; i++)
    for (uint32_t k = 0; k < object->sections.items[i]->relocations.count; k++)
      ok &= relocate(self, self->file.indices[i], &object->sections.items[i]->relocations.items[k]);
  return ok;
}

// Returns how many symbols the table now has.
static uint32_t add_symbols(loadable *self, bool are_local) {
  const weft_object *object = self->file.object;
  for (uint32_t i = 0; i < object->symbols.count; i++) {
    const weft_object_symbol *symbol = object->symbols.items[i];
    if ((are_local ? weft_elf_is_local(&self->file, symbol) : is_exported(self, symbol)) &&
        !weft_elf_is_private(symbol))
      weft_elf_add_symbol(&self->file, symbol->name, weft_elf_describe(&self->file, symbol));
  }
  return (uint32_t)(self->file.symbols.size / sizeof(weft_elf_symbol));
}

// Returns how many there are.
static uint32_t write_segments(loadable *self) {
  uint64_t start = sizeof(weft_elf_header), size = 0;
  char *table = self->file.out->data + self->file.start + start;
  for (uint32_t i = SEGMENT_TABLE + 1; i < SEGMENT_COUNT; i++)
    if (self->segments[i].type)
      memcpy(table + (size += sizeof(weft_elf_segment)), &self->segments[i], sizeof(weft_elf_segment));
  size += sizeof(weft_elf_segment);
  weft_elf_segment own = {WEFT_ELF_SEGMENT_TABLE, WEFT_ELF_SEGMENT_READ, start, start, start, size, size, 8};
  memcpy(table, &own, sizeof own);
  return (uint32_t)(size / sizeof own);
}

bool weft_object_write_loadable(const weft_object *object, weft_buffer *out) {
  loadable self = {{object, .out = out},
                   .export_count = 1,
                   .names_size = 1,
                   .slots = WEFT_NEW(object->arena, uint32_t, object->symbols.count)};
  if (!weft_elf_start(&self.file, WEFT_ELF_SHARED, SEGMENT_COUNT) || !self.slots || !count_tables(&self) ||
      !place_segments(&self) || !relocate_all(&self))
    return weft_elf_finish(&self.file, 0, false);
  write_exports(&self);
  write_dynamic(&self);
  uint32_t segment_count = write_segments(&self), local_count = add_symbols(&self, true);
  add_symbols(&self, false);
  return weft_elf_finish(&self.file, segment_count, weft_elf_place_symbols(&self.file, local_count));
}
