// RUN: poly-opt "%s" --split-input-file --verify-diagnostics

// expected-error @+1 {{must be a signless integer}}
func.func private @coefficient(!poly.poly<f32>)

// -----

func.func @not_a_ring(%x: f32) {
  // expected-error @+1 {{must be a type that implements Ring or a signless integer}}
  %sum = poly.add %x, %x : f32
  return
}

// -----

func.func @scheme(%p: !poly.poly<i32>, %x: i32) {
  // expected-error @+1 {{horner}}
  %y = poly.eval %p at %x by guessing : !poly.poly<i32>
  return
}

// -----

func.func @yield(%p: !poly.poly<i32>, %byte: i8) {
  %q = poly.map %c in %p : !poly.poly<i32> {
    // expected-error @+1 {{'poly.yield' op yields i8, but the coefficients are i32}}
    poly.yield %byte : i8
  }
  return
}
