// RUN: weft-opt %s --symbol-privatize=exclude=main,table --verify-roundtrip | FileCheck %s
// RUN: weft-opt %s --symbol-privatize | FileCheck %s --check-prefix=ALL

// CHECK: func.func @main
// ALL:   func.func private @main
func.func @main() {
  return
}
// CHECK: func.func private @helper
func.func nested @helper()
// CHECK: memref.global @table
// ALL:   memref.global "private" @table
memref.global @table : memref<i32>
// CHECK:      module @inner attributes {sym_visibility = "private"}
// CHECK-NEXT:   func.func @untouched
module @inner {
  func.func @untouched() {
    return
  }
}
