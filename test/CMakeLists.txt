# What a test program links to see inside the library.
add_library(weft_internals INTERFACE)
target_include_directories(weft_internals INTERFACE ../gen ../backend)
target_link_libraries(weft_internals INTERFACE weft weft_private)

# Every test runs under lit; test/unit/*.test start the C programs beside them.
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS unit_tests)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/unit)
  target_link_libraries(${name} PRIVATE weft_internals)
endforeach()

add_subdirectory(backend/amdgpu)
add_subdirectory(examples)
add_subdirectory(frozen)
add_subdirectory(fuzz)
add_subdirectory(language)
add_subdirectory(memory)
add_subdirectory(pipeline)
add_subdirectory(convert)

_weft_find_lit(llvm_tools)
if(llvm_tools)
  configure_file(weft-lit.in ${PROJECT_BINARY_DIR}/weft-lit @ONLY FILE_PERMISSIONS
                 OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  add_test(NAME lit COMMAND ${PROJECT_BINARY_DIR}/weft-lit ${CMAKE_CURRENT_SOURCE_DIR})
else()
  message(STATUS "lit or FileCheck is missing, so the tests cannot run; ./dev test installs them")
endif()
