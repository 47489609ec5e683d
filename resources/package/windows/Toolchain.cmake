# Cross-builds for 64-bit Windows with Debian's MinGW-w64, against what scripts/windows-libraries has built.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
# Clang is quicker than MinGW's own compiler, whose headers and run time it uses.
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
foreach(language C CXX)
    set(CMAKE_${language}_COMPILER_TARGET x86_64-w64-mingw32)
    # That run time emulates thread-local storage. Its headers would define __cpuidex a second time, and use what
    # they themselves deprecate.
    set(CMAKE_${language}_FLAGS_INIT "-femulated-tls -D__INTRINSIC_DEFINED___cpuidex -Wno-deprecated-declarations")
endforeach()
foreach(kind EXE SHARED)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT "-fuse-ld=lld -static -pthread")
endforeach()

get_filename_component(libraries ${CMAKE_CURRENT_LIST_DIR}/../../../build/windows-libraries/installed ABSOLUTE)
set(CMAKE_FIND_ROOT_PATH ${libraries})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${libraries}/lib/pkgconfig:${libraries}/share/pkgconfig)
set(PKG_CONFIG_ARGN --static CACHE STRING "")

set(QT_HOST_PATH /usr CACHE PATH "")
set(QT_HOST_PATH_CMAKE_DIR /usr/lib/x86_64-linux-gnu/cmake CACHE PATH "")
