// Attributes become fields of the lowered op, where they may not be valid.
// RUN: weft-opt --convert-func-to-llvm --split-input-file --verify-diagnostics %s

func.func @caller() {
  call @f() : () -> ()
  return
}
// expected-error @below {{'llvm.func' op attribute 'CConv' must be #llvm.cconv, but is 3 : i64}}
// expected-note @below {{it has the attributes of the 'func.func' that it comes from}}
func.func private @f() attributes {CConv = 3}

// -----

// expected-error @below {{has no body, so its linkage must be external or extern_weak}}
// expected-note @below {{it has the attributes of the 'func.func'}}
func.func private @f() attributes {llvm.linkage = #llvm.linkage<private>}

// -----

func.func @f() {
  // expected-error @below {{'llvm.call' op attribute 'memory_effects' must be}}
  // expected-note @below {{it has the attributes of the 'func.call'}}
  call @f() {memory_effects = "none"} : () -> ()
  return
}
