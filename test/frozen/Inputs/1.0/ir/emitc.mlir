module {
  "weft.values"() {term = !emitc.opaque<"FILE">} : () -> ()
}

// -----
module {
  "weft.values"() {term = #emitc.opaque<"NULL">} : () -> ()
}

// -----
module {
  "weft.values"() {term = !emitc.ptr<i32>} : () -> ()
}

// -----
module {
  "weft.values"() {term = !emitc.array<2x3xf32>} : () -> ()
}

// -----
module {
  "weft.values"() {term = !emitc.lvalue<i32>} : () -> ()
}

// -----
module {
  "weft.values"() {term = !emitc.size_t} : () -> ()
}

// -----
module {
  "weft.values"() {term = !emitc.ssize_t} : () -> ()
}

// -----
module {
  "weft.values"() {term = !emitc.ptrdiff_t} : () -> ()
}

// -----
module {
  %0 = "emitc.constant"() <{value = 1 : i32}> : () -> i32
}

// -----
module {
  %0 = emitc.literal "M_PI" : f64
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = emitc.call_opaque "sqrtf"(%0) : (f32) -> f32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = emitc.add %0, %1 : (i32, i32) -> i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = emitc.sub %0, %1 : (i32, i32) -> i32
}

// -----
module {
  %0 = "weft.values"() : () -> ui32
  %1 = "weft.values"() : () -> ui32
  %2 = emitc.mul %0, %1 : (ui32, ui32) -> ui32
}

// -----
module {
  %0 = "weft.values"() : () -> ui32
  %1 = "weft.values"() : () -> ui32
  %2 = emitc.div %0, %1 : (ui32, ui32) -> ui32
}

// -----
module {
  %0 = "weft.values"() : () -> ui32
  %1 = "weft.values"() : () -> ui32
  %2 = emitc.rem %0, %1 : (ui32, ui32) -> ui32
}

// -----
module {
  %0 = "weft.values"() : () -> ui32
  %1 = "weft.values"() : () -> ui32
  %2 = emitc.bitwise_and %0, %1 : (ui32, ui32) -> ui32
}

// -----
module {
  %0 = "weft.values"() : () -> ui32
  %1 = "weft.values"() : () -> ui32
  %2 = emitc.bitwise_or %0, %1 : (ui32, ui32) -> ui32
}

// -----
module {
  %0 = "weft.values"() : () -> ui32
  %1 = "weft.values"() : () -> ui32
  %2 = emitc.bitwise_xor %0, %1 : (ui32, ui32) -> ui32
}

// -----
module {
  %0 = "weft.values"() : () -> ui32
  %1 = "weft.values"() : () -> ui32
  %2 = emitc.bitwise_left_shift %0, %1 : (ui32, ui32) -> ui32
}

// -----
module {
  %0 = "weft.values"() : () -> ui32
  %1 = "weft.values"() : () -> ui32
  %2 = emitc.bitwise_right_shift %0, %1 : (ui32, ui32) -> ui32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = emitc.bitwise_not %0 : (i32) -> i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = emitc.unary_minus %0 : (i32) -> i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = emitc.unary_plus %0 : (i32) -> i32
}

// -----
module {
  %0 = "weft.values"() : () -> i1
  %1 = "weft.values"() : () -> i1
  %2 = emitc.logical_and %0, %1 : i1, i1
}

// -----
module {
  %0 = "weft.values"() : () -> i1
  %1 = "weft.values"() : () -> i1
  %2 = emitc.logical_or %0, %1 : i1, i1
}

// -----
module {
  %0 = "weft.values"() : () -> i1
  %1 = emitc.logical_not %0 : i1
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = emitc.cmp lt, %0, %1 : (i32, i32) -> i1
}

// -----
module {
  %0 = "weft.values"() : () -> i1
  %1 = "weft.values"() : () -> i32
  %2 = "weft.values"() : () -> i32
  %3 = emitc.conditional %0, %1, %2 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = emitc.cast %0 : i32 to i64
}

// -----
module {
  %0 = "emitc.variable"() <{value = 0 : i32}> : () -> !emitc.lvalue<i32>
}

// -----
module {
  %0 = "weft.values"() : () -> !emitc.lvalue<i32>
  %1 = emitc.load %0 : <i32>
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "emitc.variable"() <{value = 0 : i32}> : () -> !emitc.lvalue<i32>
  emitc.assign %0 : i32 to %1 : <i32>
}

// -----
module {
  %0 = "weft.values"() : () -> !emitc.opaque<"FILE">
  %1 = emitc.subscript %0[] : (!emitc.opaque<"FILE">) -> !emitc.lvalue<i32>
}

// -----
module {
  %0 = "weft.values"() : () -> !emitc.lvalue<!emitc.opaque<"point">>
  %1 = "emitc.member"(%0) <{member = "x"}> : (!emitc.lvalue<!emitc.opaque<"point">>) -> !emitc.lvalue<i32>
}

// -----
module {
  %0 = "weft.values"() : () -> !emitc.lvalue<!emitc.opaque<"handle">>
  %1 = "emitc.member_of_ptr"(%0) <{member = "x"}> : (!emitc.lvalue<!emitc.opaque<"handle">>) -> !emitc.lvalue<i32>
}

// -----
module {
  %0 = "weft.values"() : () -> !emitc.lvalue<i32>
  %1 = emitc.address_of %0 : !emitc.lvalue<i32>
}

// -----
module {
  %0 = "weft.values"() : () -> !emitc.ptr<i32>
  %1 = emitc.dereference %0 : !emitc.ptr<i32>
}

// -----
module {
  emitc.verbatim "#pragma once"
}

// -----
module {
  %0 = "weft.values"() : () -> i1
  emitc.if %0 {
  }
}

// -----
module {
  %0 = "weft.values"() : () -> i1
  emitc.if %0 {
    verbatim "puts(\22yes\22);"
  }
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = "weft.values"() : () -> i32
  emitc.for %arg0 = %0 to %1 step %2  : i32 {
    call_opaque "visit"(%arg0) : (i32) -> ()
  }
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  emitc.switch %0 : i32 
  case 2 {
    call_opaque "two"() : () -> ()
    yield
  }
  default {
  }
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = emitc.expression %0 : (i32) -> i32 {
    %2 = mul %0, %0 : (i32, i32) -> i32
    yield %2 : i32
  }
}

// -----
module {
  emitc.do {
    verbatim "step();"
  } while {
    %0 = expression : () -> i1 {
      %1 = call_opaque "more"() : () -> i1
      yield %1 : i1
    }
    yield %0 : i1
  }
}

// -----
module {
  emitc.include <"stdio.h">
}

// -----
module {
  emitc.func @same(%arg0: i32) -> i32 attributes {specifiers = ["static"]} {
    return %arg0 : i32
  }
}

// -----
module {
  emitc.func @nothing() {
    return
  }
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  emitc.func private @scale(f32) -> f32
  %1 = emitc.call @scale(%0) : (f32) -> f32
}

// -----
module {
  emitc.global static const @table : !emitc.array<3xi32> = dense<[1, 2, 4]>
}

// -----
module {
  emitc.global @counter : i64 = 0
  %0 = emitc.get_global @counter : !emitc.lvalue<i64>
}

// -----
module {
  emitc.class struct @point {
    emitc.field @x : i32
  }
}

// -----
module {
  emitc.class @counter {
    emitc.field @count : i32 = 0
  }
}

