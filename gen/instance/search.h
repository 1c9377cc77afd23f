// search.h: what the tests of a definition should show, and the search for a scene that shows each.
//
// The verifier is the judge. The search first finds a valid scene, then tries every change of one fork, which meets
// most goals. For each that is left it takes a bounded random walk, from a fixed seed, that keeps the changes which
// lead no further from the goal. Last, it drops each choice that a goal can do without.
#ifndef WEFT_GEN_SEARCH_H
#define WEFT_GEN_SEARCH_H

#include "instance/scene.h"

typedef enum weft_goal_kind {
  WEFT_GOAL_VALID,      // any valid instance
  WEFT_GOAL_COUNT,      // one with `count` of `part`
  WEFT_GOAL_EVERYTHING, // one with something in each part that may be empty
  WEFT_GOAL_EXTRA,      // one with a discardable attribute
  WEFT_GOAL_ERROR,      // an instance whose first error is `message`
} weft_goal_kind;

typedef struct weft_goal {
  weft_goal_kind kind;
  const char *label;     // follows the name of the definition
  const weft_part *part; // for an error, one that must not be empty, or NULL
  uint32_t count;
  const char *message;             // how it starts, with "{}" for any text
  const weft_condition *condition; // that it comes from, if any
  const weft_plan *plan;           // NULL unless it is met
} weft_goal;

typedef WEFT_VECTOR(weft_goal) weft_goals;

// ---- goals.c

// The first is WEFT_GOAL_VALID, and the errors come last. They are in the lab's arena.
weft_goals weft_list_goals(const weft_topic *topic);
// How far the counts of a scene are from those that a goal wants.
uint32_t weft_goal_shortfall(const weft_goal *goal, const weft_topic *topic, const weft_scene *scene);
bool weft_goal_matches(const weft_goal *goal, const char *message);

// ---- search.c

// Gives a plan to each goal that it can. The first is WEFT_GOAL_VALID.
void weft_search(const weft_topic *topic, weft_goal *goals, uint32_t count);

#endif
