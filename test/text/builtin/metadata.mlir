// RUN: weft-opt %s --allow-unregistered-dialect > %t
// RUN: FileCheck %s --match-full-lines < %t
// RUN: weft-opt %t --allow-unregistered-dialect | diff - %t
// RUN: weft-opt %s --allow-unregistered-dialect --mlir-print-local-scope | not grep _resources
// Blobs are printed in the order of their first use, and unused ones are dropped. What belongs to others all stays.

// CHECK: "t.op"() {a = dense_resource<"2nd one"> : tensor<2xi8>, b = dense_resource<gone> : tensor<?xi8>} : () -> ()
// CHECK: "t.op"() {a = dense_resource<first> : tensor<1xi32>, b = dense_resource<first> : vector<4xi8>} : () -> ()
"t.op"() {a = dense_resource<"2nd one"> : tensor<2xi8>, b = dense_resource<gone> : tensor<?xi8>} : () -> ()
"t.op"() {a = dense_resource<"first"> : tensor<1xi32>, b = dense_resource<first> : vector<4xi8>} : () -> ()

{-#
  external_resources: {tool: {flag: true, text: "a\n"}, idle: {}, other: {"raw data": "0x08000000ff"}},
  dialect_resources: {builtin: {first: "0x04000000deadbeef", unused: "0x0100000000", "2nd one": "0x010000000102"}}
#-}
{-# external_resources: {tool: {more: false}} #-}
{-# dialect_resources: {t: {weights: "0x0200000001"}} #-}
{-# #-}

// CHECK:      {-#
// CHECK-NEXT:   dialect_resources: {
// CHECK-NEXT:     builtin: {
// CHECK-NEXT:       "2nd one": "0x010000000102",
// CHECK-NEXT:       first: "0x04000000DEADBEEF"
// CHECK-NEXT:     },
// CHECK-NEXT:     t: {
// CHECK-NEXT:       weights: "0x0200000001"
// CHECK-NEXT:     }
// CHECK-NEXT:   },
// CHECK-NEXT:   external_resources: {
// CHECK-NEXT:     tool: {
// CHECK-NEXT:       flag: true,
// CHECK-NEXT:       text: "a\0A",
// CHECK-NEXT:       more: false
// CHECK-NEXT:     },
// CHECK-NEXT:     other: {
// CHECK-NEXT:       "raw data": "0x08000000FF"
// CHECK-NEXT:     }
// CHECK-NEXT:   }
// CHECK-NEXT: #-}
