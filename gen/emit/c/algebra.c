#include "emit/c/algebra.h"

#include "weft/internal/rules.h"

#define NAME(enumerator) #enumerator,
#define OPERATION_NAME(constant, name, parameters, result) "WEFT_OPERATION_" #constant,
static const char *const kinds[] = {WEFT_FORMULA_KINDS(NAME)};
static const char *const operations[] = {WEFT_OPERATIONS(OPERATION_NAME)};

static const char *formula(weft_c_file *self, const weft_formula *node);

static const char *formulas(weft_c_file *self, weft_formulas nodes) {
  weft_c_braces list = weft_c_line(self);
  for (uint32_t i = 0; i < nodes.count; i++)
    weft_c_item(&list, formula(self, nodes.items[i]));
  return weft_c_table(&list, "weft_formula", NULL);
}

static const char *formula(weft_c_file *self, const weft_formula *node) {
  if (!node)
    return NULL;
  weft_c_braces record = weft_c_line(self);
  weft_c_member(&record, "kind", kinds[node->kind]);
  weft_c_member(&record, "number",
                node->kind == WEFT_FORMULA_CALL ? operations[node->number] : weft_c_number(self, node->number));
  weft_c_member(&record, "op", weft_c_info(self, node->op));
  weft_c_member(&record, "arguments", formulas(self, node->arguments));
  return weft_c_pointer(&record, "weft_formula", "formula");
}

static const char *rule(weft_c_file *self, const weft_rule *declared) {
  weft_c_braces record = weft_c_line(self);
  weft_c_member(&record, "name", weft_c_string(self, declared->name));
  weft_c_member(&record, "pattern", formula(self, declared->pattern));
  weft_c_member(&record, "guard", formula(self, declared->guard));
  weft_c_member(&record, "results", formulas(self, declared->results));
  return weft_c_finish(&record);
}

const char *weft_c_algebra(weft_c_file *self, const weft_algebra *algebra) {
  if (!algebra)
    return NULL;
  weft_c_braces record = weft_c_line(self), rules = weft_c_lines(self);
  for (uint32_t i = 0; i < algebra->rules.count; i++)
    weft_c_item(&rules, rule(self, &algebra->rules.items[i]));
  weft_c_member(&record, "eval", formulas(self, algebra->eval));
  weft_c_member(&record, "strict", weft_c_mask(self, algebra->strict));
  weft_c_member(&record, "rules", weft_c_table(&rules, "weft_rule", "rules"));
  return weft_c_pointer(&record, "weft_algebra", "algebra");
}
