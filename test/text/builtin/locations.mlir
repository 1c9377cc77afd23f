// RUN: weft-opt %s --allow-unregistered-dialect --mlir-print-local-scope > %t
// RUN: FileCheck %s < %t
// RUN: weft-opt %t --allow-unregistered-dialect --mlir-print-local-scope | diff - %t
// Locations as attributes.

// Places and ranges in a file.
// CHECK: {a = [loc(unknown), loc("f":1:2), loc("f":7:0)]}
"t.op"() {a = [loc(unknown), loc("f":1:2), loc("f":7)]} : () -> ()
// CHECK: {a = [loc("f":1:2 to 3:4), loc("f":1:2 to :9), loc("f":1:2)]}
"t.op"() {a = [loc("f":1:2 to 3:4), loc("f":1:2 to 1:9), loc("f":1:2 to :2)]} : () -> ()

// Names and call sites.
// CHECK: {a = [loc("n"), loc("n"), loc("n"("f":1:2))]}
"t.op"() {a = [loc("n"), loc("n"(unknown)), loc("n"("f":1:2))]} : () -> ()
// CHECK: {a = loc(callsite("a" at callsite(unknown at "c")))}
"t.op"() {a = loc(callsite("a" at callsite(unknown at "c")))} : () -> ()

// A fusion drops what is unknown or repeated, and takes in the parts of a like one.
// CHECK: {a = loc(fused["a", "b"])}
"t.op"() {a = loc(fused["a", unknown, "a", fused["b", "a"]])} : () -> ()
// CHECK: {a = loc(fused<"m">["a", "b", fused<"other">["c"]])}
"t.op"() {a = loc(fused<"m">[fused<"m">["a", "b"], fused<"other">["c"]])} : () -> ()

// It needs two locations, or metadata.
// CHECK: {a = [loc(unknown), loc("a"), loc(fused<"m">[unknown]), loc(fused<"m">["a"])]}
"t.op"() {a = [loc(fused[]), loc(fused["a"]), loc(fused<"m">[]), loc(fused<"m">["a"])]} : () -> ()
