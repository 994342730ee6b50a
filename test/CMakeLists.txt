if(BATON_SANITIZE)
  set(BATON_SANITIZED True)
else()
  set(BATON_SANITIZED False)
endif()
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# Programs and plugins that only the tests need, a folder each.
file(GLOB programs CONFIGURE_DEPENDS support/*/CMakeLists.txt)
foreach(program ${programs})
  cmake_path(GET program PARENT_PATH directory)
  add_subdirectory(${directory})
endforeach()
