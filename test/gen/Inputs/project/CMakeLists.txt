# Generates and compiles three dialects, with a weft-gen that is already built.
cmake_minimum_required(VERSION 3.21)
project(Incremental LANGUAGES C)
include(${WEFT_ROOT}/cmake/Weft.cmake)
add_executable(Weft::weft-gen IMPORTED)
set_target_properties(Weft::weft-gen PROPERTIES IMPORTED_LOCATION ${WEFT_BUILD}/bin/weft-gen)

add_library(dialects OBJECT)
target_include_directories(dialects PRIVATE ${WEFT_ROOT}/runtime/include)
weft_generate(dialects base.def user.def apart.def)
