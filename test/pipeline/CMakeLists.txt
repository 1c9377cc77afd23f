# A compiler with passes that show what the pass manager does.
weft_add_compiler(probe-opt DEFS Inputs/probe.def SOURCES Inputs/probe.c Inputs/survey.c DIALECTS arith cf low amdgpu)
target_link_libraries(probe-opt PRIVATE weft_private)
