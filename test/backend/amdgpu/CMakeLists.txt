# The programs that the tests in this folder run.

weft_add_compiler(machines-opt DEFS Inputs/more.def Inputs/bare.def Inputs/tiny.def DIALECTS low amdgpu BACKENDS amdgpu)
