// links.c: anchors, links, and code with links in it.
//
// Markdown has no links inside backticks, so code that names an entity goes between <code> tags, with its markup
// escaped. Any other code has backticks, which are easier to read in the source.
#include "emit/docs/docs.h"

#include "support/text.h"

void weft_page_anchor(weft_page *self, const weft_decl *decl) {
  weft_buffer_format(self->out, "<a id=\"%.*s.%s\"></a>", WEFT_STR_ARG(decl->keyword), decl->names->text.data);
}

void weft_page_title(weft_page *self, const weft_decl *decl) {
  weft_page_put(self, "\n### ");
  weft_page_anchor(self, decl);
  weft_write_literally(self->out, decl->names->text);
  weft_page_put(self, "\n");
}

static void close_link(weft_page *self, weft_page_topic topic) {
  const char *dialect = topic.unit->dialect.name, *name = topic.decl->names->text.data;
  if (topic.decl->kind == WEFT_DECL_OP)
    weft_buffer_format(self->out, "](%s.%s.md)", dialect, name);
  else
    weft_buffer_format(self->out, "](%s.md#%.*s.%s)", dialect, WEFT_STR_ARG(topic.decl->keyword), name);
}

void weft_page_link_as(weft_page *self, weft_page_topic topic, weft_str text) {
  weft_page_put(self, "[");
  weft_write_literally(self->out, text);
  close_link(self, topic);
}

void weft_page_link(weft_page *self, const weft_entity *entity) {
  weft_page_link_as(self, (weft_page_topic){entity->unit, entity->decl},
                    weft_str_of(entity->op ? entity->full_name : entity->name));
}

void weft_page_link_topic(weft_page *self, weft_page_topic topic) {
  if (topic.decl->kind != WEFT_DECL_OP)
    weft_buffer_format(self->out, "%.*s ", WEFT_STR_ARG(topic.decl->keyword));
  weft_page_put(self, "[");
  weft_write_literally(self->out, weft_str_of(topic.unit->dialect.name));
  weft_page_put(self, ".");
  weft_write_literally(self->out, topic.decl->names->text);
  close_link(self, topic);
}

// ---- Snippets

weft_snippet weft_snippet_open(weft_page *page, bool in_table) {
  return (weft_snippet){.page = page, .in_table = in_table, .text.heap = page->out->heap};
}

static void link_name(void *state, const weft_entity *entity, size_t start) {
  weft_snippet *self = state;
  weft_str text = weft_buffer_text(&self->text);
  weft_page_put(self->page, self->written ? "" : "<code>");
  weft_write_literally(self->page->out, weft_str_between(text.data + self->written, text.data + start));
  weft_page_link_as(self->page, (weft_page_topic){entity->unit, entity->decl}, weft_str_after(text, start));
  self->written = text.size;
}

void weft_snippet_add(weft_snippet *self, const char *prefix, const weft_term *term, weft_env env) {
  weft_buffer_put_text(&self->text, prefix);
  weft_put_term_telling(&self->text, term, env,
                        &(weft_mention_listener){self->page->reference->model, link_name, self});
}

void weft_snippet_close(weft_snippet *self) {
  weft_str rest = weft_str_after(weft_buffer_text(&self->text), self->written);
  if (self->written) {
    weft_write_literally(self->page->out, rest);
    weft_page_put(self->page, "</code>");
  } else {
    weft_write_code(self->page->out, rest, self->in_table);
  }
  weft_buffer_free(&self->text);
}

void weft_page_term(weft_page *self, const weft_term *term, weft_env env, bool in_table) {
  weft_snippet snippet = weft_snippet_open(self, in_table);
  weft_snippet_add(&snippet, "", term, env);
  weft_snippet_close(&snippet);
}
