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
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^s390")
    # In ISO mode, gcc would evaluate float expressions in double there.
    target_compile_options(${target} PRIVATE -fexcess-precision=fast)
  endif()
endfunction()

# An object library of every source in the named folders of src/, but for the stand-ins named without_*.c.
function(nnref_add_layers target)
  list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0/*.c")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  list(FILTER sources EXCLUDE REGEX "/without_[a-z]+\\.c$")
  add_library(${target} OBJECT ${sources})
  nnref_set_flags(${target})
endfunction()

# Lets the compiler vectorize loops with roots and conditions in these folders and files of src/. It changes no result,
# only errno and the exception flags, which nothing there reads.
function(nnref_vectorize)
  list(TRANSFORM ARGN REPLACE "^[a-z]+$" "\\0/*.c")
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/src/)
  file(GLOB_RECURSE sources ${ARGN})
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")
  endif()
endfunction()

# Targets NAME (shared) and NAME_static, installed with a .pc file. USES is the library of ours below this one. LINK
# holds linker flags, not imported targets, so that users of the installed package need not find anything themselves.
function(nnref_add_library name objects)
  cmake_parse_arguments(arg "" "USES;DESCRIPTION" "LINK" ${ARGN})
  add_library(${name} SHARED $<TARGET_OBJECTS:${objects}> $<TARGET_OBJECTS:nnref_base>)
  add_library(${name}_static STATIC $<TARGET_OBJECTS:${objects}>)
  set_target_properties(${name} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
  # The base layer is not exported, so each shared library has a copy. The static ones share the lowest one's.
  if(arg_USES)
    target_link_libraries(${name} PUBLIC ${arg_USES})
    target_link_libraries(${name}_static PUBLIC ${arg_USES}_static)
    set_target_properties(${name} PROPERTIES INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
  else()
    target_sources(${name}_static PRIVATE $<TARGET_OBJECTS:nnref_base>)
  endif()
  string(REPLACE "_" "-" file_name ${name})
  foreach(target ${name} ${name}_static)
    add_library(nnref::${target} ALIAS ${target})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(${target} PRIVATE ${arg_LINK})
  endforeach()
  if(NNREF_INSTALL)
    install(TARGETS ${name} ${name}_static EXPORT nnref)
    nnref_install_pc(${file_name} "${arg_DESCRIPTION}" "${arg_USES}" "${arg_LINK}")
  endif()
endfunction()

# Under the prefix /usr, the file names the system's folders, which the compiler and the loader search anyway. Anywhere
# else it finds the prefix from its own place, so that the tree may be moved, and gives programs an rpath. The prefix may
# be chosen as late as `cmake --install`, so both forms are made.
function(nnref_install_pc name description requires private_libs)
  list(JOIN private_libs " " private_libs)
  set(template ${PROJECT_SOURCE_DIR}/cmake/library.pc.in)

  foreach(folder LIBDIR INCLUDEDIR DATADIR)
    cmake_path(APPEND pc_${folder} /usr ${CMAKE_INSTALL_${folder}})
  endforeach()
  set(rpath "")
  configure_file(${template} pkgconfig/system/${name}.pc @ONLY)

  foreach(folder INCLUDEDIR DATADIR)
    file(RELATIVE_PATH path ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_${folder}})
    set(pc_${folder} "\${libdir}/${path}")
  endforeach()
  set(pc_LIBDIR "\${pcfiledir}/..")
  set(rpath " -Wl,-rpath,\${libdir}")
  configure_file(${template} pkgconfig/movable/${name}.pc @ONLY)

  string(CONFIGURE [[
    set(form movable)
    if(CMAKE_INSTALL_PREFIX STREQUAL "/usr")
      set(form system)
    endif()
    cmake_path(APPEND destination "${CMAKE_INSTALL_PREFIX}/" "@CMAKE_INSTALL_LIBDIR@" pkgconfig)
    file(INSTALL DESTINATION "${destination}" TYPE FILE FILES "@PROJECT_BINARY_DIR@/pkgconfig/${form}/@name@.pc")
    unset(destination)]] code @ONLY)
  install(CODE "${code}")
endfunction()
