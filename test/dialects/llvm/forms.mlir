// Every form prints back as it is written, by way of the generic form too.
// RUN: grep -v "^//" %s > %t
// RUN: weft-opt %s | diff -B - %t
// RUN: weft-opt --mlir-print-op-generic %s | weft-opt | diff -B - %t
module {
  llvm.mlir.global private constant @s(dense<[1, 2]> : tensor<2xi8>) {addr_space = 0 : i32, alignment = 8 : i64} : !llvm.array<2 x i8>
  llvm.mlir.global internal thread_local unnamed_addr constant @t("ab") {addr_space = 0 : i32}
  llvm.mlir.global external @u() {addr_space = 0 : i32} : i32
  llvm.mlir.global external @v() {addr_space = 0 : i32} : i32 {
    %0 = llvm.mlir.undef : i32
    llvm.return %0 : i32
  }
  llvm.func extern_weak fastcc @v2(i32 {llvm.noundef}, ...) -> (i32 {llvm.noundef}) attributes {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>, no_inline, passthrough = ["a"]}
  llvm.func @f(%arg0: i32, %arg1: !llvm.ptr, %arg2: f32, %arg3: i1, %arg4: vector<4xi32>, %arg5: !llvm.ptr<3>, %arg6: !llvm.struct<packed (i32, struct<(ptr, array<2 x vector<2xf32>>)>)>, %arg7: !llvm.struct<"n", (i32)>) {
    %0 = llvm.add %arg0, %arg0 overflow<nsw> : i32
    %1 = llvm.sdiv exact %arg0, %arg0 : i32
    %2 = llvm.or disjoint %arg0, %arg0 : i32
    %3 = llvm.fadd %arg2, %arg2 {fastmathFlags = #llvm.fastmath<nnan, ninf, nsz, arcp, afn, reassoc>} : f32
    %4 = llvm.icmp "eq" %arg0, %arg0 : i32
    %5 = llvm.fcmp "_false" %arg2, %arg2 : f32
    %6 = llvm.select %arg3, %arg0, %arg0 : i1, i32
    %7 = llvm.zext nneg %arg0 : i32 to i64
    %8 = llvm.trunc %arg0 overflow<nuw> : i32 to i8
    %9 = llvm.alloca %arg0 x f32 {alignment = 8 : i64} : (i32) -> !llvm.ptr
    %10 = llvm.load volatile %arg1 {alignment = 4 : i64, nontemporal} : !llvm.ptr -> i32
    llvm.store volatile %arg0, %arg1 {alignment = 4 : i64} : i32, !llvm.ptr
    %11 = llvm.getelementptr inbounds|nuw %arg1[%arg0, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x i8>
    %12 = llvm.getelementptr %arg1[1] : (!llvm.ptr) -> !llvm.ptr, i8
    %13 = llvm.extractvalue %arg6[1, 0] : !llvm.struct<packed (i32, struct<(ptr, array<2 x vector<2xf32>>)>)> 
    %14 = llvm.call fastcc @v2(%arg0, %arg0) vararg(!llvm.func<i32 (i32, ...)>) : (i32, i32) -> i32
    %15 = llvm.call %arg1(%arg0) {no_inline} : !llvm.ptr, (i32 {llvm.noundef}) -> i32
    "llvm.intr.memcpy"(%arg1, %arg1, %arg0) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
    %16 = llvm.intr.smax(%arg0, %arg0) : (i32, i32) -> i32
    %17 = llvm.intr.maximum(%arg2, %arg2) : (f32, f32) -> f32
    %18 = llvm.intr.experimental.constrained.fptrunc %arg2 tonearest ignore : f32 to f16
    %19 = llvm.mlir.addressof @s : !llvm.ptr
    %20 = llvm.mlir.constant(1 : index) : i64
    %21 = llvm.mlir.constant(1 : i64) : i64
    %22 = llvm.fneg %arg2 : f32
    %23 = llvm.fpext %arg2 : f32 to f64
    llvm.cond_br %arg3 weights([1, 2]), ^bb1(%arg0 : i32), ^bb3
  ^bb1(%24: i32):  // 2 preds: ^bb0, ^bb1
    llvm.switch %arg0 : i32, ^bb3 [
      -1: ^bb1(%arg0 : i32),
      2: ^bb3
    ]
  ^bb2:  // no predecessors
    llvm.switch %arg0 : i32, ^bb3 [
    ]
  ^bb3:  // 4 preds: ^bb0, ^bb1, ^bb1, ^bb2
    llvm.return
  }
}
