// docs.h: what the files that write reference pages need of each other.
//
// The pages are Markdown that CommonMark and Python-Markdown read alike. An op has a page, and whatever else can be
// linked to has the anchor KEYWORD.NAME on its dialect's page. The anchor of a heading never has a dot, so none
// clashes.
#ifndef WEFT_GEN_EMIT_DOCS_DOCS_H
#define WEFT_GEN_EMIT_DOCS_DOCS_H

#include "emit/docs/markdown.h"
#include "emit/emit.h"
#include "emit/writer.h"

// ---- index.c

// What a link can lead to: an entity, a rule or an annotation.
typedef struct weft_page_topic {
  const weft_unit *unit;
  const weft_decl *decl;
} weft_page_topic;

typedef WEFT_VECTOR(weft_page_topic) weft_page_topics;

// What refers to an entity, by dialect and then in the order written. Nothing is listed twice.
typedef struct weft_users {
  weft_page_topics heirs, holders; // of a trait or interface: those that extend it, and the definitions that have it
  weft_page_topics rules, others;
} weft_users;

weft_users weft_reference_users(const weft_reference *reference, const weft_entity *entity);

// ---- links.c

typedef struct weft_page {
  const weft_reference *reference;
  weft_buffer *out;
  const char *level; // of the headings inside an entity
} weft_page;

static inline void weft_page_put(weft_page *self, const char *text) { weft_buffer_put_text(self->out, text); }
static inline void weft_page_close_row(weft_page *self, bool is_empty) {
  weft_page_put(self, is_empty ? "— |\n" : " |\n");
}
static inline void weft_page_heading(weft_page *self, const char *title) {
  weft_buffer_format(self->out, "\n%s %s\n\n", self->level, title);
}
static inline void weft_page_doc(weft_page *self, weft_str doc) {
  weft_page_put(self, doc.size ? "\n" : "");
  weft_write_prose(self->out, doc);
}

void weft_page_anchor(weft_page *self, const weft_decl *decl);
// The heading of a declaration on its dialect's page, with its anchor.
void weft_page_title(weft_page *self, const weft_decl *decl);
// A link that shows an op's full name, or the short name of anything else.
void weft_page_link(weft_page *self, const weft_entity *entity);
// A link that shows the full name, after its keyword unless it is an op.
void weft_page_link_topic(weft_page *self, weft_page_topic topic);
// A link that shows `text`.
void weft_page_link_as(weft_page *self, weft_page_topic topic, weft_str text);

// A line of code, in which each name of an entity is a link. Nothing else may go on the page until it is closed.
typedef struct weft_snippet {
  weft_page *page;
  bool in_table;
  weft_buffer text; // may be added to directly
  size_t written;   // how much of it is on the page
} weft_snippet;

weft_snippet weft_snippet_open(weft_page *page, bool in_table);
void weft_snippet_add(weft_snippet *self, const char *prefix, const weft_term *term, weft_env env);
void weft_snippet_close(weft_snippet *self);
// A snippet of one term.
void weft_page_term(weft_page *self, const weft_term *term, weft_env env, bool in_table);

// ---- Sections, each in the file of its name

void weft_page_contracts(weft_page *self, const weft_entity *entity);
void weft_page_signature(weft_page *self, const weft_entity *entity);
void weft_page_conditions(weft_page *self, const weft_entity *entity);
// An op's `eval`, and the rules that mention it.
void weft_page_algebra(weft_page *self, const weft_entity *entity);
// All the rules of a dialect; in algebra.c too.
void weft_page_rules(weft_page *self, const weft_unit *unit);

#endif
