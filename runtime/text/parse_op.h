// parse_op.h: what the files that read ops need of each other.
#ifndef WEFT_TEXT_PARSE_OP_H
#define WEFT_TEXT_PARSE_OP_H

#include "ir/eval.h"
#include "support/name_stack.h"
#include "text/parser.h"

// `%name` or `%name#number`, before its type is known.
typedef struct weft_value_ref {
  weft_str name;
  uint32_t number;
} weft_value_ref;

// An argument of an entry block that the op's syntax names before the region.
typedef struct weft_named_argument {
  weft_str name;
  const weft_type *type; // NULL if it is to be derived
  weft_loc loc;
  weft_field_ref field; // with the index WEFT_NO_FIELD for the parameter of a function
} weft_named_argument;

typedef WEFT_VECTOR(weft_value_ref) weft_ref_vector;
typedef WEFT_VECTOR(weft_named_argument) weft_argument_vector;
typedef WEFT_VECTOR(weft_block *) weft_block_vector;
typedef WEFT_VECTOR(weft_region *) weft_region_vector;

// ---- parse_names.c: the names of values and blocks

typedef struct weft_names {
  weft_name_stack stack;
  uint32_t region_start; // the first entry of the innermost region
  weft_map awaited;      // from a name that is used and not yet defined to its last use
  WEFT_VECTOR(struct weft_early_use *) early_uses;
  uint32_t awaited_count;
} weft_names;

// Reads a reference onto the end of `refs`.
bool weft_parse_value_ref(weft_parser *parser, weft_ref_vector *refs);
// The value that a reference denotes, or a stand-in for it until it is defined.
weft_value *weft_names_use(weft_parser *parser, const weft_value_ref *ref, const weft_type *type);
// The type of the value that a reference denotes; NULL if it is not defined yet.
const weft_type *weft_names_type(const weft_parser *parser, const weft_value_ref *ref);
// Names `count` results of one op, or one argument.
bool weft_names_define(weft_parser *parser, weft_str name, weft_value *first, uint32_t count);
// Refuses a name that has been used and not yet defined.
bool weft_names_check_unused(weft_parser *parser, weft_str name);
// Reads `^name`. A block is in no region until its label is read.
weft_block *weft_parse_block_ref(weft_parser *parser);
// Returns what to pass to weft_names_close_region, which forgets the names in between and checks its blocks.
uint32_t weft_names_open_region(weft_parser *parser);
bool weft_names_close_region(weft_parser *parser, uint32_t outer_start);
// At the end of a fragment, asks for the values and blocks that were never defined.
bool weft_names_supply(weft_parser *parser, const weft_supplier *supplier);
// At the end of the source, reports the first value that was never defined.
bool weft_names_finish(weft_parser *parser);

// ---- parse_op.c: ops, regions and the generic form

bool weft_parse_op(weft_parser *parser, weft_block *block);
// Reads `^name(arguments):`, and puts that block last in `region`.
weft_block *weft_parse_label(weft_parser *parser, weft_region *region);
// Reads `{...}` into a region of its own, in the scratch arena. If `arguments` has any, its entry block has no label.
weft_region *weft_parse_region(weft_parser *parser, const weft_op_kind *owner, const weft_argument_vector *arguments);
// Reads `%name`, which is being defined, as an argument with no type yet.
bool weft_parse_argument_name(weft_parser *parser, weft_named_argument *argument);
// Puts attributes in the slots of their names, and the rest in a dictionary.
bool weft_assign_attrs(weft_parser *parser, const char *position, weft_op_parts *parts, const weft_attr **slots,
                       weft_entry_vector entries);

// ---- parse_syntax.c and parse_form.c: the custom form

// What has been read so far of an op, a type or an attribute. The arrays have an entry for each field.
typedef struct weft_op_draft {
  weft_scope scope;
  const weft_definition *definition;
  const char *position; // of its name
  const weft_attr **slots;
  weft_ref_vector *operands;
  weft_type_list *types[WEFT_RESULT + 1];
  weft_region_vector *regions;
  weft_block_vector *successors;
  WEFT_VECTOR(uint32_t) edge_sizes; // how many operands each of the variadic successors passes
  weft_argument_vector arguments;
  const weft_attr *result_names; // of a function, once they are read
  weft_entry_vector entries;     // of `attrs`
  bool captures;                 // its region has yet to get an argument for each operand
} weft_op_draft;

// Reads the elements of a definition's syntax into a draft.
bool weft_parse_syntax(weft_parser *parser, weft_op_draft *draft, const weft_syntax *syntax);
// Whether the current token can start a syntax, which must show something.
bool weft_parser_at_syntax(const weft_parser *parser, const weft_syntax *syntax);
// The same for one element, or one group.
bool weft_parser_at_element(const weft_parser *parser, const weft_syntax *element);
// The same two for the attribute, or item of one, that an element shows.
const weft_attr *weft_parse_form(weft_parser *parser, const weft_op_draft *draft, const weft_syntax *element);
bool weft_parser_at_form(const weft_parser *parser, const weft_syntax *element);

// Reads an attribute as `plain` shows it.
const weft_attr *weft_parse_plain(weft_parser *parser);

// ---- arguments.c: references to the operands or parameters of the op that is being read

// Reads `%name`, and returns its position among the draft's parameters and named results, or else among its first
// operands; or -1. `draft` may be NULL.
int64_t weft_parse_argument_position(weft_parser *parser, const weft_op_draft *draft);
// Reads the types of a `tied` element, and fills its other slots.
bool weft_parse_tied_types(weft_parser *parser, weft_op_draft *draft, const weft_syntax *element,
                           weft_attr_vector *types);

// ---- parse_custom.c

// Reads what follows the name of an op. `position` is where that starts.
weft_op *weft_parse_custom_op(weft_parser *parser, const weft_op_kind *kind, const char *position);

#endif
