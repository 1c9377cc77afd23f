// ir_test.c: use lists, moving, erasing, walks, cloning, locations and interning.
#include "fixture.h"

// Counts the uses of a value, and checks their links.
static int count_uses(const weft_value *value) {
  int count = 0;
  for (const weft_use *use = value->uses; use; use = use->next, count++)
    CHECK(use->value == value && *use->link == use && use - use->owner->operands < use->owner->operand_count);
  return count;
}

static weft_op *create(const char *name, weft_value_list operands) {
  return weft_op_create(context, &(weft_op_parts){.kind = weft_op_kind_named(context, weft_str_of(name)),
                                                  .operands = operands,
                                                  .result_types = ATTRS(integer(1))});
}

static void test_use_lists(void) {
  weft_value *a = create("t.a", (weft_value_list){0})->results, *b = create("t.b", (weft_value_list){0})->results;
  weft_op *user = create("t.use", VALUES(a, a, a, b));
  CHECK(count_uses(a) == 3 && count_uses(b) == 1);
  weft_use_set(&user->operands[1], b);
  CHECK(count_uses(a) == 2 && count_uses(b) == 2);
  weft_value_replace_uses(a, a);
  CHECK(count_uses(a) == 2);
  weft_value_replace_uses(a, b);
  CHECK(count_uses(a) == 0 && count_uses(b) == 4);
  CHECK(weft_op_set_operands(context, user, VALUES(a)) && count_uses(a) == 1 && count_uses(b) == 0);
  CHECK(weft_op_set_operands(context, user, VALUES(b, a, b, a, b)) && count_uses(a) == 2 && count_uses(b) == 3);
  weft_op_erase(context, user);
  CHECK(!a->uses && !b->uses);
}

static void test_memory_is_reused(void) {
  weft_value *a = create("t.a", (weft_value_list){0})->results;
  weft_op *first = create("t.use", VALUES(a));
  weft_op_erase(context, first);
  weft_op *second = create("t.other", VALUES(a));
  CHECK(second == first && count_uses(a) == 1);

  CHECK(weft_op_set_operands(context, second, VALUES(a, a)));
  const weft_use *outgrown = second->operands;
  CHECK(weft_op_set_operands(context, second, VALUES(a, a, a)));
  weft_op *third = create("t.use", VALUES(a));
  CHECK(weft_op_set_operands(context, third, VALUES(a, a)) && third->operands == outgrown && count_uses(a) == 5);
}

// The last letters of the names of the ops that a walk visits.
static weft_str trace(const weft_op *root, weft_op *first, weft_op *(*next)(const weft_op *, const weft_op *)) {
  static char letters[16];
  size_t count = 0;
  for (const weft_op *op = first; op && count < sizeof letters; op = next(root, op))
    letters[count++] = weft_op_name(op)[strlen(weft_op_name(op)) - 1];
  return (weft_str){letters, count};
}

static void test_walks(void) {
  weft_op *module = try_parse("\"t.a\"() ({}, { ^empty: ^full: \"t.b\"() ({ \"t.c\"() : () -> () }) : () -> () }, {\n"
                              "  \"t.d\"() ({}) : () -> () }) : () -> ()\n"
                              "\"t.f\"() : () -> ()");
  weft_op *a = entry_of(module)->first, *b = find_op(module, "t.b", 0);
  CHECK_TEXT(trace(module, module, weft_walk_next), "eabcdf");
  CHECK_TEXT(trace(module, weft_walk_up_first(module), weft_walk_up_next), "cbdafe");
  CHECK_TEXT(trace(module, b, weft_walk_skip), "bdf");
  CHECK_TEXT(trace(b, b, weft_walk_next), "bc");
  CHECK_TEXT(trace(a, weft_walk_up_first(a), weft_walk_up_next), "cbda");
}

static void test_moving_ops(void) {
  weft_op *module = parse("\"t.a\"() : () -> ()  \"t.b\"() : () -> ()  \"t.c\"() : () -> ()");
  weft_block *body = entry_of(module);
  weft_op *a = body->first, *b = a->next, *c = b->next;
  CHECK(weft_op_is_before(a, c) && !weft_op_is_before(c, a) && !weft_op_is_before(a, a));
  weft_op_move(c, body, a);
  weft_op_move(a, body, a);
  CHECK_TEXT(trace(module, body->first, weft_walk_next), "cab");
  CHECK(weft_op_is_before(c, a) && body->last == b && a->previous == c);
  weft_op_move(c, body, NULL);
  weft_op_detach(a);
  CHECK_TEXT(trace(module, body->first, weft_walk_next), "bc");
  CHECK(weft_op_is_before(b, c) && !b->previous && !weft_op_parent(a) && !a->next);
}

static void test_moving_and_erasing_blocks(void) {
  weft_op *module = parse("func.func @f(%a: i1) { cf.br ^exit ^dead(%b: i1): cf.cond_br %a, ^dead(%b : i1), ^exit\n"
                          "^exit: return }\n"
                          "func.func private @g(i1)");
  weft_op *f = entry_of(module)->first, *g = f->next;
  weft_block *entry = entry_of(f), *dead = entry->next, *end = dead->next;
  weft_block_move(end, entry->region, dead);
  CHECK(entry->next == end && entry->region->last == dead && dead->previous == end);
  weft_block_erase(context, dead);
  CHECK(!entry->arguments[0]->uses && end->incoming->owner == entry->last && !end->incoming->next);
  weft_region_take(weft_func_func_body(g), weft_func_func_body(f));
  CHECK(!entry_of(f) && weft_block_owner(end) == g);
  weft_op_erase(context, f);
  CHECK(weft_verify(context, module));
  CHECK_TEXT(text_of(g), "func.func private @g(%arg0: i1) {\n  cf.br ^bb1\n^bb1:  // pred: ^bb0\n  return\n}");
}

static void test_clone(void) {
  weft_op *module = parse("%outer = ub.poison : i1\n"
                          "\"t.region\"() <{p}> ({\n"
                          "  cf.br ^define\n"
                          "^use(%x: i1):\n"
                          "  \"t.use\"(%late, %outer, %x) : (i1, i1, i1) -> ()\n"
                          "^define:\n"
                          "  %late = arith.constant true\n"
                          "  cf.br ^use(%late : i1)\n"
                          "}) {extra} : () -> ()");
  weft_op *op = entry_of(module)->last, *use = find_op(op, "t.use", 0);
  weft_value *late = use->operands[0].value, *outer = use->operands[1].value;
  CHECK(weft_value_set_name(context, late, string("late")));

  weft_op *copy = weft_op_clone(context, op), *copied_use = find_op(copy, "t.use", 0);
  CHECK(!copy->block && copy->loc == op->loc && copy->extra == op->extra && weft_op_attr(copy, WEFT_STR("p")));
  CHECK(weft_value_op(copied_use->operands[0].value) == find_op(copy, "arith.constant", 0));
  CHECK(weft_value_name(context, copied_use->operands[0].value) == string("late"));
  CHECK(copied_use->operands[2].value == copied_use->block->arguments[0]);
  CHECK(weft_cf_br_dest(find_op(copy, "cf.br", 1)) == copied_use->block);
  CHECK(count_uses(late) == 2 && count_uses(outer) == 2 && !use->block->incoming->next);

  const weft_attr *before = weft_attr_string(context, text_of(module));
  weft_op_move(copy, op->block, op);
  weft_op_erase(context, op);
  CHECK(weft_verify(context, module) && count_uses(outer) == 1);
  CHECK_TEXT(text_of(module), weft_attr_bytes(before).data);
}

static void test_failed_parse_changes_nothing(void) {
  weft_op *module = parse("%a = ub.poison : i1");
  const weft_source *source = weft_source_add(context, "more", WEFT_STR("%b = ub.poison : i8\ncf.assert %c, \"\""));
  CHECK(!weft_parse_source(context, source, entry_of(module)));
  CHECK_TEXT(text_of(module), "module {\n  %0 = ub.poison : i1\n}");
}

// What no text can express.
static void test_verifying_broken_ir(void) {
  weft_op *module = parse("func.func @f(%a: i1) { cf.assert %a, \"\" cf.br ^exit ^exit: return }");
  weft_op *check = find_op(module, "cf.assert", 0), *branch = check->next;
  weft_edge_set(weft_op_edges(branch).items, entry_of(module));
  CHECK(!weft_verify(context, branch));
  CHECK_TEXT(weft_str_of(last_error), "'cf.br' op has a successor that is not a block of its region");
  weft_use_set(check->operands, create("t.detached", (weft_value_list){0})->results);
  CHECK(!weft_verify(context, check));
  CHECK_TEXT(weft_str_of(last_error), "'cf.assert' op has an operand that nothing in the IR defines");
}

static void test_attributes_by_name(void) {
  weft_op *module = parse("func.func private @f() attributes {t.a}  \"t.op\"() <{p = 1}> : () -> ()");
  weft_op *f = entry_of(module)->first, *unknown = f->next;
  CHECK(weft_op_attr(f, WEFT_STR("sym_name")) == string("f") && !weft_op_attr(f, WEFT_STR("t.b")));
  CHECK(weft_op_set_attr(context, f, WEFT_STR("no_inline"), weft_attr_unit(context)) && weft_func_func_no_inline(f));
  CHECK(weft_op_set_attr(context, f, WEFT_STR("t.a"), NULL) && !f->extra);
  CHECK(weft_op_set_attr(context, unknown, WEFT_STR("p"), string("x")));
  CHECK(weft_op_set_attr(context, unknown, WEFT_STR("q"), string("y")));
  CHECK_TEXT(text_of(unknown), "\"t.op\"() <{p = \"x\"}> {q = \"y\"} : () -> ()");
}

static void test_locations(void) {
  parse("// an earlier source");
  weft_op *module = parse("\r\n  %a = ub.poison : i1\r\n%b = ub.poison : i1 loc(callsite(\"g\" at \"a.c\":7:3))");
  weft_op *a = entry_of(module)->first, *b = a->next;
  weft_position position = weft_loc_position(context, weft_value_loc(a->results));
  CHECK(strcmp(position.file, "input") == 0 && position.line == 2 && position.column == 8);
  CHECK_TEXT(position.line_text, "  %a = ub.poison : i1");
  CHECK(weft_loc_attr(context, a->loc) == weft_attr_file_loc(context, "input", 2, 8));
  position = weft_loc_position(context, b->loc);
  CHECK(strcmp(position.file, "a.c") == 0 && position.line == 7 && position.column == 3 && !position.line_text.data);
  const weft_attr *named = attribute("loc(\"name\")");
  CHECK(weft_loc_attr(context, weft_loc_of_attr(context, named)) == named);
  CHECK(weft_loc_of_attr(context, attribute("loc(unknown)")) == WEFT_LOC_UNKNOWN);
  CHECK(!weft_loc_position(context, WEFT_LOC_UNKNOWN).file);
}

// It would take minutes if each position cost the length of its line.
static void test_positions_on_a_long_line(void) {
  static char line[1 << 22];
  memset(line, ' ', sizeof line);
  const weft_source *source = weft_source_add(context, "long", (weft_str){line, sizeof line});
  bool are_right = true;
  for (uint32_t i = 0; i < sizeof line; i += 4) {
    weft_position position = weft_loc_position(context, source->start + i);
    are_right &= position.column == i + 1 && position.line_text.size == sizeof line;
  }
  CHECK(are_right);
}

// Nor may a position cost the number of sources, of which --split-input-file makes one for each piece.
static void test_positions_among_many_sources(void) {
  weft_source_add(context, "pieces", WEFT_STR("one\ntwo"));
  for (int i = 0; i < 20000; i++)
    weft_source_add(context, "pieces", WEFT_STR(""));
  weft_loc known = weft_loc_of_attr(context, weft_attr_file_loc(context, "pieces", 2, 1));
  weft_loc past_end = weft_loc_of_attr(context, weft_attr_file_loc(context, "pieces", 3, 1));
  CHECK_TEXT(weft_loc_position(context, known).line_text, "two");
  bool has_text = false;
  for (int i = 0; i < 1000000; i++)
    has_text |= weft_loc_position(context, past_end).line_text.data != NULL;
  CHECK(!has_text);
}

static void test_interning(void) {
  const weft_type *i8 = integer(8);
  CHECK(i8 == attribute("i8") && i8 != weft_type_integer(context, 8, WEFT_SIGNED));
  CHECK(weft_attr_integer(context, i8, -1) == weft_attr_integer(context, i8, 255));
  CHECK(weft_type_function(context, ATTRS(i8), ATTRS(i8, i8)) == attribute("(i8) -> (i8, i8)"));
  CHECK(weft_type_function(context, ATTRS(i8, i8), ATTRS(i8)) != attribute("(i8) -> (i8, i8)"));
  CHECK(weft_attr_string(context, WEFT_STR("a\0b")) != string("a"));
  CHECK(weft_dict_with(context, attribute("{b, c}"), string("a"), i8) == attribute("{c, a = i8, b}"));
  CHECK(!weft_attr_array(context, ATTRS(i8, NULL)));

  enum { COUNT = 3000 }; // enough to make the table grow
  static const weft_attr *numbers[COUNT];
  for (int i = 0; i < COUNT; i++)
    numbers[i] = weft_attr_integer(context, integer(32), i);
  for (int i = 0; i < COUNT; i++)
    CHECK(numbers[i] == weft_attr_integer(context, integer(32), i) && weft_attr_int(numbers[i]) == i);
}

// The generic form tells a reader of no default dialect, so the ops inside it keep their prefix.
static void test_default_dialect_of_generic_op(void) {
  static const weft_region_info region = {.flags = 1 << WEFT_REGION_UNTERMINATED};
  static const weft_field body = {.name = "body", .region = &region};
  static const weft_syntax nothing = {.kind = WEFT_SYNTAX_END};
  static const weft_op_info outer = {.definition = {.name = "d.outer", .traits = WEFT_TRAIT_DEFAULT_DIALECT},
                                     .regions = {&body, 1, 0, 0}},
                            inner = {.definition = {.name = "d.inner", .syntax = &nothing}};
  static const weft_op_info *const ops[] = {&outer, &inner};
  static const weft_dialect_info dialect = {.name = "d", .ops = {ops, 2}};
  const char *text = "\"d.outer\"() ({\n  d.inner\n}) : () -> ()";
  CHECK(weft_context_add_dialect(context, &dialect));
  CHECK_TEXT(text_of(entry_of(parse(text))->first), text);
  CHECK(!try_parse("d.outer {}\n"));
  CHECK_TEXT(weft_str_of(last_error), "'d.outer' has no custom form; write it in the generic one");
  CHECK(!weft_context_add_dialect(context, &(weft_dialect_info){.name = "d"}));
  CHECK_TEXT(weft_str_of(last_error), "two different dialects are called 'd'");
}

// The checks that no op of the standard dialects can fail.
static void test_verifying_looser_ops(void) {
  static const weft_constraint any = {WEFT_IS_KIND, .summary = "anything", .kinds = ~UINT64_C(0)};
  static const weft_field fields[] = {{.name = "name", .constraint = &any},
                                      {.name = "visibility", .cardinality = WEFT_OPTIONAL, .constraint = &any}};
  static const weft_trait_info *const traits[] = {&weft_builtin_symbol_table_info};
  static const weft_symbol_info symbol = {.name = 0, .visibility = 1};
  static const weft_op_info named = {.definition = {.name = "d.named", .slots = {fields, 2, 1, 1}},
                                     .results = {&fields[1], 1, 1, 0},
                                     .symbol = &symbol},
                            table = {.definition = {.name = "d.table", .all_traits = {traits, 1}}};
  static const weft_op_info *const ops[] = {&named, &table};
  static const weft_dialect_info dialect = {.name = "d", .ops = {ops, 2}};
  static const char *const cases[][2] = {
      {"\"d.named\"() <{name = \"a\"}> : () -> (i1, i1)", "'d.named' op must have at most 1 result, but has 2"},
      {"\"d.named\"() <{name = \"a\", visibility = \"secret\"}> : () -> ()",
       "'d.named' op has a visibility that is not \"public\", \"private\" or \"nested\""},
      {"\"d.table\"() : () -> ()", "'d.table' op must have one block, as it is a symbol table"},
  };
  CHECK(weft_context_add_dialect(context, &dialect));
  for (size_t i = 0; i < WEFT_COUNT(cases); i++) {
    CHECK(!weft_verify(context, try_parse(cases[i][0])));
    CHECK_TEXT(weft_str_of(last_error), cases[i][1]);
  }
}

int main(void) {
  return RUN_TESTS(test_use_lists, test_memory_is_reused, test_walks, test_moving_ops, test_moving_and_erasing_blocks,
                   test_clone, test_failed_parse_changes_nothing, test_verifying_broken_ir, test_attributes_by_name,
                   test_locations, test_positions_on_a_long_line, test_positions_among_many_sources, test_interning,
                   test_default_dialect_of_generic_op, test_verifying_looser_ops);
}
