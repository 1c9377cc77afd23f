// Globals, constants, functions and calls mean to LLVM what they do when mlir-translate writes them.
// REQUIRES: llvm-22
// RUN: weft-opt --emit=llvm %s | opt-22 -S -passes=strip | grep -v '^;\|^source_filename' > %t.weft
// RUN: mlir-translate-22 --mlir-to-llvmir %s | sed '/Debug Info Version\|^!llvm.module.flags/d' \
// RUN:   | opt-22 -S -passes=strip | grep -v '^;\|^source_filename' | diff - %t.weft

module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu", llvm.module_asm = ["# \"hello\""],
                   dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little", "dlti.mangling_mode" = "e", index = 32,
                                                "dlti.stack_alignment" = 128, i64 = dense<[32, 64]> : vector<2xi64>>} {
llvm.mlir.global private unnamed_addr constant @text("\"%s\\\0A\00\FF") {section = "a \"b\"", alignment = 4}
llvm.mlir.global external @"a \"name\"\0A\\"(true) : i1
llvm.mlir.global external @"0"(-1 : i8) : i64
llvm.mlir.global external @elsewhere() {addr_space = 1 : i32} : i32
llvm.mlir.global extern_weak @perhaps() : i32
llvm.mlir.global internal @unset() : i32
llvm.mlir.global common @shared(0 : i32) : i32
llvm.mlir.global weak_odr hidden thread_local @own(-170141183460469231731687303715884105728 : i128) : i128

llvm.mlir.global external @halves(dense<[0.1, 0x7C01]> : tensor<2xf16>) : !llvm.array<2 x f16>
llvm.mlir.global external @brain(0.1 : bf16) : bf16
llvm.mlir.global external @singles(dense<[0.1, -0.0, 0x00000001, 0x807FFFFF, 0x7F800001, 0xFF800000]> : tensor<6xf32>)
    : !llvm.array<6 x f32>
llvm.mlir.global external @double(0.1 : f64) : f64
llvm.mlir.global external @extended(0xBFFBCCCCCCCCCCCCCCCD : f80) : f80
llvm.mlir.global external @quad(0x3FFB999999999999999999999999999A : f128) : f128
llvm.mlir.global external @small(1.5 : f8E5M2) : i8

llvm.mlir.global external @rows(dense<[[1, 2], [3, -4]]> : tensor<2x2xi16>) : !llvm.array<2 x array<2 x i16>>
llvm.mlir.global external @bits(dense<[true, false, true]> : tensor<3xi1>) : !llvm.array<3 x i1>
llvm.mlir.global external @splat(dense<7> : tensor<2x3xi32>) : !llvm.array<2 x array<3 x i32>>
llvm.mlir.global external @zeros(dense<0.0> : tensor<1000xf32>) : !llvm.array<1000 x f32>
llvm.mlir.global external @sparse(sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>) : !llvm.array<2 x array<2 x i32>>
llvm.mlir.global external @blob(dense_resource<blob> : tensor<2xi32>) : !llvm.array<2 x i32>

llvm.mlir.global external @sum() : i64 {
  %rows = llvm.mlir.addressof @rows : !llvm.ptr
  %number = llvm.ptrtoint %rows : !llvm.ptr to i64
  %one = llvm.mlir.constant(1) : i64
  %sum = llvm.add %number, %one : i64
  llvm.return %sum : i64
}

llvm.mlir.global external @built() : !llvm.struct<(ptr, array<2 x i64>, i8)> {
  %zero = llvm.mlir.zero : !llvm.struct<(ptr, array<2 x i64>, i8)>
  %rows = llvm.mlir.addressof @rows : !llvm.ptr
  %one = llvm.mlir.constant(1) : i64
  %second = llvm.getelementptr inbounds|nuw %rows[%one] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  %number = llvm.ptrtoint %rows : !llvm.ptr to i64
  %0 = llvm.insertvalue %rows, %zero[0] : !llvm.struct<(ptr, array<2 x i64>, i8)>
  %1 = llvm.insertvalue %number, %0[1, 1] : !llvm.struct<(ptr, array<2 x i64>, i8)>
  %2 = llvm.insertvalue %second, %1[0] : !llvm.struct<(ptr, array<2 x i64>, i8)>
  llvm.return %2 : !llvm.struct<(ptr, array<2 x i64>, i8)>
}

llvm.func extern_weak @variadic(i8 {llvm.signext}, !llvm.ptr {llvm.byval = i32, llvm.align = 4, llvm.noalias}, ...)
    -> (!llvm.ptr {llvm.dereferenceable = 8, llvm.nonnull})
llvm.func coldcc @cold() attributes {no_unwind, will_return,
    memory_effects = #llvm.memory_effects<other = read, argMem = readwrite, inaccessibleMem = none, errnoMem = read,
                                          targetMem0 = read, targetMem1 = read>}

llvm.func weak protected fastcc @calls(%c: i8 {llvm.noundef, other.note}, %p: !llvm.ptr) -> f32
    attributes {no_inline, section = "hot", alignment = 64, target_cpu = "znver2",
                passthrough = ["cold", "own", ["a", "\"b\""], ["alignstack", "4"]]} {
  %f = llvm.mlir.addressof @variadic : !llvm.ptr
  %poison = llvm.mlir.poison : f64
  %lanes = llvm.mlir.constant(dense<[1, 2]> : vector<2xi32>) : vector<2xi32>
  %scalable = llvm.mlir.constant(dense<3> : vector<[2]xi32>) : vector<[2]xi32>
  %0 = llvm.call @variadic(%c, %p, %poison) vararg(!llvm.func<ptr (i8, ptr, ...)>) : (i8 {llvm.signext}, !llvm.ptr, f64) -> !llvm.ptr
  %1 = llvm.call %f(%c, %p) vararg(!llvm.func<ptr (i8, ptr, ...)>) : !llvm.ptr, (i8, !llvm.ptr) -> !llvm.ptr
  llvm.call coldcc @cold() {no_unwind} : () -> ()
  %2 = llvm.call tail %p(%lanes, %scalable) {fastmathFlags = #llvm.fastmath<nsz>} : !llvm.ptr, (vector<2xi32>, vector<[2]xi32>) -> f32
  llvm.return %2 : f32
}
}

{-# dialect_resources: { builtin: { blob: "0x0400000001000000FEFFFFFF" } } #-}
