// Something for each part of the way to LLVM IR that allocates.
memref.global constant @table : memref<2xi8> = dense<[1, 2]>
func.func private @two(memref<*xi8>) -> (i1, vector<2x2xi8>) attributes {llvm.emit_c_interface}
func.func @f(%m: memref<2xi8, strided<[?]>>, %i: index) -> vector<2x2xi8> attributes {llvm.emit_c_interface} {
  %table = memref.get_global @table : memref<2xi8>
  memref.copy %table, %m : memref<2xi8> to memref<2xi8, strided<[?]>>
  %new = memref.alloc(%i) : memref<?xi8>
  %any = memref.cast %new : memref<?xi8> to memref<*xi8>
  %c, %v = call @two(%any) : (memref<*xi8>) -> (i1, vector<2x2xi8>)
  cf.assert %c, "no"
  %sum = arith.addi %v, %v : vector<2x2xi8>
  cf.cond_br %c, ^exit(%sum : vector<2x2xi8>), ^exit(%v : vector<2x2xi8>)
^exit(%w: vector<2x2xi8>):
  return %w : vector<2x2xi8>
}
