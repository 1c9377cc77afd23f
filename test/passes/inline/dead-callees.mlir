// RUN: weft-opt --inline='default-pipeline=' %s | FileCheck %s --implicit-check-not=@dead

// CHECK: func.func private @declared()
func.func private @declared()
func.func private @dead_once_inlined() {
  return
}
func.func private @dead_with_its_caller() attributes {no_inline} {
  return
}
func.func nested @dead_from_the_start() {
  call @dead_with_its_caller() : () -> ()
  return
}
// CHECK: func.func private @address_taken()
func.func private @address_taken() {
  return
}
// CHECK:      func.func @main()
// CHECK-NEXT:   constant @address_taken
// CHECK-NEXT:   return
func.func @main() -> (() -> ()) {
  call @dead_once_inlined() : () -> ()
  call @address_taken() : () -> ()
  %f = constant @address_taken : () -> ()
  return %f : () -> ()
}
