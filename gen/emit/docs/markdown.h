// markdown.h: puts an author's text into Markdown so that it stays text.
#ifndef WEFT_GEN_EMIT_DOCS_MARKDOWN_H
#define WEFT_GEN_EMIT_DOCS_MARKDOWN_H

#include "support/buffer.h"

// A doc comment, which is Markdown, less its power to start raw HTML, link to a script or leave a fence open.
void weft_write_prose(weft_buffer *out, weft_str doc);
// The same on one line, for the cell of a table. Nothing gives a dash.
void weft_write_cell(weft_buffer *out, weft_str doc);
// Text in which nothing is markup, on one line.
void weft_write_literally(weft_buffer *out, weft_str text);
// Inline code, on one line.
void weft_write_code(weft_buffer *out, weft_str text, bool in_table);
// A fenced block.
void weft_write_code_block(weft_buffer *out, const char *language, weft_str text);

#endif
