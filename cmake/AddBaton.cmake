# Helpers for Baton's own targets.

add_compile_options(-Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers)
# Executables too, so that they can share the libraries' precompiled header.
add_compile_options(-fPIC)
# RUNPATH, unlike RPATH, leaves LD_LIBRARY_PATH in charge.
add_link_options(LINKER:--enable-new-dtags)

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
  install(TARGETS ${name} EXPORT BatonLibraries ARCHIVE DESTINATION lib
          FILE_SET HEADERS DESTINATION include)
endfunction()

# What every user of Baton's headers needs. Only the shared MLIR and LLVM are
# linked: static components would give a plugin its own TypeIDs and registries.
add_library(BatonHeaders INTERFACE)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS include/*.h include/*.td)
target_sources(BatonHeaders INTERFACE FILE_SET HEADERS BASE_DIRS include FILES ${headers})
# For TableGen, which reads the property that the file set fills only in the build tree.
target_include_directories(BatonHeaders INTERFACE $<INSTALL_INTERFACE:include>)
target_include_directories(BatonHeaders SYSTEM INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include;${LLVM_INCLUDE_DIRS};${MLIR_INCLUDE_DIRS}>")
target_link_libraries(BatonHeaders INTERFACE MLIR LLVM)
target_compile_features(BatonHeaders INTERFACE cxx_std_23)
# Without NDEBUG, MLIR's headers call checks that a release libMLIR lacks.
if(NOT LLVM_ENABLE_ASSERTIONS)
  target_compile_definitions(BatonHeaders INTERFACE NDEBUG)
endif()
baton_export(BatonHeaders)

# Lets a tool or plugin run with the libstdc++ of Debian 12, which is older than GCC 16's.
# The symbol that is defined here is never called: <iostream> names it only to demand a newer library.
add_library(BatonRuntimeGaps OBJECT lib/RuntimeGaps.cpp)
target_link_options(BatonRuntimeGaps INTERFACE LINKER:--defsym,_ZSt21ios_base_library_initv=0)

# MLIR's headers take most of the time that a file needs to compile.
add_library(BatonPrecompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
target_link_libraries(BatonPrecompiled PRIVATE BatonHeaders)
target_precompile_headers(BatonPrecompiled PRIVATE
  <llvm/ADT/StringExtras.h> <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h>
  <mlir/Dialect/Affine/IR/AffineOps.h> <mlir/Dialect/Bufferization/IR/Bufferization.h>
  <mlir/Dialect/Func/IR/FuncOps.h> <mlir/Dialect/Linalg/IR/Linalg.h> <mlir/Dialect/SCF/IR/SCF.h>
  <mlir/Dialect/Transform/IR/TransformOps.h> <mlir/Dialect/Vector/IR/VectorOps.h>)

# add_baton_library(<name> <dependencies>...) builds the sources under the current directory.
function(add_baton_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PRIVATE .)
  add_dependencies(${name} BatonGenerated)
  target_link_libraries(${name} PUBLIC BatonHeaders ${ARGN})
  target_precompile_headers(${name} REUSE_FROM BatonPrecompiled)
  baton_export(${name})
endfunction()

# add_baton_tool(<name> <dependencies>...) does the same for an executable.
function(add_baton_tool name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE BatonRuntimeGaps ${ARGN})
  target_precompile_headers(${name} REUSE_FROM BatonPrecompiled)
  # A plugin that links Baton's libraries then shares the tool's ops and TypeIDs.
  target_link_options(${name} PRIVATE LINKER:--export-dynamic)
endfunction()
