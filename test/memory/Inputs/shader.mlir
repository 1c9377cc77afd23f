// What control-flow.mlir leaves of the writer of SPIR-V.
func.func private @two(memref<4xi8>, vector<2xi8>) -> (i1, vector<2xi8>)
func.func @f(%m: memref<4xi8>, %v: vector<2xi8>) -> vector<2xi8> {
  %k = arith.constant dense<[1, 2]> : vector<2xi8>
  %c, %w = call @two(%m, %k) : (memref<4xi8>, vector<2xi8>) -> (i1, vector<2xi8>)
  %x = scf.execute_region -> vector<2xi8> { scf.yield %w : vector<2xi8> }
  %y = arith.select %c, %v, %x : vector<2xi8>
  %z = arith.maxsi %y, %v : vector<2xi8>
  %b = arith.constant 1.5 : bf16
  %h = arith.bitcast %b : bf16 to f16
  spirv.Branch ^exit
^exit: return %z : vector<2xi8>
}
