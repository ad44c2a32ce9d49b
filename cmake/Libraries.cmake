# Helpers that give every target the same flags, and every library a shared and a static form.

function(nnref_set_flags target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
                                             C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    # A fused multiply-add or fast math would change result bits.
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-fast-math -Wall -Wextra -Wpedantic -Wshadow -Wvla
                           -Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers
                           $<$<BOOL:${NNREF_WERROR}>:-Werror>)
  endif()
endfunction()

# An object library of every source in the named folders of src/.
function(nnref_add_layers target)
  list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0/*.c")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${target} OBJECT ${sources})
  nnref_set_flags(${target})
endfunction()

# Targets NAME (shared) and NAME_static. Each has a private copy of the base layer.
function(nnref_add_library name objects)
  cmake_parse_arguments(arg "" "" "LINK" ${ARGN})
  add_library(${name} SHARED $<TARGET_OBJECTS:${objects}> $<TARGET_OBJECTS:nnref_base>)
  add_library(${name}_static STATIC $<TARGET_OBJECTS:${objects}> $<TARGET_OBJECTS:nnref_base>)
  set_target_properties(${name} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
  string(REPLACE "_" "-" file_name ${name})
  foreach(target ${name} ${name}_static)
    add_library(nnref::${target} ALIAS ${target})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(${target} PRIVATE ${arg_LINK})
  endforeach()
endfunction()
