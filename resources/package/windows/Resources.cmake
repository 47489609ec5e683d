# Gives every program that is added after this the icon, the version and the manifest, which makes narrow paths UTF-8.
enable_language(RC)
foreach(size 16 32 48 64)
    list(APPEND icons plateau-${size}.png)
    execute_process(COMMAND rsvg-convert --width ${size} --output plateau-${size}.png
                            ${PROJECT_SOURCE_DIR}/resources/icons/plateau.svg
                    WORKING_DIRECTORY ${PROJECT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
execute_process(COMMAND icotool --create --output plateau.ico ${icons}
                WORKING_DIRECTORY ${PROJECT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
configure_file(${CMAKE_CURRENT_LIST_DIR}/plateau.rc.in plateau.rc @ONLY)

add_library(plateau_resources INTERFACE)
target_sources(plateau_resources INTERFACE
               $<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:${PROJECT_BINARY_DIR}/plateau.rc>)
link_libraries(plateau_resources)
