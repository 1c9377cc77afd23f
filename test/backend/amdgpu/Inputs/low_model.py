"""Builds `low` functions as text, each op with what it does, and runs them as the language defines.

A value is a list of words. A scalar word is a number, and a vector word has one for each lane, or None where it is
undefined. Every value has storage of its own: there are no registers here.
"""

from collections import namedtuple

WORD = 2**32 - 1

# `mask` is a pair of scalar registers that has a bit for each lane. Here it is one word, as `vcc` is.
Kind = namedtuple("Kind", "registers units", defaults=[1])
V, S, SCC, VCC, M0, MASK = map(Kind, ["vgpr", "sgpr", "scc", "vcc", "m0", "mask"])


class Value(namedtuple("Value", "name kind place")):
    @property
    def type(self):
        registers, units = ("sgpr", 2) if self.kind == MASK else self.kind
        return f"reg<amdgpu.{registers} x{units}{'' if self.place is None else f' at {self.place}'}>"


def names(values):
    return ", ".join(value.name for value in values)


def types(values):
    return ", ".join(value.type for value in values)


def typed(values):
    return ", ".join(f"{value.name}: {value.type}" for value in values)


class Wave:
    def __init__(self, size, first_item, lds, output):
        self.size, self.first_item, self.lds, self.output = size, first_item, lds, output
        self.exec = 2**size - 1

    def active(self):
        return [lane for lane in range(self.size) if self.exec >> lane & 1]

    def spread(self, word):
        return word if isinstance(word, list) else [word] * self.size


class Block:
    def __init__(self, label, arguments):
        self.label, self.arguments, self.lines, self.actions = label, arguments, [], []
        self.leave = None  # from the values, gives the next block (None to return) and what is passed


class Function:
    def __init__(self, arguments):
        self.count = 0
        self.blocks = [Block(None, [self.value(kind) for kind in arguments])]

    def value(self, kind, place=None):
        self.count += 1
        return Value(f"%v{self.count}", kind, place)

    def block(self, kinds=()):
        self.count += 1
        return Block(f"^b{self.count}", [self.value(kind) for kind in kinds])

    def enter(self, block):
        self.blocks.append(block)
        return block.arguments

    def add(self, text, results=(), action=None):
        """`action` takes the wave and the values. It may return a generator, which yields at barriers."""
        self.blocks[-1].lines.append(f"{names(results)} = {text}" if results else text)
        self.blocks[-1].actions += [action] * bool(action)

    def define(self, text, results, operands, compute):
        """`compute` takes the wave and the operands, and gives the whole of each result."""
        def action(wave, values):
            values.update(zip(results, compute(wave, *(values[operand] for operand in operands))))

        self.add(text, results, action)
        return results[0] if len(results) == 1 else results

    # ---- Instructions

    @staticmethod
    def spell(key, operands, results, immediates, tie=None):
        dictionary = " {" + ", ".join(f"{k} = {v}" for k, v in immediates.items()) + "}" if immediates else ""
        if key in ("s_mov_b32", "v_mov_b32"):
            return f"low.const<amdgpu.{key}>{dictionary} : {types(results)}"
        arrow = f" -> {f'{tie.name} as ' if tie else ''}{types(results)}" if results else ""
        return f"low.op<amdgpu.{key}>({names(operands)}){dictionary} : ({types(operands)}){arrow}"

    def op(self, key, operands, kinds, compute, **immediates):
        results = [self.value(kind) for kind in kinds]
        return self.define(self.spell(key, operands, results, immediates), results, operands, compute)

    def scalar(self, key, operands, kind, compute, place=None, **immediates):
        """`compute` takes the words of all the operands, and gives the result as one number."""
        def whole(wave, *given):
            number = compute(*(word for words in given for word in words))
            return [[number >> 32 * unit & WORD for unit in range(kind.units)]]

        result = self.value(kind, place)
        return self.define(self.spell(key, operands, [result], immediates), [result], operands, whole)

    def vector(self, key, operands, kind, compute, tie=None, place=None, carry=None, **immediates):
        """The same in each active lane, where a mask is a bit. The others keep the tie's words, or the result's own.

        `carry` is the kind of a second result, which gets the bit above the first.
        """
        result = self.value(kind, place)
        results = [result, self.value(carry)] if carry else [result]

        def action(wave, values):
            columns = [[word >> lane & 1 for lane in range(wave.size)] if operand.kind in (MASK, VCC)
                       else wave.spread(word) for operand in operands for word in values[operand]]
            numbers = {lane: compute(*(column[lane] for column in columns)) for lane in wave.active()}
            if kind in (MASK, VCC):
                values[result] = [sum(bit << lane for lane, bit in numbers.items())]
                return
            if carry:
                values[results[1]] = [sum((whole >> 32 * kind.units & 1) << lane for lane, whole in numbers.items())]
            old = values.get(tie or result, [[None] * wave.size] * kind.units)
            values[result] = [[numbers[lane] >> 32 * unit & WORD if lane in numbers else kept
                               for lane, kept in enumerate(old[unit])] for unit in range(kind.units)]

        self.add(self.spell(key, operands, results, immediates, tie), results, action)
        return results if carry else result

    def store(self, key, operands, memory, offset):
        """The operands start with an address in bytes and a word."""
        def store(wave, address, data, *_):
            for lane in wave.active():
                assert data[0][lane] is not None, "the kernel stores an undefined lane"
                getattr(wave, memory)[(address[0][lane] + offset) // 4] = data[0][lane]
            return []

        self.op(key, operands, [], store, offset=offset)

    # ---- The ops that move values, in every lane

    def copy(self, source, kind=None, place=None, options=""):
        result = self.value(kind or source.kind, place)

        def convert(wave, word):
            if result.kind.registers == "vgpr":
                return wave.spread(word)
            return word[wave.active()[0]] if isinstance(word, list) else word

        return self.define(f"low.copy {source.name} {options}: {source.type} -> {result.type}", [result], [source],
                           lambda wave, words: [[convert(wave, word) for word in words]])

    def slice(self, source, offset, units=1):
        result = self.value(Kind(source.kind.registers, units))
        return self.define(f"low.slice {source.name}[{offset}] : {source.type} -> {result.type}", [result], [source],
                           lambda wave, words: [words[offset:offset + units]])

    def concat(self, parts):
        result = self.value(Kind(parts[0].kind.registers, sum(part.kind.units for part in parts)))
        return self.define(f"low.concat({names(parts)}) : ({types(parts)}) -> {result.type}", [result], parts,
                           lambda wave, *given: [sum(given, [])])

    # ---- Control

    def branch(self, block, operands=()):
        self.add(f"low.br {block.label}" + (f"({typed(operands)})" if operands else ""))
        self.blocks[-1].leave = lambda values: (block, operands)

    def branch_if(self, condition, yes, no):
        self.add(f"low.cond_br {condition.name}, {yes.label}, {no.label} : {condition.type}")
        self.blocks[-1].leave = lambda values: (yes if values[condition][0] else no, [])

    def finish(self, results):
        self.add("low.return" + (f" {names(results)} : {types(results)}" if results else ""))
        self.blocks[-1].leave = lambda values: (None, results)

    def call(self, name, callee, operands, kinds):
        results = [self.value(kind) for kind in kinds]

        def action(wave, values):
            values.update(zip(results, (yield from callee.run(wave, [values[operand] for operand in operands]))))

        signature = f"({types(operands)}) -> ({types(results)})"
        self.add(f"low.func.call @{name}({names(operands)}) : {signature}", results, action)
        return results

    def body(self, blocks):
        lines = []
        for block in blocks:
            if block.label:
                lines.append(block.label + (f"({typed(block.arguments)}):" if block.arguments else ":"))
            lines += ["  " + line for line in block.lines]
        return "{\n" + "\n".join(lines) + "\n}\n"

    def run(self, wave, passed):
        block, values = self.blocks[0], {}
        while block:
            values.update(zip(block.arguments, passed))
            for action in block.actions:
                yield from action(wave, values) or ()
            block, operands = block.leave(values)
            passed = [values[operand] for operand in operands]
        return passed


def run_workgroup(kernel, wave_size, items, arguments):
    """Returns the words of the output, by index."""
    lds, output = {}, {}
    waves = [kernel.run(Wave(wave_size, first, lds, output), arguments) for first in range(0, items, wave_size)]
    while waves:
        waves = [wave for wave in waves if next(wave, None)]
    return output
