// RUN: weft-opt --inline %s | FileCheck %s --check-prefixes=CHECK,DEFAULT
// RUN: weft-opt --inline='default-pipeline=cse' %s | FileCheck %s --check-prefixes=CHECK,CSE
// RUN: weft-opt --pass-pipeline='builtin.module(builtin.module(inline{default-pipeline=func.func(cse),cse}))' %s \
// RUN:   | FileCheck %s --check-prefixes=CHECK,CSE

// CHECK-LABEL: func.func @twice(
// CHECK-NEXT:    %[[A:.*]] = arith.muli
// DEFAULT-NEXT:  %[[B:.*]] = arith.muli
// DEFAULT-NEXT:  return %[[A]], %[[B]]
// CSE-NEXT:      return %[[A]], %[[A]]
module {
  func.func private @square(%a: i32) -> i32 {
    %unused = arith.addi %a, %a : i32
    %r = arith.muli %a, %a : i32
    return %r : i32
  }
  func.func @twice(%a: i32) -> (i32, i32) {
    %x = call @square(%a) : (i32) -> i32
    %y = call @square(%a) : (i32) -> i32
    return %x, %y : i32, i32
  }
}

// A second module, so that the nested pipeline has work for two threads.
// CHECK-LABEL: func.func @calls_nothing(
// CHECK-NEXT:    return
module {
  func.func @calls_nothing(%a: i32) {
    %unused = arith.addi %a, %a : i32
    return
  }
}
