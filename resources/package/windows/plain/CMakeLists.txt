# The static library NAME from the file patterns in SOURCES, for a library whose own build does not cross-compile,
# or would build much that Plateau does not use. Paths are relative to FOLDER.
cmake_minimum_required(VERSION 3.22)
project(${NAME} LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
list(TRANSFORM SOURCES PREPEND ${FOLDER}/)
list(TRANSFORM INCLUDES PREPEND ${FOLDER}/)
file(GLOB files ${SOURCES})
add_library(${NAME} STATIC ${files})
target_include_directories(${NAME} PRIVATE ${INCLUDES} ${CMAKE_INSTALL_PREFIX}/include)
target_compile_definitions(${NAME} PRIVATE ${DEFINITIONS})
install(TARGETS ${NAME})
