// RUN: weft-opt --transform-interpreter --split-input-file --verify-diagnostics %s | FileCheck %s

// Only the target is lowered, or even folded.
// CHECK-LABEL: llvm.func @f(%arg0: i32) -> i32
// CHECK-NEXT:    llvm.add
// CHECK-NEXT:    llvm.return
func.func @f(%a: index) -> index {
  %0 = arith.addi %a, %a : index
  return %0 : index
}
// CHECK-LABEL: func.func @other(%arg0: index)
// CHECK:         arith.addi
// expected-remark @+1 {{still there}}
func.func @other(%a: index) -> index {
  %zero = arith.constant 0 : index
  %0 = arith.addi %a, %zero : index
  return %0 : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match attributes {sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    %o = transform.structured.match attributes {sym_name = "other"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %f {
      transform.apply_conversion_patterns.func.func_to_llvm
      transform.apply_conversion_patterns.dialect_to_llvm "arith"
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter {index_bitwidth = 32}
    } {legal_dialects = ["llvm"]} : !transform.any_op
    transform.debug.emit_remark_at %o, "still there" : !transform.any_op
    transform.yield
  }
}

// -----

// A dialect with no patterns stays.
// CHECK-LABEL: llvm.func @f(%arg0: i64) -> i64
// CHECK-NEXT:    unrealized_conversion_cast
// CHECK-NEXT:    arith.addi
func.func @f(%a: index) -> index {
  %0 = arith.addi %a, %a : index
  return %0 : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match attributes {sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %f {
      transform.apply_conversion_patterns.func.func_to_llvm
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm"], partial_conversion} : !transform.any_op
    transform.yield
  }
}

// -----

// So does a legal op.
// CHECK-LABEL: llvm.func @f(%arg0: i8) -> i8
// CHECK-NEXT:    arith.addi
func.func @f(%a: i8) -> i8 {
  %0 = arith.addi %a, %a : i8
  return %0 : i8
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match attributes {sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %f {
      transform.apply_conversion_patterns.func.func_to_llvm
      transform.apply_conversion_patterns.dialect_to_llvm "arith"
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm"], legal_ops = ["arith.addi"]} : !transform.any_op
    transform.yield
  }
}

// -----

// Nothing is lowered to a dialect that is not legal.
// CHECK-LABEL: func.func @f(%arg0: i16) -> i16
func.func @f(%a: i16) -> i16 {
  %0 = arith.addi %a, %a : i16
  return %0 : i16
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match attributes {sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %f {
      // expected-warning @+2 {{there is no dialect 'nope'}}
      transform.apply_conversion_patterns.func.func_to_llvm
      transform.apply_conversion_patterns.dialect_to_llvm "nope"
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {partial_conversion} : !transform.any_op
    transform.yield
  }
}

// -----

// CHECK-LABEL: llvm.func @f(!llvm.ptr)
func.func private @f(memref<4xf32>)
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match attributes {sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %f {
      transform.apply_conversion_patterns.func.func_to_llvm
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter {use_bare_ptr_call_conv = true}
    } {legal_dialects = ["llvm"]} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: index) -> index {
  // expected-error @+1 {{is not legal, and no pattern lowers it}}
  %0 = arith.addi %a, %a : index
  return %0 : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match attributes {sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @+1 {{this is the conversion that failed}}
    transform.apply_conversion_patterns to %f {
      transform.apply_conversion_patterns.func.func_to_llvm
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm"]} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: index) -> index {
  // expected-error @+1 {{is not legal, and no pattern lowers it}}
  %0 = arith.addi %a, %a : index
  return %0 : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match attributes {sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @+1 {{this is the conversion that failed}}
    transform.apply_conversion_patterns to %f {
      transform.apply_conversion_patterns.func.func_to_llvm
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm"], partial_conversion, illegal_ops = ["arith.addi"]} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<2xi8>) -> tensor<2xi8> {
  // expected-error @+1 {{cannot be lowered to llvm: it has no type for tensor<2xi8>}}
  %0 = arith.addi %a, %a : tensor<2xi8>
  return %0 : tensor<2xi8>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match attributes {sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @+1 {{this is the conversion that failed}}
    transform.apply_conversion_patterns to %f {
      transform.apply_conversion_patterns.dialect_to_llvm "arith"
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm"], partial_conversion, illegal_dialects = ["arith"]} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: index) -> index {
  %0 = arith.addi %a, %a : index
  return %0 : index
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    // expected-note @+1 {{the handle was made here}}
    %f = transform.structured.match attributes {sym_name = "f"} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @+1 {{this consumed or erased}}
    transform.apply_conversion_patterns to %f {
      transform.apply_conversion_patterns.func.func_to_llvm
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm"], partial_conversion} : !transform.any_op
    // expected-error @+1 {{uses a handle invalidated}}
    transform.debug.emit_remark_at %f, "gone" : !transform.any_op
    transform.yield
  }
}
