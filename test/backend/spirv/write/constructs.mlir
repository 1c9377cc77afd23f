// The shapes that the writer relies on.
// RUN: weft-opt --split-input-file --verify-diagnostics %s

// expected-error @+1 {{must end in a block that holds only a 'spirv.mlir.merge'}}
spirv.mlir.selection {
  spirv.Branch ^end
^end:
  spirv.Unreachable
}

// -----

// expected-error @+1 {{must have only one merge block}}
spirv.mlir.selection {
  spirv.mlir.merge
^end:
  spirv.mlir.merge
}

// -----

// expected-error @+1 {{has the results (i32), but merges ()}}
%r = spirv.mlir.selection -> i32 {
  spirv.Branch ^end
^end:
  spirv.mlir.merge
}

// -----

// expected-error @+1 {{must have a header block and a merge block}}
spirv.mlir.selection {
  spirv.mlir.merge
}

// -----

// expected-error @+1 {{must have an entry, a header, a continue and a merge block}}
spirv.mlir.loop {
  spirv.Branch ^end
^end:
  spirv.mlir.merge
}

// -----

// expected-error @+1 {{must branch to its header from the entry block and the continue block, and from no other}}
spirv.mlir.loop {
  spirv.Branch ^header
^header:
  spirv.Branch ^header
^continue:
  spirv.Branch ^header
^end:
  spirv.mlir.merge
}
