cmake_minimum_required(VERSION 3.22)
project(Plateau VERSION 1.0.0 DESCRIPTION "Label the items that matter, and know when to stop" LANGUAGES CXX)

option(PLATEAU_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" ON)
option(PLATEAU_QUICK_REBUILDS "Precompile headers, and optimise only the learning layer" OFF)
option(BUILD_TESTING "Build the tests" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# -O3 costs build time, and Eigen vectorises its own loops.
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets Charts Svg)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(PkgConfig REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(uchardet REQUIRED IMPORTED_TARGET uchardet)

# Gives TARGET the project's warnings, and every source file in FOLDERS (relative to the caller).
# In a unity build each folder is one unit, so names in unnamed namespaces must differ within a folder.
function(plateau_sources target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;PRECOMPILE")
    foreach(folder IN LISTS arg_FOLDERS)
        file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        string(MAKE_C_IDENTIFIER ${folder} group)
        target_sources(${target} PRIVATE ${files})
        set_source_files_properties(${files} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    # AUTOMOC's timestamp depends only on the files it has already seen, so a new one would get no .moc.
    file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/timestamp)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
    target_compile_definitions(${target} PRIVATE PLATEAU_VERSION="${PROJECT_VERSION}")
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers
                               $<$<BOOL:${PLATEAU_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()
    if(PLATEAU_QUICK_REBUILDS)
        target_precompile_headers(${target} PRIVATE <algorithm> <filesystem> <functional> <map> <memory>
                                  <optional> <span> <stop_token> <string> <vector> <fmt/core.h> ${arg_PRECOMPILE})
    endif()
endfunction()

add_subdirectory(core)
# The layers above core spend their time in Qt and in core, so optimising them further only slows the build.
string(REPLACE "-O2" "-Og" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
add_subdirectory(app/cli)
add_subdirectory(ui)
add_subdirectory(app/gui)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
