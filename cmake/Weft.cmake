# The functions that turn .def files into a compiler, and test it. They use the targets Weft::weft-gen and Weft::weft,
# which come from find_package or from Weft's own CMakeLists.txt.
cmake_policy(VERSION 3.21...3.25)

# weft_generate(<target> <def>...)
#
# Adds the tables of some .def files to a target, and lets it and its users include `<dialect>.def.h`. A file is
# generated again when it, or one that it imports or includes, changes.
function(weft_generate target)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}.generated)
  foreach(def IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH def NORMALIZE)
    _weft_dialect_name(name ${def})
    set(stem ${folder}/${name}.def)
    add_custom_command(
      OUTPUT ${stem}.c ${stem}.h DEPENDS ${def} Weft::weft-gen DEPFILE ${stem}.d VERBATIM
      COMMAND Weft::weft-gen ${def} --emit=c -o ${folder} --depfile=${stem}.d
      COMMENT "Generating the ${name} dialect")
    target_sources(${target} PRIVATE ${stem}.c ${stem}.h)
  endforeach()
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${folder}>)
endfunction()

# weft_add_compiler(<name> [DEFS <def>...] [SOURCES <file>...] [DIALECTS <name>...] [BACKENDS <name>...])
#
# Adds an executable with weft-opt's command line. It knows the dialects of DEFS, whose hooks are in SOURCES, the
# standard DIALECTS, and all that these import.
function(weft_add_compiler name)
  cmake_parse_arguments(PARSE_ARGV 1 given "" "" "DEFS;SOURCES;DIALECTS;BACKENDS")
  if(given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "weft_add_compiler: unknown arguments: ${given_UNPARSED_ARGUMENTS}")
  endif()
  set(dialects builtin ${given_DIALECTS})
  foreach(part IN ITEMS defs folders declarations dialect_list backend_list folder_list)
    set(${part} "")
  endforeach()
  foreach(def IN LISTS given_DEFS)
    cmake_path(ABSOLUTE_PATH def NORMALIZE)
    cmake_path(GET def PARENT_PATH folder)
    _weft_dialect_name(dialect ${def})
    list(APPEND dialects ${dialect})
    list(APPEND defs ${def})
    list(APPEND folders ${folder})
  endforeach()

  # For --load. Weft's own programs find the standard files from where they are.
  if(NOT PROJECT_NAME STREQUAL Weft)
    get_target_property(standard Weft::weft WEFT_DEFS)
    list(APPEND folders ${standard})
  endif()
  list(REMOVE_DUPLICATES folders)
  foreach(folder IN LISTS folders)
    string(REGEX REPLACE "[\\\"?]" "\\\\\\0" folder "${folder}")
    string(APPEND folder_list "\"${folder}\", ")
  endforeach()
  foreach(dialect IN LISTS dialects)
    string(APPEND declarations "extern const weft_dialect_info weft_${dialect}_dialect;\n")
    string(APPEND dialect_list "&weft_${dialect}_dialect, ")
  endforeach()
  foreach(backend IN LISTS given_BACKENDS)
    string(APPEND declarations "extern const weft_backend weft_${backend}_backend;\n")
    string(APPEND backend_list "&weft_${backend}_backend, ")
  endforeach()
  set(main ${CMAKE_CURRENT_BINARY_DIR}/${name}.generated/main.c)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/main.c.in ${main} @ONLY)

  add_executable(${name} ${main} ${given_SOURCES})
  weft_generate(${name} ${given_DEFS})
  target_link_libraries(${name} PRIVATE Weft::weft)
  _weft_link_lean(${name})
  if(defs)
    set(objects "$<FILTER:$<TARGET_OBJECTS:${name}>,EXCLUDE,\\.def\\.c\\.o(bj)?$>")
    add_custom_command(TARGET ${name} PRE_LINK VERBATIM COMMAND_EXPAND_LISTS
                       COMMAND Weft::weft-gen ${defs} "--hooks-in=$<JOIN:${objects},;--hooks-in=>")
  endif()
endfunction()

# weft_add_tests(<target> <folder>)
#
# Adds a test for ctest, with the target's name, that runs lit on the .mlir and .test files of a folder. Their RUN lines
# find the target's program, Weft's tools, FileCheck and `not`.
function(weft_add_tests target folder)
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  if(NOT IS_DIRECTORY ${folder})
    message(FATAL_ERROR "weft_add_tests: there is no folder ${folder}")
  endif()
  _weft_find_lit(llvm_tools)
  if(NOT llvm_tools)
    message(WARNING "The tests of ${target} will fail, as lit or FileCheck is missing. Install them (Debian's package "
                    "is llvm-14-tools, or a later one), or set WEFT_LIT and WEFT_FILECHECK.")
  endif()
  set(suite ${CMAKE_CURRENT_BINARY_DIR}/${target}.tests)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/lit.cfg.py ${suite}/lit.cfg.py COPYONLY)
  add_test(NAME ${target} COMMAND ${WEFT_LIT} --verbose ${suite} -Dname=${target} -Dtests=${folder}
           -Dpath=$<TARGET_FILE_DIR:${target}>:$<TARGET_FILE_DIR:Weft::weft-gen>:${llvm_tools})
endfunction()

# Tables are mostly pointers. In a position-independent program each has a relocation, which triples its size and makes
# every start write to every page, so a program has a fixed address unless it is asked to be that.
function(_weft_link_lean target)
  set(may_move $<BOOL:$<TARGET_PROPERTY:POSITION_INDEPENDENT_CODE>>)
  target_link_options(${target} PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--gc-sections;$<$<NOT:${may_move}>:-no-pie>>")
endfunction()

# Finds WEFT_LIT and WEFT_FILECHECK. The result is the folder of FileCheck and `not`, or is empty if either is missing.
function(_weft_find_lit result)
  # Debian keeps each release of LLVM in a folder of its own; any from 14 on will do.
  file(GLOB roots /usr/lib/llvm-* /usr/local/opt/llvm /opt/homebrew/opt/llvm)
  list(SORT roots COMPARE NATURAL ORDER DESCENDING)
  find_program(WEFT_FILECHECK FileCheck PATHS ${roots} PATH_SUFFIXES bin)
  find_program(WEFT_LIT NAMES lit llvm-lit lit.py NAMES_PER_DIR PATHS ${roots} PATH_SUFFIXES bin build/utils/lit)
  set(folder "")
  if(WEFT_FILECHECK AND WEFT_LIT)
    file(REAL_PATH ${WEFT_FILECHECK} filecheck)
    cmake_path(GET filecheck PARENT_PATH folder)
  endif()
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()

# Generated files are named after their dialect, which has to be known before weft-gen has run.
function(_weft_dialect_name result def)
  set(pattern "(^|[^/ \t])[ \t]*dialect[ \t]+([A-Za-z0-9_]+)[ \t]*[;:]")
  file(STRINGS ${def} line REGEX "${pattern}" LIMIT_COUNT 1 ENCODING UTF-8)
  string(REPLACE "\\;" ";" line "${line}")
  if(NOT line MATCHES "${pattern}")
    message(FATAL_ERROR "${def} has no line `dialect NAME;`")
  endif()
  set(${result} ${CMAKE_MATCH_2} PARENT_SCOPE)
endfunction()
