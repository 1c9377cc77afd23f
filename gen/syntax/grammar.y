// grammar.y: the grammar of .def files. docs/def-language.md says what they mean.
//
// The words that start a declaration or an item are keywords only there: `name` lets a field be called `result`.
%require "3.6"
%define api.pure full
%define api.prefix {weft_def_yy}
%define api.value.type union
%define api.token.prefix {WEFT_DEF_}
%define api.location.type {weft_extent}
%define parse.error custom
%define parse.lac full
%define parse.lac.es-capacity-initial {1000}
%locations
%expect 0
%param {weft_reader *reader}

%code requires {
#include "syntax/reader.h"
}

%code provides {
int weft_def_yylex(WEFT_DEF_YYSTYPE *value, weft_extent *extent, weft_reader *reader);
// `expected` lists the tokens that could have stood at `found`.
void weft_reader_unexpected(weft_reader *reader, weft_extent found, const char *const *expected, int count);
}

%code {
// The stacks never grow, so the parser allocates nothing behind the context's back.
#define YYINITDEPTH 1000
#define YYMAXDEPTH 1000
#define YYLLOC_DEFAULT(whole, parts, n) \
  ((whole) = (weft_extent){(n) ? YYRHSLOC(parts, 1).begin : YYRHSLOC(parts, 0).end, YYRHSLOC(parts, n).end})

#define TERM(whole, focus, ...) weft_make_term(reader, whole, focus, (weft_term){.kind = __VA_ARGS__})
#define DECL(keyword, ...) weft_make_decl(reader, keyword, (weft_decl){.kind = __VA_ARGS__})
#define OPERATOR(...) weft_make_operator(reader, __VA_ARGS__)

static void yyerror(const weft_extent *extent, weft_reader *reader, const char *message);
}

%token YYEOF 0 "the end of the file"
%token NAME "a name" INTEGER "a number" STRING "a string" TEXT_BLOCK "a block of text" DOC "a doc comment"
%token DIALECT "dialect" IMPORT "import" INCLUDE "include" CONSTRAINT "constraint" LET "let" ENUM "enum" FLAGS "flags"
%token TRAIT "trait" INTERFACE "interface" CLASS "class" OP "op" TYPE "type" ATTRIBUTE "attribute"
%token OPERAND "operand" RESULT "result" ATTR "attr" PARAM "param" MEMBER "member" REGION "region"
%token SUCCESSOR "successor" TRAITS "traits" IMPLEMENTS "implements" EFFECTS "effects" PARENT "parent" SYMBOL "symbol"
%token NAMES "names" HOOK "hook" PHASE "phase" EXAMPLE "example" SYNTAX "syntax" VERIFY "verify"
%token PASS "pass" OPTION "option" SCOPE "scope" NEEDS "needs" KEEPS "keeps"
%token SHORT "short" ANNOTATION "annotation" EVAL "eval" RULE "rule" LOWERING "lowering"
%token OPTIONAL "optional" VARIADIC "variadic" WHERE "where" FOR "for" IN "in" IF "if" ELSE "else" IS "is" AT "at"
%token AS "as"
%token REGISTER "register" DATA "data" FEATURE "feature" PROCESSOR "processor" DESCRIPTORS "descriptors"
%token ENCODING "encoding" FAMILY "family" INST "inst" CONVENTION "convention"
%token DEFINE "define" NOTATION "notation" CATEGORY "category" COUNTER "counter"
%token OPEN_PAREN "(" CLOSE_PAREN ")" OPEN_BRACKET "[" CLOSE_BRACKET "]" OPEN_BRACE "{" CLOSE_BRACE "}"
%token COMMA "," SEMICOLON ";" COLON ":" DOT "." ASSIGN "=" QUESTION "?" ARROW "=>"
%token OR "||" AND "&&" EQUAL "==" UNEQUAL "!=" LESS "<" AT_MOST "<=" GREATER ">" AT_LEAST ">="
%token BAR "|" CARET "^" AMPERSAND "&" JOIN "++" PLUS "+" MINUS "-" STAR "*" SLASH "/" PERCENT "%" BANG "!"
%token SHIFT_LEFT "<<" SHIFT_RIGHT ">>" TILDE "~"

%type <weft_decls> decls items cases arguments lowerings
%type <weft_decl *> decl item case argument region body lowering
%type <weft_terms> names paths terms labelled_terms elements
%type <weft_term *> name any_name path string parameters parents subject default summary details culprit filter
%type <weft_term *> term postfix primary term_list labelled_term element separator
%type <weft_decls> properties bit_fields
%type <weft_decl *> machine_decl machine_body property bit_field
%type <weft_terms> titles
%type <weft_term *> title integer property_type places property_text
%type <weft_decl_kind> plain_keyword
%type <weft_decl_kind> definition_keyword field_keyword list_keyword
%type <weft_cardinality> cardinality
%type <weft_str> doc

%left "where"
%right "?" ":"
%left "||"
%left "&&"
%nonassoc "==" "!=" "<" "<=" ">" ">=" "is"
%left "|"
%left "^"
%left "&"
%left "<<" ">>"
%left "++" "+" "-"
%left "*" "/" "%"
%precedence "!"

%%

file: decls { reader->decls = $decls.first; };

// ---- Declarations

decls:
  %empty                { $$ = (weft_decls){0}; }
| decls[list] doc decl  { $$ = weft_add_decl($list, weft_with_doc($decl, $doc)); }
| decls[list] error ";" { $$ = $list; }
| decls[list] error "}" { $$ = $list; }
| decls[list] error "{" items "}" { $$ = $list; (void)$items; }
;

doc: %empty { $$ = WEFT_STR(""); } | DOC { $$ = weft_read_doc(reader, @DOC); };

decl:
  "dialect" name parents ";" { $$ = DECL(@1, WEFT_DECL_DIALECT, .names = $name, .types = $parents); }
| "import" string ";"  { $$ = DECL(@1, WEFT_DECL_IMPORT, .value = $string); }
| "include" string ";" { $$ = DECL(@1, WEFT_DECL_INCLUDE, .value = $string); }
| "constraint" name parameters "=" term summary ";"
    { $$ = DECL(@1, WEFT_DECL_CONSTRAINT, .names = $name, .parameters = $parameters, .value = $term, .details = $summary); }
| "let" name parameters "=" term ";"
    { $$ = DECL(@1, WEFT_DECL_LET, .names = $name, .parameters = $parameters, .value = $term); }
| "pass" name parents body { $$ = DECL(@1, WEFT_DECL_PASS, .names = $name, .types = $parents, .body = $body); }
| "annotation" name ":" term ";" { $$ = DECL(@1, WEFT_DECL_ANNOTATION, .names = $name, .types = $term); }
| "rule" name ":" term filter "=>" terms ";"
    { $$ = DECL(@1, WEFT_DECL_RULE, .names = $name, .types = $term, .details = $filter, .value = $terms.first); }
| "lowering" name "{" lowerings "}" { $$ = DECL(@1, WEFT_DECL_LOWERING, .names = $name, .body = $lowerings.first); }
| "enum" name ":" term "{" cases optional_comma "}"
    { $$ = DECL(@1, WEFT_DECL_ENUM, .names = $name, .types = $term, .body = $cases.first); }
| "flags" name separator ":" term "{" cases optional_comma "}"
    { $$ = DECL(@1, WEFT_DECL_FLAGS, .names = $name, .details = $separator, .types = $term, .body = $cases.first); }
| "trait" name subject parents body
    { $$ = DECL(@1, WEFT_DECL_TRAIT, .names = $name, .details = $subject, .types = $parents, .body = $body); }
| "interface" name subject parents body
    { $$ = DECL(@1, WEFT_DECL_INTERFACE, .names = $name, .details = $subject, .types = $parents, .body = $body); }
| "class" name parameters parents body
    { $$ = DECL(@1, WEFT_DECL_CLASS, .names = $name, .parameters = $parameters, .types = $parents, .body = $body); }
| definition_keyword[kind] path parents body
    { $$ = DECL(@kind, $kind, .names = $path, .types = $parents, .body = $body); }
| machine_decl
;

definition_keyword:
  "op" { $$ = WEFT_DECL_OP; } | "type" { $$ = WEFT_DECL_TYPE; } | "attribute" { $$ = WEFT_DECL_ATTRIBUTE; };

parameters: %empty { $$ = NULL; } | "(" names ")" { $$ = $names.first; };
parents:    %empty { $$ = NULL; } | ":" terms { $$ = $terms.first; };
subject:    %empty { $$ = NULL; } | "for" name { $$ = $name; };
summary:    %empty { $$ = NULL; } | "as" string { $$ = $string; };
separator:  %empty { $$ = NULL; } | "(" string ")" { $$ = $string; };
default:    %empty { $$ = NULL; } | "=" term { $$ = $term; };

cases:
  doc case                 { $$ = weft_add_decl((weft_decls){0}, weft_with_doc($case, $doc)); }
| cases[list] "," doc case { $$ = weft_add_decl($list, weft_with_doc($case, $doc)); }
;
case: any_name default { $$ = DECL(@any_name, WEFT_DECL_CASE, .names = $any_name, .value = $default); };
optional_comma: %empty | ",";

lowerings:
  %empty                           { $$ = (weft_decls){0}; }
| lowerings[list] doc lowering ";" { $$ = weft_add_decl($list, weft_with_doc($lowering, $doc)); }
| lowerings[list] error ";"        { $$ = $list; yyerrok; }
;
lowering:
  paths filter "=>" term
    { $$ = DECL(@paths, WEFT_ITEM_OP_LOWERING, .names = $paths.first, .details = $filter, .value = $term); }
| "!" path filter "=>" term
    { $$ = DECL(@path, WEFT_ITEM_TYPE_LOWERING, .names = $path, .details = $filter, .value = $term); }
;

// ---- Items

body:
  ";"                 { $$ = NULL; }
| "{" items "}"       { $$ = $items.first; }
| "{" items error "}" { $$ = $items.first; }
;

items:
  %empty                   { $$ = (weft_decls){0}; }
| items[list] doc item ";" { $$ = weft_add_decl($list, weft_with_doc($item, $doc)); }
| items[list] error ";"    { $$ = $list; yyerrok; }
;

item:
  field_keyword[kind] names ":" cardinality term default
    { $$ = DECL(@kind, $kind, .names = $names.first, .cardinality = $cardinality, .types = $term, .value = $default); }
| region
| region ":" "optional" { $$ = $region; $$->cardinality = WEFT_OPTIONAL; }
| region ":" "variadic" { $$ = $region; $$->cardinality = WEFT_VARIADIC; }
| region ":" cardinality terms { $$ = $region; $$->cardinality = $cardinality; $$->types = $terms.first; }
| "successor" terms { $$ = DECL(@1, WEFT_ITEM_SUCCESSOR, .names = $terms.first); }
| "successor" terms ":" "variadic"
    { $$ = DECL(@1, WEFT_ITEM_SUCCESSOR, .names = $terms.first, .cardinality = WEFT_VARIADIC); }
| list_keyword[kind] terms { $$ = DECL(@kind, $kind, .names = $terms.first); }
| "parent" paths           { $$ = DECL(@1, WEFT_ITEM_PARENT, .names = $paths.first); }
| "syntax" elements        { $$ = DECL(@1, WEFT_ITEM_SYNTAX, .names = $elements.first); }
| "short" elements         { $$ = DECL(@1, WEFT_ITEM_SHORT, .names = $elements.first); }
| "verify" term details culprit
    { $$ = DECL(@1, WEFT_ITEM_VERIFY, .value = $term, .details = $details, .types = $culprit); }
;

field_keyword:
  "operand" { $$ = WEFT_ITEM_OPERAND; } | "result" { $$ = WEFT_ITEM_RESULT; } | "attr" { $$ = WEFT_ITEM_ATTR; }
| "option" { $$ = WEFT_ITEM_OPTION; }
| "param" { $$ = WEFT_ITEM_PARAM; } | "member" { $$ = WEFT_ITEM_MEMBER; } | "where" { $$ = WEFT_ITEM_WHERE; };

list_keyword:
  "traits" { $$ = WEFT_ITEM_TRAITS; } | "implements" { $$ = WEFT_ITEM_IMPLEMENTS; }
| "effects" { $$ = WEFT_ITEM_EFFECTS; } | "symbol" { $$ = WEFT_ITEM_SYMBOL; } | "names" { $$ = WEFT_ITEM_NAMES; }
| "scope" { $$ = WEFT_ITEM_SCOPE; } | "needs" { $$ = WEFT_ITEM_NEEDS; } | "keeps" { $$ = WEFT_ITEM_KEEPS; }
| "eval" { $$ = WEFT_ITEM_EVAL; }
| "hook" { $$ = WEFT_ITEM_HOOK; } | "phase" { $$ = WEFT_ITEM_PHASE; } | "example" { $$ = WEFT_ITEM_EXAMPLE; };

cardinality: %empty { $$ = WEFT_SINGLE; } | "optional" { $$ = WEFT_OPTIONAL; } | "variadic" { $$ = WEFT_VARIADIC; };
details:     %empty { $$ = NULL; } | "else" terms { $$ = $terms.first; };
culprit:     %empty { $$ = NULL; } | "at" term { $$ = $term; };

region:
  "region" name         { $$ = DECL(@1, WEFT_ITEM_REGION, .names = $name); }
| "region" name "(" ")" { $$ = DECL(@1, WEFT_ITEM_REGION, .names = $name, .has_parameters = true); }
| "region" name "(" arguments ")"
    { $$ = DECL(@1, WEFT_ITEM_REGION, .names = $name, .has_parameters = true, .body = $arguments.first); }
;

arguments:
  argument                     { $$ = weft_add_decl((weft_decls){0}, $argument); }
| arguments[list] "," argument { $$ = weft_add_decl($list, $argument); }
;
argument: name ":" cardinality term
    { $$ = DECL(@name, WEFT_ITEM_ARGUMENT, .names = $name, .cardinality = $cardinality, .types = $term); };

// ---- Machines. All properties have one shape here; the model knows which parts each of them takes.

machine_decl:
  "register" name ":" integer machine_body[body]
    { $$ = DECL(@1, WEFT_DECL_REGISTER, .names = $name, .types = $integer, .body = $body); }
| "data" names ":" integer machine_body[body]
    { $$ = DECL(@1, WEFT_DECL_DATA, .names = $names.first, .types = $integer, .body = $body); }
| "feature" name ";" { $$ = DECL(@1, WEFT_DECL_FEATURE, .names = $name); }
| "processor" titles parents machine_body[body]
    { $$ = DECL(@1, WEFT_DECL_PROCESSOR, .names = $titles.first, .types = $parents, .body = $body); }
| "descriptors" path parents "for" titles ";"
    { $$ = DECL(@1, WEFT_DECL_DESCRIPTORS, .names = $path, .types = $parents, .details = $titles.first); }
| "encoding" name ":" integer "{" bit_fields "}"
    { $$ = DECL(@1, WEFT_DECL_ENCODING, .names = $name, .types = $integer, .body = $bit_fields.first); }
| "family" name parameters parents machine_body[body]
    { $$ = DECL(@1, WEFT_DECL_FAMILY, .names = $name, .parameters = $parameters, .types = $parents, .body = $body); }
| "inst" name parents "=" integer machine_body[body]
    { $$ = DECL(@1, WEFT_DECL_INST, .names = $name, .types = $parents, .value = $integer, .body = $body); }
| "define" name parameters "=" term ";"
    { $$ = DECL(@1, WEFT_DECL_DEFINE, .names = $name, .parameters = $parameters, .value = $term); }
| plain_keyword[kind] name machine_body[body] { $$ = DECL(@kind, $kind, .names = $name, .body = $body); }
;

plain_keyword:
  "notation" { $$ = WEFT_DECL_NOTATION; } | "category" { $$ = WEFT_DECL_CATEGORY; }
| "counter" { $$ = WEFT_DECL_COUNTER; } | "convention" { $$ = WEFT_DECL_CONVENTION; };

machine_body:
  ";"                      { $$ = NULL; }
| "{" properties "}"       { $$ = $properties.first; }
| "{" properties error "}" { $$ = $properties.first; }
;

properties:
  %empty                            { $$ = (weft_decls){0}; }
| properties[list] doc property ";" { $$ = weft_add_decl($list, weft_with_doc($property, $doc)); }
| properties[list] error ";"        { $$ = $list; yyerrok; }
;

property: word term_list property_type places default property_text filter
    { $$ = DECL(@word, WEFT_ITEM_PROPERTY, .names = $term_list, .types = $property_type, .parameters = $places,
                .value = $default, .details = $property_text, .condition = $filter); };
property_text: %empty { $$ = NULL; } | "as" term { $$ = $term; } | "else" term { $$ = $term; };
property_type: %empty { $$ = NULL; } | ":" term { $$ = $term; };
places:        %empty { $$ = NULL; } | "in" terms { $$ = $terms.first; };

bit_fields: %empty { $$ = (weft_decls){0}; } | bit_fields[list] bit_field { $$ = weft_add_decl($list, $bit_field); };
bit_field:
  integer                 { $$ = DECL(@1, WEFT_ITEM_BITS, .value = $integer); }
| name ":" integer[width] { $$ = DECL(@1, WEFT_ITEM_BITS, .names = $name, .types = $width); }
| name ":" integer[width] "=" integer[usual]
    { $$ = DECL(@1, WEFT_ITEM_BITS, .names = $name, .types = $width, .value = $usual); }
;

title: name | string;
titles:
  title                  { $$ = weft_add_term((weft_terms){0}, $title); }
| titles[list] "," title { $$ = weft_add_term($list, $title); }
;

// ---- Syntax

elements: %empty { $$ = (weft_terms){0}; } | elements[list] element { $$ = weft_add_term($list, $element); };

element:
  string
| name
| name "(" terms ")"   { $$ = TERM(@$, @name, WEFT_TERM_CALL, .first = $name, .second = $terms.first); }
| "[" elements "]"     { $$ = TERM(@$, @1, WEFT_TERM_OPTIONAL, .first = $elements.first); }
| "[" elements "]" "!" { $$ = TERM(@$, @1, WEFT_TERM_OPTIONAL, .first = $elements.first, .number = 1); }
| "{" elements "}"     { $$ = TERM(@$, @1, WEFT_TERM_REPEAT, .first = $elements.first); }
| "{" elements "/" string "}" { $$ = TERM(@$, @1, WEFT_TERM_REPEAT, .first = $elements.first, .second = $string); }
;

// ---- Expressions and constraints

term:
  postfix
| term[a] "where" term[b]         { $$ = TERM(@$, @2, WEFT_TERM_WHERE, .first = $a, .second = $b); }
| term[a] "?" term[b] ":" term[c] { $$ = TERM(@$, @2, WEFT_TERM_IF, .first = $a, .second = $b, .third = $c); }
| term[a] "is" term[b]            { $$ = TERM(@$, @2, WEFT_TERM_IS, .first = $a, .second = $b); }
| term[a] "||" term[b] { $$ = OPERATOR(@$, @2, $a, $b); }
| term[a] "&&" term[b] { $$ = OPERATOR(@$, @2, $a, $b); }
| term[a] "==" term[b] { $$ = OPERATOR(@$, @2, $a, $b); }
| term[a] "!=" term[b] { $$ = OPERATOR(@$, @2, $a, $b); }
| term[a] "<" term[b]  { $$ = OPERATOR(@$, @2, $a, $b); }
| term[a] "<=" term[b] { $$ = OPERATOR(@$, @2, $a, $b); }
| term[a] ">" term[b]  { $$ = OPERATOR(@$, @2, $a, $b); }
| term[a] ">=" term[b] { $$ = OPERATOR(@$, @2, $a, $b); }
| term[a] "|" term[b]  { $$ = OPERATOR(@$, @2, $a, $b); }
| term[a] "^" term[b]  { $$ = OPERATOR(@$, @2, $a, $b); }
| term[a] "&" term[b]  { $$ = OPERATOR(@$, @2, $a, $b); }
| term[a] "<<" term[b] { $$ = OPERATOR(@$, @2, $a, $b); }
| term[a] ">>" term[b] { $$ = OPERATOR(@$, @2, $a, $b); }
| term[a] "++" term[b] { $$ = OPERATOR(@$, @2, $a, $b); }
| term[a] "+" term[b]  { $$ = OPERATOR(@$, @2, $a, $b); }
| term[a] "-" term[b]  { $$ = OPERATOR(@$, @2, $a, $b); }
| term[a] "*" term[b]  { $$ = OPERATOR(@$, @2, $a, $b); }
| term[a] "/" term[b]  { $$ = OPERATOR(@$, @2, $a, $b); }
| term[a] "%" term[b]  { $$ = OPERATOR(@$, @2, $a, $b); }
| "!" term[a]           { $$ = OPERATOR(@$, @1, $a, NULL); }
| "~" term[a] %prec "!" { $$ = OPERATOR(@$, @1, $a, NULL); }
| "-" term[a] %prec "!" { $$ = OPERATOR(@$, @1, $a, NULL); }
;

postfix:
  primary
| postfix[a] "." any_name { $$ = TERM(@$, @any_name, WEFT_TERM_MEMBER, .first = $a, .text = $any_name->text); }
| postfix[a] "(" ")"      { $$ = TERM(@$, @a, WEFT_TERM_CALL, .first = $a); }
| postfix[a] "(" labelled_terms[list] ")" { $$ = TERM(@$, @a, WEFT_TERM_CALL, .first = $a, .second = $list.first); }
| postfix[a] "[" term "]" { $$ = OPERATOR(@$, @2, $a, $term); }
;

primary:
  name
| string
| integer
| "(" term ")"      { $$ = weft_in_parentheses($term, @$); }
| "[" term_list "]" { $$ = TERM(@$, @1, WEFT_TERM_LIST, .first = $term_list); }
| "[" term "for" names "in" terms filter "]"
    { $$ = weft_make_each(reader, @$, $term, $names.first, $terms.first, $filter); }
;

filter:        %empty { $$ = NULL; } | "if" term { $$ = $term; };
term_list:     %empty { $$ = NULL; } | terms { $$ = $terms.first; };
labelled_term: term | name "=" term { $$ = weft_with_label($term, $name); };

terms: term { $$ = weft_add_term((weft_terms){0}, $term); } | terms[list] "," term { $$ = weft_add_term($list, $term); };
names: name { $$ = weft_add_term((weft_terms){0}, $name); } | names[list] "," name { $$ = weft_add_term($list, $name); };
paths: path { $$ = weft_add_term((weft_terms){0}, $path); } | paths[list] "," path { $$ = weft_add_term($list, $path); };
labelled_terms:
  labelled_term                          { $$ = weft_add_term((weft_terms){0}, $labelled_term); }
| labelled_terms[list] "," labelled_term { $$ = weft_add_term($list, $labelled_term); }
;

// ---- Words

integer: INTEGER { $$ = weft_read_integer(reader, @1); };
string: STRING { $$ = weft_read_string(reader, @1); } | TEXT_BLOCK { $$ = weft_read_text_block(reader, @1); };
path: any_name | path[left] "." any_name { $$ = weft_make_path(reader, @$, $left, $any_name); };
any_name: name | reserved_word { $$ = weft_read_name(reader, @1); };
name: word { $$ = weft_read_name(reader, @1); };

word:
  NAME | "dialect" | "import" | "include" | "constraint" | "let" | "enum" | "flags" | "trait" | "interface" | "class"
| "op" | "type" | "attribute" | "operand" | "result" | "attr" | "param" | "member" | "region" | "successor" | "traits"
| "eval" | "rule" | "lowering" | "short" | "annotation" | "pass" | "option" | "scope" | "needs" | "keeps"
| "implements" | "effects" | "parent" | "symbol" | "names" | "hook" | "phase" | "example" | "syntax" | "verify"
| "register" | "data" | "feature" | "processor" | "descriptors" | "encoding" | "family" | "inst" | "convention"
| "define" | "notation" | "category" | "counter";

reserved_word: "optional" | "variadic" | "where" | "for" | "in" | "if" | "else" | "is" | "at" | "as";

%%

static int yyreport_syntax_error(const yypcontext_t *state, weft_reader *reader) {
  yysymbol_kind_t kinds[YYNTOKENS];
  const char *expected[YYNTOKENS];
  int count = yypcontext_expected_tokens(state, kinds, YYNTOKENS);
  for (int i = 0; i < count; i++)
    expected[i] = yysymbol_name(kinds[i]);
  weft_reader_unexpected(reader, *yypcontext_location(state), expected, count);
  return 0;
}

// Bison calls this only when its stack is full.
static void yyerror(const weft_extent *extent, weft_reader *reader, const char *message) {
  (void)message;
  weft_reader_error(reader, extent->begin, "this is nested past the limit of %d levels", WEFT_DEF_NESTING_LIMIT);
}
