// RUN: weft-opt %s --split-input-file --verify-diagnostics --emit=hsaco -o %t

// expected-error @+1 {{with the unknown key 'resource_cuont'}}
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) abi_layout({resource_cuont = 1}) @k(%a: reg<amdgpu.sgpr x1>, %b: reg<amdgpu.sgpr x2>) {
  low.return
}

// -----

// expected-error @+1 {{whose 'resource_count' needs integers from 0 to 16384}}
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) abi_layout({resource_count = -1}) @k(%a: reg<amdgpu.sgpr x1>, %b: reg<amdgpu.sgpr x2>) {
  low.return
}

// -----

// expected-error @+1 {{whose 'direct_arg_count' is not its 2 parameters}}
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) abi_layout({direct_arg_count = 1}) @k(%a: reg<amdgpu.sgpr x1>, %b: reg<amdgpu.sgpr x2>) {
  low.return
}

// -----

// expected-error @+1 {{whose 'direct_arg_offsets' is not a list of 2}}
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) abi_layout({direct_arg_offsets = [0]}) @k(%a: reg<amdgpu.sgpr x1>, %b: reg<amdgpu.sgpr x2>) {
  low.return
}

// -----

// expected-error @+1 {{in which two arguments overlap at 4}}
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) abi_layout({direct_arg_offsets = [4, 0]}) @k(%a: reg<amdgpu.sgpr x1>, %b: reg<amdgpu.sgpr x2>) {
  low.return
}

// -----

// expected-error @+1 {{with an argument at 2, which is not a multiple of 4}}
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) abi_layout({direct_arg_offsets = [2, 8]}) @k(%a: reg<amdgpu.sgpr x1>, %b: reg<amdgpu.sgpr x2>) {
  low.return
}

// -----

// expected-error @+1 {{has more than 65536 bytes of arguments}}
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) abi_layout({direct_arg_offsets = [0, 65532]}) @k(%a: reg<amdgpu.sgpr x1>, %b: reg<amdgpu.sgpr x2>) {
  low.return
}

// -----

// expected-error @+1 {{with the size 4, which is not that of its parameter's registers}}
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) abi_layout({direct_arg_sizes = [4, 4]}) @k(%a: reg<amdgpu.sgpr x1>, %b: reg<amdgpu.sgpr x2>) {
  low.return
}

// -----

// expected-error @+1 {{whose parameter indices are not each of 0 to 1 once}}
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) abi_layout({direct_arg_parameter_indices = [1, 1]}) @k(%a: reg<amdgpu.sgpr x1>, %b: reg<amdgpu.sgpr x2>) {
  low.return
}

// -----

// expected-error @+1 {{whose 'direct_arg_names' is not like}}
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) abi_layout({direct_arg_names = {arg2 = "c"}}) @k(%a: reg<amdgpu.sgpr x1>, %b: reg<amdgpu.sgpr x2>) {
  low.return
}

// -----

// expected-error @+1 {{whose 'parameter_count' is not its 2 resources and parameters}}
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) abi_layout({parameter_count = 3}) @k(%a: reg<amdgpu.sgpr x1>, %b: reg<amdgpu.sgpr x2>) {
  low.return
}

// -----

// expected-error @+1 {{whose 'constant_count' is not the 3 words of its parameters}}
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) abi_layout({constant_count = 2}) @k(%a: reg<amdgpu.sgpr x1>, %b: reg<amdgpu.sgpr x2>) {
  low.return
}

// -----

// expected-error @+1 {{whose 'uses_kernarg_segment_ptr' is false, but it reads its arguments}}
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) abi_layout({uses_kernarg_segment_ptr = false}) @k(%a: reg<amdgpu.sgpr x1>, %b: reg<amdgpu.sgpr x2>) {
  %v = low.copy %a : reg<amdgpu.sgpr x1> -> reg<amdgpu.vgpr x1>
  low.return
}

// -----

// expected-error @+1 {{a kernel's parameter must be 1, 2, 4 or 8 of 'sgpr'}}
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) linkage(default) @k(%v: reg<amdgpu.vgpr x1>) {
  low.return
}

// -----

// expected-error @+1 {{a workgroup has at most 1024 work-items}}
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) workgroup_size(64, 17, 1) @k(%a: reg<amdgpu.sgpr x1>, %b: reg<amdgpu.sgpr x2>) {
  low.return
}

// -----

// expected-error @+1 {{needs a processor for this output; name one after its descriptor set, as in '(@gfx1100)'}}
low.kernel.def target<amdgpu.rdna3.core> @k() {
  low.return
}

// -----

// expected-note @+1 {{that is chosen here}}
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) @k() {
  low.return
}
// expected-error @+1 {{is not for 'gfx1100', and an output has only one processor}}
low.kernel.def target<amdgpu.rdna3.core>(@gfx1102) @other() {
  low.return
}

// -----

// expected-note @+1 {{it is defined here}}
low.func.def target<amdgpu.rdna3.core> @k.kd() {
  low.return
}
// expected-error @+1 {{cannot be called "k.kd" in the output}}
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) linkage(default) @k(%a: reg<amdgpu.sgpr x1>, %b: reg<amdgpu.sgpr x2>) {
  low.return
}

// -----

// expected-note @+1 {{it is declared here}}
low.func.decl target<amdgpu.rdna3.core>(@gfx1100) @elsewhere()
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) @k() {
  // expected-error @+1 {{this calls a function that is not defined}}
  low.func.call @elsewhere() : ()
  low.return
}
