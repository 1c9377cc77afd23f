"""Compiles seeded random kernels, and compares what weft-run makes of them with low_model.py.

A function has variables, each of which is some value at each point, and statements that give them new ones. All are
stored or returned at the end, so their number sets the pressure. Each allocation also goes through
check_allocation.py, and is read back and run again as `assigned` and as `fixed`.
"""

import argparse
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import check_allocation
from check_allocation import Wrong, require
from low_model import M0, MASK, SCC, VCC, WORD, Function, Kind, S, V, run_workgroup, typed, types
from random_arithmetic import Arithmetic

V2, V3, V4, S2, S4 = Kind("vgpr", 2), Kind("vgpr", 3), Kind("vgpr", 4), Kind("sgpr", 2), Kind("sgpr", 4)
TARGETS = [("gfx1100", "rdna3"), ("gfx1102", "rdna3"), ("gfx1151", "rdna3_5"), ("gfx11-generic", "gfx11.generic")]
VECTOR_OPS = {"v_add_u32": int.__add__, "v_sub_u32": int.__sub__, "v_xor_b32": int.__xor__,
              "v_mul_lo_u32": int.__mul__}
SCALAR_OPS = {"s_add_u32": int.__add__, "s_sub_u32": int.__sub__, "s_xor_b32": int.__xor__, "s_mul_i32": int.__mul__}
STEPS = ["--low-lower-abi", "--low-schedule", "--low-allocate", "--low-expand", "--low-pair", "--low-avoid-hazards",
         "--low-insert-waits", "--low-insert-delays"]
INPUT_WORDS = 512
DEEPEST = 3


def is_vector(value):
    return value.kind.registers == "vgpr"


def select(yes, no, bit):
    return yes if bit else no


def input_words(address, count):
    """The input buffer holds 0, 1, 2..."""
    return sum(address // 4 + i << 32 * i for i in range(count))


class Author:
    """Writes one function. Every variable is defined in all the lanes that are active."""

    def __init__(self, rng, arguments, callees):
        self.rng, self.callees, self.code = rng, callees, Function(arguments)
        self.schedule = rng.choice(["free", "free", "locked", "phased"])
        self.variables = list(self.code.blocks[0].arguments)
        self.depth, self.has_active_lane, self.input = 0, True, None
        self.lasting = set()  # the results of untied instructions, in the innermost statement
        self.pins = {V: [41, 46, 57, 60, 72, 95], S: [36, 39, 49, 54, 65, 96]}  # all outlast calls

    # ---- Values

    def constant(self, kind, number):
        if kind == V:
            return self.code.vector("v_mov_b32", [], V, lambda: number, imm32=number)
        return self.code.scalar("s_mov_b32", [], S, lambda: number, imm32=number)

    def some(self, kind):
        """A variable of that kind, a part of one, or several together."""
        runs = [v for v in self.variables if v.kind.registers == kind.registers and v.kind.units >= kind.units]
        if not runs or (kind.units > 1 and self.rng.random() < 0.4):
            if kind.units == 1:
                return self.constant(kind, self.rng.getrandbits(31)) if kind in (V, S) else self.compute(kind)
            first = self.rng.randrange(1, kind.units)
            return self.code.concat([self.some(Kind(kind.registers, n)) for n in (first, kind.units - first)])
        run = self.rng.choice(runs)
        return run if run.kind == kind else self.code.slice(run, self.rng.randint(0, run.kind.units - kind.units),
                                                            kind.units)

    def with_constant(self, key, source, compute, number, kind=V, **options):
        return self.code.vector(key, [source], kind, lambda word: compute(word, number), imm32=number, **options)

    def compute_vector(self):
        code, some, rng = self.code, self.some, self.rng
        choice = rng.randrange(8)
        if choice == 0:
            return code.vector("v_cndmask_b32", [some(V), some(V), some(rng.choice([MASK, VCC]))], V,
                               lambda no, yes, bit: yes if bit else no)
        if choice == 1:
            return code.vector("v_add3_u32", [some(S), some(V), some(V)], V, lambda *words: sum(words))
        if choice == 2:
            return code.vector("v_alignbit_b32", [some(V), some(V), some(S)], V,
                               lambda high, low, shift: (high << 32 | low) >> shift % 32)
        if choice == 3:
            return self.with_constant("v_add_u32.lit", some(V), int.__add__, rng.getrandbits(31))
        key = rng.choice(list(VECTOR_OPS))
        return code.vector(key, [some(V), some(V)], V, VECTOR_OPS[key])

    def compute_scalar(self):
        code, some, rng = self.code, self.some, self.rng
        choice = rng.randrange(6)
        if choice == 0:
            return code.scalar("s_cselect_b32", [some(S), some(S), some(SCC)], S, select)
        if choice == 1:
            return code.op("s_addc_u32", [some(S), some(S), some(SCC)], [S, SCC],
                           lambda wave, *given: [[word] for word in reversed(divmod(sum(sum(given, [])), WORD + 1))])[0]
        if choice == 2 and self.has_active_lane:
            return code.copy(some(V), S)
        key = rng.choice(list(SCALAR_OPS))
        return code.scalar(key, [some(rng.choice([S, S, M0])), some(S)], S, SCALAR_OPS[key])

    def compute(self, kind):
        code, some, rng = self.code, self.some, self.rng
        if kind == SCC:
            return code.scalar("s_cmp_lt_u32", [some(S), some(S)], SCC, int.__lt__)
        if kind in (MASK, VCC):
            return code.vector("v_cmp_ult_u32", [some(V), some(V)], kind, int.__lt__)
        if kind == M0:
            return code.scalar("s_mov_b32_m0", [some(S)], M0, int)
        choice, offset = rng.randrange(10), 4 * rng.randrange(INPUT_WORDS // 2)
        if choice == 0:
            return code.copy(some(kind), options=rng.choice(["", "{detached = true} "]))
        if choice == 1:
            return code.copy(some(Kind("sgpr", kind.units)), kind)
        if kind.registers == "sgpr":
            if choice < 4 and self.input:
                key = f"s_load_dword{f'x{kind.units}' * (kind != S)}_offset_only"
                return code.scalar(key, [self.input], kind, lambda *_: input_words(offset, kind.units), offset=offset)
            if kind == S2 and choice < 8:
                return code.scalar("s_xor_b64", [some(S2), some(S2)], S2, lambda a, b, c, d: a ^ c | (b ^ d) << 32)
            return self.compute_scalar() if kind == S else some(kind)
        if choice < 4 and self.input:
            result = code.vector(f"global_load_b{32 * kind.units}_saddr", [self.address, self.input], kind,
                                 lambda address, *_: input_words(address + offset, kind.units), offset=offset)
        elif kind in (V, V2) and rng.random() < 0.5:
            return Arithmetic(self).word() if kind == V else Arithmetic(self).pair()
        elif kind == V2 and choice < 8:
            result = code.vector("v_lshlrev_b64", [some(V), some(V2)], V2, lambda by, a, b: (b << 32 | a) << by % 64)
        elif kind == V:
            result = self.compute_vector()
        else:
            return some(kind)
        self.lasting.add(result)
        return result

    def merge(self, old, new):
        """A value that depends on `new` in the active lanes, and is `old` in the others."""
        def word(value, unit):
            return self.code.copy(value) if value.kind == V else self.code.slice(value, unit)

        parts = []
        for unit in range(old.kind.units):
            kept = word(old, unit)
            parts.append(self.code.vector("v_add_u32", [word(new, unit), kept], V, int.__add__, tie=kept))
        return parts[0] if old.kind == V else self.code.concat(parts)

    def give(self, value):
        """Makes a value count towards the results."""
        alike = [i for i, variable in enumerate(self.variables) if variable.kind == value.kind]
        if alike:
            self.variables[self.rng.choice(alike)] = value

    def some_indices(self):
        count = len(self.variables)
        return self.rng.sample(range(count), self.rng.choice([count, count // 2, min(count, 3)]))

    def at(self, indices):
        return [self.variables[i] for i in indices]

    def assign(self, indices, values):
        for index, value in zip(indices, values):
            self.variables[index] = value

    # ---- Statements

    def statements(self, count):
        compound = [self.uniform_choice, self.uniform_loop, self.divergent_choice, self.divergent_loop, self.storage,
                    self.pinned]
        for _ in range(count):
            choice = self.rng.random()
            if choice < 0.3 / (1 + self.depth) and self.depth < DEEPEST:
                self.rng.choice(compound)()
            elif choice > 0.94 and self.callees and self.has_active_lane:
                self.call()
            elif 0.9 < choice < 0.94:
                self.code.add("low.schedule.phase" if self.schedule == "phased" else "low.schedule.fence")
            else:
                index = self.rng.randrange(len(self.variables))
                self.variables[index] = self.compute(self.variables[index].kind)

    def nested(self, has_active_lane=None):
        """Some statements, one level down. Returns the untied results among them."""
        outer = self.lasting, self.has_active_lane
        self.lasting, self.depth = set(), self.depth + 1
        self.has_active_lane = self.has_active_lane if has_active_lane is None else has_active_lane
        self.statements(self.rng.randint(1, 8))
        lasting, self.depth = self.lasting, self.depth - 1
        self.lasting, self.has_active_lane = outer
        return lasting

    def uniform_choice(self):
        code, before, joined = self.code, self.variables, self.some_indices()
        arms, join = [code.block(), code.block()], code.block([value.kind for value in self.at(joined)])
        code.branch_if(self.some(SCC), *self.rng.sample(arms, 2))
        for arm in arms:
            code.enter(arm)
            self.variables = list(before)
            self.nested()
            code.branch(join, self.at(joined))
        self.variables = before
        self.assign(joined, code.enter(join))

    def permuted(self, values):
        pools = {}
        for value in self.rng.sample(values, len(values)):
            pools.setdefault(value.kind, []).append(value)
        return [pools[value.kind].pop() for value in values] if self.rng.random() < 0.6 else values

    def open_loop(self, counter, carried):
        head = self.code.block([counter.kind, *(value.kind for value in self.at(carried))])
        self.code.branch(head, [counter, *self.at(carried)])
        self.assign(carried, self.code.enter(head)[1:])
        return head

    def close_loop(self, head, goes_on, passed):
        again, done = self.code.block(), self.code.block()
        self.code.branch_if(goes_on, again, done)
        self.code.enter(again)
        self.code.branch(head, passed)
        self.code.enter(done)

    def uniform_loop(self):
        carried = self.some_indices()
        head = self.open_loop(self.constant(S, self.rng.randint(1, 3)), carried)
        self.nested()
        left = self.code.scalar("s_sub_u32", [head.arguments[0], self.constant(S, 1)], S, int.__sub__)
        goes_on = self.code.scalar("s_cmp_lg_u32", [left, self.constant(S, 0)], SCC, int.__ne__)
        self.close_loop(head, goes_on, [left, *self.permuted(self.at(carried))])

    def narrow_lanes(self, mask):
        def narrow(wave, bits):
            old, wave.exec = wave.exec, wave.exec & bits[0]
            return [old], [int(wave.exec != 0)]

        return self.code.op("s_and_saveexec_b64", [mask], [MASK, SCC], narrow)

    def set_lanes(self, mask):
        self.code.op("s_mov_b64_exec", [mask], [], lambda wave, bits: setattr(wave, "exec", bits[0]) or [])

    def flip_lanes(self, mask):
        def flip(wave, bits):
            wave.exec ^= bits[0]
            return [[int(wave.exec != 0)]]

        return self.code.op("s_xor_b64_exec", [mask], [SCC], flip)

    def divergent_arm(self, has_lanes):
        """It is skipped if no lane takes it, or else runs with none."""
        code, before, skips = self.code, list(self.variables), self.rng.random() < 0.5
        arm, bypass = code.block(), code.block()
        if skips:
            code.branch_if(has_lanes, arm, bypass)
            code.enter(arm)
        self.nested(has_active_lane=skips)
        changed = [i for i, value in enumerate(self.variables) if value != before[i]]
        changed = self.rng.sample(changed, min(len(changed), 6))
        merged = [self.merge(before[i], new) if is_vector(new) else new for i, new in zip(changed, self.at(changed))]
        self.variables = before
        if skips:
            join = code.block([value.kind for value in merged])
            code.branch(join, merged)
            code.enter(bypass)
            code.branch(join, self.at(changed))
            merged = code.enter(join)
        self.assign(changed, merged)

    def divergent_choice(self):
        saved, has_lanes = self.narrow_lanes(self.compute(MASK))
        self.divergent_arm(has_lanes)
        if self.rng.random() < 0.5:
            self.divergent_arm(self.flip_lanes(saved))
        self.set_lanes(saved)

    def divergent_loop(self):
        code, before, carried = self.code, list(self.variables), self.some_indices()[:8]
        saved = code.op("s_mov_b64_exec_read", [], [MASK], lambda wave: [[wave.exec]])
        head = self.open_loop(self.with_constant("v_and_b32.lit", self.some(V), int.__and__, 3), carried)
        lasting = self.nested()
        self.assign(carried, [self.merge(old, new) if is_vector(new) else new
                              for old, new in zip(head.arguments[1:], self.at(carried))])
        mask = code.vector("v_cmp_ult_u32", [self.constant(V, 0), head.arguments[0]], MASK, int.__lt__)
        left = self.with_constant("v_add_u32.lit", head.arguments[0], int.__add__, WORD)
        self.close_loop(head, self.narrow_lanes(mask)[1], [left, *self.permuted(self.at(carried))])
        self.set_lanes(saved)
        self.variables = [new if i in carried or new in lasting or not is_vector(new) else before[i]
                          for i, new in enumerate(self.variables)]

    def storage(self):
        code, value = self.code, self.some(self.rng.choice([V, V, V2, V4, S, S2]))
        slot, offset = code.value(S), self.rng.choice([0, 4, 32])
        space = f"!low.storage<{self.rng.choice(['scratch', 'private', 'stack'])}>"
        code.add(f"low.storage.reserve {{byte_alignment = 4, byte_length = {offset + 16}}} : {space}", [slot])
        code.add(f"low.spill {value.name}, {slot.name} {{offset = {offset}}} : {value.type}, {space}")
        self.nested()
        view, result = code.value(S), code.value(value.kind)
        code.add(f"low.storage.view {slot.name} {{byte_length = 16, offset = {offset}}} : {space} -> {space}", [view])
        self.give(code.define(f"low.reload {view.name} : {space} -> {result.type}", [result], [value],
                              lambda wave, words: [words]))

    def pinned(self):
        code, kind = self.code, self.rng.choice([V, S])
        if not self.pins[kind]:
            return
        place = self.pins[kind].pop(self.rng.randrange(len(self.pins[kind])))
        make, key = (code.vector, "v_xor_b32") if kind == V else (code.scalar, "s_xor_b32")
        value = (code.copy(self.some(kind), place=place) if self.rng.random() < 0.5
                 else make(key, [self.some(kind), self.some(kind)], kind, int.__xor__, place=place))
        self.nested()
        self.give(code.copy(value))

    def call(self):
        name, callee, kinds = self.rng.choice(self.callees)
        operands = [self.some(argument.kind) for argument in callee.blocks[0].arguments]
        for result in self.code.call(name, callee, operands, kinds):
            self.give(result)

    def exchange(self, items):
        """Each work-item takes a word from one in the other wave, through LDS."""
        code, tile, base = self.code, self.code.value(S), self.code.value(V)
        space = "!low.storage<workgroup>"
        code.add(f"low.storage.reserve {{byte_alignment = 4, byte_length = {4 * items}}} : {space}", [tile])
        start = 4 * items * code.count
        code.define(f"low.storage.address {tile.name} : {space} -> {base.type}", [base], [],
                    lambda wave: [[wave.spread(start)]])
        other = self.with_constant("v_xor_b32.lit", self.address, int.__xor__, 4 * items - 4)
        own, other = (code.vector("v_add_u32", [base, at], V, int.__add__) for at in (self.address, other))
        code.store("ds_write_b32", [own, self.some(V)], "lds", 0)
        code.add(code.spell("s_barrier", [], [], {}), action=lambda wave, values: [True])
        self.give(code.op("ds_read_b32", [other], [V], lambda wave, at: [[[wave.lds[a // 4] for a in at[0]]]]))

    # ---- Functions

    def add_variables(self, vectors, scalars):
        kinds = self.rng.choices([SCC, VCC, M0, MASK], k=self.rng.randrange(5))
        for choices, words in ([V] * 5 + [V2, V2, V3, V4], vectors), ([S] * 5 + [S2, S2, S4], scalars):
            while words > 0:
                kinds.append(self.rng.choice(choices))
                words -= kinds[-1].units
        for kind in self.rng.sample(kinds, len(kinds)):
            if kind.registers in ("vgpr", "sgpr"):
                words = [self.scrambled(Kind(kind.registers)) for _ in range(kind.units)]
                self.variables.append(self.code.concat(words) if kind.units > 1 else words[0])
            else:
                self.variables.append(self.compute(kind))

    def scrambled(self, kind):
        if kind == S:
            return self.constant(S, self.rng.getrandbits(32))
        product = self.code.vector("v_mul_lo_u32", [self.some(V), self.constant(V, self.rng.getrandbits(32) | 1)], V,
                                   int.__mul__)
        return self.with_constant("v_add_u32.lit", product, int.__add__, self.rng.getrandbits(31))

    def fold(self, count):
        """Yields that many vector words, which depend on all of every variable."""
        code, variables = self.code, self.variables
        for share in (variables[i::count] for i in range(count)):
            total = self.constant(V, 1)
            for value in share:
                if value.kind in (MASK, VCC):
                    words = [code.vector("v_cndmask_b32", [self.constant(V, 5), total, value], V,
                                         lambda no, yes, bit: yes if bit else no)]
                elif value.kind == SCC:
                    words = [code.scalar("s_cselect_b32", [self.constant(S, 5), self.constant(S, 7), value], S,
                                         select)]
                else:
                    words = [code.slice(value, i) if value.kind.units > 1 else value for i in range(value.kind.units)]
                for word in words:
                    total = code.vector("v_lshl_add_u32.shift_imm", [total, total], V, lambda a, b: a * 2 + b, shift=1)
                    total = code.vector("v_add_u32", [word, total], V, int.__add__)
            yield total

    def text(self, keyword, target, rest):
        """Now and then the blocks are in no useful order."""
        entry, *others = self.code.blocks
        if self.rng.random() < 0.2:
            self.rng.shuffle(others)
        return f"{keyword} schedule({self.schedule}) {target} {rest} {self.code.body([entry, *others])}"


def pressure(rng):
    return rng.choice([(4, 3), (12, 8), (12, 8), (30, 20), (20, 115), (130, 50), (270, 10), (260, 110)])


def write_function(rng, name, target, callees):
    author = Author(rng, [V, *rng.choices([V, V2, V3, S, S2], k=rng.randrange(6))], list(callees))
    author.add_variables(*rng.choice([(4, 3), (50, 40), pressure(rng)]))
    author.statements(rng.randint(2, 12))
    results = [*author.fold(1), *map(author.some, rng.choices([V, V2, S, S2], k=rng.randrange(3)))]
    author.code.finish(results)
    callees.append((name, author.code, [result.kind for result in results]))
    signature = f"@{name}({typed(author.code.blocks[0].arguments)}) -> ({types(results)})"
    return author.text("low.func.def noinline", target, signature)


def write_module(seed):
    """Returns its text, the flags that run it, and the words that it stores."""
    rng = random.Random(seed)
    (processor, family), wave_size = rng.choice(TARGETS), rng.choice([32, 64])
    target, items, callees, rows = f"target<amdgpu.{family}.core>(@gpu)", 2 * wave_size, [], 8
    text = f"amdgpu.target<{processor}> @gpu {{subgroup_size = {wave_size}}}\n"
    text += "".join(write_function(rng, f"f{i}", target, callees) for i in range(rng.choice([0, 0, 1, 3])))

    author = Author(rng, [S], callees)
    code, item, output = author.code, author.code.value(V), author.code.value(S2)
    author.input = code.value(S2)
    code.define(f"low.live_in<amdgpu.workitem_id.x> : {item.type}", [item], [],
                lambda wave: [[list(range(wave.first_item, wave.first_item + wave.size))]])
    for index, buffer in enumerate([output, author.input]):
        code.define(f"low.resource<hal_binding> {{index = {index}, source_type = hal.buffer}} : {buffer.type}",
                    [buffer], [], lambda wave: [[0, 0]])
    author.address = author.with_constant("v_lshlrev_b32.src0_inline", item, int.__lshift__, 2)
    author.variables.append(item)
    author.add_variables(*pressure(rng))
    for _ in range(rng.randint(1, 3)):
        author.statements(rng.randint(3, 15))
        if rng.random() < 0.3:
            author.exchange(items)
    for row, word in enumerate(author.fold(rows)):
        code.store("global_store_b32_saddr", [author.address, word, output], "output", 4 * items * row)
    code.finish([])
    signature = f"@kernel({typed(code.blocks[0].arguments)})"
    text += author.text("low.kernel.def", target, f"workgroup_size({items}, 1, 1) {signature}")

    argument = rng.getrandbits(32)
    stored = run_workgroup(code, wave_size, items, [[argument]])
    flags = [f"--grid={items}", f"--arg=u32[{rows * items}]", f"--arg=u32[{INPUT_WORDS}]=iota", f"--arg=u32={argument}"]
    return text, flags, [stored[i] for i in range(rows * items)]


def tool(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    require(done.returncode == 0, f"{' '.join(map(str, command))} fails: {done.stderr[:800]}")
    return done.stdout


def check_seed(seed, folder):
    """Returns whether anything was spilled."""
    text, flags, expected = write_module(seed)
    source, assigned, fixed = (folder / f"{seed}-{name}.mlir" for name in ("virtual", "assigned", "fixed"))
    source.write_text(text)
    steps = STEPS[:3]
    check_allocation.check(check_allocation.generic(source), check_allocation.generic(source, *steps))
    allocated = tool("weft-opt", source, *steps)
    assigned.write_text(allocated)
    fixed.write_text(allocated.replace("allocation(assigned)", "allocation(fixed)"))
    for path in source, assigned, fixed:
        binary = path.with_suffix(".hsaco")
        tool("weft-opt", path, "--emit=hsaco", "-o", binary)
        found = map(int, tool("weft-run", binary, *flags, "--strict-barriers", "--print=0").split())
        wrong = [i for i, (word, wanted) in enumerate(zip(found, expected, strict=True)) if word != wanted]
        require(not wrong, f"{path.name} stores {len(wrong)} wrong words, the first at {wrong[:1]}")
    last = seed % len(STEPS)
    (partial := folder / f"{seed}-partial.mlir").write_text(tool("weft-opt", source, *STEPS[:last + 1]))
    require(tool("weft-opt", partial, "--emit=asm") == tool("weft-opt", source, "--emit=asm"),
            f"stopping after {STEPS[last]} changes the listing")
    return "spilled" in allocated


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=10, help="how many seeds")
    parser.add_argument("--keep", type=Path, help="leave the files in this folder")
    options = parser.parse_args()
    passed = spilled = 0
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        folder.mkdir(exist_ok=True)
        for seed in range(options.seed, options.seed + options.count):
            try:
                spilled += check_seed(seed, folder)
                passed += 1
            except Wrong as wrong:
                print(f"seed {seed}: {wrong}", flush=True)
    print(f"{passed} of {options.count} kernels are right; {spilled} of those spill")
    return passed != options.count


if __name__ == "__main__":
    sys.exit(main())
