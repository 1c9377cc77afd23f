// print_op.h: what the files that print ops need of each other.
#ifndef WEFT_TEXT_PRINT_OP_H
#define WEFT_TEXT_PRINT_OP_H

#include "ir/eval.h"
#include "support/name_stack.h"
#include "text/printer.h"

// ---- print_labels.c: the names of values and blocks

typedef struct weft_label_counters {
  uint32_t value, argument, conflict;
} weft_label_counters;

typedef WEFT_VECTOR(weft_str) weft_label_names;

typedef struct weft_labels {
  weft_printer *printer;
  weft_arena arena;
  weft_label_names names; // of the values that have more than a number
  weft_label_counters next;
  weft_name_stack taken;
  weft_buffer name; // being made
  bool keeps_names;
} weft_labels;

// Labels all that `op` defines or can refer to, except for what it puts off. Returns false if memory runs out.
bool weft_labels_start(weft_labels *labels, weft_printer *printer, const weft_op *op);
void weft_labels_free(weft_labels *labels);
// Prints an op with regions through `print`, with labels for its contents if they were put off.
void weft_labels_print_holder(weft_printer *printer, const weft_op *op, void (*print)(weft_printer *, const weft_op *));
// Makes each argument of an entry block print as the operand at its position.
void weft_labels_capture(const weft_block *entry);
void weft_print_use(weft_printer *printer, const weft_value *value);
// `%a, %b:2 = `, or nothing.
void weft_print_result_names(weft_printer *printer, const weft_op *op);
void weft_print_block_name(weft_printer *printer, const weft_block *block);

// ---- print_op.c: ops, regions and the generic form

void weft_print_newline(weft_printer *printer);
void weft_print_operands(weft_printer *printer, weft_operands operands);
void weft_print_operand_types(weft_printer *printer, weft_operands operands);

typedef struct weft_region_style {
  bool hides_label;                // of the entry block
  bool shows_empty_block;          // an entry block with no ops and no arguments gets a label all the same
  const weft_op_info *implied_end; // a plain terminator of this kind is left out
} weft_region_style;

void weft_print_region(weft_printer *printer, const weft_region *region, weft_region_style style);
// Prints `{...}` of the slots in `slots`, and of the extra attributes if `extra` is given, in order of name.
void weft_print_op_attrs(weft_printer *printer, const weft_op *op, uint64_t slots, const weft_attr *extra);

// ---- print_syntax.c and print_form.c: the custom form

// Where the printing of a syntax has got to.
typedef struct weft_writing {
  weft_printer *printer;
  const weft_definition *definition;
  const weft_op *op; // NULL for a type or attribute
  const weft_attr *const *slots;
  bool is_glued; // the next element needs no space before it
} weft_writing;

// Whether the op's syntax has a place for all that it holds.
bool weft_syntax_can_show(weft_printer *printer, const weft_op *op);
// The same for one syntax of a declared attribute.
bool weft_syntax_can_show_attr(weft_context *context, const weft_attr *attr, const weft_syntax *syntax);
// The part of both that depends on which fields are missing, and on the lengths of lists.
bool weft_writing_fits(const weft_writing *self, const weft_syntax *element);
// Whether the custom form of an op might take a word that comes after it for a part of its own.
bool weft_syntax_may_take(const weft_op *op, const char *word);
void weft_print_syntax(weft_writing *writing, const weft_syntax *syntax);
// Prints the `<...>` of a declared type or attribute.
void weft_print_after_name(weft_printer *printer, const weft_attr *attr);
// Prints the attribute, or item of one, that an element shows.
void weft_print_form(weft_writing *writing, const weft_syntax *element, const weft_attr *attr);

// ---- arguments.c: references to the operands or parameters of the op that is being printed

bool weft_has_argument_name(const weft_printer *printer, int64_t position);
void weft_print_argument_name(weft_printer *printer, uint32_t position);
// Whether the ties and names of a `tied` element can be shown beside its types.
bool weft_can_show_ties(const weft_writing *self, const weft_syntax *element);
// Prints what comes before the type of one result in such an element.
void weft_print_tie(weft_writing *self, const weft_syntax *element, uint32_t result);

// Starts an element with the space that it is due.
static inline void weft_writing_start(weft_writing *writing) {
  if (!writing->is_glued)
    weft_put_char(writing->printer, ' ');
  writing->is_glued = false;
}

#endif
