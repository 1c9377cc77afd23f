// 0 - 0 is +0, however the second zero is made. GCC gets each of these wrong if it is one expression.
// RUN: weft-opt --emit=c %s -o %t.c
// RUN: %compile %t.c -o %t
// RUN: %t

func.func private @signs(%n: i32, %c: i1) -> i32 {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %0 = arith.sitofp %n : i32 to f32
  %1 = arith.subf %zero, %0 : f32
  %2 = arith.select %c, %one, %zero : f32
  %3 = arith.subf %zero, %2 : f32
  %4 = arith.uitofp %n : i32 to f32
  %5 = arith.negf %4 : f32
  %6 = arith.addf %5, %zero : f32
  %converted = arith.bitcast %1 : f32 to i32
  %chosen = arith.bitcast %3 : f32 to i32
  %negated = arith.bitcast %6 : f32 to i32
  %two = arith.ori %converted, %chosen : i32
  %all = arith.ori %two, %negated : i32
  return %all : i32
}

func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %false = arith.constant false
  %bits = call @signs(%zero, %false) : (i32, i1) -> i32
  %positive = arith.cmpi eq, %bits, %zero : i32
  cf.assert %positive, "a zero is negative"
  return %zero : i32
}
