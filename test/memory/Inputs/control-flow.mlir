func.func @f(%c: i1, %n: index, %k: i64) -> index {
  %r = scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) init (%n) -> index {
    scf.reduce(%i : index) { ^bb0(%a: index, %b: index): scf.reduce.return %b : index }
  }
  scf.while : () -> () { scf.condition(%c) } do { scf.if %c {} scf.yield }
  scf.index_switch %n case 1 { scf.yield } default { scf.yield }
  cf.cond_br %c, ^ping(%r : index), ^pong
^ping(%x: index):
  cf.cond_br %c, ^pong, ^exit
^pong:
  cf.br ^ping(%n : index)
^exit:
  return %x : index
}
