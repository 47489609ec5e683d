# Parquet and Arrow, as a module that is loaded only for such a file. Debian 12 has no Apache Arrow, but Apache's
# pyarrow wheel carries the C++ libraries and their headers. The scripts unpack it here.
set(PLATEAU_PYARROW_DIR ${PROJECT_SOURCE_DIR}/build/arrow/pyarrow CACHE PATH "The folder of the package pyarrow")
file(GLOB libraries CONFIGURE_DEPENDS ${PLATEAU_PYARROW_DIR}/libparquet.so.???? ${PLATEAU_PYARROW_DIR}/libarrow.so.????)
if(NOT libraries)
    message(STATUS "Parquet and Arrow are left out: there is no pyarrow in ${PLATEAU_PYARROW_DIR}")
    return()
endif()

add_library(plateau-arrow MODULE)
plateau_sources(plateau-arrow FOLDERS .)
target_include_directories(plateau-arrow SYSTEM PRIVATE ${PLATEAU_PYARROW_DIR}/include)
target_link_libraries(plateau-arrow PRIVATE ${libraries} fmt::fmt)
# The programs look for it in ../lib/plateau, here and once installed.
set_target_properties(plateau-arrow PROPERTIES PREFIX "" INSTALL_RPATH $ORIGIN
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/plateau)
add_dependencies(plateau plateau-arrow)
add_dependencies(plateau-cli plateau-arrow)

install(TARGETS plateau-arrow DESTINATION lib/plateau COMPONENT application)
install(FILES ${libraries} DESTINATION lib/plateau COMPONENT application)
file(GLOB licences ${PLATEAU_PYARROW_DIR}-*.dist-info/licenses/*)
install(FILES ${licences} DESTINATION share/doc/plateau/apache-arrow COMPONENT application)
