// An op that its syntax cannot show is printed in generic form; the one beside it fits.
// RUN: weft-opt --load=%S/Inputs/partial.def --split-input-file --verify-diagnostics --verify-roundtrip %s | FileCheck %s

// CHECK: %[[X:.*]] = part.named "x" : i32
%x = part.named "x" : i32

// CHECK-NEXT: "part.both"() <{a = 1 : i32}>
// CHECK-NEXT: part.both from 1 to 2
"part.both"() <{a = 1 : i32}> : () -> ()
"part.both"() <{a = 1 : i32, b = 2 : i32}> : () -> ()

// CHECK-NEXT: "part.lead"(%[[X]])
// CHECK-NEXT: part.lead(%[[X]] to)
"part.lead"(%x) <{operandSegmentSizes = array<i32: 0, 1>}> : (i32) -> ()
"part.lead"(%x) <{operandSegmentSizes = array<i32: 1, 0>}> : (i32) -> ()

// CHECK-NEXT: "part.pairs"() <{keys = array<i32: 1, 2>, values = array<i32: 3>}>
// CHECK-NEXT: part.pairs(1 = 3)
"part.pairs"() <{keys = array<i32: 1, 2>, values = array<i32: 3>}> : () -> ()
"part.pairs"() <{keys = array<i32: 1>, values = array<i32: 3>}> : () -> ()

// CHECK-NEXT: "part.some"() <{ns = array<i32>}>
// CHECK-NEXT: part.some()
"part.some"() <{ns = array<i32>}> : () -> ()
"part.some"() : () -> ()

// CHECK-NEXT: "part.lanes"() <{ns = dense<1> : vector<1x2xi32>}>
// CHECK-NEXT: "part.lanes"() <{ns = dense<1> : vector<[2]xi32>}>
// CHECK-NEXT: part.lanes(1, 1)
"part.lanes"() <{ns = dense<1> : vector<1x2xi32>}> : () -> ()
"part.lanes"() <{ns = dense<1> : vector<[2]xi32>}> : () -> ()
"part.lanes"() <{ns = dense<1> : vector<2xi32>}> : () -> ()

// CHECK-NEXT: "part.bodies"() {note}
// CHECK-NEXT: part.bodies {
// CHECK-NEXT: } {note}
"part.bodies"() {note} : () -> ()
part.bodies {} {note}

// CHECK-NEXT: "part.def"() <{type = (i64) -> ()}>
// CHECK: "part.def"() <{notes = [{}, {a}], type = (i32) -> ()}>
// CHECK: part.def(%{{.*}}: i32 {a}) {
// CHECK-NEXT: }
"part.def"() <{type = (i64) -> ()}> ({ ^entry(%p: i32): }) : () -> ()
"part.def"() <{type = (i32) -> (), notes = [{}, {a}]}> ({ ^entry(%p: i32): }) : () -> ()
"part.def"() <{type = (i32) -> (), notes = [{a}]}> ({ ^entry(%p: i32): }) : () -> ()

// A bare name that the op before would take keeps its prefix.
// CHECK-NEXT: part.scope {
// CHECK-NEXT: {{^ *}}step{{$}}
// CHECK-NEXT: {{^ *}}part.stop
// CHECK-NEXT: {{^ *}}stop
part.scope {
  part.step
  part.stop
  part.stop
}

// CHECK: part.range(1 to 2)
part.range #part.span<from 1 to 2>

// -----

// expected-error @+1 {{this 'part.span' has parameters that its short syntax cannot show}}
part.range #part.span<from 1>
