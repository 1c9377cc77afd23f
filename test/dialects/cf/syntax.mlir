// RUN: weft-opt %s | FileCheck %s --match-full-lines
// RUN: weft-opt --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC
// RUN: weft-opt --mlir-print-op-generic %s | weft-opt | FileCheck %s --match-full-lines

func.func @f(%c: i1, %n: i8) {
  // CHECK: cf.assert %arg0, "a\0Ab" {note}
  // GENERIC: "cf.assert"(%arg0) <{msg = "a\0Ab"}> {note} : (i1) -> ()
  cf.assert %c, "a\nb" {note}
  // CHECK-NEXT: cf.br ^bb1(%arg0, %arg1 : i1, i8)
  // GENERIC-NEXT: "cf.br"(%arg0, %arg1)[^bb1] : (i1, i8) -> ()
  cf.br ^pair(%c, %n : i1, i8)
^pair(%x: i1, %y: i8):
  // CHECK: cf.cond_br %0 weights([3, 0]), ^bb2, ^bb3(%1 : i8)
  // GENERIC: "cf.cond_br"(%0, %1)[^bb2, ^bb3]
  // GENERIC-SAME: <{branch_weights = array<i32: 3, 0>, operandSegmentSizes = array<i32: 1, 0, 1>}>
  cf.cond_br %x weights([3, 0]), ^none, ^one(%y : i8)
^none:
  // CHECK:      cf.switch %arg1 : i8, [
  // CHECK-NEXT:   default: ^bb2,
  // CHECK-NEXT:   255: ^bb1(%arg0, %arg1 : i1, i8),
  // CHECK-NEXT:   16: ^bb3(%1 : i8)
  // CHECK-NEXT: ]
  // GENERIC: "cf.switch"(%arg1, %arg0, %arg1, %1)[^bb2, ^bb1, ^bb3] <{case_operand_segments = array<i32: 2, 1>,
  // GENERIC-SAME: case_values = dense<[-1, 16]> : vector<2xi8>, operandSegmentSizes = array<i32: 1, 0, 3>}>
  cf.switch %n : i8, [default: ^none, -1: ^pair(%c, %n : i1, i8), 0x10: ^one(%y : i8)]
^one(%z: i8):
  // CHECK:      cf.switch %2 : i8, [
  // CHECK-NEXT:   default: ^bb4]
  cf.switch %z : i8, [default: ^unweighted]
^unweighted:
  // CHECK: cf.cond_br %arg0 weights([]), ^bb2, ^bb2
  cf.cond_br %c weights([]), ^none, ^none
}
