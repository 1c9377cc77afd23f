// RUN: weft-opt --emit=c %s -o %t.c
// RUN: FileCheck %s < %t.c
// RUN: %second-opinion %t.c
// RUN: %compile %asan %t.c -o %t
// RUN: %t

// CHECK-DAG: const float halves[4] = {5.0e-01f, 5.0e-01f, 5.0e-01f, 5.0e-01f};
memref.global constant @halves : memref<2x2xf32> = dense<0.5>
// CHECK-DAG: int64_t zeros[1000000] = {0};
memref.global @zeros : memref<1000x1000xi64> = dense<0>
// CHECK-DAG: _Alignas(64) _Alignas(bool) bool nothing[1];
memref.global @nothing : memref<0xi1> = uninitialized {alignment = 64}
// CHECK-DAG: int16_t blob[2] = {1, -2};
memref.global @blob : memref<2xi16> = dense_resource<two>
// CHECK-NOT: elsewhere
memref.global @elsewhere : memref<2xi16>

// Each run of an alloca makes another buffer, and all of them last until the function returns.
// CHECK-LABEL: static size_t chain(size_t n) {
// CHECK:         weft_free_allocas(
// CHECK-NEXT:    return
func.func private @chain(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = memref.alloca(%n) {alignment = 128} : memref<?xindex>
  memref.store %c0, %first[%c0] : memref<?xindex>
  cf.br ^loop(%first : memref<?xindex>)
^loop(%old: memref<?xindex>):
  %new = memref.alloca() : memref<1xindex>
  memref.store %n, %new[%c0] : memref<1xindex>
  %0 = memref.load %old[%c0] : memref<?xindex>
  %1 = arith.addi %0, %c1 : index
  memref.store %1, %new[%c0] : memref<1xindex>
  %2 = memref.cast %new : memref<1xindex> to memref<?xindex>
  %3 = arith.cmpi ult, %1, %n : index
  cf.cond_br %3, ^loop(%2 : memref<?xindex>), ^exit
^exit:
  %4 = memref.load %old[%c0] : memref<?xindex>
  return %4 : index
}

// A buffer outlives the braces of the `if` that makes it.
// CHECK-LABEL: static size_t escapes(bool c, size_t x) {
// CHECK-NEXT:    size_t {{.*}}[1];
func.func private @escapes(%c: i1, %x: index) -> index {
  %m = scf.if %c -> memref<index> {
    %0 = memref.alloca() : memref<index>
    scf.yield %0 : memref<index>
  } else {
    %1 = ub.poison : memref<index>
    scf.yield %1 : memref<index>
  }
  memref.store %x, %m[] : memref<index>
  %2 = memref.load %m[] : memref<index>
  return %2 : index
}

func.func @main() -> i32 {
  %yes = arith.constant true
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %0 = call @chain(%c5) : (index) -> index
  %1 = call @escapes(%yes, %0) : (i1, index) -> index
  %2 = arith.subi %1, %c4 : index
  %3 = arith.index_cast %2 : index to i32
  return %3 : i32
}

{-# dialect_resources: { builtin: { two: "0x020000000100FEFF" } } #-}
