// An op that uses its own result is left alone: no rule feeds on it.
// RUN: weft-opt %s --allow-unregistered-dialect --canonicalize=test-convergence | FileCheck %s

// CHECK: %[[ONE:.*]] = arith.constant 1 : i32
// CHECK: %[[SUM:.*]] = arith.addi %[[SUM]], %[[ONE]] : i32
// CHECK: "test.use"(%[[SUM]])
%one = arith.constant 1 : i32
%sum = arith.addi %sum, %one : i32
"test.use"(%sum) : (i32) -> ()
