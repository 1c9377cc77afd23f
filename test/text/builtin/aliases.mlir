// RUN: weft-opt %s --allow-unregistered-dialect | FileCheck %s --match-full-lines
// The aliases of the input are not kept. Those of the output are sorted by depth, then family, then first use; the
// regions of a generic op count as used before its types, and those before its attributes.

!byte = i8
#one = 1 : !byte
#shift = affine_map<(i) -> (i + 1)>

// CHECK:      !tuple = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i8>
// CHECK-NEXT: #loc = loc("inner")
// CHECK-NEXT: #map = affine_map<(d0) -> (d0 + 3)>
// CHECK-NEXT: #map1 = affine_map<(d0) -> (d0 + 2)>
// CHECK-NEXT: #map2 = affine_map<(d0) -> (d0 + 1)>
// CHECK-NEXT: #set = affine_set<(d0) : (d0 >= 0)>
// CHECK-NEXT: #distinct = distinct[0]<#map2>
// CHECK-NEXT: #loc1 = loc("outer"(#loc))
// CHECK-NEXT: module {

// The properties of an unregistered op use aliases, but give rise to none.
// CHECK-NEXT: %0 = "t.outer"() <{p = affine_map<(d0) -> (d0 + 4)>, q = #map2}> ({
%0 = "t.outer"() <{p = affine_map<(i) -> (i + 4)>, q = #shift}> ({
  // CHECK-NEXT: "t.inner"() {a = #set, b = #map} : () -> ()
  "t.inner"() {a = affine_set<(i) : (i >= 0)>, b = affine_map<(i) -> (i + 3)>} : () -> ()
// CHECK-NEXT: }) {a = #map2, b = 1 : i8} : () -> memref<2xi8, #map1>
}) {a = #shift, b = #one} : () -> memref<2x!byte, affine_map<(i) -> (i + 2)>>

// CHECK-NEXT: "t.op"() {a = distinct[1]<>, b = #distinct, c = #loc1} : () -> ()
"t.op"() {a = distinct[7]<>, b = distinct[8]<#shift>, c = loc("outer"("inner"))} : () -> ()

// Only a tuple of more than 16 types has an alias.
// CHECK-NEXT: "t.op"() {a = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>} : () -> ()
// CHECK-NEXT: "t.op"() {a = !tuple} : () -> ()
"t.op"() {a = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>} : () -> ()
"t.op"() {a = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, !byte>} : () -> ()

// The attributes of a named parameter give rise to no aliases.
// CHECK-NEXT: func.func @f(%arg0: i1 {t.a = affine_map<() -> (5)>}) {
func.func @f(%x: i1 {t.a = affine_map<() -> (5)>}) {
  return
}
