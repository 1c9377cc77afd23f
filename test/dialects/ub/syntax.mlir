// RUN: weft-opt %s | FileCheck %s --match-full-lines
// RUN: weft-opt --mlir-print-op-generic %s | FileCheck %s --match-full-lines --check-prefix=GENERIC
// RUN: weft-opt --mlir-print-op-generic %s | weft-opt | FileCheck %s --match-full-lines

func.func @f() -> i32 {
  // CHECK: %0 = ub.poison : i32
  // GENERIC: %0 = "ub.poison"() <{value = #ub.poison}> : () -> i32
  %a = ub.poison : i32
  // CHECK-NEXT: %1 = ub.poison {note} : vector<4xi64>
  %b = ub.poison {note} <#ub.poison> : vector<4xi64>
  // CHECK-NEXT: %2 = ub.poison : complex<f32>
  %c = "ub.poison"() : () -> complex<f32>
  // CHECK-NEXT: ub.unreachable
  // GENERIC: "ub.unreachable"() : () -> ()
  ub.unreachable
}
