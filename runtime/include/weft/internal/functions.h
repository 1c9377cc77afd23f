// functions.h: the operators and functions of the .def expression language.
//
// weft-gen checks calls against these signatures, and takes the first that fits. `T` is any one sort, and `[x]` a list.
// A function that is given an absent argument, or one that it does not apply to, gives an absent result.
#ifndef WEFT_FUNCTIONS_H
#define WEFT_FUNCTIONS_H

// These do look at an absent argument.
#define WEFT_TOTAL_FUNCTIONS(X)                                                                                        \
  X(EQUAL, "==", "T, T", "bool")                                                                                       \
  X(UNEQUAL, "!=", "T, T", "bool")                                                                                     \
  X(PRESENT, "present", "T", "bool")                                                                                   \
  X(TRUTH, "truth", "attribute", "bool")                                                                               \
  X(ABSENT, "absent", "", "T")                                                                                         \
  X(DYNAMIC, "dynamic", "", "int")

#define WEFT_NUMBER_FUNCTIONS(X)                                                                                       \
  X(NOT, "!", "bool", "bool")                                                                                          \
  X(NEGATE, "-", "int", "int")                                                                                         \
  X(LESS, "<", "int, int", "bool")                                                                                     \
  X(AT_MOST, "<=", "int, int", "bool")                                                                                 \
  X(GREATER, ">", "int, int", "bool")                                                                                  \
  X(AT_LEAST, ">=", "int, int", "bool")                                                                                \
  X(ADD, "+", "int, int", "int")                                                                                       \
  X(SUBTRACT, "-", "int, int", "int")                                                                                  \
  X(MULTIPLY, "*", "int, int", "int")                                                                                  \
  X(DIVIDE, "/", "int, int", "int")                                                                                    \
  X(REMAINDER, "%", "int, int", "int")                                                                                 \
  X(BIT_AND, "&", "int, int", "int")                                                                                   \
  X(BIT_OR, "|", "int, int", "int")                                                                                    \
  X(BIT_XOR, "^", "int, int", "int")

#define WEFT_ATTR_FUNCTIONS(X)                                                                                         \
  X(LENGTH, "size", "attribute", "int")                                                                                \
  X(INT, "int", "attribute", "int")                                                                                    \
  X(ITEMS, "items", "attribute", "[attribute]")                                                                        \
  X(KEYS, "keys", "attribute", "[attribute]")                                                                          \
  X(ENTRY, "entry", "attribute, attribute", "attribute")                                                               \
  X(HAS_TEXT, "has_text", "attribute, attribute", "bool")                                                              \
  X(IS_SPLAT, "is_splat", "attribute", "bool")                                                                         \
  X(ATTR_TYPE, "type", "attribute", "type")                                                                            \
  X(SYMBOL_COUNT, "symbol_count", "attribute", "int")                                                                  \
  X(RESOLVE, "resolve", "attribute", "op")

#define WEFT_LIST_FUNCTIONS(X)                                                                                         \
  X(SIZE, "size", "[T]", "int")                                                                                        \
  X(ITEM, "[]", "[T], int", "T")                                                                                       \
  X(JOIN, "++", "[T], [T]", "[T]")                                                                                     \
  X(INDEX_OF, "index_of", "[T], T", "int")                                                                             \
  X(UNIQUE, "unique", "[T]", "bool")                                                                                   \
  X(ALL, "all", "[bool]", "bool")                                                                                      \
  X(ANY, "any", "[bool]", "bool")                                                                                      \
  X(SUM, "sum", "[int]", "int")                                                                                        \
  X(TYPES, "types", "[value]", "[type]")

#define WEFT_TYPE_FUNCTIONS(X)                                                                                         \
  X(WIDTH, "width", "type", "int")                                                                                     \
  X(SIGNLESS, "signless", "type", "bool")                                                                              \
  X(ELEMENT, "element", "type", "type")                                                                                \
  X(WITH_ELEMENT, "with_element", "type, type", "type")                                                                \
  X(RANK, "rank", "type", "int")                                                                                       \
  X(SHAPE, "shape", "type", "[int]")                                                                                   \
  X(ELEMENT_COUNT, "element_count", "type", "int")                                                                     \
  X(SCALABLE, "scalable", "type", "[bool]")                                                                            \
  X(TENSOR_ENCODING, "encoding", "type", "attribute")                                                                  \
  X(MEMORY_SPACE, "memory_space", "type", "attribute")                                                                 \
  X(LAYOUT, "layout", "type", "attribute")                                                                             \
  X(STRIDES, "strides", "type", "[int]")                                                                               \
  X(OFFSET, "offset", "type", "int")                                                                                   \
  X(INPUTS, "inputs", "type", "[type]")                                                                                \
  X(RESULT_TYPES, "results", "type", "[type]")

#define WEFT_IR_FUNCTIONS(X)                                                                                           \
  X(VALUE_TYPE, "type", "value", "type")                                                                               \
  X(CONSTANT, "constant", "value", "attribute")                                                                        \
  X(OP_NAME, "op_name", "op", "attribute")                                                                             \
  X(ATTRS, "attrs", "op", "attribute")                                                                                 \
  X(PARENT, "parent", "op", "op")                                                                                      \
  X(ANCESTORS, "ancestors", "op", "[op]")                                                                              \
  X(OPERANDS, "operands", "op", "[value]")                                                                             \
  X(RESULTS, "results", "op", "[value]")                                                                               \
  X(REGIONS, "regions", "op", "[region]")                                                                              \
  X(SUCCESSORS, "successors", "op", "[block]")                                                                         \
  X(BLOCKS, "blocks", "region", "[block]")                                                                             \
  X(ARGUMENTS, "arguments", "block", "[value]")                                                                        \
  X(OPS, "ops", "block", "[op]")                                                                                       \
  X(TERMINATOR, "terminator", "block", "op")

// X(CONSTANT, name, parameters, result)
#define WEFT_FUNCTIONS(X)                                                                                              \
  WEFT_TOTAL_FUNCTIONS(X)                                                                                              \
  WEFT_NUMBER_FUNCTIONS(X) WEFT_ATTR_FUNCTIONS(X) WEFT_LIST_FUNCTIONS(X) WEFT_TYPE_FUNCTIONS(X) WEFT_IR_FUNCTIONS(X)

#define WEFT_FUNCTION_ENUMERATOR(constant, name, parameters, result) WEFT_FUNCTION_##constant,
typedef enum weft_function { WEFT_FUNCTIONS(WEFT_FUNCTION_ENUMERATOR) } weft_function;

#endif
