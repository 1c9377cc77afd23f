// Adds `step` to a total until `done` says to stop.
func.func private @done(i32) -> i1

func.func @sum(%step: i32) -> i32 {
  %zero = arith.constant 0 : i32
  cf.br ^loop(%zero : i32)
^loop(%total: i32):
  %next = arith.addi %total, %step : i32
  %stop = call @done(%next) : (i32) -> i1
  cf.cond_br %stop, ^exit, ^loop(%next : i32)
^exit:
  return %next : i32
}
