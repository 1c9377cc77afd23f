// dot.c: one digraph with a cluster for each function that has a body, a box for each of its blocks, and an arrow for
// each successor. The regions of the ops in a block are part of its text.
//
// Nodes are named by numbers, so a user's text appears only in labels, and only through put_escaped.
#include "driver/dot.h"

#include "builtin.def.h"
#include "ir/context.h"
#include "support/buffer.h"
#include "text/print_blocks.h"
#include "weft/symbol.h"

// Graphviz refuses a string in which 16,384 characters follow each other with no escape between.
enum { RUN_LIMIT = 2048 };

typedef struct drawing {
  weft_buffer out;
  uint32_t function; // how many have been drawn
} drawing;

// Writes text for the inside of a quoted label, with its lines flush left. Graphviz reads escapes and HTML entities
// there. Control characters and bytes beyond ASCII are shown as MLIR's strings show them.
static void put_escaped(weft_buffer *out, weft_str text) {
  for (size_t i = 0, run = 0; i < text.size; i++) {
    char c = text.data[i];
    run = c == '\n' ? 0 : run + 1;
    if (run && run % RUN_LIMIT == 0)
      weft_buffer_put_text(out, "\\\n"); // a continuation, which is not drawn
    switch (c) {
    case '\n': weft_buffer_put_text(out, "\\l"); break;
    case '"': weft_buffer_put_text(out, "\\\""); break;
    case '\\': weft_buffer_put_text(out, "\\\\"); break;
    case '&': weft_buffer_put_text(out, "&amp;"); break;
    default:
      if (c >= ' ' && c <= '~')
        weft_buffer_put_char(out, c);
      else
        weft_buffer_format(out, "\\\\%02X", (unsigned char)c);
    }
  }
}

// Where a branch has several successors, each arrow shows its position among them.
static void draw_block(void *state, const weft_block *block, weft_str text) {
  drawing *self = state;
  weft_buffer_format(&self->out, "    f%u_b%u [label=\"", self->function, block->mark);
  put_escaped(&self->out, text);
  weft_buffer_put_text(&self->out, "\\l\"];\n");
  weft_edges edges = weft_block_edges(block);
  for (uint32_t i = 0; i < edges.count; i++) {
    weft_buffer_format(&self->out, "    f%u_b%u -> f%u_b%u", self->function, block->mark, self->function,
                       edges.items[i].block->mark);
    if (edges.count > 1)
      weft_buffer_format(&self->out, " [label=\"%u\"]", i);
    weft_buffer_put_text(&self->out, ";\n");
  }
}

static bool draw_function(drawing *self, weft_context *context, const weft_op *function) {
  const weft_region *body = weft_builtin_callable_body(context, function);
  if (!body || !body->first)
    return true;
  const weft_attr *name = weft_symbol_name(function);
  weft_buffer_format(&self->out, "  subgraph cluster_%u {\n    label=\"%s", self->function, name ? "@" : "");
  put_escaped(&self->out, weft_attr_bytes(name ? name : function->kind->name));
  weft_buffer_put_text(&self->out, "\";\n");
  bool drawn = weft_print_blocks(context, body, draw_block, self);
  weft_buffer_put_text(&self->out, "  }\n");
  self->function++;
  return drawn;
}

static bool write_dot(weft_context *context, weft_op *module, weft_sink sink) {
  drawing self = {.out = {.heap = &context->heap, .sink = sink}};
  weft_buffer_put_text(&self.out, "digraph {\n  node [shape=box, fontname=monospace];\n");
  bool drawn = true;
  for (const weft_op *op = module; op && drawn; op = weft_walk_next(module, op))
    drawn = !weft_op_implements(op, &weft_builtin_func_like_info) || draw_function(&self, context, op);
  weft_buffer_put_text(&self.out, "}\n");
  drawn = drawn && weft_buffer_flush(&self.out);
  weft_buffer_free(&self.out);
  return drawn;
}

const weft_output weft_dot_output = {"dot", "The control-flow graph of each function, for Graphviz",
                                     .write = write_dot};
