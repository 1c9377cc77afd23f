// The order of a function that has been scheduled is final: here, the load stays behind the addition.
// RUN: weft-opt %s --emit=asm | FileCheck %s --check-prefix=KEPT
// RUN: sed 's/def scheduled/def/' %s | weft-opt --low-schedule | FileCheck %s --check-prefix=MOVED
// KEPT:  v_add_nc_u32
// KEPT:  global_load_b32
// MOVED: low.func.def scheduled target
// MOVED: global_load_b32
// MOVED: v_add_u32

// A report that comes with another output changes neither.
// RUN: weft-opt %s --emit=asm -o %t.s && weft-opt %s --report -o %t.report
// RUN: weft-opt %s --emit=asm --report 2> %t.both | diff %t.s - && diff %t.report %t.both
// RUN: weft-opt %s --emit=dot --report -o %t.dot 2>&1 | diff %t.report -

low.func.def scheduled target<amdgpu.rdna3.core> @f(%at: reg<amdgpu.vgpr x2>, %a: reg<amdgpu.vgpr>) -> (reg<amdgpu.vgpr>) asm {
  %twice = v_add_u32 %a, %a
  %x = global_load_b32 %at
  %y = v_xor_b32 %x, %twice
  return %y
}
