add_executable(plateau WIN32 MACOSX_BUNDLE)
plateau_sources(plateau LIGHT .)
target_link_libraries(plateau PRIVATE plateau_ui)
