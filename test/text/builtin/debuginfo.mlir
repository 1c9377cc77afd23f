// RUN: weft-opt %s --allow-unregistered-dialect --mlir-print-debuginfo > %t
// RUN: FileCheck %s --match-full-lines < %t
// RUN: weft-opt %t --allow-unregistered-dialect --mlir-print-debuginfo | diff - %t
// RUN: weft-opt %s --allow-unregistered-dialect --mlir-print-debuginfo --mlir-print-local-scope \
// RUN:   | FileCheck %s --check-prefix=LOCAL --implicit-check-not=#loc
// The locations of ops are aliases that are defined after the module. Those of arguments are written in place, so what
// they use is defined before it.

// CHECK:      #loc2 = loc("f.c":1:2)
// CHECK-NEXT: #loc5 = loc("x"(#loc2))
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func @f(%arg0: i1 loc("x"(#loc2))) {
// CHECK-NEXT:     "t.op"() : () -> () loc(#loc6)
// CHECK-NEXT:     return loc(#loc4)
// CHECK-NEXT:   } loc(#loc1)
// CHECK-NEXT: } loc(#loc)
// CHECK-NEXT: #loc = loc(unknown)
// CHECK-NEXT: #loc1 = loc("later")
// CHECK-NEXT: #loc3 = loc("callee")
// CHECK-NEXT: #loc4 = loc("{{.*}}debuginfo.mlir":[[@LINE+10]]:5)
// CHECK-NEXT: #loc6 = loc(callsite(#loc3 at #loc2))

// LOCAL: func.func @f(%arg0: i1 loc("x"("f.c":1:2))) {
// LOCAL: "t.op"() : () -> () loc(callsite("callee" at "f.c":1:2))
// LOCAL: } loc("later")
#earlier = loc("f.c":1:2)
module {
  func.func @f(%x: i1 loc("x"(#earlier))) {
    "t.op"() : () -> () loc(callsite("callee" at #earlier))
    return
  } loc(#later)
} loc(unknown)
#later = loc("later")
