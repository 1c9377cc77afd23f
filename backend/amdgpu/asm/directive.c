// directive.c: finds the reader of a directive, and has those for sections and symbols.
#include "amdgpu/asm/assembler.h"

#include "support/suggest.h"
#include "support/text.h"

// Reads a word, which may follow `@` or `%` or be in quotes, and gives its index among `choices`.
static bool read_choice(weft_assembler *self, const char *const choices[3], uint32_t *index) {
  const char *start = weft_asm_here(self);
  weft_str word;
  self->cursor += *start == '@' || *start == '%';
  bool has_word = weft_asm_take_name(self, &word);
  for (*index = 0; has_word && *index < 3; ++*index)
    if (weft_str_is(word, choices[*index]))
      return true;
  return weft_asm_error(self, start, "expected @%s, @%s or @%s", choices[0], choices[1], choices[2]);
}

// ---- Sections

static const char *const short_sections[] = {".text", ".rodata", ".data", ".bss"};

static bool enter(weft_assembler *self, weft_str name) {
  weft_object_section *section = weft_object_section_named(self->object, name);
  self->section = section ? section : self->section;
  return section != NULL;
}

static bool read_short_section(weft_assembler *self, int index) {
  return enter(self, weft_str_of(short_sections[index]));
}

// `"FLAGS" [, @TYPE [, ENTRY_SIZE]]`
static bool read_attributes(weft_assembler *self, weft_object_section *section) {
  static const char letters[] = "waxMS", *const type_names[] = {"progbits", "nobits", "note"};
  static const uint32_t flags[] = {WEFT_ELF_WRITE, WEFT_ELF_ALLOC, WEFT_ELF_EXECUTE, WEFT_ELF_MERGE, WEFT_ELF_STRINGS};
  static const weft_elf_section_type types[] = {WEFT_ELF_PROGBITS, WEFT_ELF_NOBITS, WEFT_ELF_NOTE};
  const char *start = weft_asm_here(self);
  weft_str text;
  if (!weft_asm_read_string(self, &text))
    return false;
  for (size_t i = 0; i < text.size; i++) {
    const char *letter = memchr(letters, text.data[i], WEFT_COUNT(flags));
    if (!letter)
      return weft_asm_error(self, start, "only the section flags a, w, x, M and S are supported");
    section->flags |= flags[letter - letters];
  }
  uint32_t type;
  int64_t entry_size = section->entry_size;
  if (!weft_asm_accept(self, ','))
    return true;
  if (!read_choice(self, type_names, &type) ||
      (weft_asm_accept(self, ',') && !weft_asm_read_number(self, "the size of an entry", 1, UINT16_MAX, &entry_size)))
    return false;
  section->type = types[type];
  section->entry_size = (uint32_t)entry_size;
  return true;
}

static bool read_section(weft_assembler *self, int unused) {
  (void)unused;
  const char *start = weft_asm_here(self);
  uint32_t old_count = self->object->sections.count;
  weft_str name;
  if (!weft_asm_read_name(self, &name))
    return false;
  while (*start != '"' && *self->cursor == '-')
    name = weft_str_between(start, self->cursor = weft_mc_skip_word(self->cursor + 1));
  if (!enter(self, name))
    return false;
  weft_object_section *section = self->section, wanted = *section;
  if (weft_asm_accept(self, ',') && !read_attributes(self, &wanted))
    return false;
  bool is_special = weft_str_is(name, ".note") || weft_str_is(name, ".comment"); // other directives put bytes there
  if (wanted.type == WEFT_ELF_NOBITS && is_special)
    return weft_asm_error(self, start, "this section cannot be @nobits");
  if (section->number < old_count &&
      (wanted.type != section->type || wanted.flags != section->flags || wanted.entry_size != section->entry_size))
    return weft_asm_error(self, start, "this section already has another type or other flags");
  *section = wanted;
  return true;
}

// ---- Symbols

static weft_object_symbol *read_symbol(weft_assembler *self) {
  weft_str name;
  return weft_asm_read_name(self, &name) ? weft_object_symbol_named(self->object, name) : NULL;
}

static bool read_binding(weft_assembler *self, int binding) {
  do {
    weft_object_symbol *symbol = read_symbol(self);
    weft_asm_symbol *declared = symbol ? weft_asm_symbol_named(self, symbol->name) : NULL;
    if (!declared)
      return false;
    symbol->binding = (weft_elf_binding)binding;
    declared->is_declared_local = binding == WEFT_ELF_LOCAL;
  } while (weft_asm_accept(self, ','));
  return true;
}

static bool read_visibility(weft_assembler *self, int visibility) {
  do {
    weft_object_symbol *symbol = read_symbol(self);
    if (!symbol)
      return false;
    symbol->visibility = (weft_elf_visibility)visibility;
  } while (weft_asm_accept(self, ','));
  return true;
}

static bool read_type(weft_assembler *self, int unused) {
  static const char *const names[] = {
      [WEFT_ELF_NO_TYPE] = "notype", [WEFT_ELF_OBJECT] = "object", [WEFT_ELF_FUNCTION] = "function"};
  (void)unused;
  weft_object_symbol *symbol = read_symbol(self);
  uint32_t type;
  if (!symbol || !weft_asm_expect(self, ',') || !read_choice(self, names, &type))
    return false;
  symbol->type = (weft_elf_symbol_type)type;
  return true;
}

static bool read_size(weft_assembler *self, int unused) {
  (void)unused;
  weft_asm_size size = {.symbol = read_symbol(self)};
  return size.symbol && weft_asm_expect(self, ',') && weft_asm_read_deferred(self, &size.size) &&
         WEFT_PUSH(self->arena, self->sizes, size);
}

static bool read_set(weft_assembler *self, int unused) {
  (void)unused;
  const char *start = weft_asm_here(self);
  weft_str name;
  return weft_asm_read_name(self, &name) && weft_asm_expect(self, ',') && weft_asm_assign(self, name, start);
}

// Which addresses matter is a hint to a linker, which takes all of them to matter if it gets none.
static bool read_address_hint(weft_assembler *self, int has_symbol) { return !has_symbol || read_symbol(self); }

static const weft_asm_directive directives[] = {
    {".text", read_short_section, 0},
    {".rodata", read_short_section, 1},
    {".data", read_short_section, 2},
    {".bss", read_short_section, 3},
    {".section", read_section, 0},
    {".globl", read_binding, WEFT_ELF_GLOBAL},
    {".global", read_binding, WEFT_ELF_GLOBAL},
    {".local", read_binding, WEFT_ELF_LOCAL},
    {".weak", read_binding, WEFT_ELF_WEAK},
    {".hidden", read_visibility, WEFT_ELF_HIDDEN},
    {".protected", read_visibility, WEFT_ELF_PROTECTED},
    {".internal", read_visibility, WEFT_ELF_INTERNAL},
    {".type", read_type, 0},
    {".size", read_size, 0},
    {".set", read_set, 0},
    {".equ", read_set, 0},
    {".addrsig", read_address_hint, false},
    {".addrsig_sym", read_address_hint, true},
    {0},
};

// ---- Finding

// What follows one of these cannot be understood without it, so the assembler stops there.
static bool refuse_unsupported(weft_assembler *self, weft_str name) {
  static const struct {
    const char *prefix, *advice;
  } kinds[] = {
      {".macro", "macros; expand them first, as llvm-mc or the C preprocessor can"},
      {".rept", "repetition; write the lines out"},
      {".irp", "repetition; write the lines out"},
      {".if", "conditional assembly; use the C preprocessor"},
      {".include", "inclusion; use the C preprocessor"},
      {".file", "debug information; compile without -g"},
      {".loc", "debug information; compile without -g"},
      {".cfi_", "debug information; compile without -g"},
  };
  for (size_t i = 0; i < WEFT_COUNT(kinds); i++) {
    if (weft_str_starts_with(name, weft_str_of(kinds[i].prefix))) {
      self->cursor = self->end;
      return !weft_asm_error(self, name.data, "'%.*s' is not supported: this assembler has no %s", WEFT_STR_ARG(name),
                             kinds[i].advice);
    }
  }
  return false;
}

bool weft_asm_read_directive(weft_assembler *self) {
  const weft_asm_directive *const lists[] = {weft_asm_data_directives, directives, weft_asm_kernel_directives};
  weft_suggestion suggestion = {.typed = weft_asm_take_word(self)};
  for (size_t i = 0; i < WEFT_COUNT(lists); i++)
    for (const weft_asm_directive *directive = lists[i]; directive->name; directive++)
      if (weft_str_is(suggestion.typed, directive->name))
        return directive->read(self, directive->argument);
  if (refuse_unsupported(self, suggestion.typed))
    return false;
  for (size_t i = 0; i < WEFT_COUNT(lists); i++)
    for (const weft_asm_directive *directive = lists[i]; directive->name; directive++)
      weft_suggest_consider(&suggestion, weft_str_of(directive->name));
  return weft_asm_error(self, suggestion.typed.data, "unknown directive '%.*s'%s", WEFT_STR_ARG(suggestion.typed),
                        weft_suggest_text(&suggestion));
}
