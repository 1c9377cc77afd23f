// key.c: names the keys by which `low.op` and `low.const` ask for an instruction.
//
// In `key "{}.lit"(imm32 = src0)`, "{}" is the mnemonic, each alias, and each name that a `key_alias` makes of the
// mnemonic. Unless some key is named just "{}", that one is implied, but not for a pseudo-instruction. signature.c
// reads the arguments.
#include "model/isa/check.h"

#include <stdlib.h>

// ---- Names

const char *weft_isa_respell(weft_isa_checker *checker, const char *name, weft_str from, weft_str to) {
  const char *found = strstr(name, from.data);
  return found ? weft_arena_format(&checker->model->arena, "%.*s%s%s", (int)(found - name), name, to.data,
                                   found + from.size)
               : NULL;
}

// `place` is where an error about the name goes.
static bool add_key(weft_isa_checker *checker, weft_isa_key key, const char *name, const weft_term *place) {
  if (!name)
    return false;
  const weft_term *first = weft_map_get_text(&checker->key_places, weft_str_of(name));
  if (first)
    return weft_isa_twice(checker, place, first, "key", name);
  key.name = name;
  return weft_map_set_text(&checker->key_places, &checker->model->arena, weft_str_of(name), place) &&
         WEFT_MODEL_PUSH(checker->model, checker->keys, key);
}

static bool is_key(const weft_decl *property) {
  return weft_isa_property_is(property, "key") || weft_isa_property_is(property, "const");
}

static bool declares_key(const weft_isa_row *row, weft_str name) {
  for (uint32_t i = 0; i < row->properties.count; i++) {
    const weft_decl *decl = row->properties.items[i].decl;
    if (is_key(decl) && weft_str_equal(weft_term_head(decl->names)->text, name))
      return true;
  }
  return false;
}

// A name that "{}" stands for, and where it comes from.
typedef struct stem {
  const char *text;
  const weft_term *place;
} stem;

typedef WEFT_VECTOR(stem) stems;

static bool list_stems(weft_isa_checker *checker, const weft_isa_row *row, stems *all) {
  const weft_term *mnemonic = row->name->term;
  bool ok = WEFT_MODEL_PUSH(checker->model, *all, (stem){mnemonic->text.data, mnemonic});
  for (uint32_t i = 0; ok && i < row->aliases.count; i++)
    ok = declares_key(row, row->aliases.items[i]->text) ||
         WEFT_MODEL_PUSH(checker->model, *all, (stem){row->aliases.items[i]->text.data, row->aliases.items[i]});
  for (uint32_t i = 0; ok && i < row->properties.count; i++) {
    const weft_decl *decl = row->properties.items[i].decl;
    if (!weft_isa_property_is(decl, "key_alias"))
      continue;
    ok = weft_isa_check_spelling(checker, decl->names, "_") && weft_isa_check_spelling(checker, decl->details, "_");
    const char *text =
        ok ? weft_isa_respell(checker, mnemonic->text.data, decl->names->text, decl->details->text) : NULL;
    ok = ok && (!text || WEFT_MODEL_PUSH(checker->model, *all, (stem){text, mnemonic}));
  }
  return ok;
}

static bool add_keys(weft_isa_checker *checker, stems all, weft_isa_key key, const char *suffix) {
  bool ok = true;
  for (uint32_t i = 0; i < all.count; i++)
    ok &= add_key(checker, key, weft_arena_format(&checker->model->arena, "%s%s", all.items[i].text, suffix),
                  all.items[i].place);
  return ok;
}

// ---- Keys

static bool check_key(weft_isa_checker *checker, stems all, weft_isa_property property) {
  const weft_decl *decl = property.decl;
  const weft_term *name = weft_term_head(decl->names);
  if (!weft_isa_check_spelling(checker, name, "_.{}"))
    return false;
  const char *suffix = strncmp(name->text.data, "{}", 2) == 0 ? name->text.data + 2 : NULL;
  if (strpbrk(suffix ? suffix : name->text.data, "{}"))
    return weft_isa_error(checker, name->loc, "in the name of a key, '{}' can only come first");

  weft_isa_ref arguments = {weft_term_arguments(decl->names), property.scope};
  weft_isa_key key;
  if (!weft_isa_check_signature(checker, name->loc, arguments, weft_isa_property_is(decl, "const"), &key))
    return false;
  const weft_isa_signature *signature = key.signature;
  if (signature->is_const && (signature->results.count != 1 || signature->sources.count || signature->clobbers ||
                              checker->row->instruction->effects))
    return weft_isa_error(checker, decl->loc, "a 'const' key has one result, no register operand and no effect");
  if (!key.instruction)
    return true;
  return suffix ? add_keys(checker, all, key, suffix) : add_key(checker, key, name->text.data, name);
}

// Branches are ops of their own, and it is the code generator that makes pairs.
static bool suits_low(const weft_isa_instruction *instruction) {
  return !(instruction->effects & WEFT_ISA_JUMP) && (!instruction->forms.count || !instruction->forms.items[0].slot);
}

bool weft_isa_check_keys(weft_isa_checker *checker, const weft_isa_row *row) {
  if (!suits_low(row->instruction))
    return true;
  stems all = {0};
  if (!list_stems(checker, row, &all))
    return false;
  bool ok = true;
  weft_isa_key key;
  if (row->instruction->forms.count && !declares_key(row, WEFT_STR("{}")))
    ok = weft_isa_check_signature(checker, row->name->term->loc, weft_isa_global(NULL), false, &key) &&
         add_keys(checker, all, key, "");
  for (uint32_t i = 0; i < row->properties.count; i++)
    if (is_key(row->properties.items[i].decl))
      ok &= check_key(checker, all, row->properties.items[i]);
  return ok;
}

static int compare_keys(const void *a, const void *b) {
  return strcmp(((const weft_isa_key *)a)->name, ((const weft_isa_key *)b)->name);
}

static bool have_like_operands(const weft_isa_instruction *a, const weft_isa_instruction *b) {
  bool are_alike = a->operands.count == b->operands.count;
  for (uint32_t i = 0; are_alike && i < a->operands.count; i++)
    are_alike = a->operands.items[i]->role == b->operands.items[i]->role &&
                !(a->operands.items[i]->classes & ~b->operands.items[i]->classes);
  return are_alike;
}

void weft_isa_finish_keys(weft_isa_checker *checker) {
  for (uint32_t i = 0; i < checker->keys.count; i++) {
    const weft_isa_key *key = &checker->keys.items[i];
    const weft_term *place =
        key->signature->narrow ? weft_map_get_text(&checker->key_places, weft_str_of(key->name)) : NULL;
    if (place && !have_like_operands(key->instruction, key->signature->narrow))
      weft_model_error(checker->model, place->loc, "the 'narrow' instruction of the key '%s' has other operands",
                       key->name);
  }
  if (checker->keys.count)
    qsort(checker->keys.items, checker->keys.count, sizeof(weft_isa_key), compare_keys);
  WEFT_SET_TABLE(checker->machine->isa.keys, checker->keys);
}
