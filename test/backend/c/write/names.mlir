// RUN: weft-opt --emit=c %s -o %t.c
// RUN: FileCheck %s < %t.c
// RUN: %second-opinion %t.c
// RUN: %compile %t.c -o %t
// RUN: %t | FileCheck %s --check-prefix=RUNS
// RUNS: A

// What C cannot declare keeps its name for the linker.
// CHECK: double labs_(double) __asm__("labs");
func.func @labs(%x: f64) -> f64 { return %x : f64 }
// CHECK: void xweft_own(void) __asm__("weft_own");
func.func @weft_own() { return }
// CHECK: int32_t putchar_(int32_t) __asm__("putchar");
func.func private @putchar(i32) -> i32

// A valid name is not given away to one that comes out the same.
// CHECK: void a_b2(void) {
// CHECK: void a_b3(void) {
// CHECK: void a_b(void) {
func.func @"a.b"() { return }
func.func @"a b"() { return }
func.func @a_b() { return }

// CHECK: void int_(void) {
// CHECK: void x1____(void) {
func.func @int() { return }
func.func @"1*/??"() { return }

// CHECK:      static int32_t abort_(int32_t for_, int32_t a_b4, int32_t x__x) {
// CHECK-NEXT:   int32_t int32_t_ = for_ & a_b4;
// CHECK-NEXT:   int32_t xINT32_MAX = int32_t_ | x__x;
func.func private @abort(%for: i32, %a_b: i32, %__x: i32) -> i32 {
  %int32_t = arith.andi %for, %a_b : i32
  %INT32_MAX = arith.ori %int32_t, %__x : i32
  return %INT32_MAX : i32
}

// A variable does not hide what opaque text names.
// CHECK: int32_t main(void) {
// CHECK:   int32_t letter2 = letter();
emitc.verbatim "static int letter(void) { return 65; }"
func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %letter = emitc.call_opaque "letter"() : () -> i32
  %0 = call @abort(%zero, %zero, %letter) : (i32, i32, i32) -> i32
  %1 = call @putchar(%0) : (i32) -> i32
  %fine = arith.cmpi eq, %1, %letter : i32
  cf.assert %fine, "not written"
  return %zero : i32
}
