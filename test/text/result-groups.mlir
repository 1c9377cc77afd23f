// However the results of an op are named, they print as one group.
// RUN: weft-opt --allow-unregistered-dialect %s | FileCheck %s

// CHECK:      %0:4 = "t.four"
// CHECK-NEXT: "t.use"(%0#0, %0#1, %0#2, %0#3, %0#3)
%a, %b:2, %c:1 = "t.four"() : () -> (i1, i2, i3, i4)
"t.use"(%a, %b, %b#1, %c#0, %c) : (i1, i2, i3, i4, i4) -> ()
// CHECK-NEXT: %1:2 = "t.unnamed"
"t.unnamed"() : () -> (i1, i1)
