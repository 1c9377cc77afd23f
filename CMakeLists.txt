cmake_minimum_required(VERSION 3.21)
project(Weft VERSION 0.1.0 LANGUAGES C)

option(WEFT_WERROR "Treat compiler warnings as errors" OFF)
option(WEFT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug, RelWithDebInfo or MinSizeRel" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
                    $<$<BOOL:${WEFT_WERROR}>:-Werror>)

find_package(Threads REQUIRED)
find_package(BISON 3.6 REQUIRED)
find_program(RE2C_EXECUTABLE re2c REQUIRED)
include(cmake/Weft.cmake)

# Adds a static library of the C files in some folders.
function(weft_library name)
  list(TRANSFORM ARGN APPEND /*.c OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PRIVATE weft_private)
endfunction()

# Adds the lexer that re2c makes of `path`.re to a target.
function(weft_lexer target path)
  set(output ${PROJECT_BINARY_DIR}/${path}.c)
  cmake_path(GET output PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(
    OUTPUT ${output} DEPENDS ${path}.re WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM
    COMMAND ${RE2C_EXECUTABLE} -W -Werror --no-generation-date -o ${output} ${path}.re)
  target_sources(${target} PRIVATE ${output})
endfunction()

# What Weft's own code sees, and its users' does not.
add_library(weft_private INTERFACE)
target_include_directories(weft_private INTERFACE runtime)
target_compile_definitions(weft_private INTERFACE _XOPEN_SOURCE=700 WEFT_VERSION="${PROJECT_VERSION}")

# The engines need no generated code.
weft_library(weft_engines runtime/support runtime/ir runtime/text runtime/verify runtime/rewrite)
target_include_directories(weft_engines PUBLIC runtime/include)
target_link_libraries(weft_engines PUBLIC Threads::Threads)
weft_lexer(weft_engines runtime/text/lexer)

# The generator builds their tables.
weft_library(weft_generator gen/syntax gen/model gen/emit gen/load)
weft_lexer(weft_generator gen/syntax/lexer)
bison_target(grammar gen/syntax/grammar.y ${PROJECT_BINARY_DIR}/gen/syntax/grammar.c
             DEFINES_FILE ${PROJECT_BINARY_DIR}/gen/syntax/grammar.h COMPILE_FLAGS "-Wall -Werror")
target_sources(weft_generator PRIVATE ${BISON_grammar_OUTPUTS})
target_include_directories(weft_generator PUBLIC gen PRIVATE ${PROJECT_BINARY_DIR}/gen)
target_link_libraries(weft_generator PUBLIC weft_engines)

# What command-line tools share. It prints, so the library leaves it alone.
weft_library(weft_tool runtime/tool)
target_link_libraries(weft_tool PUBLIC weft_engines)

# The tools find the standard .def files at the same place in the build tree as in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/weft)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/defs ${PROJECT_BINARY_DIR}/share/weft/defs SYMBOLIC)

add_executable(weft-gen gen/main.c)
target_link_libraries(weft-gen PRIVATE weft_generator weft_tool weft_private)

# The standard dialects: their tables and hooks.
set(WEFT_STANDARD_DEFS defs/builtin.def defs/func.def defs/cf.def defs/ub.def defs/arith.def defs/scf.def
    defs/memref.def defs/tensor.def defs/dlti.def defs/boundaries.def defs/target.def
                       defs/low.def defs/amdgpu/amdgpu.def)
weft_library(weft_dialects runtime/dialects runtime/passes)
weft_generate(weft_dialects ${WEFT_STANDARD_DEFS})
target_link_libraries(weft_dialects PUBLIC weft_engines)

weft_library(weft_driver runtime/driver)
target_link_libraries(weft_driver PUBLIC weft_dialects weft_generator weft_tool)

weft_library(weft_backend_amdgpu backend/amdgpu)
target_include_directories(weft_backend_amdgpu PUBLIC backend)
target_link_libraries(weft_backend_amdgpu PUBLIC weft_dialects)

weft_add_compiler(weft-opt DIALECTS func cf ub arith scf memref tensor dlti boundaries low amdgpu BACKENDS amdgpu)

list(TRANSFORM WEFT_STANDARD_DEFS PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE documented)
add_custom_target(weft-reference VERBATIM COMMENT "Writing the reference pages to ${PROJECT_BINARY_DIR}/reference"
  COMMAND weft-gen --emit=docs -o ${PROJECT_BINARY_DIR}/reference ${documented})

if(WEFT_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
