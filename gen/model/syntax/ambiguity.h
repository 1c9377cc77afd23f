// ambiguity.h: what the files that look for ambiguity in a syntax share.
//
// ambiguity.c follows every text that the printer could write, ambiguity_samples.c knows how an element
// can start and end, and ambiguity_choice.c asks whether the parser would go wrong, and says so.
#ifndef WEFT_GEN_MODEL_SYNTAX_AMBIGUITY_H
#define WEFT_GEN_MODEL_SYNTAX_AMBIGUITY_H

#include "model/syntax/syntax.h"

// The first tokens that a sample stands for, besides its own.
typedef enum weft_family {
  WEFT_FAMILY_ALONE,
  WEFT_FAMILY_ANY_WORD,
  WEFT_FAMILY_LONGER_WORD, // any word that starts with it
  WEFT_FAMILY_SIZED_TYPE,  // the other types like i32 and f32
  WEFT_FAMILY_OP_NAME,     // any word with a dot
} weft_family;

// A piece of text that the printer may write. In `text`, "%?" is a value.
typedef struct weft_sample {
  const char *text;
  weft_family family;
  bool is_glued;      // no space comes before it
  bool is_literal;    // the syntax spells it out
  const char *role;   // completes "it could ..."
  const char *advice; // if a clash with it has a cure of its own
  const char *rest;   // what may come after it, to fill out an example; or NULL
} weft_sample;

typedef WEFT_VECTOR(weft_sample) weft_samples;

// What the parser is about to decide by the next token.
typedef enum weft_choice_kind {
  WEFT_CHOICE_SKIP,      // the group or field `element` was left out, so the token must not start it
  WEFT_CHOICE_ENTER,     // the group `element` is being printed, so the token must start it
  WEFT_CHOICE_STOP,      // `element` is over, so the token must not be `token`, which would continue it
  WEFT_CHOICE_SHORT,     // the attribute `element` is in its short form, so the token must not start its full one
  WEFT_CHOICE_LOOKAHEAD, // a group that starts with a type was left out, so its literal `element` must not follow one
  WEFT_CHOICE_BOUNDARY,  // the text ends like `token`, and the lexer must not run on from there
} weft_choice_kind;

typedef struct weft_choice {
  weft_choice_kind kind;
  const weft_syntax *element;
  const char *token;
  bool is_glued;    // a boundary has no space after it
  bool is_borrowed; // it is from the short syntax of an attribute that is shown
  bool is_muted;    // that is still being walked, and has a check of its own
  weft_loc loc;
  const char *subject; // 'field', or "this group"
  const char *text;    // an example that leads here
} weft_choice;

typedef struct weft_ambiguity_search {
  weft_model *model;
  const weft_entity *entity;
} weft_ambiguity_search;

// Formats into the model's arena. The result is empty if memory runs out.
const char *weft_ambiguity_format(const weft_ambiguity_search *search, const char *format, ...) WEFT_PRINTF(2, 3);

// ---- ambiguity_samples.c

// The ways to start an element that is not a group, a space or an attribute's short form. `field` is the one it shows.
weft_samples weft_samples_of_element(const weft_ambiguity_search *search, const weft_syntax *element,
                                     const weft_field *field);
// What may follow the op, type or attribute.
weft_samples weft_samples_after(const weft_ambiguity_search *search);

// The tokens that the parser would take for more of one such item, and the texts that it may end like.
typedef struct weft_ending {
  const char *continuations[4], *boundaries[3]; // NULL after the last
} weft_ending;

weft_ending weft_ending_of_element(const weft_syntax *element, const weft_field *field);

// ---- ambiguity_choice.c

// Reports an error if `sample` would make the parser choose wrongly.
void weft_choice_check(const weft_ambiguity_search *search, const weft_choice *choice, const weft_sample *sample);
// Whether the parser, at the start of `text`, would take it for an element.
bool weft_text_starts_element(const weft_ambiguity_search *search, const char *text, const weft_syntax *element);

#endif
