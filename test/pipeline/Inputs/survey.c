// survey.c: a pass that asks for each analysis, through the public headers alone.
#include "probe.def.h"

#include "func.def.h"
#include "weft/analysis.h"
#include "weft/symbol.h"

static bool survey(weft_pass *pass, const weft_symbol_uses *uses, const weft_call_node *node) {
  const weft_region *body = weft_func_func_body(node->callable);
  weft_dominance tree = weft_pass_dominance(pass, body);
  if (!tree.nodes)
    return false;
  unsigned use_count = 0, dominators = 0;
  for (const weft_symbol_use *use = weft_symbol_uses_of(uses, node->callable); use; use = use->next_of_symbol)
    use_count++;
  for (const weft_block *block = body->first; block; block = block->next)
    dominators += weft_dominates(tree, block, body->last);
  weft_report(pass->context, WEFT_REMARK, node->callable->loc, "%s: uses %u, callees %u, recursive %d, dominators %u",
              weft_attr_bytes(weft_symbol_name(node->callable)).data, use_count, (unsigned)node->callees.count,
              node->is_recursive, dominators);
  return true;
}

bool weft_probe_survey_run(weft_pass *pass) {
  const weft_symbol_uses *uses = weft_pass_symbol_uses(pass);
  const weft_call_graph *graph = weft_pass_call_graph(pass, &weft_builtin_callable_info);
  if (!uses || !graph)
    return false;
  weft_call_nodes nodes = weft_call_graph_bottom_up(graph);
  for (uint32_t i = 0; i < nodes.count; i++)
    if (!survey(pass, uses, nodes.items[i]))
      return false;
  pass->changed_nothing = true;
  return true;
}
