cmake_minimum_required(VERSION 3.22)
project(PlateauExample LANGUAGES CXX)

find_package(Plateau 1.0 REQUIRED)
add_executable(learn Learn.cpp)
target_link_libraries(learn PRIVATE Plateau::learning)

option(WITH_STORAGE "Also build the example that opens a project, which needs Qt" ON)
if(WITH_STORAGE)
    find_package(Plateau 1.0 REQUIRED COMPONENTS storage)
    add_executable(count Count.cpp)
    target_link_libraries(count PRIVATE Plateau::storage)
endif()
