// fixup.c: turns each use of a symbol into a number, or else into a relocation.
#include "amdgpu/asm/assembler.h"

#include "support/text.h"

#include <inttypes.h>

bool weft_asm_store(weft_assembler *self, const weft_asm_fixup *fixup, int64_t number) {
  uint32_t bits = 8 * fixup->size;
  if (bits < 64 && (number >> bits > 0 || number >> (bits - 1) < -1))
    return weft_asm_error(self, fixup->position, "%" PRId64 " does not fit in %u bits", number, bits);
  if (fixup->section->type == WEFT_ELF_NOBITS)
    return !number || weft_asm_expect_bytes(self, fixup->position);
  if (!fixup->section->bytes.failed)
    weft_object_store(fixup->section->bytes.data + fixup->offset, (uint64_t)number, fixup->size);
  return true;
}

// `distance` is in bytes, from the start of the branch.
static bool store_branch(weft_assembler *self, const weft_asm_fixup *fixup, int64_t distance) {
  int64_t words = distance / 4 - fixup->size / 4, reach = INT64_C(1) << (fixup->field.width - 1);
  if (distance % 4)
    return weft_asm_error(self, fixup->position, "a branch must go to a multiple of 4 bytes from itself");
  if (words < -reach || words >= reach)
    return weft_asm_error(self, fixup->position,
                          "a branch reaches from %" PRId64 " to %" PRId64 " words, but this is %" PRId64 " away",
                          -reach, reach - 1, words);
  weft_isa_bits bits = {0};
  weft_isa_deposit(&bits, fixup->field, (uint64_t)words);
  uint8_t *bytes = (uint8_t *)fixup->section->bytes.data + fixup->offset;
  for (uint32_t i = 0; i < fixup->size; i++)
    bytes[i] |= (uint8_t)(bits.words[i / 4] >> i % 4 * 8);
  return true;
}

// A bare symbol in an instruction means its distance from the literal, as it does to llvm-mc.
static weft_elf_relocation_type type_of(const weft_asm_fixup *fixup, const weft_asm_value *value) {
  if (value->specifier)
    return value->specifier->type;
  if (fixup->use == WEFT_ASM_BRANCH)
    return WEFT_ELF_REL16;
  if (value->minus || fixup->use == WEFT_ASM_LITERAL)
    return fixup->size == 8 ? WEFT_ELF_REL64 : WEFT_ELF_REL32;
  return fixup->size == 8 ? WEFT_ELF_ABS64 : WEFT_ELF_ABS32;
}

static const char *relocation_problem(const weft_asm_fixup *fixup, const weft_asm_value *value) {
  if (fixup->use == WEFT_ASM_BRANCH && (!value->plus || value->minus || value->specifier))
    return "a branch needs a label, or a number that is known by then";
  if (!value->plus || (value->minus && (value->minus->section != fixup->section || value->specifier)))
    return "a label can be taken away only from one in its section, or from a plain symbol in the section that it is "
           "in";
  if (!value->plus->position && !value->plus->name.size)
    return "there is no such numeric label";
  if (value->specifier ? value->specifier->size != fixup->size : fixup->size < 4)
    return "this relocation does not suit a value of this size";
  return NULL;
}

static bool finish_fixup(weft_assembler *self, const weft_asm_fixup *fixup) {
  weft_asm_value value;
  if (!weft_asm_evaluate(self, fixup->expr, &value))
    return weft_asm_report(self);
  if (!value.plus && !value.minus && fixup->use != WEFT_ASM_BRANCH)
    return weft_asm_store(self, fixup, value.number);
  const char *problem = relocation_problem(fixup, &value);
  if (problem || !value.plus)
    return weft_asm_error(self, fixup->position, "%s", problem);
  if (!value.plus->position &&
      (fixup->use == WEFT_ASM_BRANCH || weft_str_starts_with(value.plus->name, WEFT_STR(WEFT_OBJECT_PRIVATE_PREFIX))))
    return weft_asm_error(self, fixup->position, "the label '%.*s' is not defined", WEFT_STR_ARG(value.plus->name));
  const weft_object_symbol *symbol = weft_asm_export(self, value.plus);
  if (!symbol)
    return false;
  uint64_t addend = (uint64_t)value.number + (value.minus ? fixup->offset - value.minus->offset : 0);
  if (fixup->use != WEFT_ASM_DATA && !value.specifier && value.plus->section == fixup->section &&
      symbol->binding == WEFT_ELF_LOCAL) {
    int64_t distance = (int64_t)(value.plus->offset + addend - fixup->offset);
    return fixup->use == WEFT_ASM_BRANCH ? store_branch(self, fixup, distance) : weft_asm_store(self, fixup, distance);
  }
  weft_object_relocation relocation = {fixup->offset, type_of(fixup, &value), symbol, (int64_t)addend,
                                       weft_asm_loc(self, fixup->position)};
  // Until it is linked, a branch goes to itself.
  return (fixup->use != WEFT_ASM_BRANCH || store_branch(self, fixup, 0)) &&
         WEFT_PUSH(self->arena, fixup->section->relocations, relocation);
}

bool weft_asm_finish_fixups(weft_assembler *self) {
  bool ok = true;
  for (uint32_t i = 0; i < self->fixups.count; i++)
    ok &= finish_fixup(self, &self->fixups.items[i]);
  return ok;
}
