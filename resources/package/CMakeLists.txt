# What `cmake --install` puts in place, and the two Debian packages that `cpack` makes of it.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(manual ${CMAKE_CURRENT_BINARY_DIR}/plateau-cli.1)
add_custom_command(OUTPUT ${manual}
    COMMAND ${CMAKE_COMMAND} -DCLI=$<TARGET_FILE:plateau-cli> -DOUT=${manual}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/ManualFromHelp.cmake
    DEPENDS plateau-cli ManualFromHelp.cmake)
add_custom_target(manual ALL DEPENDS ${manual})

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME application)
install(TARGETS plateau plateau-cli BUNDLE DESTINATION .)
install(FILES plateau.1 ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES plateau.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES plateau.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES app.plateau.Plateau.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES ../icons/plateau.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
set(documents ${CMAKE_INSTALL_DATADIR}/doc/plateau)
install(FILES copyright ../../README.md ../../LICENSE DESTINATION ${documents})
install(FILES ../samples/README.md DESTINATION ${documents}/resources/samples)
install(DIRECTORY ../../docs DESTINATION ${documents})

# One export a layer, so that a program that only learns needs no Qt.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME development)
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/plateau)
set(configuration ${CMAKE_INSTALL_LIBDIR}/cmake/Plateau)
install(FILES copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/libplateau-dev)
include(Headers.cmake)
foreach(layer learning storage)
    set_target_properties(plateau_${layer} PROPERTIES EXPORT_NAME ${layer} INTERFACE_COMPILE_FEATURES cxx_std_20)
    add_library(Plateau::${layer} ALIAS plateau_${layer})
    install(TARGETS plateau_${layer} EXPORT ${layer} INCLUDES DESTINATION ${headers} ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${layer} NAMESPACE Plateau:: FILE Plateau-${layer}.cmake DESTINATION ${configuration})
endforeach()
write_basic_package_version_file(PlateauConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES PlateauConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/PlateauConfigVersion.cmake
        DESTINATION ${configuration})

# shlibdeps finds the libraries, but not what is loaded at run time.
file(STRINGS ../../scripts/packages.txt loaded REGEX "^run ")
list(TRANSFORM loaded REPLACE "^run ([^ ]+).*" "\\1")
list(JOIN loaded ", " CPACK_DEBIAN_APPLICATION_PACKAGE_DEPENDS)
file(STRINGS ../../scripts/packages.txt linked REGEX "^build (lib|zlib|qt6-base|pkgconf)")
list(TRANSFORM linked REPLACE "^build ([^ ]+).*" "\\1")
list(JOIN linked ", " CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Plateau maintainers <maintainers@plateau.example>")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/DebianDocuments.cmake)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_APPLICATION_PACKAGE_NAME plateau)
set(CPACK_DEBIAN_APPLICATION_PACKAGE_SECTION science)
set(CPACK_DEBIAN_APPLICATION_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_APPLICATION_DESCRIPTION
    "Plateau shows the items worth labeling, plots how the model improves,\nand says when more labels stop paying.")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libplateau-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION "Static libraries, headers and the CMake package of Plateau's core.")
include(CPack)
