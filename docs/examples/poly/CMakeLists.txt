cmake_minimum_required(VERSION 3.21)
project(Poly LANGUAGES C)
find_package(Weft REQUIRED)
weft_add_compiler(poly-opt DEFS poly.def DIALECTS func)
enable_testing()
weft_add_tests(poly-opt test)

weft_add_compiler(polyc DEFS poly.def poly_to_c.def SOURCES poly_to_c.c BACKENDS c)
set_target_properties(polyc PROPERTIES EXCLUDE_FROM_ALL ON)
