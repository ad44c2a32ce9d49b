cmake_minimum_required(VERSION 3.20)
file(STRINGS include/nnref/types.h version_line REGEX "^#define NNREF_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(nnref VERSION ${version} LANGUAGES C DESCRIPTION "A reference for neural-network tensor operators")

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(top_level ON)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
else()
  set(top_level OFF)
endif()

option(NNREF_FORMATS "Build libnnref-formats and the commands (needs libyaml and json-c)" ON)
option(NNREF_TESTS "Build the tests, if cmocka is there" ${top_level})
option(NNREF_INSTALL "Take part in cmake --install" ${top_level})
option(NNREF_OPENMP "Use threads, if the compiler has OpenMP" ON)
option(NNREF_WERROR "Treat warnings as errors" OFF)

include(GNUInstallDirs)
include(cmake/Libraries.cmake)

set(openmp_flags "")
if(NNREF_OPENMP)
  find_package(OpenMP COMPONENTS C)
endif()

nnref_add_layers(nnref_base base)
nnref_add_layers(nnref_objects core validate reference tuned ops graph compare)
if(NNREF_OPENMP AND OpenMP_C_FOUND)
  target_link_libraries(nnref_objects PRIVATE OpenMP::OpenMP_C)
  set(openmp_flags ${OpenMP_C_FLAGS})
endif()
nnref_add_library(nnref nnref_objects DESCRIPTION ${PROJECT_DESCRIPTION} LINK ${openmp_flags} -lm)

if(NNREF_FORMATS)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
  pkg_check_modules(JSONC REQUIRED IMPORTED_TARGET json-c)

  nnref_add_layers(nnref_formats_objects formats)
  target_compile_definitions(nnref_formats_objects PRIVATE _XOPEN_SOURCE=700)
  target_link_libraries(nnref_formats_objects PRIVATE PkgConfig::YAML PkgConfig::JSONC)
  nnref_add_library(nnref_formats nnref_formats_objects DESCRIPTION "Case, graph and tensor files for nnref"
                    USES nnref LINK ${YAML_LDFLAGS} ${JSONC_LDFLAGS} -lm)

  include(cmake/Commands.cmake)
endif()

if(NNREF_INSTALL)
  include(cmake/Install.cmake)
endif()

if(NNREF_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
