// RUN: weft-opt %s --allow-unregistered-dialect --split-input-file | FileCheck %s
// The resources of one piece of a split file are not those of the next.

// CHECK: key: "0x0100000007"
// CHECK: flag: true
"t.op"() {a = dense_resource<key> : tensor<i8>} : () -> ()
{-# dialect_resources: {builtin: {key: "0x0100000007"}}, external_resources: {tool: {flag: true}} #-}

// -----
// CHECK: dense_resource<key>
// CHECK-NOT: _resources
"t.op"() {a = dense_resource<key> : tensor<i8>} : () -> ()
