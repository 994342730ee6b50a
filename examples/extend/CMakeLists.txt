# Adds one op to Baton's, in an opt tool of its own and in a plugin for `baton`.
cmake_minimum_required(VERSION 4.4)
project(BatonExtendExample LANGUAGES CXX)

find_package(Baton REQUIRED)

baton_tablegen(op_classes ExampleOps.td ExampleOps.h.inc -gen-op-decls)
baton_tablegen(op_classes ExampleOps.td ExampleOps.cpp.inc -gen-op-defs)
add_library(ExampleOps STATIC ExampleOps.cpp ${op_classes})
set_target_properties(ExampleOps PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(ExampleOps SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(ExampleOps PUBLIC Baton::TransformOps)

add_executable(example-opt Main.cpp)
target_link_libraries(example-opt PRIVATE ExampleOps)

add_library(ExamplePlugin MODULE Plugin.cpp)
set_target_properties(ExamplePlugin PROPERTIES PREFIX "")
target_link_libraries(ExamplePlugin PRIVATE ExampleOps)
