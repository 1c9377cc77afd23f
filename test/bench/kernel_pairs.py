"""Writes one random kernel twice: in `low`, and in LLVM IR.

The kernel is a loop. Its body loads integers and floats, computes with them, and stores results; a sum of each type is
carried round the loop and stored at the end. Every value is used and every address differs, so that there is nothing
for llc to delete. Each step is one instruction in `low`. llc is free to find better ones.
"""

import random
from typing import Dict, List, NamedTuple, Sequence

LANES = 32
ROW_BYTES = 4 * LANES  # what one load or store of a wave covers
ROWS_IN_REACH = 32  # of an instruction's offset
RECENT = 12  # an operand is one of the last so many values of its type, or one that is still unused
MOST_UNUSED = 6
V, S, S2 = "reg<amdgpu.vgpr>", "reg<amdgpu.sgpr>", "reg<amdgpu.sgpr x2>"
INPUTS = {"i32": "%integers", "float": "%floats"}


class Operation(NamedTuple):
    key: str
    llvm: str
    arity: int = 2


ADD = {"i32": Operation("v_add_u32", "add i32 {}, {}"), "float": Operation("v_add_f32", "fadd float {}, {}")}
OPERATIONS = {
    "i32": [ADD["i32"], Operation("v_sub_u32", "sub i32 {}, {}"), Operation("v_xor_b32", "xor i32 {}, {}"),
            Operation("v_mul_lo_u32", "mul i32 {}, {}"),
            Operation("v_max_i32", "call i32 @llvm.smax.i32(i32 {}, i32 {})")],
    "float": [ADD["float"], Operation("v_sub_f32", "fsub float {}, {}"), Operation("v_mul_f32", "fmul float {}, {}"),
              Operation("v_fma_f32", "call float @llvm.fma.f32(float {}, float {}, float {})", 3)],
}


class Pair(NamedTuple):
    low: str
    llvm: str
    words_per_trip: int  # of each buffer; the results need two rows more at the end


class Writer:
    """Writes each step in both languages."""

    def __init__(self) -> None:
        self.low: List[str] = []
        self.llvm: List[str] = []
        self.at = "%at"
        self.row = self.rows = 0  # since `at` last moved, and before that

    def name(self) -> str:
        return f"%v{len(self.low)}"

    def instruction(self, result: str, key: str, operands: Sequence[str], types: Sequence[str], more: str = "") -> None:
        line = f"low.op<amdgpu.{key}>({', '.join(operands)}){more} : ({', '.join(types)})"
        self.low.append(f"{result} = {line} -> {V}" if result else line)

    def compute(self, operation: Operation, operands: Sequence[str]) -> str:
        result = self.name()
        self.instruction(result, operation.key, operands, [V] * len(operands))
        self.llvm.append(f"{result} = {operation.llvm.format(*operands)}")
        return result

    def advance(self) -> None:
        """Moves `at` past the rows that have been used."""
        result, step = self.name(), self.row * ROW_BYTES
        self.instruction(result, "v_add_u32.lit", [self.at], [V], f" {{imm32 = {step}}}")
        self.llvm.append(f"{result} = add i32 {self.at}, {step}")
        self.at, self.row, self.rows = result, 0, self.rows + self.row

    def next_row(self, buffer: str) -> str:
        """Leaves its address in `NAME.p` for LLVM, and returns its offset for `low`."""
        if self.row == ROWS_IN_REACH:
            self.advance()
        name, offset = self.name(), self.row * ROW_BYTES
        self.row += 1
        self.llvm += [f"{name}.z = zext i32 {self.at} to i64",
                      f"{name}.b = getelementptr inbounds i8, ptr addrspace(1) {buffer}, i64 {name}.z",
                      f"{name}.p = getelementptr inbounds i8, ptr addrspace(1) {name}.b, i64 {offset}"]
        return f" {{offset = {offset}}}"

    def load(self, kind: str) -> str:
        offset = self.next_row(INPUTS[kind])
        result = self.name()
        self.llvm.append(f"{result} = load {kind}, ptr addrspace(1) {result}.p")
        self.instruction(result, "global_load_b32_saddr", [self.at, INPUTS[kind]], [V, S2], offset)
        return result

    def store(self, kind: str, value: str) -> None:
        offset = self.next_row("%results")
        self.llvm.append(f"store {kind} {value}, ptr addrspace(1) {self.name()}.p")
        self.instruction("", "global_store_b32_saddr", [self.at, value, "%results"], [V, V, S2], offset)


def write_body(rng: random.Random, out: Writer, size: int) -> Dict[str, str]:
    """About a fifth of it is loads and a tenth stores. Returns the new sum of each type."""
    values = {kind: [out.load(kind), out.load(kind)] for kind in INPUTS}
    unused = {kind: list(values[kind]) for kind in INPUTS}
    while len(out.low) + sum(map(len, unused.values())) < size:
        kind, choice = rng.choice(list(INPUTS)), rng.random()
        waiting = unused[kind]
        if choice < 0.1 and waiting or len(waiting) > MOST_UNUSED:
            out.store(kind, waiting.pop(0))
            continue
        operation = rng.choice(OPERATIONS[kind])
        if choice < 0.3 or not waiting or len(values[kind]) < operation.arity:
            result = out.load(kind)
        else:
            first = rng.choice(waiting)
            others = [value for value in values[kind][-RECENT:] if value != first]
            operands = [first, *rng.sample(others, operation.arity - 1)]
            waiting[:] = [value for value in waiting if value not in operands]
            result = out.compute(operation, operands)
        values[kind].append(result)
        waiting.append(result)
    sums = {kind: f"%sum_{kind}" for kind in INPUTS}
    for kind in INPUTS:
        for value in unused[kind]:
            sums[kind] = out.compute(ADD[kind], [sums[kind], value])
    return sums


def indent(lines: Sequence[str]) -> str:
    return "\n  ".join(lines)


def generate(rng: random.Random, size: int) -> Pair:
    """Of about `size` instructions in `low`. Its arguments are the results, the integers, the floats and the trips."""
    out = Writer()
    sums = write_body(rng, out, size - 10)
    out.advance()
    low_body, llvm_body = len(out.low), len(out.llvm)
    for kind, value in sums.items():
        out.store(kind, value)
    low = f"""\
low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) workgroup_size({LANES}, 1, 1) @kernel(%trips: {S}) {{
  %item = low.live_in<amdgpu.workitem_id.x> : {V}
  %results = low.resource<hal_binding> {{index = 0, source_type = hal.buffer}} : {S2}
  %integers = low.resource<hal_binding> {{index = 1, source_type = hal.buffer}} : {S2}
  %floats = low.resource<hal_binding> {{index = 2, source_type = hal.buffer}} : {S2}
  %start = low.op<amdgpu.v_lshlrev_b32.src0_inline>(%item) {{imm32 = 2}} : ({V}) -> {V}
  %zero = low.const<amdgpu.v_mov_b32> {{imm32 = 0}} : {V}
  low.br ^loop(%trips: {S}, %start: {V}, %zero: {V}, %zero: {V})
^loop(%left: {S}, %at: {V}, %sum_i32: {V}, %sum_float: {V}):
  {indent(out.low[:low_body])}
  %fewer = low.op<amdgpu.s_sub_u32.rhs_inline>(%left) {{imm32 = 1}} : ({S}) -> {S}
  %more = low.op<amdgpu.s_cmp_lg_u32.rhs_inline>(%fewer) {{imm32 = 0}} : ({S}) -> reg<amdgpu.scc>
  low.cond_br %more, ^again, ^done : reg<amdgpu.scc>
^again:
  low.br ^loop(%fewer: {S}, {out.at}: {V}, {sums["i32"]}: {V}, {sums["float"]}: {V})
^done:
  {indent(out.low[low_body:])}
  low.return
}}
"""
    llvm = f"""\
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @kernel(ptr addrspace(1) %results, ptr addrspace(1) %integers, ptr addrspace(1) %floats,
                                  i32 %trips) "amdgpu-flat-work-group-size"="{LANES},{LANES}" {{
entry:
  %item = call i32 @llvm.amdgcn.workitem.id.x()
  %start = shl i32 %item, 2
  br label %loop
loop:
  %left = phi i32 [%trips, %entry], [%fewer, %loop]
  %at = phi i32 [%start, %entry], [{out.at}, %loop]
  %sum_i32 = phi i32 [0, %entry], [{sums["i32"]}, %loop]
  %sum_float = phi float [0.0, %entry], [{sums["float"]}, %loop]
  {indent(out.llvm[:llvm_body])}
  %fewer = sub i32 %left, 1
  %more = icmp ne i32 %fewer, 0
  br i1 %more, label %loop, label %done
done:
  {indent(out.llvm[llvm_body:])}
  ret void
}}
"""
    return Pair(low, llvm, out.rows * LANES)
