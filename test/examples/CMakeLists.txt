# The programs of docs/examples. test/package builds them as their users do, outside the checkout.
set(examples ${PROJECT_SOURCE_DIR}/docs/examples)
weft_add_compiler(poly-opt DEFS ${examples}/poly/poly.def DIALECTS func)
weft_add_compiler(polyc DEFS ${examples}/poly/poly.def ${examples}/poly/poly_to_c.def
                  SOURCES ${examples}/poly/poly_to_c.c BACKENDS c)

add_executable(embed ${examples}/embed/main.c ${examples}/embed/reduce.c)
weft_generate(embed ${examples}/embed/reduce.def)
target_link_libraries(embed PRIVATE Weft::weft)
set_target_properties(poly-opt polyc embed PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
