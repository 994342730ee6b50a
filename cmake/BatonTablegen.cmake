# baton_tablegen(<list> <input.td> <output> <flags>...) runs mlir-tblgen with Baton's and MLIR's
# .td files in reach, and appends the output's path to <list>.
function(baton_tablegen list input output)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${output})
  cmake_path(GET output PARENT_PATH directory)
  file(MAKE_DIRECTORY ${directory})
  cmake_path(ABSOLUTE_PATH input NORMALIZE)
  set(includes ${CMAKE_CURRENT_SOURCE_DIR}
               "$<TARGET_PROPERTY:Baton::Headers,INTERFACE_INCLUDE_DIRECTORIES>")
  add_custom_command(
    OUTPUT ${output}
    COMMAND mlir-tblgen ${ARGN} ${input} -o ${output} -d ${output}.d --write-if-changed
            "-I$<JOIN:${includes},;-I>"
    DEPENDS ${input}
    DEPFILE ${output}.d
    COMMAND_EXPAND_LISTS VERBATIM)
  set(${list} ${${list}} ${output} PARENT_SCOPE)
endfunction()
