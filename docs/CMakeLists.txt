# Every build writes the op reference into the build tree, where a test compares
# it with ops.md. The target baton-docs updates ops.md.
file(GLOB topics CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/baton/TransformOps/*Ops.td)
list(TRANSFORM topics REPLACE ".*/include/(baton/.+)" "include \"\\1\"\n")
string(JOIN "" includes ${topics})
file(CONFIGURE OUTPUT AllOps.td CONTENT "${includes}")

file(RELATIVE_PATH all_ops ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR}/AllOps.td)
baton_tablegen(body ${all_ops} body.md -gen-op-doc)
add_custom_command(
  OUTPUT ops.md
  COMMAND ${CMAKE_COMMAND} -DINPUT=${body} -DOUTPUT=ops.md
          -P ${CMAKE_CURRENT_SOURCE_DIR}/OpReference.cmake
  DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/OpReference.cmake ${body}
  VERBATIM)
add_custom_target(BatonOpReference ALL DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/ops.md)

add_custom_target(baton-docs
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ops.md ${CMAKE_CURRENT_SOURCE_DIR}
  VERBATIM)
add_dependencies(baton-docs BatonOpReference)
