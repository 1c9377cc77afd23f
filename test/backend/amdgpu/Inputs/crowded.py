"""Writes a kernel that loads 300 words and then uses them, as each of the named variations says.

Usage: crowded.py [locked] [fenced] [stored] [twice] [tied] [reversed]

Given the numbers from 0 up, it leaves their sum, 44850, in the first word; or double that, with `twice`.
"""

import sys

COUNT = 300
has = set(sys.argv[1:]).__contains__


def add(result, total, word):
    left, right = (word, total) if has("reversed") else (total, word)
    print(f"  {result} = v_add_u32{'_lhs_tied' * has('tied')} {left}, {right}")


print(f"low.kernel.def {'schedule(locked)' * has('locked')} target<amdgpu.rdna3.core>(@gfx1100) @kernel() asm {{")
print("  %p = resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>")
for name in "at", "a0", "b0":
    print(f"  %{name} = v_mov_b32 0")
for i in range(COUNT):
    print(f"  %x{i} = global_load_b32_saddr %at, %p {{offset = {4 * i}}}")
print("  low.schedule.fence" * has("fenced"))
print("  global_store_b32_saddr %at, %at, %p {offset = 1000}" * has("stored"))
for i in range(COUNT):
    for chain in "ab" if has("twice") else "a":
        add(f"%{chain}{i + 1}", f"%{chain}{i}", f"%x{i}")
add("%sum", f"%a{COUNT}", f"%b{COUNT * has('twice')}")
print("  global_store_b32_saddr %at, %sum, %p\n  return\n}")
