cmake_minimum_required(VERSION 4.4)
project(Baton VERSION 0.1.0 LANGUAGES C CXX)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Baton needs GCC 16 or later, but ${CMAKE_CXX_COMPILER} is "
                      "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}; set CMAKE_CXX_COMPILER")
endif()

option(BATON_TESTS "Build the tests" ON)
option(BATON_SANITIZE "Build with GCC's AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "Baton needs MLIR 22, found ${LLVM_PACKAGE_VERSION}; set MLIR_DIR")
endif()

# The loader does not search LLVM's folder unless told to.
set(CMAKE_INSTALL_RPATH ${LLVM_LIBRARY_DIR})
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)

include(cmake/AddBaton.cmake)
include(cmake/BatonAddKernel.cmake)
include(cmake/BatonTablegen.cmake)
set(Baton_SCRIPT_DIR ${PROJECT_SOURCE_DIR}/transform-scripts)
set(Baton_LLVM_LIBRARY_DIR ${LLVM_LIBRARY_DIR})

add_subdirectory(include/baton)
add_subdirectory(lib)
add_subdirectory(tools)
add_subdirectory(docs)
if(BATON_TESTS)
  enable_testing()
  add_subdirectory(test)
  add_subdirectory(examples EXCLUDE_FROM_ALL)
endif()
include(cmake/Install.cmake)

# The tools look for the script library here, as they do in an installed tree.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/baton)
file(CREATE_LINK ${Baton_SCRIPT_DIR} ${PROJECT_BINARY_DIR}/share/baton/transform-scripts SYMBOLIC)
