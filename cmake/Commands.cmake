# The executables, and the two layers that they share with the Python package. The sources directly in src/cli are
# shared; each program has a folder of its own.
find_package(Threads REQUIRED)

nnref_add_layers(nnref_harness_objects harness report)
add_library(nnref_harness STATIC $<TARGET_OBJECTS:nnref_harness_objects>)
target_link_libraries(nnref_harness PUBLIC nnref_formats_static PkgConfig::JSONC Threads::Threads m ${CMAKE_DL_LIBS})

file(GLOB shared_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/cli/*.c)
add_library(nnref_cli_objects OBJECT ${shared_sources})
nnref_set_flags(nnref_cli_objects)
nnref_add_layers(nnref_commands_objects cli/commands)
nnref_add_layers(nnref_tosa_model_objects cli/tosa_model)
target_sources(nnref_tosa_model_objects PRIVATE ${PROJECT_SOURCE_DIR}/src/formats/tensors/without_zip.c)
foreach(objects nnref_harness_objects nnref_cli_objects nnref_commands_objects nnref_tosa_model_objects)
  target_compile_definitions(${objects} PRIVATE _XOPEN_SOURCE=700)
  target_link_libraries(${objects} PRIVATE PkgConfig::JSONC Threads::Threads)
endforeach()

function(nnref_add_program target file_name objects)
  add_executable(${target} $<TARGET_OBJECTS:${objects}> $<TARGET_OBJECTS:nnref_cli_objects>)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name})
  target_link_libraries(${target} PRIVATE nnref_harness)
endfunction()

nnref_add_program(nnref_cli nnref nnref_commands_objects)
nnref_add_program(nnref_tosa_model nnref-tosa-model nnref_tosa_model_objects)

# It starts once for each of thousands of small tests. At a fixed address, its tables need no relocating.
include(CheckPIESupported)
check_pie_supported()
set_target_properties(nnref_tosa_model PROPERTIES POSITION_INDEPENDENT_CODE OFF)
