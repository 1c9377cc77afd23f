// The files that are written directly are what llvm-mc and ld.lld make of the listing.
// REQUIRES: llvm-22
// RUN: %python %S/Inputs/same_objects.py %s %t -mcpu=gfx1100
// RUN: sed 's/size = 32/size = 64/; s/<gfx1100>/<gfx1101>/' %s > %t.mlir
// RUN: %python %S/Inputs/same_objects.py %t.mlir %t -mcpu=gfx1101 -mattr=+wavefrontsize64
// RUN: weft-opt %s --emit=hsaco --report -o %t.hsaco 2>&1 | FileCheck %s
// RUN: weft-opt %s --report | FileCheck %s
// RUN: weft-run %t.hsaco --kernel=outer --grid=2 --workgroup=2 --arg='u32[2]' --arg=u32=5 --print=0 | tr -s '\n' ' ' | FileCheck %s --check-prefix=RAN

amdgpu.target<gfx1100> @gpu {subgroup_size = 32}

// CHECK-LABEL: function twice (gfx1100, wave32)
// CHECK-NEXT:  registers 100 vector, 32 scalar
// CHECK-NEXT:  spills 0 vector, 0 scalar
// CHECK-NEXT:  LDS 0 bytes
// CHECK-NEXT:  scratch 32 bytes per lane{{$}}
// CHECK-NEXT:  occupancy 12 of 16 waves per SIMD, limited by vector registers
// CHECK-NEXT:  code {{[0-9]+}} bytes
// CHECK-NEXT:  pressure 1 vector, 0 scalar, at {{.*}}code-object.mlir:{{[0-9]+}}
low.func.def public target<amdgpu.rdna3.core>(@gpu) @twice(%v: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>) {
  %room = low.storage.reserve {byte_alignment = 4, byte_length = 32} : !low.storage<private>
  %w = low.op<amdgpu.v_add_u32>(%v, %v) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr at 99>
  low.return %w : reg<amdgpu.vgpr at 99>
}

// CHECK-LABEL: kernel outer
// CHECK-NEXT:  registers 100 vector
// CHECK:       LDS 16384 bytes
// CHECK-NEXT:  scratch 32 bytes per lane{{$}}
// CHECK-NEXT:  occupancy 2 of 16 waves per SIMD, limited by LDS
// RAN: 10 10
low.kernel.def target<amdgpu.rdna3.core>(@gpu) export("outer") workgroup_size(2, 1, 1) workgroup_count(1, 1, 1) @inner(%true: reg<amdgpu.sgpr x1>) {
  %x = low.live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr x1>
  %out = low.resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  %tile = low.storage.reserve {byte_alignment = 4, byte_length = 16384} : !low.storage<workgroup>
  %v = low.copy %true : reg<amdgpu.sgpr x1> -> reg<amdgpu.vgpr x1>
  %w = low.func.call @twice(%v) : (reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>)
  %at = low.op<amdgpu.v_lshlrev_b32.src0_inline>(%x) {imm32 = 2} : (reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
  low.op<amdgpu.global_store_b32_saddr>(%at, %w, %out) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>, reg<amdgpu.sgpr x2>)
  low.return
}

// CHECK-LABEL: kernel "a: b"
// CHECK:       and a dynamic stack
low.kernel.def target<amdgpu.rdna3.core>(@gpu) linkage(default) @"a: b"(%n: reg<amdgpu.sgpr x1>) {
  low.func.call @"again and again"(%n) : (reg<amdgpu.sgpr x1>)
  low.return
}

low.func.def target<amdgpu.rdna3.core>(@gpu) @"again and again"(%n: reg<amdgpu.sgpr x1>) {
  %one = low.const<amdgpu.s_mov_b32> {imm32 = 1} : reg<amdgpu.sgpr x1>
  %left = low.op<amdgpu.s_sub_u32>(%n, %one) : (reg<amdgpu.sgpr x1>, reg<amdgpu.sgpr x1>) -> reg<amdgpu.sgpr x1>
  %more = low.op<amdgpu.s_cmp_lg_u32>(%n, %one) : (reg<amdgpu.sgpr x1>, reg<amdgpu.sgpr x1>) -> reg<amdgpu.scc>
  low.cond_br %more, ^again, ^done : reg<amdgpu.scc>
^again:
  low.func.call @"again and again"(%left) : (reg<amdgpu.sgpr x1>)
  low.br ^done
^done:
  low.return
}

// Code for the generic processor can be in a file for one of its members.
low.func.def target<amdgpu.gfx11.generic.core>(@any) @generic() {
  low.return
}
amdgpu.target<gfx11-generic> @any {subgroup_size = 32}
