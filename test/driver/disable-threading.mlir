// The flag changes nothing that is printed.
// RUN: weft-opt --mlir-disable-threading %s -o %t
// RUN: weft-opt %s | cmp - %t
// RUN: FileCheck %s < %t

// CHECK: func.func @first()
// CHECK: func.func @second()
func.func @first() {
  return
}
func.func @second() {
  return
}
