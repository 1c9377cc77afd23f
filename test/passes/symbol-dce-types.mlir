// A reference in the type of a value is a use.
// RUN: weft-opt %s --symbol-dce | FileCheck %s --implicit-check-not=@dead

// CHECK: func.func private @in_result()
// CHECK: func.func private @in_argument()
func.func private @in_result()
func.func private @in_argument()
func.func private @dead()
func.func @root() {
  %tensor = tensor.empty() : tensor<1xi1, @in_result>
  return
^other(%argument: tensor<1xi1, @in_argument>):
  return
}
