// An integer too wide for decimal is written in hexadecimal, which LLVM reads as the same number.
// REQUIRES: llvm-22
// RUN: weft-opt --emit=llvm %s | opt-22 -S | FileCheck %s

// CHECK: @negative = global i20000 -2
llvm.mlir.global external @negative(-2 : i20000) : i20000
// CHECK: @positive = global i20000 18446744073709551615
llvm.mlir.global external @positive(18446744073709551615 : i20000) : i20000
