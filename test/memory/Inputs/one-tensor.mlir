func.func @f(%m: memref<i8>, %t: tensor<i8>) -> tensor<i8> { return %t : tensor<i8> }
