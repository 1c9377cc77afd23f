// RUN: weft-opt %s --allow-unregistered-dialect --canonicalize=test-convergence | FileCheck %s

// CHECK-LABEL: func.func @constant_flag(
// CHECK-NEXT:    return %arg1
func.func @constant_flag(%a: i32, %b: i32) -> i32 {
  %flag = arith.constant 18446744073709551617 : i128
  cf.switch %flag : i128, [default: ^exit(%a : i32), 1: ^exit(%a : i32), 18446744073709551617: ^exit(%b : i32)]
^exit(%r: i32):
  return %r : i32
}

// The second case for 1 is never taken, and must not be once the first is gone.
// CHECK-LABEL: func.func @needless_cases(
// CHECK-NEXT:    cf.switch
// CHECK-NEXT:      default: ^bb1(%arg1 : i32),
// CHECK-NEXT:      2: ^bb1(%arg2 : i32)
// CHECK-NEXT:    ]
func.func @needless_cases(%flag: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %flag : i32, [default: ^exit(%a : i32), 1: ^exit(%a : i32), 1: ^exit(%b : i32), 2: ^empty]
^empty:
  cf.br ^exit(%b : i32)
^exit(%r: i32):
  return %r : i32
}

// CHECK-LABEL: func.func @same_flag(
// CHECK:         "tst.other"
// CHECK-NEXT:    cf.switch
// CHECK-NEXT:      default: ^bb3(%arg1 : i32),
// CHECK-NEXT:      2: ^bb3(%arg2 : i32)
// CHECK:         "tst.one"
// CHECK-NEXT:    cf.br ^bb3(%arg2 : i32)
func.func @same_flag(%flag: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %flag : i32, [default: ^other, 1: ^one]
^other:
  "tst.other"() : () -> ()
  cf.switch %flag : i32, [default: ^exit(%a : i32), 1: ^exit(%b : i32), 2: ^exit(%b : i32)]
^one:
  "tst.one"() : () -> ()
  cf.switch %flag : i32, [default: ^exit(%a : i32), 1: ^exit(%b : i32)]
^exit(%r: i32):
  return %r : i32
}
