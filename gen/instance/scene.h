// scene.h: builds one instance of an op, with the parent, terminators, symbols and blocks that it needs; or one of a
// type or attribute.
//
// Building is a series of *forks*: how many operands, of which type, with which attribute, inside what. Option 0 of
// each is the likeliest to be valid: what the constraint computes, or what the example has, or else the plainest that
// fits. A *plan* lists the forks at which to take another, so a short plan is a small change from a good instance.
#ifndef WEFT_GEN_SCENE_H
#define WEFT_GEN_SCENE_H

#include "instance/example.h"
#include "instance/stock.h"

enum { WEFT_PLAN_LIMIT = 48, WEFT_FORK_LIMIT = 256, WEFT_CAST_LIMIT = 16 };

// A fork's key says what is decided, so it is the same in every scene that has that fork.
typedef struct weft_fork {
  uint32_t key, option_count;
} weft_fork;

typedef struct weft_plan {
  struct {
    uint32_t key, option;
  } choices[WEFT_PLAN_LIMIT];
  uint32_t count;
} weft_plan;

// What scenes are about.
typedef struct weft_topic {
  weft_stock *stock;
  const weft_entity *entity;
  const weft_op *seed; // an op of that kind from an example, or NULL
  bool keeps_seed;     // only its surroundings have forks
} weft_topic;

typedef struct weft_scene {
  weft_op *module;
  weft_op *subject;               // the instance of an op
  const weft_attr *term;          // that of a type or attribute, which an op in `module` carries
  weft_op *cast[WEFT_CAST_LIMIT]; // the registered ops that were made
  uint32_t cast_count;
  weft_fork forks[WEFT_FORK_LIMIT];
  uint32_t fork_count;
} weft_scene;

// Returns false if the plan leads to nothing that could be written. Either way the scene is to be discarded.
bool weft_scene_build(weft_scene *scene, const weft_topic *topic, const weft_plan *plan);
void weft_scene_discard(weft_scene *scene, const weft_topic *topic);

// Whether the syntax of a type or attribute can show a parameter that breaks its constraint.
bool weft_can_be_misspelled(const weft_entity *entity, const weft_part *parameter);

#endif
