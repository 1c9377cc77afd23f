// data.c: the directives that add bytes to a section.
#include "amdgpu/asm/assembler.h"

enum { FILL_LIMIT = 1 << 28, ALIGNMENT_POWER_LIMIT = 16 };
enum { IS_POWER = 16 }; // in the argument of an alignment, above the size of its pattern

bool weft_asm_expect_bytes(weft_assembler *self, const char *position) {
  return self->section->type != WEFT_ELF_NOBITS ||
         weft_asm_error(self, position, "'%.*s' can hold only zeros", WEFT_STR_ARG(self->section->name));
}

// Keeps a short text from asking for a huge file.
static bool allow_fill(weft_assembler *self, const char *position, uint64_t size, int64_t value) {
  if (size > FILL_LIMIT - self->filled)
    return weft_asm_error(self, position, "this passes the limit of %d MiB of padding and filling", FILL_LIMIT >> 20);
  self->filled += size;
  return !value || weft_asm_expect_bytes(self, position);
}

static bool read_integer(weft_assembler *self, uint32_t size) {
  weft_arena_mark mark = weft_arena_save(&self->trees);
  weft_asm_deferred item;
  weft_asm_value value;
  if (!weft_asm_read_deferred(self, &item))
    return false;
  weft_asm_fixup fixup = {WEFT_ASM_DATA, size,
                          self->section, weft_object_section_size(self->section),
                          item.expr,     .position = item.position};
  weft_object_fill(self->section, size, 1, 0);
  if (!weft_asm_evaluate(self, item.expr, &value) || value.plus || value.minus)
    return weft_asm_expect_bytes(self, item.position) && WEFT_PUSH(self->arena, self->fixups, fixup);
  weft_arena_rewind(&self->trees, mark);
  return weft_asm_store(self, &fixup, value.number);
}

static bool read_integers(weft_assembler *self, int size) {
  do {
    if (!read_integer(self, (uint32_t)size))
      return false;
  } while (weft_asm_accept(self, ','));
  return true;
}

static bool read_strings(weft_assembler *self, int terminators) {
  do {
    weft_str text;
    if (!weft_asm_expect_bytes(self, weft_asm_here(self)) || !weft_asm_read_string(self, &text))
      return false;
    weft_buffer_put(&self->section->bytes, text);
    weft_object_fill(self->section, (uint64_t)terminators, 1, 0);
  } while (weft_asm_accept(self, ','));
  return true;
}

// Like llvm-mc, it takes at most 32 bits.
static bool read_pattern(weft_assembler *self, int64_t size, int64_t *value) {
  int64_t bound = INT64_C(1) << 8 * (size && size < 4 ? size : 4);
  return weft_asm_read_number(self, "the value", size > 4 ? 0 : -bound / 2, bound - 1, value);
}

// `COUNT [, SIZE] [, VALUE]`
static bool read_fill(weft_assembler *self, int has_size) {
  const char *start = weft_asm_here(self);
  int64_t count = 0, size = 1, value = 0;
  if (!weft_asm_read_number(self, "the count", 0, FILL_LIMIT, &count) ||
      (has_size && weft_asm_accept(self, ',') && !weft_asm_read_number(self, "the size", 0, 8, &size)) ||
      (weft_asm_accept(self, ',') && !read_pattern(self, size, &value)) ||
      !allow_fill(self, start, (uint64_t)(count * size), value))
    return false;
  weft_object_fill(self->section, (uint64_t)count, (uint32_t)size, (uint64_t)value);
  return true;
}

static bool read_byte_alignment(weft_assembler *self, int64_t *alignment) {
  const char *start = weft_asm_here(self);
  if (!weft_asm_read_number(self, "the alignment", 0, 1 << ALIGNMENT_POWER_LIMIT, alignment))
    return false;
  *alignment += !*alignment;
  return !(*alignment & (*alignment - 1)) || weft_asm_error(self, start, "the alignment must be a power of two");
}

static int64_t nop_word(const weft_assembler *self) {
  const char *text = "s_nop 0";
  weft_mc_packet packet;
  uint8_t bytes[WEFT_MC_BYTE_LIMIT] = {0};
  if (weft_mc_parse(&self->parser, &text, &packet, &(weft_mc_pending){0}, &(weft_mc_problem){0}))
    weft_mc_encode(&packet, bytes);
  return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (int64_t)bytes[3] << 24;
}

// `ALIGNMENT [, [VALUE] [, MOST]]`. With no value, code is padded with instructions that do nothing.
static bool read_alignment(weft_assembler *self, int argument) {
  const char *start = weft_asm_here(self);
  int64_t alignment = 0, size = argument % IS_POWER, value = 0, most = INT64_MAX;
  if (argument & IS_POWER ? !weft_asm_read_number(self, "the power of two", 0, ALIGNMENT_POWER_LIMIT, &alignment)
                          : !read_byte_alignment(self, &alignment))
    return false;
  alignment = argument & IS_POWER ? INT64_C(1) << alignment : alignment;
  bool has_value = weft_asm_accept(self, ',') && *weft_asm_here(self) != ',';
  if ((has_value && !read_pattern(self, size, &value)) ||
      (weft_asm_accept(self, ',') && !weft_asm_read_number(self, "the most padding", 1, INT64_MAX, &most)))
    return false;
  if (!has_value && self->section->flags & WEFT_ELF_EXECUTE) {
    value = nop_word(self);
    size = 4;
  }
  uint64_t gap = -weft_object_section_size(self->section) & (uint64_t)(alignment - 1);
  if (!allow_fill(self, start, gap + (alignment > self->section->alignment ? (uint64_t)alignment : 0), value))
    return false;
  self->section->alignment = alignment > self->section->alignment ? (uint32_t)alignment : self->section->alignment;
  if (gap <= (uint64_t)most)
    weft_object_align(self->section, (uint32_t)alignment, (uint32_t)size, (uint64_t)value);
  return true;
}

// `NAME, SIZE [, ALIGNMENT]`, which is room in ".bss" for a symbol that has been declared.
static bool read_common(weft_assembler *self, int is_local) {
  const char *start = weft_asm_here(self);
  weft_str name;
  int64_t size = 0, alignment = 1;
  if (!weft_asm_read_name(self, &name) || !weft_asm_expect(self, ',') ||
      !weft_asm_read_number(self, "the size", 0, FILL_LIMIT, &size) ||
      (weft_asm_accept(self, ',') && !read_byte_alignment(self, &alignment)) ||
      !allow_fill(self, start, (uint64_t)(size + alignment), 0))
    return false;
  const weft_asm_symbol *declared = weft_asm_symbol_named(self, name);
  weft_object_symbol *symbol = weft_object_symbol_named(self->object, name);
  weft_object_section *current = self->section, *zeros = weft_object_section_named(self->object, WEFT_STR(".bss"));
  if (!declared || !symbol || !zeros)
    return false;
  if (!is_local && !declared->is_declared_local)
    return weft_asm_error(self, start,
                          "a common symbol is not supported; declare it .local first, or define it in .bss");
  weft_object_align(zeros, (uint32_t)alignment, 1, 0);
  self->section = zeros;
  bool ok = weft_asm_define_label(self, name, start);
  self->section = current;
  weft_object_fill(zeros, (uint64_t)size, 1, 0);
  symbol->type = WEFT_ELF_OBJECT;
  symbol->size = (uint64_t)size;
  return ok;
}

static bool read_ident(weft_assembler *self, int unused) {
  (void)unused;
  weft_str text;
  weft_object_section *section = weft_object_section_named(self->object, WEFT_STR(".comment"));
  if (!section || !weft_asm_read_string(self, &text))
    return false;
  section->flags |= WEFT_ELF_MERGE | WEFT_ELF_STRINGS;
  section->entry_size = 1;
  weft_object_fill(section, !section->bytes.size, 1, 0);
  weft_buffer_put(&section->bytes, text);
  weft_buffer_put_char(&section->bytes, 0);
  return true;
}

const weft_asm_directive weft_asm_data_directives[] = {
    {".long", read_integers, 4},
    {".int", read_integers, 4},
    {".4byte", read_integers, 4},
    {".byte", read_integers, 1},
    {".short", read_integers, 2},
    {".2byte", read_integers, 2},
    {".quad", read_integers, 8},
    {".8byte", read_integers, 8},
    {".ascii", read_strings, 0},
    {".asciz", read_strings, 1},
    {".string", read_strings, 1},
    {".zero", read_fill, false},
    {".space", read_fill, false},
    {".skip", read_fill, false},
    {".fill", read_fill, true},
    {".p2align", read_alignment, IS_POWER + 1},
    {".p2alignw", read_alignment, IS_POWER + 2},
    {".p2alignl", read_alignment, IS_POWER + 4},
    {".align", read_alignment, 1},
    {".balign", read_alignment, 1},
    {".balignw", read_alignment, 2},
    {".balignl", read_alignment, 4},
    {".comm", read_common, false},
    {".lcomm", read_common, true},
    {".ident", read_ident, 0},
    {0},
};
