// RUN: weft-opt %s --allow-unregistered-dialect --canonicalize='region-simplify=aggressive test-convergence' | FileCheck %s
// RUN: weft-opt %s --allow-unregistered-dialect --canonicalize | FileCheck %s --check-prefix=NORMAL

// NORMAL-LABEL:   func.func @alike(
// NORMAL-COUNT-3:   "tst.use"

// CHECK-LABEL: func.func @alike(
// CHECK-NEXT:    cf.switch
// CHECK-NEXT:      default: ^bb1(%arg1 : i32),
// CHECK-NEXT:      1: ^bb1(%arg2 : i32)
// CHECK-NEXT:    ]
// CHECK-NEXT:  ^bb1(%[[X:.*]]: i32):
// CHECK-NEXT:    "tst.use"(%[[X]], %arg0, %[[X]])
func.func @alike(%flag: i32, %a: i32, %b: i32) {
  cf.switch %flag : i32, [default: ^first, 1: ^second, 2: ^third]
^first:
  "tst.use"(%a, %flag, %a) : (i32, i32, i32) -> ()
  return
^second:
  "tst.use"(%b, %flag, %b) : (i32, i32, i32) -> ()
  return
^third:
  "tst.use"(%a, %flag, %a) : (i32, i32, i32) -> ()
  return
}

// CHECK-LABEL: func.func @unknown_branch(
// CHECK-NEXT:    "tst.branch"()[^bb1, ^bb2]
func.func @unknown_branch(%a: i32, %b: i32) -> i32 {
  "tst.branch"()[^first, ^second] : () -> ()
^first:
  return %a : i32
^second:
  return %b : i32
}

// CHECK-LABEL: func.func @uniform_argument(
// CHECK:         return %arg1
func.func @uniform_argument(%c: i1, %x: i32) -> i32 {
  cf.cond_br %c, ^side, ^exit(%x : i32)
^side:
  "tst.effect"() : () -> ()
  cf.br ^exit(%x : i32)
^exit(%r: i32):
  return %r : i32
}

// CHECK-LABEL: func.func @with_results(
// CHECK-NEXT:    %[[X:.*]] = arith.select %arg0, %arg1, %arg2
// CHECK-NEXT:    %[[R:.*]] = "tst.make"(%[[X]])
// CHECK-NEXT:    return %[[R]]
func.func @with_results(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^first, ^second
^first:
  %x = "tst.make"(%a) : (i32) -> i32
  return %x : i32
^second:
  %y = "tst.make"(%b) : (i32) -> i32
  return %y : i32
}
