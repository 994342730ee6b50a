configure_file(Version.h.in Version.h @ONLY)

file(GLOB topics CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} TransformOps/*Ops.td)
foreach(topic ${topics})
  string(REGEX REPLACE "\\.td$" "" stem ${topic})
  baton_tablegen(generated ${topic} ${stem}.h.inc -gen-op-decls)
  baton_tablegen(generated ${topic} ${stem}.cpp.inc -gen-op-defs)
endforeach()

file(GLOB interfaces CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} Transforms/*Interface.td)
foreach(interface ${interfaces})
  string(REGEX REPLACE "\\.td$" "" stem ${interface})
  baton_tablegen(generated ${interface} ${stem}.h.inc -gen-op-interface-decls)
  baton_tablegen(generated ${interface} ${stem}.cpp.inc -gen-op-interface-defs)
endforeach()

add_custom_target(BatonGenerated DEPENDS ${generated})
