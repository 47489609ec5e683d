add_executable(plateau WIN32 MACOSX_BUNDLE)
plateau_sources(plateau LIGHT .)
target_link_libraries(plateau PRIVATE plateau_ui)
set_target_properties(plateau PROPERTIES MACOSX_BUNDLE_BUNDLE_NAME Plateau MACOSX_BUNDLE_GUI_IDENTIFIER app.plateau.Plateau
                      MACOSX_BUNDLE_BUNDLE_VERSION ${PROJECT_VERSION} MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION})
