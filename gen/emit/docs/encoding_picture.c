// encoding_picture.c: draws the fields of an encoding as SVG, in rows of 32 bits with the highest first.
//
// A field that crosses rows is drawn in pieces, each labelled with the bits of the field that it holds. A label too
// wide for its piece stands upright, and the row grows to fit. The picture has its own background, so it is legible on
// any page. Its only text of the author's is names and numbers, in which XML has nothing to act on.
#include "emit/isa.h"

#include <stdio.h>

enum {
  ROW_BITS = 32,
  LONGEST_NAME = 24, // the rest shows only in the tooltip
  // In pixels.
  BIT_WIDTH = 24,
  LETTER_WIDTH = 8,
  PADDING = 3,
  LEAST_HEIGHT = 34,
  RULER_HEIGHT = 18,
  MARGIN = 8,
};

static const char style[] =
    "<style>\n"
    "text { font: 13px monospace; text-anchor: middle; fill: #1f2328 } .bit { font-size: 10px; fill: #57606a }\n"
    "rect, path { stroke: #57606a } .page { fill: #fff; stroke: none } .field { fill: #ddf0ff } .fixed { fill: #eee }\n"
    "@media (prefers-color-scheme: dark) {\n"
    "  text { fill: #e6edf3 } .bit { fill: #a5aeb8 } rect, path { stroke: #8b949e }\n"
    "  .page { fill: #14181d } .field { fill: #17365a } .fixed { fill: #2b3138 }\n"
    "}\n"
    "</style>\n";

// The bits of one part that are in one row.
typedef struct piece {
  const weft_encoding_part *part;
  uint32_t low, count;
  char label[LONGEST_NAME + 48]; // empty for fixed bits
  uint32_t label_width;
} piece;

typedef struct row {
  piece pieces[ROW_BITS];
  uint32_t count, height;
} row;

static bool stands_upright(const piece *self) { return self->label_width > self->count * BIT_WIDTH; }

static void label_piece(piece *self) {
  const weft_decl *decl = self->part->decl;
  uint32_t first = self->low - self->part->field.position;
  char suffix[32] = "";
  if (self->count < self->part->field.width)
    snprintf(suffix, sizeof suffix, self->count > 1 ? "[%u:%u]" : "[%u]", first + self->count - 1, first);
  else if (decl->value)
    snprintf(suffix, sizeof suffix, "=%lld", (long long)decl->value->number);
  snprintf(self->label, sizeof self->label, "%.*s%s%s", LONGEST_NAME, decl->names->text.data,
           decl->names->text.size > LONGEST_NAME ? "..." : "", suffix);
  self->label_width = (uint32_t)strlen(self->label) * LETTER_WIDTH + 2 * PADDING;
}

static row lay_out_row(const weft_encoding *encoding, uint32_t index) {
  row self = {.height = LEAST_HEIGHT};
  uint32_t row_low = index * ROW_BITS, row_end = row_low + ROW_BITS;
  for (uint32_t i = 0; i < encoding->parts.count; i++) {
    const weft_encoding_part *part = &encoding->parts.items[i];
    uint32_t low = part->field.position, end = low + part->field.width;
    low = low > row_low ? low : row_low;
    end = end < row_end ? end : row_end;
    if (low >= end)
      continue;
    piece *next = &self.pieces[self.count++];
    *next = (piece){.part = part, .low = low, .count = end - low};
    if (part->decl->names)
      label_piece(next);
    if (stands_upright(next) && next->label_width + 4 * PADDING > self.height)
      self.height = next->label_width + 4 * PADDING;
  }
  return self;
}

// `left` and `top` are the corner of its box.
static void draw_piece(weft_buffer *out, const piece *self, uint32_t left, uint32_t top, uint32_t height) {
  const weft_decl *decl = self->part->decl;
  uint32_t width = self->count * BIT_WIDTH, middle = top + height / 2;
  weft_buffer_format(out, "<g><title>%s</title>\n<rect class=\"%s\" x=\"%u\" y=\"%u\" width=\"%u\" height=\"%u\"/>\n",
                     decl->names ? decl->names->text.data : "fixed bits", decl->names ? "field" : "fixed", left, top,
                     width, height);
  for (uint32_t i = 0; i < self->count; i++) {
    uint32_t bit = self->low + self->count - 1 - i, edge = left + i * BIT_WIDTH, centre = edge + BIT_WIDTH / 2;
    if (i)
      weft_buffer_format(out, "<path d=\"M%u %uv-%d\"/>\n", edge, top + height, PADDING + 1);
    if (!i || bit == self->low)
      weft_buffer_format(out, "<text class=\"bit\" x=\"%u\" y=\"%u\">%u</text>\n", centre, top - PADDING - 1, bit);
    if (!decl->names)
      weft_buffer_format(out, "<text x=\"%u\" y=\"%u\" dy=\".35em\">%d</text>\n", centre, middle,
                         (int)(decl->value->number >> (bit - self->part->field.position) & 1));
  }
  if (decl->names)
    weft_buffer_format(out, "<text transform=\"translate(%u %u)%s\" dy=\".35em\">%s</text>\n", left + width / 2, middle,
                       stands_upright(self) ? " rotate(-90)" : "", self->label);
  weft_buffer_put_text(out, "</g>\n");
}

void weft_emit_encoding_picture(const weft_encoding *encoding, weft_buffer *out) {
  uint32_t row_count = (encoding->width + ROW_BITS - 1) / ROW_BITS, top = MARGIN;
  uint32_t width = (row_count > 1 ? ROW_BITS : encoding->width) * BIT_WIDTH + 2 * MARGIN, height = MARGIN;
  for (uint32_t i = 0; i < row_count; i++)
    height += RULER_HEIGHT + lay_out_row(encoding, i).height + MARGIN;
  weft_buffer_format(out,
                     "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%u\" height=\"%u\" viewBox=\"0 0 %u %u\">\n%s"
                     "<rect class=\"page\" width=\"%u\" height=\"%u\" rx=\"6\"/>\n",
                     width, height, width, height, style, width, height);
  for (uint32_t i = row_count; i-- > 0;) {
    row line = lay_out_row(encoding, i);
    for (const piece *next = line.pieces; next < line.pieces + line.count; next++) {
      uint32_t left = width - MARGIN - (next->low % ROW_BITS + next->count) * BIT_WIDTH;
      draw_piece(out, next, left, top + RULER_HEIGHT, line.height);
    }
    top += RULER_HEIGHT + line.height + MARGIN;
  }
  weft_buffer_put_text(out, "</svg>\n");
}
