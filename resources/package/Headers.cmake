# Installs the two umbrella headers, and whatever they include.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/core/include/plateau/ DESTINATION ${headers})

# The includes are followed at installation, as they change without CMake being run again.
install(CODE "
    set(source \"${PROJECT_SOURCE_DIR}\")
    set(destination \"${headers}\")
    set(waiting core/include/plateau/learning.h core/include/plateau/storage.h)")
install(CODE [[
    get_filename_component(destination "${destination}" ABSOLUTE BASE_DIR "${CMAKE_INSTALL_PREFIX}")
    set(done "")
    while(waiting)
        list(POP_FRONT waiting header)
        list(APPEND done ${header})
        file(STRINGS "${source}/${header}" includes REGEX "^#include \"core/")
        list(TRANSFORM includes REPLACE "^#include \"([^\"]+)\".*" "\\1")
        list(APPEND waiting ${includes})
        list(REMOVE_ITEM waiting ${done})
        if(NOT header MATCHES "^core/include/")
            get_filename_component(folder ${header} DIRECTORY)
            file(INSTALL "${source}/${header}" DESTINATION "${destination}/${folder}")
        endif()
    endwhile()
]])
