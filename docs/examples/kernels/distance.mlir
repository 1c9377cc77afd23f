// A function for a kernel in another language to call: nearest.cl declares it as
//
//   unsigned byte_distance(uint2 p, uint2 q);
//
// It adds up |p[i] - q[i]| over the eight bytes of each, which takes two instructions. This file is in the full form,
// which gives the types of every instruction.
amdgpu.target<gfx1100> @gpu

low.func.def public pure target<amdgpu.rdna3.core>(@gpu) @byte_distance(%p: reg<amdgpu.vgpr x2>, %q: reg<amdgpu.vgpr x2>) -> (reg<amdgpu.vgpr>) {
  %p0 = low.slice %p[0] : reg<amdgpu.vgpr x2> -> reg<amdgpu.vgpr>
  %p1 = low.slice %p[1] : reg<amdgpu.vgpr x2> -> reg<amdgpu.vgpr>
  %q0 = low.slice %q[0] : reg<amdgpu.vgpr x2> -> reg<amdgpu.vgpr>
  %q1 = low.slice %q[1] : reg<amdgpu.vgpr x2> -> reg<amdgpu.vgpr>
  %half = low.op<amdgpu.v_sad_u8.src2_lit>(%p0, %q0) {imm32 = 0} : (reg<amdgpu.vgpr>, reg<amdgpu.vgpr>) -> reg<amdgpu.vgpr>
  %whole = low.op<amdgpu.v_sad_u8>(%p1, %q1, %half) : (reg<amdgpu.vgpr>, reg<amdgpu.vgpr>, reg<amdgpu.vgpr>) -> reg<amdgpu.vgpr>
  low.return %whole : reg<amdgpu.vgpr>
}
