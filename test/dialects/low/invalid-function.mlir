// RUN: weft-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{'low.func.def' op names the unknown descriptor set 'amdgpu.rdna3.cor'; did you mean 'amdgpu.rdna3.core'?}}
low.func.def target<amdgpu.rdna3.cor> @f() {
  low.return
}

// -----

// expected-error @+1 {{'low.func.def' op has the target @gfx11_generik, which is neither defined nor a processor; did you mean 'gfx11_generic'?}}
low.func.def target<amdgpu.rdna3.core>(@gfx11_generik) @f() {
  low.return
}

// -----

// expected-error @+1 {{'low.func.def' op uses the descriptor set 'amdgpu.rdna3.core', which 'gfx1150' cannot run}}
low.func.def target<amdgpu.rdna3.core>(@gfx1150) @f() {
  low.return
}

// -----

amdgpu.target<gfx1150> @t
// expected-error @+1 {{'low.func.def' op uses the descriptor set 'amdgpu.rdna3.core', which 'gfx1150' cannot run}}
low.func.def target<amdgpu.rdna3.core>(@t) @f() {
  low.return
}

// -----

// expected-note @+1 {{it is defined here}}
func.func private @t()
// expected-error @+1 {{'low.func.def' op has the target @t, which is not a target record}}
low.func.def target<amdgpu.rdna3.core>(@t) @f() {
  low.return
}

// -----

// A record hides the processor that its name spells.
amdgpu.target<gfx1100> @gfx1150
low.func.def target<amdgpu.rdna3.core>(@gfx1150) @f() {
  low.return
}

// -----

// expected-error @+1 {{'amdgpu.target' op names the unknown processor 'gfx110'; did you mean 'gfx1100'?}}
amdgpu.target<gfx110> @t

// -----

// expected-error @+1 {{'amdgpu.target' op has the unknown option 'subgroup_sise'; did you mean 'subgroup_size'?}}
amdgpu.target<gfx1100> @t {subgroup_sise = 64}

// -----

// expected-error @+1 {{'amdgpu.target' op has a 'subgroup_size' that 'gfx1100' does not support}}
amdgpu.target<gfx1100> @t {subgroup_size = 96}

// -----

// expected-error @+1 {{expected 'target'}}
low.func.def pure public target<amdgpu.rdna3.core> @f() {
  low.return
}

// -----

// expected-error @+1 {{'low.func.def' op has an argument that is not a register}}
low.func.def target<amdgpu.rdna3.core> @f(%a: i32) {
  low.return
}

// -----

// expected-error @+1 {{'low.func.def' op has a result that is not a register}}
low.func.def target<amdgpu.rdna3.core> @f() -> (i32) {
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f() -> (reg<amdgpu.vgpr x1>) {
  // expected-error @+1 {{'low.return' op returns (), but the function's results are (!low.reg<amdgpu.vgpr x1>)}}
  low.return
}

// -----

// expected-error @+1 {{this predicate takes 3 arguments, not 2}}
low.func.def target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.sgpr x1>) where [range(%a, 1)] {
  low.return
}

// -----

// expected-error @+1 {{'%b' is not a parameter of this function}}
low.func.def target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.sgpr x1>) where [pow2(%b)] {
  low.return
}

// -----

// expected-error @+1 {{'low.func.def' op has a predicate for integers on argument #0, which holds f32}}
low.func.def target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.sgpr : f32>) where [range(%a, 1, 2)] {
  low.return
}

// -----

// expected-error @+1 {{'low.func.def' op has a predicate for floats on argument #0, which holds i32}}
low.func.def target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.sgpr : i32>) where [finite(%a)] {
  low.return
}

// -----

low.func.def target<amdgpu.rdna3.core> @f() {
  // expected-error @+1 {{'low.schedule.phase' op must be in a function with 'schedule(phased)'}}
  low.schedule.phase
  low.return
}

// -----

func.func @f() {
  // expected-error @+1 {{'low.schedule.phase' op must be directly inside 'low.func.def'}}
  low.schedule.phase
  return
}

// -----

// expected-error @+1 {{'low.func.def' op has 'abi_attrs' but no 'abi'}}
"low.func.def"() <{callee = "f", descriptor_set = "amdgpu.rdna3.core", function_type = () -> (), abi_attrs = {}}> ({
  low.return
}) : () -> ()

// -----

// expected-error @+1 {{'low.func.def' op has 'export_attrs' but no 'export_symbol'}}
"low.func.def"() <{callee = "f", descriptor_set = "amdgpu.rdna3.core", function_type = () -> (), export_attrs = {}}> ({
  low.return
}) : () -> ()

// -----

// expected-error @+1 {{'low.func.def' op has a predicate on argument #0, which it does not have}}
"low.func.def"() <{callee = "f", descriptor_set = "amdgpu.rdna3.core", function_type = () -> (), predicates = [#low.predicate<pow2(#low.argument<0>)>]}> ({
  low.return
}) : () -> ()
