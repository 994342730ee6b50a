# Helpers for Baton's own targets.

add_compile_options(-Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers
                    $<$<BOOL:${BATON_WERROR}>:-Werror>)

# What every user of Baton's headers needs. Only the shared MLIR and LLVM are
# linked: static components would give a plugin its own TypeIDs and registries.
add_library(BatonHeaders INTERFACE)
target_include_directories(BatonHeaders INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_include_directories(BatonHeaders SYSTEM INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
target_link_libraries(BatonHeaders INTERFACE MLIR LLVM)
target_compile_features(BatonHeaders INTERFACE cxx_std_20)
# Without NDEBUG, MLIR's headers call checks that a release libMLIR lacks.
if(NOT LLVM_ENABLE_ASSERTIONS)
  target_compile_definitions(BatonHeaders INTERFACE NDEBUG)
endif()

# baton_tablegen(<list> <input.td> <output> <flags>...) appends the output to <list>.
function(baton_tablegen list input output)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${output})
  cmake_path(GET output PARENT_PATH directory)
  file(MAKE_DIRECTORY ${directory})
  add_custom_command(
    OUTPUT ${output}
    COMMAND mlir-tblgen ${ARGN} ${CMAKE_CURRENT_SOURCE_DIR}/${input} -o ${output}
            -d ${output}.d --write-if-changed -I${PROJECT_SOURCE_DIR}/include
            "-I$<JOIN:${MLIR_INCLUDE_DIRS},;-I>"
    DEPENDS ${input}
    DEPFILE ${output}.d
    COMMAND_EXPAND_LISTS VERBATIM)
  set(${list} ${${list}} ${output} PARENT_SCOPE)
endfunction()

# add_baton_library(<name> <dependencies>...) builds the current directory's sources.
function(add_baton_library name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(${name} STATIC ${sources})
  add_dependencies(${name} BatonGenerated)
  target_link_libraries(${name} PUBLIC BatonHeaders ${ARGN})
endfunction()

# add_baton_tool(<name> <dependencies>...) does the same for an executable.
function(add_baton_tool name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()
