// syntax.h: what the three files that compile a `syntax` line share.
//
// syntax.c walks the line, field.c shows a field, and directive.c does what is written `name(...)`.
#ifndef WEFT_GEN_MODEL_SYNTAX_SYNTAX_H
#define WEFT_GEN_MODEL_SYNTAX_SYNTAX_H

#include "model/check.h"
#include "text/declared.h"

typedef struct weft_syntax_compiler {
  weft_model *model;
  weft_entity *entity;
  WEFT_VECTOR(weft_syntax) elements;
  WEFT_VECTOR(weft_loc) locs; // of each element
  weft_loc loc;               // of the term being compiled
  bool in_repeat, in_optional;
  bool in_whole; // the innermost optional group is always printed
  bool shows_attrs;
  uint32_t anchors;   // elements so far that can be there or not, and so decide whether a group is printed
  uint32_t group_end; // the number of elements when a group was last closed
} weft_syntax_compiler;

static inline void weft_syntax_add(weft_syntax_compiler *self, weft_syntax element) {
  WEFT_MODEL_PUSH(self->model, self->elements, element);
  WEFT_MODEL_PUSH(self->model, self->locs, self->loc);
}

// Whether two elements show one field or its types, or are the same element.
bool weft_syntax_same_field(const weft_syntax *a, const weft_syntax *b);
// If an optional group is printed for the sake of just one field, `attrs` or repeated group, the first element of that.
const weft_syntax *weft_syntax_sole_content(const weft_syntax *group);

static inline bool weft_part_shows_type(const weft_part *part) { return part->shows_type; }

// Whether a part is an attribute that can only be of these kinds.
static inline bool weft_part_holds(const weft_part *part, uint64_t kinds) {
  return part->ref.kind == WEFT_SLOT && !(part->field->constraint->kinds & ~kinds);
}

void weft_syntax_add_literal(weft_syntax_compiler *self, weft_loc loc, weft_str text);

// Sets `*is_shown`, which is the part's `shows_value` or `shows_type`. Returns false, with an error, if that cannot be
// shown here. `is_list` says whether a repeated group could go through it.
bool weft_syntax_show(weft_syntax_compiler *self, weft_loc loc, weft_part *part, bool *is_shown, bool is_list);
void weft_syntax_add_field(weft_syntax_compiler *self, weft_loc loc, weft_part *part, weft_form form);
void weft_syntax_add_flag(weft_syntax_compiler *self, weft_loc loc, weft_part *part, weft_str word);

// `attrs` names the dictionaries of a function type's results, or is NULL.
void weft_syntax_add_types(weft_syntax_compiler *self, weft_loc loc, weft_part *part, weft_form form,
                           const weft_term *attrs);
void weft_syntax_add_directive(weft_syntax_compiler *self, const weft_term *call, weft_env env);
// Marks the parts whose types a directive would show.
void weft_syntax_survey_directive(weft_entity *entity, const weft_term *call, weft_env env);

#endif
