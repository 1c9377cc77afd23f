// Run on an inner module, the pass cannot see who refers to that module's nested symbols.
// RUN: weft-opt %s --pass-pipeline='builtin.module(builtin.module(symbol-dce))' | FileCheck %s

// CHECK:      module @open {
// CHECK-NEXT:   func.func nested @shared
// CHECK-NEXT: }
module @open {
  func.func nested @shared()
  func.func private @own()
}

// CHECK:      module @closed {{.*}} {
// CHECK-NEXT: }
module @closed attributes {sym_visibility = "private"} {
  func.func nested @shared()
}
