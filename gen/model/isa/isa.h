// isa.h: the machine that a dialect describes: its registers, processors, encodings and instructions.
//
// Checking builds the tables of weft/internal/isa.h. Each table has one item for each name of its kind, in the order
// written, so the two are indexed alike.
#ifndef WEFT_GEN_MODEL_ISA_ISA_H
#define WEFT_GEN_MODEL_ISA_ISA_H

#include "model/model.h"
#include "weft/internal/isa.h"

// Something that a declaration names. One declaration may name several processors, or several types of data.
typedef struct weft_isa_name {
  const weft_term *term;
  const weft_decl *decl;
  uint32_t index;
  bool failed; // it has an error, so whatever uses it gives up without a word
} weft_isa_name;

typedef struct weft_isa_names {
  WEFT_VECTOR(weft_isa_name *) in_order;
  weft_map by_text;
} weft_isa_names;

// Some bits of an encoding: fixed ones, or a field.
typedef struct weft_encoding_part {
  const weft_decl *decl;
  weft_isa_field field;
} weft_encoding_part;

typedef struct weft_encoding {
  uint32_t width;
  WEFT_VECTOR(weft_encoding_part) parts; // high bits first
} weft_encoding;

// The parameters of a family or of a `define`, and what they stand for in one use of it.
typedef struct weft_isa_scope {
  const weft_term *parameters, *arguments;
  const struct weft_isa_scope *outer; // of the arguments
} weft_isa_scope;

typedef struct weft_isa_property {
  const weft_decl *decl;
  const weft_isa_scope *scope;
} weft_isa_property;

typedef WEFT_VECTOR(weft_isa_property) weft_isa_properties;

struct weft_machine {
  weft_isa isa;
  weft_encoding *encodings;
  const weft_isa_notation *notations;
  weft_isa_statements *evals;      // for each instruction
  weft_isa_properties *statements; // and where each statement of that was written
  weft_isa_names names[WEFT_DECL_CONVENTION - WEFT_DECL_REGISTER + 1];
};

static inline const weft_isa_names *weft_machine_names(const weft_machine *machine, weft_decl_kind kind) {
  return &machine->names[kind - WEFT_DECL_REGISTER];
}

// Checks the declarations of a unit from WEFT_DECL_REGISTER on. If it has any, sets `unit->machine` and
// `unit->dialect.isa`.
void weft_check_isa(weft_model *model, weft_unit *unit);

#endif
