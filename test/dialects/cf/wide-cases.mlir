// A case is printed with no sign, and reads back whatever the width and signedness of the flag.
// RUN: weft-opt %s | weft-opt | FileCheck %s

func.func @f(%wide: i128, %signed: si8) {
  // CHECK: 340282366920938463463374607431768211455: ^bb1
  cf.switch %wide : i128, [default: ^next, -1: ^next]
^next:
  // CHECK: 128: ^bb1
  cf.switch %signed : si8, [default: ^next, -128: ^next]
}
