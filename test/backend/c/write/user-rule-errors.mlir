// What a rule makes is verified before it is written: C would accept both of these calls.
// RUN: weft-opt --load=%S/Inputs/money.def --emit=c --split-input-file --verify-diagnostics %s

func.func @undeclared(%price: !money.cents) -> !money.cents {
  // expected-error @+1 {{refers to @round_cents, but the symbol table has no func.func of that name}}
  %0 = "money.round"(%price) : (!money.cents) -> !money.cents
  return %0 : !money.cents
}

// -----

func.func private @round_cents(i32) -> i32
func.func @mistyped(%price: !money.cents) -> !money.cents {
  // expected-error @+1 {{passes (i64), but @round_cents takes (i32)}}
  %0 = "money.round"(%price) : (!money.cents) -> !money.cents
  return %0 : !money.cents
}
