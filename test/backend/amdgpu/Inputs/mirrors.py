"""Writes a kernel that has each subtraction and comparison twice: with a scalar second source, which makes the compiler
swap the sources, and with a vector one, which does not. Each lane stores the bits in which any two answers differ.

As integers and as floats of each width, the lanes have values below, at and above the scalar, and NaNs.
"""

V, MASK = "reg<amdgpu.vgpr>", "reg<amdgpu.sgpr x2>"
ORDERS = "lt eq le gt ge".split()
FLOAT_RELATIONS = ORDERS + "f lg o u nge nlg ngt nle neq nlt t".split()
COMPARISONS = [f"v_cmp_{relation}_{kind}{bits}" for bits in (16, 32, 64) for kind in "fiu"
               for relation in (FLOAT_RELATIONS if kind == "f" else ORDERS + ["ne"])]
SUBTRACTIONS = [f"v_sub{rev}_{kind}" for rev in ("", "rev") for kind in ("f16", "f32", "nc_u32")]

print(f"""low.kernel.def schedule(locked) target<amdgpu.rdna3.core>(@gfx1100)
    workgroup_size(128, 1, 1) @kernel() asm {{
  %id = live_in<amdgpu.workitem_id.x> : {V}
  %out = resource<hal_binding> {{index = 0, source_type = hal.buffer}} : {MASK}
  %zero = v_mov_b32 0
  %one = v_mov_b32 1
  %stride = v_mov_b32 0x100010
  %step = v_mul_lo_u32 %id, %stride
  %x = v_add_u32_lit %step, 0x7a007a00
  %s = s_mov_b32 0x7b007b00
  %v = v_mov_b32 0x7b007b00
  %wrong0 = v_mov_b32 0""")
for name, word in ("x", V), ("s", "reg<amdgpu.sgpr>"), ("v", V):
    print(f"  %{name}{name} = concat(%{name}, %{name}) : ({word}, {word}) -> {word[:-1]} x2>")
for i, mnemonic in enumerate(COMPARISONS + SUBTRACTIONS):
    words = 2 if mnemonic.endswith("64") else 1
    for second in "sv":
        print(f"  %{second}_{i} = {mnemonic} %{'x' * words}, %{second * words}")
        if mnemonic in COMPARISONS:
            print(f"  %{second}{i} = v_cndmask_b32 %zero, %one, %{second}_{i}")
        else:
            print(f"  %{second}{i} = v_and_b32_lit %{second}_{i}, {0xffff if mnemonic.endswith('16') else -1}")
    print(f"  %differs{i} = v_xor_b32 %s{i}, %v{i}\n  %wrong{i + 1} = v_or_b32 %wrong{i}, %differs{i}")
print(f"  %at = v_lshlrev_b32_src0_inline %id, 2\n  global_store_b32_saddr %at, %wrong{i + 1}, %out\n  return\n}}")
