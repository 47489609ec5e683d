# find_package(Plateau) gives Plateau::learning, which needs no Qt.
# find_package(Plateau COMPONENTS storage) adds Plateau::storage: file formats and projects.
include(CMakeFindDependencyMacro)
find_dependency(Eigen3 NO_MODULE)
find_dependency(fmt)
find_dependency(hwy)
find_dependency(ICU COMPONENTS uc i18n)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/Plateau-learning.cmake)

if("storage" IN_LIST Plateau_FIND_COMPONENTS)
    find_dependency(Qt6 6.4 COMPONENTS Core Gui Network)
    find_dependency(PkgConfig)
    find_dependency(simdjson)
    find_dependency(SQLite3)
    find_dependency(ZLIB)
    pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
    include(${CMAKE_CURRENT_LIST_DIR}/Plateau-storage.cmake)
endif()
