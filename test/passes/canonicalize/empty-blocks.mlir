// RUN: weft-opt %s --allow-unregistered-dialect --canonicalize=test-convergence | FileCheck %s

// Each block of the chain has two predecessors, so none is joined to another. Each swaps its values.
// CHECK-LABEL: func.func @chain(
// CHECK-NEXT:    cf.switch %arg0 : i32, [
// CHECK-NEXT:      default: ^[[END:.*]](%arg2, %arg1 : i8, i8),
// CHECK-NEXT:      1: ^[[END]](%arg1, %arg2 : i8, i8),
// CHECK-NEXT:      3: ^[[END]](%arg1, %arg1 : i8, i8)
// CHECK-NEXT:    ]
// CHECK-NEXT:  ^[[END]](
// CHECK-NEXT:    return
func.func @chain(%n: i32, %x: i8, %y: i8) -> (i8, i8) {
  cf.switch %n : i32, [
    default: ^first(%x, %y : i8, i8),
    1: ^second(%x, %y : i8, i8),
    2: ^third(%x, %y : i8, i8),
    3: ^end(%x, %x : i8, i8)
  ]
^first(%a: i8, %b: i8):
  cf.br ^second(%b, %a : i8, i8)
^second(%c: i8, %d: i8):
  cf.br ^third(%d, %c : i8, i8)
^third(%e: i8, %f: i8):
  cf.br ^end(%f, %e : i8, i8)
^end(%g: i8, %h: i8):
  return %g, %h : i8, i8
}

// A long ring of empty blocks is an endless loop, wherever it is entered.
// RUN: { echo 'func.func @ring(%n: i32) { cf.switch %n : i32, [default: ^b0'; \
// RUN:   for i in $(seq 99); do echo ", $i: ^b$i"; done; echo ']'; \
// RUN:   for i in $(seq 0 99); do echo "^b$i: cf.br ^b$(((i + 1) %% 100))"; done; echo '}'; } \
// RUN:   | weft-opt --canonicalize=test-convergence | FileCheck %s --check-prefix=RING
// RING:      {{^ *}}^[[BLOCK:bb[0-9]+]]:
// RING-NEXT:   cf.br ^[[BLOCK]]{{$}}
