// Every op of emitc is written.
// RUN: weft-opt --emit=c %s -o %t.c
// RUN: FileCheck %s < %t.c
// RUN: %second-opinion %t.c
// RUN: %compile %t.c -o %t
// RUN: %t | FileCheck %s --check-prefix=RUNS
// RUNS: 3 44 6 14 -7

!point = !emitc.opaque<"struct point">

// CHECK: #include <stdio.h>
emitc.include <"stdio.h">
// CHECK:      struct point {
// CHECK-NEXT:   int32_t x;
emitc.class struct @point {
  emitc.field @x : i32
}
// CHECK: static const int32_t table[2][2] = {{[{][{]}}1, 2}, {3, 4}};
emitc.global static const @table : !emitc.array<2x2xi32> = dense<[[1, 2], [3, 4]]>

// CHECK:      static inline int32_t operators(int32_t a, int32_t b) {
// CHECK-NEXT:   int32_t r = !(a < b) || (a > b && a == b) ? ~a : -((a - b) / b % +a) ^ ((a << b) >> b);
emitc.func @operators(%a: i32, %b: i32) -> i32 attributes {specifiers = ["static", "inline"]} {
  %r = expression %a, %b : (i32, i32) -> i32 {
    %0 = cmp lt, %a, %b : (i32, i32) -> i1
    %1 = logical_not %0 : i1
    %2 = cmp gt, %a, %b : (i32, i32) -> i1
    %3 = cmp eq, %a, %b : (i32, i32) -> i1
    %4 = logical_and %2, %3 : i1, i1
    %5 = logical_or %1, %4 : i1, i1
    %6 = bitwise_not %a : (i32) -> i32
    %7 = sub %a, %b : (i32, i32) -> i32
    %8 = div %7, %b : (i32, i32) -> i32
    %9 = unary_plus %a : (i32) -> i32
    %10 = rem %8, %9 : (i32, i32) -> i32
    %11 = unary_minus %10 : (i32) -> i32
    %12 = bitwise_left_shift %a, %b : (i32, i32) -> i32
    %13 = bitwise_right_shift %12, %b : (i32, i32) -> i32
    %14 = bitwise_xor %11, %13 : (i32, i32) -> i32
    %15 = conditional %5, %6, %14 : i32
    yield %15 : i32
  }
  return %r : i32
}

emitc.func @main() -> i32 {
  %zero = "emitc.constant"() <{value = 0 : i32}> : () -> i32
  %one = "emitc.constant"() <{value = 1 : i32}> : () -> i32
  %two = literal "1 + 1" : i32
  %four = mul %two, %two : (i32, i32) -> i32
  %table = get_global @table : !emitc.array<2x2xi32>
  %0 = subscript %table[%one, %zero] : (!emitc.array<2x2xi32>, i32, i32) -> !emitc.lvalue<i32>
  %item = load %0 : <i32>

  // The sum is cut to its type before it is widened.
  %byte = "emitc.constant"() <{value = 150 : ui8}> : () -> ui8
  %1 = add %byte, %byte : (ui8, ui8) -> ui8
  %wrapped = cast %1 : ui8 to i32

  %p = "emitc.variable"() <{value = #emitc.opaque<"{0}">}> : () -> !emitc.lvalue<!point>
  %x = "emitc.member"(%p) <{member = "x"}> : (!emitc.lvalue<!point>) -> !emitc.lvalue<i32>
  // CHECK:      for (int32_t i = 0; i < four; i++) {
  // CHECK-NEXT:   p.x = p.x + i;
  for %i = %zero to %four step %one : i32 {
    %2 = load %x : <i32>
    %3 = add %2, %i : (i32, i32) -> i32
    assign %3 : i32 to %x : <i32>
  }
  %sum = load %x : <i32>

  %4 = address_of %p : !emitc.lvalue<!point>
  %q = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<!emitc.ptr<!point>>
  assign %4 : !emitc.ptr<!point> to %q : <!emitc.ptr<!point>>
  %5 = "emitc.member_of_ptr"(%q) <{member = "x"}> : (!emitc.lvalue<!emitc.ptr<!point>>) -> !emitc.lvalue<i32>
  %address = address_of %5 : !emitc.lvalue<i32>
  %6 = dereference %address : !emitc.ptr<i32>
  // CHECK:      do {
  // CHECK:      } while (*address < 12);
  do {
    switch %sum : i32
    case 6 {
      verbatim "if (1) {{ {} += {}; }" args %x, %four : !emitc.lvalue<i32>, i32
      yield
    }
    default {
    }
  } while {
    %more = expression %6 : (!emitc.lvalue<i32>) -> i1 {
      %7 = load %6 : <i32>
      %limit = literal "12" : i32
      %8 = cmp lt, %7, %limit : (i32, i32) -> i1
      yield %8 : i1
    }
    yield %more : i1
  }
  %last = load %x : <i32>
  %chosen = call @operators(%sum, %one) : (i32, i32) -> i32
  %yes = cmp ne, %sum, %last : (i32, i32) -> i1
  if %yes {
    call_opaque "printf"(%item, %wrapped, %sum, %last, %chosen)
      {args = ["%d %d %d %d %d\n", 0 : index, 1 : index, 2 : index, 3 : index, 4 : index]}
      : (i32, i32, i32, i32, i32) -> ()
  }
  return %zero : i32
}
