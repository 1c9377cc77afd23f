// Exported functions, linked with a compute shader and run by Mesa's software driver, give the values that the same
// functions in C give on the host.
// REQUIRES: spirv-tools, lavapipe
// RUN: weft-opt --emit=spirv %s -o %t.spv
// RUN: spirv-val %t.spv
// RUN: spirv-as --target-env spv1.3 %S/Inputs/entry.spvasm -o %t.entry.spv
// RUN: spirv-link --target-env spv1.3 %t.entry.spv %t.spv -o %t.linked.spv
// RUN: spirv-val --target-env vulkan1.1 %t.linked.spv
// RUN: %plain-cc %S/Inputs/host.c %S/Inputs/reference.c -lvulkan -o %t.host
// RUN: %t.host %t.linked.spv | FileCheck %s

// So they do where the narrow integers have to be emulated.
// RUN: (cat %S/Inputs/narrow.txt %s; echo '}') | weft-opt --emit=spirv -o %t.spv
// RUN: spirv-dis %t.spv | not grep -E 'Int(8|16)'
// RUN: spirv-link --target-env spv1.3 %t.entry.spv %t.spv -o %t.linked.spv
// RUN: spirv-val --target-env vulkan1.1 %t.linked.spv
// RUN: %t.host %t.linked.spv | FileCheck %s
// CHECK: 512 of 512 values agree

// A loop of branches, on 64 bits.
func.func @gcd(%a: i64, %b: i64) -> i64 {
  %zero = arith.constant 0 : i64
  cf.br ^test(%a, %b : i64, i64)
^test(%x: i64, %y: i64):
  %done = arith.cmpi eq, %y, %zero : i64
  cf.cond_br %done, ^exit, ^step
^step:
  %rest = arith.remui %x, %y : i64
  cf.br ^test(%y, %rest : i64, i64)
^exit:
  return %x : i64
}

// A loop with two ways in.
func.func @irreducible(%x: i32, %odd: i1) -> i32 {
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %fuel = arith.constant 7 : i32
  cf.cond_br %odd, ^triple(%x, %fuel : i32, i32), ^flip(%x, %fuel : i32, i32)
^triple(%a: i32, %n: i32):
  %tripled = arith.muli %a, %three : i32
  %less = arith.subi %n, %one : i32
  cf.br ^flip(%tripled, %less : i32, i32)
^flip(%b: i32, %m: i32):
  %flipped = arith.xori %b, %m : i32
  %more = arith.cmpi sgt, %m, %one : i32
  cf.cond_br %more, ^triple(%flipped, %m : i32, i32), ^exit
^exit:
  return %flipped : i32
}

// A switch with an early return, on narrow integers that wrap.
func.func @narrow(%x: i8, %y: i16) -> i16 {
  %five = arith.constant 5 : i8
  %key = arith.remsi %x, %five : i8
  cf.switch %key : i8, [default: ^exit(%y : i16), -3: ^square, 1: ^divide, 2: ^square]
^square:
  %square = arith.muli %x, %x : i8
  %wide = arith.extsi %square : i8 to i16
  cf.br ^exit(%wide : i16)
^divide:
  %quotient = arith.divui %x, %five : i8
  %early = arith.extui %quotient : i8 to i16
  return %early : i16
^exit(%z: i16):
  %product = arith.muli %z, %y : i16
  return %product : i16
}

// Every result is exact, so it does not matter how the device rounds.
func.func @floats(%x: i16) -> (f32, f64) {
  %quarter = arith.constant 0.25 : f32
  %limit = arith.constant -10.5 : f32
  %real = arith.sitofp %x : i16 to f32
  %scaled = arith.mulf %real, %quarter : f32
  %low = arith.cmpf olt, %scaled, %limit : f32
  %single = scf.if %low -> f32 {
    %negated = arith.negf %scaled : f32
    scf.yield %negated : f32
  } else {
    %moved = arith.subf %scaled, %limit : f32
    scf.yield %moved : f32
  }
  %wide = arith.extf %single : f32 to f64
  %double = arith.mulf %wide, %wide : f64
  return %single, %double : f32, f64
}

func.func @vectors(%trips: index, %pick: i1) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %start = arith.constant dense<[1, -2, 3]> : vector<3xi32>
  %seven = arith.constant dense<7> : vector<3xi32>
  %end = scf.for %i = %zero to %trips step %one iter_args(%v = %start) -> vector<3xi32> {
    %product = arith.muli %v, %seven : vector<3xi32>
    %sum = arith.addi %product, %start : vector<3xi32>
    %next = arith.select %pick, %product, %sum : vector<3xi32>
    scf.yield %next : vector<3xi32>
  }
  %larger = arith.maxsi %end, %seven : vector<3xi32>
  %second = spirv.CompositeExtract %larger[1 : i32] : vector<3xi32>
  %third = spirv.CompositeExtract %larger[2 : i32] : vector<3xi32>
  %total = arith.addi %second, %third : i32
  return %total : i32
}

// The sum of i * j over a rectangle.
func.func @parallel(%rows: index) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %four = arith.constant 4 : index
  %sum = scf.parallel (%i, %j) = (%zero, %zero) to (%rows, %four) step (%one, %one) init (%zero) -> index {
    %product = arith.muli %i, %j : index
    scf.reduce(%product : index) {
    ^bb0(%a: index, %b: index):
      %both = arith.addi %a, %b : index
      scf.reduce.return %both : index
    }
  }
  %result = scf.execute_region -> index {
    %large = arith.cmpi ugt, %rows, %four : index
    cf.cond_br %large, ^keep, ^drop
  ^keep:
    scf.yield %sum : index
  ^drop:
    scf.yield %rows : index
  }
  return %result : index
}

func.func private @mix(%total: i64, %part: i64) -> i64 {
  %prime = arith.constant 1000003 : i64
  %scaled = arith.muli %total, %prime : i64
  %sum = arith.addi %scaled, %part : i64
  return %sum : i64
}

func.func @checksum(%seed: i64) -> i64 {
  %x1 = arith.trunci %seed : i64 to i1
  %x8 = arith.trunci %seed : i64 to i8
  %x16 = arith.trunci %seed : i64 to i16
  %x32 = arith.trunci %seed : i64 to i32
  %fifteen = arith.constant 15 : i32
  %low = arith.andi %x32, %fifteen : i32
  %count = arith.index_cast %low : i32 to index

  %smooth = arith.constant 963761198400 : i64
  %divisor = call @gcd(%seed, %smooth) : (i64, i64) -> i64
  %a = call @irreducible(%x32, %x1) : (i32, i1) -> i32
  %b = call @narrow(%x8, %x16) : (i8, i16) -> i16
  %c, %d = call @floats(%x16) : (i16) -> (f32, f64)
  %e = call @vectors(%count, %x1) : (index, i1) -> i32
  %f = call @parallel(%count) : (index) -> index

  %a64 = arith.extui %a : i32 to i64
  %b64 = arith.extui %b : i16 to i64
  %c64 = arith.fptosi %c : f32 to i64
  %d64 = arith.bitcast %d : f64 to i64
  %e64 = arith.extui %e : i32 to i64
  %f64 = arith.index_cast %f : index to i64
  %0 = call @mix(%divisor, %a64) : (i64, i64) -> i64
  %1 = call @mix(%0, %b64) : (i64, i64) -> i64
  %2 = call @mix(%1, %c64) : (i64, i64) -> i64
  %3 = call @mix(%2, %d64) : (i64, i64) -> i64
  %4 = call @mix(%3, %e64) : (i64, i64) -> i64
  %5 = call @mix(%4, %f64) : (i64, i64) -> i64
  return %5 : i64
}
