// term_text.c: quotes an author in a message or a reference page: a term as it would be written in that place, or the
// start of a doc comment.
#include "model/check.h"

#include "support/text.h"

// Parameters that are passed on twice at each level could make a text of any length.
enum { LONGEST_TEXT = 2000 };

static bool binds_loosely(const weft_term *term) {
  bool has_operator = term->kind == WEFT_TERM_IF || term->kind == WEFT_TERM_IS || term->kind == WEFT_TERM_WHERE ||
                      (term->kind == WEFT_TERM_OPERATOR && !weft_str_is(term->text, "[]"));
  return has_operator && !term->is_parenthesized;
}

// Writes what stands between the leaves of a term, which is punctuation, keywords, white space and comments.
static void put_gap(weft_buffer *out, weft_str gap) {
  bool in_comment = false, after_space = false;
  for (size_t i = 0; i < gap.size; i++) {
    char c = gap.data[i];
    in_comment = c != '\n' && (in_comment || weft_str_starts_with(weft_str_after(gap, i), WEFT_STR("//")));
    bool is_space = in_comment || c == ' ' || c == '\t' || c == '\r' || c == '\n';
    if (!is_space || !after_space)
      weft_buffer_put_char(out, is_space ? ' ' : c);
    after_space = is_space;
  }
}

// Parameters are replaced only while `out` is shorter than `limit`.
static void put_term(weft_buffer *out, const weft_term *term, weft_env env, size_t limit,
                     const weft_mention_listener *listener) {
  weft_env inner = env;
  const weft_term *meant = weft_env_substitute(term, &inner);
  if (meant && meant != term && out->size < limit && !out->failed) {
    put_term(out, meant, inner, limit, listener);
    return;
  }
  const weft_entity *entity = listener ? weft_map_get(&listener->model->meanings, term) : NULL;
  if (entity) {
    size_t start = out->size;
    put_term(out, term, env, limit, NULL);
    listener->hear(listener->state, entity, start);
    return;
  }
  if (!term->first) {
    weft_buffer_put(out, term->span);
    return;
  }
  const char *written = term->span.data;
  const weft_term *const lists[] = {term->first, term->second, term->third};
  for (size_t i = 0; i < WEFT_COUNT(lists); i++) {
    for (const weft_term *child = lists[i]; child; child = child->next) {
      const weft_term *argument = weft_env_meaning(env, child);
      bool needs_parentheses = argument && argument != child && binds_loosely(argument) && term->kind != WEFT_TERM_CALL;
      put_gap(out, weft_str_between(written, child->span.data));
      weft_buffer_put_text(out, needs_parentheses ? "(" : "");
      put_term(out, child, env, limit, listener);
      weft_buffer_put_text(out, needs_parentheses ? ")" : "");
      written = child->span.data + child->span.size;
    }
  }
  put_gap(out, weft_str_between(written, term->span.data + term->span.size));
}

void weft_put_term_telling(weft_buffer *out, const weft_term *term, weft_env env,
                           const weft_mention_listener *listener) {
  put_term(out, term, env, out->size + LONGEST_TEXT, listener);
}

void weft_put_term(weft_buffer *out, const weft_term *term, weft_env env) {
  weft_put_term_telling(out, term, env, NULL);
}

const char *weft_term_text(weft_model *model, const weft_term *term, weft_env env) {
  weft_buffer line = {.heap = model->arena.heap};
  weft_put_term(&line, term, env);
  const char *text = weft_arena_copy(&model->arena, weft_buffer_text(&line));
  weft_buffer_free(&line);
  return text ? text : "";
}

weft_str weft_doc_summary(weft_str doc) {
  const char *end = weft_str_find(doc, WEFT_STR("\n\n"));
  return end ? weft_str_between(doc.data, end) : doc;
}
