// The casts that an earlier pass has left between `index` and `size_t` become those of C.
// RUN: weft-opt --convert-arith-to-emitc %s | weft-opt --emit=c -o %t.c
// RUN: %compile %t.c -o %t
// RUN: %t

func.func private @shift(%a: index, %b: index) -> index {
  %r = arith.shli %a, %b : index
  return %r : index
}

func.func @main() -> i32 {
  %three = arith.constant 3 : index
  %expected = arith.constant 24 : index
  %shifted = call @shift(%three, %three) : (index, index) -> index
  %is_wrong = arith.cmpi ne, %shifted, %expected : index
  %status = arith.extui %is_wrong : i1 to i32
  return %status : i32
}
