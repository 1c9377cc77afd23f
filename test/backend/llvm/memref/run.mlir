// What mlir-opt refuses, needs a library for, or promises too much about.
// REQUIRES: llvm-22
// RUN: weft-opt --emit=llvm %s -o %t.ll
// RUN: clang-22 -Wno-override-module %t.ll -o %t && %t
// RUN: clang-22 -Wno-override-module -O2 %t.ll -o %t && %t

!backwards = memref<2x3xi16, strided<[-3, -1], offset: 5>>
!spaced = memref<?x3xi16, strided<[?, 2], offset: ?>>

memref.global "private" constant @table : memref<2x3xi16> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global "private" constant @sizes : memref<2xindex> = dense<[2, 3]>

func.func private @expect(%m: memref<*xi16>, %i: index, %j: index, %want: i16) {
  %any = memref.cast %m : memref<*xi16> to memref<?x?xi16, strided<[?, ?], offset: ?>>
  %got = memref.load %any[%i, %j] : memref<?x?xi16, strided<[?, ?], offset: ?>>
  %same = arith.cmpi eq, %got, %want : i16
  cf.assert %same, "an element differs"
  return
}

func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %many = arith.constant 200000 : index
  %three = arith.constant 3 : i16
  %four = arith.constant 4 : i16
  %table = memref.get_global @table : memref<2x3xi16>
  %backwards = memref.alloca() : !backwards
  %spaced = memref.alloc(%c2)[%c1, %c7] : !spaced
  %dense = memref.alloc() : memref<2x3xi16>
  %any_backwards = memref.cast %backwards : !backwards to memref<*xi16>
  %any_spaced = memref.cast %spaced : !spaced to memref<*xi16>
  %any_dense = memref.cast %dense : memref<2x3xi16> to memref<*xi16>

  // These would use up the stack if each took some of it.
  scf.for %i = %c0 to %many step %c1 {
    memref.copy %table, %backwards : memref<2x3xi16> to !backwards
  }
  memref.copy %any_backwards, %spaced : memref<*xi16> to !spaced
  memref.copy %any_spaced, %any_dense : memref<*xi16> to memref<*xi16>
  func.call @expect(%any_backwards, %c0, %c2, %three) : (memref<*xi16>, index, index, i16) -> ()
  func.call @expect(%any_spaced, %c1, %c0, %four) : (memref<*xi16>, index, index, i16) -> ()
  func.call @expect(%any_dense, %c0, %c2, %three) : (memref<*xi16>, index, index, i16) -> ()

  %sizes = memref.get_global @sizes : memref<2xindex>
  scf.for %i = %c0 to %c2 step %c1 {
    %want = memref.load %sizes[%i] : memref<2xindex>
    %ranked = memref.dim %spaced, %i : !spaced
    %unranked = memref.dim %any_spaced, %i : memref<*xi16>
    %first = arith.cmpi eq, %ranked, %want : index
    %second = arith.cmpi eq, %unranked, %want : index
    cf.assert %first, "a size differs"
    cf.assert %second, "a size of an unranked memref differs"
  }
  memref.dealloc %any_spaced : memref<*xi16>
  memref.dealloc %dense : memref<2x3xi16>
  %status = arith.constant 0 : i32
  return %status : i32
}
