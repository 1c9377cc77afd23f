// Globals that are defined, undefined and external.
// RUN: weft-opt --split-input-file --verify-roundtrip %s | FileCheck %s
// RUN: weft-opt --split-input-file --mlir-print-op-generic %s | FileCheck %s --check-prefix=GENERIC

// CHECK:        memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 8 : i64}
// CHECK-NEXT:   memref.global @scratch : memref<8xf32> = uninitialized
// CHECK-NEXT:   memref.global @external : memref<i1>
// CHECK-NEXT:   %0 = memref.get_global @table : memref<2xi32>
// GENERIC:        "memref.global"() <{alignment = 8 : i64, constant, initial_value = dense<[1, 2]> : tensor<2xi32>, sym_name = "table", sym_visibility = "private", type = memref<2xi32>}> : () -> ()
// GENERIC-NEXT:   "memref.global"() <{initial_value, sym_name = "scratch", type = memref<8xf32>}> : () -> ()
// GENERIC-NEXT:   "memref.global"() <{sym_name = "external", type = memref<i1>}> : () -> ()
// GENERIC-NEXT:   %0 = "memref.get_global"() <{name = @table}> : () -> memref<2xi32>
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 8}
memref.global @scratch : memref<8xf32> = uninitialized
memref.global @external : memref<i1>
%0 = memref.get_global @table : memref<2xi32>
