find_package(PkgConfig)
if(PkgConfig_FOUND)
  pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
endif()
if(NOT CMOCKA_FOUND OR NOT NNREF_FORMATS)
  message(STATUS "The unit tests are left out: they need cmocka and libnnref-formats")
  return()
endif()

# Each unit/test_NAME.c is a program; the other sources there are shared among them.
file(GLOB programs CONFIGURE_DEPENDS unit/test_*.c)
file(GLOB shared CONFIGURE_DEPENDS unit/*.c)
list(FILTER shared EXCLUDE REGEX "/test_[^/]*$")
add_library(nnref_test_support STATIC ${shared})
nnref_set_flags(nnref_test_support)
target_compile_definitions(nnref_test_support PUBLIC _XOPEN_SOURCE=700 NNREF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(nnref_test_support PUBLIC nnref_formats_static PkgConfig::CMOCKA Threads::Threads m)
foreach(source ${programs})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  nnref_set_flags(${name})
  target_link_libraries(${name} PRIVATE nnref_test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
set_tests_properties(test_junk PROPERTIES COST 100) # the longest starts first, beside the others

add_library(nnref_tight_arena OBJECT ${PROJECT_SOURCE_DIR}/src/base/arena.c)
nnref_set_flags(nnref_tight_arena)
target_compile_definitions(nnref_tight_arena PRIVATE NNREF_ARENA_NO_SPARE_ROOM)
target_link_libraries(test_allocation PRIVATE nnref_tight_arena)
target_link_libraries(test_allocation_files PRIVATE nnref_tight_arena)
target_link_options(test_allocation_files PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)

# Built here for the warnings and the linter; the install test builds them as users do, and runs them.
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.c)
add_library(nnref_examples OBJECT ${examples})
nnref_set_flags(nnref_examples)

add_library(nnref_test_plugin MODULE cli/sut_plugin.c)
nnref_set_flags(nnref_test_plugin)
target_compile_definitions(nnref_test_plugin PRIVATE _XOPEN_SOURCE=700)

# Built here for the warnings and the linter; ./dev bits compiles them for each processor.
add_library(nnref_bits_digest OBJECT bits/digest.c bits/libm_calls.c)
nnref_set_flags(nnref_bits_digest)

# ./dev mutation links this with a rewritten validator.
add_library(nnref_mutation_trials STATIC mutation/mutants.c mutation/trials.c)
nnref_set_flags(nnref_mutation_trials)
target_link_libraries(nnref_mutation_trials PRIVATE nnref_test_support)

add_library(nnref_interrupter MODULE cli/interrupter.c)
nnref_set_flags(nnref_interrupter)
target_compile_definitions(nnref_interrupter PRIVATE _GNU_SOURCE)
target_link_libraries(nnref_interrupter PRIVATE ${CMAKE_DL_LIBS})

add_library(nnref_failing_memory OBJECT cli/failing_memory.c)
nnref_set_flags(nnref_failing_memory)
target_compile_definitions(nnref_failing_memory PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(nnref_failing_memory PRIVATE PkgConfig::JSONC)
foreach(name malloc calloc open_memstream json_object_new_object json_object_new_array_ext json_object_new_string)
  target_link_options(nnref_failing_memory INTERFACE LINKER:--wrap=${name})
endforeach()
nnref_add_program(nnref_cli_failing nnref nnref_commands_objects)
nnref_add_program(nnref_tosa_model_failing nnref-tosa-model nnref_tosa_model_objects)
foreach(program nnref_cli_failing nnref_tosa_model_failing)
  target_link_libraries(${program} PRIVATE nnref_failing_memory nnref_tight_arena)
endforeach()

add_subdirectory(fuzz)
