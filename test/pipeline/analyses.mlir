// An analysis outlives a pass that keeps it or that changes nothing.
// RUN: probe-opt %s --pass-pipeline='builtin.module(func.func(analyse-and-keep, analyse{changes=false}, analyse, analyse))' 2>&1 | FileCheck %s
// CHECK: remark: dominance is new
// CHECK: remark: dominance is cached
// CHECK: remark: dominance is cached
// CHECK: remark: dominance is new
func.func @f() {
  return
}
