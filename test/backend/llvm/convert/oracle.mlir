// These conversions print exactly what mlir-opt's do.
// REQUIRES: llvm-22
// RUN: mlir-opt-22 --convert-to-llvm %s > %t
// RUN: weft-opt --convert-to-llvm %s | diff - %t
// RUN: mlir-opt-22 --convert-arith-to-llvm=index-bitwidth=32 --convert-func-to-llvm=index-bitwidth=32 --reconcile-unrealized-casts %s > %t
// RUN: weft-opt --convert-arith-to-llvm=index-bitwidth=32 --convert-func-to-llvm=index-bitwidth=32 --reconcile-unrealized-casts %s | diff - %t

func.func @expansions(%a: i32, %b: i32, %v: vector<4xi8>, %i: index, %rows: vector<2x3xf32>) {
  %0 = arith.ceildivsi %a, %b : i32
  %1 = arith.ceildivui %a, %b : i32
  %2 = arith.floordivsi %v, %v : vector<4xi8>
  %3:2 = arith.mulsi_extended %v, %v : vector<4xi8>
  %4:2 = arith.mului_extended %i, %i : index
  %5:2 = arith.addui_extended %a, %b : i32, i1
  %6 = arith.cmpf ult, %rows, %rows : vector<2x3xf32>
  return
}

func.func private @outside(memref<?xf32> {llvm.noalias}, memref<*xf32>, index {a.b}) -> (memref<*xf32>, i32)
  attributes {llvm.emit_c_interface}

func.func @inside(%m: memref<?xf32>, %u: memref<*xf32>, %i: index, %c: i1) -> (memref<*xf32>, i32)
    attributes {llvm.emit_c_interface, llvm.linkage = #llvm.linkage<internal>} {
  cf.assert %c, "first"
  %r:2 = call @outside(%m, %u, %i) : (memref<?xf32>, memref<*xf32>, index) -> (memref<*xf32>, i32)
  cf.assert %c, "second"
  return %r#0, %r#1 : memref<*xf32>, i32
}
