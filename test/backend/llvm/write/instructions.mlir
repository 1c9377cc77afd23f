// Every instruction and flag means to LLVM what it does when mlir-translate writes it.
// REQUIRES: llvm-22
// RUN: weft-opt --emit=llvm %s | opt-22 -S -passes=strip | grep -v '^;\|^source_filename' > %t.weft
// RUN: mlir-translate-22 --mlir-to-llvmir %s | sed '/Debug Info Version\|^!llvm.module.flags/d' \
// RUN:   | opt-22 -S -passes=strip | grep -v '^;\|^source_filename' | diff - %t.weft

llvm.func @integers(%a: i32, %b: i32, %v: vector<[4]xi8>) {
  %0 = llvm.add %a, %b overflow<nsw> : i32
  %1 = llvm.sub %a, %b overflow<nuw> : i32
  %2 = llvm.mul %a, %b overflow<nsw, nuw> : i32
  %3 = llvm.shl %a, %b : i32
  %4 = llvm.udiv exact %a, %b : i32
  %5 = llvm.sdiv %a, %b : i32
  %6 = llvm.urem %a, %b : i32
  %7 = llvm.srem %a, %b : i32
  %8 = llvm.lshr %a, %b : i32
  %9 = llvm.ashr exact %a, %b : i32
  %10 = llvm.and %a, %b : i32
  %11 = llvm.or disjoint %a, %b : i32
  %12 = llvm.xor %v, %v : vector<[4]xi8>
  %13 = llvm.icmp "ule" %a, %b : i32
  %14 = llvm.select %13, %a, %b : i1, i32
  %15 = llvm.intr.smax(%a, %b) : (i32, i32) -> i32
  %16 = llvm.intr.smax(%b, %a) : (i32, i32) -> i32
  %17 = llvm.intr.smin(%v, %v) : (vector<[4]xi8>, vector<[4]xi8>) -> vector<[4]xi8>
  %18 = llvm.intr.umax(%a, %b) : (i32, i32) -> i32
  %19 = llvm.intr.umin(%a, %b) : (i32, i32) -> i32
  %20 = "llvm.intr.uadd.with.overflow"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>
  llvm.return
}

llvm.func @floats(%a: f32, %b: f32, %h: bf16, %v: vector<2xf64>, %x: f80) {
  %0 = llvm.fneg %a {fastmathFlags = #llvm.fastmath<fast>} : f32
  %1 = llvm.fadd %a, %b {fastmathFlags = #llvm.fastmath<nnan, ninf, nsz>} : f32
  %2 = llvm.fsub %a, %b {fastmathFlags = #llvm.fastmath<arcp, contract>} : f32
  %3 = llvm.fmul %a, %b {fastmathFlags = #llvm.fastmath<afn, reassoc>} : f32
  %4 = llvm.fdiv %a, %b : f32
  %5 = llvm.frem %a, %b : f32
  %6 = llvm.fcmp "_true" %a, %b : f32
  %7 = llvm.fcmp "uno" %a, %b {fastmathFlags = #llvm.fastmath<nsz>} : f32
  %8 = llvm.select %7, %a, %b {fastmathFlags = #llvm.fastmath<nsz>} : i1, f32
  %9 = llvm.intr.maximum(%a, %b) {fastmathFlags = #llvm.fastmath<nnan>} : (f32, f32) -> f32
  %10 = llvm.intr.minimum(%h, %h) : (bf16, bf16) -> bf16
  %11 = llvm.intr.maxnum(%v, %v) : (vector<2xf64>, vector<2xf64>) -> vector<2xf64>
  %12 = llvm.intr.minnum(%x, %x) : (f80, f80) -> f80
  llvm.return
}

llvm.func @casts(%i: i32, %f: f32, %p: !llvm.ptr) {
  %0 = llvm.sext %i : i32 to i64
  %1 = llvm.zext nneg %i : i32 to i128
  %2 = llvm.trunc %i overflow<nsw> : i32 to i1
  %3 = llvm.fpext %f : f32 to f128
  %4 = llvm.fptrunc %f : f32 to f16
  %5 = llvm.sitofp %i : i32 to f32
  %6 = llvm.uitofp nneg %i : i32 to f32
  %7 = llvm.fptosi %f : f32 to i8
  %8 = llvm.fptoui %f : f32 to i8
  %9 = llvm.ptrtoint %p : !llvm.ptr to i64
  %10 = llvm.inttoptr %i : i32 to !llvm.ptr<3>
  %11 = llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>
  %12 = llvm.bitcast %f : f32 to vector<2xi16>
  %13 = llvm.intr.experimental.constrained.fptrunc %f upward ignore : f32 to f16
  llvm.return
}

llvm.func @memory(%n: i64, %p: !llvm.ptr<1>, %s: !llvm.struct<packed (i8, array<2 x i64>)>) {
  %0 = llvm.alloca %n x f32 {alignment = 16} : (i64) -> !llvm.ptr
  %1 = llvm.alloca %n x i8 : (i64) -> !llvm.ptr<5>
  %2 = llvm.load volatile %0 {alignment = 2} : !llvm.ptr -> f32
  llvm.store %2, %p {nontemporal} : f32, !llvm.ptr<1>
  %3 = llvm.getelementptr inbounds|nuw %0[%n, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32, f32)>
  %4 = llvm.getelementptr nusw %0[-1] : (!llvm.ptr) -> !llvm.ptr, i8
  %5 = llvm.extractvalue %s[1, 0] : !llvm.struct<packed (i8, array<2 x i64>)>
  %6 = llvm.insertvalue %5, %s[1, 1] : !llvm.struct<packed (i8, array<2 x i64>)>
  "llvm.intr.memcpy"(%p, %0, %n) <{isVolatile = true}> : (!llvm.ptr<1>, !llvm.ptr, i64) -> ()
  llvm.unreachable
}
