// encoding.c: checks an encoding, every bit of which is fixed or in a field.
#include "model/isa/check.h"

#include "support/text.h"

#include <inttypes.h>

enum { FIELD_WIDTH_LIMIT = 32, ENCODING_WIDTH_LIMIT = 32 * WEFT_ISA_WORD_LIMIT };

const weft_encoding_part *weft_encoding_find_field(const weft_encoding *encoding, weft_str name) {
  for (uint32_t i = 0; i < encoding->parts.count; i++) {
    const weft_term *field = encoding->parts.items[i].decl->names;
    if (field && weft_str_equal(field->text, name))
      return &encoding->parts.items[i];
  }
  return NULL;
}

static bool read_width(weft_isa_checker *checker, const weft_decl *bits, int64_t *width) {
  int64_t usual;
  if (bits->names)
    return weft_isa_number(checker, weft_isa_global(bits->types), 1, FIELD_WIDTH_LIMIT, width) &&
           (!bits->value ||
            weft_isa_number(checker, weft_isa_global(bits->value), 0, (INT64_C(1) << *width) - 1, &usual));
  *width = (int64_t)bits->value->text.size - 2;
  return (weft_str_starts_with(bits->value->text, WEFT_STR("0b")) && *width <= FIELD_WIDTH_LIMIT) ||
         weft_isa_error(checker, bits->loc, "fixed bits are written in binary, as in 0b0110, at most %d at a time",
                        FIELD_WIDTH_LIMIT);
}

bool weft_isa_check_encoding(weft_isa_checker *checker, const weft_isa_name *name) {
  weft_encoding *encoding = &checker->machine->encodings[name->index];
  int64_t left, width;
  if (!weft_isa_number(checker, weft_isa_global(name->decl->types), 1, ENCODING_WIDTH_LIMIT, &left))
    return false;
  encoding->width = (uint32_t)left;
  for (const weft_decl *bits = name->decl->body; bits; bits = bits->next) {
    const weft_encoding_part *first = bits->names ? weft_encoding_find_field(encoding, bits->names->text) : NULL;
    if (first)
      return weft_isa_twice(checker, bits->names, first->decl->names, "field", bits->names->text.data);
    if (!read_width(checker, bits, &width))
      return false;
    left -= width;
    if (left < 0)
      return weft_isa_error(checker, bits->loc, "with this, '%s' has %" PRId64 " bits, not %u", name->term->text.data,
                            encoding->width - left, encoding->width);
    if (!WEFT_MODEL_PUSH(checker->model, encoding->parts, (weft_encoding_part){bits, {(uint8_t)left, (uint8_t)width}}))
      return false;
  }
  return left == 0 || weft_isa_error(checker, name->term->loc, "'%s' leaves %" PRId64 " of its %u bits unclaimed",
                                     name->term->text.data, left, encoding->width);
}
