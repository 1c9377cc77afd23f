# The C client of each release; see docs/compatibility.md.
add_executable(client-1.0 Inputs/1.0/client.c)
weft_generate(client-1.0 Inputs/1.0/stock.def)
target_link_libraries(client-1.0 PRIVATE Weft::weft)
set_target_properties(client-1.0 PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
