// An op or argument with no location of its own is located where it was read.
// RUN: weft-opt --mlir-print-debuginfo < %s | FileCheck %s
// RUN: weft-opt < %s | FileCheck %s --check-prefix=PLAIN --implicit-check-not=loc

// CHECK:      #[[ARG:loc[0-9]*]] = loc("<stdin>":[[@LINE+6]]:14)
// CHECK:      func.func @f(%arg0: i32 loc("<stdin>":[[@LINE+5]]:14))
// CHECK-NEXT:   return loc(#[[RETURN:loc[0-9]*]])
// CHECK-NEXT: } loc(#[[FUNCTION:loc[0-9]*]])
// CHECK-DAG:  #[[FUNCTION]] = loc("<stdin>":[[@LINE+2]]:1)
// CHECK-DAG:  #[[RETURN]] = loc("f.c":7:3)
func.func @f(%a: i32) {
  return loc("f.c":7:3)
}
// PLAIN: func.func @f(%arg0: i32) {
