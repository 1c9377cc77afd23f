// RUN: weft-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

func.func private @f() // expected-note {{it is defined here}}
// expected-error @+1 {{the symbol @f is already defined}}
module @f {}
// -----
"t.symbol"() {sym_name = "a b"} : () -> () // expected-note {{it is defined here}}
// expected-error @+1 {{the symbol @"a b" is already defined}}
"t.symbol"() <{sym_name = "a b"}> : () -> ()
// -----
func.func @f() {
  // expected-error @+1 {{defines a symbol, so it must be directly inside a symbol table, which 'func.func' is not}}
  func.func private @g()
  return
}
// -----
// Each table is a scope of its own.
func.func private @f()
module { func.func private @f() }
module @m { func.func private @m() }
