// lexer.re: the tokens of .def files. A token is only a kind and an extent; the grammar's actions read its value.
#include "syntax/grammar.h"

#include "support/text.h"

static int malformed(weft_reader *reader, const char *position, const char *problem) {
  weft_reader_error(reader, position, "%s", problem);
  return WEFT_DEF_WEFT_DEF_YYerror;
}

// Returns the kind of the token that starts at `*start`, which it moves past white space and comments first.
static int scan(weft_reader *reader, const char **start) {
  const char *limit = reader->source->text.data + reader->source->text.size, *marker;
  for (;;) {
    *start = reader->cursor;
    /*!re2c
    re2c:api = custom;
    re2c:api:style = free-form;
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYPEEK = "(unsigned char)*reader->cursor";
    re2c:define:YYSKIP = "reader->cursor++;";
    re2c:define:YYBACKUP = "marker = reader->cursor;";
    re2c:define:YYRESTORE = "reader->cursor = marker;";
    re2c:define:YYLESSTHAN = "reader->cursor >= limit";
    re2c:yyfill:enable = 0;
    re2c:eof = 0;

    space = [ \t\r\n];
    doc_line = "///" ([^/\n] [^\n]*)?;
    word = [a-zA-Z0-9_];

    $                            { return WEFT_DEF_YYEOF; }
    doc_line ("\n" [ \t]* "///" [^\n]*)* { return WEFT_DEF_DOC; }
    space+ | "//" [^\n]*         { continue; }

    "dialect"    { return WEFT_DEF_DIALECT; }
    "import"     { return WEFT_DEF_IMPORT; }
    "include"    { return WEFT_DEF_INCLUDE; }
    "constraint" { return WEFT_DEF_CONSTRAINT; }
    "let"        { return WEFT_DEF_LET; }
    "enum"       { return WEFT_DEF_ENUM; }
    "flags"      { return WEFT_DEF_FLAGS; }
    "trait"      { return WEFT_DEF_TRAIT; }
    "interface"  { return WEFT_DEF_INTERFACE; }
    "class"      { return WEFT_DEF_CLASS; }
    "op"         { return WEFT_DEF_OP; }
    "type"       { return WEFT_DEF_TYPE; }
    "attribute"  { return WEFT_DEF_ATTRIBUTE; }
    "operand"    { return WEFT_DEF_OPERAND; }
    "result"     { return WEFT_DEF_RESULT; }
    "attr"       { return WEFT_DEF_ATTR; }
    "param"      { return WEFT_DEF_PARAM; }
    "member"     { return WEFT_DEF_MEMBER; }
    "region"     { return WEFT_DEF_REGION; }
    "successor"  { return WEFT_DEF_SUCCESSOR; }
    "traits"     { return WEFT_DEF_TRAITS; }
    "implements" { return WEFT_DEF_IMPLEMENTS; }
    "effects"    { return WEFT_DEF_EFFECTS; }
    "parent"     { return WEFT_DEF_PARENT; }
    "symbol"     { return WEFT_DEF_SYMBOL; }
    "names"      { return WEFT_DEF_NAMES; }
    "hook"       { return WEFT_DEF_HOOK; }
    "phase"      { return WEFT_DEF_PHASE; }
    "example"    { return WEFT_DEF_EXAMPLE; }
    "syntax"     { return WEFT_DEF_SYNTAX; }
    "pass"       { return WEFT_DEF_PASS; }
    "option"     { return WEFT_DEF_OPTION; }
    "scope"      { return WEFT_DEF_SCOPE; }
    "needs"      { return WEFT_DEF_NEEDS; }
    "keeps"      { return WEFT_DEF_KEEPS; }
    "eval"       { return WEFT_DEF_EVAL; }
    "rule"       { return WEFT_DEF_RULE; }
    "lowering"   { return WEFT_DEF_LOWERING; }
    "short"      { return WEFT_DEF_SHORT; }
    "annotation" { return WEFT_DEF_ANNOTATION; }
    "verify"     { return WEFT_DEF_VERIFY; }
    "optional"   { return WEFT_DEF_OPTIONAL; }
    "variadic"   { return WEFT_DEF_VARIADIC; }
    "where"      { return WEFT_DEF_WHERE; }
    "for"        { return WEFT_DEF_FOR; }
    "in"         { return WEFT_DEF_IN; }
    "if"         { return WEFT_DEF_IF; }
    "else"       { return WEFT_DEF_ELSE; }
    "is"         { return WEFT_DEF_IS; }
    "at"         { return WEFT_DEF_AT; }
    "as"         { return WEFT_DEF_AS; }

    "register"    { return WEFT_DEF_REGISTER; }
    "data"        { return WEFT_DEF_DATA; }
    "feature"     { return WEFT_DEF_FEATURE; }
    "processor"   { return WEFT_DEF_PROCESSOR; }
    "descriptors" { return WEFT_DEF_DESCRIPTORS; }
    "encoding"    { return WEFT_DEF_ENCODING; }
    "family"      { return WEFT_DEF_FAMILY; }
    "inst"        { return WEFT_DEF_INST; }
    "convention"  { return WEFT_DEF_CONVENTION; }
    "define"      { return WEFT_DEF_DEFINE; }
    "notation"    { return WEFT_DEF_NOTATION; }
    "category"    { return WEFT_DEF_CATEGORY; }
    "counter"     { return WEFT_DEF_COUNTER; }

    [a-zA-Z_] word* { return WEFT_DEF_NAME; }
    [0-9] word*     { return WEFT_DEF_INTEGER; }

    ["] ([^"\\\n] | "\\" [^\n])* ["]              { return WEFT_DEF_STRING; }
    ["]{3} (["]{0,2} [^"])* ["]{3}                { return WEFT_DEF_TEXT_BLOCK; }
    ["]{3}                                        { reader->cursor = limit;
                                                    return malformed(reader, *start, "this block of text is never closed"); }
    ["] ([^"\\\n] | "\\" [^\n])*                  { return malformed(reader, *start, "this string is not closed on its line"); }

    "("  { return WEFT_DEF_OPEN_PAREN; }
    ")"  { return WEFT_DEF_CLOSE_PAREN; }
    "["  { return WEFT_DEF_OPEN_BRACKET; }
    "]"  { return WEFT_DEF_CLOSE_BRACKET; }
    "{"  { return WEFT_DEF_OPEN_BRACE; }
    "}"  { return WEFT_DEF_CLOSE_BRACE; }
    ","  { return WEFT_DEF_COMMA; }
    ";"  { return WEFT_DEF_SEMICOLON; }
    ":"  { return WEFT_DEF_COLON; }
    "."  { return WEFT_DEF_DOT; }
    "="  { return WEFT_DEF_ASSIGN; }
    "=>" { return WEFT_DEF_ARROW; }
    "?"  { return WEFT_DEF_QUESTION; }
    "||" { return WEFT_DEF_OR; }
    "&&" { return WEFT_DEF_AND; }
    "==" { return WEFT_DEF_EQUAL; }
    "!=" { return WEFT_DEF_UNEQUAL; }
    "<"  { return WEFT_DEF_LESS; }
    "<=" { return WEFT_DEF_AT_MOST; }
    ">"  { return WEFT_DEF_GREATER; }
    ">=" { return WEFT_DEF_AT_LEAST; }
    "<<" { return WEFT_DEF_SHIFT_LEFT; }
    ">>" { return WEFT_DEF_SHIFT_RIGHT; }
    "~"  { return WEFT_DEF_TILDE; }
    "|"  { return WEFT_DEF_BAR; }
    "^"  { return WEFT_DEF_CARET; }
    "&"  { return WEFT_DEF_AMPERSAND; }
    "++" { return WEFT_DEF_JOIN; }
    "+"  { return WEFT_DEF_PLUS; }
    "-"  { return WEFT_DEF_MINUS; }
    "*"  { return WEFT_DEF_STAR; }
    "/"  { return WEFT_DEF_SLASH; }
    "%"  { return WEFT_DEF_PERCENT; }
    "!"  { return WEFT_DEF_BANG; }

    [\xc0-\xff] [\x80-\xbf]* { break; }
    *                        { break; }
    */
  }
  return malformed(reader, *start, weft_describe_stray((weft_str){*start, (size_t)(limit - *start)}));
}

int weft_def_yylex(WEFT_DEF_YYSTYPE *value, weft_extent *extent, weft_reader *reader) {
  (void)value;
  int kind = scan(reader, &extent->begin);
  extent->end = reader->cursor;
  return kind;
}
