// RUN: weft-opt %s --strip-debuginfo --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s
// CHECK:      func.func @f(%arg0: i32 loc(unknown)) attributes {note.origin = loc("kept":1:1)} {
// CHECK-NEXT:   return loc(unknown)
// CHECK-NEXT: } loc(unknown)
// CHECK-NEXT: } loc(unknown)
func.func @f(%x: i32 loc("x")) attributes {note.origin = loc("kept":1:1)} {
  return loc("a":2:3)
}
