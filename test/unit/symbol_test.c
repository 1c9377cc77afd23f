// symbol_test.c: lookup, renaming and visibility in nested symbol tables.
#include "fixture.h"

static const char program[] = "func.func private @f()\n"
                              "module @a {\n"
                              "  func.func nested @f()\n"
                              "  module @b {\n"
                              "    func.func nested @f()\n"
                              "    func.func @user() { call @f() : () -> () return }\n"
                              "  }\n"
                              "  \"t.middle\"() {uses = [@f, @b::@f, {deep = @b::@f}]} : () -> ()\n"
                              "}\n"
                              "\"t.outer\"() <{uses = [@f, @a::@f, @a::@b::@f, @b::@f]}> : () -> ()\n"
                              "\"t.opaque\"() ({ \"t.hidden\"() {uses = @f} : () -> () }) : () -> ()\n";

static weft_op *module, *outer_f, *middle_f, *inner_f;
static weft_symbols *symbols;

static void open_program(void) {
  module = parse(program);
  outer_f = find_op(module, "func.func", 0);
  middle_f = find_op(module, "func.func", 1);
  inner_f = find_op(module, "func.func", 2);
  symbols = weft_symbols_create(context);
}

static weft_op *resolve(const char *user, const char *reference) {
  return weft_symbols_resolve(symbols, find_op(module, user, 0), attribute(reference));
}

static bool uses(const char *user, const char *references) {
  return weft_op_attr(find_op(module, user, 0), WEFT_STR("uses")) == attribute(references);
}

static void test_lookup(void) {
  open_program();
  CHECK(resolve("t.outer", "@f") == outer_f && resolve("t.middle", "@f") == middle_f);
  CHECK(resolve("func.call", "@f") == inner_f && resolve("t.outer", "@a::@b::@f") == inner_f);
  CHECK(!resolve("t.middle", "@a") && !resolve("t.outer", "@b::@f")); // only the nearest table is searched
  CHECK(!resolve("t.outer", "@f::@f") && !resolve("t.outer", "\"f\"") && !resolve("t.hidden", "@f"));
  CHECK(weft_symbols_find(symbols, module, string("f")) == outer_f && !weft_symbol_scope(module));
  weft_symbols_destroy(symbols);
}

static void test_renaming_a_function(void) {
  open_program();
  CHECK(weft_symbols_rename(symbols, inner_f, WEFT_STR("g")) && weft_symbol_name(inner_f) == string("g"));
  CHECK(weft_func_call_callee(find_op(module, "func.call", 0)) == attribute("@g"));
  CHECK(uses("t.middle", "[@f, @b::@g, {deep = @b::@g}]") && uses("t.outer", "[@f, @a::@f, @a::@b::@g, @b::@f]"));
  CHECK(resolve("func.call", "@g") == inner_f && !resolve("func.call", "@f"));

  CHECK(weft_symbols_rename(symbols, outer_f, WEFT_STR("h")));
  CHECK(uses("t.outer", "[@h, @a::@f, @a::@b::@g, @b::@f]") && uses("t.middle", "[@f, @b::@g, {deep = @b::@g}]"));
  CHECK(uses("t.hidden", "@f") && weft_verify(context, module));
  weft_symbols_destroy(symbols);
}

static void test_renaming_a_table(void) {
  open_program();
  CHECK(weft_symbols_rename(symbols, weft_op_parent(inner_f), WEFT_STR("c")));
  CHECK(uses("t.middle", "[@f, @c::@f, {deep = @c::@f}]") && uses("t.outer", "[@f, @a::@f, @a::@c::@f, @b::@f]"));
  CHECK(resolve("t.outer", "@a::@c::@f") == inner_f);
  weft_symbols_destroy(symbols);
}

static void test_refused_renaming(void) {
  open_program();
  CHECK(!weft_symbols_rename(symbols, middle_f, WEFT_STR("b")) && weft_symbol_name(middle_f) == string("f"));
  CHECK_TEXT(weft_str_of(last_error), "cannot rename @f to @b, which is taken");
  CHECK(!weft_symbols_rename(symbols, find_op(module, "func.call", 0), WEFT_STR("x")));
  CHECK_TEXT(weft_str_of(last_error), "cannot rename 'func.call', which is not a symbol in a table");
  CHECK(weft_symbols_rename(symbols, middle_f, WEFT_STR("f")) && resolve("t.middle", "@f") == middle_f);
  weft_symbols_destroy(symbols);
}

// The name of an unregistered symbol can share a dictionary with references to it.
static void test_renaming_unregistered_symbols(void) {
  module = parse("\"t.a\"() {sym_name = \"a\", uses = [@a, @b]} : () -> ()\n"
                 "\"t.b\"() <{sym_name = \"b\", uses = [@a, @b]}> : () -> ()");
  symbols = weft_symbols_create(context);
  CHECK(weft_symbols_rename(symbols, resolve("t.a", "@a"), WEFT_STR("x")));
  CHECK(weft_symbols_rename(symbols, resolve("t.a", "@b"), WEFT_STR("y")));
  CHECK_TEXT(text_of(module), "module {\n"
                              "  \"t.a\"() {sym_name = \"x\", uses = [@x, @y]} : () -> ()\n"
                              "  \"t.b\"() <{sym_name = \"y\", uses = [@x, @y]}> : () -> ()\n"
                              "}");
  weft_symbols_destroy(symbols);
}

static void test_renaming_in_types(void) {
  module = parse("func.func private @f()\n"
                 "%0 = \"t.a\"() {uses = dense<1> : tensor<1xi8, @f>} : () -> tensor<1xi8, @f>");
  symbols = weft_symbols_create(context);
  CHECK(weft_symbols_rename(symbols, resolve("t.a", "@f"), WEFT_STR("g")));
  CHECK(uses("t.a", "dense<1> : tensor<1xi8, @g>"));
  CHECK(find_op(module, "t.a", 0)->results->type == attribute("tensor<1xi8, @g>"));
  weft_symbols_destroy(symbols);
}

static void test_visibility(void) {
  open_program();
  weft_op *user = inner_f->next;
  CHECK(weft_symbol_visibility(outer_f) == WEFT_PRIVATE && weft_symbol_visibility(inner_f) == WEFT_NESTED);
  CHECK(weft_symbol_visibility(user) == WEFT_PUBLIC && !weft_symbol_is_retained(context, user));
  CHECK(weft_symbol_is_declaration(context, outer_f) && !weft_symbol_is_declaration(context, user));
  CHECK(weft_symbol_set_visibility(context, user, WEFT_PRIVATE) && weft_symbol_visibility(user) == WEFT_PRIVATE);
  CHECK(weft_verify(context, module));
  CHECK(weft_symbol_set_visibility(context, outer_f, WEFT_PUBLIC) && !weft_func_func_sym_visibility(outer_f));
  CHECK(!weft_verify(context, module));
  weft_symbols_destroy(symbols);
}

int main(void) {
  return RUN_TESTS(test_lookup, test_renaming_a_function, test_renaming_a_table, test_refused_renaming,
                   test_renaming_in_types, test_renaming_unregistered_symbols, test_visibility);
}
