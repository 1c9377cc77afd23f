// A buffer's extent drops the stores past it, and makes the loads there 0.
// RUN: weft-opt --emit=hsaco %s -o %t
// RUN: weft-run %t --grid=4 --workgroup=4 --arg='u32[8]=9' --arg='u32[4]=5' --arg=u32=12 --print=0 | tr '\n' ' ' \
// RUN:   | FileCheck %s
// CHECK: 5 5 0 9 5 5 5 5

low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) workgroup_size(4, 1, 1) @copy(%bytes: reg<amdgpu.sgpr>) asm {
  %id = live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr>
  %out = resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  %in = resource<hal_binding> {index = 1, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  %at = v_lshlrev_b32_src0_inline %id, 2
  %two = low.op<amdgpu.hal.buffer_descriptor>(%in) {cache_swizzle_stride = 64, extent = 8} : (reg<amdgpu.sgpr x2>) -> reg<amdgpu.sgpr x4>
  %some = hal_buffer_descriptor_extent %out, %bytes
  %x = buffer_load_dword_vaddr_offset %two, %at
  buffer_store_dword_vaddr_offset %x, %some, %at

  // With no extent there is no limit. This result is where its source is, but two registers down.
  %pinned = copy %in : reg<amdgpu.sgpr x2> -> reg<amdgpu.sgpr x2 at 42>
  %all_in = hal_buffer_descriptor %pinned : reg<amdgpu.sgpr x4 at 40>
  %all_out = hal_buffer_descriptor %out
  %y = buffer_load_dword_vaddr_offset %all_in, %at
  buffer_store_dword_vaddr_offset %y, %all_out, %at {offset = 16}
  return
}
