// Each label lists its predecessors in order, once for each edge.
// RUN: weft-opt %s | FileCheck %s --match-full-lines --strict-whitespace

func.func @f(%c: i1) {
  cf.cond_br %c, ^loop, ^once
//      CHECK:  ^bb1:  // no predecessors
^dead:
  cf.br ^loop
//      CHECK:  ^bb2:  // 4 preds: ^bb0, ^bb1, ^bb2, ^bb2
^loop:
  cf.cond_br %c, ^loop, ^loop
//      CHECK:  ^bb3:  // pred: ^bb0
^once:
  return
}
