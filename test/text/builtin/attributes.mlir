// RUN: weft-opt %s --allow-unregistered-dialect --mlir-print-local-scope > %t
// RUN: FileCheck %s < %t
// RUN: weft-opt %t --allow-unregistered-dialect --mlir-print-local-scope | diff - %t
// Strings, symbols, arrays, dictionaries and distinct attributes.

// What is not printable ASCII is escaped.
// CHECK: {a = "tab\09 nul\00 quote\22 slash\\ \C3\A9"}
"t.op"() {a = "tab\t nul\00 quote\" slash\\ é"} : () -> ()

// A string may have a type.
// CHECK: {a = ["s" : i32, "s"]}
"t.op"() {a = ["s" : i32, "s" : none]} : () -> ()

// Symbols are quoted only if they must be.
// CHECK: {a = [@a, @b, @"c d", @a::@"1"::@c.d]}
"t.op"() {a = [@a, @"b", @"c d", @a::@"1"::@c.d]} : () -> ()
// CHECK: {a = @""}
"t.op"() {a = @""} : () -> ()

// Arrays hold anything.
// CHECK{LITERAL}: {a = [[], [unit, [i32]], {}]}
"t.op"() {a = [[], [unit, [i32]], {}]} : () -> ()

// Dictionaries are sorted, and a unit is its name alone.
// CHECK{LITERAL}: {a = {"a b", i32 = {}, m, z = 1 : i64}}
"t.op"() {a = {z = 1, "a b" = unit, "m", i32 = {}}} : () -> ()

// Distinct attributes are renumbered in order of appearance.
// CHECK: {a = [distinct[0]<"x">, distinct[1]<"x">, distinct[0]<"x">, distinct[2]<>]}
"t.op"() {a = [distinct[9]<"x">, distinct[4]<"x">, distinct[9]<"x">, distinct[0]<unit>]} : () -> ()
