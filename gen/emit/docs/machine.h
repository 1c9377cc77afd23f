// machine.h: what the files that document a machine need of each other.
//
// A machine has too many instructions for one page, so each is described on the page of the encoding that its first
// form starts with: its home. The dialect's page has the rest. As elsewhere, an anchor is KEYWORD.NAME.
#ifndef WEFT_GEN_EMIT_DOCS_MACHINE_H
#define WEFT_GEN_EMIT_DOCS_MACHINE_H

#include "emit/docs/markdown.h"
#include "emit/isa.h"
#include "emit/writer.h"

typedef struct weft_isa_page {
  weft_buffer *out;
  const weft_machine *machine;
  const weft_isa *isa;
  const char *dialect;
} weft_isa_page;

static inline weft_isa_page weft_isa_page_of(const weft_unit *unit, weft_buffer *out) {
  return (weft_isa_page){out, unit->machine, unit->dialect.isa, unit->dialect.name};
}

static inline const weft_isa_name *weft_isa_page_name(const weft_isa_page *page, weft_decl_kind kind, uint32_t index) {
  return weft_machine_names(page->machine, kind)->in_order.items[index];
}

// The declaration of a kind that has that name, or NULL.
static inline const weft_isa_name *weft_isa_page_find(const weft_isa_page *page, weft_decl_kind kind, weft_str name) {
  return weft_map_get_text(&weft_machine_names(page->machine, kind)->by_text, name);
}

// Takes the first name from a form's `encoding`, which is like "VOP2+DPP8".
static inline weft_str weft_isa_next_encoding(const char **rest) {
  weft_str name = {*rest, strcspn(*rest, "+")};
  *rest += name.size + (name.data[name.size] == '+');
  return name;
}

static inline bool weft_isa_is_at_home(const weft_isa_instruction *instruction, const weft_isa_name *encoding) {
  const char *rest = instruction->forms.count ? instruction->forms.items[0].encoding : "";
  return weft_str_equal(weft_isa_next_encoding(&rest), encoding->term->text);
}

// ---- machine.c

// The names of a kind whose bits are in `set`, or a dash.
void weft_isa_page_names(const weft_isa_page *page, weft_decl_kind kind, uint64_t set);
// A link, from any page, to an encoding, an instruction or a notation.
void weft_isa_page_link(const weft_isa_page *page, weft_decl_kind kind, uint32_t index);
// A heading with an anchor, and the doc comment.
void weft_isa_page_title(const weft_isa_page *page, const weft_isa_name *name);

// ---- instruction.c

// All about an instruction but its heading and its `eval`.
void weft_isa_page_instruction(const weft_isa_page *page, const weft_isa_instruction *instruction);

#endif
