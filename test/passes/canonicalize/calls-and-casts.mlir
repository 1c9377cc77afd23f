// RUN: weft-opt %s --canonicalize=test-convergence | FileCheck %s

// CHECK-LABEL: func.func @direct(
// CHECK-NEXT:    call @direct(%arg0)
// CHECK-NEXT:    call_indirect %arg0()
func.func @direct(%unknown: () -> ()) {
  %known = constant @direct : (() -> ()) -> ()
  call_indirect %known(%unknown) : (() -> ()) -> ()
  call_indirect %unknown() : () -> ()
  return
}

// CHECK-LABEL: func.func @casts(
// CHECK:         %[[SWAPPED:.*]]:2 = builtin.unrealized_conversion_cast %{{.*}}#1, %{{.*}}#0
// CHECK-NEXT:    return %arg0, %arg1, %[[SWAPPED]]#0
func.func @casts(%a: i32, %b: i32) -> (i32, i32, i32) {
  %same = builtin.unrealized_conversion_cast %a : i32 to i32
  %wide:2 = builtin.unrealized_conversion_cast %a, %b : i32, i32 to i64, i64
  %back:2 = builtin.unrealized_conversion_cast %wide#0, %wide#1 : i64, i64 to i32, i32
  %swapped:2 = builtin.unrealized_conversion_cast %wide#1, %wide#0 : i64, i64 to i32, i32
  return %same, %back#1, %swapped#0 : i32, i32, i32
}
