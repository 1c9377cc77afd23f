// RUN: weft-opt --no-implicit-module %s | FileCheck %s --implicit-check-not=module
// RUN: cat %s %s | not weft-opt --no-implicit-module 2>&1 | FileCheck %s --check-prefix=NOT-ONE
// RUN: not weft-opt --no-implicit-module < /dev/null 2>&1 | FileCheck %s --check-prefix=NOT-ONE
// NOT-ONE: <stdin>:{{[0-9]+}}:1: error: with --no-implicit-module, the input must be exactly one op

// CHECK: {{^}}func.func private @f()
func.func private @f()
