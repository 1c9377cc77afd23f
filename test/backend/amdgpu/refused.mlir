// What cannot be compiled correctly is refused.
// RUN: weft-opt %s --split-input-file --verify-diagnostics --emit=asm

// expected-error @+1 {{'func.func' op cannot be compiled: only the functions of 'low' have machine code}}
func.func private @f()

// -----

low.func.def target<amdgpu.rdna3.core> @f() {
  // expected-error @+1 {{'arith.constant' op cannot be compiled: it is not a machine instruction}}
  %c = arith.constant 1 : i32
  low.return
}

// -----

// expected-error @+1 {{'low.func.def' op cannot be compiled: the only ABI that is supported is 'object_function'}}
low.func.def target<amdgpu.rdna3.core> abi(hal_kernel) @f() {
  low.return
}

// -----

// expected-error @+1 {{'low.func.def' op cannot be compiled: the ABI has no options}}
low.func.def target<amdgpu.rdna3.core> abi(object_function, {a = 1}) @f() {
  low.return
}

// -----

// expected-error @+1 {{'low.func.def' op cannot be compiled: only a kernel has an 'abi_layout'}}
low.func.def target<amdgpu.rdna3.core> abi_layout({a = 1}) @f() {
  low.return
}

// -----

// expected-error @+1 {{'low.func.def' op cannot be compiled: initializers and deinitializers are not supported}}
low.func.def initializer target<amdgpu.rdna3.core> @f() {
  low.return
}

// -----

// expected-error @+1 {{'low.func.def' op cannot be compiled: the only option of 'export' is 'linkage', 'default' or 'dso_local'}}
low.func.def target<amdgpu.rdna3.core> export("e", {linkage = weak}) @f() {
  low.return
}

// -----

// expected-error @+1 {{'low.func.def' op cannot be called "" in the output: it is empty}}
low.func.def target<amdgpu.rdna3.core> export("") @f() {
  low.return
}

// -----

// expected-error @+1 {{'low.func.def' op cannot be called ".text" in the output: the assembler keeps such names for itself}}
low.func.def target<amdgpu.rdna3.core> export(".text") @f() {
  low.return
}

// -----

// expected-error @+1 {{'low.func.def' op cannot be called "a\0Ab" in the output: it has a control character}}
low.func.def target<amdgpu.rdna3.core> export("a\0Ab") @f() {
  low.return
}

// -----

// expected-note @+1 {{it is defined here}}
low.func.def target<amdgpu.rdna3.core> @f() {
  low.return
}
// expected-error @+1 {{'low.func.def' op cannot be called "f" in the output: another function is}}
low.func.def target<amdgpu.rdna3.core> export("f") @g() {
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f() {
  // expected-error @+1 {{'low.op' op names 'amdgpu.s_endpgm', which jumps}}
  low.op<amdgpu.s_endpgm>() : ()
  low.return
}

// -----

// expected-error @+1 {{'low.func.def' op cannot be compiled: argument #0 is in 'scc', which cannot be passed}}
low.func.def target<amdgpu.rdna3.core> @f(%c: reg<amdgpu.scc x1>) {
  low.return
}

// -----

// expected-error @+1 {{'low.func.def' op cannot be compiled: no 'vgpr' is left for argument #1, and the stack is not supported}}
low.func.def target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.vgpr x31>, %b: reg<amdgpu.vgpr x1>) {
  low.return
}

// -----

// expected-error @+1 {{'low.func.def' op cannot be compiled: no 'sgpr' is left for argument #1, and the stack is not supported}}
low.func.def target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.sgpr x16>, %b: reg<amdgpu.sgpr x3>) {
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.vgpr x16>) -> (reg<amdgpu.vgpr x16>, reg<amdgpu.vgpr x16>, reg<amdgpu.vgpr x16>) {
  // expected-error @+1 {{'low.return' op cannot be compiled: no 'vgpr' is left for result #2, and the stack is not supported}}
  low.return %a, %a, %a : reg<amdgpu.vgpr x16>, reg<amdgpu.vgpr x16>, reg<amdgpu.vgpr x16>
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.sgpr x2>) -> (reg<amdgpu.vcc>) {
  %m = low.op<amdgpu.s_mov_b64>(%a) : (reg<amdgpu.sgpr x2>) -> reg<amdgpu.vcc>
  // expected-error @+1 {{'low.return' op cannot be compiled: result #0 is in 'vcc', which cannot be passed}}
  low.return %m : reg<amdgpu.vcc>
}

// -----

// expected-error @+1 {{this value has no place, which 'allocation(fixed)' requires; add 'at NUMBER' to its type}}
low.func.def allocation(fixed) target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.vgpr x1>) {
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.sgpr x1>, %b: reg<amdgpu.sgpr x1>, %c: reg<amdgpu.sgpr x1>) {
  // expected-error @+1 {{this cannot be encoded: the constant bus gives 'v_fma_f32' at most 2 of its scalar registers and literals; copy one to a vector register}}
  %r = low.op<amdgpu.v_fma_f32>(%a, %b, %c) : (reg<amdgpu.sgpr x1>, reg<amdgpu.sgpr x1>, reg<amdgpu.sgpr x1>) -> reg<amdgpu.vgpr x1>
  low.return
}

// -----

low.kernel.def target<amdgpu.rdna3.core> @k() {
  %tile = low.storage.reserve {byte_alignment = 4, byte_length = 4} : low.storage<workgroup>
  // expected-error @+1 {{'low.storage.address' op gives an address of 32 bits, but 'vcc' has 64}}
  %at = low.storage.address %tile : low.storage<workgroup> -> reg<amdgpu.vcc>
  low.return
}

// -----

low.func.decl target<amdgpu.rdna3.core> @elsewhere()
low.func.def target<amdgpu.rdna3.core> @calls_in_all_lanes() {
  low.op<amdgpu.s_mov_b64_exec.full>() : ()
  // expected-error @+1 {{lanes may be on that this function's caller had off, and the callee would overwrite its values there}}
  low.func.call @elsewhere() : () -> ()
  low.return
}
