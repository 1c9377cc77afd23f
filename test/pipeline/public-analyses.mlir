// A user's pass can ask for every analysis, and gets new ones after a pass that does not keep them.
// RUN: probe-opt %s --survey --inline=default-pipeline= --survey -o %t 2>&1 | FileCheck %s

// CHECK: remark: spin: uses 2, callees 1, recursive 1, dominators 1
// CHECK: remark: leaf: uses 1, callees 0, recursive 0, dominators 1
// CHECK: remark: main: uses 0, callees 2, recursive 0, dominators 2
// CHECK: remark: spin: uses 2, callees 1, recursive 1, dominators 1
// CHECK: remark: main: uses 0, callees 1, recursive 0, dominators 2
func.func @main(%c: i1) {
  cf.cond_br %c, ^side, ^end
^side:
  call @spin() : () -> ()
  cf.br ^end
^end:
  call @leaf() : () -> ()
  return
}
func.func private @leaf() {
  return
}
func.func private @spin() {
  call @spin() : () -> ()
  return
}
