# What is installed beside the libraries and their .pc files, which nnref_add_library() sees to.
include(CMakePackageConfigHelpers)

file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/nnref/*.h)
if(NNREF_FORMATS)
  install(TARGETS nnref_cli nnref_tosa_model)
  include(cmake/ManPages.cmake)
else()
  list(FILTER headers EXCLUDE REGEX "/formats\\.h$")
endif()
install(FILES ${headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/nnref)
install(DIRECTORY specs DESTINATION ${CMAKE_INSTALL_DATADIR}/nnref)
install(FILES LICENSE README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN __pycache__ EXCLUDE PATTERN obj_dir EXCLUDE)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/nnref)
write_basic_package_version_file(nnrefConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT nnref NAMESPACE nnref:: FILE nnrefConfig.cmake DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/nnrefConfigVersion.cmake DESTINATION ${package_folder})

if(top_level AND NNREF_FORMATS)
  include(cmake/Package.cmake)
endif()
