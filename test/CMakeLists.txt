# Every test runs under lit; test/unit/*.test start the C programs beside them.
file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source IN LISTS unit_tests)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/unit)
  target_link_libraries(${name} PRIVATE weft_backend_amdgpu weft_driver weft_generator weft_private)
endforeach()

add_subdirectory(backend/amdgpu)
add_subdirectory(language)
add_subdirectory(pipeline)

# Debian keeps each release of LLVM in a folder of its own; any from 14 on will do.
file(GLOB llvm_roots /usr/lib/llvm-* /usr/local/opt/llvm /opt/homebrew/opt/llvm)
list(SORT llvm_roots COMPARE NATURAL ORDER DESCENDING)
find_program(WEFT_FILECHECK FileCheck PATHS ${llvm_roots} PATH_SUFFIXES bin)
find_program(WEFT_LIT NAMES lit llvm-lit lit.py NAMES_PER_DIR PATHS ${llvm_roots} PATH_SUFFIXES bin build/utils/lit)

if(WEFT_FILECHECK AND WEFT_LIT)
  file(REAL_PATH ${WEFT_FILECHECK} filecheck)
  cmake_path(GET filecheck PARENT_PATH llvm_tools)
  set(compiler "${CMAKE_C_COMPILER} ${CMAKE_C_FLAGS} -std=c17 -Wall -Wextra -Werror")
  configure_file(weft-lit.in ${PROJECT_BINARY_DIR}/weft-lit @ONLY FILE_PERMISSIONS
                 OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  add_test(NAME lit COMMAND ${PROJECT_BINARY_DIR}/weft-lit ${CMAKE_CURRENT_SOURCE_DIR})
else()
  message(STATUS "lit or FileCheck is missing, so the tests cannot run; ./dev test installs them")
endif()
