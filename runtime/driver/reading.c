#include "driver/reading.h"

#include "builtin.def.h"
#include "ir/context.h"
#include "support/buffer.h"
#include "weft/text.h"
#include "weft/verify.h"

weft_op *weft_read_top_op(weft_context *context, const weft_source *source, bool takes_one_op) {
  weft_op *module =
      weft_builtin_module_build(&(weft_builder){.context = context, .loc = source->start - 1}, NULL, NULL);
  weft_block *body = module ? weft_block_create(context, weft_builtin_module_body(module)) : NULL;
  if (!body || !weft_parse_source(context, source, body))
    return NULL;
  weft_op *only = body->first == body->last ? body->first : NULL;
  if (takes_one_op && !only) {
    weft_report(context, WEFT_ERROR, body->first ? body->first->next->loc : source->start,
                "with --no-implicit-module, the input must be exactly one op");
    return NULL;
  }
  if (!takes_one_op && !weft_op_is(only, &weft_builtin_module_info))
    return module;
  weft_op_detach(only);
  weft_op_erase(context, module);
  return only;
}

// Passes a diagnostic about the printed text on to the context that printed it, whose locations are different.
static void forward(void *state, weft_context *reader, const weft_diagnostic *diagnostic) {
  weft_context *context = state;
  context->heap.exhausted |= diagnostic->message == weft_out_of_memory; // which silences the report below
  weft_report(context, diagnostic->severity, WEFT_LOC_UNKNOWN, "in the printed IR, at line %u: %s",
              (unsigned)weft_loc_position(reader, diagnostic->loc).line, diagnostic->message);
}

static bool reprint(weft_context *context, weft_str text, const weft_print_options *options, weft_buffer *out) {
  weft_context *reader = weft_context_create(&context->heap.allocator);
  if (!reader) {
    context->heap.exhausted = true;
    return false;
  }
  weft_context_set_handler(reader, (weft_diagnostic_handler){forward, context});
  weft_context_allow_unregistered(reader, context->allows_unregistered);
  bool is_ready = true;
  for (uint32_t i = 0; is_ready && i < context->dialects.count; i++)
    is_ready = weft_context_add_dialect(reader, context->dialects.items[i]);
  const weft_source *source = is_ready ? weft_source_add(reader, "<printed>", text) : NULL;
  weft_op *op = source ? weft_read_top_op(reader, source, true) : NULL;
  bool printed = weft_context_finish(reader, op && weft_verify(reader, op) &&
                                                 weft_op_write(reader, op, options, weft_buffer_sink(out)));
  weft_context_destroy(reader);
  return printed;
}

// It compares generic forms, which also show what a custom one has left out.
static bool reads_back(weft_context *context, const weft_op *op, weft_print_options options) {
  weft_buffer text = {.heap = &context->heap}, first = text, second = text;
  weft_print_options whole = {.generic = true, .locations = options.locations};
  bool printed = weft_op_write(context, op, &options, weft_buffer_sink(&text)) &&
                 weft_op_write(context, op, &whole, weft_buffer_sink(&first));
  bool is_same = printed && reprint(context, weft_buffer_text(&text), &whole, &second) &&
                 weft_str_equal(weft_buffer_text(&first), weft_buffer_text(&second));
  weft_buffer_free(&text);
  weft_buffer_free(&first);
  weft_buffer_free(&second);
  if (printed && !is_same)
    weft_op_report(context, op, "does not read back the same from its %s form", options.generic ? "generic" : "custom");
  return is_same;
}

bool weft_verify_round_trip(weft_context *context, const weft_op *op) {
  // The custom form has no place for the location of an implied terminator.
  return reads_back(context, op, (weft_print_options){.generic = true, .locations = true}) &&
         reads_back(context, op, (weft_print_options){0});
}
