// Calls that feed each other are inlined until one is left with its own result.
// RUN: weft-opt --inline='default-pipeline=' %s | FileCheck %s
func.func private @same(%x: i32) -> i32 {
  return %x : i32
}

// CHECK-LABEL: func.func @cycle(
// CHECK:       ^bb1:
// CHECK-NEXT:    %[[X:.*]] = call @same(%[[X]])
// CHECK-NEXT:    return %[[X]]
func.func @cycle(%a: i32) -> i32 {
  return %a : i32
^dead:
  %x = call @same(%y) : (i32) -> i32
  %y = call @same(%x) : (i32) -> i32
  return %y : i32
}
