// The rules of a loaded dialect are tried before those of the dialects that it imports.
// RUN: echo 'dialect more; import "to_tiny.def"; lowering tiny { arith.addi if T is i8 => run(what = "add", args = operands); arith.xori => hook(no); }' > %t.def
// RUN: tiny-opt --load=%t.def --convert-to-tiny %s 2>&1 | FileCheck %s

// CHECK: warning: a loaded dialect has no C hooks, so without 'weft_more_no_lower', 'lowering' leaves these ops
// CHECK: tiny.run "add"(%arg0, %arg0)
// CHECK: tiny.plus %arg1, %arg1
// CHECK: arith.xori
func.func @f(%a: i8, %b: i16) {
  %0 = arith.addi %a, %a : i8
  %1 = arith.addi %b, %b : i16
  %2 = arith.xori %b, %b : i16
  return
}
