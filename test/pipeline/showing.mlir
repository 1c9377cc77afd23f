// RUN: probe-opt %s --pass-pipeline='builtin.module(func.func(stamp{label=x}), strip-debuginfo)' \
// RUN:   --mlir-print-ir-before=stamp --mlir-print-ir-after-all 2>&1 >/dev/null | FileCheck %s --implicit-check-not=Dump
// CHECK:      // -----// IR Dump Before (stamp) //----- //
// CHECK-NEXT: func.func private @f(){{$}}
// CHECK:      // -----// IR Dump After (stamp) //----- //
// CHECK-NEXT: func.func private @f() attributes {probe.label = "x"
// CHECK:      // -----// IR Dump After (strip-debuginfo) //----- //
// CHECK-NEXT: module {

// RUN: probe-opt %s --pass-pipeline='builtin.module(func.func(stamp))' --mlir-timing 2>&1 >/dev/null | FileCheck %s --check-prefix=TIMING
// TIMING:      {{[0-9]+\.[0-9]+}} Reading and verifying
// TIMING-NEXT: Passes
// TIMING-NEXT: func.func(...)
// TIMING-NEXT: stamp
// TIMING-NEXT: Writing
// TIMING-NEXT: Total
func.func private @f()
