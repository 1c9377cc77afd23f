# The programs of docs/examples. test/package builds them as their users do, outside the checkout.
set(examples ${PROJECT_SOURCE_DIR}/docs/examples)
weft_add_compiler(poly-opt DEFS ${examples}/poly/poly.def DIALECTS func)

add_executable(embed ${examples}/embed/main.c ${examples}/embed/reduce.c)
weft_generate(embed ${examples}/embed/reduce.def)
target_link_libraries(embed PRIVATE Weft::weft)
set_target_properties(poly-opt embed PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
