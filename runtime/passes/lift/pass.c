// pass.c: lift-cf-to-scf, which turns the branches in functions into structured control flow.
//
// Each region of several blocks is lifted by itself, innermost first, in the three steps that graph.h lists.
#include "weft/pass.h"
#include "builtin.def.h"
#include "ir/context.h"
#include "passes/lift/graph.h"
#include "scf.def.h"
#include "weft/text.h"

bool weft_lift_report_depth(weft_context *context, weft_loc loc) {
  return weft_error(context, loc, "lifting would nest regions past the limit of %d levels", WEFT_NESTING_LIMIT);
}

// Checks that the regions of an op which is inside `depth` others stay within the limit.
static bool check_depth(weft_context *context, const weft_op *op, uint32_t depth) {
  weft_regions regions = weft_op_regions(op);
  for (uint32_t i = 0; i < regions.count; i++) {
    if (regions.items[i].first && depth >= WEFT_NESTING_LIMIT)
      return weft_lift_report_depth(context, op->loc);
    for (const weft_block *block = regions.items[i].first; block; block = block->next)
      for (const weft_op *inner = block->first; inner; inner = inner->next)
        if (!check_depth(context, inner, depth + 1))
          return false;
  }
  return true;
}

static uint32_t depth_of(const weft_op *op) {
  uint32_t depth = 0;
  for (op = weft_op_parent(op); op; op = weft_op_parent(op))
    depth++;
  return depth;
}

bool weft_lift_region(weft_context *context, weft_region *region) {
  weft_arena arena = {.heap = &context->heap};
  weft_lift_graph graph = {.context = context, .arena = &arena, .region = region};
  bool lifted = weft_lift_read_graph(&graph) && weft_lift_find_loops(&graph) && weft_lift_structure(&graph);
  weft_arena_free(&arena);
  return lifted;
}

bool weft_lift_check_depth(weft_context *context, const weft_op *op) { return check_depth(context, op, depth_of(op)); }

static bool lift_function(weft_pass *pass, weft_op *function) {
  bool changed = false;
  for (weft_op *op = weft_walk_up_first(function); op; op = weft_walk_up_next(function, op)) {
    weft_regions regions = weft_op_regions(op);
    for (uint32_t i = 0; i < regions.count; i++) {
      if (regions.items[i].first == regions.items[i].last)
        continue;
      changed = true;
      if (!weft_lift_region(pass->context, &regions.items[i]))
        return false;
    }
  }
  pass->changed_nothing &= !changed;
  return !changed || weft_lift_check_depth(pass->context, function);
}

bool weft_scf_lift_cf_to_scf_run(weft_pass *pass) {
  pass->changed_nothing = true;
  for (weft_op *op = pass->op; op;) {
    bool is_function = weft_op_implements(op, &weft_builtin_func_like_info);
    if (is_function && !lift_function(pass, op))
      return false;
    op = is_function ? weft_walk_skip(pass->op, op) : weft_walk_next(pass->op, op);
  }
  return true;
}
