// A nested pipeline runs on the ops directly inside, and `any` on those that suit its passes.
// RUN: probe-opt %s --pass-pipeline='builtin.module(func.func(visit))' 2>&1 >/dev/null | FileCheck %s --check-prefix=OUTER --implicit-check-not=remark:
// RUN: probe-opt %s --pass-pipeline='builtin.module(builtin.module(func.func(visit)))' 2>&1 >/dev/null | FileCheck %s --check-prefix=INNER --implicit-check-not=remark:
// RUN: probe-opt %s --pass-pipeline='any(any(visit), any(tabulate))' 2>&1 >/dev/null | FileCheck %s --check-prefixes=OUTER,LOW,TABLE --implicit-check-not=remark:
// A flag nests its pass if it has to.
// RUN: probe-opt %s --visit 2>&1 >/dev/null | FileCheck %s --check-prefixes=OUTER,LOW --implicit-check-not=remark:

// OUTER: remark: visited outer
func.func private @outer()

// LOW: remark: visited machine
low.func.def target<amdgpu.rdna3.core> @machine() {
  low.return
}

// TABLE: :[[@LINE+1]]:1: remark: a table
module {
  // INNER: remark: visited inner
  func.func private @inner()
}
