add_baton_library(BatonExecution BatonTransforms ${CMAKE_DL_LIBS})
set_source_files_properties(SharedLibrary.cpp PROPERTIES
  COMPILE_DEFINITIONS BATON_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
