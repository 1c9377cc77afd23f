// RUN: weft-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s \
// RUN:   --one-shot-bufferize=bufferize-function-boundaries --buffer-deallocation-pipeline

func.func @unknown_op(%t: tensor<4xi8>) {
  // expected-error @below {{works on tensors, but is not Bufferizable}}
  "other.use"(%t) : (tensor<4xi8>) -> ()
  return
}

// -----
func.func @unknown_region() {
  // expected-error @below {{hands a tensor into or out of a region in a way that neither RunsOneRegion nor LoopLike describes}}
  "other.loop"() ({
  ^bb0(%t: tensor<4xi8>):
    "other.end"() : () -> ()
  }) : () -> ()
  return
}

// -----
func.func @unknown_branch(%t: tensor<4xi8>) {
  // expected-error @below {{does not say which operand a tensor comes from}}
  "other.br"(%t)[^next] : (tensor<4xi8>) -> ()
^next(%u: tensor<4xi8>):
  return
}

// -----
// expected-error @below {{makes a tensor outside any function}}
%t = tensor.empty() : tensor<4xi8>

// -----
// expected-error @below {{no memref has the encoding of a tensor<4xi8, "sparse">}}
func.func private @encoded(tensor<4xi8, "sparse">)

// -----
// expected-error @below {{no memref can hold the elements of a tensor<4x!other.type>}}
func.func private @opaque(tensor<4x!other.type>)

// -----
func.func @unranked_copy(%t: tensor<*xi8>) -> tensor<*xi8> {
  // expected-error @below {{a memref<*xi8> has to be copied here, but its rank is unknown}}
  return %t : tensor<*xi8>
}

// -----
func.func @unranked_elements(%t: tensor<*xi8>) {
  // expected-error @below {{can only be bufferized with a known rank of up to 32}}
  %sum = arith.addi %t, %t : tensor<*xi8>
  return
}

// -----
func.func @strided_copy(%m: memref<4xi8, strided<[2]>>) -> memref<4xi8, strided<[2]>> {
  // expected-error @below {{has to be copied here, but a new buffer cannot have its layout}}
  return %m : memref<4xi8, strided<[2]>>
}

// -----
func.func @frees_argument(%m: memref<4xi8>) {
  // expected-error @below {{frees an argument of its function, which belongs to the caller}}
  memref.dealloc %m : memref<4xi8>
  return
}

// -----
func.func @unknown_view() -> memref<2xi8> {
  %m = memref.alloc() : memref<4xi8>
  // expected-error @below {{gives a buffer that may be its operand's and outlives it, but is not ViewLike}}
  %half = "other.half"(%m) : (memref<4xi8>) -> memref<2xi8>
  return %half : memref<2xi8>
}

// -----

func.func @unknown_end() {
  %m = memref.alloc() : memref<2xf32>
  // expected-error @+1 {{ends its block, so a buffer cannot be freed after it}}
  "other.end"(%m) : (memref<2xf32>) -> ()
}
