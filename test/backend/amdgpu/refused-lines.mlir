// Each of these errors is on the line that the author must change, and is given once.
// RUN: weft-opt %s --split-input-file --verify-diagnostics --emit=hsaco -o %t
// RUN: echo | not weft-opt --emit=obj 2>&1 | FileCheck %s
// CHECK: :1:1: error: there is no function with a body, so the processor is not known

// expected-error @+1 {{there is no function with a body}}
amdgpu.target<gfx1100> @gpu

// -----

low.func.def target<amdgpu.rdna3.core> @f() {
  low.br ^empty
// expected-error @+1 {{the block '^empty' is empty, but needs at least a terminator}}
^empty:
^full:
  low.return
}

// -----

low.kernel.def target<amdgpu.rdna3.core> @f() {
  low.return
// expected-error @+1 {{this argument is i32, but a block takes only registers}}
^other(%n: i32):
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f() {
^entry:
  // expected-error @+1 {{'low.br' op cannot branch to the entry block}}
  low.br ^entry
}

// -----

// expected-note @+1 {{the kernel is here}}
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) workgroup_size(1024, 1, 1) @f() asm {
  %last = v_mov_b32 1 : reg<amdgpu.vgpr at 191>
  // expected-error @+1 {{with this, the kernel needs 193 vector registers, but a workgroup of its size can have only 192}}
  %past = v_mov_b32 2 : reg<amdgpu.vgpr at 192>
  ds_write_b32 %last, %past
  return
}

// -----

low.kernel.def target<amdgpu.rdna3.core> @first() {
  low.func.call @again() : ()
  low.return
}
low.func.def inline target<amdgpu.rdna3.core> @again() {
  // expected-error @+1 {{cannot be inlined: it is recursive}}
  low.func.call @again() : ()
  low.return
}

// -----

amdgpu.target<gfx1100> @gpu {max_workgroup_storage_bytes = 1024}
low.kernel.def target<amdgpu.rdna3.core>(@gpu) @f() asm {
  %fits = storage {byte_alignment = 4, byte_length = 1024} : low.storage<workgroup>
  // expected-error @+1 {{takes the workgroup's storage past the limit of 1024 bytes}}
  %more = storage {byte_alignment = 4, byte_length = 1} : low.storage<workgroup>
  return
}

// -----

amdgpu.target<gfx1100> @gpu {max_workgroup_storage_bytes = 0}
// expected-error @+1 {{has more than the 0 bytes of LDS that its target allows}}
low.kernel.def target<amdgpu.rdna3.core>(@gpu) @f() {
  low.machine.frame scratch 0 lds 4 vector_spills 0 scalar_spills 0
  low.machine "s_endpgm"
  low.return
}

// -----

// expected-error @+1 {{has a 'max_workgroup_storage_bytes' that is not from 0 to 65536}}
amdgpu.target<gfx1100> @gpu {max_workgroup_storage_bytes = 65537}

// -----

low.kernel.def target<amdgpu.rdna3.core> @f() asm {
  // expected-error @+1 {{has 'symbol' = @f, which is not a 'low.func.def' or a 'low.func.decl'}}
  %address = s_mov_b64_symbol {symbol = @f}
  return
}

// -----

// expected-note @+1 {{it is declared here}}
low.func.decl target<amdgpu.rdna3.core> @table()
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) @f() asm {
  // expected-error @+1 {{this names a symbol that is not defined}}
  %address = s_mov_b64_symbol {symbol = @table}
  return
}
