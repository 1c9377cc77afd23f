// Functions that take memrefs from memrefs-caller.c, give it others, and call it back.
!strided = memref<?x?xf32, strided<[?, ?], offset: ?>>

memref.global "private" constant @primes : memref<2x3xi32> = dense<[[2, 3, 5], [7, 11, 13]]>
memref.global "private" @calls : memref<i64> = dense<40>

func.func private @show(memref<?xi32>) attributes {llvm.emit_c_interface}

func.func @sum(%m: !strided) -> f32 attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %rows = memref.dim %m, %c0 : !strided
  %columns = memref.dim %m, %c1 : !strided
  %total = scf.for %i = %c0 to %rows step %c1 iter_args(%outer = %zero) -> f32 {
    %row = scf.for %j = %c0 to %columns step %c1 iter_args(%inner = %outer) -> f32 {
      %x = memref.load %m[%i, %j] : !strided
      %next = arith.addf %inner, %x : f32
      scf.yield %next : f32
    }
    scf.yield %row : f32
  }
  return %total : f32
}

// The caller frees the result.
func.func @compact(%m: !strided) -> memref<?x?xf32> attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %m, %c0 : !strided
  %columns = memref.dim %m, %c1 : !strided
  %copy = memref.alloc(%rows, %columns) {alignment = 256} : memref<?x?xf32>
  memref.copy %m, %copy : !strided to memref<?x?xf32>
  return %copy : memref<?x?xf32>
}

func.func @prime(%i: index, %j: index) -> i32 attributes {llvm.emit_c_interface} {
  %primes = memref.get_global @primes : memref<2x3xi32>
  %copy = memref.alloca() : memref<2x3xi32>
  memref.copy %primes, %copy : memref<2x3xi32> to memref<2x3xi32>
  %x = memref.load %copy[%i, %j] : memref<2x3xi32>
  return %x : i32
}

func.func @count() -> i64 attributes {llvm.emit_c_interface} {
  %one = arith.constant 1 : i64
  %calls = memref.get_global @calls : memref<i64>
  %old = memref.load %calls[] : memref<i64>
  %new = arith.addi %old, %one : i64
  memref.store %new, %calls[] : memref<i64>
  return %new : i64
}

// Lends the caller the first squares, in a view of a buffer of bytes.
func.func @squares(%n: index) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %bytes = memref.alloc() : memref<64xi8>
  %view = memref.view %bytes[%c8][%n] : memref<64xi8> to memref<?xi32>
  scf.for %i = %c0 to %n step %c1 {
    %x = arith.index_cast %i : index to i32
    %square = arith.muli %x, %x : i32
    memref.store %square, %view[%i] : memref<?xi32>
  }
  func.call @show(%view) : (memref<?xi32>) -> ()
  memref.dealloc %bytes : memref<64xi8>
  return
}
