// encoding.c: the page of an encoding: its fields, its instructions, and what the simulator does for each.
//
// A statement is shown as it was written, with the parameters of its family replaced. A `define` keeps its name, and
// those that a page uses come at its end.
#include "emit/docs/machine.h"

#include "support/text.h"

#include <ctype.h>

enum { LONGEST_EXPANSION = 2000 }; // in bytes of one block; past this, parameters keep their names

typedef struct encoding_page {
  weft_isa_page page;
  const weft_isa_name *encoding;
  weft_arena arena;
  weft_buffer code;                           // of the block that is being written
  WEFT_VECTOR(const weft_isa_name *) defines; // that the page has used so far
  weft_map last_users;                        // of each of those: the last declaration that used it
  WEFT_VECTOR(uint32_t) uses;                 // those that this block uses
  const weft_isa_name *user;                  // whose block it is
} encoding_page;

// ---- Source text

static void note_use(encoding_page *self, const weft_isa_name *define) {
  const weft_isa_name *last = weft_map_get(&self->last_users, define);
  if (last == self->user || !weft_map_set(&self->last_users, &self->arena, define, self->user))
    return;
  if (last || WEFT_PUSH(&self->arena, self->defines, define))
    (void)WEFT_PUSH(&self->arena, self->uses, define->index);
}

static void add_term(encoding_page *self, const weft_term *term, const weft_isa_scope *scope);

// Adds a name, or what it stands for. `is_alone` says that nothing around it could take that apart.
static void add_name(encoding_page *self, weft_str name, const weft_isa_scope *scope, bool is_alone) {
  const weft_term *parameter = scope ? scope->parameters : NULL, *argument = scope ? scope->arguments : NULL;
  for (; parameter && !weft_str_equal(parameter->text, name); parameter = parameter->next)
    argument = argument ? argument->next : NULL;
  if (parameter && argument && self->code.size < LONGEST_EXPANSION) {
    bool is_compound =
        argument->kind == WEFT_TERM_OPERATOR || argument->kind == WEFT_TERM_IF || argument->kind == WEFT_TERM_IS;
    bool needs_parentheses = is_compound && !is_alone && !argument->is_parenthesized;
    weft_buffer_put_text(&self->code, needs_parentheses ? "(" : "");
    add_term(self, argument, scope->outer);
    weft_buffer_put_text(&self->code, needs_parentheses ? ")" : "");
    return;
  }
  weft_buffer_put(&self->code, name);
  const weft_isa_name *define = parameter ? NULL : weft_isa_page_find(&self->page, WEFT_DECL_DEFINE, name);
  if (define)
    note_use(self, define);
}

static bool is_name_part(char c) { return isalnum((unsigned char)c) || c == '_'; }

// Where the name, number, string or comment that the text starts with ends. Anything else is one byte.
static const char *skip_token(const char *text, const char *end) {
  const char *next = text + 1;
  if (*text == '"') {
    while (next < end && *next != '"')
      next += *next == '\\' ? 2 : 1;
    return next < end ? next + 1 : end;
  }
  bool is_comment = *text == '/' && next < end && *next == '/';
  while (next < end && (is_comment ? *next != '\n' : is_name_part(*text) && is_name_part(*next)))
    next++;
  return next;
}

static void add_term(encoding_page *self, const weft_term *term, const weft_isa_scope *scope) {
  for (const char *text = term->span.data, *end = text + term->span.size; text < end;) {
    weft_str token = weft_str_between(text, skip_token(text, end));
    if (is_name_part(*text))
      add_name(self, token, scope, token.size == term->span.size);
    else
      weft_buffer_put(&self->code, token);
    text += token.size;
  }
}

static void add_part(encoding_page *self, const char *prefix, const weft_term *term, const weft_isa_scope *scope) {
  if (!term)
    return;
  weft_buffer_put_text(&self->code, prefix);
  add_term(self, term, scope);
}

// Writes the block, and links to the definitions that it uses.
static void close_block(encoding_page *self) {
  weft_buffer *out = self->page.out;
  weft_buffer_put_char(out, '\n');
  weft_write_code_block(out, "", (weft_str){self->code.data, self->code.size});
  for (uint32_t i = 0; i < self->uses.count; i++) {
    const char *name = weft_isa_page_name(&self->page, WEFT_DECL_DEFINE, self->uses.items[i])->term->text.data;
    weft_buffer_format(out, "%s[`%s`](#define.%s)", i ? ", " : "\nSee ", name, name);
  }
  weft_buffer_put_text(out, self->uses.count ? ".\n" : "");
  self->code.size = 0;
  self->uses.count = 0;
}

// ---- Sections

static void put_fields(const encoding_page *self) {
  weft_buffer *out = self->page.out;
  const weft_encoding *encoding = &self->page.machine->encodings[self->encoding->index];
  weft_buffer_format(out, "\n![The bits of the encoding](%s.%s.svg)\n\n", self->page.dialect,
                     self->encoding->term->text.data);
  for (uint32_t i = 0; i < encoding->parts.count; i++) {
    const weft_encoding_part *part = &encoding->parts.items[i];
    const weft_term *label = part->decl->names ? part->decl->names : part->decl->value;
    weft_buffer_format(out, "%s`%s` ", i ? ", " : "Bits: ", label->text.data);
    if (part->field.width > 1)
      weft_buffer_format(out, "%u:", part->field.position + part->field.width - 1);
    weft_buffer_put_unsigned(out, part->field.position);
  }
  weft_buffer_put_text(out, ".\n");
}

static bool has_form_in(const weft_isa_instruction *instruction, const weft_isa_name *encoding) {
  for (uint32_t i = 0; i < instruction->forms.count; i++)
    for (const char *rest = instruction->forms.items[i].encoding; *rest;)
      if (weft_str_equal(weft_isa_next_encoding(&rest), encoding->term->text))
        return true;
  return false;
}

static void put_users(const encoding_page *self) {
  const weft_isa_page *page = &self->page;
  uint32_t shown = 0;
  for (uint32_t i = 0; i < page->isa->instructions.count; i++) {
    if (!has_form_in(&page->isa->instructions.items[i], self->encoding))
      continue;
    weft_buffer_put_text(page->out, shown++ ? "" : "\n## Instructions\n\n");
    weft_isa_page_link(page, WEFT_DECL_INST, i);
    weft_buffer_put_char(page->out, '\n');
  }
}

static void put_eval(encoding_page *self, uint32_t index) {
  static const char *const lanes[] = {[WEFT_ISA_ONCE] = "once for the wave",
                                      [WEFT_ISA_ACTIVE_LANES] = "in each active lane",
                                      [WEFT_ISA_ALL_LANES] = "in every lane"};
  const weft_isa_instruction *instruction = &self->page.isa->instructions.items[index];
  weft_isa_properties statements = self->page.machine->statements[index];
  if (!statements.count) {
    weft_buffer_put_text(self->page.out, instruction->has_eval ? "\nThe simulator runs it, and it does nothing there.\n"
                                                               : "\nThe simulator does not run it.\n");
    return;
  }
  weft_buffer_format(self->page.out, "\nThe simulator runs it, %s:\n", lanes[instruction->lanes]);
  for (uint32_t i = 0; i < statements.count; i++) {
    weft_isa_property statement = statements.items[i];
    weft_buffer_format(&self->code, "%s%.*s", i ? "\n" : "", WEFT_STR_ARG(statement.decl->keyword));
    add_part(self, " ", statement.decl->names, statement.scope);
    add_part(self, " = ", statement.decl->value, statement.scope);
    add_part(self, " if ", statement.decl->condition, statement.scope);
    weft_buffer_put_char(&self->code, ';');
  }
  close_block(self);
}

// The list grows as definitions use others.
static void put_defines(encoding_page *self) {
  weft_buffer_put_text(self->page.out, self->defines.count ? "\n## Definitions\n" : "");
  for (uint32_t i = 0; i < self->defines.count; i++) {
    const weft_isa_name *define = self->user = self->defines.items[i];
    weft_isa_page_title(&self->page, define);
    weft_buffer_format(&self->code, "define %s", define->term->text.data);
    for (const weft_term *parameter = define->decl->parameters; parameter; parameter = parameter->next)
      weft_buffer_format(&self->code, "%s%s%s", parameter == define->decl->parameters ? "(" : ", ",
                         parameter->text.data, parameter->next ? "" : ")");
    add_part(self, " = ", define->decl->value, &(weft_isa_scope){.parameters = define->decl->parameters});
    weft_buffer_put_char(&self->code, ';');
    close_block(self);
  }
}

void weft_emit_encoding_page(const weft_unit *unit, uint32_t encoding, weft_buffer *out) {
  encoding_page self = {.page = weft_isa_page_of(unit, out), .arena = {.heap = out->heap}, .code = {.heap = out->heap}};
  const weft_isa_page *page = &self.page;
  self.encoding = weft_isa_page_name(page, WEFT_DECL_ENCODING, encoding);
  weft_write_banner(out, unit, "<!--", "-->");
  weft_buffer_format(out, "# `%s`\n\nAn encoding of [`%s`](%s.md).\n%s", self.encoding->term->text.data, page->dialect,
                     page->dialect, self.encoding->decl->doc.size ? "\n" : "");
  weft_write_prose(out, self.encoding->decl->doc);
  put_fields(&self);
  put_users(&self);
  for (uint32_t i = 0; i < page->isa->instructions.count; i++) {
    if (!weft_isa_is_at_home(&page->isa->instructions.items[i], self.encoding))
      continue;
    self.user = weft_isa_page_name(page, WEFT_DECL_INST, i);
    weft_isa_page_title(page, self.user);
    weft_isa_page_instruction(page, &page->isa->instructions.items[i]);
    put_eval(&self, i);
  }
  put_defines(&self);
  weft_buffer_free(&self.code);
  weft_arena_free(&self.arena);
}
