// RUN: weft-opt %s --allow-unregistered-dialect --canonicalize=test-convergence | FileCheck %s

// The innermost loop's bound varies, so it spans no box with the others.
// CHECK-LABEL: func.func @nested_parallel(
// CHECK-NEXT:    scf.parallel (%[[I:.*]], %[[J:.*]]) = (%arg0, %arg1) to (%arg1, %arg2) step (%arg2, %arg0) {
// CHECK-NEXT:      scf.parallel (%[[K:.*]]) = (%arg0) to (%[[J]])
// CHECK-NEXT:        "tst.use"(%[[I]], %[[J]], %[[K]])
func.func @nested_parallel(%a: index, %b: index, %c: index) {
  scf.parallel (%i) = (%a) to (%b) step (%c) {
    scf.parallel (%j) = (%b) to (%c) step (%a) {
      scf.parallel (%k) = (%a) to (%j) step (%c) {
        "tst.use"(%i, %j, %k) : (index, index, index) -> ()
      }
    }
  }
  return
}

// CHECK-LABEL: func.func @permuted(
// CHECK-NEXT:    %[[R:.*]]:3 = scf.while (%[[A:.*]] = %arg0, %[[B:.*]] = %arg1, %[[C:.*]] = %arg2)
// CHECK:           scf.condition(%{{.*}}) %[[A]], %[[B]], %[[C]] : i8, i16, i32
// CHECK:         ^bb0(%[[X:.*]]: i8, %[[Y:.*]]: i16, %[[Z:.*]]: i32):
// CHECK-NEXT:      "tst.step"(%[[Z]], %[[X]], %[[Y]])
// CHECK:         return %[[R]]#2, %[[R]]#0, %[[R]]#1
func.func @permuted(%p: i8, %q: i16, %s: i32) -> (i32, i8, i16) {
  %r:3 = scf.while (%a = %p, %b = %q, %c = %s) : (i8, i16, i32) -> (i32, i8, i16) {
    %more = "tst.more"() : () -> i1
    scf.condition(%more) %c, %a, %b : i32, i8, i16
  } do {
  ^bb0(%z: i32, %x: i8, %y: i16):
    %n:3 = "tst.step"(%z, %x, %y) : (i32, i8, i16) -> (i8, i16, i32)
    scf.yield %n#0, %n#1, %n#2 : i8, i16, i32
  }
  return %r#0, %r#1, %r#2 : i32, i8, i16
}

// The third value starts differently.
// CHECK-LABEL: func.func @repeated(
// CHECK-NEXT:    scf.while (%[[A:[^ ]*]] = %arg0, %[[C:[^ ]*]] = %arg1) :
// CHECK-NEXT:      "tst.more"(%[[A]], %[[A]], %[[C]])
func.func @repeated(%p: i8, %q: i8) {
  scf.while (%a = %p, %b = %p, %c = %q) : (i8, i8, i8) -> () {
    %more = "tst.more"(%a, %b, %c) : (i8, i8, i8) -> i1
    scf.condition(%more)
  } do {
    %n = "tst.step"() : () -> i8
    scf.yield %n, %n, %n : i8, i8, i8
  }
  return
}

// The second tensor may grow.
// CHECK-LABEL: func.func @carried_cast(
// CHECK:         %[[R:.*]]:2 = scf.for {{.*}} iter_args(%[[T:[^ ]*]] = %arg0, {{.*}} -> (tensor<4xf32>, tensor<?xf32>)
// CHECK-NEXT:      %[[NEXT:.*]] = tensor.insert %arg1 into %[[T]]
// CHECK-NEXT:      "tst.grow"
// CHECK-NEXT:      scf.yield %[[NEXT]],
// CHECK:         tensor.cast %[[R]]#0 : tensor<4xf32> to tensor<?xf32>
func.func @carried_cast(%t: tensor<4xf32>, %x: f32, %from: index, %to: index) -> (tensor<?xf32>, tensor<?xf32>) {
  %vague = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r:2 = scf.for %i = %from to %to step %from iter_args(%a = %vague, %b = %vague) -> (tensor<?xf32>, tensor<?xf32>) {
    %same = tensor.insert %x into %a[%i] : tensor<?xf32>
    %grown = "tst.grow"(%b) : (tensor<?xf32>) -> tensor<?xf32>
    scf.yield %same, %grown : tensor<?xf32>, tensor<?xf32>
  }
  return %r#0, %r#1 : tensor<?xf32>, tensor<?xf32>
}
