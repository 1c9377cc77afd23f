func.func @f(%x: i8) -> (i8, vector<2xf32>) {
  %three = arith.constant 3 : i8
  %nine = arith.muli %three, %three : i8
  %a = arith.addi %nine, %x overflow<nsw> : i8
  %b = arith.subi %a, %three overflow<nsw> : i8
  %v = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
  %w = arith.mulf %v, %v : vector<2xf32>
  return %b, %w : i8, vector<2xf32>
}
