# A compiler with a small target, and a pass that shows what the conversion framework does.
weft_add_compiler(tiny-opt DEFS Inputs/tiny.def Inputs/to_tiny.def SOURCES Inputs/to_tiny.c DIALECTS ub)
