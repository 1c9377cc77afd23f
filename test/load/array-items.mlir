// A syntax makes no dense array that the generic form could not show.
// RUN: weft-opt --load=%S/Inputs/items.def %s --split-input-file --verify-diagnostics --verify-roundtrip

func.func @bytes(%x: i8) {
  items.cases %x : i8 [1, 2]
  return
}

// -----

func.func @bits(%x: i3) {
  // expected-error @+1 {{a dense array holds i1, or integers or floats of whole bytes, not 'i3'}}
  items.cases %x : i3 [1, 2]
  return
}
