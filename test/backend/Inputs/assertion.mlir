// A program whose second assertion fails. Its message must come out as it is written here.
func.func private @check(%n: i32) {
  %limit = arith.constant 10 : i32
  %small = arith.cmpi slt, %n, %limit : i32
  cf.assert %small, "100% \"too\" large: %s \\n ??/"
  return
}

func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %large = arith.constant 11 : i32
  %true = arith.constant true
  cf.assert %true, "this one holds"
  call @check(%zero) : (i32) -> ()
  call @check(%large) : (i32) -> ()
  return %zero : i32
}
