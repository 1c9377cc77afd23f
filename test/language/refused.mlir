// RUN: weft-test-opt %s --split-input-file --verify-diagnostics

%0 = test.source : i32
// expected-error @+1 {{must have at most 1 operand, but has 2}}
"test.maybe"(%0, %0) : (i32, i32) -> ()

// -----
// expected-error @+1 {{result 'output' must be an integer, but is f32}}
%0 = test.maybe -> f32

// -----
%0 = test.source : index
// expected-error @+1 {{needs 'resultSegmentSizes', an array of 2 i32 that add up to its 0 results}}
"test.groups"(%0) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>}> : (index) -> ()

// -----
%0 = test.source : index
// expected-error @+1 {{expected one type, but there are 2}}
%1:2 = test.groups %0 [] () -> (i1, i1)

// -----
%0 = test.source : vector<2xf32>
// expected-error @+1 {{result 'high' must be element(C), which is f32, but is f64}}
%1:2 = "test.split"(%0) : (vector<2xf32>) -> (f32, f64)

// -----
%0 = test.source : index
// expected-error @+1 {{uses a value twice}}
%1 = test.compare %0, %0

// -----
%0 = test.source : i1
// expected-error @+1 {{operand 'input' must be an integer and not i1, but is i1}}
%1 = test.widen %0 : i1 into i8

// -----
%0 = test.source : i8
// expected-error @+1 {{'test.widen' op must widen}}
%1 = test.widen %0 : i8 into i8

// -----
// expected-error @+1 {{expected one of red, green, blue, bright; did you mean 'green'?}}
test.defaults gren

// -----
// expected-error @+1 {{attribute 'color' must be a value of Color, but is 1 : i8}}
"test.defaults"() <{color = 1 : i8}> : () -> ()

// -----
// expected-error @+1 {{attribute 'sizes' must be a dense array of i16 with 2 items}}
test.forms none 1 1.0 [1] key

// -----
// expected-error @+1 {{has 1 keys for 0 values}}
"test.table"() <{keys = ["a"], values = array<f64>}> : () -> ()

// -----
// expected-error @+1 {{expected permille}}
test.percent limit 1000 5 percent

// -----
// expected-error @+1 {{'test.percent' op is over its limit}}
test.percent 101 percent

// -----
// expected-error @+1 {{is too bright}}
test.paint bright left

// -----
// expected-error @+1 {{is red, so it must be on the left}}
test.paint red right

// -----
// expected-error @+1 {{must not run}}
test.paint blue right for read|run

// -----
// expected-error @+1 {{the 'whole' of !kit.fixed must be a value of i32 where self > 0, but is 0 : i32}}
%0 = test.source : !kit.fixed<0>

// -----
// expected-error @+1 {{!kit.fixed does not fit in i8}}
%0 = test.source : !kit.fixed<8, 1 in i8>

// -----
// expected-error @+1 {{!kit.fixed has 2000 bits, which is too many}}
%0 = test.source : !kit.fixed<2000 in i4096>

// -----
// expected-error @+1 {{the number is even}}
%0 = test.source : !kit.odd<2>

// -----
// expected-error @+1 {{#kit.stone fails the condition weight > 0}}
test.defaults red load 0 kg

// -----
// expected-error @+1 {{the 'content' of #kit.parcel must be an attribute that implements Weighed}}
test.maybe {a = #kit.parcel<#kit.parcel, left>}

// -----
// expected-error @+1 {{must be a value of Access}}
test.maybe {kit.access = 8 : ui16}

// -----
%0:2 = test.source : index, f32
%1 = test.loop %i<%0#0 : index with(%x = %0#1 : f32) {
  // expected-error @+1 {{'test.yield' op must yield (f32)}}
  test.yield %i : index
}

// -----
%0 = test.source : index
// expected-error @+1 {{entry block argument 'counter' must be T, which is index, but is i32}}
"test.loop"(%0) ({
^entry(%i: i32):
  test.yield
}) : (index) -> ()

// -----
// expected-error @+1 {{must have a value for each region}}
"test.cases"() <{values = array<i64: 1>}> ({}) : () -> ()

// -----
// expected-error @+1 {{this region has no block}}
test.cases else {}

// -----
"test.region"() ({
  // expected-error @+1 {{passes 0 values to successor #0, which takes 1}}
  test.jump ^next
^next(%x: i32):
  test.yield
}) : () -> ()

// -----
// expected-error @+1 {{has the negative priority -1}}
test.job @job {priority = -1 : i32}

// -----
module @job {}
// expected-error @+1 {{refers to @job, but the symbol table has no Task of that name}}
test.start @job

// -----
test.job @job {priority = 10 : i32}
// expected-error @+1 {{starts @job, whose priority is 10}}
test.start @job

// -----
test.lambda() {
  // expected-error @+1 {{'test.graph' or 'builtin.module'}}
  test.start @job
}
