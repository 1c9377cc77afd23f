// Poison that is not used is harmless, though the C operator that would make it is undefined.
// RUN: weft-opt --emit=c %s -o %t.c
// RUN: %second-opinion %t.c
// RUN: %compile %t.c -o %t
// RUN: %t

func.func private @unselected(%use: i1, %x: i32, %far: i32, %huge: f64, %nan: f32) -> i32 {
  %c40 = arith.constant 40 : i32
  %zero = arith.constant 0 : i32
  %0 = arith.shli %x, %far : i32
  %1 = arith.shrui %0, %c40 : i32
  %2 = arith.shrsi %1, %far : i32
  %signed = arith.fptosi %huge : f64 to i32
  %unsigned = arith.fptoui %nan : f32 to i32
  %wrapped = arith.addi %x, %x overflow<nsw> : i32
  %poison = ub.poison : i32
  %3 = arith.xori %2, %signed : i32
  %4 = arith.xori %3, %unsigned : i32
  %5 = arith.xori %4, %wrapped : i32
  %all = arith.xori %5, %poison : i32
  %r = arith.select %use, %all, %zero : i32
  return %r : i32
}

// C's `%` overflows here, and C multiplies two uint16_t as `int`.
func.func private @defined(%least: i32, %minus: i32, %ones: i16) -> i32 {
  %rest = arith.remsi %least, %minus : i32
  %square = arith.muli %ones, %ones : i16
  %one = arith.extui %square : i16 to i32
  %0 = arith.addi %one, %minus : i32
  %1 = arith.ori %0, %rest : i32
  return %1 : i32
}

// A C compiler has a warning for each of these, if it is written as it stands.
func.func @foregone(%x: i32, %b: i8, %c: i1, %unused: f32) -> (i1, i1, i1, i1, i1, i1, i32) {
  %zero = arith.constant 0 : i32
  %two = arith.constant 2 : i32
  %eight = arith.constant 8 : i32
  %c300 = arith.constant 300 : i32
  %most = arith.constant 127 : i8
  %0 = arith.cmpi uge, %x, %zero : i32
  %1 = arith.cmpi slt, %x, %x : i32
  %2 = arith.extsi %b : i8 to i32
  %3 = arith.cmpi slt, %2, %c300 : i32
  %4 = arith.andi %x, %two : i32
  %5 = arith.cmpi eq, %4, %eight : i32
  %6 = arith.cmpi sgt, %b, %most : i8
  %7 = scf.if %c -> i32 {
    %8 = arith.divsi %x, %zero : i32
    scf.yield %8 : i32
  } else {
    %9 = arith.xori %two, %eight : i32
    scf.yield %9 : i32
  }
  %same = arith.cmpi ult, %c, %c : i1
  return %0, %1, %3, %5, %6, %same, %7 : i1, i1, i1, i1, i1, i1, i32
}

func.func @main() -> i32 {
  %no = arith.constant false
  %least = arith.constant -2147483648 : i32
  %minus = arith.constant -1 : i32
  %ones = arith.constant -1 : i16
  %huge = arith.constant 1.0e300 : f64
  %nan = arith.constant 0x7FC00000 : f32
  %0 = call @unselected(%no, %least, %minus, %huge, %nan) : (i1, i32, i32, f64, f32) -> i32
  %1 = call @defined(%least, %minus, %ones) : (i32, i32, i16) -> i32
  %2 = arith.ori %0, %1 : i32
  return %2 : i32
}
