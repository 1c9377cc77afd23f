// A dialect's lowerings to emitc are used, and its types change in the ops that the writer takes as they are.
// RUN: weft-opt --load=%S/Inputs/money.def --emit=c %s | FileCheck %s

// CHECK:      int64_t total(struct memref_1d_i64 prices, int64_t start) {
// CHECK-NEXT:   int64_t r;
// CHECK-NEXT:   int64_t sum = start;
// CHECK-NEXT:   for (size_t i = 0; i < 3; i++) {
// CHECK-NEXT:     int64_t v = prices.aligned[i];
// CHECK-NEXT:     int64_t taxed = add_tax(v);
// CHECK-NEXT:     sum = sum + taxed;
func.func @total(%prices: memref<3x!money.cents>, %start: !money.cents) -> !money.cents {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = scf.for %i = %c0 to %c3 step %c1 iter_args(%sum = %start) -> !money.cents {
    %1 = memref.load %prices[%i] : memref<3x!money.cents>
    %taxed = "money.tax"(%1) : (!money.cents) -> !money.cents
    %2 = "money.add"(%sum, %taxed) : (!money.cents, !money.cents) -> !money.cents
    scf.yield %2 : !money.cents
  }
  cf.br ^exit(%0 : !money.cents)
^exit(%r: !money.cents):
  return %r : !money.cents
}
