// RUN: weft-opt %s --allow-unregistered-dialect --canonicalize=test-convergence | FileCheck %s
// RUN: weft-opt %s --allow-unregistered-dialect --canonicalize=top-down=false | FileCheck %s

// CHECK-LABEL: func.func @unused(
// CHECK-NEXT:    memref.store
// CHECK-NEXT:    "tst.unknown"
// CHECK-NEXT:    return
func.func @unused(%x: i32, %m: memref<i32>, %c: i1) {
  %sum = arith.addi %x, %x : i32
  %product = arith.muli %sum, %x : i32
  %read = memref.load %m[] : memref<i32>
  %new = memref.alloc() : memref<4xi32>
  scf.if %c {
    %inner = memref.load %m[] : memref<i32>
  }
  memref.store %x, %m[] : memref<i32>
  %kept = "tst.unknown"() : () -> i32
  return
}

// CHECK-LABEL: func.func @unread_counter(
// CHECK-NEXT:    cf.br ^bb1(%arg0 : i32)
// CHECK-NEXT:  ^bb1(%[[READ:.*]]: i32):
// CHECK-NEXT:    %[[NEXT:.*]] = "tst.next"(%[[READ]])
// CHECK-NEXT:    cf.switch %[[NEXT]] : i32, [
// CHECK-NEXT:      default: ^bb1(%[[NEXT]] : i32),
// CHECK-NEXT:      1: ^bb2,
// CHECK-NEXT:      2: ^bb1(%arg0 : i32)
func.func @unread_counter(%x: i32) {
  cf.br ^loop(%x, %x : i32, i32)
^loop(%unread: i32, %read: i32):
  %more = arith.addi %unread, %x : i32
  %next = "tst.next"(%read) : (i32) -> i32
  cf.switch %next : i32, [default: ^loop(%more, %next : i32, i32), 1: ^exit(%more : i32), 2: ^loop(%x, %x : i32, i32)]
^exit(%last: i32):
  return
}

// CHECK-LABEL: func.func @unreachable_cycle(
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @unreachable_cycle(%x: i32) {
  return
^a:
  %self = arith.addi %self, %x : i32
  "tst.use"(%self) : (i32) -> ()
  cf.br ^b
^b:
  cf.br ^a
}

// CHECK-LABEL: module @graph {
// CHECK-NEXT:  }
module @graph {
  %a = arith.muli %b, %b : i32
  %b = arith.muli %a, %a : i32
}
