// RUN: weft-opt %s --allow-unregistered-dialect --canonicalize=test-convergence | FileCheck %s
// RUN: weft-opt %s --allow-unregistered-dialect --canonicalize="top-down=false test-convergence" | FileCheck %s

// CHECK-LABEL: func.func @in_a_row(
// CHECK-NEXT:    cf.cond_br %arg0, ^[[MADE:.*]], ^[[JOIN:.*]](%arg1 : i32)
// CHECK-NEXT:  ^[[MADE]]:
// CHECK-NEXT:    %[[X:.*]] = "tst.make"
// CHECK-NEXT:    cf.br ^[[JOIN]](%[[X]] : i32)
// CHECK-NEXT:  ^[[JOIN]](%[[R:.*]]: i32):
// CHECK-NEXT:    "tst.between"(%[[R]])
// CHECK-NEXT:    "tst.last"(%[[R]])
// CHECK-NEXT:    return %[[R]]
func.func @in_a_row(%c: i1, %x: i32) -> i32 {
  %r = scf.execute_region -> i32 {
    cf.cond_br %c, ^made, ^given
  ^made:
    %y = "tst.make"() : () -> i32
    scf.yield %y : i32
  ^given:
    scf.yield %x : i32
  }
  "tst.between"(%r) : (i32) -> ()
  %s = scf.execute_region -> i32 {
    cf.br ^next
  ^next:
    %inner = scf.execute_region -> i32 {
      cf.cond_br %c, ^never, ^always
    ^never:
      ub.unreachable
    ^always:
      "tst.last"(%r) : (i32) -> ()
      scf.yield %r : i32
    }
    scf.yield %inner : i32
  }
  return %s : i32
}

// The region is marked, has a terminator of unknown meaning, or stands where only one block may.
// CHECK-LABEL: func.func @kept(
// CHECK-COUNT-3: scf.execute_region
func.func @kept(%c: i1) {
  scf.execute_region no_inline {
    "tst.branch"()[^end] : () -> ()
  ^end:
    scf.yield
  }
  scf.execute_region {
    "tst.branch"()[^end] : () -> ()
  ^end:
    "tst.leave"() : () -> ()
  }
  scf.if %c {
    scf.execute_region {
      "tst.branch"()[^end] : () -> ()
    ^end:
      scf.yield
    }
  }
  return
}
