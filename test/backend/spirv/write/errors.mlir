// RUN: weft-opt --emit=spirv --split-input-file --verify-diagnostics %s -o %t.spv

func.func @even() {
  call @odd() : () -> ()
  return
}
func.func private @odd() {
  // expected-error @+1 {{cannot be written as SPIR-V: @even is recursive, which a shader cannot be}}
  call @even() : () -> ()
  return
}

// -----

func.func @indirect() {
  // expected-error @+1 {{'func.constant' op cannot be lowered to spirv: SPIR-V has no pointers to functions}}
  %f = func.constant @indirect : () -> ()
  func.call_indirect %f() : () -> ()
  return
}

// -----

func.func @checked(%c: i1) {
  // expected-warning @+1 {{SPIR-V cannot stop a program, so this is not checked}}
  cf.assert %c, "must hold"
  return
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>} {
  // expected-error @+1 {{it has no type for i64}}
  func.func private @not_emulated(i64)
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  // expected-error @+1 {{it needs the capability Float64, which the target environment lacks}}
  spirv.func @wide(f64) "None"
}

// -----

spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  // expected-error @+1 {{it needs the extension SPV_KHR_storage_buffer_storage_class, which the target environment lacks}}
  spirv.func @buffer(!spirv.ptr<f32, StorageBuffer>) "None"
}

// -----

// expected-error @+1 {{the storage class Image is not supported}}
spirv.func @image(!spirv.ptr<f32, Image>) "None"

// -----

// expected-error @+1 {{with logical addressing, a pointer into Function cannot be returned, or chosen at run time}}
spirv.func @local() -> !spirv.ptr<f32, Function> "None"

// -----

// expected-error @+1 {{a pointer cannot be one of several results}}
func.func private @both() -> (i32, memref<4xf32, #spirv.storage_class<StorageBuffer>>)

// -----

// expected-error @+1 {{cannot be written as SPIR-V: there is no type for index}}
spirv.func @foreign(index) "None"

// -----

// expected-error @+1 {{its name has a NUL in it}}
func.func private @"a\00b"()

// -----

// expected-error @+1 {{a function is imported if it has no body, and only then}}
spirv.func @absent() "None" attributes {
  linkage_attributes = #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Export>>}

// -----

// expected-error @+1 {{OptNoneINTEL is not supported}}
spirv.func @plain() "OptNoneINTEL"

// -----

module {
  // expected-error @+1 {{cannot be written as SPIR-V: a module holds only functions}}
  module {
  }
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>} {
  func.func @far(%i: index) {
    // expected-error @+1 {{the case 4294967296 does not fit an index of 32 bits}}
    scf.index_switch %i
    case 4294967296 {
      scf.yield
    }
    default {
    }
    return
  }
}

// -----

func.func @unstructured(%c: i1) {
  spirv.mlir.selection {
    spirv.BranchConditional %c, ^inner, ^merge
  ^inner:
    // expected-error @+1 {{in a shader it must begin a selection, or break or continue a loop}}
    spirv.BranchConditional %c, ^left, ^right
  ^left:
    spirv.Branch ^merge
  ^right:
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  return
}

// -----

func.func @arrays(%c: i1, %a: tensor<2xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{selecting an array or a struct needs version 1.4}}
  %r = arith.select %c, %a, %b : tensor<2xf32>
  return
}

// -----

func.func private @read(!spirv.ptr<f32, Uniform>)
func.func @uniform(%p: !spirv.ptr<f32, Uniform>) {
  // expected-error @+1 {{with logical addressing, a pointer into Uniform cannot be an argument}}
  call @read(%p) : (!spirv.ptr<f32, Uniform>) -> ()
  return
}

// -----

func.func @cast(%x: i32) -> f32 {
  // expected-error @+1 {{'builtin.unrealized_conversion_cast' op cannot be written as SPIR-V: it is not an instruction}}
  %y = builtin.unrealized_conversion_cast %x : i32 to f32
  return %y : f32
}
