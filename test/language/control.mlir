// Regions, successors and symbols.
// The ops print as they are written here, and the generic form reads back to the same.
// RUN: grep -v '^ *\(//.*\)\{0,1\}$' %s > %t
// RUN: weft-test-opt %s | diff -B %t -
// RUN: weft-test-opt %s --mlir-print-op-generic | weft-test-opt | diff -B %t -
// RUN: weft-test-opt %s --mlir-print-op-generic | FileCheck %s
module {
  %0:3 = test.source : index, i32, f32

  // CHECK:      "test.loop"
  // CHECK-NEXT: ^bb0(%{{.*}}: index):
  // CHECK-NEXT:   "test.yield"()
  test.loop %arg0<%0#0 : index {
  }
  // CHECK: ^bb0(%{{.*}}: i32, %{{.*}}: f32, %{{.*}}: index):
  %1:2 = test.loop %arg0<%0#1 : i32 with(%arg1 = %0#2 : f32, %arg2 = %0#0 : index) {
    test.yield %arg1, %arg2 : f32, index
  }

  test.lambda(%arg0 : i8, %arg1 : f32) {
    test.yield
  }

  test.cases
  // CHECK: "test.cases"() <{values = array<i64: 1, 7>}>
  test.cases case 1 {
  } case 7 {
    test.yield %0#1 : i32
  } else {
    test.yield
  }

  test.graph {
    %2 = test.wait(%3)
    %3 = test.wait(%2)
    test.start @first
  }

  "test.region"() ({
    // CHECK: "test.jump"(%{{.*}})[^bb1, ^bb2, ^bb2] : (i32) -> ()
    test.jump ^bb1 passing %0#1 : i32 or ^bb2, ^bb2
  ^bb1(%2: i32):  // pred: ^bb0
    test.jump ^bb2
  ^bb2:  // 3 preds: ^bb0, ^bb0, ^bb1
    test.yield
  }) : () -> ()

  test.job @first
  test.job @second {priority = 3 : i32, tag = "x", urgent} of %0#0 : index
  test.start @second
}
