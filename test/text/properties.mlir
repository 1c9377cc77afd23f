// A declared attribute may be among the attributes, and the sizes of groups may have their old name.
// RUN: weft-opt --mlir-print-op-generic %s | FileCheck %s

// CHECK: "func.func"() <{function_type = (i1) -> (), sym_name = "f"}> ({
// CHECK: "cf.cond_br"(%arg0)[^bb1, ^bb2] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
// CHECK: "cf.cond_br"(%arg0)[^bb2, ^bb2] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
// CHECK: }) {other} : () -> ()
"func.func"() ({
^entry(%c: i1):
  "cf.cond_br"(%c)[^a, ^b] {operand_segment_sizes = array<i32: 1, 0, 0>} : (i1) -> ()
^a:
  cf.cond_br %c, ^b, ^b {operandSegmentSizes = array<i32: 1, 0, 0>}
^b:
  "func.return"() : () -> ()
}) {sym_name = "f", other, function_type = (i1) -> ()} : () -> ()
