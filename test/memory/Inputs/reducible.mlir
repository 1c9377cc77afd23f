// Something for each part of canonicalize that allocates.
func.func @f(%n: index, %x: i8, %c: i1) -> i8 {
  %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %x, %b = %x) -> (i8, i8) { scf.yield %b, %a : i8, i8 }
  %s = scf.if %c -> i8 { cf.assert %c, ""  scf.yield %r#0 : i8 } else { %k = arith.constant 3 : i8  scf.yield %k : i8 }
  cf.switch %x : i8, [default: ^a(%x : i8), 1: ^empty, 2: ^a(%x : i8), 3: ^a(%s : i8)]
^empty: cf.br ^b
^a(%unused: i8): return %s : i8
^b: return %x : i8
}
