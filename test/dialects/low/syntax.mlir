// Each line of this file prints as it is written, also after a trip through the generic form, which drops value names.
// RUN: grep -v '^//' %s > %t.expected
// RUN: weft-opt %s | sed -n 's/^  //p' | diff %t.expected -
// RUN: weft-opt %s --mlir-print-op-generic > %t.generic
// RUN: weft-opt %t.generic | weft-opt --mlir-print-op-generic | diff %t.generic -
// RUN: FileCheck %s < %t.generic
//
// CHECK: "low.op"(%{{.*}}) <{key = "amdgpu.v_sub_u32"}> : (!low.reg<amdgpu.vgpr x1>, !low.reg<amdgpu.vgpr x1>) ->
amdgpu.target<gfx11-generic> @wide {subgroup_size = 64}
amdgpu.target<gfx1151> @halo
target.decl @later
low.func.def target<amdgpu.gfx11.generic.core>(@gfx11_generic) @difference(%left: reg<amdgpu.vgpr x1>, %right: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>) {
  %gap = low.op<amdgpu.v_sub_u32>(%left, %right) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  low.return %gap : reg<amdgpu.vgpr x1>
}
low.func.def target<amdgpu.rdna3_5.core> @empty() {
  low.return
}
low.func.def public retain device pure noinline allocation(fixed) schedule(locked) target<amdgpu.gfx11.generic.core>(@wide) abi(object_function, {depth = 2, mode = "fast"}) abi_layout({offsets = [0, 8]}) export("outer name", {linkage = "dso_local"}) @everything(%n: reg<amdgpu.sgpr x1 at 0>, %i: reg<amdgpu.sgpr x1 at 1>) where [range(%n, 1, 4096), lt(%i, %n), pow2(%n)] {
  low.return
}
low.func.def inline allocation(virtual) schedule(free) target<amdgpu.rdna3_5.core>(@halo) abi(unknown) export("e") @stated_defaults() {
  low.return
}
low.func.def schedule(phased) target<amdgpu.rdna3.core>(@later) @instructions(%x: reg<amdgpu.sgpr x1 : i32>) -> (reg<amdgpu.sgpr x1>, reg<amdgpu.vgpr x2 at 3>) {
  %k = low.const<amdgpu.s_mov_b32> {imm32 = -7} : reg<amdgpu.sgpr x1>
  %sum, %carry = low.op<amdgpu.s_add_co_u32>(%x, %k) : (reg<amdgpu.sgpr x1 : i32>, reg<amdgpu.sgpr x1>) -> reg<amdgpu.sgpr x1>, reg<amdgpu.scc x1>
  low.schedule.phase
  low.op<amdgpu.s_waitcnt>() {lgkmcnt = 0, vmcnt = 3} : ()
  low.op<amdgpu.s_barrier>() : ()
  %wide = low.op<amdgpu.v_cvt_f64_f32>(%sum) : (reg<amdgpu.sgpr x1>) -> reg<amdgpu.vgpr x2 at 3>
  low.return %sum, %wide : reg<amdgpu.sgpr x1>, reg<amdgpu.vgpr x2 at 3>
}
