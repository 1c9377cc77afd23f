func.func private @leaf(%a: i1) -> i1 { cf.br ^exit ^exit: return %a : i1 }
func.func private @middle(%a: i1) -> i1 {
  %b = call @leaf(%a) : (i1) -> i1
  %c = call @leaf(%b) : (i1) -> i1
  return %c : i1
}
func.func @top(%a: i1) -> i1 { %b = call @middle(%a) : (i1) -> i1 return %b : i1 }
