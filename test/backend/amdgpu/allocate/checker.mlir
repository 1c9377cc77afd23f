// The checker accepts this allocation, and refuses it with any of these places changed.
// RUN: %python %S/../Inputs/check_allocation.py %s | FileCheck %s
// CHECK: 2 functions keep their values

// RUN: weft-opt %s --low-allocate --mlir-print-op-generic --mlir-print-debuginfo --mlir-print-local-scope -o %t
// RUN: sed 's/x1 at 42/x1 at 41/g' %t | not %python %S/../Inputs/check_allocation.py %s - 2>&1 | FileCheck %s --check-prefix=SHARED
// SHARED: vgpr 41 does not hold
// RUN: sed 's/x1 at 41/x1 at 39/g' %t | not %python %S/../Inputs/check_allocation.py %s - 2>&1 | FileCheck %s --check-prefix=CALL
// CALL: vgpr 39 does not hold
// RUN: sed 's/x1 at 44/x1 at 41/g' %t | not %python %S/../Inputs/check_allocation.py %s - 2>&1 | FileCheck %s --check-prefix=SHARED
// RUN: sed 's/x2 at 36/x2 at 37/g' %t | not %python %S/../Inputs/check_allocation.py %s - 2>&1 | FileCheck %s --check-prefix=ALIGN
// ALIGN: is misaligned
// RUN: sed 's/x2 at 36/x2 at 38/g' %t | not %python %S/../Inputs/check_allocation.py %s - 2>&1 | FileCheck %s --check-prefix=PIN
// PIN: has left its pinned place
// RUN: sed 's/x2 at 36/x2 at 32/g' %t | not %python %S/../Inputs/check_allocation.py %s - 2>&1 | FileCheck %s --check-prefix=STACK
// STACK: is in the link or the stack pointer
// RUN: sed '/v_xor_b32/s/at 43> loc/at 45> loc/' %t | not %python %S/../Inputs/check_allocation.py %s - 2>&1 | FileCheck %s --check-prefix=TIE
// TIE: is not where it is tied
// RUN: sed 's/s_mul_i32/s_add_u32/' %t | not %python %S/../Inputs/check_allocation.py %s - 2>&1 | FileCheck %s --check-prefix=FLAG
// FLAG: scc 0 does not hold

low.func.def target<amdgpu.rdna3.core> @callee() {
  low.return
}

low.func.def target<amdgpu.rdna3.core> @caller(%n: reg<amdgpu.sgpr>, %p: reg<amdgpu.sgpr x2>) -> (reg<amdgpu.vgpr>, reg<amdgpu.sgpr x2>) {
  %pair = low.copy %p : reg<amdgpu.sgpr x2> -> reg<amdgpu.sgpr x2 at 36>
  %a = low.const<amdgpu.v_mov_b32> {imm32 = 1} : reg<amdgpu.vgpr at 41>
  %b = low.const<amdgpu.v_mov_b32> {imm32 = 2} : reg<amdgpu.vgpr at 42>
  low.func.call @callee() : ()
  low.br ^loop
^loop:
  %c = low.op<amdgpu.v_add_u32>(%a, %b) : (reg<amdgpu.vgpr at 41>, reg<amdgpu.vgpr at 42>) -> reg<amdgpu.vgpr at 43>
  %d = low.op<amdgpu.v_xor_b32>(%b, %c) : (reg<amdgpu.vgpr at 42>, reg<amdgpu.vgpr at 43>) -> %c as reg<amdgpu.vgpr at 43>
  // `%a` is needed after this only by way of the branch back.
  %late = low.const<amdgpu.v_mov_b32> {imm32 = 3} : reg<amdgpu.vgpr at 44>
  %more = low.op<amdgpu.s_cmp_lg_u32>(%n, %n) : (reg<amdgpu.sgpr>, reg<amdgpu.sgpr>) -> reg<amdgpu.scc>
  %square = low.op<amdgpu.s_mul_i32>(%n, %n) : (reg<amdgpu.sgpr>, reg<amdgpu.sgpr>) -> reg<amdgpu.sgpr>
  low.cond_br %more, ^loop, ^done : reg<amdgpu.scc>
^done:
  low.return %d, %pair : reg<amdgpu.vgpr at 43>, reg<amdgpu.sgpr x2 at 36>
}
