# find_package(Plateau) gives Plateau::learning, which needs no Qt.
# find_package(Plateau COMPONENTS storage) adds Plateau::storage: file formats and projects.
include(CMakeFindDependencyMacro)
find_dependency(Eigen3 3.4 NO_MODULE)
find_dependency(fmt)
find_dependency(ICU COMPONENTS uc)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/Plateau-learning.cmake)

if("storage" IN_LIST Plateau_FIND_COMPONENTS)
    find_dependency(Qt6 6.4 COMPONENTS Core Gui)
    find_dependency(PkgConfig)
    find_dependency(simdjson)
    find_dependency(SQLite3)
    find_dependency(ZLIB)
    pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
    pkg_check_modules(uchardet REQUIRED IMPORTED_TARGET uchardet)
    include(${CMAKE_CURRENT_LIST_DIR}/Plateau-storage.cmake)
endif()
