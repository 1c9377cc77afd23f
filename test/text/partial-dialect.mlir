// An op that a partial dialect leaves out passes as an unknown dialect's would. One of a whole dialect is a mistake.
// RUN: not weft-opt %s --allow-unregistered-dialect --split-input-file 2>&1 | FileCheck %s
// RUN: not weft-opt %s 2>&1 | FileCheck %s --check-prefix=STRICT
// CHECK: "memref.prefetch"() : () -> ()
// STRICT: error: unknown op 'memref.prefetch'
"memref.prefetch"() : () -> ()

// -----

// So do its types and attributes. Those that it declares are still checked.
// CHECK: a = #llvm.loop_annotation<mustProgress = true>, b = #llvm<di_flags Zero>, c = !llvm.token
"t.op"() {a = #llvm.loop_annotation<mustProgress = true>, b = #llvm<di_flags Zero>, c = !llvm.token} : () -> ()

// -----

// CHECK: [[@LINE+1]]:30: error:
"t.op"() {a = #llvm< linkage<nowhere>>} : () -> ()

// -----

// CHECK: error: unknown op 'cf.jump'
"cf.jump"() : () -> ()
