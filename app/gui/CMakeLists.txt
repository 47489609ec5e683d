add_executable(plateau WIN32 MACOSX_BUNDLE)
plateau_sources(plateau FOLDERS .)
target_link_libraries(plateau PRIVATE plateau_ui)
