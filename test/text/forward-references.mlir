// A value or a block may be named before it is defined. A block's name is known in its own region only.
// RUN: weft-opt --allow-unregistered-dialect %s | FileCheck %s

// CHECK:      "t.use"(%0#1, %0#0, %0#1) : (i2, i1, i2) -> ()
// CHECK-NEXT: %0:2 = "t.cycle"(%0#0)
"t.use"(%pair#1, %pair, %pair#1) : (i2, i1, i2) -> ()
%pair:2 = "t.cycle"(%pair#0) : (i1) -> (i1, i2)

func.func @f(%a: i32) -> i32 {
  // CHECK: cf.br ^bb2(%arg0 : i32)
  cf.br ^define(%a : i32)
^use:
  // CHECK: "t.jump"(%1)[^bb1]
  "t.region"() ({
    "t.jump"(%late)[^define] : (i32) -> ()
  ^define:
    "t.end"() : () -> ()
  }) : () -> ()
  // CHECK: return %1 : i32
  return %late : i32
  // CHECK-NEXT: ^bb2(%1: i32):
^define(%late: i32):
  cf.br ^use
}
