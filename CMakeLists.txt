cmake_minimum_required(VERSION 3.21)
project(Weft VERSION 1.0.0 DESCRIPTION "Makes MLIR-compatible compilers out of declarations" LANGUAGES C)

option(WEFT_WERROR "Treat compiler warnings as errors" OFF)
option(WEFT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(WEFT_INSTALL "Install and package Weft" ${PROJECT_IS_TOP_LEVEL})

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
# Nothing here unwinds its stack. To debug or profile, build RelWithDebInfo.
add_compile_options($<$<CONFIG:Release,MinSizeRel>:-fno-asynchronous-unwind-tables>)

find_package(Threads REQUIRED)
find_package(BISON 3.6 REQUIRED)
find_program(RE2C_EXECUTABLE re2c REQUIRED)
include(cmake/Weft.cmake)

# The two libraries are made of the same objects. These are position-independent, but with calls that may still be
# inlined, and are in sections that a program can leave out.
add_library(weft STATIC)
add_library(weft_shared SHARED)

# Adds a layer of the libraries, of the C files in some folders. It sees the headers of the layers that it links.
function(weft_library name)
  list(TRANSFORM ARGN APPEND /*.c OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_library(${name} OBJECT ${sources})
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${name} PRIVATE -fno-semantic-interposition -ffunction-sections -fdata-sections)
  target_link_libraries(${name} PRIVATE weft_private)
  foreach(library IN ITEMS weft weft_shared)
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:${name}>)
  endforeach()
endfunction()

# Makes a program one of those that are installed, and lets others call it Weft::<target>.
function(weft_export_tool target)
  add_executable(Weft::${target} ALIAS ${target})
  if(WEFT_INSTALL)
    install(TARGETS ${target} EXPORT WeftTargets DESTINATION bin)
  endif()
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
weft_library(weft_engines runtime/support runtime/ir runtime/text runtime/verify runtime/rewrite runtime/convert)
target_include_directories(weft_engines PUBLIC runtime/include)
target_link_libraries(weft_engines PUBLIC Threads::Threads)
weft_lexer(weft_engines runtime/text/lexer)

# The generator builds their tables.
weft_library(weft_generator gen/syntax gen/model gen/instance gen/emit gen/load)
weft_lexer(weft_generator gen/syntax/lexer)
bison_target(grammar gen/syntax/grammar.y ${PROJECT_BINARY_DIR}/gen/syntax/grammar.c
             DEFINES_FILE ${PROJECT_BINARY_DIR}/gen/syntax/grammar.h COMPILE_FLAGS "-Wall -Werror")
target_sources(weft_generator PRIVATE ${BISON_grammar_OUTPUTS})
target_include_directories(weft_generator PUBLIC gen PRIVATE ${PROJECT_BINARY_DIR}/gen)
target_link_libraries(weft_generator PUBLIC weft_engines)
target_compile_options(weft_generator PRIVATE $<$<CONFIG:Release>:-Os>) # every compiler carries it, for --load

# What command-line tools share. It prints, so the library leaves it alone.
weft_library(weft_tool runtime/tool)
target_link_libraries(weft_tool PUBLIC weft_engines)

# The tools find the standard .def files at the same place in the build tree as in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/weft)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/defs ${PROJECT_BINARY_DIR}/share/weft/defs SYMBOLIC)

add_executable(weft-gen gen/main.c)
target_link_libraries(weft-gen PRIVATE weft_generator weft_tool weft_engines weft_private)
weft_export_tool(weft-gen)

# The standard dialects: their tables and hooks.
set(WEFT_STANDARD_DEFS builtin func cf ub arith scf memref tensor dlti boundaries buffers transform llvm emitc spirv
    target low amdgpu/amdgpu)
list(TRANSFORM WEFT_STANDARD_DEFS REPLACE ".+" "defs/\\0.def")
weft_library(weft_dialects runtime/dialects runtime/passes)
weft_generate(weft_dialects ${WEFT_STANDARD_DEFS})
target_link_libraries(weft_dialects PUBLIC weft_engines)

weft_library(weft_driver runtime/driver)
target_link_libraries(weft_driver PUBLIC weft_dialects weft_generator weft_tool)

# Adds a back end, of the C files in some FOLDERS and the tables of some DEFS. One that is SMALL is compiled for size.
function(weft_backend name)
  cmake_parse_arguments(PARSE_ARGV 1 given SMALL "" "FOLDERS;DEFS")
  set(target weft_backend_${name})
  weft_library(${target} ${given_FOLDERS})
  weft_generate(${target} ${given_DEFS})
  target_include_directories(${target} PUBLIC backend)
  target_link_libraries(${target} PUBLIC weft_dialects)
  if(given_SMALL)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Os>)
  endif()
endfunction()

weft_backend(amdgpu FOLDERS backend/amdgpu/mc backend/amdgpu/object backend/amdgpu/asm backend/amdgpu/codegen
             DEFS defs/codegen.def)
weft_backend(c SMALL FOLDERS backend/c DEFS defs/to_emitc.def defs/to_emitc/c11.def)
weft_backend(llvm SMALL FOLDERS backend/llvm DEFS defs/to_llvm.def)
weft_backend(spirv SMALL FOLDERS backend/spirv DEFS defs/to_spirv.def)

# Little time is spent in these folders, so they are compiled for size.
file(GLOB cold_sources CONFIGURE_DEPENDS runtime/driver/*.c runtime/tool/*.c backend/amdgpu/object/*.c)
set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-Os>)

foreach(library IN ITEMS weft weft_shared)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME weft)
  target_compile_features(${library} INTERFACE c_std_11)
  target_include_directories(${library} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/runtime/include>
                                                  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/weft_dialects.generated>)
  target_link_libraries(${library} PRIVATE Threads::Threads)
endforeach()
set_target_properties(weft PROPERTIES WEFT_DEFS ${PROJECT_SOURCE_DIR}/defs)
# Sources stay compatible, but each minor version may change the layout of the tables.
set_target_properties(weft_shared PROPERTIES EXPORT_NAME shared VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
                      EXCLUDE_FROM_ALL $<NOT:$<BOOL:${WEFT_INSTALL}>>)
add_library(Weft::weft ALIAS weft)
add_library(Weft::shared ALIAS weft_shared)

weft_add_compiler(weft-opt DIALECTS func cf ub arith scf memref tensor dlti boundaries buffers transform llvm emitc
                  spirv low amdgpu BACKENDS amdgpu llvm c spirv)
weft_export_tool(weft-opt)

add_executable(weft-mc backend/amdgpu/tools/weft_mc.c)
target_include_directories(weft-mc PRIVATE backend)
target_link_libraries(weft-mc PRIVATE weft weft_private)
_weft_link_lean(weft-mc)
weft_export_tool(weft-mc)

# The simulator needs libm and 128-bit integers, so it is no part of the libraries.
file(GLOB simulator_sources CONFIGURE_DEPENDS backend/amdgpu/sim/*.c)
add_library(weft_simulator STATIC ${simulator_sources})
target_include_directories(weft_simulator PUBLIC backend)
target_compile_options(weft_simulator PRIVATE -ffp-contract=off)
target_link_libraries(weft_simulator PUBLIC weft weft_private m)

file(GLOB run_sources CONFIGURE_DEPENDS backend/amdgpu/tools/run/*.c)
add_library(weft_run_arguments STATIC ${run_sources})
target_link_libraries(weft_run_arguments PUBLIC weft_simulator)

add_executable(weft-run backend/amdgpu/tools/weft_run.c)
target_link_libraries(weft-run PRIVATE weft_run_arguments)
_weft_link_lean(weft-run)
weft_export_tool(weft-run)

set(documented ${WEFT_STANDARD_DEFS} defs/codegen.def defs/to_emitc.def defs/to_llvm.def defs/to_spirv.def)
list(TRANSFORM documented PREPEND ${PROJECT_SOURCE_DIR}/)
add_custom_target(weft-reference VERBATIM COMMENT "Writing the reference pages to ${PROJECT_BINARY_DIR}/reference"
  COMMAND weft-gen --emit=docs -o ${PROJECT_BINARY_DIR}/reference ${documented})

if(WEFT_INSTALL)
  include(cmake/Install.cmake)
endif()

if(WEFT_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
