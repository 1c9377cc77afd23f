// RUN: tiny-opt --allow-unregistered-dialect --convert-to-tiny %s | FileCheck %s

// CHECK-LABEL: @only_at_the_borders(
// CHECK-NEXT:    %0 = builtin.unrealized_conversion_cast %arg0 : index to i32
// CHECK-NEXT:    %1 = tiny.plus %0, %0
// CHECK-NEXT:    %2 = tiny.plus %1, %0
// CHECK-NEXT:    %3 = builtin.unrealized_conversion_cast %2 : i32 to index
// CHECK-NEXT:    return %3
func.func @only_at_the_borders(%a: index) -> index {
  %0 = arith.addi %a, %a : index
  %1 = arith.addi %0, %a : index
  return %1 : index
}

// cf.br has no lowering, but its block is converted for cf.switch. %x is used before it is defined.
// CHECK-LABEL: @branches_keep_in_step(
// CHECK:       ^bb1:
// CHECK-NEXT:    %[[Y:.*]] = tiny.plus %[[X:[0-9]+]], %[[X]]
// CHECK-NEXT:    cf.br ^bb3(%[[Y]] : i32)
// CHECK-NEXT:  ^bb2:
// CHECK-NEXT:    %[[X]] = tiny.plus
// CHECK-NEXT:    "tiny.table"(%arg1, %[[X]])[^bb1, ^bb3, ^bb1] <{{.*}}counts = array<i32: 1, 0>
// CHECK-NEXT:  ^bb3(%[[R:.*]]: i32):
// CHECK-NEXT:    unrealized_conversion_cast %[[R]] : i32 to index
func.func @branches_keep_in_step(%a: index, %flag: i8) -> index {
  cf.br ^first
^second:
  %y = arith.addi %x, %x : index
  cf.br ^exit(%y : index)
^first:
  %x = arith.addi %a, %a : index
  cf.switch %flag : i8, [default: ^second, 1: ^exit(%x : index), 2: ^second]
^exit(%r: index):
  return %r : index
}

// CHECK-LABEL: @one_becomes_two(%arg0: i8, %arg1: i16)
// CHECK-NEXT:    %0 = tiny.run "join"(%arg0, %arg1) : (i8, i16) -> i64
// CHECK-NEXT:    %1 = builtin.unrealized_conversion_cast %0 : i64 to tuple<i8, i16>
// CHECK-NEXT:    "some.use"(%1)
func.func @one_becomes_two(%pair: tuple<i8, i16>) {
  %same = to_tiny.same %pair : tuple<i8, i16>
  "some.use"(%same) : (tuple<i8, i16>) -> ()
  return
}

// CHECK-LABEL: @unused_parts_are_not_joined(%arg0: i8, %arg1: i16)
// CHECK-NEXT:    return
func.func @unused_parts_are_not_joined(%pair: tuple<i8, i16>) {
  to_tiny.forget %pair : tuple<i8, i16>
  return
}

// CHECK-LABEL: "some.graph"
// CHECK-NEXT:    %[[A:.*]] = tiny.plus %[[A]], %[[A]] : i32
// CHECK-NEXT:    %[[B:.*]] = to_tiny.same %[[B]] : i8
"some.graph"() ({
  %a = arith.addi %a, %a : index
  %b = to_tiny.same %b : i8
}) : () -> ()
