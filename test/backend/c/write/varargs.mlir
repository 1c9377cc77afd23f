// To call a variadic function through a prototype without `...` would be undefined.
// RUN: weft-opt --emit=c %s -o %t.c
// RUN: FileCheck %s < %t.c
// RUN: %compile -c %t.c -o %t.o

// CHECK: void report(int32_t, double, ...);
// CHECK: void fixed(int32_t);
func.func private @report(i32, f64) attributes {func.varargs = true}
func.func private @fixed(i32) attributes {func.varargs = false}

func.func @f(%n: i32, %x: f64) {
  call @report(%n, %x) : (i32, f64) -> ()
  call @fixed(%n) : (i32) -> ()
  return
}
