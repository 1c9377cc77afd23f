"""Runs finished code in weft-run, whose checks judge the waits and the hazards.

Usage: run_code.py SCRATCH_PREFIX random SEED COUNT | far
"""

import random
import subprocess
import sys
from pathlib import Path

import sketch

ABI = "abi_layout({resource_count = 1})"
LIVE_INS = """%arguments = low.live_in<amdgpu.kernarg_segment_ptr> : reg<amdgpu.sgpr x2 at 0>
%id = low.live_in<amdgpu.workitem_id.x> : reg<amdgpu.vgpr x1 at 0>"""
VECTORS, MASKS = range(2, 10), range(4, 10, 2)
STEPS = ["--low-pair", "--low-avoid-hazards", "--low-insert-waits", "--low-insert-delays"]


def tool(*command, text=None):
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[:2000]
    return done.stdout


def kernel(name, settings, body):
    """s[2:3] is the buffer, and v1 a lane's offset in it. The sum of the registers is left there."""
    start = ["s_load_b64 s[2:3], s[0:1], 0", "v_lshlrev_b32 v1, 2, v0", "s_mov_b32 s10, 0"]
    start += [f"v_add_nc_u32 v{i}, {i}, v0" for i in VECTORS] + [f"s_mov_b64 s[{i}:{i + 1}], {i}" for i in MASKS]
    start += ["s_mov_b64 vcc, 5", "ds_store_b32 v1, v0"]
    end = ["s_mov_b64 exec, -1"] + [f"v_mad_u32_u24 v2, v2, 31, v{i}" for i in VECTORS]
    lines = start + body + end + ["global_store_b32 v1, v2, s[2:3]"]
    return sketch.function(name, settings, "\n".join(lines), ABI, LIVE_INS)


def run(binary, name, wave):
    return tool("weft-run", binary, f"--kernel={name}", f"--grid={wave}", f"--workgroup={wave}", "--arg=u32[64]=iota",
                "--print=0")


def instruction(rng, wave):
    d, a, b = (f"v{rng.choice(VECTORS)}" for _ in range(3))
    low = rng.choice(MASKS)
    mask = rng.choice([f"s[{low}:{low + 1}]", "vcc"] if wave == 64 else [f"s{low}", "vcc_lo"])
    lanes = "exec" if wave == 64 else "exec_lo"
    return rng.choice([
        f"v_add_nc_u32 {d}, {a}, {b}", f"v_and_b32 {d}, {a}, {b}", f"v_mul_f32 {d}, 2.0, {a}", f"v_mov_b32 {d}, {a}",
        f"v_sub_f32 {d}, {a}, {b}", f"v_max_f32 {d}, {a}, {b}", f"v_xor_b32 {d}, s{low}, {b}", f"v_sqrt_f32 {d}, {a}",
        f"v_cndmask_b32 {d}, {a}, {b}, {mask}", f"v_cmp_lt_u32 {mask}, {a}, {b}", f"s_not_b{wave} {mask}, {mask}",
        f"s_mov_b{wave} {lanes}, {rng.choice([-1, -1, 15])}", f"v_cmpx_le_u32 {a}, {a}",
        f"v_permlane16_b32 {d}, {a}, s10, s10 op_sel:[1,0]", f"global_load_b32 {d}, v1, s[2:3]",
        f"ds_load_b32 {d}, v1", f"ds_store_b32 v1, {a}", f"s_load_b32 s{low}, s[2:3], 4",
        f"s_waitcnt vmcnt({rng.randrange(3)}) lgkmcnt({rng.randrange(3)})",
    ])


def random_body(rng, wave):
    """Branches go anywhere. Each tests a bit of a count, and one that goes back is taken only while that is small."""
    count, lines = rng.randrange(1, 9), ["goto b0"]
    for block in range(count):
        lines += [f"b{block}:"] + [instruction(rng, wave) for _ in range(rng.choice([0, 1, 3, 12]))]
        target = rng.randrange(count + 1)
        if target > block and rng.random() < 0.3:
            lines.append(f"goto b{target}")
            continue
        test = f"s_bitcmp1_b32 s10, {rng.randrange(2)}" if target > block else f"s_cmp_lt_u32 s10, {rng.randrange(40)}"
        lines += ["s_add_u32 s10, s10, 1", test, f"if b{target} else b{block + 1}"]
    return lines + [f"b{count}:"]


def try_random(scratch, seed, count):
    """Pairs must not change a result, and no step may find more to do the second time."""
    rng, module, waves = random.Random(seed), sketch.TARGETS, []
    for i in range(int(count)):
        waves.append(rng.choice([32, 64]))
        body, settings = random_body(rng, waves[-1]), [f"wave{waves[-1]}"]
        module += kernel(f"free{i}", settings, body) + kernel(f"locked{i}", settings + ["locked"], body)
    Path(scratch + ".mlir").write_text(module)
    tool("weft-opt", scratch + ".mlir", "--emit=hsaco", "-o", scratch)
    for i, wave in enumerate(waves):
        assert run(scratch, f"free{i}", wave) == run(scratch, f"locked{i}", wave), i
    for done in range(1, len(STEPS) + 1):
        once = tool("weft-opt", *STEPS[:done], text=module)
        assert tool("weft-opt", STEPS[done - 1], text=once) == once, STEPS[done - 1]
    print(f"{count} kernels agree, with {once.count('::')} pairs")


def try_far(scratch):
    """A loop of 360 KB runs three times, and skips its middle but for the second time. The listing is left too."""
    body = ["goto loop", "loop:", "s_add_u32 s10, s10, 1", "s_cmp_eq_u32 s10, 2", "if middle else end", "middle:",
            "- 45000 * s_add_u32 s4, s4, 1000", "goto end", "end:", "s_cmp_lt_u32 s10, 3", "if loop else done", "done:",
            "s_add_u32 s4, s4, s10", "v_mov_b32 v9, s4", "v_mov_b32 v2, 0"]
    body += [f"v_mov_b32 v{i}, 0" for i in VECTORS[1:-1]]
    module = sketch.TARGETS + kernel("far", ["locked"], body)
    tool("weft-opt", "--emit=hsaco", "-o", scratch, text=module)
    tool("weft-opt", "--emit=asm", "-o", scratch + ".s", text=module)
    print(run(scratch, "far", 32))


{"random": try_random, "far": try_far}[sys.argv[2]](sys.argv[1], *sys.argv[3:])
