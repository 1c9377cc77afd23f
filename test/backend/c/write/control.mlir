// RUN: weft-opt --emit=c %s -o %t.c
// RUN: FileCheck %s < %t.c
// RUN: %second-opinion %t.c
// RUN: %compile %t.c -o %t
// RUN: %t
// The same, as branches.
// RUN: weft-opt --convert-scf-to-cf --emit=c %s -o %t.c
// RUN: %compile %t.c -o %t
// RUN: %t

// The arguments of a block are assigned all at once.
// CHECK-LABEL: static int32_t swaps(int32_t n) {
// CHECK:         int32_t next_b = a;
// CHECK-NEXT:    a = b;
// CHECK-NEXT:    b = next_b;
func.func private @swaps(%n: i32) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  cf.br ^loop(%one, %two, %n : i32, i32, i32)
^loop(%a: i32, %b: i32, %left: i32):
  %fewer = arith.subi %left, %one : i32
  %more = arith.cmpi sgt, %left, %one : i32
  cf.cond_br %more, ^loop(%b, %a, %fewer : i32, i32, i32), ^exit
^exit:
  return %a : i32
}

// A value is used above its definition, and a case is there twice.
// CHECK-LABEL: static int32_t tangled(int8_t flag) {
// CHECK:         switch (flag) {
// CHECK-NEXT:    case -1: {
func.func private @tangled(%flag: i8) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^choose
^exit(%x: i32):
  %sum = arith.addi %x, %wide : i32
  return %sum : i32
^never:
  ub.unreachable
^choose:
  %wide = arith.extsi %flag : i8 to i32
  cf.switch %flag : i8, [default: ^exit(%wide : i32), 255: ^exit(%one : i32), 255: ^never, 7: ^never]
}

// CHECK-LABEL: static int32_t gcd(int32_t x, int32_t y) {
// CHECK-NEXT:    int32_t a = x;
// CHECK-NEXT:    int32_t b = y;
// CHECK-NEXT:    for (;;) {
// CHECK-NEXT:      if (!(b != 0)) {
// CHECK-NEXT:        break;
func.func private @gcd(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %r:2 = scf.while (%a = %x, %b = %y) : (i32, i32) -> (i32, i32) {
    %0 = arith.cmpi ne, %b, %zero : i32
    scf.condition(%0) %b, %a : i32, i32
  } do {
  ^bb0(%p: i32, %q: i32):
    %1 = arith.remui %q, %p : i32
    scf.yield %p, %1 : i32, i32
  }
  return %r#1 : i32
}

// An index is compared with its sign, unless the loop says otherwise.
// CHECK-LABEL: static int32_t trips(
// CHECK:         for (size_t i = from; (int64_t)i < 2; i++) {
// CHECK:         for (int32_t k = 2147483646; (uint32_t)k < 2147483649u; k = (int32_t)((uint32_t)k + 1u)) {
func.func private @trips(%from: index) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %low = arith.constant 0x7FFFFFFE : i32
  %high = arith.constant 0x80000001 : i32
  %0 = scf.for %i = %from to %c2 step %c1 iter_args(%count = %zero) -> i32 {
    %1 = scf.for unsigned %k = %low to %high step %one iter_args(%inner = %count) -> i32 : i32 {
      %2 = arith.addi %inner, %one : i32
      scf.yield %2 : i32
    }
    scf.yield %1 : i32
  }
  return %0 : i32
}

func.func private @others(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %sum = scf.parallel (%i, %j) = (%c0, %c0) to (%n, %n) step (%c1, %c2) init (%c1) -> index {
    %0 = scf.index_switch %i -> index
    case 1 { scf.yield %j : index }
    default {
      %1 = scf.execute_region -> index {
        %2 = arith.cmpi eq, %j, %c0 : index
        cf.cond_br %2, ^first, ^later
      ^first:
        scf.yield %c1 : index
      ^later:
        scf.yield %n : index
      }
      scf.yield %1 : index
    }
    scf.reduce(%0 : index) {
    ^bb0(%a: index, %b: index):
      %3 = arith.addi %a, %b : index
      scf.reduce.return %3 : index
    }
  }
  %4 = arith.index_cast %sum : index to i32
  return %4 : i32
}

// CHECK:      typedef int32_t (*weft_function1)(size_t);
// CHECK:      struct return_weft_function1_weft_function1 {
func.func private @both() -> ((index) -> i32, (index) -> i32) {
  %0 = func.constant @trips : (index) -> i32
  %1 = func.constant @others : (index) -> i32
  return %0, %1 : (index) -> i32, (index) -> i32
}

// Only a function that is called before its definition has a prototype.
// CHECK-NOT:  gcd(int32_t, int32_t);
// CHECK:      static void expect(int32_t, int32_t);
// CHECK-NOT:  unused
func.func @main() -> i32 {
  %c0 = arith.constant 0 : i32
  %c2 = arith.constant 2 : i32
  %c4 = arith.constant 4 : i32
  %c6 = arith.constant 6 : i32
  %c11 = arith.constant 11 : i32
  %c15 = arith.constant 15 : i32
  %ones = arith.constant -1 : i8
  %below = arith.constant -3 : index
  %three = arith.constant 3 : index
  %0 = call @swaps(%c4) : (i32) -> i32
  call @expect(%0, %c2) : (i32, i32) -> ()
  %1 = call @tangled(%ones) : (i8) -> i32
  call @expect(%1, %c0) : (i32, i32) -> ()
  %2 = call @gcd(%c4, %c6) : (i32, i32) -> i32
  call @expect(%2, %c2) : (i32, i32) -> ()
  %f:2 = call @both() : () -> ((index) -> i32, (index) -> i32)
  %3 = call_indirect %f#0(%below) : (index) -> i32
  call @expect(%3, %c15) : (i32, i32) -> ()
  %4 = call_indirect %f#1(%three) : (index) -> i32
  call @expect(%4, %c11) : (i32, i32) -> ()
  return %c0 : i32
}

func.func private @expect(%got: i32, %wanted: i32) {
  %same = arith.cmpi eq, %got, %wanted : i32
  cf.assert %same, "wrong"
  return
}

func.func private @unused() {
  return
}
