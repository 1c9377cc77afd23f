// notation.c: checks the ways that immediates are written.
//
//   spelling = { text | "{" [bits] ["+" number] [" "] [style | notation] "}" }
//   bits     = range { "," range }          with none, the hole shows the whole value
//   range    = number [":" number]          high bit first
#include "model/isa/check.h"

#include "support/text.h"

#include <stdlib.h>

enum { BIT_LIMIT = 32, NESTING_LIMIT = 4, PIECE_LIMIT = 16 };

typedef struct spelling_reader {
  weft_isa_checker *checker;
  const weft_term *string;
  const char *cursor;
  uint32_t known; // how many notations come before this one
} spelling_reader;

static bool accept(spelling_reader *self, char c) { return *self->cursor == c && ++self->cursor; }

// Returns -1 if there is no number below `limit`.
static int read_small(spelling_reader *self, int limit) {
  if (*self->cursor < '0' || *self->cursor > '9')
    return -1;
  char *end;
  unsigned long number = strtoul(self->cursor, &end, 10);
  self->cursor = end;
  return number < (unsigned long)limit ? (int)number : -1;
}

static bool read_bits(spelling_reader *self, uint64_t *mask) {
  do {
    int high = read_small(self, BIT_LIMIT), low = accept(self, ':') ? read_small(self, BIT_LIMIT) : high;
    if (low < 0 || high < low)
      return weft_isa_error(self->checker, self->string->loc, "the bits of a hole go from 31 down to 0, as in '{7:4}'");
    *mask |= (UINT64_C(2) << high) - (UINT64_C(1) << low);
  } while (accept(self, ','));
  return true;
}

static bool is_too_deep(const weft_isa_notation *notation, uint32_t depth) {
  for (uint32_t i = 0; depth < NESTING_LIMIT && i < notation->spellings.count; i++) {
    const weft_isa_spelling *spelling = &notation->spellings.items[i];
    for (uint32_t k = 0; k < spelling->pieces.count; k++)
      if (spelling->pieces.items[k].notation && is_too_deep(spelling->pieces.items[k].notation, depth + 1))
        return true;
  }
  return depth == NESTING_LIMIT;
}

static bool read_style(spelling_reader *self, weft_str word, weft_isa_piece *piece) {
#define STYLE_NAME(constant, name) #name,
  static const char *const styles[] = {WEFT_ISA_STYLES(STYLE_NAME)};
  weft_isa_checker *checker = self->checker;
  weft_suggestion suggestion = {.typed = word};
  for (uint8_t i = 0; i < (uint8_t)WEFT_COUNT(styles); i++) {
    if (weft_str_is(word, styles[i]))
      return piece->style = i, true;
    weft_suggest_consider(&suggestion, weft_str_of(styles[i]));
  }
  const weft_isa_name *name = weft_isa_find(checker, WEFT_DECL_NOTATION, &(weft_term){.text = word});
  if (name && name->index < self->known) {
    piece->notation = &checker->notations[name->index];
    return !name->failed && (!is_too_deep(piece->notation, 1) ||
                             weft_isa_error(checker, self->string->loc,
                                            "notations are nested past the limit of %d levels", NESTING_LIMIT));
  }
  if (name)
    return weft_isa_error(checker, self->string->loc, "'%.*s' must be declared before this", WEFT_STR_ARG(word));
  weft_isa_suggest(checker, WEFT_DECL_NOTATION, &suggestion);
  return weft_isa_error(checker, self->string->loc, "unknown style or notation '%.*s'%s", WEFT_STR_ARG(word),
                        weft_suggest_text(&suggestion));
}

// Reads what follows `{`.
static bool read_hole(spelling_reader *self, weft_isa_piece *piece) {
  if (*self->cursor < '0' || *self->cursor > '9')
    piece->mask = UINT64_MAX;
  else if (!read_bits(self, &piece->mask))
    return false;
  int offset = accept(self, '+') ? read_small(self, UINT8_MAX) : 0;
  const char *end = strchr(self->cursor, '}');
  if (!end || offset < 0)
    return weft_isa_error(self->checker, self->string->loc, "expected a hole such as '{}', '{7:4}' or '{4:0+1 hex}'");
  piece->offset = (uint8_t)offset;
  weft_str word = weft_str_trim(weft_str_between(self->cursor, end));
  self->cursor = end + 1;
  return !word.size || read_style(self, word, piece);
}

static bool read_spelling(weft_isa_checker *checker, const weft_term *string, uint32_t known, int64_t value,
                          weft_isa_spelling *spelling) {
  if (!weft_isa_check_spelling(checker, string, " _:.,+-|()[]{}\""))
    return false;
  spelling_reader self = {checker, string, string->text.data, known};
  WEFT_VECTOR(weft_isa_piece) pieces = {0};
  *spelling = (weft_isa_spelling){.value = (uint64_t)value};
  while (*self.cursor) {
    weft_isa_piece piece = {.text = {self.cursor, strcspn(self.cursor, "{")}};
    self.cursor += piece.text.size;
    if ((accept(&self, '{') && !read_hole(&self, &piece)) || !WEFT_MODEL_PUSH(checker->model, pieces, piece))
      return false;
    if (piece.mask & (spelling->holes | spelling->value))
      return weft_isa_error(checker, string->loc, "a hole has bits that another hole, or the value, has too");
    if (pieces.count > PIECE_LIMIT)
      return weft_isa_error(checker, string->loc, "this spelling is past the limit of %d holes", PIECE_LIMIT);
    spelling->holes |= piece.mask;
  }
  WEFT_SET_TABLE(spelling->pieces, pieces);
  return true;
}

bool weft_isa_check_notation(weft_isa_checker *checker, const weft_isa_name *name) {
  WEFT_VECTOR(weft_isa_spelling) spellings = {0};
  bool ok = name->decl->body || weft_isa_error(checker, name->term->loc, "a notation needs some 'text'");
  for (const weft_decl *property = name->decl->body; property; property = property->next) {
    int64_t value = 0;
    ok &= !property->value || weft_isa_number(checker, weft_isa_global(property->value), 0, UINT32_MAX, &value);
    weft_isa_spelling spelling;
    for (const weft_term *string = property->names; string; string = string->next)
      ok &= read_spelling(checker, string, name->index, value++, &spelling) &&
            WEFT_MODEL_PUSH(checker->model, spellings, spelling);
  }
  WEFT_SET_TABLE(checker->notations[name->index].spellings, spellings);
  return ok;
}

static const weft_isa_notation *notation_of(weft_isa_checker *checker, const weft_term *string) {
  const weft_isa_notation *known = weft_map_get_text(&checker->spellings, string->text);
  if (known)
    return known;
  weft_isa_notation *notation = WEFT_MODEL_NEW(checker->model, weft_isa_notation);
  weft_isa_spelling *spelling = WEFT_MODEL_NEW(checker->model, weft_isa_spelling);
  if (!notation || !spelling || !read_spelling(checker, string, UINT32_MAX, !strchr(string->text.data, '{'), spelling))
    return NULL;
  *notation = (weft_isa_notation){{spelling, 1}};
  return weft_map_set_text(&checker->spellings, &checker->model->arena, string->text, notation) ? notation : NULL;
}

const weft_isa_notation *weft_isa_flag_notation(weft_isa_checker *checker, const weft_term *word) {
  return notation_of(checker, &(weft_term){.kind = WEFT_TERM_STRING, .loc = word->loc, .text = word->text});
}

const weft_isa_notation *weft_isa_read_notation(weft_isa_checker *checker, weft_isa_ref ref) {
  ref = weft_isa_choose(checker, ref);
  if (ref.term && ref.term->kind == WEFT_TERM_STRING)
    return notation_of(checker, ref.term);
  const weft_isa_name *name = weft_isa_require(checker, WEFT_DECL_NOTATION, ref);
  return name ? &checker->notations[name->index] : NULL;
}
