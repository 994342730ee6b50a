# The example projects stand alone, and the tests build them against an installed tree. They are
# also part of this build, on request, so that clang-tidy and editors know how to compile them.
file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/BatonConfig.cmake)
add_subdirectory(embed)
add_subdirectory(extend)
add_custom_target(baton-examples DEPENDS classify example-opt ExamplePlugin)
