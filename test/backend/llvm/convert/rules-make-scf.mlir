// --emit=llvm lowers the ops of scf that a rule makes, and those inside the op that it replaces.
// RUN: weft-opt --load=%S/Inputs/choice.def --emit=llvm --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK-LABEL: define i32 @choose(i1
// CHECK-SAME:    %[[C:.*]], i32 %[[X:.*]], i32 %[[Y:.*]])
// CHECK:         br i1 %[[C]], label %[[YES:.*]], label %[[NO:.*]]
// CHECK:         %[[R:.*]] = phi i32
// CHECK-DAG:       [ %[[X]], %[[YES]] ]
// CHECK-DAG:       [ %[[Y]], %[[NO]] ]
// CHECK:         ret i32 %[[R]]
func.func @choose(%c: i1, %x: !choice.count, %y: !choice.count) -> !choice.count {
  %r = choice.when %c -> !choice.count { choice.give %x : !choice.count } else { choice.give %y : !choice.count }
  return %r : !choice.count
}

// -----

// CHECK-LABEL: define i64 @nested(
// CHECK:         icmp slt i64
// CHECK:         load i64
// CHECK:         call void @abort()
func.func @nested(%c: i1, %n: index, %m: memref<?xindex>) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %r = choice.when %c -> index {
    %last = scf.for %i = %zero to %n step %one iter_args(%before = %zero) -> index {
      cf.assert %c, "it was true"
      %item = choice.when %c -> index {
        %loaded = memref.load %m[%i] : memref<?xindex>
        choice.give %loaded : index
      } else {
        choice.give %before : index
      }
      scf.yield %item : index
    }
    choice.give %last : index
  } else {
    choice.give %n : index
  }
  return %r : index
}

// -----

func.func @stuck_inside(%c: i1, %x: i32) -> i32 {
  %r = choice.when %c -> i32 {
    // expected-error @+1 {{'choice.opaque' op cannot be lowered to llvm: it has no lowering}}
    choice.opaque
    choice.give %x : i32
  } else {
    choice.give %x : i32
  }
  return %r : i32
}

// -----

%true = arith.constant true
// expected-error @+1 {{'scf.if' op cannot be lowered to llvm: it has no lowering}}
scf.if %true {
}
