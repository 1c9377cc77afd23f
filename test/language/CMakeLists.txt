# A compiler for the dialects in Inputs/, and a program that calls the C that is generated for them.
set(defs Inputs/kit.def Inputs/test.def)
weft_add_compiler(weft-test-opt DEFS ${defs} SOURCES Inputs/hooks.c DIALECTS arith)

add_executable(generated-api Inputs/generated_api.c Inputs/hooks.c)
weft_generate(generated-api ${defs})
target_include_directories(generated-api PRIVATE ../unit)
target_link_libraries(generated-api PRIVATE weft_internals)
