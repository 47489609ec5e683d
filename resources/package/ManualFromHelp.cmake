# Writes the manual page OUT from the help of the program CLI, so that the two never differ.

# Sets `text` to the program's output, with the characters that mean something to roff escaped.
function(output_of)
    execute_process(COMMAND ${CLI} ${ARGN} OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "\\" "\\e" output "${output}")
    string(REPLACE "-" "\\-" output "${output}")
    string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" output "${output}")
    set(text "${output}" PARENT_SCOPE)
endfunction()

output_of(--help)
file(WRITE ${OUT} "'\\\" -*- coding: utf-8 -*-\n.TH PLATEAU\\-CLI 1 \"\" Plateau\n.SH NAME\n"
     "plateau\\-cli \\- label data, and know when to stop, from a script\n.SH DESCRIPTION\n.nf\n${text}.fi\n"
     ".SH COMMANDS\n")
string(REGEX REPLACE ".*\nCommands:(.*)\nGeneral options:.*" "\\1" listed "${text}")
string(REGEX MATCHALL "\n  [a-z]+" commands "${listed}")
foreach(command IN LISTS commands)
    string(STRIP "${command}" command)
    output_of(${command} --help)
    string(REGEX REPLACE "\nGeneral options:.*" "" text "${text}")
    file(APPEND ${OUT} ".SS ${command}\n.nf\n${text}.fi\n")
endforeach()
file(APPEND ${OUT} ".SH SEE ALSO\n.BR plateau (1)\n")
