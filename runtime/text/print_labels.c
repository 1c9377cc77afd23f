// print_labels.c: names values and blocks as mlir-opt does.
//
// The values of a region are labelled in order, and then its nested regions, last first. Each nested region carries on
// from where its parent ended, so siblings reuse labels; in the generic form none is reused. A label is kept in its
// value's `mark`.
//
// An isolated op that starts from nothing, as a function in a module does, is labelled only when it is printed. Its
// names then need memory for no longer than that, and it is still in the cache when its turn comes.
#include "text/print_op.h"

#include "support/text.h"

// The low three bits of a mark. The rest is a number, an index into the names, or how far back the group starts.
enum { NUMBERED, ARGUMENT, NAMED, IN_GROUP, KIND_MASK = 3, LEADS_GROUP = 4, NUMBER_SHIFT = 3 };

static uint32_t make_mark(uint32_t kind, uint32_t number) { return number << NUMBER_SHIFT | kind; }

typedef weft_labels labeller;

// The mark of a region whose labels are put off.
enum { PUT_OFF = 1 };

// Gives a value the name in the buffer, with a suffix if that is taken. If memory runs out, the heap remembers.
static void take_name(labeller *self, weft_value *value) {
  size_t stem = self->name.size;
  weft_name_entry entry = weft_name_key(weft_buffer_text(&self->name));
  while (!self->name.failed && weft_name_find(&self->taken, &entry)) {
    self->name.size = stem;
    bool is_number = weft_is_digit(*self->name.data); // which can only be followed by digits
    weft_buffer_put_text(&self->name, is_number ? "0" : "_");
    weft_buffer_put_unsigned(&self->name, self->next.conflict++);
    entry = weft_name_key(weft_buffer_text(&self->name));
  }
  entry.name = weft_arena_copy(&self->arena, weft_buffer_text(&self->name));
  self->name.size = 0;
  value->mark = make_mark(NAMED, self->names.count);
  if (entry.name && WEFT_PUSH(&self->arena, self->names, (weft_str){entry.name, entry.size}))
    weft_name_push(&self->taken, entry);
}

// Makes the buffer a name that the lexer reads as one.
static void sanitize(weft_buffer *name) {
  size_t digits = 0;
  for (size_t i = 0; i < name->size; i++) {
    char c = name->data[i];
    digits += weft_is_digit(c);
    if (!weft_is_alphanumeric(c) && c != '$' && c != '.' && c != '-')
      name->data[i] = '_';
  }
  if (digits != name->size && weft_is_digit(*name->data))
    *name->data = '_';
}

// Gives a value the next number. Names that only look like such labels must not clash with them.
static void take_number(labeller *self, weft_value *value, uint32_t kind) {
  uint32_t *counter = kind == ARGUMENT ? &self->next.argument : &self->next.value;
  if (!self->keeps_names) {
    value->mark = make_mark(kind, (*counter)++);
    return;
  }
  weft_name_entry key;
  do {
    self->name.size = 0;
    weft_buffer_put_text(&self->name, kind == ARGUMENT ? "arg" : "");
    weft_buffer_put_unsigned(&self->name, (*counter)++);
    key = weft_name_key(weft_buffer_text(&self->name));
  } while (!self->name.failed && weft_name_find(&self->taken, &key));
  take_name(self, value);
}

// Whether a name of this shape could be the label of a numbered value or argument.
static bool looks_numbered(weft_str name) {
  size_t start = name.size > 3 && memcmp(name.data, "arg", 3) == 0 ? 3 : 0;
  while (start < name.size && weft_is_digit(name.data[start]))
    start++;
  return start == name.size;
}

static bool take_suggested_name(labeller *self, const weft_op *op, weft_value *result) {
  const weft_op_info *info = op->kind->info;
  weft_printer *printer = self->printer;
  if (info->name) {
    weft_buffer *out = printer->out;
    printer->out = &self->name;
    info->name(printer, op);
    printer->out = out;
  } else if (info->result_names) {
    weft_buffer_put_text(&self->name, info->result_names[result->index]);
  }
  if (!self->name.size)
    return false;
  sanitize(&self->name);
  if (looks_numbered(weft_buffer_text(&self->name)))
    weft_buffer_put_char(&self->name, '$');
  if (weft_is_digit(*self->name.data))
    *self->name.data = '_';
  take_name(self, result);
  return true;
}

static void label_results(labeller *self, weft_op *op) {
  for (uint32_t i = 0, leader = 0; i < op->result_count; i++) {
    weft_value *result = &op->results[i];
    if ((self->keeps_names && result->is_named) ||
        (!self->printer->options.generic && take_suggested_name(self, op, result)))
      leader = i;
    else if (i)
      result->mark = make_mark(IN_GROUP, i - leader);
    else
      take_number(self, result, NUMBERED);
    op->results[leader].mark |= leader < i ? LEADS_GROUP : 0;
  }
}

static void keep_name(labeller *self, weft_value *value) {
  const weft_attr *name = weft_value_name(self->printer->context, value);
  if (name) {
    weft_buffer_put(&self->name, name->size ? weft_attr_bytes(name) : WEFT_STR("_"));
    if (!self->name.failed)
      sanitize(&self->name);
    take_name(self, value);
  }
}

// The author's names come first, so that no made-up label takes one.
static void keep_names(labeller *self, const weft_region *region) {
  for (const weft_block *block = region->first; block; block = block->next) {
    for (uint32_t i = 0; i < block->argument_count; i++)
      keep_name(self, block->arguments[i]);
    for (weft_op *op = block->first; op; op = op->next)
      for (uint32_t i = 0; i < op->result_count; i++)
        keep_name(self, &op->results[i]);
  }
}

static void label_regions(labeller *self, const weft_op *op);

static void label_region(labeller *self, const weft_region *region) {
  WEFT_VECTOR(weft_op *) holders = {0};
  uint32_t block_number = 0;
  if (self->keeps_names)
    keep_names(self, region);
  for (weft_block *block = region->first; block; block = block->next) {
    block->mark = block_number++;
    for (uint32_t i = 0; i < block->argument_count; i++)
      if (!self->keeps_names || !block->arguments[i]->is_named)
        take_number(self, block->arguments[i], block->previous ? NUMBERED : ARGUMENT);
    for (weft_op *op = block->first; op; op = op->next) {
      label_results(self, op);
      if (weft_op_regions(op).count)
        WEFT_PUSH(&self->arena, holders, op);
    }
  }
  bool is_fresh = !self->printer->options.generic && !self->keeps_names && !self->taken.count && !self->next.value &&
                  !self->next.argument;
  while (holders.count) {
    const weft_op *op = holders.items[--holders.count];
    if (is_fresh && weft_op_has(op, WEFT_TRAIT_ISOLATED_FROM_ABOVE))
      weft_op_regions(op).items->mark = PUT_OFF;
    else
      label_regions(self, op);
  }
}

static void label_regions(labeller *self, const weft_op *op) {
  bool is_generic = self->printer->options.generic, kept_names = self->keeps_names;
  weft_regions regions = weft_op_regions(op);
  weft_label_counters next = self->next;
  uint32_t taken = self->taken.count;
  self->keeps_names |= !is_generic && weft_op_has(op, WEFT_TRAIT_KEEPS_NAMES);
  for (uint32_t i = regions.count; i-- > 0;) {
    regions.items[i].mark = 0;
    label_region(self, &regions.items[i]);
    weft_name_pop_to(&self->taken, taken);
    self->next = is_generic ? self->next : next;
  }
  self->keeps_names = kept_names;
}

bool weft_labels_start(weft_labels *labels, weft_printer *printer, const weft_op *op) {
  weft_heap *heap = &printer->context->heap;
  *labels = (weft_labels){printer, .arena.heap = heap, .taken.heap = heap, .name.heap = heap};
  printer->labels = labels;
  if (weft_op_parent(op) &&
      (!weft_op_has(op, WEFT_TRAIT_ISOLATED_FROM_ABOVE) || op->operand_count || op->result_count)) {
    do
      op = weft_op_parent(op);
    while (weft_op_parent(op) && !weft_op_has(op, WEFT_TRAIT_ISOLATED_FROM_ABOVE));
  } else {
    label_results(labels, (weft_op *)op);
  }
  label_regions(labels, op);
  return !heap->exhausted;
}

void weft_labels_free(weft_labels *labels) {
  weft_arena_free(&labels->arena);
  weft_name_stack_free(&labels->taken);
  weft_buffer_free(&labels->name);
}

void weft_labels_print_holder(weft_printer *printer, const weft_op *op,
                              void (*print)(weft_printer *, const weft_op *)) {
  weft_labels *self = printer->labels;
  weft_region *first = weft_op_regions(op).items;
  if (!first || first->mark != PUT_OFF) {
    print(printer, op);
    return;
  }
  weft_arena_mark mark = weft_arena_save(&self->arena);
  weft_label_names outer = self->names;
  self->next = (weft_label_counters){0};
  label_regions(self, op);
  printer->out->failed |= self->arena.heap->exhausted;
  print(printer, op);
  first->mark = PUT_OFF; // the search for aliases prints it once more
  self->names = outer;
  weft_arena_rewind(&self->arena, mark);
}

// ---- Printing

static inline void print_label(weft_printer *printer, const weft_value *value) {
  uint32_t number = value->mark >> NUMBER_SHIFT;
  weft_put_char(printer, '%');
  if ((value->mark & KIND_MASK) == NAMED && number < printer->labels->names.count) {
    weft_buffer_put(printer->out, printer->labels->names.items[number]);
    return;
  }
  if ((value->mark & KIND_MASK) == ARGUMENT)
    weft_put(printer, "arg");
  weft_buffer_put_unsigned(printer->out, number);
}

static bool is_follower(const weft_op *op, uint32_t index) {
  return index < op->result_count && (op->results[index].mark & KIND_MASK) == IN_GROUP;
}

// No argument is in a group, so that mark is free to say this.
void weft_labels_capture(const weft_block *entry) {
  for (uint32_t i = 0; i < entry->argument_count; i++)
    entry->arguments[i]->mark = IN_GROUP;
}

static const weft_value *captured_by(const weft_value *argument) {
  const weft_op *owner = weft_block_owner(weft_value_block(argument));
  return owner && argument->index < owner->operand_count ? owner->operands[argument->index].value : NULL;
}

void weft_print_use(weft_printer *printer, const weft_value *value) {
  for (int depth = 0; value->mark == IN_GROUP && value->is_argument && depth < WEFT_NESTING_LIMIT && captured_by(value);
       depth++)
    value = captured_by(value);
  uint32_t place = (value->mark & KIND_MASK) == IN_GROUP ? value->mark >> NUMBER_SHIFT : 0;
  const weft_value *leader = place <= value->index && !value->is_argument ? value - place : value;
  print_label(printer, leader);
  if (leader->mark & LEADS_GROUP) {
    weft_put_char(printer, '#');
    weft_buffer_put_unsigned(printer->out, place);
  }
}

void weft_print_result_names(weft_printer *printer, const weft_op *op) {
  for (uint32_t i = 0, size; i < op->result_count; i += size) {
    weft_put_comma(printer, i);
    print_label(printer, &op->results[i]);
    for (size = 1; is_follower(op, i + size);)
      size++;
    if (size > 1) {
      weft_put_char(printer, ':');
      weft_buffer_put_unsigned(printer->out, size);
    }
  }
  if (op->result_count)
    weft_put(printer, " = ");
}

void weft_print_block_name(weft_printer *printer, const weft_block *block) {
  weft_put(printer, "^bb");
  weft_buffer_put_unsigned(printer->out, block->mark);
}
