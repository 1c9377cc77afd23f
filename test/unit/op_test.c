// op_test.c: generated builders and accessors, traits, interfaces, effects and the poison matcher.
#include "fixture.h"
#include "scf.def.h"
#include "weft/ub.h"

static void test_builders(void) {
  const weft_type *i1 = integer(1), *i8 = integer(8), *type = weft_type_function(context, ATTRS(i1, i8), ATTRS(i8));
  weft_op *module = parse("");
  weft_builder at = {.context = context, .block = entry_of(module)};
  weft_op *f = weft_func_func_build(&at, NULL, NULL, string("f"), type, NULL, NULL);
  weft_block *entry = weft_block_create(context, weft_func_func_body(f));
  weft_block *end = weft_block_create(context, weft_func_func_body(f));
  weft_value *c = weft_block_add_argument(context, entry, i1, 0), *n = weft_block_add_argument(context, entry, i8, 0);
  weft_value *result = weft_block_add_argument(context, end, i8, 0);

  at.block = entry;
  weft_op *callee = weft_func_constant_build(&at, weft_attr_symbol(context, string("f")), type);
  weft_op *call = weft_func_call_indirect_build(&at, NULL, NULL, weft_func_constant_result(callee), VALUES(c, n));
  weft_op *branch = weft_cf_cond_br_build(&at, c, NULL, end, VALUES(n), end, VALUES(call->results));
  at.next = branch;
  weft_op *sum = weft_arith_addi_build(&at, n, weft_ub_poison_result(weft_ub_poison_build(&at, NULL, i8)), NULL);
  weft_func_return_build(&(weft_builder){.context = context, .block = end}, VALUES(result));

  CHECK(weft_verify(context, module));
  CHECK_TEXT(text_of(f), "func.func @f(%arg0: i1, %arg1: i8) -> i8 {\n"
                         "  %f = constant @f : (i1, i8) -> i8\n"
                         "  %0 = call_indirect %f(%arg0, %arg1) : (i1, i8) -> i8\n"
                         "  %1 = ub.poison : i8\n"
                         "  %2 = arith.addi %arg1, %1 : i8\n"
                         "  cf.cond_br %arg0, ^bb1(%arg1 : i8), ^bb1(%0 : i8)\n"
                         "^bb1(%3: i8):  // 2 preds: ^bb0, ^bb0\n"
                         "  return %3 : i8\n"
                         "}");
  CHECK(weft_func_func_parameters(f).count == 2 && weft_func_func_function_type(f) == type);
  CHECK(weft_cf_cond_br_condition(branch) == c && weft_cf_cond_br_false_dest(branch) == end);
  CHECK(weft_operands_first(weft_cf_cond_br_false_operands(branch)) == call->results);
  CHECK(weft_arith_addi_lhs(sum) == n && weft_func_call_indirect_operands(call).count == 2);

  CHECK(!weft_arith_addi_build(&at, n, NULL, NULL) && !weft_ub_poison_build(&at, NULL, NULL));
  CHECK(!weft_cf_br_build(&at, NULL, VALUES(n)));
  CHECK(!weft_op_build(&at, &weft_scf_yield_info, &(weft_op_fields){0})); // not registered
  CHECK(branch->previous == sum);
}

static void test_functions_and_calls(void) {
  weft_op *module = parse("func.func private @g(i1 {t.in}) attributes {no_inline}\n"
                          "func.func @f(%a: i1, %p: (i1) -> ()) {\n"
                          "  call @g(%a) {no_inline} : (i1) -> ()\n"
                          "  call_indirect %p(%a) : (i1) -> ()\n"
                          "  return\n"
                          "}");
  weft_op *g = entry_of(module)->first, *f = g->next, *direct = entry_of(f)->first, *indirect = direct->next;
  weft_value *a = entry_of(f)->arguments[0], *p = entry_of(f)->arguments[1];
  CHECK(weft_op_implements(f, &weft_builtin_func_like_info) && weft_op_implements(f, &weft_builtin_callable_info));
  CHECK(!weft_op_implements(f, &weft_builtin_call_like_info) && !weft_builtin_callable_body(context, direct));
  CHECK(weft_builtin_callable_function_type(context, g) == p->type);
  CHECK(weft_builtin_callable_body(context, f) == weft_func_func_body(f));
  CHECK(weft_builtin_callable_no_inline(context, g) && !weft_builtin_callable_no_inline(context, f));
  CHECK(weft_builtin_func_like_arg_attrs(context, g) == attribute("[{t.in}]"));
  CHECK(!weft_builtin_func_like_res_attrs(context, g));

  CHECK(weft_builtin_call_like_callee(context, direct) == attribute("@g"));
  CHECK(!weft_builtin_call_like_callee_value(context, direct) && weft_builtin_call_like_no_inline(context, direct));
  CHECK(weft_builtin_call_like_callee_value(context, indirect) == p);
  CHECK(!weft_builtin_call_like_callee(context, indirect) && !weft_builtin_call_like_no_inline(context, indirect));
  CHECK(weft_operands_first(weft_builtin_call_like_arguments(context, direct)) == a);
  CHECK(weft_operands_first(weft_builtin_call_like_arguments(context, indirect)) == a);
}

static weft_op *parse_branch(const char *branch) {
  char text[512];
  snprintf(text, sizeof text,
           "func.func @f(%%c: i1, %%n: i8) {\n"
           "  %%yes = arith.constant true  %%no = arith.constant false  %%poison = ub.poison : i1\n"
           "  %%five = arith.constant 5 : i8  %%minus = arith.constant -1 : i8\n"
           "  %s\n"
           "^a: return  ^b(%%x: i8): return }",
           branch);
  return entry_of(entry_of(parse(text))->first)->last;
}

static void test_taken_successor(void) {
  static const struct {
    const char *branch;
    int64_t taken;
  } cases[] = {
      {"cf.br ^a", 0},
      {"cf.cond_br %yes, ^a, ^a", 0},
      {"cf.cond_br %no, ^a, ^a", 1},
      {"cf.cond_br %c, ^a, ^a", -1},
      {"cf.cond_br %poison, ^a, ^a", -1},
      {"cf.switch %n : i8, [default: ^a]", 0},
      {"cf.switch %n : i8, [default: ^a, 5: ^a]", -1},
      {"cf.switch %five : i8, [default: ^a, 4: ^a]", 0},
      {"cf.switch %five : i8, [default: ^a, 4: ^a, 5: ^a, 5: ^a]", 2},
      {"cf.switch %minus : i8, [default: ^a, 255: ^a]", 1},
      {"cf.switch %poison : i1, [default: ^a, 0: ^a, 1: ^a]", -1},
      {"return", -1},
  };
  for (size_t i = 0; i < WEFT_COUNT(cases); i++)
    if (!CHECK(weft_builtin_branch_like_taken(context, parse_branch(cases[i].branch)) == cases[i].taken))
      fprintf(stderr, "  for %s\n", cases[i].branch);
}

static void test_branches(void) {
  weft_op *weighted = parse_branch("cf.cond_br %c weights([3, 1]), ^a, ^a");
  CHECK(weft_builtin_weighted_branch_weights(context, weighted) == attribute("array<i32: 3, 1>"));
  CHECK(!weft_builtin_weighted_branch_weights(context, parse_branch("cf.cond_br %c, ^a, ^a")));

  weft_op *op = parse_branch("cf.switch %n : i8, [default: ^b(%n : i8), 1: ^b(%five : i8), 2: ^a, 3: ^b(%n : i8)]");
  const weft_value *passed[] = {op->operands[1].value, op->operands[2].value, NULL, op->operands[3].value};
  uint32_t count = 0;
  for (weft_branch branch = {.op = op}; weft_branch_next(&branch) && CHECK(count < 4); count++)
    CHECK(branch.edge == &weft_op_edges(op).items[count] && weft_operands_first(branch.operands) == passed[count]);
  CHECK(count == 4);
}

static void test_effects_and_scopes(void) {
  CHECK(weft_context_add_dialect(context, &weft_scf_dialect));
  weft_op *module = parse("func.func @f(%c: i1) {\n"
                          "  scf.if %c { %p = ub.poison : i1 }\n"
                          "  scf.if %c { scf.if %c { cf.assert %c, \"\" } }\n"
                          "  scf.if %c { func.call @f(%c) : (i1) -> () }\n"
                          "  \"t.unknown\"() : () -> ()\n"
                          "}");
  const uint32_t all = (1U << WEFT_EFFECT_RECURSIVE) - 1;
  weft_op *f = entry_of(module)->first, *check = find_op(f, "cf.assert", 0);
  CHECK(weft_op_effects(find_op(f, "scf.if", 0)) == 0);
  CHECK(weft_op_effects(check) == 1U << WEFT_EFFECT_WRITE);
  CHECK(weft_op_effects(find_op(f, "scf.if", 1)) == 1U << WEFT_EFFECT_WRITE);
  CHECK(weft_op_effects(find_op(f, "scf.if", 3)) == all && weft_op_effects(find_op(f, "t.unknown", 0)) == all);

  CHECK(weft_op_ancestor(check, &weft_builtin_automatic_allocation_scope_info) == f);
  CHECK(!weft_op_ancestor(f, &weft_builtin_automatic_allocation_scope_info));
  CHECK(weft_op_ancestor(check, &weft_builtin_affine_scope_info) == f);
  CHECK(weft_op_ancestor(check, &weft_builtin_symbol_table_info) == module);
  CHECK(weft_op_has_trait(find_op(f, "scf.yield", 0), &weft_builtin_terminator_info)); // through ReturnLike
}

static void test_poison_matcher(void) {
  weft_op *module = parse("func.func @f(%a: i1) {\n"
                          "  %p = ub.poison : i1\n"
                          "  %c = arith.constant true\n"
                          "  %u = \"t.not_constant\"() <{value = #ub.poison}> : () -> i1\n"
                          "  ub.unreachable\n"
                          "}");
  weft_block *body = entry_of(entry_of(module)->first);
  const weft_attr *poison = weft_ub_poison_attr_get(context);
  CHECK(weft_ub_match_attr(poison) == poison && !weft_ub_match_attr(attribute("#arith.overflow<none>")));
  CHECK(weft_ub_match_op(body->first) == poison && weft_ub_match_value(body->first->results) == poison);
  for (const weft_op *op = body->first->next; op; op = op->next)
    CHECK(!weft_ub_match_op(op));
  CHECK(!weft_ub_match_value(body->arguments[0]));
  CHECK(!weft_ub_match_attr(NULL) && !weft_ub_match_op(NULL) && !weft_ub_match_value(NULL));

  CHECK(weft_op_set_attr(context, body->first, WEFT_STR("value"), NULL) && weft_ub_match_op(body->first) == poison);

  static const weft_implementation implementation = {.interface = &weft_ub_poison_attr_interface_info};
  static const weft_attr_info partial = {.definition = {.name = "t.partial", .implementations = {&implementation, 1}}};
  const weft_attr *other = weft_attr_create(context, &partial, NULL);
  CHECK(other &&
        weft_ub_match_op(weft_ub_poison_build(&(weft_builder){.context = context}, other, integer(1))) == other);
}

int main(void) {
  return RUN_TESTS(test_builders, test_functions_and_calls, test_taken_successor, test_branches,
                   test_effects_and_scopes, test_poison_matcher);
}
