# Installs the two umbrella headers, every header of an earlier release, and whatever those include.

# A header that has moved is installed under its old name too, as a forwarder. The forwarders are not on
# Plateau's own include path, so that a stale include fails to compile here.
set(forwarders ${CMAKE_CURRENT_BINARY_DIR}/forwarders)
file(STRINGS released-headers.txt kept)
file(STRINGS moved-headers.txt moves REGEX "^core/")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS released-headers.txt moved-headers.txt)
foreach(move IN LISTS moves)
    string(REPLACE " " ";" aliases "${move}")
    list(POP_FRONT aliases old new)
    list(REMOVE_ITEM kept ${old})
    list(APPEND kept ${new})
    list(TRANSFORM aliases REPLACE "(.+)=(.+)" "namespace plateau { using \\1 = \\2<end> }\n")
    list(JOIN aliases "" aliases)
    string(REPLACE "<end>" ";" aliases "${aliases}")
    file(CONFIGURE OUTPUT ${forwarders}/${old} CONTENT "#pragma once\n#include \"@new@\"\n@aliases@" @ONLY)
endforeach()
install(DIRECTORY ${forwarders}/ ${PROJECT_SOURCE_DIR}/core/include/plateau/ DESTINATION ${headers})

# The includes are followed at installation, as they change without CMake being run again.
install(CODE "
    set(source \"${PROJECT_SOURCE_DIR}\")
    set(destination \"${headers}\")
    set(waiting core/include/plateau/learning.h core/include/plateau/storage.h ${kept})")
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
