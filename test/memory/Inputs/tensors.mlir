// Its buffers need copies, flags and counted references.
!T = tensor<1xi8>
func.func private @same(%t: !T) -> !T { return %t : !T }
func.func @f(%t: !T, %c: i1, %i: index, %x: i8) -> (!T, !T) {
  %k = arith.constant dense<1> : !T
  %d = tensor.from_elements %x : !T
  %e = call @same(%d) : (!T) -> !T
  %s = scf.if %c -> !T { %a = arith.addi %k, %t : !T scf.yield %a : !T } else { scf.yield %k : !T }
  cf.br ^start
^start: cf.br ^loop(%e, %s : !T, !T)
^loop(%p: !T, %q: !T):
  %u = tensor.insert %x into %k[%i] : !T
  %r:2 = call @f(%p, %c, %i, %x) : (!T, i1, index, i8) -> (!T, !T)
  %v = arith.select %c, %r#0, %q : !T
  cf.cond_br %c, ^loop(%v, %v : !T, !T), ^exit
^exit: return %v, %u : !T, !T
}
