// RUN: weft-opt %s --buffer-results-to-out-params=hoist-static-allocs | FileCheck %s

// Each trip reads the buffer of the one before, so the two cannot be the same parameter.
// CHECK-LABEL: func.func private @in_loop(
// CHECK:         %[[NEW:.*]] = memref.alloc
// CHECK:         memref.copy %[[NEW]], %arg2
func.func private @in_loop(%first: memref<i1>, %value: i1) -> memref<i1> {
  cf.br ^loop(%first : memref<i1>)
^loop(%old: memref<i1>):
  %new = memref.alloc() : memref<i1>
  memref.store %value, %new[] : memref<i1>
  %again = memref.load %old[] : memref<i1>
  cf.cond_br %again, ^loop(%new : memref<i1>), ^done
^done:
  return %new : memref<i1>
}

// CHECK-LABEL: func.func private @before_loop(
// CHECK-NOT:     memref.{{alloc|copy}}
func.func private @before_loop(%again: i1) -> memref<i1> {
  cf.br ^start
^start:
  %new = memref.alloc() : memref<i1>
  cf.br ^loop
^loop:
  cf.cond_br %again, ^loop, ^done
^done:
  return %new : memref<i1>
}
