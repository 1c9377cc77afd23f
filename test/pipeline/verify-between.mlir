// RUN: not probe-opt %s --behead --visit 2>&1 | FileCheck %s --check-prefix=BROKEN --implicit-check-not=visited
// BROKEN: error: 'func.func' op has an empty block
// BROKEN: note: this was found after the pass 'behead'

// RUN: not probe-opt %s --behead --visit --verify-each=false 2>&1 | FileCheck %s --check-prefix=LATE
// LATE: remark: visited callee
// LATE: error: 'func.func' op has an empty block

// What a function pass does to its siblings' references is found once all functions are done.
// RUN: not probe-opt %s --misname 2>&1 | FileCheck %s --check-prefix=DANGLING
func.func @callee() {
  return
}
func.func @caller() {
  // DANGLING: :[[@LINE+1]]:3: error: 'func.call' op refers to @callee, but
  call @callee() : () -> ()
  return
}
