// Stopping after a step, and cleaning up there, changes nothing: the inlined function, which could not be compiled by
// itself, is left out, and the live-ins stay though no op uses them any more.
// RUN: weft-opt %s --emit=asm -o %t.s
// RUN: weft-opt %s --low-lower-abi | weft-opt --emit=asm | diff %t.s -
// RUN: weft-opt %s --low-schedule | weft-opt --emit=asm | diff %t.s -
// RUN: weft-opt %s --low-expand --cse --canonicalize -o %t.mlir && weft-opt %t.mlir --emit=asm | diff %t.s -
// RUN: FileCheck %s --implicit-check-not=@tile < %t.mlir

// A live-in that has no place yet is still dropped.
// RUN: weft-opt %s --cse | FileCheck %s --check-prefix=EARLY --implicit-check-not=dispatch_id
// EARLY: low.live_in<amdgpu.workgroup_id.y>

low.func.def inline target<amdgpu.rdna3.core>(@gfx1100) @tile() -> (reg<amdgpu.vgpr>) asm {
  %tile = storage {byte_alignment = 4, byte_length = 8} : low.storage<workgroup>
  %at = storage_address %tile : low.storage<workgroup> -> reg<amdgpu.vgpr>
  return %at
}

// CHECK: @never_called
low.func.def inline target<amdgpu.rdna3.core>(@gfx1100) @never_called() asm {
  return
}

// CHECK: low.live_in<amdgpu.workgroup_id.y>
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) @kernel() asm {
  %unused = live_in<amdgpu.dispatch_id> : reg<amdgpu.sgpr x2>
  %group = live_in<amdgpu.workgroup_id.y> : reg<amdgpu.sgpr>
  %at = low.func.call @tile() : () -> (reg<amdgpu.vgpr>)
  %word = copy %group : reg<amdgpu.sgpr> -> reg<amdgpu.vgpr>
  ds_write_b32 %at, %word
  return
}
