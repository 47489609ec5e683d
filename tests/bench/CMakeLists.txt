add_executable(plateau-bench)
plateau_sources(plateau-bench FOLDERS .)
target_link_libraries(plateau-bench PRIVATE plateau_ui Qt6::Test)
add_dependencies(plateau-bench plateau-cli)
if(NOT MSVC)
    # The plain read is a yardstick, so it must be as quick as it can be.
    target_compile_options(plateau-bench PRIVATE -O2)
endif()
