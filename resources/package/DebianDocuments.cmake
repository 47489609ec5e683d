# Run by cpack on the files that it is about to pack. Debian wants a changelog in each package, and wants it and
# the manual pages compressed.
set(usr ${CPACK_TEMPORARY_DIRECTORY}/*/usr)
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(GLOB folders ${usr}/share/doc/*)
foreach(folder IN LISTS folders)
    get_filename_component(package ${folder} NAME)
    file(WRITE ${folder}/changelog "${package} (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
         "  * Built from the source of Plateau ${CPACK_PACKAGE_VERSION}.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${now}\n")
    file(CHMOD ${folder}/changelog PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
endforeach()
file(GLOB documents ${usr}/share/doc/*/changelog ${usr}/share/man/man1/*.1)
execute_process(COMMAND gzip -9n ${documents} COMMAND_ERROR_IS_FATAL ANY)
