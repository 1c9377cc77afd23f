// RUN: weft-opt --mlir-elide-elementsattrs-if-larger=2 %s | FileCheck %s
// RUN: weft-opt -mlir-elide-elementsattrs-if-larger 2 %s | FileCheck %s
// RUN: weft-opt --mlir-elide-elementsattrs-if-larger=-1 %s 2> %t; test $? = 2
// RUN: FileCheck %s --check-prefix=USAGE < %t
// USAGE: error: '--mlir-elide-elementsattrs-if-larger' needs a number, not '-1'

// CHECK: dense<[1, 2]> : tensor<2xi8>
%0 = arith.constant dense<[1, 2]> : tensor<2xi8>
// CHECK-NEXT: dense_resource<__elided__> : tensor<3xi8>
%1 = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
// CHECK-NEXT: dense<1> : tensor<3xi8>
%2 = arith.constant dense<[1, 1, 1]> : tensor<3xi8>
