// RUN: weft-opt %s --low-lower-abi -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: weft-opt %t.mlir --low-lower-abi | diff %t.mlir -
// RUN: weft-opt %s --emit=hsaco -o %t.hsaco
// RUN: weft-opt %t.mlir --emit=hsaco | cmp %t.hsaco -
// RUN: weft-opt %s --emit=asm | FileCheck %s --check-prefix=LISTED
// RUN: weft-run %t.hsaco --kernel=ids --grid=2,2,2 --workgroup=2,2,1 --arg='u32[8]' --arg=u32=100 --print=0 | tr -s '\n' ' ' | FileCheck %s --check-prefix=IDS
// RUN: weft-run %t.hsaco --kernel=moved --grid=2 --workgroup=2 --arg=u32=7 --arg='u32[2]' --print=1 | tr -s '\n' ' ' | FileCheck %s --check-prefix=MOVED

// CHECK-LABEL: direct_arg_names = {arg0 = "base"}, direct_arg_offsets = [8]
// CHECK-SAME:  @ids()
// CHECK-NEXT:  low.live_in<amdgpu.kernarg_segment_ptr> : reg<amdgpu.sgpr x2 at 0>
// CHECK-NEXT:  low.live_in<amdgpu.workgroup_id.z> : reg<amdgpu.sgpr x1 at 15>
// CHECK-NEXT:  low.live_in<amdgpu.workitem_id.packed.xy> : reg<amdgpu.vgpr x1 at 0>
// CHECK:       {offset = 0} : (reg<amdgpu.sgpr x2>) -> reg<amdgpu.sgpr x4>
// CHECK-NEXT:  %out = low.slice %{{.*}}[0]
// CHECK-NEXT:  %base = low.slice %{{.*}}[2]
// IDS: 100 101 102 103 104 105 106 107
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) @ids(%base: reg<amdgpu.sgpr x1>) {
  %x = low.live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr x1>
  %y = low.live_in<amdgpu.workitem_id.y> : reg<amdgpu.vgpr x1>
  %z = low.live_in<amdgpu.workgroup_id.z> : reg<amdgpu.sgpr x1>
  %out = low.resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  %row = low.op<amdgpu.v_lshlrev_b32.src0_inline>(%y) {imm32 = 1} : (reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  %plane = low.op<amdgpu.v_lshlrev_b32.src0_inline>(%z) {imm32 = 2} : (reg<amdgpu.sgpr x1>) -> reg<amdgpu.vgpr x1>
  %i = low.op<amdgpu.v_add3_u32>(%x, %row, %plane) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  %at = low.op<amdgpu.v_lshlrev_b32.src0_inline>(%i) {imm32 = 2} : (reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  %v = low.op<amdgpu.v_add_u32>(%base, %i) : (reg<amdgpu.sgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  low.op<amdgpu.global_store_b32_saddr>(%at, %v, %out) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>, reg<amdgpu.sgpr x2>)
  low.return
}

// The parameter comes first, and is pinned where the pointer to it arrives.
// CHECK-LABEL: allocation(assigned)
// CHECK-SAME:  @moved()
// MOVED: 7 7
low.kernel.def allocation(fixed) target<amdgpu.rdna3.core>(@gfx1100)
    abi_layout({direct_arg_offsets = [4], direct_arg_parameter_indices = [0], resource_offsets = [64], resource_parameter_indices = [1]})
    @moved(%n: reg<amdgpu.sgpr at 0>) {
  %x = low.live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr at 3>
  %out = low.resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2 at 8>
  %at = low.op<amdgpu.v_lshlrev_b32.src0_inline>(%x) {imm32 = 2} : (reg<amdgpu.vgpr at 3>) -> reg<amdgpu.vgpr at 0>
  %v = low.copy %n : reg<amdgpu.sgpr at 0> -> reg<amdgpu.vgpr at 1>
  low.op<amdgpu.global_store_b32_saddr>(%at, %v, %out) : (reg<amdgpu.vgpr at 0>, reg<amdgpu.vgpr at 1>, reg<amdgpu.sgpr x2 at 8>)
  low.return
}

// What the hardware sets counts, though nothing reads it. Waves of 64 need no padding.
// LISTED-LABEL: .amdhsa_kernel unused
// LISTED:       .amdhsa_kernarg_size 8
// LISTED-NEXT:  .amdhsa_user_sgpr_count 2
// LISTED-NEXT:  .amdhsa_user_sgpr_dispatch_ptr 1
// LISTED:       .amdhsa_user_sgpr_kernarg_segment_ptr 0
// LISTED:       .amdhsa_next_free_vgpr 1
// LISTED-NEXT:  .amdhsa_next_free_sgpr 3
amdgpu.target<gfx1100> @wide {subgroup_size = 64}
low.kernel.def target<amdgpu.rdna3.core>(@wide) @unused(%n: reg<amdgpu.sgpr x1>) {
  %packet = low.live_in<amdgpu.dispatch_ptr> : reg<amdgpu.sgpr x2>
  %y = low.live_in<amdgpu.workgroup_id.y> : reg<amdgpu.sgpr x1>
  low.return
}
