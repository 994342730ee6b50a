add_baton_library(BatonSchedule BatonTransformOps ${CMAKE_DL_LIBS})

# The trace page, as a string literal.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS TracePage.html)
file(READ TracePage.html page)
file(CONFIGURE OUTPUT TracePage.html.inc CONTENT "R\"page(@page@)page\"\n" @ONLY)
target_include_directories(BatonSchedule PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
