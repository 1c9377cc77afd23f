// RUN: weft-opt --allow-unregistered-dialect --reconcile-unrealized-casts %s | FileCheck %s

// CHECK-LABEL: @round_trip(
// CHECK-NEXT:    return %arg0
func.func @round_trip(%a: i64) -> i64 {
  %0:2 = builtin.unrealized_conversion_cast %a : i64 to i32, i32
  %1 = builtin.unrealized_conversion_cast %0#0, %0#1 : i32, i32 to index
  %2 = builtin.unrealized_conversion_cast %1 : index to i64
  return %2 : i64
}

// CHECK-LABEL: @swapped_parts(
// CHECK-COUNT-2: unrealized_conversion_cast
func.func @swapped_parts(%a: i64) -> i64 {
  %0:2 = builtin.unrealized_conversion_cast %a : i64 to i32, i32
  %1 = builtin.unrealized_conversion_cast %0#1, %0#0 : i32, i32 to i64
  return %1 : i64
}

// CHECK-LABEL: "some.graph"
// CHECK-NOT:     unrealized_conversion_cast
"some.graph"() ({
  %a = builtin.unrealized_conversion_cast %b : i8 to i16
  %b = builtin.unrealized_conversion_cast %a : i16 to i8
}) : () -> ()
