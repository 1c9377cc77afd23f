// RUN: weft-opt %s --split-input-file --verify-diagnostics

low.func.def target<amdgpu.rdna3.core> @f(%w: reg<amdgpu.vgpr x2>) {
  // expected-error @+1 {{needs a 'byte_alignment' that is a power of two}}
  %m = low.storage.reserve {byte_alignment = 3, byte_length = 8} : low.storage<scratch>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%w: reg<amdgpu.vgpr x2>) {
  // expected-error @+1 {{needs a 'byte_length' of at least 1}}
  %m = low.storage.reserve {byte_alignment = 4, byte_length = 0} : low.storage<scratch>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%w: reg<amdgpu.vgpr x2>) {
  // expected-error @+1 {{has the unknown key}}
  %m = low.storage.reserve {byte_length = 4, size = 8} : low.storage<scratch>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%w: reg<amdgpu.vgpr x2>) {
  %m = low.storage.reserve {byte_alignment = 4, byte_length = 8} : low.storage<scratch>
  // expected-error @+1 {{must stay in the space of its source}}
  %n = low.storage.view %m {byte_length = 4} : low.storage<scratch> -> low.storage<workgroup>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%w: reg<amdgpu.vgpr x2>) {
  %m = low.storage.reserve {byte_alignment = 4, byte_length = 8} : low.storage<scratch>
  // expected-error @+1 {{has an 'offset' that is not a number of bytes}}
  %n = low.storage.view %m {byte_length = 4, offset = -1} : low.storage<scratch> -> low.storage<scratch>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%w: reg<amdgpu.vgpr x2>) {
  // expected-note @+1 {{it is defined here}}
  %m = low.storage.reserve {byte_alignment = 4, byte_length = 8} : low.storage<scratch>
  // expected-error @+1 {{needs 4 bytes at offset 5, but its storage has 8}}
  %n = low.storage.view %m {byte_length = 4, offset = 5} : low.storage<scratch> -> low.storage<scratch>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%w: reg<amdgpu.vgpr x2>) {
  // expected-note @+1 {{it is defined here}}
  %m = low.storage.reserve {byte_alignment = 4, byte_length = 8} : low.storage<scratch>
  // expected-error @+1 {{needs 1 byte at offset 8}}
  %p = low.storage.address %m {offset = 8} : low.storage<scratch> -> reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%w: reg<amdgpu.vgpr x2>) {
  %m = low.storage.reserve {byte_alignment = 4, byte_length = 8} : low.storage<scratch>
  // expected-error @+1 {{gives an address in one register, not in !low.reg<amdgpu.vgpr x2>}}
  %p = low.storage.address %m : low.storage<scratch> -> reg<amdgpu.vgpr x2>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%w: reg<amdgpu.vgpr x2>) {
  // expected-note @+1 {{it is defined here}}
  %m = low.storage.reserve {byte_alignment = 4, byte_length = 8} : low.storage<scratch>
  // expected-error @+1 {{needs 8 bytes at offset 4}}
  low.spill %w, %m {offset = 4} : reg<amdgpu.vgpr x2>, low.storage<scratch>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%w: reg<amdgpu.vgpr x2>) {
  %m = low.storage.reserve {byte_alignment = 4, byte_length = 8} : low.storage<scratch>
  %n = builtin.unrealized_conversion_cast %m : !low.storage<scratch> to !low.storage<scratch>
  // expected-error @+1 {{uses storage that does not come from}}
  %x = low.reload %n : low.storage<scratch> -> reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%w: reg<amdgpu.vgpr x2>) {
  %m = low.storage.reserve {byte_alignment = 4, byte_length = 8} : low.storage<workgroup>
  // expected-error @+1 {{needs storage that each lane has to itself}}
  %x = low.reload %m : low.storage<workgroup> -> reg<amdgpu.vgpr x1>
  low.return
}
