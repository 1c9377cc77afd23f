// dialect.h: the handles that a generated header declares, and the words that all dialects share.
//
// A handle is the address of a table, such as `&weft_arith_addi_info`. What is in a table is the generator's business.
#ifndef WEFT_DIALECT_H
#define WEFT_DIALECT_H

#include "weft/ir.h"

typedef struct weft_enum_info weft_enum_info;
typedef struct weft_interface_info weft_interface_info;
typedef struct weft_pass_info weft_pass_info;
typedef struct weft_trait_info weft_trait_info;

// What hooks are given.
typedef struct weft_parser weft_parser;
typedef struct weft_pass weft_pass;
typedef struct weft_printer weft_printer;
typedef struct weft_rewriter weft_rewriter;
typedef struct weft_symbols weft_symbols;

// Each list of enumerators is a macro, so that the generator can print their names.
#define WEFT_ENUMERATOR(name) name,

// The traits that the engines act on. builtin.def declares and describes them under these names.
#define WEFT_TRAITS(X)                                                                                                 \
  X(TERMINATOR, Terminator)                                                                                            \
  X(RETURN_LIKE, ReturnLike)                                                                                           \
  X(ISOLATED_FROM_ABOVE, IsolatedFromAbove)                                                                            \
  X(SYMBOL_TABLE, SymbolTable)                                                                                         \
  X(SYMBOL_DEFINE, SymbolDefine)                                                                                       \
  X(PURE, Pure)                                                                                                        \
  X(CONSTANT_LIKE, ConstantLike)                                                                                       \
  X(COMMUTATIVE, Commutative)                                                                                          \
  X(ELEMENTWISE, Elementwise)                                                                                          \
  X(DEFAULT_DIALECT, DefaultDialect)                                                                                   \
  X(KEEPS_NAMES, KeepsNames)                                                                                           \
  X(KEEPS_BLOCKS, KeepsBlocks)                                                                                         \
  X(LOOSE_VISIBILITY, LooseVisibility)                                                                                 \
  X(QUALIFIED, Qualified)                                                                                              \
  X(POISON, Poison)                                                                                                    \
  X(BARE, Bare)                                                                                                        \
  X(NAMES_ARGUMENT, NamesArgument)

#define WEFT_TRAIT_INDEX(constant, name) WEFT_TRAIT_INDEX_##constant,
#define WEFT_TRAIT_BIT(constant, name) WEFT_TRAIT_##constant = 1 << WEFT_TRAIT_INDEX_##constant,
enum { WEFT_TRAITS(WEFT_TRAIT_INDEX) };
typedef enum weft_trait { WEFT_TRAITS(WEFT_TRAIT_BIT) } weft_trait;

#define WEFT_EFFECT_KINDS(X)                                                                                           \
  X(WEFT_EFFECT_READ)                                                                                                  \
  X(WEFT_EFFECT_WRITE)                                                                                                 \
  X(WEFT_EFFECT_ALLOCATE)                                                                                              \
  X(WEFT_EFFECT_FREE)                                                                                                  \
  X(WEFT_EFFECT_RECURSIVE) /* those of the ops in its regions */
typedef enum weft_effect_kind { WEFT_EFFECT_KINDS(WEFT_ENUMERATOR) } weft_effect_kind;

// A set of effects has a bit 1 << weft_effect_kind for each, and these.
enum {
  WEFT_EFFECT_OWN_RESULTS = 2 << WEFT_EFFECT_RECURSIVE, // in place of WEFT_EFFECT_ALLOCATE: its results are its own
  WEFT_EFFECT_STATE_READ = 4 << WEFT_EFFECT_RECURSIVE,  // of the machine, apart from memory
  WEFT_EFFECT_STATE_WRITE = 8 << WEFT_EFFECT_RECURSIVE,
};

#define WEFT_VISIBILITIES(X)                                                                                           \
  X(WEFT_PUBLIC)                                                                                                       \
  X(WEFT_PRIVATE)                                                                                                      \
  X(WEFT_NESTED)
typedef enum weft_visibility { WEFT_VISIBILITIES(WEFT_ENUMERATOR) } weft_visibility;

#endif
