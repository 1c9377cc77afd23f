// RUN: weft-opt --canonicalize --allow-unregistered-dialect %s | FileCheck %s
// The body of a module is a graph region, where a rule could follow a cycle for ever.

// CHECK: %[[SELF:.*]] = arith.addi %[[SELF]], %c0_i32
// CHECK: "test.use"(%[[SELF]],
%zero = arith.constant 0 : i32
%one = arith.constant 1 : i32
%self = arith.addi %self, %zero : i32
%a = arith.addi %b, %one : i32
%b = arith.addi %a, %one : i32
%outside = arith.addi %a, %one : i32
"test.use"(%self, %outside) : (i32, i32) -> ()
