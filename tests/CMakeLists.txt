find_package(Qt6 REQUIRED COMPONENTS Test)

set_source_files_properties(support/main.cpp PROPERTIES COMPILE_DEFINITIONS PLATEAU_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One program a layer keeps the build short. Each FooTest.cpp in FOLDERS is one ctest test.
function(plateau_tests target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES;PRECOMPILE")
    add_executable(${target} support/main.cpp)
    plateau_sources(${target} FOLDERS ${arg_FOLDERS} PRECOMPILE <QTest> ${arg_PRECOMPILE})
    set_target_properties(${target} PROPERTIES AUTOMOC ON)
    target_link_libraries(${target} PRIVATE Qt6::Test ${arg_LIBRARIES})
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -O0)
    endif()
    string(REPLACE "+" ";" folders "${arg_FOLDERS}")
    foreach(folder IN LISTS folders)
        file(GLOB_RECURSE suites CONFIGURE_DEPENDS ${folder}/*Test.cpp)
        foreach(suite IN LISTS suites)
            get_filename_component(name ${suite} NAME_WE)
            add_test(NAME ${name} COMMAND ${target} ${name})
            set_tests_properties(${name} PROPERTIES TIMEOUT 600)
        endforeach()
    endforeach()
endfunction()

plateau_tests(learning-tests
    FOLDERS models+base+simd+data+features+analysis loop+labels+task+samplers+criteria+learner+stream+experiment
    LIBRARIES plateau_learning hwy::hwy
    PRECOMPILE <Eigen/Core> <Eigen/SparseCore>)

plateau_tests(storage-tests FOLDERS io+encoders project+wording LIBRARIES plateau_storage Qt6::Network PkgConfig::libzip ${SENTENCEPIECE_LIBRARY})

plateau_tests(cli-tests FOLDERS cli+architecture LIBRARIES fmt::fmt)
add_dependencies(cli-tests plateau-cli plateau)
add_dependencies(storage-tests plateau-cli)

plateau_tests(ui-tests FOLDERS ui LIBRARIES plateau_ui Qt6::Network PRECOMPILE <QApplication> <QDialog> <QMainWindow>)

add_subdirectory(bench EXCLUDE_FROM_ALL)

# The examples are compiled here for the warnings and the linters; PackageTest links them from outside.
add_library(examples OBJECT)
plateau_sources(examples FOLDERS package/example)
set_target_properties(examples PROPERTIES UNITY_BUILD OFF)
target_link_libraries(examples PRIVATE plateau_storage)
if(UNIX AND NOT APPLE AND NOT PLATEAU_SANITIZERS AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME PackageTest COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/installed ${PROJECT_BINARY_DIR})
endif()

if(TARGET plateau_python)
    add_test(NAME PythonTest COMMAND ${PLATEAU_PYTHON} -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/python)
    set_tests_properties(PythonTest PROPERTIES TIMEOUT 600 ENVIRONMENT
        "PYTHONPATH=${PROJECT_BINARY_DIR}/python;PLATEAU_CLI=$<TARGET_FILE:plateau-cli>;PYTHONDONTWRITEBYTECODE=1")
endif()
