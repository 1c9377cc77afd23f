// With a local scope, aliases are written out and the file's metadata is left out.
// RUN: weft-opt --mlir-print-local-scope --mlir-print-debuginfo %s | FileCheck %s --implicit-check-not='#'
// RUN: weft-opt %s | FileCheck %s --check-prefix=WHOLE

// CHECK: {app.data = dense_resource<blob> : tensor<1xi8>, app.map = affine_map<(d0) -> (d0 + 1)>}
// CHECK: } loc("f.c":1:2)
// WHOLE: #map = affine_map<(d0) -> (d0 + 1)>
// WHOLE: app.map = #map
// WHOLE: blob: "0x0100000007"
module attributes {app.data = dense_resource<blob> : tensor<1xi8>, app.map = affine_map<(i) -> (i + 1)>} {
} loc("f.c":1:2)

{-# dialect_resources: {builtin: {blob: "0x0100000007"}} #-}
