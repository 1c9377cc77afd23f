// A `dlti.dl_spec` becomes LLVM's data layout.
// RUN: weft-opt --emit=llvm %s | FileCheck %s

// CHECK: target datalayout = "n8:32-Fn32-p1:32:32:64"
module attributes {dlti.dl_spec = #dlti.dl_spec<
    "dlti.legal_int_widths" = array<i32: 8, 32>,
    "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<32, function_dependent = true>,
    !llvm.ptr<1> = dense<[32, 32, 64]> : vector<3xi64>>} {
}
