# The programs that the tests in this folder run.
add_executable(amdgpu-forms Inputs/forms.c)
target_link_libraries(amdgpu-forms PRIVATE weft_internals)

weft_add_compiler(machines-opt DEFS Inputs/more.def Inputs/bare.def Inputs/tiny.def DIALECTS low amdgpu BACKENDS amdgpu)
