include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_DATADIR}/cmake/impulse)
write_basic_package_version_file(impulse-config-version.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

install(DIRECTORY include/impulse TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/impulse)
install(TARGETS impulse EXPORT impulse-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT impulse-targets NAMESPACE impulse:: DESTINATION ${package_folder})
install(FILES cmake/impulse-config.cmake cmake/impulse-dependencies.cmake
              ${PROJECT_BINARY_DIR}/impulse-config-version.cmake
        DESTINATION ${package_folder})
