// probe.c: the passes of probe.def.
#include "probe.def.h"

#include "rewrite/analysis.h"
#include "weft/symbol.h"
#include "weft/verify.h"

#include <stdio.h>

bool weft_probe_stamp_run(weft_pass *pass) {
  const weft_fields *options = &weft_probe_stamp_info.definition.slots;
  for (uint32_t i = 0; i < options->count; i++) {
    char name[64];
    snprintf(name, sizeof name, "probe.%s", options->items[i].name);
    if (!weft_op_set_attr(pass->context, pass->op, weft_str_of(name), pass->options->children[i]))
      return false;
  }
  return true;
}

// Uses each thing that workers share.
bool weft_probe_visit_run(weft_pass *pass) {
  weft_context *context = pass->context;
  const weft_attr *name = weft_symbol_name(pass->op);
  for (weft_op *op = weft_walk_next(pass->op, pass->op); op; op = weft_walk_next(pass->op, op)) {
    op->loc = weft_loc_of_attr(context, weft_loc_attr(context, op->loc));
    const weft_attr *line =
        weft_attr_integer(context, weft_type_index(context), weft_loc_position(context, op->loc).line);
    if (!line || !weft_op_set_attr(context, op, WEFT_STR("probe.line"), line) ||
        !weft_op_kind_named(context, weft_attr_bytes(name)) ||
        (op->result_count && !weft_value_set_name(context, op->results, name)))
      return false;
  }
  weft_report(context, WEFT_REMARK, pass->op->loc, "visited %s", weft_attr_bytes(name).data);
  return !weft_op_attr(pass->op, WEFT_STR("probe.fail")) || weft_op_error(context, pass->op, "is marked to fail");
}

bool weft_probe_behead_run(weft_pass *pass) {
  weft_op_erase(pass->context, weft_func_func_body(pass->op)->first->last);
  return true;
}

bool weft_probe_misname_run(weft_pass *pass) {
  char name[64];
  snprintf(name, sizeof name, "%s_new", weft_attr_bytes(weft_symbol_name(pass->op)).data);
  const weft_attr *attr = weft_attr_string(pass->context, weft_str_of(name));
  return attr && weft_op_set_attr(pass->context, pass->op, WEFT_STR("sym_name"), attr);
}

bool weft_probe_analyse_and_keep_run(weft_pass *pass) {
  weft_report(pass->context, WEFT_REMARK, pass->op->loc, "dominance is %s",
              pass->analyses->cached[WEFT_ANALYSIS_DOMINANCE].result ? "cached" : "new");
  return weft_pass_dominance(pass, weft_func_func_body(pass->op)).nodes != NULL;
}

bool weft_probe_analyse_run(weft_pass *pass) {
  pass->changed_nothing = !weft_probe_analyse_changes(pass->options);
  return weft_probe_analyse_and_keep_run(pass);
}

bool weft_probe_tabulate_run(weft_pass *pass) {
  weft_report(pass->context, WEFT_REMARK, pass->op->loc, "a table");
  return true;
}
