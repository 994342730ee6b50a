# Compiles a payload with a schedule, and calls it from C++.
cmake_minimum_required(VERSION 4.4)
project(BatonEmbedExample LANGUAGES CXX)

find_package(Baton REQUIRED COMPONENTS Tools)

baton_add_kernel(scores PAYLOAD scores.mlir SCHEDULE schedule.mlir SET rows=2)

add_executable(classify Main.cpp)
target_link_libraries(classify PRIVATE scores)
