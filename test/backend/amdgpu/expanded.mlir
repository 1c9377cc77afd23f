// RUN: weft-opt %s --low-expand --verify-roundtrip -o %t.mlir && FileCheck %s < %t.mlir
// RUN: weft-opt %s --emit=asm -o %t.s && weft-opt %t.mlir --emit=asm | diff %t.s -
// RUN: weft-opt %t.mlir --inline --canonicalize --cse --symbol-dce --low-insert-waits --emit=asm | diff %t.s -

// RUN: sed 's/s_cmp_lg_u32/s_cmp_gl_u32/' %t.mlir | not weft-opt --emit=asm 2>&1 | FileCheck %s --check-prefix=TEXT
// TEXT: error: this cannot be encoded:
// RUN: sed 's/"s_cmp_lg_u32.*"/"s_branch 3"/' %t.mlir | not weft-opt --emit=asm 2>&1 | FileCheck %s --check-prefix=BRANCH
// BRANCH: only 'low.br' and 'low.cond_br' may branch
// RUN: sed 's/"s_cmp_lg_u32.*"/"s_nop 0\\0As_nop 0"/' %t.mlir | not weft-opt --emit=asm 2>&1 | FileCheck %s --check-prefix=MORE
// MORE: has more text after its instruction
// RUN: sed '/s_endpgm/d' %t.mlir | not weft-opt --emit=asm 2>&1 | FileCheck %s --check-prefix=END
// END: 'low.return', and nothing else, follows an instruction that leaves
// RUN: sed '/low_half/d' %t.mlir | not weft-opt --emit=asm 2>&1 | FileCheck %s --check-prefix=HALF
// HALF: cannot have half of a distance
// RUN: sed 's/low.machine "s_cmp_lg_u32.*"/low.schedule.fence/' %t.mlir | not weft-opt --emit=asm 2>&1 | FileCheck %s --check-prefix=MIXED
// MIXED: its function has been expanded

// CHECK-LABEL: low.func.def pure noinline {{.*}} @twice(
// CHECK:         low.machine "s_setpc_b64 s[30:31]"
// CHECK-NEXT:    %[[RESULT:.*]] = low.machine.value : reg<amdgpu.vgpr x1>
// CHECK-NEXT:    low.return %[[RESULT]]
low.func.def pure target<amdgpu.rdna3.core>(@gfx1100) @twice(%x: reg<amdgpu.vgpr>) -> (reg<amdgpu.vgpr>) {
  %y = low.op<amdgpu.v_add_u32>(%x, %x) : (reg<amdgpu.vgpr>, reg<amdgpu.vgpr>) -> reg<amdgpu.vgpr>
  low.return %y : reg<amdgpu.vgpr>
}

// CHECK-LABEL: @kernel()
// CHECK:         low.live_in<amdgpu.workitem_id.x>
// CHECK-NEXT:    low.machine.frame scratch 0 lds 256 vector_spills 0 scalar_spills 0
// CHECK:         low.machine bound "s_add_u32 s30, s30, {{.*}}" low_half @twice
// CHECK-NEXT:    low.machine bound "s_addc_u32 s31, s31, {{.*}}" high_half @twice
// CHECK:         low.machine "s_cmp_lg_u32
// CHECK-NEXT:    %[[AGAIN:.*]] = low.machine.value : reg<amdgpu.scc
// CHECK-NEXT:    low.cond_br %[[AGAIN]]
// CHECK:         low.machine fenced "s_endpgm"
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) @kernel(%n: reg<amdgpu.sgpr>) {
  %id = low.live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr>
  %tile = low.storage.reserve {byte_alignment = 4, byte_length = 256} : !low.storage<workgroup>
  low.br ^loop(%id: reg<amdgpu.vgpr>)
^loop(%x: reg<amdgpu.vgpr>):
  %y = low.func.call @twice(%x) : (reg<amdgpu.vgpr>) -> (reg<amdgpu.vgpr>)
  %more = low.op<amdgpu.s_cmp_lg_u32>(%n, %n) : (reg<amdgpu.sgpr>, reg<amdgpu.sgpr>) -> reg<amdgpu.scc>
  low.cond_br %more, ^again, ^done : reg<amdgpu.scc>
^again:
  low.br ^loop(%y: reg<amdgpu.vgpr>)
^done:
  low.schedule.fence
  low.return
}
