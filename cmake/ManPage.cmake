# Run while installing. A manual page is made from the program's own help, so the two cannot differ.

function(race2048_install_man_page program summary version output_directory)
  cmake_path(GET program FILENAME name)
  execute_process(COMMAND "${CMAKE_COMMAND}" -E env XDG_DATA_HOME=/XDG_DATA_HOME "${program}" --help-all
                  OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  string(FIND "${help}" "Usage:" usage)
  string(SUBSTRING "${help}" ${usage} -1 help)
  string(REPLACE "${program}" "${name}" help "${help}")
  string(REPLACE "/XDG_DATA_HOME" "~/.local/share" help "${help}")
  string(REPLACE "-" "\\-" help "${help}")

  set(page "${program}.6")
  file(WRITE "${page}" ".TH ${name} 6 \"\" \"Race 2048 ${version}\"
.SH NAME
${name} \\- ${summary}
.SH OPTIONS
.nf
${help}
.fi
.SH SEE ALSO
.BR race2048 (6),
.BR race2048\\-server (6),
.BR race2048\\-cli (6)
")
  file(ARCHIVE_CREATE OUTPUT "${page}.gz" PATHS "${page}" FORMAT raw COMPRESSION GZip)
  file(INSTALL "${page}.gz" DESTINATION "${output_directory}")
  file(REMOVE "${page}" "${page}.gz")
endfunction()
