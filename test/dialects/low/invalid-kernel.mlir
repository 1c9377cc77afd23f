// RUN: weft-opt %s --split-input-file --verify-diagnostics

low.kernel.def target<amdgpu.rdna3.core> @f(%s: reg<amdgpu.sgpr x1>) {
  // expected-error @+1 {{names the unknown source}}
  %a = low.live_in<amdgpu.workitem_id.w> : reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.kernel.def target<amdgpu.rdna3.core> @f(%s: reg<amdgpu.sgpr x1>) {
  // expected-error @+1 {{but 'amdgpu.dispatch_ptr' is in amdgpu.sgpr x2}}
  %a = low.live_in<amdgpu.dispatch_ptr> : reg<amdgpu.sgpr x1>
  low.return
}

// -----

low.kernel.def target<amdgpu.rdna3.core> @f(%s: reg<amdgpu.sgpr x1>) {
  // expected-note @+1 {{the other is here}}
  %a = low.live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr x1>
  // expected-error @+1 {{has the same source as another}}
  %b = low.live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.kernel.def target<amdgpu.rdna3.core> @f(%s: reg<amdgpu.sgpr x1>) {
  low.schedule.fence
  // expected-error @+1 {{must be in the entry block, ahead of}}
  %a = low.live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.kernel.def target<amdgpu.rdna3.core> @f(%s: reg<amdgpu.sgpr x1>) {
  low.br ^a
^a:
  // expected-error @+1 {{must be in the entry block, ahead of}}
  %a = low.resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  low.return
}

// -----

low.kernel.def target<amdgpu.rdna3.core> @f(%s: reg<amdgpu.sgpr x1>) {
  // expected-note @+1 {{the other is here}}
  %a = low.resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  // expected-error @+1 {{has the same index as another}}
  %b = low.resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  low.return
}

// -----

low.kernel.def target<amdgpu.rdna3.core> @f(%s: reg<amdgpu.sgpr x1>) {
  // expected-error @+1 {{has the index 1, which leaves a gap}}
  %a = low.resource<hal_binding> {index = 1, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  low.return
}

// -----

low.kernel.def target<amdgpu.rdna3.core> @f(%s: reg<amdgpu.sgpr x1>) {
  // expected-error @+1 {{needs an 'index' of at least 0}}
  %a = low.resource<hal_binding> {source_type = i8} : reg<amdgpu.sgpr x2>
  low.return
}

// -----

low.kernel.def target<amdgpu.rdna3.core> @f(%s: reg<amdgpu.sgpr x1>) {
  // expected-error @+1 {{needs a 'source_type'}}
  %a = low.resource<hal_binding> {index = 0} : reg<amdgpu.sgpr x2>
  low.return
}

// -----

low.kernel.def target<amdgpu.rdna3.core> @f(%s: reg<amdgpu.sgpr x1>) {
  // expected-error @+1 {{has the unknown key}}
  %a = low.resource<hal_binding> {index = 0, source_type = hal.buffer, size = 1} : reg<amdgpu.sgpr x2>
  low.return
}

// -----

low.kernel.def target<amdgpu.rdna3.core> @f(%s: reg<amdgpu.sgpr x1>) {
  // expected-error @+1 {{has an 'extent' that is not a number of bytes}}
  %a = low.resource<hal_binding> {index = 0, source_type = hal.buffer, extent = -1} : reg<amdgpu.sgpr x2>
  low.return
}

// -----

low.kernel.def target<amdgpu.rdna3.core> @f(%s: reg<amdgpu.sgpr x1>) {
  // expected-error @+1 {{both as a key and as an operand}}
  %a = low.resource<hal_binding> extent(%s : reg<amdgpu.sgpr x1>) {index = 0, source_type = hal.buffer, extent = 1} : reg<amdgpu.sgpr x2>
  low.return
}

// -----

low.kernel.def target<amdgpu.rdna3.core> @f(%s: reg<amdgpu.sgpr x1>) {
  // expected-error @+1 {{not from 0 to 16383}}
  %a = low.resource<hal_binding> {index = 0, source_type = hal.buffer, cache_swizzle_stride = 16384} : reg<amdgpu.sgpr x2>
  low.return
}

// -----

low.kernel.def target<amdgpu.rdna3.core> @f(%s: reg<amdgpu.sgpr x1>) {
  // expected-error @+1 {{needs the ABI 'object_function'}}
  %a = low.resource<native_pointer> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  low.return
}

// -----

low.kernel.def target<amdgpu.rdna3.core> @f(%s: reg<amdgpu.sgpr x1>) {
  // expected-error @+1 {{an address is in two scalar registers}}
  %a = low.resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.vgpr x2>
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f() {
  // expected-error @+1 {{low.kernel.def}}
  %a = low.live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr x1>
  low.return
}

// -----

// expected-error @+1 {{has a dimension that is not from 1}}
low.kernel.def target<amdgpu.rdna3.core> workgroup_size(0, 1, 1) @k() {
  low.return
}

// -----

// expected-error @+1 {{workgroups in a cluster}}
low.kernel.def target<amdgpu.rdna3.core> cluster_size(1, 1, 1) @k() {
  low.return
}

// -----

// expected-error @+1 {{does not divide its 'workgroup_count'}}
low.kernel.def target<amdgpu.rdna3.core> workgroup_count(3, 1, 1) cluster_size(2, 1, 1) @k() {
  low.return
}

// -----

// expected-error @+1 {{which 'gfx1100' cannot run}}
low.kernel.def target<amdgpu.rdna3_5.core>(@gfx1100) @k() {
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f() {
  // expected-error @+1 {{is of a kind that needs the ABI 'hal_kernel'}}
  %p = low.resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  low.return
}
