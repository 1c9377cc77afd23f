module {
  "weft.values"() {term = !llvm.ptr<3>} : () -> ()
}

// -----
module {
  "weft.values"() {term = !llvm.array<4 x ptr>} : () -> ()
}

// -----
module {
  "weft.values"() {term = !llvm.struct<(i64, ptr)>} : () -> ()
}

// -----
module {
  "weft.values"() {term = !llvm.func<i32 (ptr, ...)>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #llvm.fastmath<nnan, ninf>} : () -> ()
}

// -----
module {
  %0 = llvm.mlir.constant(42 : index) : i64
}

// -----
module {
  %0 = llvm.mlir.poison : i32
}

// -----
module {
  %0 = llvm.mlir.undef : i32
}

// -----
module {
  %0 = llvm.mlir.zero : !llvm.ptr
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = llvm.add %0, %1 overflow<nsw> : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = llvm.sub %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = llvm.mul %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = llvm.shl %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = llvm.udiv exact %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = llvm.sdiv %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = llvm.urem %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = llvm.srem %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = llvm.lshr %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = llvm.ashr %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = llvm.and %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = llvm.or %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = llvm.xor %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = llvm.intr.smax(%0, %1) : (i32, i32) -> i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = llvm.intr.smin(%0, %1) : (i32, i32) -> i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = llvm.intr.umax(%0, %1) : (i32, i32) -> i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = llvm.intr.umin(%0, %1) : (i32, i32) -> i32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = llvm.fneg %0 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = llvm.fadd %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = llvm.fsub %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = llvm.fmul %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = llvm.fdiv %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = llvm.frem %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = llvm.intr.maximum(%0, %1) : (f32, f32) -> f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = llvm.intr.minimum(%0, %1) : (f32, f32) -> f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = llvm.intr.maxnum(%0, %1) : (f32, f32) -> f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = llvm.intr.minnum(%0, %1) : (f32, f32) -> f32
}

// -----
module {
  %0 = "weft.values"() : () -> i8
  %1 = llvm.sext %0 : i8 to i32
}

// -----
module {
  %0 = "weft.values"() : () -> i8
  %1 = llvm.zext %0 : i8 to i32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = llvm.fpext %0 : f32 to f64
}

// -----
module {
  %0 = "weft.values"() : () -> f64
  %1 = llvm.fptrunc %0 : f64 to f32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = llvm.sitofp %0 : i32 to f32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = llvm.uitofp %0 : i32 to f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = llvm.fptosi %0 : f32 to i32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = llvm.fptoui %0 : f32 to i32
}

// -----
module {
  %0 = "weft.values"() : () -> !llvm.ptr
  %1 = llvm.ptrtoint %0 : !llvm.ptr to i64
}

// -----
module {
  %0 = "weft.values"() : () -> i64
  %1 = llvm.inttoptr %0 : i64 to !llvm.ptr
}

// -----
module {
  %0 = "weft.values"() : () -> !llvm.ptr<1>
  %1 = llvm.addrspacecast %0 : !llvm.ptr<1> to !llvm.ptr
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = llvm.trunc %0 : i32 to i8
}

// -----
module {
  %0 = "weft.values"() : () -> f64
  %1 = llvm.intr.experimental.constrained.fptrunc %0 upward ignore : f64 to f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = llvm.bitcast %0 : f32 to i32
}

// -----
module {
  %0 = "weft.values"() : () -> i32
  %1 = "weft.values"() : () -> i32
  %2 = llvm.icmp "slt" %0, %1 : i32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> f32
  %2 = llvm.fcmp "olt" %0, %1 : f32
}

// -----
module {
  %0 = "weft.values"() : () -> i1
  %1 = "weft.values"() : () -> f32
  %2 = "weft.values"() : () -> f32
  %3 = llvm.select %0, %1, %2 : i1, f32
}

// -----
module {
  %0 = "weft.values"() : () -> i64
  %1 = llvm.alloca %0 x f32 {alignment = 16 : i64} : (i64) -> !llvm.ptr
}

// -----
module {
  %0 = "weft.values"() : () -> !llvm.ptr
  %1 = llvm.load %0 : !llvm.ptr -> f32
}

// -----
module {
  %0 = "weft.values"() : () -> f32
  %1 = "weft.values"() : () -> !llvm.ptr
  llvm.store %0, %1 : f32, !llvm.ptr
}

// -----
module {
  %0 = "weft.values"() : () -> !llvm.ptr
  %1 = "weft.values"() : () -> !llvm.ptr
  %2 = "weft.values"() : () -> i64
  "llvm.intr.memcpy"(%0, %1, %2) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
}

// -----
module {
  func.func @spin() {
    llvm.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb1
    llvm.br ^bb1
  }
}

// -----
module {
  func.func @pick(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
    llvm.cond_br %arg0 weights([9, 1]), ^bb1(%arg1 : i32), ^bb1(%arg2 : i32)
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb0
    return %0 : i32
  }
}

// -----
module {
  "weft.host"() ({
    %0 = "weft.values"() : () -> i32
    llvm.switch %0 : i32, ^bb1 [
    ]
  ^bb1:  // pred: ^bb0
    "weft.end"() : () -> ()
  }, {
  }) : () -> ()
}

// -----
module {
  llvm.return
}

// -----
module {
  func.func @never() {
    llvm.unreachable
  }
}

// -----
module {
  "weft.values"() {term = #llvm.linkage<internal>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #llvm.cconv<fastcc>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #llvm.tailcallkind<musttail>} : () -> ()
}

// -----
module {
  "weft.values"() {term = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} : () -> ()
}

// -----
module {
  llvm.func @printf(!llvm.ptr {llvm.noundef}, ...) -> i32
}

// -----
module {
  llvm.mlir.global private constant @answer(42 : i32) {addr_space = 0 : i32} : i32
}

// -----
module {
  llvm.func @tick()
  %0 = llvm.mlir.addressof @tick : !llvm.ptr
}

