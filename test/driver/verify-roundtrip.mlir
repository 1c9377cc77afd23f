// The check prints nothing of its own, and keeps the settings that the input needs.
// RUN: weft-opt --allow-unregistered-dialect --verify-roundtrip %s > %t 2>&1
// RUN: weft-opt --allow-unregistered-dialect %s | cmp - %t
// RUN: FileCheck %s < %t

// CHECK: "app.load"() {data = dense_resource<blob> : tensor<1xi8>, id = #distinct} : () -> !app.handle
// CHECK: blob: "0x0100000007"
%0 = "app.load"() {data = dense_resource<blob> : tensor<1xi8>, id = distinct[5]<1>} : () -> !app.handle loc("f.c":1:2)

{-# dialect_resources: {builtin: {blob: "0x0100000007"}} #-}
