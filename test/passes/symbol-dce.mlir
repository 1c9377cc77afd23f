// RUN: weft-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics --symbol-dce \
// RUN:   --verify-roundtrip | FileCheck %s --implicit-check-not=@dead

// CHECK: func.func private @leaf
// CHECK: func.func private @middle
// CHECK: func.func @root
// CHECK: func.func private @listed
// CHECK: sym_name = "unregistered"
func.func private @leaf()
func.func private @middle() {
  call @leaf() : () -> ()
  return
}
func.func @root() {
  call @middle() : () -> ()
  return
}
func.func private @dead_a() {
  call @dead_b() : () -> ()
  return
}
func.func nested @dead_b() {
  call @dead_a() : () -> ()
  return
}
memref.global "private" @dead_global : memref<i32>
func.func private @listed()
"t.user"() {uses = [{deep = @listed}, @missing]} : () -> ()
"t.symbol"() {sym_name = "unregistered", sym_visibility = "private"} : () -> ()

// -----

// CHECK:      module @inner
// CHECK-NEXT:   func.func nested @reached
// CHECK-NEXT: }
// CHECK-NEXT: "t.user"
module @inner attributes {sym_visibility = "private"} {
  func.func nested @reached()
  func.func nested @dead_function()
}
module @dead_module attributes {sym_visibility = "private"} {
  func.func @visible() {
    return
  }
}
func.func private @reached()
"t.user"() {use = @inner::@reached} : () -> ()

// -----

// CHECK: func.func @host
// CHECK: func.func private @helper
func.func @host() {
  builtin.module {
    func.func private @helper()
    func.func private @dead()
    "t.user"() {use = @helper} : () -> ()
  }
  return
}

// -----

// expected-error @+1 {{cannot tell which symbols 'func.func' uses}}
func.func @opaque() {
  // expected-note @+1 {{'t.region' is unregistered and has one region, so it might be a symbol table}}
  "t.region"() ({
  }) : () -> ()
  return
}
