// read.c: the ELF structure of a code object.
//
// Like ROCm's loader, this finds what to load in the program headers, and all else in the section headers. A record is
// copied out of the file before it is used, since nothing says that it is aligned.
#include "amdgpu/object/read.h"

#include "support/text.h"

#include <inttypes.h>
#include <stdlib.h>

enum { FIRST_VERSION = 4, LAST_VERSION = 6, NAME_LIMIT = 1 << 16 };
static const uint64_t address_limit = UINT64_C(1) << 30;

typedef struct reader {
  weft_loaded_object *object;
  weft_arena *arena;
  weft_str file;
  weft_elf_header header;
  weft_elf_section *sections;
  weft_map kernels; // by the symbol of the descriptor
} reader;

#define FAIL(self, ...) WEFT_LOADED_ERROR((self)->object, __VA_ARGS__)

void weft_loaded_report(const weft_loaded_object *object, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = weft_arena_vformat(&object->context->arena, format, arguments);
  va_end(arguments);
  if (message)
    weft_report(object->context, WEFT_ERROR, WEFT_LOC_UNKNOWN, "%s: %s", object->path, message);
}

static bool lies_within(uint64_t offset, uint64_t size, uint64_t whole) {
  return offset <= whole && size <= whole - offset;
}

static bool check_in_file(const reader *self, const char *what, uint64_t offset, uint64_t size) {
  return lies_within(offset, size, self->file.size) || FAIL(self, "%s runs past the end of the file", what);
}

static bool read_header(reader *self) {
  weft_elf_header *header = &self->header;
  if (!weft_str_starts_with(self->file, WEFT_STR(WEFT_ELF_MAGIC)))
    return FAIL(self, "this is not a code object: it does not start as an ELF file does");
  if (!check_in_file(self, "the ELF header", 0, sizeof *header))
    return false;
  memcpy(header, self->file.data, sizeof *header);
  if (header->file_class != WEFT_ELF_CLASS_64 || header->byte_order != WEFT_ELF_LITTLE_ENDIAN ||
      header->machine != WEFT_ELF_MACHINE_AMDGPU)
    return FAIL(self, "this ELF file is not for AMDGPU");
  if (header->os_abi != WEFT_ELF_OS_AMDHSA)
    return FAIL(self, "this ELF file is not for HSA; its target must be amdgcn-amd-amdhsa");
  if (header->type == WEFT_ELF_RELOCATABLE)
    return FAIL(self, "this object is not linked; 'ld.lld -shared' makes a code object of it");
  if (header->type != WEFT_ELF_SHARED)
    return FAIL(self, "a code object must be a shared object, but this has the ELF type %u", header->type);
  int version = header->abi_version + WEFT_ELF_ABI_VERSION_BIAS;
  if (version < FIRST_VERSION || version > LAST_VERSION)
    return FAIL(self, "this code object has version %d, and only %d to %d are supported", version, FIRST_VERSION,
                LAST_VERSION);
  if (!header->segment_count || !header->section_count)
    return FAIL(self, "a code object needs both program headers and section headers");
  if (header->segment_size != sizeof(weft_elf_segment) || header->section_size != sizeof(weft_elf_section))
    return FAIL(self, "the program headers or the section headers do not have the size that ELF64 gives them");
  self->object->flags = header->flags;
  return true;
}

// ---- Segments

static bool load_segment(reader *self, const weft_elf_segment *segment, uint64_t *end) {
  if (!check_in_file(self, "a segment", segment->offset, segment->file_size))
    return false;
  if (segment->file_size > segment->memory_size)
    return FAIL(self, "a segment is larger in the file than in memory");
  if (!lies_within(segment->address, segment->memory_size, address_limit))
    return FAIL(self, "a segment ends past the limit of %" PRIu64 " MiB", address_limit >> 20);
  if (segment->address < *end)
    return FAIL(self, "the segments overlap, or are not in order of address");
  weft_loaded_segment loaded = {segment->address, segment->memory_size, NULL, segment->flags & WEFT_ELF_SEGMENT_WRITE,
                                segment->flags & WEFT_ELF_SEGMENT_EXECUTE};
  if (loaded.is_writable && loaded.is_code)
    return FAIL(self, "a segment is both writable and executable");
  if (!(loaded.bytes = WEFT_NEW(self->arena, uint8_t, loaded.size)))
    return false;
  memcpy(loaded.bytes, self->file.data + segment->offset, segment->file_size);
  *end = loaded.address + loaded.size;
  return !loaded.size || WEFT_PUSH(self->arena, self->object->segments, loaded);
}

static bool read_segments(reader *self) {
  uint64_t offset = self->header.segments_offset, end = 0;
  weft_elf_segment segment;
  bool ok = check_in_file(self, "the table of segments", offset, self->header.segment_count * sizeof segment);
  for (uint32_t i = 0; ok && i < self->header.segment_count; i++) {
    memcpy(&segment, self->file.data + offset + i * sizeof segment, sizeof segment);
    ok = segment.type != WEFT_ELF_SEGMENT_LOAD || load_segment(self, &segment, &end);
  }
  return ok;
}

// The segment that has all of some bytes, or NULL.
static const weft_loaded_segment *segment_of(const weft_loaded_object *object, uint64_t address, uint64_t size) {
  for (uint32_t low = 0, high = object->segments.count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    const weft_loaded_segment *segment = &object->segments.items[middle];
    if (address < segment->address)
      high = middle;
    else if (lies_within(address - segment->address, size, segment->size))
      return segment;
    else
      low = middle + 1;
  }
  return NULL;
}

static uint8_t *bytes_at(const weft_loaded_object *object, uint64_t address, uint64_t size) {
  const weft_loaded_segment *segment = segment_of(object, address, size);
  return segment ? segment->bytes + (address - segment->address) : NULL;
}

static bool is_in_code(const weft_loaded_object *object, uint64_t address) {
  const weft_loaded_segment *segment = segment_of(object, address, 1);
  return segment && segment->is_code;
}

// ---- Sections

// Sections that together fit in the file take time in proportion to it.
static bool read_sections(reader *self) {
  uint64_t size = self->header.section_count * sizeof *self->sections, total = 0;
  if (!check_in_file(self, "the table of sections", self->header.sections_offset, size) ||
      !(self->sections = weft_arena_allocate(self->arena, size)))
    return false;
  memcpy(self->sections, self->file.data + self->header.sections_offset, size);
  for (uint32_t i = 0; i < self->header.section_count; i++) {
    const weft_elf_section *section = &self->sections[i];
    if (section->type == WEFT_ELF_NOBITS)
      continue;
    if (!check_in_file(self, "a section", section->offset, section->size))
      return false;
    if ((total += section->size) > self->file.size)
      return FAIL(self, "the sections overlap");
  }
  return true;
}

static weft_str contents_of(const reader *self, const weft_elf_section *section) {
  return (weft_str){self->file.data + section->offset, section->size};
}

static const weft_elf_section *find_section(const reader *self, weft_elf_section_type type) {
  for (uint32_t i = 0; i < self->header.section_count; i++)
    if (self->sections[i].type == type)
      return &self->sections[i];
  return NULL;
}

// The section that another is linked to, or NULL if that is not of the type.
static const weft_elf_section *linked_section(const reader *self, const weft_elf_section *from,
                                              weft_elf_section_type type) {
  bool fits = from->link < self->header.section_count && self->sections[from->link].type == type;
  return fits ? &self->sections[from->link] : NULL;
}

static bool check_table(const reader *self, const char *what, const weft_elf_section *table, size_t entry_size) {
  return (table->entry_size == entry_size && table->size % entry_size == 0) ||
         FAIL(self, "a table of %s is not made of entries of %zu bytes", what, entry_size);
}

// ---- Symbols and kernels

static bool read_symbol(const reader *self, const weft_elf_section *table, uint64_t index, weft_elf_symbol *symbol,
                        weft_str *name) {
  const weft_elf_section *strings = linked_section(self, table, WEFT_ELF_STRTAB);
  if (!strings)
    return FAIL(self, "a table of symbols has no table of names");
  if (index >= table->size / sizeof *symbol)
    return FAIL(self, "there is no symbol %" PRIu64, index);
  memcpy(symbol, self->file.data + table->offset + index * sizeof *symbol, sizeof *symbol);
  weft_str rest =
      weft_str_after(contents_of(self, strings), symbol->name < strings->size ? symbol->name : strings->size);
  const char *end = memchr(rest.data, 0, rest.size < NAME_LIMIT ? rest.size : NAME_LIMIT);
  if (!end)
    return FAIL(self, "the name of symbol %" PRIu64 " is too long, or runs past the end of its table", index);
  *name = weft_str_between(rest.data, end);
  return true;
}

static bool add_kernel(reader *self, weft_str name, uint64_t address) {
  const uint8_t *bytes = bytes_at(self->object, address, WEFT_DESCRIPTOR_SIZE);
  if (!bytes || address % WEFT_DESCRIPTOR_ALIGNMENT)
    return FAIL(self, "the descriptor of '%.*s' is not %d aligned bytes of a segment", WEFT_STR_ARG(name),
                WEFT_DESCRIPTOR_SIZE);
  weft_loaded_kernel kernel = {name, address, .descriptor = weft_descriptor_unpack(bytes)};
  memcpy(&kernel.entry, bytes + WEFT_DESCRIPTOR_ENTRY_OFFSET, sizeof kernel.entry);
  kernel.entry += address;
  if (!is_in_code(self->object, kernel.entry) || kernel.entry % WEFT_KERNEL_CODE_ALIGNMENT)
    return FAIL(self, "'%.*s' does not start in code, at a multiple of %d bytes", WEFT_STR_ARG(name),
                WEFT_KERNEL_CODE_ALIGNMENT);
  kernel.kernarg_size = kernel.descriptor.kernarg_size;
  return WEFT_PUSH(self->arena, self->object->kernels, kernel);
}

static const weft_str descriptor_suffix = {WEFT_DESCRIPTOR_SUFFIX, sizeof WEFT_DESCRIPTOR_SUFFIX - 1};

static bool is_descriptor(const weft_elf_symbol *symbol, weft_str name) {
  return symbol->info % 16 == WEFT_ELF_OBJECT && symbol->info / 16 != WEFT_ELF_LOCAL &&
         name.size >= descriptor_suffix.size &&
         weft_str_equal(weft_str_after(name, name.size - descriptor_suffix.size), descriptor_suffix);
}

// By address, and then by where the names are in the file.
static int compare_symbols(const void *left, const void *right) {
  const weft_loaded_symbol *a = left, *b = right;
  if (a->address != b->address)
    return a->address < b->address ? -1 : 1;
  return (a->name.data > b->name.data) - (a->name.data < b->name.data);
}

static bool read_symbols(reader *self) {
  const weft_elf_section *table = find_section(self, WEFT_ELF_SYMTAB);
  if (!table && !(table = find_section(self, WEFT_ELF_DYNSYM)))
    return FAIL(self, "there is no table of symbols");
  bool ok = check_table(self, "symbols", table, sizeof(weft_elf_symbol));
  for (uint64_t i = 1; ok && i < table->size / sizeof(weft_elf_symbol); i++) {
    weft_elf_symbol symbol;
    weft_str name;
    if (!read_symbol(self, table, i, &symbol, &name))
      return false;
    if (symbol.section == WEFT_ELF_UNDEFINED || symbol.section >= WEFT_ELF_FIRST_RESERVED)
      continue;
    if (is_descriptor(&symbol, name))
      ok = add_kernel(self, (weft_str){name.data, name.size - descriptor_suffix.size}, symbol.value);
    else if (name.size && is_in_code(self->object, symbol.value))
      ok = WEFT_PUSH(self->arena, self->object->symbols, (weft_loaded_symbol){name, symbol.value});
  }
  if (self->object->symbols.count)
    qsort(self->object->symbols.items, self->object->symbols.count, sizeof(weft_loaded_symbol), compare_symbols);
  return ok;
}

static bool index_kernels(reader *self) {
  for (uint32_t i = 0; i < self->object->kernels.count; i++) {
    const weft_loaded_kernel *kernel = &self->object->kernels.items[i];
    weft_str symbol = {kernel->name.data, kernel->name.size + descriptor_suffix.size};
    if (weft_map_get_text(&self->kernels, symbol))
      return FAIL(self, "there are two kernels called '%.*s'", WEFT_STR_ARG(kernel->name));
    if (!weft_map_set_text(&self->kernels, self->arena, symbol, kernel))
      return false;
  }
  return true;
}

const weft_loaded_symbol *weft_loaded_symbol_before(const weft_loaded_object *object, uint64_t address) {
  uint32_t low = 0;
  for (uint32_t high = object->symbols.count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (object->symbols.items[middle].address <= address)
      low = middle + 1;
    else
      high = middle;
  }
  return low ? &object->symbols.items[low - 1] : NULL;
}

// ---- Relocations

// Adds the value of a relocation's symbol. One that is weak and undefined stands for zero.
static bool resolve(const reader *self, const weft_elf_section *table, uint32_t index, weft_loaded_relocation *loaded) {
  const weft_elf_section *symbols = linked_section(self, table, WEFT_ELF_DYNSYM);
  weft_elf_symbol symbol;
  weft_str name;
  if (!symbols)
    return FAIL(self, "a table of relocations has no table of symbols");
  if (!read_symbol(self, symbols, index, &symbol, &name))
    return false;
  if (symbol.section == WEFT_ELF_UNDEFINED)
    return !index || symbol.info / 16 == WEFT_ELF_WEAK || FAIL(self, "'%.*s' is not defined", WEFT_STR_ARG(name));
  loaded->value += symbol.value;
  loaded->adds_base = symbol.section != WEFT_ELF_ABSOLUTE;
  return true;
}

static bool add_relocation(reader *self, const weft_elf_section *table, const weft_elf_relocation *relocation) {
  uint32_t type = relocation->type;
  bool is_long = type == WEFT_ELF_ABS64 || type == WEFT_ELF_RELATIVE64;
  if (!is_long && type != WEFT_ELF_ABS32 && type != WEFT_ELF_ABS32_LO && type != WEFT_ELF_ABS32_HI)
    return FAIL(self, "a loader does not apply relocations of type %" PRIu32, type);
  weft_loaded_relocation loaded = {NULL, (uint64_t)relocation->addend, is_long ? 8 : 4,
                                   type == WEFT_ELF_ABS32_HI ? 32 : 0, type == WEFT_ELF_RELATIVE64};
  if (!(loaded.place = bytes_at(self->object, relocation->offset, loaded.size)))
    return FAIL(self, "the relocation at 0x%" PRIx64 " is in no segment", relocation->offset);
  return (loaded.adds_base || resolve(self, table, relocation->symbol, &loaded)) &&
         WEFT_PUSH(self->arena, self->object->relocations, loaded);
}

static bool read_relocations(reader *self, const weft_elf_section *table) {
  weft_elf_relocation relocation;
  bool ok = check_table(self, "relocations", table, sizeof relocation);
  for (uint64_t offset = 0; ok && offset < table->size; offset += sizeof relocation) {
    memcpy(&relocation, self->file.data + table->offset + offset, sizeof relocation);
    ok = add_relocation(self, table, &relocation);
  }
  return ok;
}

void weft_loaded_relocate(const weft_loaded_object *object, uint64_t base) {
  for (uint32_t i = 0; i < object->relocations.count; i++) {
    const weft_loaded_relocation *relocation = &object->relocations.items[i];
    uint64_t value = (relocation->value + (relocation->adds_base ? base : 0)) >> relocation->shift;
    memcpy(relocation->place, &value, relocation->size);
  }
}

// ---- Notes

// Takes `size` bytes, and their padding, off `rest`.
static bool take_padded(weft_str *rest, uint64_t size, weft_str *taken) {
  uint64_t padded = (size + 3) / 4 * 4;
  if (padded > rest->size)
    return false;
  *taken = (weft_str){rest->data, size};
  *rest = weft_str_after(*rest, padded);
  return true;
}

static bool read_notes(const reader *self, weft_str rest) {
  while (rest.size) {
    weft_elf_note note;
    weft_str header, owner, contents;
    if (!take_padded(&rest, sizeof note, &header))
      return FAIL(self, "the header of a note runs past the end of its section");
    memcpy(&note, header.data, sizeof note);
    if (!take_padded(&rest, note.name_size, &owner) || !take_padded(&rest, note.size, &contents))
      return FAIL(self, "a note runs past the end of its section");
    if (note.type == WEFT_ELF_NOTE_METADATA && weft_str_equal(owner, WEFT_STR(WEFT_ELF_NOTE_OWNER "\0")) &&
        !weft_loaded_read_metadata(self->object, &self->kernels, contents))
      return false;
  }
  return true;
}

bool weft_loaded_read(weft_loaded_object *object, weft_str file) {
  reader self = {object, &object->context->arena, .file = file};
  bool ok =
      read_header(&self) && read_segments(&self) && read_sections(&self) && read_symbols(&self) && index_kernels(&self);
  for (uint32_t i = 0; ok && i < self.header.section_count; i++) {
    const weft_elf_section *section = &self.sections[i];
    if (section->type == WEFT_ELF_RELA && section->flags & WEFT_ELF_ALLOC)
      ok = read_relocations(&self, section);
    else if (section->type == WEFT_ELF_NOTE)
      ok = read_notes(&self, contents_of(&self, section));
  }
  return ok;
}
