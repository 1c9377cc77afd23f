# Each NAME_fuzzer.c is a target; see fuzz.h. The other C files here are shared, except the two that drive them.
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.c)
file(GLOB shared_sources CONFIGURE_DEPENDS *.c)
list(FILTER shared_sources EXCLUDE REGEX "(_fuzzer|/replay|/libfuzzer)\\.c$")
add_library(weft_fuzz STATIC ${shared_sources})
target_link_libraries(weft_fuzz PUBLIC weft_internals weft_run_arguments)
target_compile_definitions(weft_fuzz PUBLIC WEFT_DEFS="${PROJECT_SOURCE_DIR}/defs")

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
if(CMAKE_C_FLAGS MATCHES "-fsanitize=fuzzer")
  foreach(source IN LISTS fuzzers)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source} libfuzzer.c)
    target_link_libraries(${name} PRIVATE weft_fuzz -fsanitize=fuzzer)
  endforeach()
  return()
endif()

# Without libFuzzer, one program has all the targets.
set(targets)
foreach(source IN LISTS fuzzers)
  string(REGEX REPLACE ".*/(.*)_fuzzer.c" "\\1" name ${source})
  set_source_files_properties(${source} PROPERTIES COMPILE_DEFINITIONS LLVMFuzzerTestOneInput=fuzz_${name})
  string(APPEND targets "TARGET(${name})")
endforeach()
set_source_files_properties(replay.c PROPERTIES COMPILE_DEFINITIONS FUZZ_TARGETS=${targets})
add_executable(replay replay.c ${fuzzers})
target_link_libraries(replay PRIVATE weft_fuzz)

# Nothing here calls it, but it is compiled so that it is linted.
target_sources(weft_fuzz PRIVATE libfuzzer.c)
