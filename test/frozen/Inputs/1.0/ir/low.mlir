module {
  low.func.decl pure import(object, "ext_sqrt") target<amdgpu.rdna3.core> @sqrt(%arg0: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>)
}

// -----
module {
  low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) workgroup_size(64, 1, 1) @idle() {
    low.return
  }
}

// -----
module {
  low.kernel.def target<amdgpu.rdna3.core> @lane() {
    %id = low.live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr x1>
    low.return
  }
}

// -----
module {
  low.kernel.def target<amdgpu.rdna3.core> @bound() {
    %buffer = low.resource<hal_binding> {index = 0, source_type = "hal.buffer"} : reg<amdgpu.sgpr x2>
    low.return
  }
}

// -----
module {
  low.func.def target<amdgpu.rdna3.core> @forward(%x: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>) {
    low.br ^bb1(%x: reg<amdgpu.vgpr x1>)
  ^bb1(%y: reg<amdgpu.vgpr x1>):  // pred: ^bb0
    low.return %y : reg<amdgpu.vgpr x1>
  }
}

// -----
module {
  low.func.def target<amdgpu.rdna3.core> @wait_for(%a: reg<amdgpu.sgpr x1>, %b: reg<amdgpu.sgpr x1>) {
    low.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb1
    %more = low.op<amdgpu.s_cmp_lg_u32>(%a, %b) : (reg<amdgpu.sgpr x1>, reg<amdgpu.sgpr x1>) -> reg<amdgpu.scc x1>
    low.cond_br %more, ^bb1, ^bb2 : reg<amdgpu.scc x1>
  ^bb2:  // pred: ^bb1
    low.return
  }
}

// -----
module {
  low.func.decl target<amdgpu.rdna3.core> @square(%arg0: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>)
  low.func.def target<amdgpu.rdna3.core> @caller(%x: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>) {
    %y = low.func.call @square(%x) : (reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>)
    low.return %y : reg<amdgpu.vgpr x1>
  }
}

// -----
module {
  low.func.def target<amdgpu.rdna3.core> @broadcast(%s: reg<amdgpu.sgpr x1>) -> (reg<amdgpu.vgpr x1>) {
    %v = low.copy %s : reg<amdgpu.sgpr x1> -> reg<amdgpu.vgpr x1>
    low.return %v : reg<amdgpu.vgpr x1>
  }
}

// -----
module {
  low.func.def target<amdgpu.rdna3.core> @hand_on(%a: reg<amdgpu.vgpr x2>) -> (reg<amdgpu.vgpr x2>) {
    %b = low.move %a : reg<amdgpu.vgpr x2> -> reg<amdgpu.vgpr x2>
    low.return %b : reg<amdgpu.vgpr x2>
  }
}

// -----
module {
  low.func.def target<amdgpu.rdna3.core> @upper(%pair: reg<amdgpu.vgpr x2>) -> (reg<amdgpu.vgpr x1>) {
    %high = low.slice %pair[1] : reg<amdgpu.vgpr x2> -> reg<amdgpu.vgpr x1>
    low.return %high : reg<amdgpu.vgpr x1>
  }
}

// -----
module {
  low.func.def target<amdgpu.rdna3.core> @join(%low: reg<amdgpu.vgpr x1>, %high: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x2>) {
    %pair = low.concat(%low, %high) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x2>
    low.return %pair : reg<amdgpu.vgpr x2>
  }
}

// -----
module {
  low.func.def target<amdgpu.rdna3.core> @lower(%x: reg<amdgpu.vgpr x1 at 3>) -> (reg<amdgpu.vgpr x1 at 0>) {
    %y = low.shuffle(%x) : (reg<amdgpu.vgpr x1 at 3>) -> (reg<amdgpu.vgpr x1 at 0>)
    low.return %y : reg<amdgpu.vgpr x1 at 0>
  }
}

// -----
module {
  low.func.def target<amdgpu.rdna3.core> @small(%n: reg<amdgpu.sgpr x1>) -> (reg<amdgpu.sgpr x1>) {
    %m = low.assume %n [range(%n, 1, 64)] : reg<amdgpu.sgpr x1>
    low.return %m : reg<amdgpu.sgpr x1>
  }
}

// -----
module {
  "weft.values"() {term = !low.storage<workgroup>} : () -> ()
}

// -----
module {
  low.kernel.def target<amdgpu.rdna3.core> @tiled() {
    %tile = low.storage.reserve {byte_alignment = 16, byte_length = 1024} : low.storage<workgroup>
    low.return
  }
}

// -----
module {
  low.kernel.def target<amdgpu.rdna3.core> @tiled() {
    %tile = low.storage.reserve {byte_alignment = 16, byte_length = 1024} : low.storage<workgroup>
    %row = low.storage.view %tile {byte_length = 64, offset = 128} : low.storage<workgroup> -> low.storage<workgroup>
    low.return
  }
}

// -----
module {
  low.kernel.def target<amdgpu.rdna3.core> @tiled() {
    %tile = low.storage.reserve {byte_alignment = 16, byte_length = 1024} : low.storage<workgroup>
    %at = low.storage.address %tile : low.storage<workgroup> -> reg<amdgpu.vgpr x1>
    low.return
  }
}

// -----
module {
  low.func.def target<amdgpu.rdna3.core> @keep(%x: reg<amdgpu.vgpr x1>) {
    %slot = low.storage.reserve {byte_alignment = 4, byte_length = 8} : low.storage<scratch>
    low.spill %x, %slot {offset = 4} : reg<amdgpu.vgpr x1>, low.storage<scratch>
    low.return
  }
}

// -----
module {
  low.func.def target<amdgpu.rdna3.core> @keep(%x: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>) {
    %slot = low.storage.reserve {byte_alignment = 4, byte_length = 8} : low.storage<scratch>
    low.spill %x, %slot {offset = 4} : reg<amdgpu.vgpr x1>, low.storage<scratch>
    %y = low.reload %slot {offset = 4} : low.storage<scratch> -> reg<amdgpu.vgpr x1>
    low.return %y : reg<amdgpu.vgpr x1>
  }
}

// -----
module {
  low.func.def target<amdgpu.rdna3.core> @empty() {
    low.machine.frame scratch 0 lds 0 vector_spills 0 scalar_spills 0
    low.machine "s_setpc_b64 s[30:31]"
    low.return
  }
}

// -----
module {
  low.func.def target<amdgpu.rdna3.core> @finished() {
    low.machine.frame scratch 0 lds 0 vector_spills 0 scalar_spills 0
    low.machine fenced "v_add_f32_e32 v0, v1, v2"
    low.machine "s_setpc_b64 s[30:31]"
    low.return
  }
}

// -----
module {
  low.func.def target<amdgpu.rdna3.core> @one() -> (reg<amdgpu.vgpr x1>) {
    low.machine.frame scratch 0 lds 0 vector_spills 0 scalar_spills 0
    low.machine "v_mov_b32_e32 v0, 1"
    low.machine "s_setpc_b64 s[30:31]"
    %one = low.machine.value : reg<amdgpu.vgpr x1>
    low.return %one : reg<amdgpu.vgpr x1>
  }
}

// -----
module {
  "weft.values"() {term = !low.reg<amdgpu.vgpr x2>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #low.argument<0>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #low.predicate<range(#low.argument<0>, 1, 256)>} : () -> ()
}

// -----
module {
  low.func.def public target<amdgpu.rdna3.core>(@gfx1100) @square(%x: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>) {
    %y = low.op<amdgpu.v_mul_f32>(%x, %x) : (reg<amdgpu.vgpr x1>, reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
    low.return %y : reg<amdgpu.vgpr x1>
  }
}

// -----
module {
  low.func.def target<amdgpu.gfx11.generic.core> @bounded(%n: reg<amdgpu.sgpr x1>) where [range(%n, 1, 256)] {
    low.return
  }
}

// -----
module {
  low.func.def target<amdgpu.rdna3.core> @same(%x: reg<amdgpu.vgpr x2>) -> (reg<amdgpu.vgpr x2>) {
    low.return %x : reg<amdgpu.vgpr x2>
  }
}

// -----
module {
  low.func.def target<amdgpu.rdna3.core> @times_8(%x: reg<amdgpu.vgpr x1>) -> (reg<amdgpu.vgpr x1>) {
    %y = low.op<amdgpu.v_lshlrev_b32.src0_inline>(%x) {imm32 = 3} : (reg<amdgpu.vgpr x1>) -> reg<amdgpu.vgpr x1>
    low.return %y : reg<amdgpu.vgpr x1>
  }
}

// -----
module {
  low.func.def target<amdgpu.rdna3.core> @thousand() -> (reg<amdgpu.sgpr x1>) {
    %k = low.const<amdgpu.s_mov_b32> {imm32 = 1000} : reg<amdgpu.sgpr x1>
    low.return %k : reg<amdgpu.sgpr x1>
  }
}

// -----
module {
  low.func.def schedule(phased) target<amdgpu.rdna3.core> @staged() {
    low.op<amdgpu.s_nop>() {imm16 = 1} : ()
    low.schedule.phase
    low.op<amdgpu.s_barrier>() : ()
    low.return
  }
}

// -----
module {
  low.func.def target<amdgpu.rdna3.core> @fenced() {
    low.schedule.fence
    low.return
  }
}

// -----
module {
  low.func.def target<amdgpu.rdna3.core> @scoped() {
    low.schedule.begin
    low.schedule.phase
    low.schedule.end
    low.return
  }
}

// -----
module {
  low.func.def target<amdgpu.rdna3.core> @scoped() {
    low.schedule.begin
    low.schedule.phase
    low.schedule.end
    low.return
  }
}

