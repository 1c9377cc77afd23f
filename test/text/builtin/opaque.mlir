// RUN: weft-opt %s --allow-unregistered-dialect --mlir-print-local-scope > %t
// RUN: FileCheck %s < %t
// RUN: weft-opt %t --allow-unregistered-dialect --mlir-print-local-scope | diff - %t
// Types and attributes of unregistered dialects.

// The text is kept as it is. Brackets in strings, and the `>` of an arrow, do not count.
// CHECK: {a = [!t.a, !t.b< 1,2 >, #t.c<"\">", (i1) -> [{x}]>]}
"t.op"() {a = [!t.a, !t.b< 1,2 >, #t.c<"\">", (i1) -> [{x}]>]} : () -> ()

// The dot is used wherever it can be.
// CHECK: {a = [!t.name<1>, #t.a.b_c, !t<"text">, #t< x>, !t<>, #t<a-b>]}
"t.op"() {a = [!t<name<1>>, #t<a.b_c>, !t<"text">, #t< x>, !t<>, #t.a-b]} : () -> ()
// CHECK: {a = !t<a<b><c>>}
"t.op"() {a = !t<a<b><c>>} : () -> ()

// An attribute may have a type.
// CHECK: {a = [#t.a : i32, #t<1>]}
"t.op"() {a = [#t.a : i32, #t<1> : none]} : () -> ()

// RUN: echo '"t.op"() {a = #t.a-} : () -> ()' | not weft-opt --allow-unregistered-dialect 2>&1 | FileCheck %s --check-prefix=ARROW
// ARROW: :1:15: error: the name of this attribute cannot end with '-'
