# What `cmake --install` and `cpack` deliver, besides the tools. No installed file holds the prefix, so it can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The tools look for these from where they are, so neither folder can be chosen.
set(defs_folder share/weft/defs)
install(DIRECTORY defs/ DESTINATION ${defs_folder})

# Generated headers include each other by bare name, as they do those of a user's dialects.
set(dialects_folder ${CMAKE_INSTALL_INCLUDEDIR}/weft/dialects)
install(DIRECTORY runtime/include/ TYPE INCLUDE)
install(DIRECTORY ${PROJECT_BINARY_DIR}/weft_dialects.generated/ DESTINATION ${dialects_folder}
        FILES_MATCHING PATTERN *.h)
install(TARGETS weft weft_shared EXPORT WeftTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${dialects_folder})

# ---- find_package

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Weft)
set(staged ${PROJECT_BINARY_DIR}/package)
configure_package_config_file(cmake/WeftConfig.cmake.in ${staged}/WeftConfig.cmake
                              INSTALL_DESTINATION ${package_folder} PATH_VARS defs_folder)
write_basic_package_version_file(${staged}/WeftConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT WeftTargets NAMESPACE Weft:: DESTINATION ${package_folder})
install(FILES ${staged}/WeftConfig.cmake ${staged}/WeftConfigVersion.cmake cmake/Weft.cmake cmake/main.c.in
              cmake/lit.cfg.py DESTINATION ${package_folder})

# ---- pkg-config

file(RELATIVE_PATH prefix_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" prefix_from_pc ${prefix_from_pc})
file(RELATIVE_PATH libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/weft.pc.in ${staged}/weft.pc @ONLY)
install(FILES ${staged}/weft.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# ---- cpack, which a project that contains Weft sets up for itself

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_NAME weft)
  set(CPACK_PACKAGE_FILE_NAME weft-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
  set(CPACK_PACKAGE_CONTACT "The Weft maintainers" CACHE STRING "The Maintainer field of the .deb")
  set(CPACK_PACKAGE_DESCRIPTION "weft-gen turns .def files, which describe ops, types and attributes, into C
tables for a small runtime. This package has the tools, the libraries, their
headers and the standard dialects.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6-dev | libc-dev")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc | c-compiler, cmake (>= 3.21), make | ninja-build")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "llvm-14-tools, pkg-config")
  include(CPack)
endif()
