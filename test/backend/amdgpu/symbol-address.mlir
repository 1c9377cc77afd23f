// The kernel reads the literal in a function's second instruction, and a condition outlives taking an address.
// RUN: weft-opt %s --symbol-dce --cse --emit=hsaco -o %t
// RUN: weft-run %t --grid=1 --workgroup=1 --arg='u32[3]' --print=0 | tr '\n' ' ' | FileCheck %s
// CHECK: 12345 12345 1

// RUN: weft-opt %s --emit=asm -o %t.s && FileCheck %s --check-prefix=ASM < %t.s
// RUN: weft-opt %s --low-expand | weft-opt --emit=asm | diff %t.s -
// RUN: weft-mc %t.s --mcpu=gfx1100 --filetype=obj -o %t.o && weft-opt %s --emit=obj | cmp %t.o -
// ASM-DAG: number@rel32@lo+12
// ASM-DAG: number@rel32@hi+20
// ASM-DAG: number@rel32@lo-12
// ASM-DAG: number@rel32@hi-4

// An address is a use of the symbol, with no call too. The assembler knows no pseudo-instruction.
// RUN: sed '/%%unused/d' %s | weft-opt --symbol-dce --emit=asm | FileCheck %s --check-prefix=ASM
// RUN: echo 'symbol_address s[0:1], 0' | not weft-mc --mcpu=gfx1100 2>&1 | FileCheck %s --check-prefix=PSEUDO
// PSEUDO: error: unknown instruction 'symbol_address'{{$}}

// Though its only call is inlined, it stays.
low.func.def inline target<amdgpu.rdna3.core>(@gfx1100) @number() -> (reg<amdgpu.vgpr>) asm {
  %n = v_mov_b32 12345
  return %n
}

low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) @read() asm {
  %out = resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>
  %unused = low.func.call @number() : () -> (reg<amdgpu.vgpr>)
  %one = s_mov_b32 1
  %zero = s_mov_b32 0
  %holds = s_cmp_eq_u32 %one, %one
  %literal = low.op<amdgpu.s_mov_b64.symbol>() {symbol = @number, byte_offset = 8} : () -> reg<amdgpu.sgpr x2>
  %before = s_mov_b64_symbol {symbol = @number, byte_offset = -16}
  %a = s_load_dword_offset_only %literal
  %b = s_load_dword_offset_only %before {offset = 24}
  %c = s_cselect_b32 %one, %zero, %holds
  %all = concat(%a, %b, %c) : (reg<amdgpu.sgpr>, reg<amdgpu.sgpr>, reg<amdgpu.sgpr>) -> reg<amdgpu.sgpr x3>
  %words = copy %all : reg<amdgpu.sgpr x3> -> reg<amdgpu.vgpr x3>
  %at = v_mov_b32 0
  global_store_b96_saddr %at, %words, %out
  return
}
