// The symbol passes know `low` only through its .def.
// RUN: weft-opt %s --duplicate-function-elimination | FileCheck %s --check-prefixes=CHECK,MERGED
// RUN: weft-opt %s --symbol-dce | FileCheck %s --implicit-check-not=@plain

// MERGED:     @plain()
// MERGED-NOT: @plain_copy()
low.func.def target<amdgpu.gfx11.generic.core> @plain() {
  low.return
}
low.func.def target<amdgpu.gfx11.generic.core> @plain_copy() {
  low.return
}

// CHECK: @retained()
// CHECK: @retained_copy()
low.func.def retain target<amdgpu.gfx11.generic.core> @retained() {
  low.return
}
low.func.def retain target<amdgpu.gfx11.generic.core> @retained_copy() {
  low.return
}
