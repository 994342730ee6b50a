add_library(OutsidePlugin MODULE Plugin.cpp)
set_target_properties(OutsidePlugin PROPERTIES PREFIX "")
target_link_libraries(OutsidePlugin PRIVATE BatonHeaders)
