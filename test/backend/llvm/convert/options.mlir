// RUN: weft-opt --convert-func-to-llvm %s | FileCheck %s --check-prefix=LAYOUT
// LAYOUT: llvm.func @malloc(i32)
// LAYOUT: llvm.func @f(%arg0: i32,
// LAYOUT: llvm.mlir.constant(4 : index) : i32
// LAYOUT-NEXT: llvm.mlir.constant(8 : index) : i32

// RUN: weft-opt --set-llvm-module-datalayout=data-layout=e-m:e-p:16:16-i64:64-n8:16 --convert-func-to-llvm=index-bitwidth=8 %s \
// RUN:   | FileCheck %s --check-prefix=GIVEN
// GIVEN: llvm.data_layout = "e-m:e-p:16:16-i64:64-n8:16"
// GIVEN: llvm.func @f(%arg0: i8,
// GIVEN: llvm.mlir.constant(2 : index) : i8
// GIVEN-NEXT: llvm.mlir.constant(1 : index) : i8
// GIVEN-NEXT: llvm.mlir.constant(2 : index) : i8

// RUN: weft-opt --convert-to-llvm='filter-dialects=arith allow-pattern-rollback=0' %s | FileCheck %s --check-prefix=FILTER
// FILTER: func.func @f(
// FILTER: llvm.mul

// RUN: not weft-opt --convert-to-llvm=filter-dialects=arithmetic %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: 'filter-dialects' names 'arithmetic', which is not a dialect

// RUN: not weft-opt --set-llvm-module-datalayout=data-layout=e-p:32:24 %s 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: error: 'builtin.module' op cannot have a data layout with the specification 'p:32:24'

// RUN: echo 'module attributes {llvm.data_layout = 1} {}' | not weft-opt --convert-func-to-llvm 2>&1 | FileCheck %s --check-prefix=KIND
// KIND: error: 'builtin.module' op has an 'llvm.data_layout' that is not a string

module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
  func.func @f(%i: index, %m: memref<*xf32>) -> memref<*xf32> {
    %0 = arith.muli %i, %i : index
    return %m : memref<*xf32>
  }
}
