"""Makes COUNT random kernels for each of some targets, has llc insert waits, and runs them with those and without."""

import random
import re
import sys
import tempfile
from pathlib import Path

import harness
from verdicts import verdict

LENGTH = 400
# V is any of a few VGPRs, S an SGPR, and M a mask.
ARITHMETIC = [
    "{V} = V_MOV_B32_e32 0, implicit $exec",
    "{V} = V_ADD_F32_e32 {V}, {V}, implicit $mode, implicit $exec",
    "{V} = V_ADD3_U32_e64 {V}, {V}, {V}, implicit $exec",
    "{V} = V_RCP_F32_e32 {V}, implicit $mode, implicit $exec",
    "{EXEC} = S_MOV_B{WAVE} -1",
]
OTHERS = [
    "V_NOP_e32 implicit $exec",
    "{V} = V_CNDMASK_B32_e64 0, {V}, 0, {V}, {M}, implicit $exec",
    "{V}, {M} = V_ADDC_U32_e64 {V}, {V}, {M}, 0, implicit $exec",
    "{M} = V_CMP_EQ_U32_e64 {V}, {V}, implicit $exec",
    "{V} = V_MOV_B32_e32 {S}, implicit $exec",
    "{S} = V_READFIRSTLANE_B32 {V}, implicit $exec",
    "{S} = S_MOV_B32 {S}",
    "{M} = S_MOV_B{WAVE} {M}",
    "V_CMPX_EQ_U32_nosdst_e32 $vgpr0, $vgpr0, implicit-def $exec, implicit $exec",
    "$vgpr4 = V_PERMLANE16_B32_e64 0, {V}, 0, 0, 0, 0, $vgpr4, 0, implicit $exec",
]
MEMORY = [
    "{V} = GLOBAL_LOAD_DWORD $vgpr2_vgpr3, 0, 0, implicit $exec",
    "{V} = FLAT_LOAD_DWORD $vgpr2_vgpr3, 0, 0, implicit $exec, implicit $flat_scr",
    "{V} = DS_READ_B32_gfx9 $vgpr1, 0, 0, implicit $exec",
    "{S} = S_LOAD_DWORD_IMM $sgpr2_sgpr3, 0, 0",
    "GLOBAL_STORE_DWORD $vgpr2_vgpr3, {V}, 0, 0, implicit $exec",
    "DS_WRITE_B32_gfx9 $vgpr1, {V}, 0, 0, implicit $exec",
]


def program(rng, wave):
    choices = {"V": [f"$vgpr{n}" for n in range(4, 4 + rng.randint(4, 16))], "WAVE": [wave],
               "S": ["$sgpr4", "$sgpr5", "$sgpr6", "$vcc_lo", "$vcc_hi"],
               "EXEC": ["$exec_lo" if wave == "32" else "$exec"],
               "M": ["$sgpr4", "$sgpr6", "$vcc_lo"] if wave == "32" else ["$sgpr4_sgpr5", "$sgpr6_sgpr7", "$vcc"]}
    lines = rng.choices(ARITHMETIC * rng.randint(1, 6) + OTHERS + MEMORY, k=LENGTH)
    body = re.sub(r"\{(\w+)\}", lambda match: rng.choice(choices[match[1]]), "\n    ".join(lines))
    return f"---\nname: f\nbody: |\n  bb.0:\n    {body}\n...\n"


def with_fixes(folder, mir, cpu, wave):
    Path(folder, "f.mir").write_text(mir)
    listing = harness.tool("llc-22", "-mtriple=amdgcn-amd-amdhsa", f"-mcpu={cpu}", f"-mattr=+wavefrontsize{wave}",
                           "-start-before=si-insert-waitcnts", Path(folder, "f.mir"), "-o", "-")
    return re.findall(r"(?m)^\t([a-z][^;\n]*)", listing)


def main(count):
    with tempfile.TemporaryDirectory() as folder:
        for cpu, wave in [("gfx1100", "32"), ("gfx1100", "64"), ("gfx1150", "64")]:
            false_alarms = true_alarms = 0
            for seed in range(count):
                lines = with_fixes(folder, program(random.Random(seed), wave), cpu, wave)
                said = verdict(folder, "\n".join(lines), cpu, wave)
                if said != "ok":
                    print(f"seed {seed}: {said}")
                    false_alarms += 1
                unfixed = [line for line in lines if not line.startswith("s_waitcnt_depctr")]
                true_alarms += "hazard" in verdict(folder, "\n".join(unfixed), cpu, wave)
            print(f"{cpu}, wave {wave}: {false_alarms} false alarms, {true_alarms} true ones")


if __name__ == "__main__":
    main(int(sys.argv[1]))
