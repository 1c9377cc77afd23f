func.func private @two(%x: i8) -> (i8, i8) { return %x, %x : i8, i8 }
func.func @f(%n: index, %x: i8, %c: i1) -> i8 {
  %m = memref.alloca() : memref<2xi8>
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i8 {
    %b = memref.load %m[%i] : memref<2xi8>
    %d = arith.shli %a, %b : i8
    scf.yield %d : i8
  }
  %w = scf.while (%a = %r) : (i8) -> i8 { scf.condition(%c) %a : i8 } do { ^bb0(%b: i8): scf.yield %b : i8 }
  %s:2 = call @two(%w) : (i8) -> (i8, i8)
  return %s#1 : i8
}
