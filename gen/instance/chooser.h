// chooser.h: takes the forks of a scene as its plan says, and so chooses counts, types and attributes.
#ifndef WEFT_GEN_CHOOSER_H
#define WEFT_GEN_CHOOSER_H

#include "instance/scene.h"
#include "ir/eval.h"

enum { WEFT_MOST_ITEMS = 3, WEFT_MOST_LISTS = 12 };

typedef struct weft_chooser {
  weft_scene *scene;
  const weft_plan *plan;
  weft_stock *stock;
  weft_lab *lab;
  weft_context *context;
  weft_type_list lists[WEFT_MOST_LISTS]; // of types in the scene so far, which a variadic field may repeat
  uint32_t list_count;
} weft_chooser;

// The key of a fork within another. That of 0, where there is no choice, is 0.
uint32_t weft_fork_key(uint32_t outer, const char *what, uint32_t number);
// Records a fork in the scene, and returns the option to take.
uint32_t weft_choose(weft_chooser *self, uint32_t key, uint32_t option_count);
// `usual`, or any number up to `most`.
uint32_t weft_choose_count(weft_chooser *self, uint32_t key, uint32_t usual, uint32_t most);
// The types of a field, in the scratch arena; `items` is NULL if there are none to be had. `seed` is the example's.
weft_type_list weft_choose_types(weft_chooser *self, const weft_scope *scope, uint32_t key, const weft_field *field,
                                 weft_group seed);
// An attribute, or NULL to leave it out.
const weft_attr *weft_choose_slot(weft_chooser *self, const weft_scope *scope, uint32_t key, const weft_field *field,
                                  const weft_attr *seed);

#endif
