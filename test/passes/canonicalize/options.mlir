// RUN: weft-opt %s --canonicalize=region-simplify=disabled | FileCheck %s --check-prefixes=KEPT,RIGHT
// RUN: weft-opt %s --canonicalize=max-iterations=-1 | FileCheck %s --check-prefixes=ERASED,RIGHT
// RUN: weft-opt %s --canonicalize=max-num-rewrites=0 | FileCheck %s --check-prefixes=ERASED,LEFT
// RUN: not weft-opt %s --canonicalize='max-iterations=1 test-convergence' 2>&1 | FileCheck %s --check-prefix=STOPPED

// STOPPED: error: 'canonicalize' did not converge within max-iterations=1

// KEPT:   cf.br ^bb1(%arg0 : i32)
// ERASED: cf.br ^bb1{{$}}
func.func @dead_argument(%x: i32) {
  cf.br ^loop(%x : i32)
^loop(%y: i32):
  cf.br ^loop(%y : i32)
}

// RIGHT: arith.addi %arg0, %c1_i32
// LEFT:  arith.addi %c1_i32, %arg0
func.func @commuted(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %sum = arith.addi %one, %x : i32
  return %sum : i32
}
