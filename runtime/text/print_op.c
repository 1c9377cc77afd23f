// print_op.c: the entry points of the printer; regions, blocks, and the generic form of an op.
#include "text/print_op.h"

#include "text/print_blocks.h"

#include <stdlib.h>

enum { INDENT = 2, LONGEST_IN_MESSAGE = 400 };

static void print_op(weft_printer *printer, const weft_op *op);

void weft_print_text(weft_printer *printer, const char *text) { weft_put(printer, text); }

void weft_print_newline(weft_printer *printer) {
  static const char common[] = "\n               ";
  uint32_t rest = printer->indent < sizeof common - 2 ? 0 : printer->indent - (sizeof common - 2);
  weft_buffer_put(printer->out, (weft_str){common, 1 + printer->indent - rest});
  if (rest)
    weft_buffer_put_repeated(printer->out, ' ', rest);
}

void weft_print_operands(weft_printer *printer, weft_operands operands) {
  for (uint32_t i = 0; i < operands.count; i++) {
    weft_put_comma(printer, i);
    weft_print_use(printer, operands.items[i].value);
  }
}

void weft_print_operand_types(weft_printer *printer, weft_operands operands) {
  for (uint32_t i = 0; i < operands.count; i++) {
    weft_put_comma(printer, i);
    weft_print_attr(printer, operands.items[i].value->type);
  }
}

void weft_print_op_attrs(weft_printer *printer, const weft_op *op, uint64_t slots, const weft_attr *extra) {
  const weft_op_kind *kind = op->kind;
  uint32_t next_extra = 0, printed = 0;
  weft_put_char(printer, '{');
  for (uint32_t i = 0; i <= kind->slot_count; i++) {
    uint32_t slot = i < kind->slot_count ? kind->slot_order[i] : 0;
    if (i < kind->slot_count && !(slots >> slot & 1))
      continue;
    for (; next_extra < weft_dict_count(extra); next_extra++) {
      weft_named_attr entry = weft_dict_entry(extra, next_extra);
      if (i < kind->slot_count &&
          strcmp(weft_attr_bytes(entry.name).data, weft_attr_bytes(kind->slot_names[slot]).data) >= 0)
        break;
      weft_put_comma(printer, printed++);
      weft_print_entry(printer, entry);
    }
    if (i < kind->slot_count) {
      weft_put_comma(printer, printed++);
      weft_print_entry(printer, (weft_named_attr){kind->slot_names[slot], weft_op_slots(op)[slot]});
    }
  }
  weft_put_char(printer, '}');
}

// ---- Regions and blocks

static int compare_numbers(const void *a, const void *b) {
  return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

static void print_predecessors(weft_printer *printer, const weft_block *block) {
  weft_arena_mark mark = weft_arena_save(printer->scratch);
  WEFT_VECTOR(uint32_t) sources = {0};
  for (const weft_edge *edge = block->incoming; edge; edge = edge->next)
    if (edge->owner->block)
      WEFT_PUSH(printer->scratch, sources, edge->owner->block->mark);
  if (sources.count > 1) {
    qsort(sources.items, sources.count, sizeof *sources.items, compare_numbers);
    weft_put(printer, "  // ");
    weft_buffer_put_unsigned(printer->out, sources.count);
    weft_put(printer, " preds: ");
  } else if (sources.count || block->previous) {
    weft_put(printer, sources.count ? "  // pred: " : "  // no predecessors");
  }
  for (uint32_t i = 0; i < sources.count; i++) {
    weft_put(printer, i ? ", ^bb" : "^bb");
    weft_buffer_put_unsigned(printer->out, sources.items[i]);
  }
  weft_arena_rewind(printer->scratch, mark);
}

static void print_label(weft_printer *printer, const weft_block *block) {
  weft_print_block_name(printer, block);
  for (uint32_t i = 0; i < block->argument_count; i++) {
    const weft_value *argument = block->arguments[i];
    weft_put(printer, i ? ", " : "(");
    weft_print_use(printer, argument);
    weft_put(printer, ": ");
    weft_print_attr(printer, argument->type);
    weft_print_trailing_loc(printer, weft_value_loc(argument), false);
  }
  weft_put(printer, block->argument_count ? "):" : ":");
}

// Whether reading nothing in its place would make the same op.
static bool is_implied(const weft_op *op, const weft_op_info *implied_end) {
  if (!weft_op_is(op, implied_end) || op->next || op->operand_count || op->result_count || op->has_control || op->extra)
    return false;
  for (uint32_t i = 0; i < op->kind->slot_count; i++)
    if (weft_op_slot(op, i) != op->kind->slot_defaults[i])
      return false;
  return true;
}

void weft_print_region(weft_printer *printer, const weft_region *region, weft_region_style style) {
  const weft_dialect_info *default_dialect = printer->default_dialect;
  weft_shown_arguments arguments = printer->arguments;
  // Only the custom form of the owner tells a reader what its default dialect is.
  printer->default_dialect = weft_op_has(region->owner, WEFT_TRAIT_DEFAULT_DIALECT) ? printer->custom_dialect : NULL;
  printer->arguments = (weft_shown_arguments){0};
  weft_put_char(printer, '{');
  for (const weft_block *block = region->first; block; block = block->next) {
    if (block->previous || (!style.hides_label &&
                            (block->argument_count || block->incoming || (style.shows_empty_block && !block->first)))) {
      weft_print_newline(printer);
      print_label(printer, block);
      print_predecessors(printer, block);
    }
    printer->indent += INDENT;
    for (const weft_op *op = block->first; op && !is_implied(op, style.implied_end) && !printer->out->failed;
         op = op->next) {
      weft_print_newline(printer);
      print_op(printer, op);
    }
    printer->indent -= INDENT;
  }
  weft_print_newline(printer);
  weft_put_char(printer, '}');
  printer->default_dialect = default_dialect;
  printer->arguments = arguments;
}

// ---- Ops

static uint64_t present_slots(const weft_op *op) {
  uint64_t present = 0;
  for (uint32_t i = 0; i < op->kind->slot_count; i++)
    present |= (uint64_t)(weft_op_slots(op)[i] != NULL) << i;
  return present;
}

static uint64_t loose_slots(const weft_op *op) {
  const weft_symbol_info *symbol = weft_op_has(op, WEFT_TRAIT_LOOSE_VISIBILITY) ? op->kind->info->symbol : NULL;
  return symbol && symbol->visibility != WEFT_NO_FIELD ? present_slots(op) & UINT64_C(1) << symbol->visibility : 0;
}

static void print_properties(weft_printer *printer, const weft_op *op) {
  uint64_t present = present_slots(op) & ~loose_slots(op);
  if (!present)
    return;
  weft_put(printer, " <");
  if (weft_op_is_registered(op))
    weft_print_op_attrs(printer, op, present, NULL);
  else
    weft_print_attr(printer, weft_op_slots(op)[0]);
  weft_put_char(printer, '>');
}

static void print_signature(weft_printer *printer, const weft_op *op) {
  bool is_bare = op->result_count == 1 && op->results[0].type->kind != WEFT_TYPE_FUNCTION;
  weft_put(printer, " : (");
  weft_print_operand_types(printer, weft_op_operands(op));
  weft_put(printer, is_bare ? ") -> " : ") -> (");
  for (uint32_t i = 0; i < op->result_count; i++) {
    weft_put_comma(printer, i);
    weft_print_attr(printer, op->results[i].type);
  }
  weft_put(printer, is_bare ? "" : ")");
}

static void print_generic(weft_printer *printer, const weft_op *op) {
  weft_edges edges = weft_op_edges(op);
  weft_regions regions = weft_op_regions(op);
  weft_print_string(printer, weft_attr_bytes(op->kind->name));
  weft_put_char(printer, '(');
  weft_print_operands(printer, weft_op_operands(op));
  weft_put_char(printer, ')');
  for (uint32_t i = 0; i < edges.count; i++) {
    weft_put(printer, i ? ", " : "[");
    weft_print_block_name(printer, edges.items[i].block);
  }
  weft_put(printer, edges.count ? "]" : "");
  print_properties(printer, op);
  for (uint32_t i = 0; i < regions.count; i++) {
    weft_put(printer, i ? ", " : " (");
    weft_print_region(printer, &regions.items[i], (weft_region_style){.shows_empty_block = true});
  }
  weft_put(printer, regions.count ? ")" : "");
  if (op->extra || loose_slots(op)) {
    weft_put_char(printer, ' ');
    weft_print_op_attrs(printer, op, loose_slots(op), op->extra);
  }
  print_signature(printer, op);
}

// Shows the search for aliases the parts of a generic op, in the order that gives them MLIR's numbers. Like MLIR, it
// passes over the properties of an unregistered op.
static void search_generic(weft_printer *printer, const weft_op *op) {
  weft_regions regions = weft_op_regions(op);
  for (uint32_t i = 0; i < regions.count; i++)
    weft_print_region(printer, &regions.items[i], (weft_region_style){0});
  print_signature(printer, op);
  weft_print_op_attrs(printer, op, weft_op_is_registered(op) ? present_slots(op) : 0, op->extra);
}

static void print_custom(weft_printer *printer, const weft_op *op) {
  const weft_definition *definition = &op->kind->info->definition;
  const char *name = op->kind->dialect == printer->default_dialect ? weft_definition_short_name(definition) : NULL;
  if (name && !strchr(name, '.') && (op->result_count || !op->previous || !weft_syntax_may_take(op->previous, name)))
    weft_put(printer, name);
  else
    weft_buffer_put(printer->out, weft_attr_bytes(op->kind->name));
  weft_print_syntax(&(weft_writing){printer, definition, op, .slots = weft_op_slots(op)}, definition->syntax);
  if (op->kind->info->print_rest)
    op->kind->info->print_rest(printer, op);
  printer->arguments = (weft_shown_arguments){0};
}

static void print_labelled(weft_printer *printer, const weft_op *op) {
  bool is_search = printer->aliases && weft_printer_is_searching(printer);
  if (is_search && !weft_printer_search_enters(printer, op))
    return;
  const weft_dialect_info *custom_dialect = printer->custom_dialect;
  bool is_custom = !printer->options.generic && weft_syntax_can_show(printer, op);
  printer->custom_dialect = is_custom ? op->kind->dialect : NULL;
  weft_print_result_names(printer, op);
  if (is_custom)
    print_custom(printer, op);
  else if (is_search)
    search_generic(printer, op);
  else
    print_generic(printer, op);
  printer->custom_dialect = custom_dialect;
  if (printer->options.locations)
    weft_print_trailing_loc(printer, op->loc, true);
}

static void print_op(weft_printer *printer, const weft_op *op) {
  if (weft_op_regions(op).count)
    weft_labels_print_holder(printer, op, print_labelled);
  else
    print_labelled(printer, op);
}

// ---- Entry points

static weft_printer printer_for(weft_context *context, weft_buffer *out) {
  return (weft_printer){.context = context, .out = out, .arena.heap = &context->heap, .scratch = &context->scratch};
}

static bool finish(weft_printer *printer) {
  bool written = !printer->context->heap.exhausted && weft_buffer_flush(printer->out);
  weft_arena_free(&printer->arena);
  weft_buffer_free(printer->out);
  return written;
}

bool weft_op_write(weft_context *context, const weft_op *op, const weft_print_options *options, weft_sink sink) {
  weft_buffer out = {.heap = &context->heap, .sink = sink};
  weft_labels labels;
  weft_printer printer = printer_for(context, &out);
  printer.options = options ? *options : (weft_print_options){0};
  printer.default_dialect = weft_context_find_dialect(context, WEFT_STR("builtin"));
  if (weft_labels_start(&labels, &printer, op))
    weft_print_file(&printer, op, print_op);
  weft_labels_free(&labels);
  return weft_context_finish(context, finish(&printer));
}

bool weft_print_blocks(weft_context *context, const weft_region *region,
                       void (*take)(void *state, const weft_block *block, weft_str text), void *state) {
  weft_buffer out = {.heap = &context->heap};
  weft_labels labels;
  weft_printer printer = printer_for(context, &out);
  printer.options.local_scope = true;
  printer.indent = INDENT;
  printer.default_dialect =
      weft_op_has(region->owner, WEFT_TRAIT_DEFAULT_DIALECT) ? region->owner->kind->dialect : NULL;
  bool is_labelled = weft_labels_start(&labels, &printer, region->owner);
  for (const weft_block *block = region->first; is_labelled && block; block = block->next) {
    out.size = 0;
    print_label(&printer, block);
    for (const weft_op *op = block->first; op; op = op->next) {
      weft_print_newline(&printer);
      print_op(&printer, op);
    }
    take(state, block, weft_buffer_text(&out));
  }
  weft_labels_free(&labels);
  return finish(&printer);
}

bool weft_attr_write(weft_context *context, const weft_attr *attr, weft_sink sink) {
  weft_buffer out = {.heap = &context->heap, .sink = sink};
  weft_printer printer = printer_for(context, &out);
  weft_print_attr(&printer, attr);
  return weft_context_finish(context, finish(&printer));
}

// A sink that keeps the start of what it is given, and then refuses, which ends the printing.
static bool keep_start(void *state, const void *bytes, size_t size) {
  weft_buffer *kept = state;
  size_t room = LONGEST_IN_MESSAGE - kept->size;
  weft_buffer_put(kept, (weft_str){bytes, size < room ? size : room});
  return size <= room;
}

const char *weft_attr_text(weft_context *context, const weft_attr *attr) {
  weft_buffer kept = {.heap = &context->heap}, out = {.heap = &context->heap, .sink = {keep_start, &kept}};
  weft_printer printer = printer_for(context, &out);
  if (attr)
    weft_print_attr(&printer, attr);
  const char *ellipsis = finish(&printer) ? "" : "...";
  const char *text = weft_arena_format(&context->messages, "%.*s%s", WEFT_STR_ARG(weft_buffer_text(&kept)), ellipsis);
  weft_buffer_free(&kept);
  return !attr ? "nothing" : text ? text : "";
}
