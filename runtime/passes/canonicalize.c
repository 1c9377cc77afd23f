// canonicalize.c: the pass that runs the greedy driver.
#include "builtin.def.h"

#include "rewrite/canonicalize.h"
#include "weft/pass.h"

// What `max-iterations=-1` comes to. There is always a limit, as a cycle in a graph region may never settle.
enum { MOST_ROUNDS = 1000 };

bool weft_builtin_canonicalize_run(weft_pass *pass) {
  int64_t rounds = weft_builtin_canonicalize_max_iterations(pass->options);
  int64_t rewrites = weft_builtin_canonicalize_max_num_rewrites(pass->options);
  weft_builtin_region_simplify level = weft_builtin_canonicalize_region_simplify(pass->options);
  weft_canonicalize_options options = {.is_bottom_up = !weft_builtin_canonicalize_top_down(pass->options),
                                       .keeps_dead_cycles = level == WEFT_BUILTIN_REGION_SIMPLIFY_DISABLED,
                                       .merges_blocks = level == WEFT_BUILTIN_REGION_SIMPLIFY_AGGRESSIVE,
                                       .max_rounds = rounds < 0 ? MOST_ROUNDS : (uint64_t)rounds,
                                       .max_rewrites = rewrites < 0 ? UINT64_MAX : (uint64_t)rewrites};
  weft_canonicalize_result result = weft_canonicalize(pass->context, pass->op, options);
  pass->changed_nothing = result == WEFT_CANONICALIZE_UNCHANGED;
  if (result == WEFT_CANONICALIZE_STOPPED && weft_builtin_canonicalize_test_convergence(pass->options))
    return weft_error(pass->context, pass->op->loc, "'canonicalize' did not converge within max-iterations=%lld",
                      (long long)options.max_rounds);
  return result != WEFT_CANONICALIZE_FAILED;
}
