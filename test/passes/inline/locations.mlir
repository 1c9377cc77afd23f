// RUN: weft-opt --inline='default-pipeline=' --mlir-print-debuginfo --mlir-print-local-scope %s | FileCheck %s

func.func private @leaf(%a: i32) {
  %r = arith.muli %a, %a : i32 loc("product")
  cf.br ^exit(%r : i32) loc(callsite("macro" at "use"))
^exit(%x: i32 loc("x")):
  return loc("return")
}
func.func private @middle(%a: i32) {
  call @leaf(%a) : (i32) -> () loc("inner")
  return
}
// CHECK-LABEL: func.func @top(
// CHECK-NEXT:    arith.muli {{.*}} loc(callsite("product" at callsite("inner" at "outer")))
// CHECK-NEXT:    cf.br {{.*}} loc(callsite("macro" at callsite("use" at callsite("inner" at "outer"))))
// CHECK-NEXT:  ^bb1({{.*}} loc(callsite("x" at callsite("inner" at "outer"))))
// CHECK-NEXT:    cf.br ^bb2 loc(callsite("return" at callsite("inner" at "outer")))
func.func @top(%a: i32) {
  call @middle(%a) : (i32) -> () loc("outer")
  return
}
// CHECK-LABEL: func.func @from_nowhere(
// CHECK-NEXT:    arith.muli {{.*}} loc("product")
func.func @from_nowhere(%a: i32) {
  call @leaf(%a) : (i32) -> () loc(unknown)
  return
}
