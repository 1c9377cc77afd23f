# The programs that the tests in this folder run.

weft_add_compiler(machines-opt DEFS Inputs/more.def Inputs/bare.def Inputs/tiny.def BACKENDS amdgpu)

add_executable(every-form asm/Inputs/every_form.c)
target_include_directories(every-form PRIVATE ${PROJECT_SOURCE_DIR}/backend)
target_link_libraries(every-form PRIVATE weft weft_private)
