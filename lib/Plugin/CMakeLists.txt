add_library(BatonPlugin MODULE Plugin.cpp)
set_target_properties(BatonPlugin PROPERTIES PREFIX "")
target_link_libraries(BatonPlugin PRIVATE BatonTransformOps)
