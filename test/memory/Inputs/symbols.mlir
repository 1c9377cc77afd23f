// Every symbol is private, so that it can be linked with itself.
func.func private @a(%t: tensor<1xi8>) -> tensor<1xi8> { return %t : tensor<1xi8> }
func.func private @b(%t: tensor<1xi8>) -> tensor<1xi8> { return %t : tensor<1xi8> }
func.func private @c(%t: tensor<1xi8>) -> (memref<i8>, tensor<1xi8>) {
  %m, %u = call @c(%t) : (tensor<1xi8>) -> (memref<i8>, tensor<1xi8>)
  %r = call @b(%u) {t.uses = [@a]} : (tensor<1xi8>) -> tensor<1xi8>
  return %m, %r : memref<i8>, tensor<1xi8>
}
%t = tensor.empty() : tensor<1xi8>
%same = tensor.empty() : tensor<1xi8>
%r:2 = func.call @c(%same) : (tensor<1xi8>) -> (memref<i8>, tensor<1xi8>)
%s = func.call @a(%t) : (tensor<1xi8>) -> tensor<1xi8>
