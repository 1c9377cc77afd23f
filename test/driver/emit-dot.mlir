// RUN: weft-opt --allow-unregistered-dialect --emit=dot %s | FileCheck %s --match-full-lines

// CHECK:      digraph {
// CHECK-NEXT:   node [shape=box, fontname=monospace];
func.func private @declared()

// CHECK-NEXT:   subgraph cluster_0 {
// CHECK-NEXT:     label="@spin";
// CHECK-NEXT:     f0_b0 [label="^bb0(%arg0: i1):\l  cf.br ^bb1(%arg0 : i1)\l"];
// CHECK-NEXT:     f0_b0 -> f0_b1;
// CHECK-NEXT:     f0_b1 [label="^bb1(%0: i1):\l  cf.cond_br %0, ^bb1(%arg0 : i1), ^bb2\l"];
// CHECK-NEXT:     f0_b1 -> f0_b1 [label="0"];
// CHECK-NEXT:     f0_b1 -> f0_b2 [label="1"];
// CHECK-NEXT:     f0_b2 [label="^bb2:\l  scf.if %0 {\l    func.call @declared() : () -> ()\l  }\l  return\l"];
// CHECK-NEXT:   }
func.func @spin(%c: i1) {
  cf.br ^loop(%c : i1)
^loop(%again: i1):
  cf.cond_br %again, ^loop(%c : i1), ^done
^done:
  scf.if %again {
    func.call @declared() : () -> ()
  }
  return
}

// CHECK-NEXT:   subgraph cluster_1 {
// CHECK-NEXT:     label="@a\"];\\N\\FF";
// CHECK-NEXT:     f1_b0 [label="^bb0:\l  \"test.end\"() {text = \"&amp;lt;\\22\"} : () -> ()\l"];
// CHECK-NEXT:   }
// CHECK-NEXT: }
module {
  func.func @"a\"];\\N\FF"() {
    "test.end"() {text = "&lt;\""} : () -> ()
  }
}
