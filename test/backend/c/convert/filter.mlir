// RUN: weft-opt --convert-to-emitc %s | FileCheck %s --check-prefix=ALL
// RUN: weft-opt --convert-to-emitc=filter-dialects=arith %s | FileCheck %s --check-prefix=ARITH
// RUN: not weft-opt --convert-to-emitc=filter-dialects=func,dlti %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: {{.*}} no dialect 'dlti' has lowerings to emitc

// ALL:        emitc.func @sum(%arg0: !emitc.size_t, %arg1: !emitc.size_t) -> !emitc.size_t {
// ALL-NEXT:     %0 = add %arg0, %arg1
// ARITH:      func.func @sum(%arg0: index, %arg1: index) -> index {
// ARITH:        emitc.add
func.func @sum(%a: index, %b: index) -> index {
  %r = arith.addi %a, %b : index
  return %r : index
}

// What cannot be lowered stays, with its return and its calls.
// ALL:      func.func @narrow(
// ALL-NEXT:   return %arg0 : i4
// ALL:      emitc.func @caller(
// ALL-NEXT:   arith.trunci
// ALL-NEXT:   func.call @narrow
func.func @narrow(%a: i4) -> i4 {
  return %a : i4
}
func.func @caller(%a: i8) {
  %low = arith.trunci %a : i8 to i4
  %r = call @narrow(%low) : (i4) -> i4
  return
}
