#include "instance/example.h"

#include "ir/eval.h"
#include "support/text.h"
#include "text/parser.h"
#include "verify/verifier.h"
#include "weft/verify.h"

// ---- Places

static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

// Where a byte of a string's text is in the .def. Escapes and lost indentation leave the visible bytes in their order,
// so it counts those; a blank is placed just after the last of them.
static weft_loc place_in(const weft_term *string, size_t offset) {
  bool is_visible = offset < string->text.size && !is_blank(string->text.data[offset]);
  size_t wanted = is_visible;
  for (size_t i = 0; i < offset; i++)
    wanted += !is_blank(string->text.data[i]);
  const char *quote = memchr(string->span.data, '"', string->span.size);
  bool is_block = strncmp(quote, "\"\"\"", 3) == 0;
  const char *next = quote + (is_block ? 3 : 1), *last = next;
  while (wanted) {
    last = next;
    bool is_escape = !is_block && *last == '\\';
    wanted -= is_escape ? last[1] != 'n' : !is_blank(*last);
    next += 1 + is_escape;
  }
  return string->loc + (weft_loc)((is_visible ? last : next) - quote);
}

// ---- What a fragment lacks

typedef struct reading {
  weft_lab *lab;
  weft_example *example;
  weft_block *entry;
  weft_block *last_read; // the block before those that are supplied, if any are
  weft_buffer before, after;
  size_t error_offset; // in the example's text
} reading;

static weft_value *supply_value(void *state, weft_str name, const weft_type *type) {
  reading *self = state;
  weft_op *op = weft_lab_add(self->lab, self->entry, WEFT_LAB_VALUES, (weft_type_list){&type, 1});
  if (!op)
    return NULL;
  if (op->previous)
    weft_op_move(op, self->entry, self->entry->first);
  weft_buffer_format(&self->before, "%.*s = \"" WEFT_LAB_VALUES "\"() : () -> (", WEFT_STR_ARG(name));
  weft_attr_write(self->lab->context, type, weft_buffer_sink(&self->before));
  weft_buffer_put_text(&self->before, ")\n");
  return op->results;
}

static bool supply_block(void *state, weft_str name, weft_block *block) {
  reading *self = state;
  if (!self->last_read)
    self->last_read = self->entry->region->last;
  weft_block_move(block, self->entry->region, NULL);
  if (!weft_lab_furnish(self->lab, block))
    return false;
  weft_buffer_format(&self->after, "%.*s(", WEFT_STR_ARG(name));
  for (uint32_t i = 0; i < block->argument_count; i++) {
    weft_buffer_format(&self->after, "%s%%passed.%.*s.%u: ", i ? ", " : "", WEFT_STR_ARG(weft_str_after(name, 1)), i);
    weft_attr_write(self->lab->context, block->arguments[i]->type, weft_buffer_sink(&self->after));
  }
  weft_buffer_put_text(&self->after, "):\n\"" WEFT_LAB_END "\"() : () -> ()\n");
  return true;
}

// Moves the blocks that were read into a host, as a module has only one, and ends the last if it is left open.
static bool house_blocks(reading *self) {
  weft_block *last_read = self->last_read ? self->last_read : self->entry->region->last;
  weft_block *body = weft_lab_module(self->lab), *unused = weft_lab_host(self->lab, body);
  if (!unused)
    return false;
  weft_region_take(unused->region, self->entry->region);
  weft_block_erase(self->lab->context, unused);
  self->example->module = weft_block_owner(body);
  self->example->has_blocks = true;
  if (last_read->last && weft_op_has(last_read->last, WEFT_TRAIT_TERMINATOR))
    return true;
  self->example->after =
      weft_arena_format(self->lab->arena, "\"" WEFT_LAB_END "\"() : () -> ()\n%s", self->example->after);
  return self->example->after && weft_lab_add(self->lab, last_read, WEFT_LAB_END, (weft_type_list){0});
}

static bool lacks_symbol(const weft_op *op, weft_symbols *symbols) {
  for (uint32_t i = 0; i < op->kind->slot_count; i++) {
    const weft_attr *slot = weft_op_slots(op)[i];
    if (weft_attr_is(slot, WEFT_ATTR_SYMBOL) && !weft_symbols_resolve(symbols, op, slot))
      return true;
  }
  return false;
}

static bool excuses(const weft_op *op, weft_symbols *symbols, const weft_condition *condition) {
  const weft_op *parent = weft_op_parent(op);
  bool is_outermost = !parent || !parent->block || !weft_op_is_registered(parent);
  if (!condition)
    return is_outermost;
  return (is_outermost && weft_expr_calls(condition->holds, WEFT_FUNCTION_PARENT)) ||
         weft_expr_calls(condition->holds, WEFT_FUNCTION_ANCESTORS) ||
         (condition->phase == WEFT_AFTER_SYMBOLS && lacks_symbol(op, symbols));
}

// ---- Reading

static bool read_term(reading *self, const weft_source *source) {
  return (self->example->term = weft_parse_source_attr(self->lab->context, source)) != NULL;
}

static bool read_ops(reading *self, const weft_source *source) {
  weft_lab *lab = self->lab;
  weft_example *example = self->example;
  self->before.size = self->after.size = 0;
  self->last_read = NULL;
  if (!(self->entry = weft_lab_module(lab)) ||
      !weft_parse_fragment(lab->context, source, self->entry, &(weft_supplier){supply_value, supply_block, self}))
    return false;
  example->module = weft_block_owner(self->entry);
  example->before = weft_arena_copy(lab->arena, weft_buffer_text(&self->before));
  example->after = weft_arena_copy(lab->arena, weft_buffer_text(&self->after));
  return example->before && example->after && (!self->entry->next || house_blocks(self));
}

// The `func` of `func.call`, `"func.call"`, `!func.x` or `#func.x`.
static weft_str dialect_at(const char *text) {
  text += *text && strchr("\"!#", *text);
  size_t size = strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_");
  return (weft_str){text, text[size] == '.' ? size : 0};
}

static size_t offset_of_error(const weft_lab *lab, const weft_source *source) {
  return lab->error_loc - source->start <= source->text.size ? lab->error_loc - source->start : 0;
}

// Reads again each time that the error is at the name of a dialect that can be found.
static bool read_with(reading *self, const weft_source *source, bool (*read)(reading *, const weft_source *)) {
  for (;;) {
    weft_lab_forget(self->lab);
    if (read(self, source))
      return true;
    self->error_offset = offset_of_error(self->lab, source);
    weft_str dialect = dialect_at(source->text.data + self->error_offset);
    if (!dialect.size || !weft_lab_invite(self->lab, dialect))
      return false;
  }
}

// That of a type or attribute may be ops that use one. If it is neither, the reading that gets further is meant.
static bool read_either(reading *self, const weft_source *source) {
  if (self->example->entity->op)
    return read_with(self, source, read_ops);
  if (read_with(self, source, read_term))
    return true;
  size_t as_term = self->error_offset;
  return read_with(self, source, read_ops) || (self->error_offset <= as_term && read_with(self, source, read_term));
}

typedef struct sighting {
  const weft_attr_info *info;
  bool is_seen;
} sighting;

static void look_for(void *state, const weft_attr *term) {
  sighting *self = state;
  self->is_seen |= term->info == self->info;
}

static bool find_subject(weft_example *example) {
  sighting declared = {example->entity->attr, false};
  weft_visit_declared(example->term, look_for, &declared);
  weft_visit_declared_in(example->module, look_for, &declared);
  for (const weft_op *op = example->module; op && !example->subject; op = weft_walk_next(example->module, op))
    if (op != example->module && weft_op_is(op, example->entity->op))
      example->subject = op;
  return declared.is_seen || example->subject;
}

static bool verify(reading *self, const weft_source *source) {
  weft_context *context = self->lab->context;
  context->excuses = excuses;
  bool is_valid = !self->example->module || weft_verify(context, (weft_op *)self->example->module);
  context->excuses = NULL;
  self->error_offset = offset_of_error(self->lab, source);
  return is_valid;
}

static bool refuse(const reading *self, const char *problem) {
  return !weft_lab_ran_out(self->lab) &&
         weft_error(self->lab->model->context, place_in(self->example->string, self->error_offset),
                    "this example %s: %s", problem, weft_lab_error(self->lab));
}

static bool check(reading *self) {
  weft_lab *lab = self->lab;
  weft_example *example = self->example;
  weft_lab_forget(lab);
  const weft_source *source = weft_source_add(lab->context, "example", example->string->text);
  if (!source || !read_either(self, source))
    return strstr(weft_lab_error(lab), "needs the C hook") || refuse(self, "does not parse");
  if (!find_subject(example))
    return weft_error(lab->model->context, example->string->loc, "this example has no '%s%s' in it",
                      weft_entity_sigil(example->entity), example->entity->definition->name);
  return verify(self, source) || refuse(self, "is not valid");
}

bool weft_read_examples(weft_lab *lab, const weft_entity *entity, weft_examples *examples) {
  bool succeeded = true;
  for (uint32_t i = 0; entity->definition && i < entity->items.count; i++) {
    const weft_decl *decl = entity->items.items[i].decl;
    for (const weft_term *string = decl->names; string && decl->kind == WEFT_ITEM_EXAMPLE; string = string->next) {
      weft_example example = {.entity = entity, .string = string};
      reading self = {lab, &example, .before.heap = &lab->context->heap, .after.heap = &lab->context->heap};
      succeeded &= check(&self) && WEFT_PUSH(lab->arena, *examples, example);
      weft_buffer_free(&self.before);
      weft_buffer_free(&self.after);
    }
  }
  return succeeded;
}

bool weft_check_examples(weft_model *model, const weft_unit *unit) {
  uint32_t first = 0;
  while (first < unit->entities.count && !weft_entity_item(unit->entities.items[first], WEFT_ITEM_EXAMPLE))
    first++;
  if (first == unit->entities.count)
    return true;
  weft_lab lab;
  weft_examples examples = {0};
  bool is_open = weft_lab_open(&lab, model, unit), succeeded = is_open;
  for (uint32_t i = first; is_open && i < unit->entities.count; i++)
    succeeded &= weft_read_examples(&lab, unit->entities.items[i], &examples);
  return weft_lab_close(&lab) && succeeded;
}
