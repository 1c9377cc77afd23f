// An instruction that is only a line of Inputs/more.def is verified, listed and encoded.
// RUN: machines-opt %s --emit=asm | FileCheck %s
// RUN: machines-opt %s --emit=bin | od -An -v -tx1 | FileCheck %s --check-prefix=BYTES

// CHECK: v_nand_b32_e32 v0, s0, v0
// BYTES: 00 00 89 bf 00 00 00 3e 1e 48 80 be
low.func.def target<more.rdna3.core> @same(%v: reg<more.vgpr>, %s: reg<more.sgpr>) -> (reg<more.vgpr>) {
  %r = low.op<more.v_nand_b32>(%v, %s) : (reg<more.vgpr>, reg<more.sgpr>) -> reg<more.vgpr>
  low.return %r : reg<more.vgpr>
}
