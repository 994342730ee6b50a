# Helpers for Baton's own targets.

add_compile_options(-Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers
                    $<$<BOOL:${BATON_WERROR}>:-Werror>)
if(BATON_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
  add_compile_options(${sanitizers})
  add_link_options(${sanitizers})
endif()

# baton_export(BatonX) offers a library to other projects as Baton::X.
function(baton_export name)
  string(REGEX REPLACE "^Baton" "" short ${name})
  set_target_properties(${name} PROPERTIES EXPORT_NAME ${short})
  add_library(Baton::${short} ALIAS ${name})
  install(TARGETS ${name} EXPORT BatonLibraries DESTINATION lib)
endfunction()

# What every user of Baton's headers needs. Only the shared MLIR and LLVM are
# linked: static components would give a plugin its own TypeIDs and registries.
add_library(BatonHeaders INTERFACE)
target_include_directories(BatonHeaders INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_include_directories(BatonHeaders SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include;${LLVM_INCLUDE_DIRS};${MLIR_INCLUDE_DIRS}>")
target_link_libraries(BatonHeaders INTERFACE MLIR LLVM)
target_compile_features(BatonHeaders INTERFACE cxx_std_20)
# Without NDEBUG, MLIR's headers call checks that a release libMLIR lacks.
if(NOT LLVM_ENABLE_ASSERTIONS)
  target_compile_definitions(BatonHeaders INTERFACE NDEBUG)
endif()
baton_export(BatonHeaders)

# add_baton_library(<name> <dependencies>...) builds the current directory's sources.
function(add_baton_library name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources})
  add_dependencies(${name} BatonGenerated)
  target_link_libraries(${name} PUBLIC BatonHeaders ${ARGN})
  baton_export(${name})
endfunction()

# add_baton_tool(<name> <dependencies>...) does the same for an executable.
function(add_baton_tool name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN})
  # A plugin that links Baton's libraries then shares the tool's ops and TypeIDs.
  target_link_options(${name} PRIVATE LINKER:--export-dynamic)
endfunction()
