add_executable(memory-test main.c assembler.c driver.c generator.c library.c)
target_link_libraries(memory-test PRIVATE weft_internals)
