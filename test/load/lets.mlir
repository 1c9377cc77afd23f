// A `let` can be used in `eval`, and in the pattern, the guard and the results of a rule.
// RUN: weft-opt --load=%S/Inputs/lets.def %s --canonicalize | FileCheck %s

// CHECK-LABEL: @folds
// CHECK: %[[C:.*]] = arith.constant 100 : i32
// CHECK-NEXT: return %[[C]]
func.func @folds() -> i32 {
  %a = arith.constant 300 : i32
  %b = arith.constant 200 : i32
  %0 = lets.clip %a, %b : i32
  return %0 : i32
}

// CHECK-LABEL: @guard
// CHECK: %[[WIDE:.*]] = lets.clip %arg1
// CHECK-NEXT: return %arg0, %[[WIDE]]
func.func @guard(%x: i8, %y: i32) -> (i8, i32) {
  %a = arith.constant 100 : i8
  %b = arith.constant 100 : i32
  %0 = lets.clip %x, %a : i8
  %1 = lets.clip %y, %b : i32
  return %0, %1 : i8, i32
}

// CHECK-LABEL: @result
// CHECK: %[[C:.*]] = arith.constant 7 : i32
// CHECK-NEXT: %[[R:.*]] = lets.clip %arg0, %[[C]]
// CHECK-NEXT: return %[[R]]
func.func @result(%x: i32) -> i32 {
  %a = arith.constant 7 : i32
  %b = arith.constant 9 : i32
  %0 = lets.clip %x, %a : i32
  %1 = lets.clip %0, %b : i32
  return %1 : i32
}
