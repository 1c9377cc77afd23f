// RUN: %build/test/unit/threads_test %defs %S/Inputs/same.def %s %root/docs/examples/kernels/matmul.mlir

func.func @scale(%x: f32, %n: index) -> f32 {
  %one = arith.constant 1 : index
  %half = arith.constant 0.5 : f32
  %third = arith.constant 0.333333343 : f32
  %factor = arith.mulf %half, %third : f32
  %r = scf.for %i = %one to %n step %one iter_args(%a = %x) -> f32 {
    %b = arith.mulf %a, %factor : f32
    scf.yield %b : f32
  }
  return %r : f32
}

func.func @twice(%x: i32) -> i32 {
  %y = same.value %x
  %a = arith.muli %x, %y : i32
  %b = arith.muli %x, %x : i32
  %c = arith.addi %a, %b : i32
  return %c : i32
}
