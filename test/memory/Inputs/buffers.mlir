// What control-flow.mlir leaves of the writer of C.
memref.global @int : memref<2xf32> = dense<[1.5, 2.0]>
func.func private @abs(i8) -> (i8, f32)
func.func @f(%x: i8, %n: index) -> memref<?xi8> attributes {llvm.emit_c_interface} {
  %callee = constant @abs : (i8) -> (i8, f32)
  %y, %z = call_indirect %callee(%x) : (i8) -> (i8, f32)
  %g = memref.get_global @int : memref<2xf32>
  %m = memref.alloc(%n) : memref<?xi8>
  %v = memref.view %m[%n][] : memref<?xi8> to memref<2xf32>
  memref.copy %g, %v : memref<2xf32> to memref<2xf32>
  %fixed = memref.alloca() : memref<f32>
  %sized = memref.alloca(%n) : memref<?xi8>
  memref.store %z, %fixed[] : memref<f32>
  %q, %c = arith.addui_extended %x, %y : i8, i1
  memref.store %q, %sized[%n] : memref<?xi8>
  cf.assert %c, "no carry"
  return %m : memref<?xi8>
}
