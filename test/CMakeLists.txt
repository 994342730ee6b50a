if(BATON_SANITIZE)
  # Stock mlir-opt must preload this to load the plugin.
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libasan.so
                  OUTPUT_VARIABLE asan_runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# Debian's own Python has NumPy and Selenium. LIT_OPTS in the environment adds flags.
find_program(BATON_PYTHON python3 HINTS /usr/bin)
find_program(BATON_LIT NAMES lit-${LLVM_VERSION_MAJOR} lit)
add_test(NAME lit COMMAND ${BATON_PYTHON} ${BATON_LIT} --succinct --verbose --output results.json .)
set_tests_properties(lit PROPERTIES TIMEOUT 7200)

# Programs and plugins that only the tests need, a folder each.
file(GLOB programs CONFIGURE_DEPENDS support/*/CMakeLists.txt)
foreach(program ${programs})
  cmake_path(GET program PARENT_PATH directory)
  add_subdirectory(${directory})
endforeach()
