// The generic form of an op that no dialect knows: every part, and none.
// RUN: weft-opt --allow-unregistered-dialect %s | FileCheck %s --match-full-lines --strict-whitespace
// RUN: weft-opt --allow-unregistered-dialect %s | weft-opt --allow-unregistered-dialect \
// RUN:   | FileCheck %s --match-full-lines --strict-whitespace

//      CHECK:  "t.bare"() : () -> ()
"t.bare" ( ) {} : ( ) -> ( )
// CHECK-NEXT:  %0 = "t.one"() <[1, 2]> {a, b = 1 : i64} : () -> i32
%x = "t.one"() <[1, 2]> {b = 1, a} : () -> (i32)
// CHECK-NEXT:  %1 = "t.function"(%0, %0) : (i32, i32) -> (() -> i1)
%f = "t.function"(%x, %x) : (i32, i32) -> (() -> i1)
// CHECK-NEXT:  "t.\22quoted\22"() : () -> ()
"t.\"quoted\""() : () -> ()
// CHECK-NEXT:  "func"() : () -> ()
"func"() : () -> () // with no dot, it is not an op of that dialect
// CHECK-NEXT:  "t.regions"() <{p}> ({
// CHECK-NEXT:  }, {
// CHECK-NEXT:  ^bb0:
// CHECK-NEXT:  }, {
// CHECK-NEXT:  ^bb0(%arg0: i1):
// CHECK-NEXT:    "t.jump"(%arg0)[^bb1, ^bb1] : (i1) -> ()
// CHECK-NEXT:  ^bb1:  // 2 preds: ^bb0, ^bb0
// CHECK-NEXT:    "t.end"() : () -> ()
// CHECK-NEXT:  }) {z} : () -> ()
"t.regions"() <{p}> ({}, {^empty:}, {
^entry(%c: i1):
  "t.jump"(%c)[^next, ^next] : (i1) -> ()
^next():
  "t.end"() : () -> ()
}) {z} : () -> ()
